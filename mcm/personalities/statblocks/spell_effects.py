"""The condition that a spell brings, and how long it lasts."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from mcm.personalities.creatures import CONDITIONS, Effect
from mcm.personalities.statblocks.conditions import with_length

_CONDITION = "|".join(CONDITIONS)
_INFLICTS = re.compile(
    r"\b(?:be|becomes?|becoming|is|falls?|ha(?:s|ve) the)(?: also| knocked| either)? "
    rf"({_CONDITION})\b(?: or ({_CONDITION}))?",
    re.IGNORECASE,
)
_FAILS = re.compile(r"\bif (?:it|the \w+|a creature) fails\b", re.IGNORECASE)
_HANGS = re.compile(r"\b(?:if|while|when|whenever|until|unless|can't)\b", re.IGNORECASE)
_LENGTH = re.compile(r"\b(\d{1,3}) (round|minute|hour|day)", re.IGNORECASE)
_FOR = re.compile(rf"\bfor {_LENGTH.pattern}", re.IGNORECASE)
_NEXT_TURN = re.compile(r"\buntil (the start of its|[\w' ]{1,30}?) next turn", re.IGNORECASE)
_TURN_ENDS = re.compile(
    r"\bat the end of (?:each of (?:its|the target's) turns|each round|its turn)", re.IGNORECASE
)
_SAVES_AGAIN = re.compile(r"\b(?:makes?|repeats?) (?:a|another|the|this)\b[^.]{0,30}\bsav", re.I)


def condition_in(
    words: str, later: Sequence[str], duration: str, save: str, notes: list[str]
) -> Effect | None:
    """That of the sentence on a hit or a failed save. The `later` ones may let them save again."""
    found = list(_INFLICTS.finditer(words))
    if not found or _HANGS.search(_FAILS.sub("", words[: found[0].start()])):
        return None
    # Falling prone is the least of two.
    first = next((each for each in found if each[1].lower() != "prone"), found[0])
    effect = Effect(first[1].lower())
    if first[2]:
        notes.append(f"Of {effect.name} or {first[2].lower()}, it gives the first.")
    if effect.name == "prone":
        return effect
    if until := _NEXT_TURN.search(words, first.end()):
        is_own_start = until[1].lower() == "the start of its"
        return replace(effect, until="turn") if is_own_start else replace(effect, rounds=1)
    own = _FOR.search(words, first.end())
    return lasting_for(effect, own[0] if own else duration, [words, *later], save)


def lasting_for(effect: Effect, length: str, later: Sequence[str] = (), save: str = "") -> Effect:
    if found := _LENGTH.search(length):
        effect = with_length(effect, int(found[1]), found[2].lower())
    # One that takes three saves to end, or hurts at each, is left to the table.
    is_counted = any(re.search(r"\bthree (?:times|of)\b", each) for each in later)
    saves_again = any(
        _TURN_ENDS.search(each) and _SAVES_AGAIN.search(each) and not re.search(r"\dd\d", each)
        for each in later
    )
    return replace(effect, until=save) if saves_again and not is_counted else effect
