"""A game as its file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from mcm.dice.ranks import Rule, Sum, names_in
from mcm.personalities.characters import as_id
from mcm.plugin import Game, Layout

SCORE, BASE, PLUS, DC, JOKER = "score", "base", "plus", "dc", "joker"
"""Numbers that any test has: the stat tested, the one that it rests on, what is added in the open,
the difficulty, and 1 for whoever holds a joker."""
LAST = "last_"
"""Starts the names of what an earlier test showed."""
MOST_OF = "most_of_"
"""Starts the name of the most that staked dice can come to."""
ALWAYS = "always"
ATTACK = "attack"
DAMAGE = "damage"
LARGEST_TYPED = 999


@dataclass(frozen=True)
class Option:
    """What a player may give as `name=N`. With no `start`, it may be left unknown."""

    name: str
    start: int | None
    least: int = -LARGEST_TYPED
    most: int = LARGEST_TYPED


@dataclass(frozen=True)
class Change:
    """What follows an outcome: a stat or a counter goes up or down, or is set."""

    name: str
    sign: int
    """0 sets it."""
    amount: Sum
    dice: str = ""
    """Rolled in place of `amount`."""


@dataclass(frozen=True)
class Test:
    name: str
    label: str
    help: str
    rule: Rule
    """With no numbers as yet."""
    total: Sum | None
    """What is told when there is no outcome, for want of a difficulty."""
    says: tuple[str, ...]
    """Each outcome's words."""
    successes: int
    """How many outcomes, from the best, count as a success."""
    moves: str
    """What a better or a worse does to it, in words."""
    takes_score: bool
    stat: str
    """The one that is tested if none is named."""
    score: Option
    choices: tuple[int, ...]
    """The only scores that there are, if they are few."""
    example: str
    options: Mapping[str, Option]
    tags: tuple[str, ...] = ()
    stakes: str = ""
    stake_count: int = 0
    after: Mapping[str, tuple[Change, ...]] = field(default_factory=dict)
    follows: tuple[str, ...] = ()
    needs: Sum = 1
    against: str = ""
    """An attack's: the number of its target that is its difficulty."""
    against_with: Mapping[str, str] = field(default_factory=dict)
    """The same, for the stats that have their own."""
    critical: str = ""
    """An attack's: the outcome that doubles its damage, or else `adds` these dice."""
    adds: str = ""
    mentioned: tuple[str, ...] = ()
    """Shown values that a line leaves out while they are 0."""
    damage_taken: Mapping[str, int] = field(default_factory=dict)
    """As a save: by outcome, the percentage."""

    @property
    def starts(self) -> dict[str, int]:
        """The options that have a value unless they are given one."""
        return {name: each.start for name, each in self.options.items() if each.start is not None}

    @property
    def takes_base(self) -> bool:
        return BASE in names_in(*self.rule.told, *self.rule.of_pools)


@dataclass(frozen=True)
class Harm:
    """What damage does, in place of coming off hit points."""

    rank: Sum
    outcomes: tuple[str, ...]
    says: tuple[str, ...]
    after: Mapping[str, tuple[Change, ...]]


@dataclass(frozen=True)
class Use:
    """How a number of the sheet is tested."""

    base: str = ""
    test: str = ""
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turns:
    by: Literal["together", "roll", "cards"] = "together"
    dice: str = "0"
    plus: Sum = 0
    low_first: bool = False
    every_round: bool = False
    jokers: int = 0
    seconds: int = 6


@dataclass(frozen=True, eq=False)
class FileGame(Game):
    """A `Game` like any other, with what only /test, fights and the page ask of it."""

    layout: Layout = field(default_factory=Layout)
    uses: Mapping[str, Use] = field(default_factory=dict)
    tests: Mapping[str, Test] = field(default_factory=dict)
    """The first is the usual one."""
    turns: Turns = Turns()
    harm: Harm | None = None
    monsters: Mapping[str, int] = field(default_factory=dict)
    """The numbers that one has unless it is given others."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    source: str = ""

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @cached_property
    def by_label(self) -> dict[str, str]:
        return {as_id(each.label): each.name for each in self.layout.stats}

    @property
    def usual_test(self) -> Test | None:
        return next(iter(self.tests.values()), None)

    def test_of(self, stat: str) -> Test | None:
        """The one that `/test STAT` rolls."""
        return self.tests.get(self.uses[stat].test) or self.usual_test

    def label_of(self, name: str) -> str:
        stat = self.layout.stat(name)
        return stat.label if stat else name.replace("_", " ")

    def written(self, score: int) -> str:
        """As this game writes a score: `+2`, `d8` or `60`."""
        return self.layout.in_words(score)
