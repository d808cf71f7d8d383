"""Six connections that play the script, each deed once all are up to date with the last."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import cast

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from benchmarks.play.pages import Message, Page, Request
from benchmarks.play.script import SECONDS_A_DEED, Deed, one_round, preparation
from benchmarks.rig import BenchmarkError

_decode = msgspec.json.Decoder(Message).decode


class Seat(asyncio.Protocol):
    """On the Sans-I/O layer of `websockets`, whose own client costs too much for a generator."""

    _transport: asyncio.Transport

    def __init__(self, page: Page, port: int, changed: Callable[[], None]) -> None:
        self.page = page
        self._changed = changed
        address = parse_uri(f"ws://127.0.0.1:{port}/")
        self._socket = ClientProtocol(address, subprotocols=[Subprotocol("mcm.v1")])
        self.is_greeted = False
        self.asked = self.answered = self.bytes = 0
        self.fault = ""
        self.events: list[Message] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._socket.send_request(self._socket.connect())
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self.fault = self.fault or "lost the connection"
        self._changed()

    def data_received(self, data: bytes) -> None:
        self.bytes += len(data)
        self._socket.receive_data(data)
        for frame in self._socket.events_received():
            if isinstance(frame, Frame) and frame.opcode is Opcode.TEXT:
                self._hear(_decode(frame.data))
        self._flush()
        self._changed()

    def send(self, request: Request) -> None:
        self.asked += 1
        self._socket.send_text(msgspec.json.encode(request | {"ref": str(self.asked)}))
        self._flush()

    def close(self) -> None:
        self._transport.abort()

    def _hear(self, message: Message) -> None:
        self.is_greeted = True
        self.answered += bool(message.ref)
        if message.type == "error":
            self.fault = f"was refused: {message.text}"
        if message.id:
            self.events.append(message)
        self.page.hear(message)

    def _flush(self) -> None:
        for data in self._socket.data_to_send():
            self._transport.write(data)


class Table:
    def __init__(self, room: str, names: Sequence[str], page: type[Page], port: int) -> None:
        self._room, self._players, self._port = room, names[1:], port
        self._news = asyncio.Event()
        self.seats = [
            Seat(page(name, room, seat / len(names)), port, self._news.set)
            for seat, name in enumerate(names)
        ]
        self._deeds = cycle(one_round(self._players))
        self._now = 0
        self.shown = 0
        """The events of the fight that the GM got, who sees them all."""

    async def set_up(self, tokens: Sequence[str]) -> None:
        for seat, token in zip(self.seats, tokens, strict=True):
            await self._sit_down(seat, token)
        # Private, or every page's list of rooms would hold all the other tables.
        for deed in (Deed(0, "*lock"), *preparation(self._players)):
            self.seats[deed.seat].send({"line": deed.line})
            await self._until(self._is_answered)
        for seat in self.seats:
            seat.send(seat.page.opening())
        await self._until(self._is_answered)
        self._take_events()
        self.shown = 0

    async def act(self) -> None:
        """One deed, until all have its events and the answers to all that their pages then ask."""
        deed = next(self._deeds)
        doer = self.seats[deed.seat]
        if deed.is_chat:
            doer.send(doer.page.in_room("/typing"))
            await self._until(self._is_answered)
        doer.send(doer.page.doing(deed))
        await self._until(self._is_answered)
        await self._until(lambda: all(seat.events for seat in self.seats))
        self._now += SECONDS_A_DEED
        for seat in self.seats:
            for request in seat.page.afterwards(self._now):
                seat.send(request)
        await self._until(self._is_answered)
        public = self._take_events()
        if not public[0] or public.count(public[0]) != len(public):
            raise BenchmarkError(f"After {deed.line!r}, the seats had these events: {public}.")

    async def _sit_down(self, seat: Seat, token: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: seat, "127.0.0.1", self._port)
        await self._until(lambda: seat.is_greeted)
        command = "/create" if seat is self.seats[0] else "/join"
        seat.send({"line": f"/resume {token}"})
        seat.send({"line": f"{command} {self._room}"})
        await self._until(self._is_answered)

    def _take_events(self) -> list[list[int]]:
        """For each seat, the ids of those that were for the whole room."""
        self.shown += len(self.seats[0].events)
        public = [[event.id for event in seat.events if not event.private] for seat in self.seats]
        for seat in self.seats:
            seat.events.clear()
        return public

    def _is_answered(self) -> bool:
        return all(seat.answered == seat.asked for seat in self.seats)

    async def _until(self, holds: Callable[[], bool]) -> None:
        while True:
            for seat in self.seats:
                if seat.fault:
                    raise BenchmarkError(f"{seat.page.me} {seat.fault}")
            if holds():
                return
            self._news.clear()
            await self._news.wait()
