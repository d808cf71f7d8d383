"""Shows a leader how a file was read."""

from mcm.personalities.phrases import cut_short
from mcm.personalities.tables.data import EntryRow, TablePreview
from mcm.personalities.tables.dice import read_table_dice
from mcm.personalities.tables.model import Table, span
from mcm.personalities.tables.reading import Reading
from mcm.plugin import quoted

SHOWN = 8
LONGEST_SHOWN = 100


def entry_rows(table: Table, most: int | None = None) -> list[EntryRow]:
    dice, rows = read_table_dice(table.dice), []
    for entry in table.entries[:most]:
        row = EntryRow(text=entry.text, chance=float(dice.chance(entry.low, entry.high)))
        if not table.weighted:
            row["roll"] = span(entry.low, entry.high)
        if entry.note:
            row["note"] = entry.note
        rows.append(row)
    return rows


def preview_data(reading: Reading, most: int | None = SHOWN) -> TablePreview:
    table, found = reading.table, reading.found
    layout = found.layout if found else None
    return TablePreview(
        dice=table.dice if table else None,
        entries=entry_rows(table, most) if table else [],
        count=len(table.entries) if table else 0,
        tables=reading.titles,
        table=_from_one(reading.chosen),
        columns=list(layout.names) if layout else [],
        text=[place + 1 for place in layout.text] if layout else [],
        roll=_from_one(layout.roll if layout else None),
        weight=_from_one(layout.weight if layout else None),
        heading=found.heading if found else None,
        remarks=found.remarks if found else [],
        doubts=reading.doubts,
        fault=reading.fault.text if reading.fault else None,
    )


def _from_one(place: int | None) -> int | None:
    return None if place is None else place + 1


def preview_lines(reading: Reading) -> list[str]:
    """Its first entries with their chances, and what else the leader should know."""
    table = reading.whole()
    lines = []
    for row in entry_rows(table, SHOWN):
        roll = f" ({row['roll']})" if "roll" in row else ""
        note = f" [leaders only: {cut_short(row['note'], LONGEST_SHOWN)}]" if "note" in row else ""
        lines.append(
            f"{_percent(row['chance'])}{roll} {cut_short(row['text'], LONGEST_SHOWN)}{note}"
        )
    if len(table.entries) > SHOWN:
        lines.append(f"…and {len(table.entries) - SHOWN} more.")
    return [*lines, *remarks_on(reading)]


def remarks_on(reading: Reading) -> list[str]:
    assert reading.found is not None
    layout, remarks = reading.found.layout, reading.found.remarks
    if not layout or not layout.notes:
        return remarks
    text = " and ".join(quoted(layout.names[place]) for place in layout.text)
    other = layout.notes[0] + 1
    return [f"Players get {text}. For another column, add one such as text={other}.", *remarks]


def _percent(chance: float) -> str:
    return "<0.01%" if 0 < chance < 0.0001 else f"{chance * 100:.3g}%"
