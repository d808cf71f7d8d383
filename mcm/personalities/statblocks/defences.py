"""Reads resistances, immunities and vulnerabilities. One with an unknown "but" stays text."""

import re
from collections.abc import Iterator, Mapping

from mcm.personalities.creatures import CONDITIONS, DAMAGE_TYPES, Defences
from mcm.personalities.creatures.defences import PHYSICAL

_KNOWN = {*DAMAGE_TYPES, *CONDITIONS}
_LISTED = rf"(?:{'|'.join(sorted(PHYSICAL))})"
_NONMAGICAL = re.compile(
    rf"(?:(?P<first>non-?magical) )?(?P<types>{_LISTED}(?:(?:,? and |, ?){_LISTED}){{0,2}}|damage)"
    r"(?: damage)?(?(first)(?: attacks| weapons)?| (?:from|by) non-?magical(?:,? non-?\w+)?"
    r" (?:weapon )?(?:attacks|weapons))"
    r"(?: (?:that aren't|that are not|not) (?:made (?:with|of) )?(?:silvered|silver|adamantine)"
    r"(?: weapons)?)?(?= *(?:[,;.]|$))"
)
_TITLES = {"resist": "resistance", "immune": "immunity", "vulnerable": "vulnerability"}


def defences_of(listed: Mapping[str, str], remarks: list[str]) -> Defences:
    read = {}
    for kind, words in listed.items():
        unread: list[str] = []
        read[kind] = tuple(dict.fromkeys(_read(words[:1000].lower(), unread)))
        if kind != "immune":  # Against a condition it means advantage or the like.
            unread += [each for each in read[kind] if each in CONDITIONS]
            read[kind] = tuple(each for each in read[kind] if each not in CONDITIONS)
        if unread:
            remarks.append(f"This {_TITLES[kind]} is left to you: {'; '.join(unread)[:200]}.")
    return Defences(**read)


def _read(words: str, unread: list[str]) -> Iterator[str]:
    for clause in words.split(";"):
        if found := _NONMAGICAL.search(clause):
            metals = ("silvered", "silver"), ("adamantine", "adamantine")
            but = "".join(f" non{metal}" for metal, word in metals if word in found[0])
            yield from _plain(clause[: found.start()], unread)
            named = [each for each in PHYSICAL if each in found["types"]] or PHYSICAL
            yield from (f"nonmagical{but} {each}" for each in sorted(named))
            clause = clause[found.end() :]
        yield from _plain(clause, unread)


def _plain(clause: str, unread: list[str]) -> Iterator[str]:
    """In `fire, piercing and slashing while in light`, the last words may be about them all."""
    parts = [each.strip(" .") for each in re.split(r",(?![^()]*\))(?: and\b)?| and ", clause)]
    parts = [re.sub(r" (?:damage|condition)$", "", each) for each in parts if each.strip(" .-—")]
    parts = ["exhaustion" if each == "exhausted" else each for each in parts if each != "none"]
    qualified = [each for each in parts if each not in _KNOWN and each.split()[0] in _KNOWN]
    for each in parts:
        is_doubtful = each in PHYSICAL and any(q.split()[0] in PHYSICAL for q in qualified)
        if each in _KNOWN and not is_doubtful:
            yield each
        else:
            unread.append(each)
