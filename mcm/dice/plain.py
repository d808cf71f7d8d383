"""Rolls plain enough to be veiled: every whole number in their range can come up."""

from functools import lru_cache

from .bounds import Measurer
from .errors import DiceError
from .tree import (
    Call,
    Chain,
    Comparison,
    Dice,
    Expression,
    Group,
    Keep,
    Node,
    Number,
    Sift,
    has_dice,
    ranks_kept,
    walk,
)

MOST_DROPPED = 4
"""It keeps the spread of any veiled roll cheap to work out or to bound."""


@lru_cache(maxsize=256)
def plain_range(expression: Expression) -> tuple[int, int]:
    """The least and most of a roll that may be veiled; DiceError for any other."""
    faults = ["repeats"] if expression.repeats > 1 else map(_fault, walk(expression.tree))
    fault = next(filter(None, faults), None)
    if (
        fault is None
        and sum(_dropped(expression, node) for node in walk(expression.tree)) > MOST_DROPPED
    ):
        fault = f"drops more than {MOST_DROPPED} dice"
    if fault:
        raise DiceError(
            f"{expression.text} can't be veiled, because it {fault}. A veiled roll takes only sums "
            "and differences of dice and whole numbers, with keeping or dropping: "
            "1d20+5, 2d20kh1-1 or 1d8+2d6."
        )
    bounds = Measurer(expression.text).measure(expression.tree)
    return int(bounds.low), int(bounds.high)


def _fault(node: Node) -> str | None:
    match node:
        case Number() if not isinstance(node.value, int):
            return "has a fraction"
        case Chain() if node.signs[0] == "**":
            return "raises to a power"
        case Chain() if node.signs[0] not in "+-":
            return "multiplies or divides"
        case Call():
            return f"uses {node.function}"
        case Comparison():
            return "makes a comparison"
        case Dice() | Group() if node.tally:
            return "counts successes"
        case Group() if node.keeps:
            return "picks among a group"  # {1d9999,20}kl1 is all but sure to be 20.
        case Dice() if node.critical or node.fumble:
            return "marks criticals"
        case Dice() if node.shape.kind == "d66":
            return "rolls tens and units"
        case Dice() if not isinstance(node.count, int) and has_dice(node.count):
            return "rolls its number of dice"
        case Dice() if any(isinstance(modifier, Sift) for modifier in node.modifiers):
            return "drops dice by their faces"
        case Dice() if not all(isinstance(modifier, Keep) for modifier in node.modifiers):
            return "explodes, rerolls or limits its dice"
    return None


def _dropped(expression: Expression, node: Node) -> int:
    if not isinstance(node, Dice):
        return 0
    rolled, kept = kept_of(expression, node)
    return rolled - len(kept)


def kept_of(expression: Expression, dice: Dice) -> tuple[int, range]:
    """How many dice are rolled, and which of them count when they are sorted from the lowest."""
    count = dice.count
    rolled = count if isinstance(count, int) else int(Measurer(expression.text).measure(count).high)
    return rolled, ranks_kept(rolled, (each for each in dice.modifiers if isinstance(each, Keep)))
