"""Tells CSV from a list whose entries merely hold commas, and reads its cells."""

import re

from mcm.personalities.spreadsheets import Record, separated_records
from mcm.personalities.tables.dice import DIE
from mcm.personalities.tables.model import fault_at
from mcm.personalities.tables.shapes.grids import MOST_TITLE_ROWS, Grid, grids_in
from mcm.personalities.tables.shapes.headings import is_a_roster, role_of
from mcm.personalities.tables.shapes.keys import follows, is_blank, span_of, span_or_date
from mcm.personalities.tables.shapes.markup import bare

_SPACED = "\x01"
"""Marks a cell that had a space before it, as after a comma in a sentence."""
_IGNORED = re.compile(r"""sep=.|```\w*|[-=:|,;"\s]*""")
_COMMENT = re.compile(r"""["']?#(?!["']? ?[,;|\t]\s*\S|[0-9]+[,;|\t])""")
_LIST_ITEM = re.compile(r"[-*•+◦▪](?: |$)|[0-9]+[.):] |[0-9.]+ ?[x×] ")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?: |,[0-9]{3}))")
_OPENING = re.compile(r"(?m)^[0-9]++(?=,)(?:, ?[0-9]++(?=[,.:]? |,[0-9]))*+")
_FIGURE = re.compile(r"[0-9]+(?:[.,][0-9]+)? ?%?")


def separated_grids(source: str) -> list[Grid]:
    """Empty if the text has no columns."""
    separators = "\t|;" if _lists_its_faces(source) else "\t|;,"
    tried = [(each, _records(source, each)) for each in separators if each in source]
    for test in (_has_heading, _is_numbered, _is_regular):
        for separator, records in tried:
            rows = [cells for _, cells in records if any(cells) and not cells[0].startswith("# ")]
            if rows and test(rows, separator):
                _check_quotes(source, separator)
                return [] if _is_wrapped(rows, separator) else _grids(records, separator)
    return []


def _lists_its_faces(source: str) -> bool:
    """As in `1,2 Rats` over `3,4 Bats`."""
    keys = [span_of(key) for key in _OPENING.findall(source)]
    spans = [key for key in keys if key and key.low < key.high]
    return len(spans) == len(keys) > 1 and all(map(follows, spans, spans[1:]))


def _records(source: str, separator: str) -> list[Record]:
    lines, comments = [], {}
    for number, line in enumerate(source.split("\n"), start=1):
        if is_comment := _COMMENT.match(line.strip()):
            comments[number] = ["# " + (DIE.sub("", line[:200]).strip("\"'#,;| \t") or "…")]
        lines.append("" if is_comment or _IGNORED.fullmatch(line.strip()) else line)
    text = "\n".join(lines)
    if separator == "|":
        records = [Record(n, line.rstrip("| ").split("|")) for n, line in enumerate(lines, 1)]
    else:
        text = _THOUSANDS.sub("\x02", text) if separator == "," else text
        if separator != "\t":
            text = re.sub(f'{separator} (?! *")', separator + _SPACED, text)
        records = list(separated_records(text, separator))
    return [
        Record(line, comments.get(line) or [_restored(cell, separator) for cell in cells])
        for line, cells in records
    ]


def _restored(cell: str, separator: str) -> str:
    cell = cell.replace(separator + _SPACED, separator + " ").replace("\x02", ",").strip()
    return cell if cell.strip(_SPACED + " ") else ""


def _words(cells: list[str]) -> list[str]:
    return [bare(cell.lstrip(_SPACED)) for cell in cells if cell]


def _is_key(cell: str) -> bool:
    return span_or_date(cell) is not None


def _has_heading(rows: list[list[str]], separator: str) -> bool:
    for place, cells in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        words = _words(cells)
        roles = {role_of(each) for each in words}
        if words and (_is_key(words[0]) or re.match(r"[0-9]+[.):]? [^\W\d].{20}", words[0])):
            break
        below = [each for each in rows[place + 1 :] if sum(map(bool, each)) > 1]
        if len(words) < 2 or any(len(each) > 60 for each in words):
            continue
        if cells[-1].startswith(_SPACED) and any(len(each.split()) > 3 for each in words):
            continue  # A sentence.
        if roles & {"faces", "weight", "low", "index"}:
            has_numbers = any(
                cell[:1].isdigit()
                for each in rows[place + 1 :]
                if each[1:]
                for cell in _words(each)
            )
            if not rows[place + 1 :] or "text" in roles or has_numbers:
                return True
        is_tight = not any(cell.startswith(_SPACED) for cell in cells)
        has_notes = words[-1].lower().endswith("notes") and role_of(words[-1]) == "notes"
        is_named = (
            has_notes or "" not in roles or (is_tight and roles != {""}) or is_a_roster(words)
        )
        if is_named and below and not _LIST_ITEM.match(cells[0]):
            return True
    return False


