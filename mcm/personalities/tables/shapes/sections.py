"""Cuts text at each heading that names dice, and reads each piece as the list that it is."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from mcm.personalities.tables.dice import DIE, dice_in
from mcm.personalities.tables.shapes.found import Offer, Rank
from mcm.personalities.tables.shapes.keys import follows, starts
from mcm.personalities.tables.shapes.lines import WEIGHTED, Line, stands_out
from mcm.personalities.tables.shapes.listed import listed_offers, looks_like_a_list
from mcm.personalities.tables.shapes.numbered import is_numbered, numbered_offers

_DIE = DIE.pattern
_HEADING = re.compile(
    rf"(?i)(?:roll:? (?:an? |on )?)?[(\[]?{_DIE}(?![\w%])|.*[(\[](?:roll )?{_DIE}[)\]]|.* {_DIE}:?$"
)
_TITLED = re.compile(r"[dD][0-9%]+:? [A-Z.…]|[Rr]oll:? (?:an? )?[0-9]*[dD][0-9%]+\.?$")
_LIKE_AN_ENTRY = re.compile(r"[0-9]*[dD][0-9]\S* [a-z]")


@dataclass(frozen=True)
class _Candidate:
    """A line that names dice. Entries do too, so a heading must stand out or fit what follows."""

    at: int
    end: int
    """Where the entries would end, with one for each total."""
    fits: bool
    opens: bool
    """Numbers follow, from the lowest total."""
    stands_out: bool


def text_offers(lines: list[Line]) -> list[Offer]:
    cuts = _headings(lines)
    offers: list[Offer] = []
    above: list[Line] = []
    for start, end in zip([None, *cuts], [*cuts, len(lines)], strict=True):
        head = None if start is None else lines[start]
        body = lines[0 if start is None else start + 1 : end]
        if is_numbered(body, head):
            found, above = numbered_offers(body, head, above)
            offers += found
        elif head and any(not line.level for line in body):
            offers += listed_offers(body, head, above)
            above = [line for line in body[-1:] if line.level]
        elif not head and (not cuts or looks_like_a_list(body)):
            offers += listed_offers(body, None, above)
        else:
            above = [*above[-5:], *filter(None, [head]), *body]
    if len(offers) > 1 and all(offer.rank is Rank.LIST for offer in offers):
        whole = listed_offers([line for line in lines if not line.level], None, [])
        offers += [replace(whole[0], title="all", line=0)] if len(whole) == 1 else []
    return offers


def _headings(lines: list[Line]) -> list[int]:
    within = _within_numbering(lines)
    candidates = [
        _candidate(lines, at)
        for at, line in enumerate(lines)
        if at not in within and _may_head(line)
    ]
    all_fit = all(each.fits or each.opens or each.stands_out for each in candidates)
    first = next((at for at, line in enumerate(lines) if not line.level), 0)
    cuts: list[int] = []
    owed = 0
    for each in candidates:
        at, line = each.at, lines[each.at]
        below = lines[min(at + 1, len(lines) - 1)]
        is_placed = at == first or (line.after_gap and (not below.after_gap or at == first + 1))
        if line.is_bulleted and below.indent <= line.indent:
            is_heading = False
        elif line.level == 1:  # It may be a comment.
            is_heading = each.fits and not each.opens and (at < first or bool(cuts))
        elif each.stands_out:
            is_heading = each.opens or each.fits or line.level > 0 or _starts_with_dice(line)
        elif each.opens or at < owed:
            is_heading = at >= owed and (line.after_gap or bool(cuts) or at <= first + 3)
        elif DIE.fullmatch(line.words):
            is_heading = is_placed or (each.fits and all_fit)
        elif _TITLED.match(line.words) and (is_placed or at == owed) and _is_alone(lines, each):
            is_heading = True
        else:
            is_named = not _LIKE_AN_ENTRY.match(line.words)
            is_heading = is_named and each.fits and all_fit and (is_placed or at == owed)
        if is_heading:
            cuts.append(at)
            owed = each.end if each.fits and not each.opens else 0
    return cuts


def _candidate(lines: list[Line], at: int) -> _Candidate:
    line, below = lines[at], lines[at + 1 : at + 40]
    dice = dice_in(line.words)
    end = at + 1 + (len(dice.faces) if dice else 0)
    fits = end == len(lines) or (end < len(lines) and _ends_a_list(lines[end]))
    opens = dice is not None and _opens_numbering(line, below, dice.faces[0])
    return _Candidate(at, end, fits, opens, bool(below) and stands_out(line, below[0]))


def _opens_numbering(line: Line, below: list[Line], lowest: int) -> bool:
    key = below[0].key if below else None
    if key is None or key.span.low > lowest:
        return False
    if key.mark or not key.text or key.span.low < key.span.high or DIE.fullmatch(line.words):
        return True
    # Not `2d4 Rats` above `1 Goblin`, `A bear` and `2 Wolves`.
    near = below[1:] if any(len(each.text) >= 30 for each in below[:2]) else below[1:2]
    goes_on = any(each.key and follows(key.span, each.key.span) for each in near)
    has_like = any(_may_head(each) and not each.after_gap for each in below[1:4])
    is_steady = all(each.key for each in below[:2])
    return not near or (goes_on and (is_steady or not has_like))


def _may_head(line: Line) -> bool:
    if line.key or len(line.text) > 200 or "[[" in line.text or WEIGHTED.fullmatch(line.text):
        return False
    return _HEADING.match(line.words) is not None


def _starts_with_dice(line: Line) -> bool:
    return DIE.match(line.words.lstrip("([")) is not None


def _ends_a_list(line: Line) -> bool:
    return bool(line.level) or line.is_bold or _may_head(line)


def _is_alone(lines: list[Line], head: _Candidate) -> bool:
    """In a list of `d6 Wolves` and `d4 Bears`, the first is no heading."""
    below = lines[head.at + 1 : min(head.end, head.at + 21)]
    return bool(below) and 5 * sum(map(_may_head, below)) < len(below)


def _within_numbering(lines: list[Line]) -> set[int]:
    """What stands between entry 7 and entry 8 starts no other table."""
    keyed = [(at, line.key.span) for at, line in enumerate(lines) if line.key]
    within: set[int] = set()
    for (start, before), (end, after) in pairwise(keyed):
        if follows(before, after) and not starts(after):
            within.update(range(start, end))
    return within
