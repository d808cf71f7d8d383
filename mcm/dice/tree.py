"""The typed tree of a roll. `at` and `end` are places in the text, for refusals."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from .spans import BEYOND, Spans

Value: TypeAlias = int | Fraction


def simplest(value: Value) -> Value:
    return value.numerator if value.denominator == 1 else value


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": lambda a, b: simplest(a + b),
    "-": lambda a, b: simplest(a - b),
    "*": lambda a, b: simplest(a * b),
    "/": lambda a, b: simplest(Fraction(a, b)),
    "//": operator.floordiv,
    "%": lambda a, b: simplest(a % b),
    "**": operator.pow,
}
COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
}
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
    "min": min,
    "max": max,
}


@dataclass(frozen=True, slots=True)
class Shape:
    """One kind of die."""

    kind: Literal["plain", "fate", "d66"]
    sides: int

    @property
    def faces(self) -> Spans:
        if self.kind == "d66":
            return Spans.of(*((tens + 1, tens + 6) for tens in range(10, 70, 10)))
        return Spans.of((-1, 1) if self.kind == "fate" else (1, self.sides))

    @property
    def name(self) -> str:
        return "dF" if self.kind == "fate" else f"d{self.sides}"


@dataclass(frozen=True, slots=True)
class Target:
    """A comparison with a whole number, such as `>=8`. `%` asks for that remainder by 2."""

    sign: str
    number: int

    def met_by(self, value: Value) -> bool:
        if self.sign == "%":
            return value % 2 == self.number
        return COMPARISONS[self.sign](value, self.number)

    @property
    def spans(self) -> Spans:
        if self.sign == "<>":
            return Spans.of((-BEYOND, self.number - 1), (self.number + 1, BEYOND))
        low = -BEYOND if "<" in self.sign else self.number + (self.sign == ">")
        high = BEYOND if ">" in self.sign else self.number - (self.sign == "<")
        return Spans.of((low, high))


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep, or with `drop` lose, the highest or lowest few; or keep the `middle` ones."""

    drop: bool
    highest: bool
    number: int
    side_implied: bool = False
    at: int = 0
    middle: bool = False

    def ranks(self, size: int) -> range:
        """Which of `size` values stay, when they are sorted from the lowest."""
        staying = max(0, size - self.number) if self.drop else min(size, self.number)
        if self.middle:
            return range((size - staying) // 2, (size + staying) // 2)
        return range(size - staying, size) if self.highest != self.drop else range(staying)


@dataclass(frozen=True, slots=True)
class Sift:
    """Keep only, or with `drop` lose, the values that meet any of the targets."""

    drop: bool
    targets: tuple[Target, ...]
    at: int = 0

    def stays(self, value: Value) -> bool:
        return any(target.met_by(value) for target in self.targets) != self.drop

    def left_of(self, values: Spans) -> Spans:
        met = Spans.of(*(span for target in self.targets for span in target.spans.ranges))
        return values - met if self.drop else values & met


Style: TypeAlias = Literal["chain", "once", "single", "compound", "penetrate", "both"]
"""`single` is `once` for the first such die alone, and `both` compounds and penetrates."""


@dataclass(frozen=True, slots=True)
class Explode:
    style: Style
    on: Spans
    at: int = 0

    @property
    def chains(self) -> bool:
        return self.style not in ("once", "single")

    @property
    def compounds(self) -> bool:
        return self.style in ("compound", "both")

    @property
    def loss(self) -> int:
        """What each added roll is worth less than its face."""
        return int(self.style in ("penetrate", "both"))


@dataclass(frozen=True, slots=True)
class Reroll:
    once: bool
    on: Spans
    at: int = 0


@dataclass(frozen=True, slots=True)
class Redo:
    """Reroll the highest or lowest few, once."""

    highest: bool
    number: int

    def ranks(self, size: int) -> range:
        return Keep(False, self.highest, self.number).ranks(size)


@dataclass(frozen=True, slots=True)
class Unique:
    """Reroll a die that shows one of these faces, if an earlier die shows it too."""

    once: bool
    on: Spans
    at: int = 0


@dataclass(frozen=True, slots=True)
class Clamp:
    floor: bool
    number: int

    def apply(self, value: int) -> int:
        return max(value, self.number) if self.floor else min(value, self.number)


Modifier: TypeAlias = Keep | Sift | Explode | Reroll | Redo | Unique | Clamp


def looks_at_others(modifier: Modifier) -> bool:
    """Whether what it does to a die depends on the other dice."""
    if isinstance(modifier, Explode):
        return modifier.style == "single"
    return isinstance(modifier, Keep | Redo | Unique)


def stays_one_die(modifier: Modifier) -> bool:
    """Whether each die stays one die, whatever the others show."""
    if isinstance(modifier, Explode):
        return modifier.compounds
    return isinstance(modifier, Reroll | Clamp)


def ranks_kept(count: int, keeps: Iterable[Keep]) -> range:
    """Which of `count` values, sorted from the lowest, stay after each keep in turn."""
    kept = range(count)
    for keep in keeps:
        staying = keep.ranks(len(kept))
        kept = kept[staying.start : staying.stop]
    return kept


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts successes, less failures, in place of adding up."""

    success: Target
    failure: Target | None = None
    at: int = 0
    double: Target | None = None
    """What counts once more."""

    def score(self, value: Value) -> int:
        failed = self.failure is not None and self.failure.met_by(value)
        doubled = self.double is not None and self.double.met_by(value)
        return self.success.met_by(value) + doubled - failed

    def samples(self, values: Spans) -> list[int]:
        """A few of the values, which meet the targets in every way that any of them does."""
        edges = [end for span in values.ranges for end in span]
        edges += [each.number for each in (self.success, self.failure, self.double) if each]
        return [near for edge in edges for near in range(edge - 2, edge + 3) if near in values]


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    text: str
    at: int


@dataclass(frozen=True, slots=True)
class Dice:
    count: "int | Node"
    shape: Shape
    modifiers: tuple[Modifier, ...]
    tally: Tally | None
    critical: Target | None
    order: Literal["ascending", "descending"] | None
    at: int
    end: int
    fumble: Target | None = None


@dataclass(frozen=True, slots=True)
class Group:
    entries: tuple["Node", ...]
    keeps: tuple[Keep | Sift, ...]
    tally: Tally | None
    at: int


@dataclass(frozen=True, slots=True)
class Chain:
    """Operands of one precedence, worked from the left. Flat, so a long sum is not deep."""

    operands: tuple["Node", ...]
    signs: tuple[str, ...]
    at: int


@dataclass(frozen=True, slots=True)
class Comparison:
    left: "Node"
    sign: str
    right: "Node"
    at: int


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Node", ...]
    at: int


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Node"
    at: int


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: "Node"
    at: int


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: "Node"
    label: str
    at: int


Node: TypeAlias = Number | Dice | Group | Chain | Comparison | Call | Negated | Bracketed | Labelled


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly inside one, in rolling order."""
    match node:
        case Number():
            return ()
        case Dice():
            return () if isinstance(node.count, int) else (node.count,)
        case Group():
            return node.entries
        case Chain():
            return node.operands
        case Comparison():
            return (node.left, node.right)
        case Call():
            return node.arguments
    return (node.inner,)


def walk(node: Node) -> list[Node]:
    """A node and everything in it, in the order written."""
    found, waiting = [], [node]
    while waiting:
        found.append(waiting.pop())
        waiting.extend(reversed(children(found[-1])))
    return found


def has_dice(node: Node) -> bool:
    return any(isinstance(part, Dice) for part in walk(node))


def unwrapped(node: Node) -> Node:
    while isinstance(node, Bracketed | Labelled):
        node = node.inner
    return node


@dataclass(frozen=True, slots=True)
class Expression:
    """A roll that has been read and checked."""

    text: str
    """The notation, tidied and with names expanded. Parsing it gives the same roll."""
    comment: str
    repeats: int
    dice_count: int
    """The most dice that it can start with, over all repeats."""
    tree: Node = field(compare=False, repr=False)
    readings: tuple[str, ...] = field(compare=False, repr=False)
    """How the parts that dialects disagree on were read."""
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Sentences for whoever typed it, on what `text` doesn't show of how that was read."""
