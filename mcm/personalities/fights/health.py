"""Showing and setting hit points and armour class."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.characters.assignments import value_span
from mcm.personalities.characters.shorthands import written_out
from mcm.personalities.creatures import Creature
from mcm.personalities.fights.aiding import armour_bonus
from mcm.personalities.fights.bulletins import (
    health_in_words,
    hp_row,
    in_numbers,
    no_hit_points,
    tell_keepers,
)
from mcm.personalities.fights.creatures import creature_of, keep
from mcm.personalities.fights.data import AcData, AcReply
from mcm.personalities.fights.effects import is_leaders
from mcm.personalities.fights.fighters import (
    Fighter,
    as_fighter,
    called,
    fighter_named,
    may_act_for,
)
from mcm.personalities.fights.life import life_of
from mcm.personalities.fights.naming import Who, split_who, who_span
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import LARGEST, MOST_HIT_POINTS, fights
from mcm.personalities.fights.wounds import Wound, become, grant_temp, wound
from mcm.plugin import Argument, Facts, Refusal, Text, Turn, has_sign, whole_number

_TEMP = r"(?:temp(?:orary)?(?:_?hp)?|thp)"
_ANY_TEMP = re.compile(rf"{_TEMP}=?(.*)")
_OWN_TEMP = re.compile(rf"{_TEMP} [=\d].*")
_HOW = "-5 wounds, +5 heals, =12 sets, =12/20 sets both, temp=5 gives temporary ones."


@dataclass(frozen=True)
class Change:
    by: int = 0
    to: int | None = None
    maximum: int | None = None
    temp: int | None = None


def _read_change(typed: str) -> Change:
    word = "".join(typed.lower().split())
    if temp := _ANY_TEMP.fullmatch(word):
        return Change(temp=whole_number(temp[1], 0, MOST_HIT_POINTS))
    if has_sign(word):
        return Change(by=whole_number(word, -MOST_HIT_POINTS, MOST_HIT_POINTS))
    if not word.startswith("=") and "/" not in word:
        raise Refusal(f"Say how they change: {_HOW}")
    now, _, most = word.removeprefix("=").partition("/")
    maximum = whole_number(most, 1, MOST_HIT_POINTS) if most else None
    return Change(0, whole_number(now, -MOST_HIT_POINTS, maximum or MOST_HIT_POINTS), maximum)


def _name(turn: Turn, word: str) -> str:
    if "=" in word or not (word[:1].isalpha() or word[:1] in '@"“„'):
        raise Refusal("Give a name, or a number such as -5, +5 or =12.")
    return word


def _span(turn: Turn, typed: str) -> int:
    if not typed[:1].isalpha() and (value := value_span(turn, typed)):
        return value  # It is no name, and goes whole to the parameter that follows.
    return who_span(turn, typed)


Named = Annotated[str, Argument(_name, "member", span=_span)]


@fights.command("/hp", example="/hp =12", usage="[NAME] [-5|+5|=12|=12/20|temp=5]", deed=True)
def hit_points(turn: Turn, name: Named | None = None, change: Text | None = None) -> None:
    """Show or change hit points: yours, your henchman's or, for a leader, anyone's.

    Other players see only a word, such as hurt. =12/20 sets the maximum too, where healing stops.
    Temporary points don't add up: you keep the higher number, and temp=0 removes them.
    """
    who, change = split_who(turn, change or "")
    if name and _OWN_TEMP.fullmatch(f"{name} {change}".lower()):
        name, change = None, f"{name}{change}"
    fighter = _controlled(turn, name, who)
    creature = creature_of(turn, fighter)
    wanted = _read_change(change) if change else None
    if creature.hp is None and (wanted is None or wanted.to is None):
        raise Refusal(no_hit_points(turn, fighter))
    if wanted is None:
        _show(turn, fighter, creature)
    elif wanted.temp:
        grant_temp(turn, [(fighter, wanted.temp)])
    elif wanted.temp == 0:
        become(turn, fighter, creature.with_stats(temp_hp=None))
    elif wanted.by < 0:
        wound(turn, [Wound(fighter, ((-wanted.by, ""),), direct=True)])
    else:
        become(turn, fighter, raised_or_set(turn, fighter, creature, wanted))


def _armour(turn: Turn, typed: str) -> int:
    """The game may have its own way of writing one, such as `7 [12]`."""
    return whole_number(written_out(turn, {"ac": typed})["ac"], -LARGEST, LARGEST)


Armour = Annotated[int, Argument(_armour, "number", span=value_span)]


@fights.command("/ac", example="/ac 5", usage="[NAME] [N]", deed=True)
def armour_class(
    turn: Turn, name: Named | None = None, n: Armour | None = None, *, who: Who | None = None
) -> None:
    """Show or set armour class: yours, your henchman's or, for a leader, anyone's."""
    fighter = _controlled(turn, name, who)
    creature, whose = creature_of(turn, fighter), f"{called(turn, fighter)}'s armour class"
    bonus = armour_bonus(creature)
    aided = f" Effects make it {abs(bonus)} {'better' if bonus > 0 else 'worse'}." * bool(bonus)
    if n is None:
        words = "not set, and counts as 10" if creature.ac is None else creature.ac
        _reply(turn, fighter, f"{whose} is {words}.{aided}", AcReply(ac=creature.ac))
        return
    keep(turn, fighter, creature.with_stats(ac=n))
    data = AcData(kind="ac", name=fighter.name, ac=n)
    tell_keepers(turn, fighter, f"{whose} is now {n}.{aided}", data)


def _show(turn: Turn, fighter: Fighter, creature: Creature) -> None:
    life = life_of(turn)
    state = f" They are {health_in_words(life, creature)}." if life.state(creature) else ""
    data = {"kind": "hp", **hp_row(fighter, creature)}
    _reply(turn, fighter, in_numbers(turn, fighter, creature) + state, data)


def raised_or_set(turn: Turn, fighter: Fighter, before: Creature, change: Change) -> Creature:
    capped = (before.hp is not None and not before.uncapped) or change.maximum is not None
    hp = change.to
    if hp is None:
        hp = (before.hp or 0) + change.by
        hp = min(hp, life_of(turn).most_hit_points(before)) if capped else hp
    goes_below_0 = not fighter.monster and rules_of(turn).negative_hit_points
    hp = max(-MOST_HIT_POINTS if goes_below_0 else 0, min(hp, MOST_HIT_POINTS))
    after = before.with_hit_points(hp, change.maximum or before.max_hp or 1)
    return replace(after, uncapped=not capped)


def _controlled(turn: Turn, name: str | None, who: str | None) -> Fighter:
    if name and who:
        raise Refusal("Name them once: first, or with who=.", argument="who")
    name = name or who
    fighter = as_fighter(turn.player) if name is None else fighter_named(turn, name)
    if not may_act_for(turn, fighter):
        whose = "a leader" if fighter.monster else "their player or a leader"
        name = called(turn, fighter)
        raise Refusal(f"{name}'s numbers are for {whose}. /order shows health.", "denied")
    return fighter


def _reply(turn: Turn, fighter: Fighter, text: str, data: Facts) -> None:
    (turn.reply_secret if is_leaders(fighter) else turn.reply)(text, data)
