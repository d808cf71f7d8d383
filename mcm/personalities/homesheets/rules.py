"""What the fifth edition works out from classes and levels."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

HIGHEST_LEVEL = 20

# For each level of spell, the caster's levels that bring a slot of it.
_SLOTS_AT = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
_MARTIAL = ("barbarian", "fighter", "monk", "paladin", "ranger")


class Caster(NamedTuple):
    level: int
    share: int
    """1 for a wizard, 2 for a paladin, 3 for an eldritch knight."""
    rounds_up: bool = False


def proficiency(level: int) -> int:
    return max(2, (level + 7) // 4)


def tier(level: int) -> int:
    """How many times a cantrip's dice are rolled."""
    return 1 + sum(level >= step for step in (5, 11, 17))


def slots_of(casters: Sequence[Caster]) -> list[int]:
    """By level of spell. A lone class rounds its share up once it casts, and several round down."""
    casting = [each for each in casters if each.rounds_up or each.level >= each.share]
    level = sum(
        -(-each.level // each.share)
        if each.rounds_up or len(casting) == 1
        else each.level // each.share
        for each in casting
    )
    return [sum(level >= at for at in steps) for steps in _SLOTS_AT]


def pact_of(level: int) -> tuple[int, int]:
    """The level of a warlock's slots, and their number."""
    return min(5, (level + 1) // 2), sum(level >= at for at in (1, 2, 11, 17))


def attacks_of(classes: Mapping[str, int], features: Collection[str]) -> int:
    fighter = classes.get("fighter", 0)
    has_extra = "extra attack" in features or "thirsting blade" in features
    has_extra = has_extra or any(classes.get(each, 0) >= 5 for each in _MARTIAL)
    return 1 + has_extra + (fighter >= 11) + (fighter >= HIGHEST_LEVEL)
