"""Sums over whole numbers, as trees. Working one out never fails, whatever its numbers."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

Sum = int | str | tuple[Any, ...]
"""A number, a name, or an operation followed by the sums that it works on."""
Reader = Callable[..., int]
"""Given one of READS, a pool's index and the read's numbers, what the pool shows."""
Worker = Callable[[Mapping[str, int], Reader], int]

LARGEST = 1_000_000
"""Each step's result is held to this, either way."""
READS = ("sum", "highest", "lowest", "count")
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}


def nodes_of(tree: Sum) -> Iterator[Sum]:
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, tuple):
            waiting += node[:0:-1]


@lru_cache(maxsize=2048)
def names_in(*trees: Sum) -> tuple[str, ...]:
    found = (node for tree in trees for node in nodes_of(tree) if isinstance(node, str))
    return tuple(dict.fromkeys(found))


def _no_dice(*read: object) -> int:
    raise ValueError("this sum can't read dice")


def worked_out(tree: Sum, numbers: Mapping[str, int], read: Reader = _no_dice) -> int:
    return worker_of(tree)(numbers, read)


@lru_cache(maxsize=4096)
def worker_of(tree: Sum) -> Worker:
    """For a sum that is worked out many times."""
    if isinstance(tree, int):
        return lambda numbers, read: tree
    if isinstance(tree, str):
        return lambda numbers, read: numbers[tree]
    name, parts = tree[0], [worker_of(each) for each in tree[1:]]
    if name in READS:
        return lambda numbers, read: read(name, *[each(numbers, read) for each in parts])
    if name == "if":
        test, then, otherwise = parts
        return lambda numbers, read: (then if test(numbers, read) else otherwise)(numbers, read)
    operation = OPERATIONS[name]

    def work(numbers: Mapping[str, int], read: Reader) -> int:
        result = int(operation(*[each(numbers, read) for each in parts]))
        return result if -LARGEST <= result <= LARGEST else LARGEST if result > 0 else -LARGEST

    return work
