"""The dice that a table is rolled with, and how likely each total is."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from mcm.plugin import Refusal, quoted

MOST_FACES = 1_000_000
MOST_DICE = 100

_ONE = r"[0-9]{0,3}[dw](?:[0-9]{1,7}|%{1,2}|\(66\))"
DIE = re.compile(rf"{_ONE}(?: ?\+ ?{_ONE})?(?: ?[-+−] ?[0-9]{{1,6}}(?![0-9d]))?", re.IGNORECASE)
"""One or two kinds of dice and a number. German tables write W for d."""

_WITHIN = re.compile(rf"(?i)(?<![\w+-]){DIE.pattern}(?![\w%])")
_TERM = re.compile(r"([0-9]*)[dw]\(?([0-9%]+)")
_SHIFT = re.compile(r"[-+][0-9]+$")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


@dataclass(frozen=True)
class TableDice:
    terms: tuple[tuple[int, int], ...]
    """Each count with its sides. There are none in a d66."""
    shift: int = 0

    @property
    def notation(self) -> str:
        terms = (f"{n}d(66)" if sides == 66 else f"{n}d{sides}" for n, sides in self.terms)
        return ("+".join(terms) or "d66") + (f"{self.shift:+}" if self.shift else "")

    @property
    def faces(self) -> Sequence[int]:
        """Every total that they can give."""
        top = sum(count * sides for count, sides in self.terms)
        return range(self.count + self.shift, top + self.shift + 1) if self.terms else _D66

    @property
    def count(self) -> int:
        return sum(count for count, _ in self.terms)

    def chance(self, low: int, high: int) -> Fraction:
        if not self.terms:
            return Fraction(sum(low <= face <= high for face in _D66), len(_D66))
        every = math.prod(sides**count for count, sides in self.terms)
        return Fraction(self._ways_up_to(high) - self._ways_up_to(low - 1), every)

    def _ways_up_to(self, total: int) -> int:
        """Ways for dice with no highest face, less those in which some dice pass theirs."""
        total -= self.shift
        excesses = self._excesses.items()
        return sum(ways * math.comb(total - by, self.count) for by, ways in excesses if by <= total)

    @cached_property
    def _excesses(self) -> Counter[int]:
        ways = Counter({0: 1})
        for count, sides in self.terms:
            before, ways = ways, Counter()
            for by, so_far in before.items():
                for over in range(count + 1):
                    ways[by + over * sides] += so_far * math.comb(count, over) * (-1) ** over
        return ways


D66 = TableDice(())


def one_die(sides: int, shift: int = 0) -> TableDice:
    return TableDice(((1, sides),), shift)


def die_in(words: str) -> str:
    """The dice that a heading such as `Weather (2d6)` names, or ""."""
    found = _WITHIN.search(words[:300])
    return found[0] if found else ""


def dice_or_none(written: str) -> TableDice | None:
    if not DIE.fullmatch(written):
        return None
    text = written.lower().replace(" ", "").replace("−", "-")
    if re.search("[dw]66(?![0-9])", text):
        return D66 if text[-3:] in (text, text.removeprefix("1")) else None
    terms = tuple(
        (int(count or 1), 100 if sides == "00" or "%" in sides else int(sides))
        for count, sides in _TERM.findall(text)
    )
    shift = _SHIFT.search(text)
    most = MOST_DICE if len(terms) == 1 else 10
    if all(1 <= count <= most and 1 <= count * sides <= MOST_FACES for count, sides in terms):
        return TableDice(terms, int(shift[0]) if shift else 0)
    return None


def dice_in(words: str) -> TableDice | None:
    return dice_or_none(die_in(words))


def read_table_dice(written: str) -> TableDice:
    if dice := dice_or_none(written):
        return dice
    raise Refusal(
        f"A table can't be rolled with {quoted(written)}. Name its dice, such as d20, 2d6+1, "
        "d8+d12 or d66 alone.",
        argument="dice",
    )
