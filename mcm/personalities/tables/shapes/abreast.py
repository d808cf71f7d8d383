"""Several entries on one line of text: `1 Ash 4 Fir`, or `1. Ash 2. Birch 3. Elm`."""

import re

from mcm.personalities.tables.dice import TableDice
from mcm.personalities.tables.shapes.found import Found, Row
from mcm.personalities.tables.shapes.keys import DASH, Span, follows, span_of

MOST_ABREAST = 10

_NUMBER = re.compile(
    rf"(?<= )(?P<key>[0-9]{{1,4}}(?:{DASH}[0-9]{{1,4}})?)[.):]? (?:{DASH} )?(?=\S)"
)


def parted(found: Found, dice: TableDice | None) -> list[Row]:
    spans = [span for row in found.rows if (span := span_of(row.key))]
    is_whole = dice is not None and bool(spans) and max(spans).high >= dice.faces[-1]
    in_order = all(map(follows, spans, spans[1:]))
    if (is_whole and in_order) or len(spans) < len(found.rows):
        return found.rows
    rows = (
        _down(found.rows, spans[-1]) if in_order and spans[1:] else _across(found.rows, spans, dice)
    )
    if len(rows) > len(found.rows):
        top = max(span for row in rows if (span := span_of(row.key))).high
        is_plain = len(found.rows) > (2 if all(row.text[:1].isupper() for row in rows) else 4)
        if not (top == dice.faces[-1] if dice else is_plain):
            doubt = "It is taken to hold several entries. If not, name the dice, like dice=d6."
            found.doubts.append(found.at(rows[0].line, doubt))
    return rows


def _split(row: Row, after: Span) -> tuple[Row, Row, Span] | None:
    for match in _NUMBER.finditer(row.text):
        if (span := span_of(match["key"])) and follows(after, span):
            left = Row(row.line, row.key, row.text[: match.start()].rstrip(" ,;|"), row.note)
            return left, Row(row.line, match["key"], row.text[match.end() :]), span
    return None


def _down(rows: list[Row], last: Span) -> list[Row]:
    """Each column goes on from the foot of the one before. Only the last may be shorter."""
    done: list[Row] = []
    for _ in range(MOST_ABREAST):
        lefts, rights = [], []
        for row in rows:
            if not (halves := _split(row, last)):
                break
            lefts.append(halves[0])
            rights.append(halves[1])
            last = halves[2]
        has_range = bool(rights) and last.low < last.high
        if len(rights) < max(2 - has_range, len(rows) / 2):
            break
        done += lefts + rows[len(lefts) :]
        rows = rights
    return done + rows


def _across(rows: list[Row], spans: list[Span], dice: TableDice | None) -> list[Row]:
    """The numbers that are missing between two lines are within the first."""
    done: list[Row] = []
    for row, span, below in zip(rows, spans, [*spans[1:], None], strict=True):
        pieces, key, start = [], row.key, 0
        for match in _NUMBER.finditer(row.text):
            if (below and follows(span, below)) or (dice and span.high >= dice.faces[-1]):
                break
            if (inner := span_of(match["key"])) and follows(span, inner):
                pieces.append(Row(row.line, key, row.text[start : match.start()].rstrip(" ,;|")))
                key, start, span = match["key"], match.end(), inner
        if below and not follows(span, below):
            return rows
        done += [*pieces, Row(row.line, key, row.text[start:], row.note)]
    return done if len(done) > max(2, len(rows)) else rows
