"""A connection's lines that wait their turn."""

from collections import deque

from mcm.hub.gateway import Outlet
from mcm.hub.sessions.parsed_line import ParsedLine

# Past either, the client is not read until some of the lines have run.
HOLD_AT_LINES = 1000
HOLD_AT_CHARACTERS = 1 << 20


class Backlog:
    """Made only when needed: most connections never have a line waiting."""

    def __init__(self, outlet: Outlet) -> None:
        self.lines: deque[ParsedLine] = deque()
        self.commands = 0
        self.resting = False
        self._characters = 0
        self._outlet = outlet
        self._holding = False

    def add(self, parsed: ParsedLine) -> None:
        self.lines.append(parsed)
        self._count(parsed, 1)
        self._hold(self._holding or self._is_full)

    def take(self) -> ParsedLine:
        parsed = self.lines.popleft()
        self._count(parsed, -1)
        self._hold(self._is_full)
        return parsed

    def replace_first(self, parsed: ParsedLine) -> None:
        self._count(self.lines[0], -1)
        self.lines[0] = parsed
        self._count(parsed, 1)

    def overflow(self) -> None:
        """A line was dropped. No more is read until one has run, so dropping is not free."""
        self._hold(True)

    def _count(self, parsed: ParsedLine, step: int) -> None:
        self.commands += step * (not parsed.is_filler)
        self._characters += step * len(parsed.unread or parsed.request.line)

    @property
    def _is_full(self) -> bool:
        return len(self.lines) >= HOLD_AT_LINES or self._characters >= HOLD_AT_CHARACTERS

    def _hold(self, full: bool) -> None:
        if full != self._holding:
            self._holding = full
            (self._outlet.hold if full else self._outlet.release)()