def _is_numbered(rows: list[list[str]], separator: str) -> bool:
    keyed = sum(len(words) > 1 and _is_key(words[0]) for words in map(_words, rows))
    return keyed > 0 and 2 * keyed >= len(rows)


def _is_regular(rows: list[list[str]], separator: str) -> bool:
    """Nearly every line is parted, by a separator with no space after it or around a number."""
    parted = [
        cells for cells in rows if sum(map(bool, cells)) > 1 and not _LIST_ITEM.match(cells[0])
    ]
    if len(parted) < max(2, 0.8 * (len(rows) - 1)):
        return False
    tight = [cells for cells in parted if not all(c.startswith(_SPACED) for c in cells[1:] if c)]
    with_numbers = [
        words
        for words in map(_words, parted)
        if any(_is_key(each) or _FIGURE.fullmatch(each) or is_blank(each) for each in words[1:])
    ]
    return max(len(tight), len(with_numbers)) >= max(2, 0.8 * (len(parted) - 1))


def _is_wrapped(rows: list[list[str]], separator: str) -> bool:
    """A numbered list with a tab after each number, some of whose entries run over a line."""
    words = [each for each in map(_words, rows) if each]
    start = next((n for n, each in enumerate(words) if _is_key(each[0])), len(words))
    has_loose_lines = any(len(each) == 1 and not _is_key(each[0]) for each in words[start:])
    is_weighted = any(role_of(cell) == "weight" for each in words[:start] for cell in each)
    is_narrow = all(len(each) <= 2 for each in words)
    return separator == "\t" and is_narrow and has_loose_lines and not is_weighted


def _check_quotes(source: str, separator: str) -> None:
    """A quote that is never closed would swallow the rows after it."""
    mark = re.escape(separator)
    opening = re.compile(rf'(?:^|{mark}) *+"((?:[^"]|"")*+)("?)([^{mark}\n]?)', re.MULTILINE)
    for match in opening.finditer(source) if separator != "|" else ():
        if not match[2] or ("\n" in match[1] and match[3].strip()):
            line = source.count("\n", 0, match.start()) + 1
            raise fault_at(line, 'A " opens here and is never closed. Close it, or remove it.')


def _grids(records: list[Record], separator: str) -> list[Grid]:
    marked = dict(records)
    grids = grids_in([Record(n, [c.lstrip(_SPACED) for c in cells]) for n, cells in records])
    for grid in grids:
        _join_sentences(grid, marked, separator)
    return grids


def _join_sentences(grid: Grid, marked: dict[int, list[str]], separator: str) -> None:
    """A separator with a space after it, that nobody quoted, may be part of the text."""
    spaced = {
        line: [cell.startswith(_SPACED) for cell in marked[line][-len(cells) :]]
        for line, cells in grid.records
    }
    is_airy = 2 * sum(any(each[1:2]) for each in spaced.values()) > len(spaced)
    widths = [len(cells) for _, cells in grid.records]
    if grid.heading:
        width = len(grid.heading.cells)
    else:
        has_more_keys = any(_is_key(cell) for _, cells in grid.records for cell in cells[2:])
        is_even = has_more_keys or len(set(widths)) == 1
        width = max(widths, default=0) if is_airy and is_even else 2
    for at, (line, cells) in enumerate(grid.records):
        pieces, excess = [[cell] for cell in cells[:1]], len(cells) - width
        for place, cell in enumerate(cells[1:], start=1):
            is_prose = spaced[line][place] and not _is_key(pieces[-1][0])
            if excess > 0 and is_prose and (place >= width or not is_airy):
                pieces[-1].append(cell)
                excess -= 1
            else:
                pieces.append([cell])
        grid.records[at] = Record(line, [f"{separator} ".join(each) for each in pieces])
        if grid.doubts:
            continue
        if grid.heading and excess > 0:
            grid.doubts.append(
                f"Line {line}: It has more cells than the heading, and only leaders would get "
                "those. Put quotes around text that holds the separator."
            )
        elif is_airy and not grid.heading and len(pieces) < len(cells):
            grid.doubts.append(
                f'Line {line}: Players would get what follows its second "{separator}" too. '
                "If that is a column of its own, put a heading over each."
            )
