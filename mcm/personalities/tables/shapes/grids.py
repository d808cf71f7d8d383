"""Cuts a sheet's rows into its tables, each with its title and its heading."""

from dataclasses import dataclass, field, replace

from mcm.personalities.spreadsheets import MOST_COLUMNS, Record
from mcm.personalities.tables.dice import die_in
from mcm.personalities.tables.shapes.headings import is_a_roster, role_of
from mcm.personalities.tables.shapes.keys import Span, follows, span_of, span_or_date
from mcm.personalities.tables.shapes.markup import bare
from mcm.plugin import Refusal

MOST_TITLE_ROWS = 5
MOST_CELLS = 500_000


@dataclass
class Grid:
    records: list[Record]
    heading: Record | None = None
    above: list[str] = field(default_factory=list)
    """The titles and prose before it."""
    marked_up: bool = False
    """It is from Markdown or HTML, rather than from a spreadsheet."""
    unit: str = "Line"
    doubts: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        short = (each for each in reversed(self.above) if len(each) <= 80 and each[-1:] != ".")
        return next(short, "")

    @property
    def mentioned(self) -> str:
        return next(filter(None, map(die_in, reversed(self.above[-MOST_TITLE_ROWS:]))), "")

    def with_heading(self, wanted: bool | None) -> "Grid":
        if wanted and not self.heading and self.records:
            return replace(self, heading=self.records[0], records=self.records[1:])
        if wanted is False and self.heading:
            return replace(self, heading=None, records=[self.heading, *self.records])
        return self


@dataclass(frozen=True)
class _Seen:
    record: Record
    filled: list[str]
    """The cells that are not empty, without their markup."""
    key: Span | None
    """Of the first of those."""
    after_gap: bool

    @property
    def is_comment(self) -> bool:
        return len(self.filled) == 1 and self.filled[0].startswith("# ")

    @property
    def is_lone(self) -> bool:
        return len(self.filled) == 1 and self.key is None

    @property
    def names_columns(self) -> bool:
        roles = [role_of(cell) for cell in self.filled]
        if self.key or len(roles) < 2:
            return False
        has_numbers = any(span_of(cell) for cell in self.filled)
        return roles[0] == "faces" or (not has_numbers and (any(roles) or is_a_roster(self.filled)))


def grids_in(records: list[Record], ruled: frozenset[int] = frozenset()) -> list[Grid]:
    """`ruled` has the lines that the file marks as headings. A cell `# …` alone is a comment."""
    rows = _seen(records)
    grids: list[Grid] = []
    first: _Seen | None = None
    last: _Seen | None = None
    pending: list[_Seen] = []
    for at, row in enumerate(rows):
        after = rows[at + 1] if at + 1 < len(rows) else None
        is_ruled = row.record.line in ruled
        if row.is_comment or (row.is_lone and not (is_ruled and not (after and after.key))):
            pending.append(row)
            continue
        goes_on = last and last.key and after and after.key and follows(last.key, after.key)
        if goes_on and _is_page_break(grids[-1], row):
            pending = []
            continue
        is_apart = bool(pending) or row.after_gap
        if not grids or is_ruled or _starts_anew(grids[-1], first, row, after, is_apart):
            above = [each.filled[0].removeprefix("# ") for each in _titles(grids, pending)]
            if grids and _is_a_title_block(grids[-1], first) and row.names_columns:
                titles = grids.pop()
                above = [*titles.above, *(bare(" ".join(r.cells)) for r in titles.records), *above]
            grids.append(Grid([], above=above))
            first = last = None
            pending = []
            if _is_heading(row, rows[at + 1 : at + 4], is_ruled):
                grids[-1].heading = row.record
                continue
        grids[-1].records += [each.record for each in pending if not each.is_comment]
        grids[-1].records.append(row.record)
        first, last, pending = first or row, row, []
    if left := [each.record for each in pending if not each.is_comment]:
        grids = grids or [Grid([])]
        grids[-1].records += left
    return [_without_margin(grid) for grid in grids]


def _seen(records: list[Record]) -> list[_Seen]:
    rows, after_gap = [], False
    for line, cells in records:
        if len(cells) > MOST_COLUMNS:
            raise Refusal(f"A table can have {MOST_COLUMNS} columns. Delete some.", "too_large")
        cells = [" ".join(cell.split()) for cell in cells]
        if filled := [text for cell in cells if cell and (text := bare(cell))]:
            key = span_or_date(filled[0])
            rows.append(_Seen(Record(line, cells), filled, key, after_gap))
        after_gap = not filled
    if len(rows) * max((len(row.record.cells) for row in rows), default=0) > MOST_CELLS:
        raise Refusal(f"A file can have {MOST_CELLS:,} cells. Split it.", "too_large")
    return rows


def _titles(grids: list[Grid], pending: list[_Seen]) -> list[_Seen]:
    """Lone cells before a table. Those that hang on to the one before it go back to that."""
    end = next((n for n, row in enumerate(pending) if row.after_gap or row.is_comment), None)
    end = max(0, len(pending) - 1) if end is None else end
    if not grids:
        return pending
    grids[-1].records += [each.record for each in pending[:end]]
    return pending[end:]


def _is_page_break(grid: Grid, row: _Seen) -> bool:
    return grid.heading is not None and row.record.cells == grid.heading.cells


def _is_a_title_block(grid: Grid, first: _Seen | None) -> bool:
    if grid.heading and not grid.records:
        grid.above.append(bare(" ".join(grid.heading.cells)))
        return True
    is_short = len(grid.records) <= MOST_TITLE_ROWS
    return is_short and not grid.heading and not (first and first.key)


def _starts_anew(
    grid: Grid, first: _Seen | None, row: _Seen, after: _Seen | None, is_apart: bool
) -> bool:
    is_numbered = first is not None and first.key is not None
    if not row.key and row.names_columns:
        roles = {role_of(cell) for cell in row.filled}
        is_at_top = not grid.records or (not grid.heading and len(grid.records) <= MOST_TITLE_ROWS)
        names_chances = not roles.isdisjoint(("faces", "weight", "low", "index"))
        if names_chances and (is_numbered or is_apart or is_at_top):
            return True
    if not (first and first.key):
        return False
    if grid.heading and role_of(next(filter(None, grid.heading.cells))) == "weight":
        return False
    again = row.key if is_apart and row.key else after.key if after and not row.key else None
    return again is not None and again.low <= max(first.key.low, 1)


def _is_heading(row: _Seen, below: list[_Seen], is_ruled: bool) -> bool:
    cells = [bare(cell) for cell in row.record.cells]
    under = [[bare(cell) for cell in each.record.cells] for each in below if not each.is_lone]
    if row.key:  # Numbers head columns only beside an empty corner.
        return bool(under) and not cells[0] and all(each[0] for each in under)
    if row.names_columns or is_ruled:
        return True
    has_numbers = any(span_of(cell) for cell in cells)
    numbers_below = (
        all("".join(each[n : n + 1])[:1].isdigit() for each in under)
        for n, cell in enumerate(cells)
        if not cell[:1].isdigit()
    )
    return bool(under) and not has_numbers and any(numbers_below)


def _without_margin(grid: Grid) -> Grid:
    every = [*filter(None, [grid.heading]), *grid.records]
    margin = min(next(n for n, cell in enumerate(cells) if cell) for _, cells in every)
    grid.records = [Record(line, cells[margin:]) for line, cells in grid.records]
    grid.heading = grid.heading and Record(grid.heading.line, grid.heading.cells[margin:])
    return grid
