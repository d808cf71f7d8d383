"""Counts down effects: `for K rounds` lasts through the bearer's next K turns."""

from collections.abc import Callable

from msgspec.structs import replace

from mcm.personalities.creatures import Effect
from mcm.personalities.fights.clock import ROUNDS_SKIPPED, TURN_ENDS, TURN_STARTS
from mcm.personalities.fights.creatures import change, creature_of
from mcm.personalities.fights.effects import affected_characters, end_effects
from mcm.personalities.fights.fighters import Fighter, as_fighter, monsters, party, with_sheet
from mcm.personalities.fights.order import with_a_turn
from mcm.personalities.fights.rules import ROUNDS_PASS
from mcm.personalities.fights.state import fights
from mcm.personalities.fights.whereabouts import shares_the_time
from mcm.plugin import Turn


@fights.provides(TURN_STARTS)
def start_counting(turn: Turn, fighters: list[Fighter]) -> None:
    """An effect that is put on later in the turn lacks this mark, and so keeps its rounds."""
    for fighter in fighters:
        effects = creature_of(turn, fighter).effects
        if any(each.rounds for each in effects):
            marked = (replace(each, counting=bool(each.rounds)) for each in effects)
            change(turn, fighter, effects=tuple(marked))


@fights.provides(TURN_ENDS)
def count_a_turn(turn: Turn, fighters: list[Fighter]) -> None:
    _count(turn, fighters, lambda effect: int(effect.counting))


@fights.provides(ROUNDS_PASS)
def count_a_round(turn: Turn, rounds: int | None) -> None:
    """A round's end stands in for the turn of those who have none. A fight's ends every count."""
    bearers = _bearers(turn)
    if rounds is None:
        _count(turn, bearers, lambda effect: effect.rounds or 0)
    elif bearers:
        counted = with_a_turn(turn)
        _count(turn, [each for each in bearers if each.id not in counted], lambda _: rounds)


@fights.provides(ROUNDS_SKIPPED)
def count_skipped(turn: Turn, rounds: int) -> None:
    _count(turn, _bearers(turn), lambda _: rounds)


def _bearers(turn: Turn) -> list[Fighter]:
    """Each creature with an effect that counts rounds, once, and as its player if it is played."""
    everyone = [*map(as_fighter, turn.members()), *party(turn, hidden_too=True)]
    everyone += map(with_sheet, affected_characters(turn))
    found: dict[str, Fighter] = {}
    for fighter in (*everyone, *monsters(turn, hidden_too=True)):
        creature = creature_of(turn, fighter)
        if any(effect.rounds for effect in creature.effects):
            found.setdefault(creature.key or fighter.id, fighter)
    return [each for each in found.values() if shares_the_time(turn, each.id)]


def _count(turn: Turn, fighters: list[Fighter], used: Callable[[Effect], int]) -> None:
    ending = []
    for fighter in fighters:
        effects = list(creature_of(turn, fighter).effects)
        counted = [(at, each) for at, each in enumerate(effects) if each.rounds and used(each)]
        for at, effect in counted:
            left = (effect.rounds or 0) - used(effect)
            if left > 0:
                effects[at] = replace(effect, rounds=left, counting=False)
            else:
                ending.append((fighter, effect))
        if counted:
            change(turn, fighter, effects=tuple(effects))
    end_effects(turn, ending)
