"""The whole totals of any roll and their chances, as far as a little work can find them."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import floor

from .spread import Handful, chances, work_of
from .tree import (
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    Call,
    Chain,
    Clamp,
    Comparison,
    Dice,
    Explode,
    Expression,
    Group,
    Keep,
    Negated,
    Node,
    Number,
    Reroll,
    Sift,
    Value,
    looks_at_others,
    ranks_kept,
)

Chances = dict[Value, float]

MOST_STEPS = 40_000
NEGLIGIBLE = 1e-10
_STEPS_A_MICROSECOND = 5
_DEAR_STEP = 20
"""A step with fractions, in steps with whole numbers."""


class _TooHard(Exception):
    pass


def whole_totals(expression: Expression) -> tuple[dict[int, float], int]:
    """Each total, rounded down, with its chance; and roughly the microseconds that this took.

    Totals with a negligible chance are left out, and so are all if they are too hard to find.
    """
    counter, found = _Counter(), defaultdict[int, float](float)
    try:
        for total, chance in counter.of(expression.tree).items():
            found[floor(total)] += chance
    except _TooHard:
        pass
    return dict(sorted(found.items())), min(counter.steps, MOST_STEPS) // _STEPS_A_MICROSECOND


class _Counter:
    def __init__(self) -> None:
        self.steps = 0

    def of(self, node: Node) -> Chances:
        match node:
            case Number():
                return {node.value: 1.0}
            case Dice():
                return self._dice(node)
            case Chain():
                so_far = self.of(node.operands[0])
                for sign, operand in zip(node.signs, node.operands[1:], strict=True):
                    so_far = self._both(so_far, self.of(operand), OPERATORS[sign], sign == "/")
                return so_far
            case Comparison():
                return self._both(self.of(node.left), self.of(node.right), COMPARISONS[node.sign])
            case Call():
                function, (first, *others) = FUNCTIONS[node.function], map(self.of, node.arguments)
                for other in others:
                    first = self._both(first, other, function)
                return first if others else self._each(first, function)
            case Negated():
                return self._each(self.of(node.inner), lambda total: -total)
            case Group():
                raise _TooHard
        return self.of(node.inner)

    def _dice(self, dice: Dice) -> Chances:
        counts: Chances = {dice.count: 1.0} if isinstance(dice.count, int) else self.of(dice.count)
        if any(map(looks_at_others, dice.modifiers)):
            return self._kept(dice, counts)
        one, total = self._one_die(dice), dict[Value, float]({0: 1.0})
        found = defaultdict[Value, float](float)
        for count in range(int(max(counts)) + 1):
            total = self._both(total, one, OPERATORS["+"]) if count else total
            for value, chance in total.items() if count in counts else ():
                found[value] += chance * counts[count]
        return found

    def _kept(self, dice: Dice, counts: Chances) -> Chances:
        keeps = [each for each in dice.modifiers if isinstance(each, Keep)]
        is_plain = dice.shape.kind == "plain" and not dice.tally and len(counts) == 1
        if not is_plain or len(keeps) < len(dice.modifiers):
            raise _TooHard
        count = int(max(counts))
        kept = ranks_kept(count, keeps)
        spread = (Handful(count, dice.shape.sides, kept.start, count - kept.stop),)
        self._take(work_of(spread) * _STEPS_A_MICROSECOND)
        return dict(enumerate(chances(spread), len(kept)))

    def _one_die(self, dice: Dice) -> Chances:
        faces = dice.shape.faces
        self._take(faces.size * (1 + len(dice.modifiers)))
        fresh: Chances = dict.fromkeys(faces, 1 / faces.size)
        die = fresh
        for each in dice.modifiers:
            if isinstance(each, Clamp):
                die = self._each(die, each.apply)
            elif isinstance(each, Reroll):
                die = _rerolled(die, fresh, each)
            elif isinstance(each, Sift) and each is dice.modifiers[-1] and not dice.tally:
                die = self._each(die, partial(_sifted, each))
            elif isinstance(each, Explode) and each is dice.modifiers[-1] and not dice.tally:
                die = self._exploded(die, fresh, each)
            else:
                raise _TooHard
        return self._each(die, dice.tally.score) if dice.tally else die

    def _exploded(self, die: Chances, fresh: Chances, explode: Explode) -> Chances:
        stopping, going = _parted(die, explode)
        last, again = (fresh, {}) if explode.style == "once" else _parted(fresh, explode)
        found = defaultdict(float, stopping)
        add = partial(self._both, join=lambda a, b: a + b - explode.loss)
        while going:
            for value, chance in add(going, last).items():
                found[value] += chance
            going = add(going, again)
        return found

    def _both(
        self, left: Chances, right: Chances, join: Callable[..., Value], dear: bool = False
    ) -> Chances:
        dear = dear or any(not isinstance(each, int) for each in (*left, *right))
        self._take(1 + len(left) * len(right) * (_DEAR_STEP if dear else 1))
        found = defaultdict[Value, float](float)
        for first, chance in left.items():
            for second, other in right.items():
                found[join(first, second)] += chance * other
        return {value: chance for value, chance in found.items() if chance > NEGLIGIBLE}

    def _each(self, totals: Chances, change: Callable[..., Value]) -> Chances:
        return self._both(totals, {0: 1.0}, lambda total, _: change(total))

    def _take(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise _TooHard


def _sifted(sift: Sift, value: Value) -> Value:
    return value if sift.stays(value) else 0


def _parted(die: Chances, modifier: Explode | Reroll) -> tuple[Chances, Chances]:
    """The faces that it leaves alone, and those that set it off."""
    met = {face: chance for face, chance in die.items() if int(face) in modifier.on}
    return {face: chance for face, chance in die.items() if face not in met}, met


def _rerolled(die: Chances, fresh: Chances, reroll: Reroll) -> Chances:
    staying, going = _parted(die, reroll)
    after = fresh if reroll.once else _parted(fresh, reroll)[0]
    share = sum(going.values()) / sum(after.values())
    found = {face: staying.get(face, 0) + share * after.get(face, 0) for face in staying | after}
    return {face: chance for face, chance in found.items() if chance}
