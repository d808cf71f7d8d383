"""Rest in the old school: a turn to catch breath, a night for spells, and a day for wounds."""

from mcm.dice import parse
from mcm.personalities.counters import RESTING, Rest, Resting, roll_recovery
from mcm.personalities.counters.resting import HOUR
from mcm.personalities.creatures import Creature
from mcm.personalities.dnd.game import dnd
from mcm.personalities.fights import Fighter
from mcm.plugin import Turn


def recover(turn: Turn, rest: Rest, fighter: Fighter, creature: Creature) -> Creature:
    """Each whole day of rest heals 1d3."""
    hp, most = creature.hp, creature.max_hp
    if rest.length != "long" or hp is None or most is None or hp >= most:
        return creature
    dice = parse(f"{rest.times}d3")
    healed = roll_recovery(turn, fighter, dice, f"rests ({dice.text})")
    return creature.with_hit_points(min(hp + healed, most))


dnd.provides(RESTING)(
    Resting(
        "dnd", {"short": HOUR // 6, "night": 8 * HOUR, "long": 24 * HOUR}, recover, by_days=True
    )
)
