"""A player who does what the protocol asks: resume from the last id, resend under the same key."""

import asyncio
import random
from itertools import cycle, islice

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from faults import fights
from faults.diaries import Diary, Sent
from faults.stage import Node, Stage
from faults.transfers import Transfers
from faults.visit import SILENT_SECONDS, HungUp, Message, Visit, is_outage
from faults.weather import Weather
from mcm.core.model.threads import MAIN

THINKING_SECONDS = 0.04
LAST_WORDS = "That is all for tonight."

_LOOK_CHANCE = 0.05
"""After each command, at the panels; and as likely at a picture."""


class Player:
    def __init__(
        self,
        diary: Diary,
        members: list[str],
        transfers: Transfers,
        stage: Stage,
        weather: Weather,
        seed: int,
        *,
        is_fighting: bool,
    ) -> None:
        """The first of the members leads."""
        self.diary = diary
        self.reading = asyncio.Event()
        self.reading.set()
        self._members = members
        self._others = [name for name in members if name != diary.name]
        self._transfers = transfers
        self._stage = stage
        self._weather = weather
        self._is_fighting = is_fighting
        self._moves = random.Random(f"{seed} {diary.name}")
        self._luck = random.Random(f"{seed} {diary.name}'s luck")
        self._goodbyes = 0
        self._cut: Sent | None = None
        """The line that a kill left unanswered, until it is resent or its events come."""

    async def play(self) -> None:
        """Until everyone in the room has said goodbye. Each new connection is to the next node."""
        nodes = self._stage.nodes
        for node in islice(cycle(nodes), self._luck.randrange(len(nodes)), None):
            try:
                if node.url:
                    await self._visit(node)
                    return
            except (HungUp, OSError, WebSocketException, httpx.TransportError):
                self._weather.counts["reconnects"] += 1
            await asyncio.sleep(0.02)

    async def _visit(self, node: Node) -> None:
        stage, address = self._stage, f"{node.url}/?format=json"
        socket = await connect(address, proxy=None, open_timeout=SILENT_SECONDS, ping_interval=None)
        try:
            visit = Visit(node, socket, self.diary, self._weather.counts, self.reading, self._hear)
            follow = self._is_fighting or self._luck.random() < 0.25
            await visit.enter(stage.tokens[self.diary.name], follow=follow)
            starts = stage.starts
            while sent := await self._next(visit):
                await self._send(visit, sent)
                await self._look_around(visit)
                # Or a node that has come back would wait long for its players.
                if starts != (starts := stage.starts) and self._luck.random() < 0.5:
                    raise HungUp
                await asyncio.sleep(self._luck.uniform(0, 2 * THINKING_SECONDS))
            while self._goodbyes < len(self._members):
                await visit.receive()
            while not await visit.compare_panels():
                pass
        finally:
            socket.transport.abort()

    async def _next(self, visit: Visit) -> Sent | None:
        sent, transfers = self.diary.sent, self._transfers
        if sent and not (sent[-1].acknowledged or sent[-1].refused):
            return sent[-1]
        if sent and LAST_WORDS in sent[-1].line:
            return None
        key = f"key-{len(sent)}"
        transfers.begin_upload_if_due(self._others, self._luck)
        if transfers.is_uploading:
            await transfers.upload(visit)
        sent.append(transfers.next_line(key) or self._new_move(key, len(sent), visit))
        return sent[-1]

    async def _send(self, visit: Visit, sent: Sent) -> None:
        weather, self._cut = self._weather, None
        weather.counts["resends"] += sent.tries > 0
        sent.tries += 1
        ref = await visit.send(sent.line, key=sent.key, thread=sent.thread)
        if self._luck.random() < weather.cut_chance:
            await asyncio.sleep(self._luck.uniform(0, 0.004))
            raise HungUp
        was_alive = not visit.was_killed
        try:
            with visit.node.owing(sent.kind):
                reply = await visit.reply_to(ref)
        except (OSError, WebSocketException):
            if was_alive and visit.was_killed:
                weather.cut_by_kills[sent.kind] += 1
                self._cut = sent
            raise
        if is_outage(reply):
            return
        if reply["type"] == "ok":
            sent.acknowledged = True
            visit.node.acknowledged += 1
            weather.counts["fight commands"] += sent.kind == "fight"
        else:
            sent.refused = True
        if sent.kind == "handout":
            self._transfers.line_is_done()

    async def _look_around(self, visit: Visit) -> None:
        if self._luck.random() < _LOOK_CHANCE:
            await visit.compare_panels()
        if self._luck.random() < _LOOK_CHANCE:
            await self._transfers.look(visit, self._luck)

    def _hear(self, event: Message) -> None:
        self._goodbyes += event.get("data", {}).get("body", "").endswith(LAST_WORDS)
        if self._cut and event.get("from") == self.diary.name:
            self._weather.stored_unanswered[self._cut.kind] += 1
            self._cut = None

    def _new_move(self, key: str, n: int, visit: Visit) -> Sent:
        """Each has a mark, by which the checker finds its event."""
        other = self._moves.choice(self._others)
        mark, kind = f"move {self.diary.name}-{n};", self._moves.randrange(6)
        if self._weather.closing:
            return Sent(key, f"{mark} {LAST_WORDS}", mark)
        if self._weather.long_lines:
            return Sent(key, mark + " and so on" * 900, mark)
        if self._is_fighting and self._moves.random() < 0.75:
            return fights.move(key, self.diary, self._members[1:], visit.panels, self._moves)
        if kind == 0:
            return Sent(key, f"/w {other} {mark}", mark, whispered_to=other)
        thread = self._moves.choice([MAIN, *self.diary.threads])
        if kind == 1:
            return Sent(key, f"/roll 3d6 # {mark}", mark, thread=thread)
        if kind > 3 or self._is_fighting:
            return Sent(key, mark, mark, thread=thread)
        if self.diary.leader:
            hidden = n % 99 + 1
            return Sent(key, f"*UN {other} +{hidden}", f"record {other} {hidden}")
        if kind == 2:
            return Sent(key, f"/ri {n % 99 + 1}", f"init {n % 99 + 1}")
        thac0, bonus = n % 100, n // 100 % 99 + 1
        return Sent(key, f"/rh {thac0} +{bonus}", f"hit {thac0} {bonus}")
