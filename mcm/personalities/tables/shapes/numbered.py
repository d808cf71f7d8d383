"""Numbered lists, as typed or as copied from a PDF or the web: which lines start an entry."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from mcm.personalities.tables.dice import DIE, dice_in
from mcm.personalities.tables.shapes.found import Offer, Rank
from mcm.personalities.tables.shapes.keys import Span, follows, starts
from mcm.personalities.tables.shapes.lines import WEIGHTED, Key, Line
from mcm.personalities.tables.shapes.listed import listed_offers, looks_like_a_list, title_of
from mcm.personalities.tables.shapes.runs import Item, Run, is_unfinished, read_run


def is_numbered(body: list[Line], head: Line | None) -> bool:
    """Most lines start with a number, or the numbers that some start with plainly count up."""
    lines = [line for line in body if not line.level]
    keys = [line.key for line in lines if line.key]
    dice = dice_in(head.words) if head else None
    chain = _longest_chain(keys, dice.faces[0] if dice else 3)
    firm = sum(not key.is_faint for key in keys)
    weights = sum(WEIGHTED.fullmatch(line.text) is not None for line in lines)
    has_one_each = dice is not None and len(dice.faces) == len(lines)
    if head and DIE.fullmatch(head.words) and firm and not has_one_each:
        return True
    if weights and len(chain) < max(3, 2 * weights):
        return False
    if 2 * firm > len(lines) and (not has_one_each or 2 * len(chain) > len(lines)):
        return True
    if len(chain) < 2 or (len(keys) == len(lines) and not any(key.text for key in keys)):
        return False
    if all(key.mark or not key.text for key in chain) or any(
        a < b for a, b in (k.span for k in chain)
    ):
        return True
    if dice and chain[-1].span.high == dice.faces[-1] and not has_one_each:
        return True
    is_wrapped = any(is_unfinished(a.text) and not b.key for a, b in pairwise(lines) if a.key)
    is_steady = len(chain) > 0.7 * len(keys) and (len(chain) > 3 or (len(chain) > 2 and is_wrapped))
    return is_steady or len(chain) > 0.8 * len(lines)


def _longest_chain(keys: list[Key], lowest: int) -> list[Key]:
    """Numbers that follow each other from a die's lowest, whatever others lie between."""
    ending: dict[int, tuple[int, int]] = {}
    links: list[int | None] = []
    for at, key in enumerate(keys):
        low = key.span.low
        before = ending.get(low - 1) or (ending.get(low - 5) if low % 10 == 1 else None)
        links.append(before and before[1])
        if before or low <= max(lowest, 1) or low == 11:
            length = before[0] + 1 if before else 1
            ending[key.span.high] = max(ending.get(key.span.high, (0, 0)), (length, at))
    chain, link = [], max(ending.values())[1] if ending else None
    while link is not None:
        chain.append(keys[link])
        link = links[link]
    return chain[::-1]


def numbered_offers(
    body: list[Line], head: Line | None, above: list[Line]
) -> tuple[list[Offer], list[Line]]:
    """With the lines at the end, which may be the title of what comes next."""
    runs = _Cutter(_renumbered(body)).runs()
    offers = []
    for run in runs:
        own = head if run is runs[0] else None
        before = [*above, *run.above] if run is runs[0] else run.above
        run.head, run.context = own, before
        has_ranges = any(item.key.span.low < item.key.span.high for item in run.items)
        rank = Rank.ROLLED if own or has_ranges or run.mentioned else Rank.NUMBERED
        line = run.items[0].line.number
        offers.append(Offer(title_of(own, before), line, rank, partial(read_run, run)))
        for around in (run.above, run.below):
            if looks_like_a_list(around):
                offers += listed_offers(around, None, [])
    return offers, runs[-1].below[-2:] if runs else []


