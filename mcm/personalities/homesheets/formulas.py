"""Other tools' formulas, once their names are numbers, as plain dice."""

import re
from functools import lru_cache
from math import floor

from mcm.dice import DiceError, SystemDice, parse, roll

LONGEST = 200

_LABEL = re.compile(r"\[[^\[\]]*\]")
_SUM_IN_BRACKETS = re.compile(r"(?:floor|ceil|round|abs|max|min)?\([-+*/,.0-9]*\)")
_TERM = re.compile(r"([-+]*)((?:[*/][-+]?|[^-+])+)")
_DIE = re.compile(r"([0-9]{0,3})(d[0-9]{1,3})((?:[a-z]{1,3}[<>=]{0,2}[0-9]{0,3}){0,3})")
_NOT_A_SUM = re.compile(r"[^-+*/,.0-9()]")
_FUNCTIONS = re.compile(r"floor|ceil|round|abs|max|min")
_ADDED_BRACKET = re.compile(r"(?<![^+])\(([^()]*)\)(?![^-+])")


@lru_cache(maxsize=1024)
def worked_out(formula: str) -> str | None:
    """`(ceil(5/2))d6 + 3 + -1` is `3d6+2`, and "" is `0`. None if it is more than such a sum."""
    if len(formula) > LONGEST:
        return None
    text = "".join(_LABEL.sub("", formula).lower().replace("math.", "").split())
    while found := _SUM_IN_BRACKETS.search(text):
        before, after = text[: found.start()], text[found.end() :]
        touches_a_number = before[-1:].isdigit() or after[:1].isdigit()  # 1d6(2) is no 1d62.
        if touches_a_number or (value := _value(found[0])) is None:
            return None
        text = f"{before}{value:.6f}".rstrip("0").rstrip(".") + after
    counts: dict[str, int] = {}
    special, constant = [], 0.0
    for signs, term in _TERM.findall(_ADDED_BRACKET.sub(r"\1", text)):
        sign, die = -1 if signs.count("-") % 2 else 1, _DIE.fullmatch(term)
        if die and die[3]:
            special.append("-" * (sign < 0) + term)
        elif die:
            counts[die[2]] = counts.get(die[2], 0) + sign * int(die[1] or 1)
        elif (value := _value(term)) is None:
            return None
        else:
            constant += sign * value
    terms = special + [f"{count}{die}" for die, count in counts.items() if count]
    terms += [str(floor(constant))] * bool(floor(constant) or not terms)
    return "+".join(terms).replace("+-", "-")


def as_number(formula: str) -> int | None:
    """None if it has dice."""
    plain = worked_out(formula)
    return None if plain is None or "d" in plain else int(plain)


def plus(*terms: str | int) -> str:
    """The sum of what is plain dice already."""
    joined = "+".join(str(each) for each in terms if each).replace("+-", "-")
    return worked_out(joined) or joined


def _value(figures: str) -> float | None:
    if _NOT_A_SUM.search(_FUNCTIONS.sub("", figures)):
        return None
    try:
        expression = parse(figures)
        value = float(roll(expression, SystemDice()).total)
    except DiceError:
        return None
    return value if abs(value) <= 1e6 and not expression.comment else None
