"""Fighters' names as a command's arguments, where one of several words needs no quotes."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from mcm.personalities.fights.cast import Fighter
from mcm.personalities.fights.directory import Directory
from mcm.personalities.fights.fighters import called, fighter_named, just_one, which
from mcm.personalities.fights.targets import NameReader, Then, all_targets
from mcm.plugin import Argument, Refusal, Turn

_WHO = re.compile(r"(?<!\S)who=", re.IGNORECASE)
_FIRST_WORD = re.compile(r'["“„][^"“”]*["”“]\S*|\S*')
_LISTED = re.compile(r"[^\s,]+,\S")
_PLAIN_WORDS = re.compile(
    r"[^\W\d]\S*(?: +(?!(?:adv|dis|disadv)(?:antage)?\b)[^\W\d][\w'’.-]*(?!\S)){0,7}", re.IGNORECASE
)


def name_span(turn: Turn, typed: str, then: Then = "") -> int:
    """How much of the text's start is one name. An unknown one is a word long."""
    reader = NameReader(Directory(turn), typed, then)
    if reader.words:
        reader.one()
    return reader.taken


def list_span(turn: Turn, typed: str, then: Then = "") -> int:
    reader = NameReader(Directory(turn), typed, then)
    reader.several()
    return reader.taken


def fighter_in(turn: Turn, text: str, *, then: Then = "") -> tuple[Fighter, str]:
    """The one fighter that the text opens with, and the rest of it."""
    reader = NameReader(Directory(turn), text, then)
    if not reader.words:
        raise Refusal("A name is missing.")
    return just_one(reader.directory, *reader.one()), text[reader.taken :].strip()


def split_who(turn: Turn, text: str, *, several: bool = False) -> tuple[str | None, str]:
    """What `who=` names anywhere in the text, for `roller_named`, and the text without it."""
    first, *others = _WHO.split(text, 2)
    if len(others) > 1:
        raise Refusal("who= is given twice.", argument="who")
    if not others:
        return None, text
    length = (list_span if several and _LISTED.match(others[0]) else who_span)(turn, others[0])
    if not length or others[0][0].isspace():
        raise Refusal("who= needs a name after it.", argument="who")
    return others[0][:length].strip(), f"{first}{others[0][length:]}".strip()


def who_span(turn: Turn, typed: str) -> int:
    """In `who=goblin 15`, the number is the roll's own."""
    return name_span(turn, typed, "amount" if typed.rpartition(" ")[2].isdigit() else "")


def _newcomer_span(turn: Turn, typed: str) -> int:
    """A name that nobody has yet runs on for as long as there are plain words."""
    plain = _PLAIN_WORDS.match(typed)
    return max(who_span(turn, typed), plain.end() if plain else 0)


def picks_one(turn: Turn, name: str, number: str) -> bool:
    """Whether the number says which of several is meant, as in `/rh goblin 2`."""
    if not number.lstrip("#").isdecimal():
        return False
    directory = Directory(turn)
    several, one = directory.find(name), directory.find(f"{name} {number}")
    return bool(several and one and not one.missing and len(one.fighters) < len(several.fighters))


def monster_named(turn: Turn, name: str) -> Fighter:
    """One monster. Of hidden ones that are alike in every way but hit points, any will do."""
    directory, name = Directory(turn), name.strip().strip('"“”„')
    found = directory.find(name)
    if found and found.kind and all(each.hidden for each in found.fighters):
        if not _are_alike(found.fighters):
            raise which(turn, name, found.fighters)
        return max(found.fighters, key=lambda each: bool(each.monster and each.monster.hp))
    fighter = just_one(directory, name, found)
    if fighter.monster is None:
        raise Refusal(
            f"{called(turn, fighter)} is no monster. Name the monster first, then its target."
        )
    return fighter


def _are_alike(fighters: Sequence[Fighter]) -> bool:
    return len({each.monster.likeness for each in fighters if each.monster}) == 1


def one_fighter(then: Then = "") -> Argument:
    """For `Annotated[Fighter, …]`."""
    return Argument(fighter_named, "member", span=partial(name_span, then=then))


def some_fighters(then: Then = "", *, fallen: bool = False) -> Argument:
    """For `Annotated[list[Fighter], …]`."""
    return Argument(
        partial(all_targets, fallen=fallen), "member", span=partial(list_span, then=then)
    )


def _as_typed(turn: Turn, name: str) -> str:
    return name


def _first_word(turn: Turn, typed: str) -> int:
    found = _FIRST_WORD.match(typed)
    return found.end() if found else 0


FirstName = Annotated[str, Argument(_as_typed, "member", span=_first_word)]
"""As typed, since only the whole line shows where the targets end."""
Who = Annotated[str, Argument(_as_typed, span=who_span)]
"""The value of `who=`, for `roller_named`."""
NewOrWho = Annotated[str, Argument(_as_typed, span=_newcomer_span)]
AnyMonster = Annotated[Fighter, Argument(monster_named, span=who_span)]
