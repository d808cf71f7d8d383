"""The turn order. What players get of it is worked out from visible fighters alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mcm.personalities.fights.cast import fighter_at, in_full, in_outline, monsters_in_outline
from mcm.personalities.fights.clock import OWED, Owed
from mcm.personalities.fights.creatures import creature_of, is_dead
from mcm.personalities.fights.fighters import Fighter, party
from mcm.personalities.fights.rules import Rules, rules_of
from mcm.personalities.fights.state import (
    FIGHT,
    PLACES,
    Fight,
    Place,
    Position,
    Sides,
)
from mcm.plugin import (
    Refusal,
    Turn,
    fold,
    meant_elsewhere,
    remembered,
)


class InOrder(Struct, frozen=True):
    fighter: Fighter
    initiative: int | None
    position: Position | None
    """None until they have a place."""
    down: bool
    """It gets no turn: the dead, the fled and a monster at 0. The dying do, to save."""


def fight_in_progress(turn: Turn) -> Fight:
    fight = FIGHT.get(turn)
    if fight is None:
        starts = "*fight start begins one" if turn.player.leader else "A leader starts one"
        raise Refusal(f"No fight is on. {starts}.{meant_elsewhere(turn, lambda: FIGHT.get(turn))}")
    return fight


def entries(turn: Turn, *, hidden_too: bool) -> list[InOrder]:
    """In the order of their turns, and then those who have no place yet."""
    return list(_entries(turn, hidden_too))


@remembered
def _entries(turn: Turn, hidden_too: bool) -> Sequence[InOrder]:
    listed = entries_in_outline(turn, hidden_too)
    return [replace(each, fighter=in_full(turn, each.fighter)) for each in listed]


@remembered
def entries_in_outline(turn: Turn, hidden_too: bool) -> Sequence[InOrder]:
    """No wound changes it, unless someone goes down."""
    rules, sides = rules_of(turn), sides_of(turn)
    found = []
    for fighter in fighters_in_outline(turn, hidden_too):
        place = place_of(turn, fighter)
        if not place.out:
            initiative = initiative_of(fighter, place, sides)
            position = None if initiative is None else _position(rules, sides, fighter, initiative)
            down = _gets_no_turn(turn, fighter.id, fighter.name)
            found.append(InOrder(fighter, initiative, position, down))
    return sorted(found, key=lambda entry: (entry.position is None, entry.position or ()))


def fighters_in_outline(turn: Turn, hidden_too: bool) -> list[Fighter]:
    """People by name and then monsters, with those who have left the fight."""
    return [*_party_in_outline(turn, hidden_too), *monsters_in_outline(turn, hidden_too)]


@remembered
def _party_in_outline(turn: Turn, hidden_too: bool) -> Sequence[Fighter]:
    people = map(in_outline, party(turn, hidden_too=hidden_too))
    return sorted(people, key=lambda fighter: fold(fighter.name))


@remembered
def _gets_no_turn(turn: Turn, id: str, name: str) -> bool:
    fighter = fighter_at(turn, id, name)
    creature = creature_of(turn, fighter)
    down = (creature.hp or 0) <= 0 if fighter.monster else is_dead(creature)
    return down or creature.is_away


@remembered
def sides_of(turn: Turn) -> Sides | None:
    """What rests on this, and not on the whole fight, lasts from turn to turn."""
    return (FIGHT.get(turn) or Fight()).sides


def initiative_of(fighter: Fighter, place: Place, sides: Sides | None) -> int | None:
    if place.initiative is None and sides:
        return sides.monsters if fighter.monster else sides.party
    return place.initiative


def acting_at(listed: Sequence[InOrder], at: Position | None) -> list[InOrder]:
    """Those whom players see act there."""
    return [each for each in listed if at is not None and each.position == at and _acts(each)]


def position_after(listed: Sequence[InOrder], at: Position | None) -> Position | None:
    """The next turn of this round that players can see."""
    positions = (each.position for each in listed if each.position and _acts(each))
    return next((each for each in positions if at is None or each > at), None)


def owed_by(turn: Turn, fighter: Fighter) -> list[Owed]:
    return [owed for hook in turn.provided(OWED) for owed in hook(turn, fighter)]


def with_a_turn(turn: Turn) -> set[str]:
    """The ids of those who have a place, or have had a turn in this round."""
    placed = (each.fighter.id for each in entries(turn, hidden_too=True) if each.position)
    return {*(FIGHT.get(turn) or Fight()).had, *placed}


def place_of(turn: Turn, fighter: Fighter) -> Place:
    return PLACES.get(turn, fighter.id) or Place()


def has_a_place(turn: Turn, fighter: Fighter) -> bool:
    fight, place = FIGHT.get(turn), PLACES.get(turn, fighter.id)
    if fight is None or place is None:
        return False
    return place.initiative is not None or (fight.sides is not None and not place.out)


def _acts(entry: InOrder) -> bool:
    return not entry.down and not entry.fighter.hidden


def _position(rules: Rules, sides: Sides | None, fighter: Fighter, initiative: int) -> Position:
    rank = initiative if rules.low_first and not sides else -initiative
    if rules.ties_together or sides:
        return rank, 0, "", 0
    if fighter.monster:
        return rank, 1, fold(fighter.monster.name), fighter.monster.number
    return rank, 0, fold(fighter.name), 0
