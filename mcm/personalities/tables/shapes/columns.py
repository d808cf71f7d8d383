"""What each column of a grid holds: the ranges, the weights, the text or the leader's notes."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from mcm.personalities.tables.dice import DIE, die_in
from mcm.personalities.tables.shapes.grids import Grid
from mcm.personalities.tables.shapes.headings import role_of
from mcm.personalities.tables.shapes.keys import (
    Span,
    follows,
    is_a_scale,
    is_blank,
    makes_a_whole,
    span_or_date,
    starts,
)
from mcm.personalities.tables.shapes.markup import bare
from mcm.plugin import Refusal, fold, quoted

_FIGURES = re.compile(rf"(?i)(?:{DIE.pattern}|[-–+x×*/%.,()\[\] 0-9])++")
_PERCENT = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,12})?) ?%")
_MARK = re.compile(r"(?i)[tfpyn✓✔✗✘]|true|false|partly(?: true)?|partial")
_MASS = re.compile(r"(?i)[0-9½¼] ?(?:lbs?|kg|oz|g|pounds?|cn|coins|stone)\b")


@dataclass(eq=False)
class Column:
    place: int
    heading: str
    cells: list[str]
    """Those that say something, without their markup."""

    @property
    def name(self) -> str:
        return self.heading[:60] or f"column {self.place + 1}"

    @cached_property
    def role(self) -> str:
        return role_of(self.heading)

    @cached_property
    def spans(self) -> list[Span]:
        return [span for cell in self.cells if (span := span_or_date(cell))]

    @property
    def has_keys(self) -> bool:
        return bool(self.spans) and 2 * len(self.spans) >= len(self.cells)

    @cached_property
    def has_ranges(self) -> bool:
        return any(span.low != span.high for span in self.spans)

    @cached_property
    def is_a_scale(self) -> bool:
        return self.has_keys and is_a_scale(self.spans)

    @cached_property
    def names_dice(self) -> bool:
        return self.has_keys and (self.role == "faces" or bool(die_in(self.heading)))

    @cached_property
    def holds_figures(self) -> bool:
        figures = sum(_FIGURES.fullmatch(cell) is not None for cell in self.cells)
        return self.role == "count" or 2 * figures > len(self.cells)

    @cached_property
    def holds_marks(self) -> bool:
        """Such as whether a rumour is true."""
        return all(_MARK.fullmatch(cell) for cell in self.cells)

    @property
    def holds_percentages(self) -> bool:
        shares = [_PERCENT.fullmatch(cell) for cell in self.cells]
        total = sum(float(share[1].replace(",", ".")) for share in shares if share)
        return all(shares) and makes_a_whole(total)


@dataclass
class Part:
    """A column of ranges, or two with their ends, and the columns that go with it."""

    keys: tuple[Column, ...]
    others: list[Column]


@dataclass
class Plan:
    """One table. It has several parts if they are printed side by side."""

    parts: list[Part]
    by_weight: bool = False
    doubts: list[str] = field(default_factory=list)


def columns_of(grid: Grid) -> list[Column]:
    headings = grid.heading.cells if grid.heading else []
    width = max([len(headings), *(len(cells) for _, cells in grid.records)])
    columns = [Column(n, bare("".join(headings[n : n + 1])), []) for n in range(width)]
    for _, cells in grid.records:
        for column, cell in zip(columns, cells, strict=False):
            if not is_blank(text := bare(cell)):
                column.cells.append(text)
    return columns


def column_named(columns: list[Column], typed: str, option: str) -> Column:
    typed = typed.strip()
    if typed.isascii() and typed.isdigit() and len(typed) < 4 and 0 < int(typed) <= len(columns):
        return columns[int(typed) - 1]
    for column in columns:
        if fold(column.name) == fold(typed):
            return column
    known = ", ".join(f"{each.place + 1} {quoted(each.name)}" for each in columns[:12])
    raise Refusal(f"There is no column {quoted(typed)}. Choose from {known}.", argument=option)


def plan_with(columns: list[Column], *keys: Column, by_weight: bool = False) -> Plan:
    taken = {key.place for key in keys}
    others = [each for each in columns if each.cells and each.place not in taken]
    return Plan([Part(keys, others)], by_weight)


def plans_for(columns: list[Column]) -> list[Plan]:
    if ends := _ends(columns):
        return [plan_with(columns, *ends)]
    keys = _key_columns(columns)
    is_an_index = len(keys) == 1 and not keys[0].names_dice and not keys[0].has_ranges
    weights = [each for each in columns if each.role == "weight" and each.cells]
    weights = weights or [each for each in columns if each.cells and each.holds_percentages]
    if weights and (not keys or (is_an_index and keys[0].role != "faces")):
        chances = [each for each in weights if not _is_mass(each, columns)]
        if chances:
            return [plan_with(columns, chances[0], by_weight=True)]
        plan = plan_with(columns, *keys)
        plan.doubts.append(
            f"{quoted(weights[0].name)} is taken for what things weigh, so all are equally likely. "
            f"If it holds chances, add weight={weights[0].place + 1}."
        )
        return [plan]
    return _side_by_side(columns, keys) if len(keys) > 1 else [plan_with(columns, *keys)]


def _is_mass(column: Column, columns: list[Column]) -> bool:
    is_priced = any(each.role == "price" and each.cells for each in columns) and len(columns) > 2
    has_units = any(_MASS.search(cell) for cell in column.cells)
    return column.heading.lower().startswith("weight") and (is_priced or has_units)


def _ends(columns: list[Column]) -> tuple[Column, ...]:
    """Ranges in two columns, `min` and `max`."""
    by_role = {each.role: each for each in reversed(columns) if each.has_keys}
    if "low" in by_role and not any(each.names_dice and each.is_a_scale for each in columns):
        return tuple(by_role[role] for role in ("low", "high") if role in by_role)
    if len(columns) < 3:
        return ()
    low, high = columns[:2]
    if low.has_ranges or high.has_ranges or not 1 < len(low.spans) == len(high.spans):
        return ()
    spans = [Span(a.low, b.low) for a, b in zip(low.spans, high.spans, strict=True)]
    joins_up = all(map(follows, spans, spans[1:])) and all(a <= b for a, b in spans)
    return (low, high) if joins_up and not low.is_a_scale else ()


def _key_columns(columns: list[Column]) -> list[Column]:
    counts = ("count", "price", "notes")
    numeric = [each for each in columns if each.has_keys and each.role not in counts]
    numeric = [e for e in numeric if e.role != "weight" or (e.has_ranges and e.is_a_scale)]
    named = [each for each in numeric if each.names_dice]
    named = [each for each in named if each.is_a_scale] or named
    scales = [each for each in numeric if each.is_a_scale and starts(min(each.spans))]
    leftmost = [each for each in numeric if each.place == 0]
    ranged = [each for each in numeric if each.is_a_scale and each.has_ranges]
    counting = [each for each in scales if each.spans == sorted(each.spans) and each.spans[1:]]
    first = next(iter(named or leftmost or ranged or counting), None)
    if first is None:
        is_miswritten = columns[0].role == "faces" and len(columns) > 1 and columns[0].cells
        return [columns[0]] if is_miswritten and not columns[0].holds_figures else []
    keys, top = [first], max(first.spans)
    for each in numeric:
        if each is first or not each.is_a_scale:
            continue
        is_alike = fold(each.heading) == fold(first.heading) or not each.heading
        goes_on = follows(top, min(each.spans)) and each.place > keys[-1].place + 1
        is_terrain = each.has_ranges and starts(min(each.spans)) and max(each.spans).high > 3
        is_terrain = is_terrain and max(each.spans).high == max(first.spans).high
        if each.names_dice or (is_alike and goes_on) or is_terrain:
            keys.append(each)
            top = max(each.spans)
    return sorted(keys + _interleaved(keys, numeric), key=lambda each: each.place)


def _interleaved(keys: list[Column], numeric: list[Column]) -> list[Column]:
    """Those whose numbers run across the rows: 1 and 2, and below them 3 and 4."""
    first = keys[0]
    alike = [each for each in numeric if each is not first and each.heading == first.heading]
    spans = [span for each in (first, *alike) for span in each.spans]
    return alike if len(keys) == 1 and not first.is_a_scale and is_a_scale(spans) else []


def _side_by_side(columns: list[Column], keys: list[Column]) -> list[Plan]:
    """Columns of ranges that share no number are one table. Otherwise each is its own."""
    places = {key.place for key in keys}
    runs: list[list[Column]] = [[]]
    for column in columns:
        if column.place in places:
            runs.append([])
        elif column.cells:
            runs[-1].append(column)
    if not any(runs[1:-1]):
        return [Plan([Part((key,), runs[0] + runs[-1])]) for key in keys]
    plans: list[Plan] = []
    lows: set[int] = set()
    text_first = bool(runs[0]) and not runs[-1]
    for at, key in enumerate(keys):
        nearest = runs[at::-1] if text_first else runs[at + 1 :] + runs[at::-1]
        part = Part((key,), next(filter(None, nearest), []))
        own = {span.low for span in key.spans}
        if plans and 2 * len(own & lows) < len(own):
            plans[-1].parts.append(part)
            lows |= own
        else:
            plans.append(Plan([part]))
            lows = own
    return plans
