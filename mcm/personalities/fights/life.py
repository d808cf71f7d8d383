"""The hook through which a game says what its conditions do, and what comes of a wound."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal

from msgspec import Struct

from mcm.personalities.creatures import Creature, Defences, Dying, Effect
from mcm.personalities.fights.fighters import Fighter
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import Monster
from mcm.plugin import Hook, Turn, fold, remembered

State = Literal["dying", "stable", "dead"]


class Condition(Struct, frozen=True):
    """What an effect of this name does by itself. Rolls are named as in an effect's `on`."""

    name: str
    about: str
    spellings: tuple[str, ...] = ()
    adv: tuple[str, ...] = ()
    dis: tuple[str, ...] = ()
    fails: tuple[str, ...] = ()
    critical: tuple[str, ...] = ()
    stops: bool = False
    """The bearer can't act or concentrate."""
    needs_freedom: bool = False
    """It does nothing while the bearer is stopped or held fast."""
    holds_fast: bool = False
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    halves_hit_points: bool = False
    kills: bool = False
    levels: tuple["Condition", ...] = ()
    """Each level brings its own and those below it."""
    until: str = ""
    once: bool = False
    """These two are the effect's, unless its line says how long it lasts."""


@dataclass(frozen=True)
class Life:
    game: str
    conditions: tuple[Condition, ...] = ()
    kin: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a skill or a kind of roll, the other rolls that it is one of."""
    has_dcs: bool = False
    """A saving throw is rolled against the number of whatever caused it."""
    damage_types: tuple[str, ...] = ()
    at_zero: Callable[[Creature, int, bool], Dying] | None = None
    """How a character fares, given it before a blow, the damage past 0, and if it was critical."""
    fallen: str = ""
    """The condition of a character at 0 hit points."""
    concentration_save: Callable[[int], tuple[str, int]] | None = None
    """The stat and DC that this much damage calls for."""

    @cached_property
    def spellings(self) -> dict[str, Condition]:
        return {word: each for each in self.conditions for word in (each.name, *each.spellings)}

    def condition(self, name: str) -> Condition | None:
        return self.spellings.get(fold(name))

    def levelled(self, name: str) -> tuple[Condition, int] | None:
        """For `exhaustion 2`, the condition and 2; for `exhaustion`, the condition and 0."""
        stem = name.rstrip("0123456789")
        known = self.condition(stem.rstrip().removesuffix(" level"))
        return (known, int(name[len(stem) :] or 0)) if known and known.levels else None

    def key(self, name: str) -> str:
        """Effects with one key don't stack."""
        known = self.condition(name)
        return known.name if known else fold(name)

    def state(self, creature: Creature) -> State | None:
        """Of a character at 0 hit points, in a game that has rules for it."""
        if not self.at_zero or isinstance(creature, Monster) or not is_down(creature):
            return None
        return "dead" if creature.dying.dead else "stable" if creature.dying.stable else "dying"

    def under(self, creature: Creature) -> Iterator[tuple[str, Condition]]:
        """Every condition that bears on it, with the name to give as a reason."""
        fallen = (Effect(self.fallen),) if self.state(creature) else ()
        borne = [(e, c) for e in (*creature.effects, *fallen) if (c := self.condition(e.name))]
        is_free = not any(known.stops or known.holds_fast for _, known in borne)
        for effect, known in borne:
            if is_free or not known.needs_freedom:
                for each in known.levels[: effect.level or 1] or (known,):
                    yield effect.title, each

    def defences(self, creature: Creature) -> Defences:
        """Its own, and those that its effects lend it."""
        own = creature.defences
        if not creature.effects:
            return own
        conditions = [each for _, each in self.under(creature)]
        lent = [each.resist for each in creature.effects] + [each.resist for each in conditions]
        immune = chain(own.immune, *(each.immune for each in conditions))
        return Defences(tuple(chain(own.resist, *lent)), tuple(immune), own.vulnerable)

    def stopped_by(self, creature: Creature) -> str:
        return next((why for why, each in self.under(creature) if each.stops), "")

    def most_hit_points(self, creature: Creature) -> int:
        most = creature.max_hp or 1
        halved = any(each.halves_hit_points for _, each in self.under(creature))
        return max(1, most // 2) if halved else most


LIFE: Hook[Life] = Hook("life and death", by_game=True)
FALLEN: Hook[Callable[[Turn, list[Fighter]], None]] = Hook("fighters fall", only_tells=True)
"""Called with those who have just come to 0 hit points, hidden monsters too."""
_PLAIN = Life("")


@remembered
def life_of(turn: Turn) -> Life:
    game = rules_of(turn).game
    return next((each for each in turn.provided(LIFE) if each.game == game), _PLAIN)


def is_down(creature: Creature) -> bool:
    return creature.hp is not None and creature.hp <= 0
