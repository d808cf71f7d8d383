"""Puts the place in the file before a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from mcm.plugin import Refusal


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal.text}", refusal.code, argument=refusal.argument) from None
