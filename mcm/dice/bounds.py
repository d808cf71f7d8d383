"""The least and most of a roll, and with them everything that is refused before rolling."""

from dataclasses import replace
from fractions import Fraction

from .errors import DiceError, refusal
from .limits import MAX_DICE, MAX_DRAWS, MAX_EXPONENT, MAX_TOTAL
from .pools import Pool
from .ranges import Bounds, called, compared, raised, remainder, sifted
from .tree import (
    OPERATORS,
    Call,
    Chain,
    Comparison,
    Dice,
    Explode,
    Group,
    Keep,
    Negated,
    Node,
    Number,
    Redo,
    Reroll,
    Sift,
    Tally,
    Unique,
    Value,
)


class Measurer:
    """Walks a tree once, adding up its dice and draws. `text` is for the refusals."""

    def __init__(self, text: str, longest_chain: int = MAX_DRAWS) -> None:
        self._text = text
        self._longest_chain = longest_chain
        self._is_a_real_roll = longest_chain <= MAX_DRAWS
        """Endless chains, which `true_range` supposes, pass limits that the roll itself keeps."""
        self._repeats = 1
        self._dice = 0
        self.draws = 0.0

    def check(self, tree: Node, repeats: int) -> int:
        """Refuse a roll that can't be made; otherwise, say how many dice it can start with."""
        self._repeats = repeats
        self.measure(tree)
        return self._dice

    def measure(self, node: Node, in_arithmetic: bool = False) -> Bounds:
        match node:
            case Number():
                found = Bounds(node.value, node.value)
            case Dice():
                found = self._dice_term(node, in_arithmetic)
            case Group():
                found = self._group(node)
            case Chain():
                found = self._chain(node)
            case Comparison():
                found = compared(self.measure(node.left), node.sign, self.measure(node.right))
            case Call():
                found = called(node.function, [self.measure(part) for part in node.arguments])
            case Negated():
                inner = self.measure(node.inner, True)
                found = replace(inner, low=-inner.high, high=-inner.low)
            case _:
                found = self.measure(node.inner)
        return self._settled(found, node.at)

    def _settled(self, found: Bounds, at: int) -> Bounds:
        if max(-found.low, found.high) > MAX_TOTAL and self._is_a_real_roll:
            raise self._refuse(
                f"This could go beyond {MAX_TOTAL:,}, the largest total.",
                "Use smaller numbers.",
                at,
            )
        if found.low == found.high:
            return Bounds(found.low, found.low, found.low.denominator == 1)
        return found

    def _chain(self, chain: Chain) -> Bounds:
        left = self.measure(chain.operands[0], True)
        for sign, operand in zip(chain.signs, chain.operands[1:], strict=True):
            right = self.measure(operand, True)
            if sign in ("%", "**"):
                work_out = self._remainder if sign == "%" else self._power
                left = self._settled(work_out(left, right, operand.at), operand.at)
                continue
            if "/" in sign and right.low <= 0 <= right.high:
                raise self._refuse(
                    "This divides by zero."
                    if right.low == right.high
                    else "This divisor's range takes in zero, so it could divide by zero.",
                    "Divide by something that stays above zero, such as 2 or max(1,1d4-1).",
                    operand.at,
                )
            apply = OPERATORS[sign]
            corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
            whole = sign == "//" or (sign != "/" and left.whole and right.whole)
            both = Bounds(min(corners), max(corners), whole, left.tight and right.tight)
            left = self._settled(both, operand.at)
        return left

    def _remainder(self, left: Bounds, right: Bounds, at: int) -> Bounds:
        if (left.low < 0 or right.low <= 0) and self._is_a_real_roll:
            raise self._refuse(
                "A remainder needs a divisor above zero, and tools differ on that of a negative.",
                "Keep both sides from going below zero, as in abs(1d6-3)%2.",
                at,
            )
        return remainder(left, right)

    def _power(self, base: Bounds, exponent: Bounds, at: int) -> Bounds:
        fits = 0 <= exponent.low <= exponent.high <= MAX_EXPONENT
        if not (base.whole and exponent.whole and fits) and self._is_a_real_roll:
            raise self._refuse(
                f"A power takes whole numbers, and an exponent from 0 to {MAX_EXPONENT}.",
                "Type 1d6**2, say.",
                at,
            )
        return raised(base, exponent)

    def _count(self, dice: Dice) -> Pool:
        if isinstance(dice.count, int):
            count = Bounds(dice.count, dice.count)
        else:
            count = self.measure(dice.count)
        if not count.whole:
            raise self._refuse(
                "The number of dice must be whole.",
                "Multiply the total, as in 1d6*1.5, or round the count: floor(1d6/2)d6.",
                dice.at,
            )
        if count.low < 0:
            written = self._text[dice.at : dice.end].rpartition(")")[2]
            before, after = self._text[: dice.at], self._text[dice.end :]
            is_plain = count.low == count.high and written.startswith("d")
            raise refusal(
                "The number of dice can't be negative.",
                self._text,
                dice.at,
                "Give a count that may be negative a floor, as in max(0,1d4-2)d6.",
                {"To subtract dice": f"{before}{count.low}{written}{after}"} if is_plain else {},
            )
        self._dice += int(count.high) * self._repeats
        if self._dice > MAX_DICE:
            raise self._refuse(
                f"One line can roll {MAX_DICE:,} dice, and this could need more.",
                "Roll fewer dice, or split them over several lines.",
                dice.at,
            )
        return Pool(dice.shape.faces, int(count.low), int(count.high), tight=count.tight)

    def _dice_term(self, dice: Dice, in_arithmetic: bool) -> Bounds:
        pool, faces = self._count(dice), dice.shape.faces
        draws = live = float(pool.most)
        for modifier in dice.modifiers:
            if isinstance(modifier, Keep):
                self._check_keep(modifier, pool.most_with_extras)
                kept = max(0.0, live - modifier.number) if modifier.drop else modifier.number
                live = min(live, kept)
            elif isinstance(modifier, Explode | Reroll):
                more = live * self._draws_for_each(modifier, dice)
                draws += more
                if isinstance(modifier, Explode) and not modifier.compounds:
                    live += more
            elif isinstance(modifier, Redo):
                draws += min(live, modifier.number)
            elif isinstance(modifier, Unique):
                draws += self._draws_to_differ(modifier, pool.most, faces.size)
            elif isinstance(modifier, Sift):
                self._check_sift(modifier, pool, dice.shape.name)
            pool = pool.after(modifier, faces, self._longest_chain)
        self.draws += draws * self._repeats * (2 if dice.shape.kind == "d66" else 1)
        if self.draws > MAX_DRAWS:
            raise self._refuse(
                f"This would take about {self.draws:,.0f} draws, and the limit is {MAX_DRAWS:,}.",
                "Roll fewer dice, or explode or reroll on fewer faces.",
                dice.at,
            )
        lone = pool.most_with_extras == 1 and not in_arithmetic
        if dice.tally and not lone:
            self._check_tally(dice.tally, pool, dice.shape.name)
        # The pool's extremes are those of its sum; a count's hold only for a plain chain.
        styles = [m.style for m in dice.modifiers if isinstance(m, Explode)]
        unsure = dice.tally and styles and (styles != ["chain"] or len(dice.modifiers) > 1)
        return Bounds(*pool.totals(dice.tally), tight=pool.tight and not unsure)

    def _draws_for_each(self, modifier: Explode | Reroll, dice: Dice) -> float:
        share = Fraction(modifier.on.size, dice.shape.faces.size)
        exploding = isinstance(modifier, Explode)
        if not modifier.chains if isinstance(modifier, Explode) else modifier.once:
            return float(share)
        if share == 1:
            raise self._refuse(
                f"Every face {'explodes' if exploding else 'is rerolled'}, so this would not end.",
                f"Name fewer faces, as in {'1d6!>=5' if exploding else '1d6rr<3'}.",
                modifier.at,
            )
        return float(share / (1 - share))

    def _draws_to_differ(self, unique: Unique, count: int, faces: int) -> float:
        if unique.once:
            return count * min(1.0, count / faces)
        if count > faces == unique.on.size:
            raise self._refuse(
                f"{count} dice can't all differ with {faces} faces.",
                "Roll fewer, or reroll each double only once, as in 8d6uo.",
                unique.at,
            )
        taken = (min(earlier, unique.on.size) for earlier in range(count))
        return sum(some / (faces - some) for some in taken)

    def _check_sift(self, sift: Sift, pool: Pool, die: str) -> None:
        left = sift.left_of(pool.shown)
        if not left or left == pool.shown:
            raise self._refuse(
                f"This drops {'no' if left else 'every'} {die}, whatever it shows.",
                "Name some of its faces, as in 4d6p1 or 4d6k>3. For the highest, type 4d6kh3.",
                sift.at,
            )

    def _check_keep(self, keep: Keep, most: int) -> None:
        if most and not (most > keep.number if keep.drop else keep.number):
            raise self._refuse(
                "This leaves nothing to add up.",
                "Leave at least one, as in 4d6d1. To add another die, type + before it: 1d20+d4.",
                keep.at,
            )

    def _check_tally(self, tally: Tally, pool: Pool, die: str) -> None:
        passing = set(map(tally.success.met_by, tally.samples(pool.shown)))
        if len(passing) < 2:
            raise self._pointless(tally, f"{'every' if True in passing else 'no'} {die}", "dice")
        if tally.failure and not pool.shown & tally.failure.spans:
            raise self._refuse(
                f"No {die} can be a failure here.", "Name a face, as in 6d10>=6f1.", tally.at
            )

    def _pointless(self, tally: Tally, which: str, what: str) -> DiceError:
        sign, number = tally.success.sign, tally.success.number
        target = ("even", "odd")[number] if sign == "%" else f"{sign}{number}"
        before, rest = self._text[: tally.at], self._text[tally.at :]
        is_whole = self._repeats == 1 and before.count("(") == before.count(")")
        total = f"({before})" if is_whole else f"{before} "
        return refusal(
            f"A comparison that touches {what} counts them one by one, and {which} is {target}.",
            self._text,
            tally.at,
            "Only after a space or a bracket does a comparison take the total.",
            {"To test the total": total + rest.removeprefix("cs")},
        )

    def _group(self, group: Group) -> Bounds:
        entries = [self.measure(entry) for entry in group.entries]
        # Whatever is rolled, the nth lowest entry lies between the nth low and the nth high.
        lows, highs = sorted(e.low for e in entries), sorted(e.high for e in entries)
        ranked = [Bounds(low, high) for low, high in zip(lows, highs, strict=True)]
        whole, tight = all(e.whole for e in entries), all(e.tight for e in entries)
        for keep in group.keeps:
            if isinstance(keep, Sift):
                return sifted(ranked, group.tally, whole)
            self._check_keep(keep, len(ranked))
            ranked = [ranked[rank] for rank in keep.ranks(len(ranked))]
        if tally := group.tally:
            number = Bounds(tally.success.number, tally.success.number)
            ranked = [compared(entry, tally.success.sign, number) for entry in ranked]
            outcomes = {end for entry in ranked for end in (entry.low, entry.high)}
            if len(ranked) > 1 and len(outcomes) == 1:
                raise self._pointless(tally, "every one" if 1 in outcomes else "none", "entries")
            if tally.failure:
                ranked = [Bounds(entry.low - 1, entry.high) for entry in ranked]
            whole, tight = (
                True,
                tight and tally.success.sign not in ("=", "<>") and not tally.failure,
            )
        return Bounds(sum(e.low for e in ranked), sum(e.high for e in ranked), whole, tight)

    def _refuse(self, cause: str, fix: str, at: int) -> DiceError:
        return refusal(cause, self._text, at, fix)


def true_range(tree: Node) -> tuple[Value | None, Value | None, bool]:
    """The bounds if draws never ran out, None where there is none, and whether they are tight."""
    far, further = (Measurer("", 10**power).measure(tree) for power in (30, 31))
    low = far.low if far.low == further.low else None
    high = far.high if far.high == further.high else None
    return low, high, far.tight
