"""Gives the names in a file's sums their meanings."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from mcm.dice.ranks import LARGEST, READS, Sum
from mcm.personalities.characters import as_id
from mcm.personalities.creatures import VITALS
from mcm.personalities.games.model import MOST_OF
from mcm.personalities.games.reading.tables import Table
from mcm.plugin import quoted, suggest

MOST_PARTS = 300
"""Of one sum, with those that it names written out."""
DEEPEST = 40

_ARGUMENTS = {"min": (2, 20), "max": (2, 20), "abs": (1, 1)}
_FACES: dict[str, Callable[[Sum], tuple[Sum, Sum]]] = {
    "=": lambda n: (n, n),
    ">=": lambda n: (n, LARGEST),
    ">": lambda n: (("+", n, 1), LARGEST),
    "<=": lambda n: (-LARGEST, n),
    "<": lambda n: (-LARGEST, ("-", n, 1)),
}


class _Unclear(Exception):
    pass


@dataclass
class Scope:
    numbers: Collection[str]
    """Names that stay in the sum, to be given when it is worked out."""
    values: Mapping[str, tuple[Table, str, Sum | None]] = field(default_factory=dict)
    """Names for sums, each with the table and key that it stands under."""
    pools: tuple[str, ...] = ()
    moved: Callable[[str, Sum], Sum] = lambda name, meaning: meaning
    """Lets modifiers into the one name that they move."""
    _meant: dict[str, Sum] = field(default_factory=dict)
    _open: list[str] = field(default_factory=list)

    def read(self, table: Table, key: str, tree: Sum | None) -> Sum:
        """0 if it is faulty."""
        try:
            meant = 0 if tree is None else self._meaning(tree)
            if not is_small(meant):
                raise _Unclear("With the sums that it names written out, it is too long.")
        except _Unclear as fault:
            table.fault(key, str(fault))
            return 0
        return meant

    def value(self, name: str) -> Sum:
        if name not in self._meant:
            if name in self._open:
                circle = " and ".join(self._open[self._open.index(name) :])
                raise _Unclear(f"It goes round in a circle, through {circle}.")
            if len(self._open) > 8:
                raise _Unclear("Too many sums rest on one another here.")
            self._open.append(name)
            self._meant[name] = self.moved(name, self.read(*self.values[name]))
            self._open.pop()
        return self._meant[name]

    def _meaning(self, tree: Sum) -> Sum:
        if isinstance(tree, int):
            return tree
        if isinstance(tree, str):
            return self._named(as_id(tree))
        name, parts = tree[0], tree[1:]
        if name in READS:
            return self._read_of(name, parts)
        if name == "most" and len(parts) == 1 and f"{MOST_OF}{parts[0]}" in self.numbers:
            return f"{MOST_OF}{parts[0]}"
        if name[0].isalpha() and name not in ("and", "or", "not", "if"):
            if name not in _ARGUMENTS:
                known = ", ".join([*_ARGUMENTS, *READS])
                raise _Unclear(f"There is no function {quoted(name)}. These work: {known}.")
            least, most = _ARGUMENTS[name]
            if not least <= len(parts) <= most:
                raise _Unclear(f"{name} takes {'one number' if most == 1 else '2 to 20 numbers'}.")
        return name, *map(self._meaning, parts)

    def _named(self, name: str) -> Sum:
        if name in self.values:
            return self.value(name)
        if name in self.pools:
            return "sum", self.pools.index(name)
        if name in self.numbers:
            return self.moved(name, name)
        if name in ("highest", "lowest") and len(self.pools) == 1:
            return name, 0, 1
        if name in VITALS:
            raise _Unclear(
                "This sum can't name hit points, or the armour class, which a stat named armor is. "
                "Give your stat another name, such as protection."
            )
        known = [*self.values, *self.pools, *self.numbers]
        near = suggest(name, known) or " Add it to the stats, or to a test's options or values."
        raise _Unclear(f"Nothing here is named {quoted(name)}.{near}")

    def _read_of(self, read: str, parts: tuple[Sum, ...]) -> Sum:
        if not self.pools:
            raise _Unclear(f"{read} reads a test's dice, and there are none here.")
        first, example = parts[0], self.pools[0]
        numbers: tuple[Sum, ...] = parts[1:] or (1,) * (read != "sum")
        if read == "count":
            if len(parts) > 1 or not isinstance(first, tuple) or first[0] not in _FACES:
                raise _Unclear(f"Write it like count({example} >= 5) or count({example} = 6).")
            first, numbers = first[1], _FACES[first[0]](first[2])
        elif len(numbers) != (read != "sum"):
            raise _Unclear(f"Write it like highest({example}), or highest({example}, 2) for two.")
        if not isinstance(first, str) or as_id(first) not in self.pools:
            raise _Unclear(f"{read} takes the name of dice: {', '.join(self.pools)}.")
        meant = tuple(map(self._meaning, numbers))
        if any(map(reads_dice, meant)):
            raise _Unclear(f"The numbers in {read} can't rest on dice.")
        return read, self.pools.index(as_id(first)), *meant


def reads_dice(tree: Sum) -> bool:
    return isinstance(tree, tuple) and (tree[0] in READS or any(map(reads_dice, tree[1:])))


def is_small(tree: Sum, most: int = MOST_PARTS) -> bool:
    level, count = [tree], 0
    for _ in range(DEEPEST):
        count += len(level)
        level = [part for each in level if isinstance(each, tuple) for part in each[1:]]
        if not level or count + len(level) > most:
            return not level
    return False


def as_notation(tree: Sum) -> str:
    """The same sum as `Derived` takes it."""
    if isinstance(tree, int):
        return f"({tree})" if tree < 0 else str(tree)
    if isinstance(tree, str):
        return f"@{tree}"
    name, parts = tree[0], [as_notation(each) for each in tree[1:]]
    if name in _ARGUMENTS:
        return f"{name}({','.join(parts)})"
    forms = {
        "/": "floor({}/{})",
        "not": "(({})==0)",
        "and": "((({})*({}))!=0)",
        "or": "((abs({})+abs({}))!=0)",
        "if": "((({0})!=0)*{1}+(({0})==0)*{2})",
        "=": "(({})==({}))",
    }
    plain = f"({{}}{name}{{}})" if name in "+-*" else f"(({{}}){name}({{}}))"
    return forms.get(name, plain).format(*parts)