def _renumbered(body: list[Line]) -> list[Line]:
    """Markdown numbers a list by itself, so people write `1.` throughout."""
    keys = [line.key for line in body if line.key and line.key.mark]
    if len(keys) < 2 or any((key.written, key.mark) != ("1", ".") for key in keys):
        return body
    lines, count = [], 0
    for line in body:
        if line.key and line.key.mark:
            count += 1
            line = replace(line, key=replace(line.key, written=str(count), span=Span(count, count)))
        elif line.level or (line.after_gap and not line.indent):
            count = 0
        lines.append(line)
    return lines


@dataclass
class _Cutter:
    lines: list[Line]
    _runs: list[Run] = field(default_factory=list)
    _pending: list[Line] = field(default_factory=list)
    _is_within: bool = False
    """An entry has a numbered list of its own, which is going on."""

    def __post_init__(self) -> None:
        self._keys = [line.key for line in self.lines if line.key]
        self._is_marked = 2 * sum(bool(key.mark) for key in self._keys) > len(self._keys)
        self._stands_alone = 2 * sum(not key.text for key in self._keys) > len(self._keys)
        self._has_capitals = 2 * sum(k.text[:1].isupper() for k in self._keys) > len(self._keys)
        self._is_faint = 2 * sum(key.is_faint for key in self._keys) > len(self._keys)

    def runs(self) -> list[Run]:
        seen = 0
        for line in self.lines:
            seen += line.key is not None
            ahead = self._keys[seen : seen + 4]
            if line.key and not self._is_text(line, line.key, ahead):
                self._add(Item(line, line.key), ahead)
            else:
                self._pending.append(line)
        if self._runs:
            self._runs[-1].close(self._pending)
        return self._runs

    def _is_text(self, line: Line, key: Key, ahead: list[Key]) -> bool:
        """A title or a wrapped line can start with a number too, and a page has one."""
        is_odd = (self._is_marked and not key.mark) or (self._stands_alone and bool(key.text))
        if not self._runs:
            leads = starts(key.span) or key.written == "00"
            leads = leads or any(follows(key.span, each.span) for each in ahead)
            has_start = any(starts(each.span) for each in ahead[:2])
            return has_start and not leads and (is_odd or key.span.low == key.span.high > 9)
        last = self._runs[-1].items[-1]
        is_next = follows(last.key.span, key.span)
        if key.is_faint and key.text and not self._is_faint and self._wraps(last) and not ahead:
            return True
        if line.indent > last.line.indent + 1 and (self._is_within or not is_next):
            self._is_within = True
            return True
        comes_later = any(follows(last.key.span, each.span) for each in ahead)
        goes_on = bool(ahead) and follows(key.span, ahead[0].span)
        if goes_on and (is_next or not comes_later) and not is_odd:
            return False
        if is_next and not comes_later and (goes_on or not is_odd):
            return False
        if key.is_faint and not self._is_faint:
            return True
        if is_odd:
            return comes_later or self._stands_alone or self._wraps(last)
        return (
            not key.mark
            and (self._has_capitals or comes_later)
            and not key.text[:1].isupper()
            and self._wraps(last)
        )

    def _wraps(self, last: Item) -> bool:
        return is_unfinished((self._pending[-1] if self._pending else last.line).text)

    def _add(self, item: Item, ahead: list[Key]) -> None:
        run = self._runs[-1] if self._runs else None
        if run is None:
            self._runs.append(Run([item], self._pending))
        elif self._restarts(run, item, ahead):
            run.close(self._pending)
            self._runs.append(Run([item], run.below))
            run.below = []
        else:
            run.items[-1].more += self._pending
            run.items.append(item)
        self._pending, self._is_within = [], False

    def _restarts(self, run: Run, item: Item, ahead: list[Key]) -> bool:
        """After a title, the next table may start at 2 or 3, as one of several dice does."""
        first, last, span = run.items[0].key.span, run.items[-1].key.span, item.key.span
        if len(run.items) < 2 or not ahead or not follows(span, ahead[0].span):
            return False
        if self._pending:
            return span.low <= min(max(first.low, 3), last.high) and not follows(
                last, ahead[0].span
            )
        return span.low == first.low and (item.line.after_gap or len(run.items) > 2)
