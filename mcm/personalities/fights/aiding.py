"""What effects and conditions do to a roll. All of it is public, so its line may say why."""

from collections.abc import Iterator

from msgspec import Struct

from mcm.personalities.creatures import Creature
from mcm.personalities.fights.creatures import creature_of
from mcm.personalities.fights.effects import end_effects
from mcm.personalities.fights.fighters import Fighter, called
from mcm.personalities.fights.life import Life, is_down, life_of
from mcm.personalities.fights.state import FIGHT
from mcm.plugin import Refusal, Turn

_EDGES = {"adv": "advantage", "dis": "disadvantage"}


class Aids(Struct, frozen=True):
    edge: str = ""
    """`adv`, `dis` or nothing, after they have cancelled."""
    bonuses: tuple[tuple[str, str], ...] = ()
    """Each effect's name, and its signed dice or number."""
    fails: str = ""
    """The condition that makes the roll fail with no die."""
    critical: str = ""
    """The condition that makes any hit a critical one."""
    reasons: str = ""
    """Such as `advantage: goblin1 prone`, or the plain word if it was only typed."""


def aids(
    turn: Turn,
    fighter: Fighter,
    roll: str,
    stat: str = "",
    target: Fighter | None = None,
    *,
    edge: str = "",
    ranged: bool = False,
) -> Aids:
    """For one `attack`, `damage`, `save`, `check`, `init` or `death` roll, with its typed `edge`.

    `stat` is a characteristic, a skill or a named save, or for damage `weapon`. Effects that serve
    once are used up.
    """
    life = life_of(turn)
    reach = "ranged" if ranged else "melee"
    sides = [(fighter, "", _names_of(life, roll, stat, reach))]
    if target and roll == "attack":
        sides.append((target, f"{target.name} ", {"attacked", f"{reach}_attacked"}))
    edges: dict[str, list[str]] = {"adv": [], "dis": []}
    bonuses, fails, critical, spent = [], "", "", []
    unseen = fighter.hidden or (target is not None and target.hidden)
    for bearer, whose, names in sides:
        creature = creature_of(turn, bearer)
        used = set()
        for why, adv, dis in _edges_on(life, creature):
            for kind, rolls in (("adv", adv), ("dis", dis)):
                if names.intersection(rolls):
                    edges[kind].append(whose + why)
                    used.add(why)
        for why, condition in life.under(creature):
            fails = fails or (why if names.intersection(condition.fails) else "")
            critical = critical or (why if names.intersection(condition.critical) else "")
        for effect in creature.effects:
            if effect.bonus and names.intersection(effect.on):
                bonuses.append((effect.name, effect.bonus))
                used.add(effect.title)
            if effect.once and effect.title in used and (bearer.hidden or not unseen):
                spent.append((bearer, effect))
    if target and (roll, stat) == ("damage", "weapon"):
        bonuses += _marks_on(creature_of(turn, target), creature_of(turn, fighter))
    if spent:
        end_effects(turn, spent, quietly=True)
    found = [kind for kind in _EDGES if edges[kind] or kind == edge]
    reasons = [_reason(kind, edges[kind]) for kind in found]
    words = " cancels ".join(reasons)
    return Aids(found[0] if len(found) == 1 else "", tuple(bonuses), fails, critical, words)


def armour_bonus(creature: Creature) -> int:
    """By how much its effects make its armour better."""
    return sum(int(each.bonus) for each in creature.effects if each.bonus and "ac" in each.on)


def can_act(turn: Turn, fighter: Fighter) -> None:
    """Refuse for the dead. For the incapacitated, the same line again goes ahead."""
    life, creature = life_of(turn), creature_of(turn, fighter)
    if (fighter.monster and is_down(creature)) or life.state(creature) == "dead":
        state = "down" if fighter.monster else "dead"
        fight = FIGHT.get(turn)
        is_tie = fight and fight.sides and fight.sides.party == fight.sides.monsters
        if fight and is_tie and fighter.id in fight.begun:
            turn.hold_back(
                f"{called(turn, fighter)} is {state}, but in a tie may still strike as they fall."
            )
            return
        raise Refusal(
            f"{called(turn, fighter)} is {state}, and can't act. "
            f"/hp {fighter.typed} =1 brings them back."
        )
    if why := life.stopped_by(creature):
        turn.hold_back(f"{called(turn, fighter)} is {why}, and can't act.")


def _names_of(life: Life, roll: str, stat: str, reach: str) -> set[str]:
    names = {roll, *life.kin.get(roll, ())}
    if roll in ("attack", "damage"):
        names |= {f"{reach}_{roll}", f"{stat}_{roll}"}
    elif stat:
        names |= {stat, f"{stat}_{roll}", *life.kin.get(stat, ())}
    return names


def _marks_on(quarry: Creature, hunter: Creature) -> list[tuple[str, str]]:
    """What counts only for the one who concentrates on it."""
    held = hunter.concentration
    marks = (each for each in quarry.effects if held and each.hold == held.hold)
    return [(each.name, each.bonus) for each in marks if "caster_hits" in each.on]


def _edges_on(
    life: Life, creature: Creature
) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    for effect in creature.effects:
        yield effect.title, effect.adv, effect.dis
    for why, condition in life.under(creature):
        yield why, condition.adv, condition.dis


def _reason(kind: str, whys: list[str]) -> str:
    return f"{_EDGES[kind]}: {' and '.join(dict.fromkeys(whys))}" if whys else _EDGES[kind]
