"""The condition that a hit or a failed save brings, and how long it lasts."""

import re

from msgspec.structs import replace

from mcm.personalities.creatures import CONDITIONS, Action, Effect
from mcm.personalities.statblocks.wording import sentence_end, sentence_start

_INFLICTS = re.compile(
    r"\b(?:be|becomes?|becoming|is|are|falls?|has the|have the|and|knocked)"
    rf"(?: also| magically| knocked){{0,2}} ({'|'.join(CONDITIONS)})\b"
    r"(?! by (?:the|it)\b.{0,30},)",
    re.IGNORECASE,
)
_NOT_SURE = re.compile(
    r"\b(?:moved|hit points?|hp|advantage|instead|can|fails? .{0,20}by|reduces?|while|until|already"
    r"|whenever|otherwise|start of|end of|critical|flammable|attache[ds]|swallow\w*)\b",
    re.IGNORECASE,
)
_FOR = re.compile(r"\bfor (\d{1,2}) (round|minute|hour|day)", re.IGNORECASE)
_UNTIL = re.compile(r"\buntil the (start|end) of (its|the [\w' -]{1,30}?) (?:next )?turn", re.I)
_REPEATS = re.compile(r"\brepeats? (?:the|this) sav\w+(?: throw)? at the end of each", re.I)
_SECONDS = {"minute": 60, "hour": 3600, "day": 86_400}
_ROUNDS_A_MINUTE = 10


def effect_in(words: str, paragraph: str, saved: Action | None = None) -> Effect | None:
    """The first that `words` bring in their first two sentences, if it hangs on nothing more
    than what the target is. `saved` has the save, which `paragraph` may let them repeat."""
    reach = sentence_end(words, min(len(words), sentence_end(words, 0) + 1))
    found = _INFLICTS.search(words, 0, reach)
    if found is None:
        return None
    start, end = sentence_start(words, found.start()), sentence_end(words, found.end())
    lead = words[start : found.end()]
    is_the_if = re.fullmatch(r"\s*if [^,]*", lead, re.IGNORECASE)
    if is_the_if or _NOT_SURE.search(lead):
        return None
    effect = Effect(found[1].lower())
    if lasts := _FOR.search(words, found.end(), end):
        effect = with_length(effect, int(lasts[1]), lasts[2].lower())
    elif until := _UNTIL.search(words, found.end(), end):
        is_own_start = (until[1].lower(), until[2].lower()) == ("start", "its")
        effect = replace(effect, until="turn") if is_own_start else replace(effect, rounds=1)
    if saved and _REPEATS.search(paragraph):
        effect = replace(effect, until=saved.save)
    return effect


def with_length(effect: Effect, count: int, unit: str) -> Effect:
    """One minute is counted in rounds, since it ends within a fight."""
    count = max(1, count)
    if unit == "round" or (count, unit) == (1, "minute"):
        return replace(effect, rounds=count if unit == "round" else _ROUNDS_A_MINUTE)
    return replace(effect, seconds=count * _SECONDS[unit])
