"""Makes a table of the rows that were found, or says which line is at fault."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from mcm.dice import DiceError, parse
from mcm.personalities.macros import split_at_brackets
from mcm.personalities.tables.dice import MOST_FACES, one_die
from mcm.personalities.tables.model import LONGEST_ENTRY, Table, TableEntry, nested_name
from mcm.personalities.tables.numbering import numbered
from mcm.personalities.tables.shapes.found import Found, Row
from mcm.personalities.tables.shapes.keys import makes_a_whole
from mcm.plugin import Refusal, clean, fold, quoted

LARGEST_TABLE = 200_000
MOST_ENTRIES = 1_000

_WEIGHT = re.compile(r"\+?([0-9]{1,7}(?:[.,][0-9]{1,20})?|\.[0-9]{1,6})(e[-+]?0?[0-9])? ?[%x×]?")
_RATIO = re.compile(r"([0-9]{1,4})(?: ?[/⁄] ?| in )([1-9][0-9]{0,3})")
_TOTALS = ("total", "totals", "sum", "grand total")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|N/A|NUM!|ERROR!)|Err:[0-9]{3}")


def build(found: Found) -> Table:
    """What it is unsure of joins the doubts of `found`."""
    rows = found.rows
    if not rows:
        raise Refusal("The table has no entries. Give one on each line.")
    if len(rows) > MOST_ENTRIES:
        raise Refusal(f"A table can have {MOST_ENTRIES:,} entries. Split it.", "too_large")
    if sum(len(row.text) + len(row.note) for row in rows) > LARGEST_TABLE:
        raise Refusal(f"A table can have {LARGEST_TABLE:,} characters. Split it.", "too_large")
    if linked := next((row for row in rows if "(a link" in row.text), None):
        doubt = "A link can't be followed. Write its words, or [[table NAME]] to roll on a table."
        found.doubts.append(found.at(linked.line, doubt))
    if found.keys == "weight":
        dice, entries = _by_weight(found)
    else:
        rolled, spans = numbered(found)
        dice, entries = rolled.notation, [_entry(found, row, *span) for span, row in spans]
    layout = found.layout
    noted = tuple(layout.names[place] for place in layout.notes) if layout else ()
    return Table(dice, found.keys == "weight", tuple(entries), noted=noted)


def _by_weight(found: Found) -> tuple[str, list[TableEntry]]:
    rows = found.rows
    weights = [_weight(found, row) for row in rows]
    is_a_sum = abs(weights[-1] - sum(weights[:-1])) <= weights[-1] / 100
    if rows[-1].text.lower().rstrip(":") in _TOTALS and is_a_sum:
        weights[-1] = Fraction(0)
    if not any(weights):
        raise Refusal("Every weight is 0. Give at least one entry a chance.")
    if len(rows) > 3 and weights[-1] == 100 and all(a < b for a, b in pairwise(weights)):
        found.doubts.append(
            "The numbers rise to 100, and are taken for weights. If each is the top of a range "
            "on a d100, write the ranges."
        )
    if all(row.key.endswith("%") for row in rows) and not makes_a_whole(sum(weights)):
        found.remarks.append(f"The percentages add up to {float(sum(weights)):g}, and are scaled.")
    scale = math.lcm(*(weight.denominator for weight in weights))
    entries, total = [], 0
    for row, weight in zip(rows, weights, strict=True):
        if faces := int(weight * scale):
            entries.append(_entry(found, row, total + 1, total + faces))
            total += faces
        if total > MOST_FACES:
            raise found.fault(
                row.line, f"As whole numbers, the weights pass {MOST_FACES:,}. Round or lower them."
            )
    return one_die(total).notation, entries


def _weight(found: Found, row: Row) -> Fraction:
    key = fold(row.key[:100])
    if ratio := _RATIO.fullmatch(key):
        return Fraction(int(ratio[1]), int(ratio[2]))
    match = _WEIGHT.fullmatch(key)
    if match is None:
        what = f"{quoted(row.key)} is not a weight." if row.key else "The weight is missing."
        raise found.fault(
            row.line, f"{what} Give a number such as 3, 0.5 or 25%. Or add weight=none."
        )
    if _THOUSANDS_OR_DECIMALS.fullmatch(match[1]):
        raise found.fault(
            row.line, f"{match[1]} can be read in two ways. Leave out the comma, or use a point."
        )
    weight = Fraction(match[1].replace(",", ".") + (match[2] or ""))
    # A spreadsheet saves a third as 0.333333333333333.
    near = weight.limit_denominator(10_000)
    return near if abs(near - weight) < weight / 10**9 else weight


def _entry(found: Found, row: Row, low: int, high: int) -> TableEntry:
    row = replace(row, text=clean(row.text), note=clean(row.note))
    if not row.text:
        raise found.fault(row.line, "This entry has no text. Write what the roll gives.")
    if _SHEET_ERROR.fullmatch(row.text):
        raise found.fault(row.line, f"{row.text} is a spreadsheet's error. Mend its formula.")
    if max(len(row.text), len(row.note)) > LONGEST_ENTRY:
        limit = f"An entry can have {LONGEST_ENTRY:,} characters, and so can its notes."
        raise found.fault(row.line, limit, "too_large")
    pieces = split_at_brackets(row.text)
    if any(re.search(r"(?<![\\`])\[\[", plain) for plain in pieces[::2]):
        raise found.fault(row.line, "A [[ is never closed. Write [[2d4]] or [[table NAME]].")
    tables, dice = [], []
    for bracketed in pieces[1::2]:
        if name := nested_name(bracketed):
            tables.append(name)
            continue
        try:
            dice.append(parse(bracketed).dice_count)
        except DiceError as fault:
            fix = "Double brackets hold dice, or another table: [[2d4]], [[table NAME]]."
            raise found.fault(row.line, f"{fault}\n{fix}") from None
    return TableEntry(row.line, low, high, row.text, tuple(tables), len(dice), sum(dice), row.note)
