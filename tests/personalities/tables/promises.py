"""What holds for any file. The fuzzer checks it too."""

import math

from mcm.dice import parse
from mcm.personalities.tables.dice import read_table_dice
from mcm.personalities.tables.preview import preview_data, preview_lines
from mcm.personalities.tables.reading import read_file
from mcm.personalities.tables.shapes.found import Choices
from mcm.plugin import Refusal, clean

CHOICES = [
    Choices(),
    Choices(table="2"),
    Choices(table="1", text="2,1", heading=True),
    Choices(roll="2", heading=False),
    Choices(weight="1"),
    Choices(table="1", roll="none", dice="d4"),
]


def table_or_refusal(source):
    for choices in CHOICES:
        try:
            reading = read_file(source, choices)
        except Refusal:
            return
        data = preview_data(reading, most=None)
        assert (reading.table is None) == bool(data["fault"])
        if table := reading.table:
            parse(table.dice)
            faces = read_table_dice(table.dice).faces
            assert table.entry_for(faces[0]) and table.entry_for(faces[-1])
            assert math.isclose(sum(entry["chance"] for entry in data["entries"]), 1)
            assert all(entry.text == clean(entry.text) != "" for entry in table.entries)
            assert preview_lines(reading)


def read_table(source):
    """A reading in doubt is refused."""
    reading = read_file(source, Choices())
    table = reading.whole()
    if reading.must_be_seen():
        raise Refusal(reading.doubts[0])
    return table
