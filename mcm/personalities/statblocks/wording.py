"""The set phrases of 5e's stat blocks, in the wordings of 2014, 2024 and other publishers."""

import re

from mcm.personalities.creatures import DAMAGE_TYPES
from mcm.personalities.fifth.abilities import ABILITIES

ABILITY = "|".join(f"{short}(?:{name[3:]})?" for short, name in ABILITIES.items())
TYPE = "|".join(DAMAGE_TYPES)
SPACE = r"\s"
"""For the spaces of a label, which may be wrapped."""
_HANDFUL = r"[1-9][0-9]?d(?:100|[1-9][0-9]?)"
DICE = rf"{_HANDFUL}(?: ?[-+] ?(?:{_HANDFUL}|[0-9]{{1,3}})){{0,3}}"

_REACH = r"(?:melee or ranged|ranged or melee|melee|ranged)"
ATTACK = re.compile(
    rf"(?:(?P<reach>{_REACH})(?: \w{{1,12}}(?: or \w{{1,12}})?)? attack(?: roll)? ?[:.]? ?"
    r"(?P<bonus>[-+] ?\d{1,2}|\d{1,2}(?= to hit))|(?P<bare>[-+]\d{1,2}) to hit(?! with spell))"
    r"(?![\dd])",
    re.IGNORECASE,
)
_SAVE = r"(?:saving throw|save)\b"
SAVE = re.compile(
    rf"\bDC ?(?P<dc>\d{{1,2}}) (?P<stat>{ABILITY})(?: or (?P<other>{ABILITY}))? {_SAVE}"
    rf"|\b(?P<stat_first>{ABILITY}) {_SAVE}(?: ?[:(,] ?| against a | \(?with a )"
    r"DC ?(?P<dc_last>\d{1,2})\b(?! ?\+| plus)",
    re.IGNORECASE,
)
DAMAGE = re.compile(
    rf"(?<![\w+-])(?:(?<![-+] )|(?<=[a-z]{{4}} \+ )(?=\d+d|\d+ ?\())"
    rf"(?:(?:(?P<mean>\d{{1,3}}) ?)?\( ?(?P<dice>{DICE}) ?\)"
    rf"|(?P<dice_first>{DICE}) \(\d{{1,3}}\)|(?P<plain>{DICE}|\d{{1,3}}(?: \(\d\))?))"
    r" ?(?:points? of )?(?:(?:non)?magical |(?P<ongoing>ongoing ))?"
    rf"(?:(?P<type>{TYPE})(?P<choice>(?:(?:,|,? or|,? and) (?:{TYPE})){{1,6}})?\b)? ?"
    r"(?:damage\b|(?(type)(?=[.,;]|$| plus| and \d| \+ \d)|(?!)))",
    re.IGNORECASE,
)
OPENS_A_ROLL = re.compile(
    rf"{_REACH}(?: \w{{1,12}})? attack\b|[-+]\d{{1,2}} to hit|(?:{ABILITY}) saving throw:",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\bft)[.!](?= |$)|\.(?= [A-Z\d])")

NUMBERS = {
    word: number
    for number, words in enumerate(
        ["a an one once", "two twice", "three", "four", "five", "six", "seven", "eight", "nine"], 1
    )
    for word in (*words.split(), str(number))
} | {"ten": 10}


def phrase(source: str) -> re.Pattern[str]:
    """In any letter case."""
    return re.compile(source, re.IGNORECASE)


def sentence_end(text: str, at: int) -> int:
    found = _SENTENCE_END.search(text, at)
    return found.start() if found else len(text)


def sentence_start(text: str, at: int) -> int:
    return max((found.end() for found in _SENTENCE_END.finditer(text, 0, at)), default=0)


def as_dice(written: str) -> str:
    return written.replace(" ", "").lower()


def dice_of_damage(found: re.Match[str]) -> str:
    """From a match of `DAMAGE`."""
    return as_dice(found["dice"] or found["dice_first"] or found["plain"].partition(" (")[0])


def mean_of(dice: str) -> int:
    """Rounded down, as the books print it."""
    halves = 0
    for sign, count, sides in re.findall(r"([-+]?)(\d+)(?:d(\d+))?", dice):
        halves += int(f"{sign}{count}") * (int(sides) + 1 if sides else 2)
    return halves // 2
