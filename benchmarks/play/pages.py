"""What the page sends during a fight: today's, and that of 1.0.0.

Both follow frames that were recorded in Chromium. `tests/browser/test_traffic.py` holds today's to
the page. Deeds are further apart than any throttle's gap, so each throttle fires once for a deed.
"""

import math
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from benchmarks.play.script import SECONDS_A_DEED, Deed

Request = dict[str, str]


class Facts(Struct):
    kind: str = ""
    names: list[str] = []
    patch: dict[str, Any] = {}
    order: dict[str, Any] = {}


class Message(Struct, rename={"sender": "from"}):
    """The fields that decide what a page sends next."""

    type: str
    id: int = 0
    ref: str = ""
    sender: str = ""
    text: str = ""
    private: bool = False
    data: Facts = field(default_factory=Facts)


class Page(ABC):
    """It is open, in sight and at the end of the log. Its account is in this one room."""

    POLL_SECONDS: int

    def __init__(self, me: str, room: str, phase: float) -> None:
        """The first poll comes after the part `phase` of the time between two."""
        self.me, self.room = me, room
        self._next_poll = phase * self.POLL_SECONDS
        self._newest = self._marked = 0

    @abstractmethod
    def opening(self) -> Request:
        """Asks for the panels."""

    @abstractmethod
    def request(self, line: str) -> Request: ...

    @abstractmethod
    def afterwards(self, now: float) -> Iterator[Request]:
        """What it sends by itself, between one deed and the next."""

    def hear(self, message: Message) -> None:
        self._newest = message.id or self._newest

    def doing(self, deed: Deed) -> Request:
        return self.in_room(deed.line) | {"key": secrets.token_urlsafe(22)}

    def in_room(self, line: str) -> Request:
        return self.request(line) | {"room": self.room}

    def _polls(self, now: float) -> bool:
        is_due = now >= self._next_poll
        self._next_poll += self.POLL_SECONDS * is_due
        return is_due

    def _mark(self, options: str = "") -> Iterator[Request]:
        if self._newest > self._marked:
            self._marked = self._newest
            yield self.in_room(f"/read {self._newest}{options}")


class Today(Page):
    """Follows the panels. Its mark goes when its turn comes, and otherwise lags."""

    POLL_SECONDS = 300
    LAG_SECONDS = 30

    _at = ""
    _marks_at = math.inf

    def opening(self) -> Request:
        return self.in_room("/state follow=on")

    def request(self, line: str) -> Request:
        return {"line": line, "thread": "main"}

    def hear(self, message: Message) -> None:
        super().hear(message)
        data = message.data
        [self._at] = data.patch.get("order", {}).get("at", [data.order.get("at", self._at)])
        if data.kind == "turn" and self.me in data.names:
            self._marks_at = 0

    def doing(self, deed: Deed) -> Request:
        is_marked = deed.line == "*next"
        return super().doing(deed._replace(line=f"*next at={self._at}") if is_marked else deed)

    def afterwards(self, now: float) -> Iterator[Request]:
        self._marks_at = min(self._marks_at, now - SECONDS_A_DEED + self.LAG_SECONDS)
        if now >= self._marks_at:
            self._marks_at = math.inf
            yield from self._mark(' thread="main"')
        if self._polls(now):
            yield self.request("/rooms")


class FirstRelease(Page):
    """Fetches the whole state after most events but chat and others' attacks, and marks each."""

    POLL_SECONDS = 20

    _is_stale = False

    def opening(self) -> Request:
        return self.in_room("/state")

    def request(self, line: str) -> Request:
        return {"line": line}

    def hear(self, message: Message) -> None:
        super().hear(message)
        is_others_attack = message.data.kind == "hit" and message.sender != self.me
        self._is_stale |= bool(message.id) and message.type != "say" and not is_others_attack

    def afterwards(self, now: float) -> Iterator[Request]:
        if self._is_stale:
            self._is_stale = False
            yield self.opening()
        yield from self._mark()
        if self._polls(now):
            yield self.request("/rooms")
