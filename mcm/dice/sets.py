"""Puts Avrae's sets, and Roll20's groups of one entry, into our own notation."""

import re
from itertools import pairwise

from .bounds import Measurer
from .cursor import Cursor, Mark
from .tree import (
    Chain,
    Dice,
    Explode,
    Group,
    Keep,
    Labelled,
    Node,
    Reroll,
    Tally,
    Target,
    Unique,
    has_dice,
    stays_one_die,
)

_SELECTIONS = re.compile(r"(?:[kp][hl<>]?[0-9]+)*")
_SELECTION = re.compile(r"([kp])([hl<>]?)([0-9]+)")
_DECIMAL_COMMA = re.compile(r"\([0-9]+,[0-9]+\)")
_COUNT = re.compile(r"(?:[0-9]*|\([-+*/0-9()]+\))(?=d)")


def rewrite_set(cursor: Cursor, mark: Mark, entries: tuple[Node, ...]) -> None:
    """At the end of `(1d6,1d8)`. There k3 keeps the 3s, and a comparison takes the total."""
    is_a_decimal = _DECIMAL_COMMA.fullmatch(cursor.plain, mark.at, cursor.at)
    group = "{" + cursor.since(mark)[1:-1].removesuffix(",") + "}"
    selections = _SELECTION.findall(cursor.skip(_SELECTIONS))
    if is_a_decimal and not selections:
        raise cursor.refuse(
            "This could be a decimal, or two numbers to add.", "Type 1.5, or 1+5.", mark.at
        )
    if len(entries) == 1 and selections and has_dice(entries[0]):
        raise cursor.refuse(
            "A set keeps or drops whole entries, and this one has a single entry.",
            "Put the modifier on the dice, as in 4d6kh3.",
            mark.at,
        )
    for (first, side, _), (second, other, _) in pairwise(selections):
        ranks = [each for each in (side, other) if each in ("h", "l")]
        if first == second and ranks and (first == "k" or side == other):
            raise cursor.refuse(
                "Avrae takes what either of these selects, and here they would work in turn.",
                "Say what is dropped, or use braces to keep in turn: {1d6,1d8,1d10}kh2kl1.",
                mark.at,
            )
    group += "".join(f"{word}{how or '='}{number}" for word, how, number in selections)
    cursor.rewrite(mark, f"({group})" if cursor.sees_comparison() else group)


def pooled(group: Group, text: str, entry: Node) -> str | None:
    """What a group of one is, when it works on the dice inside; None if that is not clear.

    `entry` is its entry, as read from `text`.
    """
    if not isinstance(entry, Chain) or entry.signs[0] not in "+-":
        entry = Chain((entry,), (), 0)
    terms: list[tuple[Dice, str]] = []
    added = 0
    for sign, operand in zip(("+", *entry.signs), entry.operands, strict=True):
        bare = operand.inner if isinstance(operand, Labelled) else operand
        if isinstance(bare, Dice) and sign == "+" and not bare.tally:
            terms.append((bare, f"[{operand.label}]" if isinstance(operand, Labelled) else ""))
        elif has_dice(bare) or not isinstance(value := Measurer(text).measure(bare).low, int):
            return None
        else:
            added += value if sign == "+" else -value
    keeps = [each for each in group.keeps if isinstance(each, Keep)]
    if len(keeps) < len(group.keeps) or (len(terms) > 1 and group.tally and (added or not keeps)):
        return None
    dice = _closed(text, terms[0][0]) if len(terms) == 1 else _one_by_one(text, terms)
    if dice is None:
        return None
    dice += "".join(map(_keep, keeps)) + (_count(group.tally, added) if group.tally else "")
    dice += terms[0][1] if len(terms) == 1 else ""
    return f"({dice}{added:+})" if added and not group.tally else dice


def _closed(text: str, dice: Dice) -> str | None:
    """The term, with no last modifier that would take a comparison after it for its target."""
    written = text[dice.at : dice.end]
    if not dice.modifiers or written.endswith((*"0123456789)", "s", "sa", "sd")):
        return written
    match dice.modifiers[-1]:
        case Explode(on=faces):
            return f"{written}{faces.high}"
        case Reroll(on=faces):
            return f"{written}={faces.low}"
        case Unique():
            return None
    return f"{written}1"


def _one_by_one(text: str, terms: list[tuple[Dice, str]]) -> str | None:
    entries: list[str] = []
    for dice, label in terms:
        count = _COUNT.match(text, dice.at)
        if count is None or not all(map(stays_one_die, dice.modifiers)):
            return None
        many = dice.count if isinstance(dice.count, int) else Measurer(text).measure(dice.count).low
        entries += [text[count.end() : dice.end] + label] * int(many)
    return "{" + ",".join(entries) + "}"


def _keep(keep: Keep) -> str:
    side = "m" if keep.middle else "h" if keep.highest else "l"
    return f"{'d' if keep.drop else 'k'}{side}{keep.number}"


def _count(tally: Tally, added: int) -> str:
    def of_the_die(target: Target) -> str:
        return f"{target.sign}{'=' * (target.sign in ('<', '>'))}{target.number - added}"

    return of_the_die(tally.success) + (f"f{of_the_die(tally.failure)}" if tally.failure else "")
