"""Takes typed values out of TOML's tables, noting each fault with its place and going on."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mcm.dice import DiceError
from mcm.dice.ranks import LARGEST, Sum, parse_sum
from mcm.personalities.characters import stat_id
from mcm.personalities.games.reading.toml import Path
from mcm.plugin import Refusal, clean, fold, quoted, suggest

T = TypeVar("T")

MOST_LISTED = 30
LONGEST_LABEL = 40
LONGEST_SENTENCE = 300


class Faulty(Refusal):
    def __init__(self, placed: list[tuple[int, str]]) -> None:
        """Each fault comes after its line, which is 0 if it has none."""
        self.faults = faults = [text for _, text in placed]
        more = [f"And {len(faults) - MOST_LISTED} more."] * (len(faults) > MOST_LISTED)
        count = "a fault" if len(faults) == 1 else f"{len(faults)} faults"
        opening = f"The game's file has {count}, so nothing was changed."
        super().__init__("\n".join([opening, *faults[:MOST_LISTED], *more]))
        self.detail["faults"] = [{"line": n or None, "text": t} for n, t in placed[:MOST_LISTED]]


@dataclass
class Faults:
    lines: dict[Path, int]
    found: dict[tuple[int, str], None] = field(default_factory=dict)

    def add(self, path: Path, text: str) -> None:
        starts = (path[:length] for length in range(len(path), 0, -1))
        line = next((self.lines[each] for each in starts if each in self.lines), 0)
        key = clean(".".join(each[:LONGEST_LABEL] for each in path))
        place = f"Line {line}, {key}" if line else key or "The file"
        self.found[line, " ".join(f"{place}: {text}".split())] = None

    def refuse_if_any(self) -> None:
        if self.found:
            raise Faulty(sorted(self.found, key=lambda each: each[0]))


class Table:
    """Keys are read in any letter case. A faulty value reads as the default."""

    def __init__(self, faults: Faults, path: Path, values: dict[str, Any]) -> None:
        self.faults, self.path = faults, path
        self._values: dict[str, tuple[Path, Any]] = {}
        for key, value in values.items():
            if fold(key) in self._values:
                faults.add((*path, key), "This name is given twice. Keep one.")
            self._values[fold(key)] = (*path, key), value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def fault(self, key: str, text: str) -> None:
        self.faults.add(self._values[key][0] if key in self else self.path, text)

    def as_written(self, key: str) -> str:
        return self._values[key][0][-1]

    def raw(self, key: str) -> Any:
        return self._values[key][1] if key in self else None

    def only(self, *known: str) -> "Table":
        for key in self:
            if key not in known:
                near = suggest(key, known) or f" These work: {', '.join(known)}."
                self.fault(key, f"There is no such key here.{near}")
        return self

    def inherit(self, other: "Table", but: Collection[str]) -> None:
        self._values = {k: v for k, v in other._values.items() if k not in but} | self._values

    def _typed(self, key: str, kind: type[T], wanted: str) -> T | None:
        value = self.raw(key)
        if value is not None and type(value) is not kind:
            self.fault(key, f"Give {wanted}.")
            return None
        return value

    def table(self, key: str, most: int = 30, *, short: str = "") -> "Table":
        """With `short`, a plain value stands for a table that has only that key."""
        path, value = self._values.get(key, ((*self.path, key), {}))
        if short and not isinstance(value, dict):
            table = Table(self.faults, path, {})
            table._values[short] = path, value
            return table
        value = self._typed(key, dict, f"a table, under the heading [{'.'.join(path)[:80]}]") or {}
        if len(value) > most:
            self.fault(key, f"It has {len(value)} entries, and the most is {most}.")
        return Table(self.faults, path, dict(list(value.items())[:most]))

    def named(self, key: str, most: int) -> "Table":
        """A table, or a list of names that stands for one whose entries are empty."""
        if not isinstance(self.raw(key), list):
            return self.table(key, most)
        names: dict[str, Any] = {each: {} for each in self.texts(key, most)}
        return Table(self.faults, self._values[key][0], names)

    def text(self, key: str, default: str = "", longest: int = LONGEST_LABEL) -> str:
        """On one line."""
        text = " ".join(clean(self._typed(key, str, "words in quotes") or "").split())
        if len(text) > longest:
            self.fault(key, f"It has {len(text)} characters, and the most is {longest}.")
        return text[:longest] or default

    def choice(self, key: str, *choices: str) -> str:
        """The first is the default."""
        word = fold(self.text(key, choices[0]))
        if word not in choices:
            self.fault(key, f"Give one of: {', '.join(filter(None, choices))}.")
        return word if word in choices else choices[0]

    def switch(self, key: str) -> bool:
        return bool(self._typed(key, bool, "true or false, with no quotes"))

    def number(self, key: str, default: T, least: int = -LARGEST, most: int = LARGEST) -> int | T:
        number = self._typed(key, int, "a whole number, with no quotes")
        if number is not None and not least <= number <= most:
            self.fault(key, f"Give a number from {least:,} to {most:,}.")
            return default
        return default if number is None else number

    def bounds(self, least: int, most: int) -> tuple[int, int]:
        """Its `least` and `most`."""
        low, high = self.number("least", least), self.number("most", most)
        if low > high:
            self.fault("least", f"It is above the most, which is {high}.")
        return min(low, high), high

    def _list(self, key: str, kind: type[T], wanted: str, most: int) -> list[T]:
        value = self.raw(key)
        values = [] if value is None else value if isinstance(value, list) else [value]
        if len(values) > most or any(type(each) is not kind for each in values):
            self.fault(key, f"Give a list of at most {most} {wanted}.")
            return []
        return values

    def texts(self, key: str, most: int) -> list[str]:
        return self._list(key, str, 'names in quotes, as in ["a", "b"]', most)

    def numbers(self, key: str, most: int) -> tuple[int, ...]:
        numbers = self._list(key, int, "whole numbers, as in [2, 1, 0]", most)
        if any(abs(each) > LARGEST for each in numbers):
            self.fault(key, f"A number is at most {LARGEST:,}.")
            return ()
        return tuple(numbers)

    def name(self, key: str, words: str | None = None) -> str:
        """The id that the key itself, or else these words under it, stand for. "" if none."""
        try:
            return stat_id(key if words is None else words)
        except Refusal as refusal:
            self.fault(key, refusal.text.replace("a stat", "anything here"))
            return ""

    def name_at(self, key: str) -> str:
        return self.name(key, words) if (words := self.text(key)) else ""

    def names_at(self, key: str, most: int = 8) -> tuple[str, ...]:
        return tuple(filter(None, (self.name(key, each) for each in self.texts(key, most))))

    def among(self, key: str, name: str, known: Collection[str], what: str) -> str:
        if name and name not in known:
            self.fault(key, f"There is no {what} {quoted(name)}.{suggest(name, known)}")
            return ""
        return name

    def sum(self, key: str, text: str | None = None) -> Sum | None:
        """A number or a sum, as it is written. None if it is missing or faulty."""
        value = self.raw(key) if text is None else text
        if type(value) is int:
            return self.number(key, None)
        if not isinstance(value, str):
            if value is not None:
                self.fault(key, 'Give a whole number, or a sum in quotes such as "str / 2".')
            return None
        try:
            return parse_sum(clean(value))
        except DiceError as fault:
            self.fault(key, str(fault))
            return None
