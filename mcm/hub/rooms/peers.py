"""What the nodes of one PostgreSQL database tell each other.

Any of it may be lost: the poll makes up for a wake-up, and the next beat for presence.
"""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from mcm.core.model.clock import Clock
from mcm.hub.faults import log_fault
from mcm.hub.rooms.presence import Doing, Presence
from mcm.hub.rooms.registry import RoomRegistry
from mcm.store.appends import Append
from mcm.store.database import Database, StoreError

if TYPE_CHECKING:
    from mcm.store.notify import Channel

BEAT_SECONDS = 3.0
SILENT_SECONDS = 10.0
RECONNECT_SECONDS = 0.5
MERGE_SECONDS = 0.002
ITEMS_IN_A_MESSAGE = 150  # Each is under 50 bytes, and NOTIFY takes 8,000.

logger = logging.getLogger("mcm.nodes")


class Message(msgspec.Struct, omit_defaults=True):
    node: str
    hello: bool = False
    """The sender has just connected, and wants everyone's beat."""
    versions: list[tuple[int, int]] = []
    """Rooms that the sender has written, and their versions."""
    members: list[tuple[int, str, Doing]] = []
    """A room, an account, and what it is doing there."""
    typing: list[tuple[int, str, str]] = []
    """A room, an account, and the thread that it types in."""
    time: int = 0
    """In a beat, the sender's steady time. The others keep up with it."""


_decode = msgspec.json.Decoder(Message).decode


class Peers:
    def __init__(self, database: Database, rooms: RoomRegistry, clock: Clock) -> None:
        self._database = database
        self._rooms = rooms
        self._clock = clock
        self.name = secrets.token_hex(4)
        self.connected = False
        self.heard_at: dict[str, float] = {}
        """The other nodes. While there are none, only beats are sent."""
        self._versions: dict[int, int] = {}
        self._members: list[tuple[int, str, Doing]] = []
        self._typing: list[tuple[int, str, str]] = []
        self._beat_at = 0.0
        self._due = asyncio.Event()

    def tell(self, room_id: int, account_id: str, doing: Doing, thread: str | None) -> None:
        if self.connected and self.heard_at:
            if thread is None:
                self._members.append((room_id, account_id, doing))
            else:
                self._typing.append((room_id, account_id, thread))
            self._due.set()

    def committed(self, presence: Presence, written: list[Append], seconds: float) -> None:
        """Other nodes are woken only for the rooms in which they have players."""
        if self.connected and self.heard_at:
            for append in written:
                if append.changes_room and presence.is_shared(append.room_id):
                    self._wake_for(append.room_id, append.version + 1)

    def _wake_for(self, room_id: int, version: int) -> None:
        self._versions[room_id] = version
        self._due.set()

    def forget_silent(self, presence: Presence) -> None:
        oldest = time.monotonic() - SILENT_SECONDS
        for node in [node for node, heard_at in self.heard_at.items() if heard_at < oldest]:
            del self.heard_at[node]
            logger.info("Node %s has gone silent.", node)
        presence.forget_older_than(oldest)

    async def keep_in_touch(self, presence: Presence) -> None:
        from mcm.store.notify import Channel  # The driver is an optional dependency.

        while True:
            try:
                channel = await Channel.open(self._database, partial(self._hear, presence))
                try:
                    await self._talk(channel, presence)
                finally:
                    channel.close()
            except StoreError:
                if self.connected:
                    logger.warning("Wake-ups are down. Until they are back, rooms are polled.")
            except Exception as fault:
                log_fault(fault)
            self.connected = False
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _talk(self, channel: Channel, presence: Presence) -> None:
        self.connected = True
        logger.info("Node %s is listening for other nodes.", self.name)
        channel.lost.add_done_callback(lambda _: self._beat_now())
        await channel.send(msgspec.json.encode(Message(self.name, hello=True)))
        self._beat_at = 0
        while True:
            self._due.clear()
            for message in self._outgoing(presence):
                await channel.send(msgspec.json.encode(message))
            await asyncio.sleep(MERGE_SECONDS)
            timer = asyncio.get_running_loop().call_later(
                self._beat_at - time.monotonic(), self._due.set
            )
            await self._due.wait()
            timer.cancel()

    def _outgoing(self, presence: Presence) -> list[Message]:
        versions, members = list(self._versions.items()), self._members
        self._versions, self._members = {}, []
        is_beat = time.monotonic() >= self._beat_at
        if is_beat:
            self._beat_at = time.monotonic() + BEAT_SECONDS
            if self.heard_at:
                members += [(*place, "here") for place in presence.on_this_node()]
        most = ITEMS_IN_A_MESSAGE
        messages = [
            Message(self.name, versions=versions[start : start + most])
            for start in range(0, len(versions), most)
        ] + [
            Message(self.name, members=members[start : start + most])
            for start in range(0, len(members), most)
        ]
        messages += [Message(self.name, typing=[each]) for each in self._typing]
        self._typing = []
        if is_beat:
            messages.append(Message(self.name, time=self._clock.steady()))
        return messages

    def _hear(self, presence: Presence, payload: bytes) -> None:
        try:
            message = _decode(payload)
        except msgspec.DecodeError:
            return  # From another release, or not from a node at all.
        if message.node == self.name:
            return
        if message.node not in self.heard_at:
            logger.info("Node %s is there.", message.node)
        if message.hello or message.node not in self.heard_at:
            self._beat_now()
        self.heard_at[message.node] = time.monotonic()
        if message.time:
            self._clock.catch_up(message.time)
        for room_id, version in message.versions:
            self._rooms.hear_of(room_id, version)
        for room_id, account_id, doing in message.members:
            live = self._rooms.by_id.get(room_id)
            if live and doing != "away" and not presence.is_shared(room_id):
                self._wake_for(room_id, live.version)  # It may have moved on since they came in.
            presence.hear(message.node, room_id, account_id, doing)
        for room_id, account_id, thread in message.typing:
            presence.hear(message.node, room_id, account_id, "typing", thread)

    def _beat_now(self) -> None:
        self._beat_at = 0
        self._due.set()
