"""A post that names a character calls its owner."""

import re
from collections.abc import Sequence

from mcm.personalities.characters.roster import (
    SHEETS,
    characters,
    keys_holding,
    name_key,
    slots_by_name,
)
from mcm.plugin import NAMED, Turn, holds_name

_TITLES = {
    *("the", "old", "young", "little", "big", "sir", "dame", "lord", "lady", "king", "queen"),
    *("brother", "sister", "father", "mother", "captain", "doctor", "master", "mrs", "miss"),
}
_LONG_WORD = re.compile(r"\w[\w'’]{2,}")
_ENDING = re.compile(r"['’](?:s|ll|d)$")


@characters.provides(NAMED)
def owners_named(turn: Turn, words: str) -> Sequence[str]:
    """By the whole name in any letter case, or by its first word with the capital."""
    if not SHEETS.count(turn):
        return ()
    slots = slots_by_name(turn, False)
    squeezed = name_key(words)
    capitals = {_ENDING.sub("", word) for word in _LONG_WORD.findall(words) if word[0].isupper()}
    parts = set(map(name_key, capitals)) - _TITLES
    turn.foresee(len(slots) * len(parts) // 20)
    # A sheet is decoded only if its key makes it likely.
    likely = set(filter(squeezed.__contains__, slots))
    likely.update(key for part in parts for key in keys_holding(turn, part))
    sheets = filter(
        None, (SHEETS.get(turn, slot) for slot in sorted(map(slots.__getitem__, likely)))
    )
    return [
        each.owner
        for each in sheets
        if each.owner and (holds_name(words, each.name) or _first(each.name) in parts)
    ]


def _first(name: str) -> str:
    """`omalley`, of Brother O'Malley."""
    return next((key for key in map(name_key, name.split()) if key not in _TITLES), "")
