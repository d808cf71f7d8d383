"""Long lists and texts, cut to fit a line."""

from collections.abc import Collection
from itertools import islice


def some_of(names: Collection[str], most: int = 10, between: str = ", ") -> str:
    """`Ash, Birch and 3 more`."""
    more = len(names) - most
    return between.join(islice(names, most)) + (f" and {more:,} more" if more > 0 else "")


def cut_short(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
