"""Foundry's RollTable. Up to version 12 a result has `text`, and since then a name and more."""

import re
from functools import partial
from itertools import pairwise
from typing import Any

from mcm.personalities.tables.dice import dice_or_none
from mcm.personalities.tables.model import LONGEST_ENTRY
from mcm.personalities.tables.shapes.found import Choices, Found, Offer, Rank, Row, no_columns
from mcm.personalities.tables.shapes.markup import bare, plain
from mcm.plugin import Refusal, clean

MOST_AT_ONCE = 20

_WHOLE = re.compile(r"(-?[0-9]{1,7})(?:\.0)?")

Document = dict[str, Any]


def is_roll_table(value: Document) -> bool:
    results = value.get("results")
    if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
        return False
    if any("result" in each for each in results):  # Foundry has no such field.
        return False
    return "formula" in value or any(isinstance(each.get("range"), list) for each in results)


def foundry_offer(table: Document, place: int) -> Offer:
    return Offer(bare(_words(table.get("name"))), place, Rank.ROLLED, partial(_read, table))


def _words(value: object) -> str:
    is_plain = isinstance(value, str | int | float) and not isinstance(value, bool)
    return clean(str(value)) if is_plain else ""


def _read(table: Document, choices: Choices) -> Found:
    no_columns(choices)
    formula = choices.dice or _words(table.get("formula")).strip()
    results = table["results"]
    found = Found("faces", [], formula, unit="Result")
    if table.get("replacement") is False:
        found.remarks.append("Foundry draws each of these only once. Here one can come up again.")
    has_weights = any("weight" in each for each in results)
    if (not formula and has_weights) or not any(each.get("range") for each in results):
        # With no formula, Foundry makes the ranges anew from the weights.
        found.keys, found.die = "weight", ""
        found.rows = [_row(n, _words(r.get("weight")) or "1", r) for n, r in enumerate(results, 1)]
        return found
    ranged = [(*_range(found, n, each), _row(n, "", each)) for n, each in enumerate(results, 1)]
    stretches = _stretches(found, ranged)
    found.rows = [
        Row(row.line, f"{low} to {high}", row.text, row.note) for low, high, row in stretches
    ]
    dice = dice_or_none(formula)
    if dice and dice.count == 1 and stretches:
        first, last = dice.faces[0], dice.faces[-1]
        sizes = [max(0, min(high, last) - max(low, first) + 1) for low, high, _ in stretches]
        if 0 < sum(sizes) < len(dice.faces):
            found.keys, found.die = "weight", ""
            found.rows = [
                Row(row.line, str(size), row.text, row.note)
                for size, row in zip(sizes, found.rows, strict=True)
            ]
            found.doubts.append(
                f"Some totals of {formula} have no result. As in Foundry, which rolls those again, "
                "the others share their chance."
            )
    return found


def _row(place: int, key: str, result: Document) -> Row:
    name, more = _words(result.get("name")), _words(result.get("description"))
    if text := _words(result.get("text")):
        return Row(place, key, *plain(text, exported=True))
    name, (more, secret) = plain(name, exported=True)[0], plain(more, exported=True)
    text = more if more.startswith(name) else ": ".join(filter(None, (name, more)))
    return Row(place, key, text, secret)


def _range(found: Found, place: int, result: Document) -> tuple[int, int]:
    ends = result.get("range")
    matches = [_WHOLE.fullmatch(_words(end)) for end in ends] if isinstance(ends, list) else []
    numbers = [int(match[1]) for match in matches if match]
    if len(matches) == len(numbers) == 2 and numbers[0] <= numbers[1]:
        return numbers[0], numbers[1]
    raise found.fault(place, "Its range must be two whole numbers, the lower first, like [1, 3].")


def _stretches(found: Found, ranged: list[tuple[int, int, Row]]) -> list[tuple[int, int, Row]]:
    """Where ranges overlap, Foundry gives all their results at once."""
    waiting = sorted(ranged, key=lambda each: (each[0], each[2].line), reverse=True)
    edges = sorted({edge for low, high, _ in ranged for edge in (low, high + 1)})
    stretches, shared = [], 0
    active: list[tuple[int, int, Row]] = []
    for low, after in pairwise(edges):
        active = [each for each in active if each[1] >= low]
        while waiting and waiting[-1][0] == low:
            active.append(waiting.pop())
        rows = [row for _, _, row in active]
        if len(rows) > MOST_AT_ONCE:
            raise Refusal(f"More than {MOST_AT_ONCE} results share the total {low}. Part them.")
        if rows:
            shared = shared or (rows[-1].line if rows[1:] else 0)
            text, note = (
                "; ".join(filter(None, (getattr(r, f)[: LONGEST_ENTRY + 1] for r in rows)))
                for f in ("text", "note")
            )
            stretches.append((low, after - 1, Row(rows[-1].line, "", text, note)))
    if shared:
        doubt = "Its range overlaps another. As in Foundry, such a total gives both results."
        found.doubts.append(found.at(shared, doubt))
    return stretches
