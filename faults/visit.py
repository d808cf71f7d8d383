"""One of a player's connections to a node, with its copy of the panels."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from websockets.asyncio.client import ClientConnection

from faults.diaries import Diary
from faults.stage import Node
from tests.support.following import patched

SILENT_SECONDS = 4
SHOWN_FRAMES = 12

Message = dict[str, Any]


class HungUp(Exception):
    pass


def is_outage(reply: Message) -> bool:
    return bool(reply.get("code") == "unavailable" or reply.get("data", {}).get("disk_full"))


class Visit:
    def __init__(
        self,
        node: Node,
        socket: ClientConnection,
        diary: Diary,
        counts: Counter[str],
        reading: asyncio.Event,
        on_event: Callable[[Message], None],
    ) -> None:
        self.node, self.url = node, node.url
        self.panels: Message = {}
        """Empty unless it follows them."""
        self._socket = socket
        self._diary = diary
        self._counts = counts
        self._reading = reading
        self._on_event = on_event
        self._refs = self._patches = 0

    @property
    def was_killed(self) -> bool:
        return self.node.url != self.url

    async def enter(self, token: str, *, follow: bool) -> None:
        since = self._diary.seen[-1][0] if self._diary.seen else 0
        await self.ask(f"/resume {token}")
        await self.ask(f"/join {self._diary.room} since={since}")
        if follow:
            self.panels = (await self.ask("/state follow=on"))["data"]

    async def ask(self, line: str, *expected: str) -> Message:
        """A line that stores nothing. If it fails, but for the expected codes, the visit ends."""
        reply = await self.reply_to(await self.send(line), *expected)
        if reply.get("code") not in (None, *expected):
            raise HungUp
        return reply

    async def compare_panels(self) -> bool:
        """False if a patch came meanwhile, when the two may be of different moments."""
        if not self.panels:
            return True
        patches = self._patches
        fresh = (await self.ask("/state"))["data"]
        if self._patches != patches:
            return False
        self._counts["panels compared"] += 1
        # Who is online is no part of any commit.
        names = (fresh.keys() | self.panels.keys()) - {"members"}
        for name in sorted(n for n in names if fresh.get(n) != self.panels.get(n)):
            copy, due = self.panels.get(name), fresh.get(name)
            lately = "".join(f"\n    {frame[:300]}" for frame in self._diary.frames[-SHOWN_FRAMES:])
            self._diary.findings.append(
                f"panel: {self._diary.name}'s {name} is {copy}, not {due}, after:{lately}"
            )
        return True

    async def send(self, line: str, **more: str) -> int:
        self._refs += 1
        await self._socket.send(json.dumps({"line": line, "ref": self._refs, **more}))
        return self._refs

    async def reply_to(self, ref: int, *expected: str) -> Message:
        while (reply := await self.receive()).get("ref") != ref:
            pass
        if is_outage(reply):
            self._counts["unavailable"] += 1
        elif reply.get("code") not in (None, *expected):
            self._diary.findings.append(f"error: {self._diary.name} was told {reply['text']}")
        return reply

    async def receive(self) -> Message:
        await self._reading.wait()
        async with asyncio.timeout(SILENT_SECONDS):
            frame = await self._socket.recv(decode=True)
        self._diary.frames.append(frame)
        message: Message = json.loads(frame)
        if "id" in message:
            self._diary.seen.append((message["id"], message["text"]))
            self._on_event(message)
        elif message["type"] == "panels":
            self._patches += 1
            self._counts["patches"] += 1
            try:
                self.panels = patched(self.panels, message["data"]["patch"])
            except (LookupError, TypeError):
                self._diary.findings.append(f"panel: {self._diary.name} can't apply {frame[:200]}")
                raise HungUp from None
        return message
