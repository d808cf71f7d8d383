"""What a player types after a game's roll, in any order."""

import re
from functools import partial
from typing import Annotated, Any

from msgspec import Struct

from mcm.personalities.characters import as_id, counterpart
from mcm.personalities.fights.naming import picks_one, split_who
from mcm.personalities.fights.state import LARGEST
from mcm.plugin import (
    Argument,
    Refusal,
    Turn,
    has_sign,
    quoted,
    whole_number,
)

HIGHEST = 999
EDGES = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadv": "dis", "disadvantage": "dis"}
REACHES = {"ranged": True, "melee": False}

_WORD = re.compile(r"""(?:(\w+)=)?(?:["“„]([^"“”]*)["”“]|(\S+))""")
_LONGEST = 300


class Terms(Struct, frozen=True, gc=False):
    name: str = ""
    """The words: a stat, a skill or a target."""
    number: int | None = None
    """A number without a sign."""
    bonus: int | None = None
    """A number with one."""
    edge: str = ""
    """`adv`, `dis` or nothing."""
    score: int | None = None
    who: str | None = None
    usage: str = ""
    """The command's own, if it is not the one that the game's rule would name."""
    extra: int = 0
    """`bonus=N`, which adds even where a signed number replaces the sheet's."""
    ranged: bool | None = None

    @property
    def typed_score(self) -> int | None:
        """`score=N`, or else the plain number, for a roll in which that is the score."""
        return self.number if self.score is None else self.score

    def only(self, *fields: str, use: str) -> None:
        """Refuse whatever else was typed, since a roll must never ignore part of its line."""
        if self == NO_TERMS:
            return
        for field in ("name", "number", "bonus", "edge", "score"):
            typed = getattr(self, field)
            if field not in fields and typed not in (None, ""):
                fix = self.usage or use
                raise Refusal(f"In this game the roll takes no {quoted(str(typed))}. Use {fix}.")


NO_TERMS = Terms()


def read_terms(turn: Turn, typed: str, *, has_target: bool = False) -> Terms:
    if len(typed) > _LONGEST:
        raise Refusal("That is more than this command takes.")
    found: dict[str, Any] = {}
    found["who"], typed = split_who(turn, typed)
    words: list[str] = []
    follows_a_word = False
    for option, in_quotes, bare in (every := _WORD.findall(typed)):
        word, field = in_quotes or bare, option.lower()
        value: object = word
        may_number, follows_a_word = has_target and follows_a_word and not field, False
        if may_number and picks_one(turn, " ".join(words), bare):
            words.append(word)
            continue
        if field == "score":
            value = whole_number(word, 0, HIGHEST)
        elif field == "bonus":
            field, value = "extra", whole_number(word, -LARGEST, LARGEST)
        elif field:
            raise Refusal(f"There is no option {quoted(option)} here.")
        elif has_sign(word):
            field, value = "bonus", whole_number(word, -LARGEST, LARGEST)
        elif word[:1].isdigit():
            field, value = "number", whole_number(word.removesuffix("%"), 0, HIGHEST)
        elif word.lower() in EDGES:
            field, value = "edge", EDGES[word.lower()]
        elif bare.lower() in REACHES and len(every) > 1:
            field, value = "ranged", REACHES[bare.lower()]
        else:
            words.append(word)
            follows_a_word = not in_quotes
            continue
        if field in found:
            raise Refusal(f"That is more than this command takes: {quoted(word)} is one too many.")
        found[field] = value
    return Terms(" ".join(words), **found)


TypedTerms = Annotated[Terms, Argument(read_terms, "text", rest=True)]
AttackTerms = Annotated[Terms, Argument(partial(read_terms, has_target=True), "text", rest=True)]


def stat_named(words: str, stats: tuple[str, ...]) -> str:
    """One of the game's characteristics, by its id, its full name or a stand-in."""
    stat = counterpart(as_id(words), stats)
    if stat is None:
        fault = f"{quoted(words)} is no characteristic" if words else "Name a characteristic"
        raise Refusal(f"{fault}. This game has {', '.join(stats)}.")
    return stat
