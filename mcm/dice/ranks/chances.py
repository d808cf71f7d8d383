"""The exact chance of each result of a rule.

The parts of its sums that name no number are worked out first, since those chances serve whatever
the numbers are. A sum is worked out for all falls at once, as a column.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby, repeat
from math import prod

from .budget import Budget, TooHard
from .pools import Chances, chances_of_a_pool
from .rule import HIDDEN, Handful, Result, Rule
from .sums import COMPARISONS, LARGEST, OPERATIONS, READS, Sum, names_in, nodes_of, worked_out

STEPS_FOR_FALLS = 150_000
"""A test weighs its rule plain, blessed and cursed. If those fall apart, each has a third."""
STEPS_FOR_RESULTS = 25_000
MOST_RESULTS = 500

_Column = list[int]
_QUICKER = {"min": min, "max": max}


def chances_of(rule: Rule, hidden: int = 0) -> dict[Result, float]:
    numbers, (told, parts) = rule.numbers_with(hidden), _split(_decided(rule))
    steps = STEPS_FOR_FALLS // (3 if HIDDEN in names_in(*rule.of_pools, *parts) else 1)
    settled = tuple(_settled(each, numbers) for each in parts)
    columns, chances = _falls(rule.handfuls(hidden), settled, steps)
    known: dict[Sum, _Column | int] = {f"#{n}": each for n, each in enumerate(columns)}
    known.update(numbers.items())
    found = _grouped(told, known, chances, Budget(STEPS_FOR_RESULTS))
    if len(found) > MOST_RESULTS:
        raise TooHard
    return found


def nearest(result: Result, possible: Collection[Result]) -> Result:
    """In the numbers shown, and then in rank. Of two as near, the one that sorts first."""
    if result in possible:
        return result

    def distance(other: Result) -> tuple[int, int, Result]:
        gaps = [abs(a - b) for a, b in zip(result, other, strict=True)]
        return sum(gaps[1:]), gaps[0], other

    return min(possible, key=distance)


@lru_cache(maxsize=256)
def _decided(rule: Rule) -> tuple[Sum, ...]:
    """Without the branches that its numbers rule out, more of its sums rest on dice alone."""
    numbers = dict(rule.numbers)

    def pruned(tree: Sum) -> Sum:
        if not isinstance(tree, tuple):
            return tree
        if tree[0] == "if" and not any(n == HIDDEN or _is_read(n) for n in nodes_of(tree[1])):
            return pruned(tree[2] if worked_out(tree[1], numbers) else tree[3])
        return tree[0], *map(pruned, tree[1:])

    return tuple(map(pruned, rule.told))


def _is_read(node: Sum) -> bool:
    return isinstance(node, tuple) and node[0] in READS


@lru_cache(maxsize=256)
def _split(trees: tuple[Sum, ...]) -> tuple[tuple[Sum, ...], tuple[Sum, ...]]:
    """The trees with `#0`, `#1` and so on for their parts that rest on dice alone, and those."""
    parts: dict[Sum, str] = {}

    def without(tree: Sum) -> Sum:
        if not isinstance(tree, tuple) or not any(map(_is_read, nodes_of(tree))):
            return tree
        if _is_read(tree) or not names_in(tree):
            return parts.setdefault(tree, f"#{len(parts)}")
        return tree[0], *map(without, tree[1:])

    return tuple(map(without, trees)), tuple(parts)


def _settled(tree: Sum, numbers: dict[str, int]) -> Sum:
    """With plain numbers in its reads."""
    if not isinstance(tree, tuple):
        return tree
    if _is_read(tree):
        return tree[0], *(worked_out(each, numbers) for each in tree[1:])
    return tree[0], *(_settled(each, numbers) for each in tree[1:])


@lru_cache(maxsize=64)
def _falls(
    handfuls: tuple[Handful, ...], parts: tuple[Sum, ...], steps: int
) -> tuple[list[_Column], list[float]]:
    """A column for each part, and the chance of each row."""
    nodes = (node for each in parts for node in nodes_of(each) if isinstance(node, tuple))
    reads = sorted(set(filter(_is_read, nodes)), key=lambda read: (read[1], read))
    by_pool = {index: tuple(own) for index, own in groupby(reads, lambda read: read[1])}
    budget, known, chances = Budget(steps), dict[Sum, _Column | int](), [1.0]
    pools = {n: chances_of_a_pool(handfuls[n], own, budget) for n, own in by_pool.items()}
    later = prod(map(len, pools.values()))
    budget.spend(later * (2 + len(reads)))
    for index, pool in pools.items():
        later //= len(pool)
        for read, values in zip(by_pool[index], zip(*pool, strict=True), strict=True):
            known[read] = [each for each in values for _ in range(later)] * len(chances)
        chances = [so_far * each for so_far in chances for each in pool.values()]
    found = _grouped(parts, known, chances, budget)
    return list(map(list, zip(*found, strict=True))), list(found.values())


def _grouped(
    trees: tuple[Sum, ...], known: dict[Sum, _Column | int], chances: list[float], budget: Budget
) -> Chances:
    """The chance of each set of values that the trees take. `known` has their leaves."""
    rows = len(chances)

    def spread(value: _Column | int) -> Iterable[int]:
        return repeat(value, rows) if isinstance(value, int) else value

    def value_of(tree: Sum) -> _Column | int:
        if isinstance(tree, int):
            return tree
        if (value := known.get(tree)) is not None:
            return value
        name, parts = tree[0], [value_of(each) for each in tree[1:]]
        budget.spend(30)
        if len(plain := [each for each in parts if isinstance(each, int)]) == len(parts):
            value = _worked(name, [[each] for each in plain])[0]
        else:
            budget.spend(rows * (len(parts) - (name in COMPARISONS)))
            value = _worked(name, list(map(spread, parts)))
        known[tree] = value
        return value

    columns = [spread(value_of(each)) for each in trees]
    budget.spend(rows * (3 + len(trees)))
    found = defaultdict[tuple[int, ...], float](float)
    for row, chance in zip(zip(*columns, strict=True) if trees else [()], chances, strict=True):
        found[row] += chance
    return {tuple(map(int, row)): chance for row, chance in found.items()}


def _worked(name: str, parts: list[Iterable[int]]) -> _Column:
    if name == "if":
        return [then if test else other for test, then, other in zip(*parts, strict=True)]
    column = list(map(_QUICKER.get(name) or OPERATIONS[name], *parts))
    if name in ("+", "-", "*") and not -LARGEST <= min(column) <= max(column) <= LARGEST:
        return [LARGEST if n > LARGEST else -LARGEST if n < -LARGEST else n for n in column]
    return column
