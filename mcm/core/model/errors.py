"""How a command says no."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nsmallest
from typing import Literal, TypedDict

from mcm.core.model.declarations import data_of_type
from mcm.dice.fields import Question

MOST_COMPARED = 30


class FileFault(TypedDict):
    line: int | None
    text: str


class ErrorDetail(TypedDict, total=False):
    taken: bool
    change: Literal["banned", "kicked", "left"]
    by: str
    reason: str
    paste: bool
    disk_full: bool
    questions: list[Question]
    after_answers: str
    faults: list[FileFault]


@data_of_type("error")
class ErrorData(ErrorDetail, total=False):
    """Why a line was refused. docs/building/protocol.md explains each field."""

    cause: str
    argument: str


class Refusal(Exception):
    """Ends a command and undoes its changes. The text names the cause and the fix.

    `argument` is the parameter at fault, so that a form can mark its field.
    """

    def __init__(
        self,
        text: str,
        code: str = "bad_argument",
        *,
        argument: str | None = None,
        detail: ErrorDetail | None = None,
    ) -> None:
        super().__init__(text)
        self.text = text
        self.code = code
        self.argument = argument
        self.detail = detail or ErrorDetail()
        self.cause = text
        """The text without the usage that is added for those who type."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean …?" with the nearest known words, or "" if none is near."""
    word = word[:64].casefold()
    by_folded = {candidate.casefold(): candidate for candidate in known}
    # Comparing in full is dear, so only those that share the most letters get that far.
    letters = set(word)
    likeliest = nsmallest(MOST_COMPARED, by_folded, key=lambda each: len(letters ^ set(each)))
    near = get_close_matches(word, likeliest, n=3)
    return f" Did you mean {' or '.join(by_folded[match] for match in near)}?" if near else ""
