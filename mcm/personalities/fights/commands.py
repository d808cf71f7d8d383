"""The rolls that every game shares by name, and that the room's game gives a meaning."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.creatures import action_named
from mcm.personalities.fights.aiding import can_act
from mcm.personalities.fights.creatures import creature_of
from mcm.personalities.fights.fighters import (
    Fighter,
    fighter_named,
    roller_named,
)
from mcm.personalities.fights.naming import AnyMonster
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import LARGEST, fights
from mcm.personalities.fights.striking import strike
from mcm.personalities.fights.terms import NO_TERMS, AttackTerms, Terms, TypedTerms
from mcm.personalities.fights.trials import with_extra_added
from mcm.plugin import Refusal, Turn, between, spelled

Amount = Annotated[int, between(-LARGEST, LARGEST)]


@fights.command(
    "/rh",
    "/ph",
    "/attack",
    first=True,
    example="/rh 16",
    usage="[THAC0] [±BONUS] [TARGET] [who=HENCHMAN]",
    deed=True,
)
def attack(turn: Turn, terms: AttackTerms = NO_TERMS) -> None:
    """Roll to hit. With a target, the answer is hit or miss. A signed number is a bonus.

    In dnd, /rh 16 +1 goblin1 attacks with THAC0 16; leave the 16 out to use your own. In 5e, /rh +5
    adv goblin1 attacks at +5 with advantage. In runequest, /rh 45 goblin1 attacks with a skill of
    45.
    """
    attacker = roller_named(turn, terms.who)
    target = _target(turn, attacker, terms.name) if terms.name else None
    can_act(turn, attacker)
    strike(turn, attacker, target, _rest_of(terms))


def _target(turn: Turn, attacker: Fighter, name: str) -> Fighter:
    """Other tools attack with `attack longsword goblin1`."""
    try:
        return fighter_named(turn, name)
    except Refusal:
        actions, words = creature_of(turn, attacker).actions, name.split()
        if any(action_named(actions, " ".join(words[:count])) for count in (1, 2, 3)):
            line = spelled(turn, f"/use {name}")
            raise Refusal(f"That is an action. To attack with it: {line}", "not_found") from None
        raise


@fights.command(
    "*rh", example="*rh goblin1 alice", usage="MONSTER TARGET [±BONUS]", secret=True, deed=True
)
def monster_attack(turn: Turn, monster: AnyMonster, target: AttackTerms) -> None:
    """Attack for a monster. Players see hit or miss, and nothing at all if it is hidden."""
    if not target.name or target.who:
        raise Refusal(f"Name the target alone, as in *rh {monster.typed} alice.")
    victim = fighter_named(turn, target.name)
    can_act(turn, monster)
    strike(turn, monster, victim, _rest_of(target))


@fights.command(
    "/save", "/sr", heading="Roll dice", example="/save 14", usage="[STAT] [N] [±BONUS]"
)
def save(turn: Turn, terms: TypedTerms = NO_TERMS) -> None:
    """Make a saving roll. Without N, the answer is your total.

    In dnd, /save 14 +1 needs 14 or more on a d20 plus 1. In 5e, /save dex 15 adv rolls against DC
    15 with advantage. In tnt, /save lk 2 saves on luck at level 2; add score=12 if you have no
    sheet.
    """
    _test(turn, "/save", terms)


@fights.command(
    "/ability", heading="Roll dice", example="/ability str 14", usage="STAT [N] [±BONUS]"
)
def ability(turn: Turn, stat: TypedTerms) -> None:
    """Test a characteristic, such as strength.

    In dnd, a d20 must not be above the score; give the score as N if you have no sheet. In 5e, a
    d20 plus the modifier must reach the DC N. In runequest, a d100 must not be above five times the
    score.
    """
    _test(turn, "/ability", stat)


@fights.command(
    "/skill", heading="Roll dice", example="/skill stealth 15", usage="SKILL [N] [±BONUS]"
)
def skill(turn: Turn, skill: TypedTerms) -> None:
    """Test a skill, in 5e or RuneQuest. /tags lists the skills.

    5e: /skill stealth 15 +4, against that DC. runequest: /skill dodge 45, a d100 of at most 45,
    or of the number on your sheet.
    """
    _test(turn, "/skill", skill)


def _test(turn: Turn, command: str, terms: Terms) -> None:
    rules = rules_of(turn)
    test: Callable[[Turn, Fighter, Terms], None] | None = rules.tests.get(command)
    if test is None:
        others = ", ".join([*rules.tests, *["/test"] * bool(rules.test_for), "/check"])
        raise Refusal(
            f"The game {rules.game} has no {command}. Try {others} or /rv; "
            "a leader picks the game with *set game."
        )
    roller = roller_named(turn, terms.who)
    if roller.monster:
        raise Refusal("That line would show a monster's numbers. Roll its tests with *roll.")
    if terms.ranged is not None:
        raise Refusal("Only an attack is ranged or melee. Leave that word out.")
    test(turn, roller, with_extra_added(turn, terms))


def _rest_of(terms: Terms) -> Terms:
    return replace(terms, name="") if terms.name else terms
