"""Short and long rests, as SRD 5.1 has them."""

from msgspec.structs import replace

from mcm.dice import parse
from mcm.personalities.characters import modifier_of
from mcm.personalities.counters import RESTING, Rest, Resting, roll_recovery, spent
from mcm.personalities.counters.reading import HIT_DICE
from mcm.personalities.counters.spending import with_counter
from mcm.personalities.creatures import Counter, Creature, counter_named
from mcm.personalities.fifth.rolls import personality
from mcm.personalities.fights import Fighter, called
from mcm.personalities.fights.bulletins import no_hit_points
from mcm.personalities.fights.effects import tell_of_effect
from mcm.personalities.fights.fighters import whose
from mcm.personalities.fights.life import life_of
from mcm.plugin import Refusal, Turn

HIT_DIE_SIDES = (4, 6, 8, 10, 12, 20)
MOST_LEVELS = 30


def hit_dice_by_level(creature: Creature) -> list[Counter]:
    """One for each level, and a new level brings one more."""
    level, had = min(creature.stats.get("level", 0), MOST_LEVELS), counter_named(creature, HIT_DICE)
    gained = level - ((had.most or level) if had else 0)
    if gained <= 0:
        return []
    return [Counter(HIT_DICE, gained + (had.left if had else 0), level, "long")]


def recover(turn: Turn, rest: Rest, fighter: Fighter, creature: Creature) -> Creature:
    if rest.length == "short":
        return _spend_hit_dice(turn, rest, fighter, creature) if rest.dice else creature
    creature = _less_exhausted(turn, fighter, creature).with_stats(temp_hp=None)
    if (dice := counter_named(creature, HIT_DICE)) and dice.most:
        left = min(dice.most, dice.left + max(1, dice.most // 2))
        creature = with_counter(creature, replace(dice, left=left))
    return _healed(turn, creature, creature.max_hp or 0)


def _spend_hit_dice(turn: Turn, rest: Rest, fighter: Fighter, creature: Creature) -> Creature:
    name, who = called(turn, fighter), whose(turn, fighter)
    sides = rest.sides or creature.stats.get("hit_die")
    if creature.hp is None:
        raise Refusal(no_hit_points(turn, fighter))
    if sides not in HIT_DIE_SIDES:
        raise Refusal(
            f"{name} needs a hit die: a d6, d8, d10 or d12. Put it on the sheet with "
            f"/char edit hit_die=8{who}, or give it: /rest short {rest.dice}d8{who}"
        )
    if counter_named(creature, HIT_DICE) is None:
        raise Refusal(
            f"{name} has no hit dice. Put the level on the sheet with /char edit level=5{who}, "
            f"or count them with /counter add hit dice 5{who}"
        )
    if creature.hp >= life_of(turn).most_hit_points(creature):
        raise Refusal(
            f"{name} has no hit points to regain. To rest and keep the dice: /rest short{who}"
        )
    creature = spent(turn, fighter, creature, HIT_DICE, rest.dice)
    con = modifier_of(turn, creature, "con") or 0
    dice, plus = f"{rest.dice}d{sides}", rest.dice * con
    how = f"spends {rest.dice} hit {'die' if rest.dice == 1 else 'dice'}"
    how += f" ({dice}{f'{plus:+}' if plus else ''})"
    if con < -1:
        dice += f"min{min(-con, sides)}"  # No die takes hit points away.
    return _healed(turn, creature, roll_recovery(turn, fighter, parse(dice), how, plus))


def _healed(turn: Turn, creature: Creature, amount: int) -> Creature:
    if creature.hp is None:
        return creature
    most = life_of(turn).most_hit_points(creature)
    return creature.with_hit_points(max(creature.hp, min(creature.hp + amount, most)))


def _less_exhausted(turn: Turn, fighter: Fighter, creature: Creature) -> Creature:
    effects = []
    for effect in creature.effects:
        if life_of(turn).key(effect.name) != "exhaustion":
            effects.append(effect)
        elif effect.level > 1:
            effects.append(less := replace(effect, level=effect.level - 1))
            tell_of_effect(turn, [fighter], f"down to {less.title}.", less.name, less.rounds)
        else:
            tell_of_effect(turn, [fighter], "no longer exhausted.", effect.name, 0)
    return replace(creature, effects=tuple(effects))


personality.provides(RESTING)(
    Resting("5e", recover=recover, hit_dice=True, implied=hit_dice_by_level)
)
