"""A test's rule, and one fall of its dice. docs/building/verifier.md tells it to verifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, TypedDict

from ..source import DiceSource
from .sums import Reader, Sum, names_in, worked_out

HIDDEN = "hidden"
"""The name by which a rule's sums take in the hidden modifiers."""
MOST_DICE = 30
MOST_SIDES = 1000
MOST_DRAWS = 10
"""Of one exploding die."""
FUDGE = -2
"""The shift that makes a d3 a Fudge die."""

Result = tuple[int, ...]
"""All that players learn: the rank, of which 0 is the best, and then each number that is shown."""


class PoolData(TypedDict):
    count: Any
    sides: Any
    shift: int
    explodes: bool


class RuleData(TypedDict):
    """A test's dice and sums, for verifiers. docs/building/verifier.md explains them."""

    numbers: dict[str, int]
    pools: list[PoolData]
    roll: Any
    shown: dict[str, Any]
    rank: Any
    outcomes: list[str]


class ThrownPool(TypedDict):
    """The draws of each die. One that exploded has several."""

    sides: int
    dice: list[list[int]]


class Handful(NamedTuple):
    """A pool whose sums have been worked out."""

    size: int
    sides: int
    shift: int
    explodes: bool

    @property
    def kind(self) -> int | Literal["F"]:
        return "F" if self.shift == FUDGE else self.sides

    def __str__(self) -> str:
        return f"{self.size}d{self.kind}{'!' * self.explodes}"


@dataclass(frozen=True)
class Pool:
    count: Sum
    sides: Sum
    shift: int = 0
    """Added to each draw."""
    explodes: bool = False


@dataclass(frozen=True)
class Rule:
    pools: tuple[Pool, ...]
    roll: Sum
    """What the dice came to, for leaders."""
    shown: tuple[tuple[str, Sum], ...] = ()
    rank: Sum = 0
    outcomes: tuple[str, ...] = ()
    """From the best to the worst. With none, only numbers are told."""
    numbers: tuple[tuple[str, int], ...] = ()

    @property
    def told(self) -> tuple[Sum, ...]:
        """The sums of a `Result`."""
        return self.rank, *(tree for _, tree in self.shown)

    @property
    def of_pools(self) -> tuple[Sum, ...]:
        return tuple(tree for each in self.pools for tree in (each.count, each.sides))

    @property
    def hides_its_pool(self) -> bool:
        """Whether hidden modifiers change which dice are thrown."""
        return HIDDEN in names_in(*self.of_pools)

    def numbers_with(self, hidden: int) -> dict[str, int]:
        return {**dict(self.numbers), HIDDEN: hidden}

    def handfuls(self, hidden: int = 0) -> tuple[Handful, ...]:
        numbers = self.numbers_with(hidden)
        return tuple(
            Handful(
                max(0, min(MOST_DICE, worked_out(each.count, numbers))),
                max(1, min(MOST_SIDES, worked_out(each.sides, numbers))),
                each.shift,
                each.explodes,
            )
            for each in self.pools
        )

    def dice_in_words(self, hidden: int = 0) -> str:
        return ", ".join(str(each) for each in self.handfuls(hidden) if each.size) or "no dice"

    def outcome_of(self, result: Result) -> str | None:
        return self.outcomes[result[0]] if self.outcomes else None

    def shown_in(self, result: Result) -> dict[str, int]:
        return {name: value for (name, _), value in zip(self.shown, result[1:], strict=True)}

    def to_data(self) -> RuleData:
        return {
            "numbers": dict(self.numbers),
            "pools": [
                PoolData(count=p.count, sides=p.sides, shift=p.shift, explodes=p.explodes)
                for p in self.pools
            ],
            "roll": self.roll,
            "shown": dict(self.shown),
            "rank": self.rank,
            "outcomes": list(self.outcomes),
        }

    @classmethod
    def from_data(cls, data: RuleData) -> Self:
        return cls(
            tuple(
                Pool(_tree(p["count"]), _tree(p["sides"]), p["shift"], p["explodes"])
                for p in data["pools"]
            ),
            _tree(data["roll"]),
            tuple((name, _tree(tree)) for name, tree in data["shown"].items()),
            _tree(data["rank"]),
            tuple(data["outcomes"]),
            tuple(data["numbers"].items()),
        )


def _tree(data: Any) -> Sum:
    if isinstance(data, int | str):
        return data
    return tuple(map(_tree, data))


def read_of(dice: Sequence[Sequence[int]], read: str, *numbers: int) -> int:
    """`dice` holds each die's faces."""
    if read == "count":
        return sum(numbers[0] <= face <= numbers[1] for die in dice for face in die)
    totals = sorted(map(sum, dice), reverse=read == "highest")
    return sum(totals if read == "sum" else totals[: max(0, numbers[0])])


class Fall:
    """The dice of one test. Each is drawn when it is first asked for, and then stays.

    So what a smaller or larger pool would have given rests on the same dice, as far as they go.
    """

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._drawn: dict[tuple[int, int], list[list[int]]] = {}

    def thrown(self, rule: Rule, hidden: int) -> list[ThrownPool]:
        pools = []
        for index, each in enumerate(rule.handfuls(hidden)):
            dice = self._drawn.setdefault((index, each.sides), [])
            while len(dice) < each.size:
                dice.append(self._die(each))
            pools.append(ThrownPool(sides=each.sides, dice=dice[: each.size]))
        return pools

    def roll(self, rule: Rule, hidden: int) -> int:
        return worked_out(rule.roll, rule.numbers_with(hidden), self._reader(rule, hidden))

    def result(self, rule: Rule, hidden: int) -> Result:
        numbers, read = rule.numbers_with(hidden), self._reader(rule, hidden)
        return tuple(worked_out(tree, numbers, read) for tree in rule.told)

    def faces(self, rule: Rule, hidden: int) -> list[list[list[int]]]:
        """By pool and die, as they are read."""
        return [
            [[draw + pool.shift for draw in die] for die in thrown["dice"]]
            for pool, thrown in zip(rule.pools, self.thrown(rule, hidden), strict=True)
        ]

    def _reader(self, rule: Rule, hidden: int) -> Reader:
        faces = self.faces(rule, hidden)
        return lambda read, pool, *numbers: read_of(faces[pool], read, *numbers)

    def _die(self, handful: Handful) -> list[int]:
        draws = [self._source.draw(handful.sides)]
        while handful.explodes and draws[-1] == handful.sides and len(draws) < MOST_DRAWS:
            draws.append(self._source.draw(handful.sides))
        return draws
