"""Reads a file as one table, by what the leader has chosen."""

from dataclasses import dataclass, field, replace

from mcm.personalities.plurals import counted
from mcm.personalities.tables.building import build
from mcm.personalities.tables.model import Table
from mcm.personalities.tables.shapes.finding import find_tables
from mcm.personalities.tables.shapes.found import Choices, Found, Offer
from mcm.plugin import Refusal, fold, quoted

LARGEST_SOURCE = 2_000_000
MOST_TABLES = 500
MOST_NAMED = 30


@dataclass
class Reading:
    """As far as it got: a leader who knows the tables and columns can choose others."""

    titles: list[str] = field(default_factory=list)
    chosen: int | None = None
    found: Found | None = None
    table: Table | None = None
    fault: Refusal | None = None

    @property
    def doubts(self) -> list[str]:
        return [*self.found.doubts, *self.found.cautions] if self.found else []

    def must_be_seen(self, sure: bool | None = None) -> bool:
        """Before it is kept. One who is not `sure` wants to see the cautions too."""
        if sure is None:
            return bool(self.found and self.found.doubts)
        return not sure and bool(self.doubts)

    def whole(self) -> Table:
        if self.table is None:
            assert self.fault is not None
            raise self.fault
        return self.table


def read_file(source: str, choices: Choices) -> Reading:
    """Refuses a file that has no table at all. Any other fault is the reading's."""
    if len(source.encode(errors="replace")) > LARGEST_SOURCE:
        raise Refusal(f"A table's file can have {LARGEST_SOURCE:,} bytes. Split it.", "too_large")
    offers = find_tables(source)
    if not offers:
        raise Refusal("The table has no entries. Give one on each line; # starts a comment.")
    if len(offers) > MOST_TABLES:
        raise Refusal(f"A file can hold {MOST_TABLES} tables. Split it.", "too_large")
    reading = Reading([offer.title[:80] for offer in offers])
    try:
        reading.chosen = _choose(offers, choices)
        reading.found = found = offers[reading.chosen].read(choices)
        if len(offers) > 1 and not _is_chosen(offers, choices):
            found.doubts.append(f"This is table {reading.chosen + 1}. {_offered(offers)}")
        if choices.dice:
            _roll_with(found, choices.dice)
        reading.table = build(found)
    except Refusal as refusal:
        reading.fault = refusal
    return reading


def _is_chosen(offers: list[Offer], choices: Choices) -> bool:
    """Among the columns of one grid, choosing the column is choosing the table."""
    share_a_grid = len({offer.line for offer in offers}) == 1
    return bool(choices.table or (share_a_grid and (choices.roll or choices.weight)))


def _choose(offers: list[Offer], choices: Choices) -> int:
    if choices.table:
        return _named(offers, choices.table)
    best = max(offer.rank for offer in offers)
    places = [place for place, offer in enumerate(offers) if offer.rank == best]
    if len(places) > 1 and not _is_chosen(offers, choices):
        raise Refusal(_offered(offers), argument="table")
    return places[0]


def _named(offers: list[Offer], typed: str) -> int:
    if typed.isascii() and typed.isdigit() and len(typed) < 5 and 0 < int(typed) <= len(offers):
        return int(typed) - 1
    wanted, titles = fold(typed), [fold(offer.title[:200]) for offer in offers]
    places = [place for place, title in enumerate(titles) if title == wanted]
    places = places or [place for place, title in enumerate(titles) if wanted in title]
    if len(places) != 1:
        how_many = "More than one" if places else "No"
        fault = f"{how_many} table is called {quoted(typed)}. {_offered(offers)}"
        raise Refusal(fault, argument="table")
    return places[0]


def _offered(offers: list[Offer]) -> str:
    names = [
        f"{place} {quoted(offer.title) if offer.title else '(no title)'}"
        for place, offer in enumerate(offers[:MOST_NAMED], start=1)
    ]
    more = ", …" if len(offers) > MOST_NAMED else ""
    count = counted(len(offers), "table")
    return f"The file holds {count}: {', '.join(names)}{more}. Choose one, as in table=1."


def _roll_with(found: Found, dice: str) -> None:
    if found.keys == "weight":
        if any(row.key != "1" for row in found.rows):
            raise Refusal("This table goes by weights. Leave out dice=.", argument="dice")
        found.rows = [replace(row, key="") for row in found.rows]
    found.keys, found.die = "faces", dice
