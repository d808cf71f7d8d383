"""Reads a sum such as `roll <= score / 5 and not tired` into a tree."""

import re
from collections.abc import Callable

from ..errors import DiceError
from .sums import COMPARISONS, LARGEST, Sum

LONGEST = 200
DEEPEST = 10

_TOKEN = re.compile(r"[<>=!]=|<>|=[<>]|@?\w+|\S")
_DICE = re.compile(r"[0-9]*d([0-9]+|f)")
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_SPELLINGS |= {"×": "*", "÷": "/", "−": "-", "–": "-"}
_WORDS = ("and", "or", "not", "if", "else")


def parse_sum(text: str) -> Sum:
    """A call such as `max(a, b)` comes back under its own name, whether or not there is such."""
    if len(text) > LONGEST:
        raise DiceError(f"A sum has at most {LONGEST} characters. Give a part of it a name.")
    parser = _Parser([_SPELLINGS.get(each, each) for each in _TOKEN.findall(text.lower())])
    tree = parser.whole()
    if parser.ahead:
        raise parser.fault("a sign such as + or >=, the word and, or the end")
    return tree


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens[::-1]
        self._depth = 0

    @property
    def ahead(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def fault(self, wanted: str) -> DiceError:
        found = f'"{self.ahead[:30]}"' if self.ahead else "the end"
        return DiceError(f"Expected {wanted}, and found {found}.")

    def whole(self) -> Sum:
        value = self._chain(("or",), lambda: self._chain(("and",), self._negation))
        if not self._take("if"):
            return value
        test = self._deeper(self.whole)
        self._need("else")
        return "if", test, value, self._deeper(self.whole)

    def _take(self, *tokens: str) -> str:
        return self._tokens.pop() if self.ahead in tokens else ""

    def _need(self, token: str) -> None:
        if not self._take(token):
            raise self.fault(f'"{token}"')

    def _deeper(self, part: Callable[[], Sum]) -> Sum:
        self._depth += 1
        if self._depth > DEEPEST:
            raise DiceError(f"A sum nests at most {DEEPEST} deep. Give a part of it a name.")
        tree = part()
        self._depth -= 1
        return tree

    def _chain(self, signs: tuple[str, ...], part: Callable[[], Sum]) -> Sum:
        tree = part()
        while sign := self._take(*signs):
            tree = sign, tree, part()
        return tree

    def _negation(self) -> Sum:
        return ("not", self._deeper(self._negation)) if self._take("not") else self._comparison()

    def _comparison(self) -> Sum:
        """`4 <= roll <= 5` holds if both halves do."""
        left = tree = self._terms()
        is_first = True
        while sign := self._take(*COMPARISONS):
            right = self._terms()
            tree = (sign, left, right) if is_first else ("and", tree, (sign, left, right))
            left, is_first = right, False
        return tree

    def _terms(self) -> Sum:
        return self._chain(("+", "-"), lambda: self._chain(("*", "/"), self._signed))

    def _signed(self) -> Sum:
        if not (sign := self._take("-", "+")):
            return self._atom()
        inner = self._deeper(self._signed)
        return inner if sign == "+" else -inner if isinstance(inner, int) else ("-", 0, inner)

    def _atom(self) -> Sum:
        word = self.ahead.removeprefix("@")
        if self._take("("):
            inner = self._deeper(self.whole)
            self._need(")")
            return inner
        if _DICE.fullmatch(word):
            raise DiceError(f"A sum rolls no dice, such as {word[:30]}. They go under dice.")
        if word.isdecimal():
            if int(word) > LARGEST:
                raise DiceError(f"A number is at most {LARGEST:,}.")
            self._tokens.pop()
            return int(word)
        if not word[:1].isalpha() or word in _WORDS:
            raise self.fault("a number or a name")
        self._tokens.pop()
        if not self._take("("):
            return word
        parts = [self._deeper(self.whole)]
        while self._take(","):
            parts.append(self._deeper(self.whole))
        self._need(")")
        return word, *parts
