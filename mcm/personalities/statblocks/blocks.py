"""Finds each stat block in a paste, with its name, and hands it to the reader of its kind."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mcm.personalities.statblocks import old_school
from mcm.personalities.statblocks.cleaning import plain_text, title_of
from mcm.personalities.statblocks.entry import Entry
from mcm.personalities.statblocks.fifth_block import read_fifth
from mcm.personalities.statblocks.paragraphs import section_of, unwrapped
from mcm.plugin import Refusal, quoted

_SIZE = r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_KINDS = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    "|ooze|plant|undead|swarm"
)
_SIZE_LINE = re.compile(rf"\b(?:Legendary )?{_SIZE}(?: or {_SIZE})?,? (?i:{_KINDS})\b", re.I)
_ARMOUR = re.compile(r"\b(?:(?i:Armou?r Class)|AC)\b[:.]? ?(?=-?\d|$)")
_HIT_POINTS = re.compile(r"\b(?:(?i:Hit Points)|HP)\b[:.]?\s*\d")
_OF_FIFTH = re.compile(r"(?i:\bSTR\s+DEX\b|\bDEX\s+\d+\s*\(?[-+]|\bChallenge\s+\d)|\bSpeed\W+\d+ f")
_IN_PROSE = re.compile(r"(?:\(|\b(?:has|have|with) )$")
_ABOUT = re.compile(
    r"(?:challenge|cr|initiative|level|legacy|source|[\d,]+ xp|this doesn't reflect)\b"
    r"|[^,]*,.*\b(?:evil|good|neutral|unaligned|alignment)\)?$",
    re.IGNORECASE,
)
_COUNT = re.compile(r" ?(?:\([^()]*\)|[×x] ?\d+$)")
_RATING = re.compile(r"[ ,(-]+(?:CR|Challenge) \d.*", re.IGNORECASE)
_SECOND_HEAD = re.compile(r"(?:Hit Points|HIT POINTS|Hit Dice|HIT DICE|HP):? \d")
_NEAR_LINES = 24
_NEAR_TEXT = 400
_MOST_WORDS_IN_NAME = 7
_FARTHEST_NAME = 40
_LONGEST_NAME = 60


class NoBlock(Refusal):
    """The text holds nothing like a stat block."""


class _Start(NamedTuple):
    at: int
    name: str
    rest: str
    """What follows the name on its line."""


def read_blocks(text: str, name: str = "") -> list[Entry]:
    """`name` is for a single block, which then needs none of its own."""
    lines = [old_school.with_capitals(each) for each in unwrapped(plain_text(text))]
    is_old = dict(_armour_lines(lines))
    if not is_old:
        raise NoBlock(
            "No stat block was found. One needs an armour class (Armor Class or AC) with hit "
            "points or hit dice, as in: Bog imp: AC 7 [12], HD 2+1, Att 2 × claw (1d4), ML 8"
        )
    if name and len(is_old) > 1:
        raise Refusal(f"There are {len(is_old)} stat blocks, so leave the name {quoted(name)} out.")
    starts = [
        (_old_start if is_old[at] else _fifth_start)(lines, at, earlier + 1)
        for earlier, at in pairwise([-1, *is_old])
    ]
    ends = [*(each.at for each in starts[1:]), len(lines)]
    entries = []
    for at, start, end in zip(is_old, starts, ends, strict=True):
        if not (start.name or name):
            raise Refusal(
                f"The stat block with {quoted(lines[at])} has no name. Put one on a line above it."
            )
        own = [start.rest, *lines[start.at + 1 : end]]
        _check_is_one(name or start.name, own)
        read = old_school.read_old_school if is_old[at] else read_fifth
        entries.append(read(name or title_of(start.name), own))
    return entries


def _armour_lines(lines: list[str]) -> Iterator[tuple[int, bool]]:
    """Each block's, and whether it is of the old school. A web's `(AC 10; hp 5)` is none."""
    for at, line in enumerate(lines):
        found = _ARMOUR.search(line)
        if found is None:
            continue
        after = "\n".join(each[:_NEAR_TEXT] for each in lines[at + 1 : at + _NEAR_LINES])
        after = _ARMOUR.split(f"{line[found.end() :][:_NEAR_TEXT]}\n{after}", maxsplit=1)[0]
        if re.match(r"\s*-?\d", after) is None:
            continue
        before = line[: found.start()][-_NEAR_TEXT:]
        above = lines[at - 1] if at and not _ARMOUR.search(lines[at - 1]) else ""
        is_prose = _IN_PROSE.search(before if before else f"{above[-10:]} ")
        if _OF_FIFTH.search(after) and _HIT_POINTS.search(after) and not is_prose:
            yield at, False
        elif old_school.is_block(f"{above[:_NEAR_TEXT]}\n{before} {after}"):
            yield at, True
        elif _HIT_POINTS.search(after) and not is_prose:
            yield at, False


def _fifth_start(lines: list[str], armour: int, floor: int) -> _Start:
    top, label = armour, _ARMOUR.search(lines[armour])
    assert label is not None
    column = label.start()
    for at in range(armour, max(floor, armour - _NEAR_LINES) - 1, -1):
        size = _SIZE_LINE.search(lines[at], 0, column if at == armour else _NEAR_TEXT)
        if size and (size.start() == 0 or _as_name(_last_sentence(lines[at][: size.start()]))):
            top, column = at, size.start()
            break
    if name := _as_name(_last_sentence(lines[top][:column])):
        return _Start(top, name, lines[top][column:])
    for at in range(top - 1, max(floor, top - _NEAR_LINES) - 1, -1):
        if lines[at] and not _ABOUT.match(lines[at][:_NEAR_TEXT]):
            if name := _as_name(_RATING.sub("", lines[at][:_NEAR_TEXT])):
                return _Start(at, name, lines[at][len(name) :])
            break
    return _Start(top, "", lines[top][column:])


def _old_start(lines: list[str], armour: int, floor: int) -> _Start:
    top = armour
    for at in range(armour, max(floor, armour - _FARTHEST_NAME) - 1, -1):
        column = old_school.first_label(lines[at])
        if column is None and lines[at]:
            break
        if column:
            before = lines[at][:column][-_NEAR_TEXT:].strip(" :([;,.—-")
            prefix = re.split(r"[.!:;] (?=[^(]*\w)", before)[-1]
            counted = re.split(r"\b\d[\dd+-]{0,6}(?: ?[×x])? (?=\w)", _COUNT.sub("", prefix))[-1]
            if name := _as_name(counted[:1].upper() + counted[1:]):
                return _Start(at, name, lines[at][column:])
        top = at if column is not None else top
    for at in range(top - 1, max(floor, top - _FARTHEST_NAME) - 1, -1):
        if name := _as_name(_COUNT.sub("", lines[at][:_NEAR_TEXT]).lstrip("0123456789 ")):
            return _Start(at, name, "")
    return _Start(top, "", lines[top])


def _last_sentence(words: str) -> str:
    return re.split(r"[.!] ", words)[-1]


def _as_name(words: str) -> str:
    """Nothing, if they read as a sentence, a label with its value or a section's heading."""
    words = words.strip(" :—-")
    is_title = (
        words[:1].isalpha() and not words.endswith((".", ",", ";")) and not re.search(": |—", words)
    )
    is_short = len(words) <= _LONGEST_NAME and len(words.split()) <= _MOST_WORDS_IN_NAME
    is_lower = len(words.split()) > 3 and sum(each[0].isupper() for each in words.split()) < 2
    return words if is_title and is_short and not is_lower and not section_of(words) else ""


def _check_is_one(name: str, lines: list[str]) -> None:
    """A block that lacks its armour class would give its actions to the one before it."""
    heads = [line for line in lines if _SECOND_HEAD.match(line)]
    if len(heads) > 1 and heads[0][:5].lower() == heads[1][:5].lower():
        raise Refusal(
            f"After {name} comes {quoted(heads[1])}, which belongs to a stat block with no "
            "armour class. Give it one, or leave that block out."
        )
