"""Decoded JSON of which nothing can be assumed. What is missing or misshapen reads as empty."""

import re
from collections.abc import Iterator

from mcm.plugin import clean, normalized

LARGEST = 1_000_000

_LONGEST_TEXT = 300
_LONGEST_PROSE = 4000
_WHOLE = re.compile(r"[-+]?[0-9]{1,7}(?:\.0)?")


class Node:
    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        """`path` has dots between its keys."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        """A list's members, or an object's values."""
        if isinstance(self.value, dict):
            return map(Node, self.value.values())
        return map(Node, self.value if isinstance(self.value, list) else ())

    @property
    def pairs(self) -> list[tuple[str, "Node"]]:
        found = self.value.items() if isinstance(self.value, dict) else ()
        return [(Node(key).text, Node(value)) for key, value in found]

    @property
    def first(self) -> "Node":
        return next(iter(self), Node())

    @property
    def is_given(self) -> bool:
        return self.value is not None and self.value != ""

    @property
    def text(self) -> str:
        """On one line, and cut short. A number is text too, since ids come as either."""
        if isinstance(self.value, str):
            return " ".join(normalized("NFC", clean(self.value[:_LONGEST_TEXT])).split())
        is_number = isinstance(self.value, int | float) and not isinstance(self.value, bool)
        return str(self.value)[:_LONGEST_TEXT].removesuffix(".0") if is_number else ""

    @property
    def key(self) -> str:
        """Its text, to compare."""
        return self.text.lower().replace("’", "'")

    @property
    def prose(self) -> str:
        return self.value[:_LONGEST_PROSE].lower() if isinstance(self.value, str) else ""

    @property
    def number(self) -> int | None:
        text = self.text
        whole = int(float(text)) if _WHOLE.fullmatch(text) else None
        return whole if whole is not None and abs(whole) <= LARGEST else None

    @property
    def amount(self) -> int:
        return self.number or 0

    @property
    def words(self) -> set[str]:
        """Those of a list, or the keys that are true in an object."""
        if isinstance(self.value, dict):
            return {key.lower() for key, value in self.pairs if value}
        return {each.key for each in self} - {""}


def slug(words: str) -> str:
    """As the tools make an id of a name in lower case: `light-hammer`."""
    return re.sub(r"[^a-z0-9]+", "-", words.replace("'", "")).strip("-")
