"""What a table is made of."""

import re

from msgspec import Struct

from mcm.personalities.plurals import counted
from mcm.plugin import Refusal, quoted

LONGEST_ENTRY = 2_000

_NESTED = re.compile(r"(?i)(?:table|t)(?:\s*:\s*|\s+)(\S+)|1?t\[(\S+)\]")


class TableEntry(Struct, frozen=True, array_like=True):
    """The faces from `low` to `high` give `text`. A weight is a run of that many faces."""

    line: int
    low: int
    high: int
    text: str
    tables: tuple[str, ...]
    """The tables that its text rolls on."""
    rolls: int
    dice: int
    """How many rolls of dice its text holds, and how many dice they start with."""
    note: str = ""
    """For leaders only."""


class Table(Struct, frozen=True):
    dice: str
    weighted: bool
    entries: tuple[TableEntry, ...]
    unread: tuple[str, ...] = ()
    """The columns of its file that were left out, by an earlier release."""
    noted: tuple[str, ...] = ()
    """The columns of its file that its entries' notes come from."""

    def entry_for(self, face: int) -> TableEntry:
        return next(entry for entry in self.entries if entry.low <= face <= entry.high)

    @property
    def is_a_scale(self) -> bool:
        """A higher total means more of something, so that a modifier can shift it."""
        return not self.weighted and self.dice != "d66"

    def held(self, total: int) -> int:
        """The nearest total that has an entry."""
        return max(self.entries[0].low, min(total, self.entries[-1].high))

    @property
    def size(self) -> str:
        count = len(self.entries)
        if not self.weighted:
            how = f"by {self.dice}"
        elif self.entries[-1].high == count:
            how = "equally likely"
        else:
            how = "by weight"
        return f"{counted(count, 'entry', 'entries')}, {how}"

    @property
    def summary(self) -> str:
        """How it was read. Only for leaders, since a column's very heading may be a secret."""
        columns = ", ".join(map(quoted, (self.noted or self.unread)[:5]))
        fate = "for leaders only" if self.noted else "left out"
        return self.size + (f" (columns {fate}: {columns})" if columns else "")

    @property
    def lines(self) -> list[str]:
        """The table in a form that reads back to the same."""
        if self.weighted:
            return [f"{entry.high - entry.low + 1}x {entry.text}" for entry in self.entries]
        return [self.dice, *(f"{span(e.low, e.high)}: {e.text}" for e in self.entries)]

    @property
    def noted_lines(self) -> list[str]:
        """`lines` for leaders, with each note under its entry."""
        lines = self.lines
        noted = lines[: -len(self.entries)]
        for line, entry in zip(lines[len(noted) :], self.entries, strict=True):
            noted += [line, f"  GM: {entry.note}"] if entry.note else [line]
        return noted


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def nested_name(bracketed: str) -> str | None:
    """The NAME of `[[table NAME]]`, or of Roll20's `[[1t[NAME]]]`. None for dice."""
    match = _NESTED.fullmatch(bracketed)
    return match and (match[1] or match[2])


def fault_at(line: int, text: str, code: str = "bad_argument") -> Refusal:
    return Refusal(f"Line {line}: {text}", code)
