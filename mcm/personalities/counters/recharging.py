"""Counters that fill as their creature's turn starts: legendary actions, and a breath by a die."""

from msgspec.structs import replace

from mcm.personalities.counters.data import RechargeData
from mcm.personalities.counters.state import counters
from mcm.personalities.creatures import Counter
from mcm.personalities.fights import TURN_STARTS, Fighter, called, creature_of, keep
from mcm.personalities.fights.effects import is_leaders
from mcm.personalities.fights.life import is_down
from mcm.plugin import Line, Sight, Turn, acting_as, roll_veiled


@counters.provides(TURN_STARTS)
def recharge(turn: Turn, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        creature = creature_of(turn, fighter)
        if is_down(creature):
            continue
        after = tuple(_recharged(turn, fighter, each) for each in creature.counters)
        if after != creature.counters:
            keep(turn, fighter, replace(creature, counters=after))


def _recharged(turn: Turn, fighter: Fighter, counter: Counter) -> Counter:
    if counter.most is None or counter.left >= counter.most:
        return counter
    fills = counter.rest == "turn" or (counter.recharge and _rolls_for(turn, fighter, counter))
    return replace(counter, left=counter.most) if fills else counter


def _rolls_for(turn: Turn, fighter: Fighter, counter: Counter) -> bool:
    name, needs = called(turn, fighter), counter.recharge or 0

    def announce(die: int) -> Line:
        success = die >= needs
        data = RechargeData(
            kind="recharge", name=fighter.name, counter=counter.name, success=success
        )
        news = "recharges" if success else "stays spent"
        return Line(f"{name}: {counter.name} {news} (rolled {die}, needs {needs}).", data)

    # Whoever ended the turn before did not make this roll, and may not see it.
    owner = None if is_leaders(fighter) else turn.member(fighter.owner)
    with acting_as(turn, owner):
        outcome = roll_veiled(
            turn,
            "1d6",
            tags=("recharge",),
            announce=announce,
            roller=fighter.id,
            sight=Sight.QUIET if owner else Sight.TRACELESS,
            showable=False,
        )
    return outcome.value >= needs
