"""The exact distribution of a roll, with icepool."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import Any, TypeAlias

from icepool import Die, Pool  # type: ignore[import-untyped, unused-ignore]

from ..tree import (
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
    Modifier,
    Negated,
    Node,
    Number,
    Redo,
    Reroll,
    Sift,
    Tally,
    Unique,
    children,
    looks_at_others,
    ranks_kept,
    simplest,
    stays_one_die,
)
from .summary import Odds, summarise

# Explosions are followed until all that is left, over the whole roll, is less likely than this.
_NEGLIGIBLE = 1e-9

Chances: TypeAlias = Die[Any]
Hand: TypeAlias = tuple[int, ...]
Score: TypeAlias = Callable[[Any], Any] | None
"""What a value that is kept adds to the total, if not itself."""


def exact(expression: Expression) -> Odds:
    dice = max(1, expression.dice_count // expression.repeats)
    chances = _chances(expression.tree, _NEGLIGIBLE / dice)
    return summarise(expression, dict(chances.items()), sampled=False)


def _chances(node: Node, cut: float) -> Chances:
    parts = [_chances(child, cut) for child in children(node)]
    match node:
        case Number():
            return Die([node.value])
        case Dice():
            count = parts[0] if parts else Die([node.count])
            return _then(count, _Term(node, cut).totals())
        case Group():
            return _group(parts, node)
        case Chain():
            total = parts[0]
            for sign, part in zip(node.signs, parts[1:], strict=True):
                total = total.binary_operator(part, OPERATORS[sign])
            return total
        case Comparison():
            holds = parts[0].binary_operator(parts[1], COMPARISONS[node.sign])
            return holds.unary_operator(int)
        case Call() if len(parts) > 1:
            return reduce(lambda a, b: a.binary_operator(b, FUNCTIONS[node.function]), parts)
        case Call():
            return parts[0].unary_operator(FUNCTIONS[node.function])
        case Negated():
            return -parts[0]
    return parts[0]


def _then(chances: Chances, follow: Callable[[Any], Any]) -> Chances:
    """Replace each outcome with another, or with a further roll."""
    return chances.map(follow, star=False).simplify()


def _scored(modifiers: Sequence[Modifier], tally: Tally | None) -> tuple[list[Modifier], Score]:
    """Dropping by faces, when nothing follows it, is only a way of scoring."""
    rest, sifts = list(modifiers), list[Sift]()
    while rest and isinstance(last := rest[-1], Sift):
        sifts.append(last)
        rest.pop()
    if not sifts:
        return rest, tally.score if tally else None

    def score(value: int) -> int:
        worth = tally.score(value) if tally else value
        return worth if all(sift.stays(value) for sift in sifts) else 0

    return rest, score


def _group(entries: Sequence[Chances], group: Group) -> Chances:
    rest, score = _scored(group.keeps, group.tally)
    keeps = [each for each in rest if isinstance(each, Keep)]
    if len(keeps) == len(rest):
        return _kept(entries, keeps, score)
    hands = _joined([_then(entry, _hand_of_one) for entry in entries])
    return _then(hands, lambda hand: _total(reduce(_keep, group.keeps, hand), score))


def _kept(dice: Sequence[Chances], keeps: Sequence[Keep], score: Score) -> Chances:
    ranks = ranks_kept(len(dice), keeps)
    if not ranks:
        return Die([0])
    if len(ranks) == len(dice):
        worths = [die.unary_operator(score) for die in dice] if score else dice
        return reduce(lambda a, b: a.binary_operator(b, OPERATORS["+"]), worths)
    kept: Any = Pool(dice)[ranks.start : ranks.stop]
    total: Chances = kept.sum(score) if score else kept.sum()
    return total


class _Term:
    """Works out one dice term by the cheapest way that its modifiers allow."""

    def __init__(self, dice: Dice, cut: float) -> None:
        self._faces = dice.shape.faces
        self._fresh: Chances = Die(list(self._faces))
        self._modifiers, self._score = _scored(dice.modifiers, dice.tally)
        self._cut = cut

    def totals(self) -> Callable[[int], Chances]:
        """The term's total, for a given number of starting dice."""
        die, rest = self._fresh, list(self._modifiers)
        while rest and stays_one_die(rest[0]):
            die = _then(die, self._change(rest.pop(0)))
        keeps = [modifier for modifier in rest if isinstance(modifier, Keep)]
        if not any(isinstance(each, Sift) or looks_at_others(each) for each in rest):
            each = self._worth_of_one(die, rest)
            return lambda count: _sum_of(count, each)
        if all(isinstance(modifier, Keep | Clamp) for modifier in rest):
            # A floor or a cap leaves the dice in order, so it may as well come first.
            for clamp in rest:
                die = _then(die, clamp.apply) if isinstance(clamp, Clamp) else die
            return lambda count: _kept([die] * count, keeps, self._score)
        return lambda count: self._hand_by_hand(count, die, rest)

    def _change(self, modifier: Modifier) -> Callable[[int], Any]:
        """What one die's value becomes under a modifier that neither adds nor drops dice."""
        if isinstance(modifier, Clamp):
            return modifier.apply
        if isinstance(modifier, Reroll):
            again = self._fresh if modifier.once else Die(list(self._faces - modifier.on))
            return lambda value: again if value in modifier.on else value
        assert isinstance(modifier, Explode)
        more = self._extras(modifier, lambda face: Die([face]), OPERATORS["+"])
        return lambda value: more + value if value in modifier.on else value

    def _extras(
        self, explode: Explode, worth: Callable[[int], Chances], join: Callable[[Any, Any], Any]
    ) -> Chances:
        """The joined worth of all the dice that one explosion sets off."""
        less = explode.loss
        if explode.style == "once":
            return _then(self._fresh, worth)
        # The last die followed is one that doesn't explode, so every total is a possible one.
        tail = _then(Die(list(self._faces - explode.on)), lambda face: worth(face - less))

        def extend(face: int) -> Chances:
            own = worth(face - less)
            return own.binary_operator(tail, join) if face in explode.on else own

        for _ in range(math.ceil(math.log(self._cut, explode.on.size / self._faces.size))):
            tail = _then(self._fresh, extend)
        return tail

    def _worth_of_one(self, die: Chances, rest: list[Modifier]) -> Chances:
        """What a starting die adds, with its extras. `rest` is empty or opens by exploding."""
        if not rest:
            return die.unary_operator(self._score).simplify() if self._score else die
        explode, changes = rest[0], [self._change(modifier) for modifier in rest[1:]]
        assert isinstance(explode, Explode)

        @cache
        def worth(value: int) -> Chances:
            return self._worth_of_one(reduce(_then, changes, Die([value])), [])

        more = self._extras(explode, worth, OPERATORS["+"])
        return _then(die, lambda value: worth(value) + (more if value in explode.on else 0))

    def _hand_by_hand(self, count: int, die: Chances, rest: list[Modifier]) -> Chances:
        """Follow every sorted hand of dice: slow, but right for any order of modifiers."""
        each = _then(die, _hand_of_one)
        while rest and not looks_at_others(rest[0]):
            each, rest = self._after(each, rest[0]), rest[1:]
        first = rest[0] if rest else None
        hands: Chances = Die([()])
        join: Callable[[Hand, Hand], Hand] = _together
        if isinstance(first, Keep) and not first.drop and not first.middle:
            # Keeping the best few as the dice come in leaves far fewer hands to follow.
            join = partial(_best_of, first)
            each = each.binary_operator(hands, join)
        for _ in range(count):
            if isinstance(first, Unique):
                hands = _then(hands, partial(self._with_another, die, first))
            else:
                hands = hands.binary_operator(each, join)
        for modifier in rest[isinstance(first, Unique) :]:
            hands = self._after(hands, modifier)
        return _then(hands, lambda hand: _total(hand, self._score))

    def _with_another(self, die: Chances, unique: Unique, hand: Hand) -> Chances:
        taken = {value for value in hand if value in unique.on}
        again = self._fresh if unique.once else Die([f for f in self._faces if f not in taken])
        settled = _then(die, lambda value: again if value in taken else value)
        return _then(settled, lambda value: _together(hand, (value,)))

    def _after(self, hands: Chances, modifier: Modifier) -> Chances:
        if isinstance(modifier, Keep | Sift):
            return _then(hands, lambda hand: _keep(hand, modifier))
        if looks_at_others(modifier):
            return _then(hands, partial(self._with_fresh_dice, modifier))
        become = cache(self._hands_from_one(modifier))
        return _then(hands, lambda hand: _joined([become(value) for value in hand]))

    def _with_fresh_dice(self, modifier: Modifier, hand: Hand) -> Chances:
        if isinstance(modifier, Redo):
            ranks = modifier.ranks(len(hand))
            hand, fresh = hand[: ranks.start] + hand[ranks.stop :], len(ranks)
        else:
            assert isinstance(modifier, Explode)
            fresh = any(value in modifier.on for value in hand)
        return _joined([Die([hand]), *[_then(self._fresh, _hand_of_one)] * fresh])

    def _hands_from_one(self, modifier: Modifier) -> Callable[[int], Chances]:
        if stays_one_die(modifier):
            change = self._change(modifier)
            return lambda value: _then(_then(Die([value]), change), _hand_of_one)
        assert isinstance(modifier, Explode)
        more = self._extras(modifier, _hand_of_one, _together)
        return lambda value: _hand_of_one(value).binary_operator(
            more if value in modifier.on else Die([()]), _together
        )


def _sum_of(count: int, die: Chances) -> Chances:
    return die if count == 1 else count @ die


def _hand_of_one(value: int) -> Chances:
    return Die([(value,)])


def _together(first: Hand, second: Hand) -> Hand:
    return tuple(sorted(first + second))


def _joined(hands: Sequence[Chances]) -> Chances:
    nothing: Chances = Die([()])
    return reduce(lambda a, b: a.binary_operator(b, _together), hands, nothing)


def _total(hand: Hand, score: Score) -> Any:
    return simplest(sum(map(score, hand) if score else hand))


def _best_of(keep: Keep, first: Hand, second: Hand) -> Hand:
    return _keep(_together(first, second), keep)


def _keep(hand: Hand, keep: Keep | Sift) -> Hand:
    if isinstance(keep, Sift):
        return tuple(filter(keep.stays, hand))
    staying = keep.ranks(len(hand))
    return hand[staying.start : staying.stop]
