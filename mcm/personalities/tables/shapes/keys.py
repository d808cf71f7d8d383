"""The numbers and ranges that stand before entries."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from mcm.personalities.spreadsheets import MONTHS
from mcm.plugin import normalized

ENDLESS = 10**8
"""The top of `19+`. Its negative is the bottom of `2 or less`."""

DASH = "[-‐‑‒–—―−~]"
_NUMBER = r"[-−]?[0-9]{1,7}(?:[.,]0{1,2})?"
_UP = r"\+| ?(?:or|and|&) (?:more|higher|greater|above|over|up|better)"
_DOWN = r" ?(?:or|and|&) (?:less|lower|fewer|below|under)"
KEY = (
    rf"(?:(?P<bound>[<>]=?|[≤≥]|up to) ?)?(?P<low>{_NUMBER})"
    rf"(?: ?(?:{DASH}{{1,2}}|\.\.\.?|…|to) ?(?P<high>{_NUMBER})|(?P<up>{_UP})|(?P<down>{_DOWN}))?"
)
_CELL = re.compile(rf"(?i)['#(\[]?{KEY}(?P<less>{DASH})?%?[.:)\]]?\*{{0,3}}")
LISTED = re.compile(r"[0-9]{1,3}(?:(?: ?[,&] ?| or )[0-9]{1,3}){1,9}")
# Signs that stand for whole words. One of them unfolds to 18 letters, which takes time.
_OF_WORDS = re.compile("[\u3300-\u33ff\ufb50-\ufdff]")
_MONTH = "|".join(MONTHS)
_DATES = [
    re.compile(rf"(?i)(?P<number>[0-9]{{1,2}})(?:\. ?|[- ])(?P<month>{_MONTH})\.?"),
    re.compile(rf"(?i)(?P<month>{_MONTH})[- ](?P<number>[0-9]{{1,2}})"),
    re.compile(r"[0-9]{4}-(?P<month>[0-9]{2})-(?P<number>[0-9]{2})(?: 00:00:00)?"),
    re.compile(r"(?P<month>[0-9]{1,2})[/.](?P<number>[0-9]{1,2})[/.][0-9]{4}"),
]
_BLANK = re.compile(rf"(?i){DASH}{{0,3}}|n/?a|[.x×*]")


class Span(NamedTuple):
    low: int
    high: int


def span_of(key: str) -> Span | None:
    """`00` is 100, but in `00-05`. The ends may be the wrong way round."""
    if len(key) > 40 or _OF_WORDS.search(key):
        return None
    key = key if key.isascii() else normalized("NFKC", key)
    match = _CELL.fullmatch(key)
    if match is None:
        return _listed(key)
    low, high = _value(match["low"]), _value(match["high"] or match["low"])
    if match["high"] and match["low"] in ("00", "000"):
        low = 0
    elif match["high"] == "0" and 0 < low < 10:  # The 0 of a ten-sided die.
        high = 10
    bound = match["bound"] or ""
    if match["up"] or bound.startswith((">", "≥")):
        return Span(low + (bound == ">"), ENDLESS)
    if match["down"] or match["less"] or bound:
        return Span(-ENDLESS, high - (bound == "<"))
    return Span(low, high)


def _value(number: str) -> int:
    whole = re.split("[.,]", number.replace("−", "-"))[0]
    return 10 ** len(whole) if whole in ("00", "000") else int(whole)


def _listed(key: str) -> Span | None:
    """`1, 2, 3`."""
    numbers = [int(each) for each in re.findall("[0-9]+", key)] if LISTED.fullmatch(key) else []
    is_a_run = numbers and all(b == a + 1 for a, b in pairwise(numbers))
    return Span(numbers[0], numbers[-1]) if is_a_run else None


def undated(key: str) -> Span | None:
    """The range that a spreadsheet made a date of. Be it day or month first, a range rises."""
    for pattern in _DATES:
        if match := pattern.fullmatch(key):
            month = match["month"].title()
            ends = int(match["number"]) or 100, int(month) if month.isdigit() else _month(month)
            return Span(min(ends), max(ends))
    return None


def span_or_date(key: str) -> Span | None:
    return span_of(key) or undated(key)


def _month(name: str) -> int:
    return MONTHS.index(name) + 1 if name in MONTHS else 0


def makes_a_whole(percent: float | Fraction) -> bool:
    """Shares that were rounded seldom add up to exactly 100."""
    return 98 <= percent <= 102


def is_blank(cell: str) -> bool:
    """Or holds the dash that books print for nothing."""
    return _BLANK.fullmatch(cell) is not None


def follows(before: Span, after: Span) -> bool:
    """On a d66, 21 follows 16."""
    skips = before.high in (16, 26, 36, 46, 56) and after.low == before.high + 5
    return after.low == before.high + 1 or skips


def starts(span: Span) -> bool:
    return span.low <= 1


def is_a_scale(spans: Iterable[Span]) -> bool:
    """Most of them join up, so that one slip of the pen is refused rather than read otherwise."""
    joints = [follows(*pair) for pair in pairwise(sorted(spans))]
    return sum(joints) >= 0.7 * len(joints)
