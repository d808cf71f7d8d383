"""Paying for something from a creature's counter."""

from msgspec.structs import replace

from mcm.personalities.creatures import Counter, Creature, counter_in_words, counter_named
from mcm.personalities.fights import Fighter, called, creature_of, keep
from mcm.personalities.fights.fighters import whose
from mcm.plugin import Refusal, Turn, quoted, suggest

_FILLED_BY = {
    "turn": "It fills as their turn starts",
    "short": "/rest short fills it",
    "long": "/rest long fills it",
}


def check(turn: Turn, fighter: Fighter, name: str, cost: int = 1) -> Counter:
    """The counter, if it holds enough. The caller has seen that the sender may act for them."""
    return _enough(turn, fighter, creature_of(turn, fighter), name, cost)


def spend(turn: Turn, fighter: Fighter, name: str, cost: int = 1) -> Counter:
    """Take the cost off, telling nobody, and return the counter as it is then."""
    creature = creature_of(turn, fighter)
    counter = _less(_enough(turn, fighter, creature, name, cost), cost)
    keep(turn, fighter, with_counter(creature, counter))
    return counter


def spent(turn: Turn, fighter: Fighter, creature: Creature, name: str, cost: int) -> Creature:
    """`spend`, for a caller who files the creature."""
    return with_counter(creature, _less(_enough(turn, fighter, creature, name, cost), cost))


def with_counter(creature: Creature, counter: Counter) -> Creature:
    """In place of the one with its name, or else last."""
    old = counter_named(creature, counter.name)
    kept = tuple(counter if each is old else each for each in creature.counters)
    return replace(creature, counters=kept if old else (*kept, counter))


def no_such_counter(
    turn: Turn, fighter: Fighter, creature: Creature, name: str, *, to_make: bool = True
) -> Refusal:
    fix = suggest(name, [each.name for each in creature.counters])
    if to_make:
        fix += f" To make one: /counter add {name[:40]} 2 rest=long{whose(turn, fighter)}"
    lacks = f"{called(turn, fighter)} has no counter {quoted(name)}."
    return Refusal(f"{lacks}{fix or ' /counter lists them.'}", "not_found")


def _less(counter: Counter, cost: int) -> Counter:
    return replace(counter, left=counter.left - cost)


def _enough(turn: Turn, fighter: Fighter, creature: Creature, name: str, cost: int) -> Counter:
    counter = counter_named(creature, name)
    if counter is None:
        raise no_such_counter(turn, fighter, creature, name)
    if counter.left >= cost:
        return counter
    by_hand = f"/counter {counter.name} +{cost - counter.left}{whose(turn, fighter)}"
    filled = _FILLED_BY.get(counter.rest)
    if counter.recharge:
        filled = f"It may recharge as their turn starts, on a d6 of {counter.recharge} or more"
    fix = f"{filled}; to add by hand: {by_hand}" if filled else f"To add: {by_hand}"
    if counter.most is not None and cost > counter.most:
        fix = "It never holds so many."
    lack = f"too few left to spend {cost}" if counter.left else "none left"
    raise Refusal(f"{called(turn, fighter)} has {lack}: {counter_in_words(counter)}. {fix}")
