"""Bringing a table in: `*table add`, and `*table check`, which keeps nothing."""

from mcm.personalities.tables.commands import Access, add_table, personality
from mcm.personalities.tables.preview import preview_data, preview_lines
from mcm.personalities.tables.reading import LARGEST_SOURCE, Reading, read_file
from mcm.personalities.tables.shapes.found import Choices
from mcm.plugin import Body, Name, Turn

_OPTIONS = "[table=N] [text=COLUMN] [roll=COLUMN] [weight=COLUMN] [heading=yes|no] [dice=DICE]"
_CHARACTER_WORK = 5

MOST_SENT = personality.limit(
    "table-file-bytes", LARGEST_SOURCE, "bytes of a table's file, as sent"
)


@personality.command(
    "*table add",
    example="*table add loot",
    usage=f"NAME [open|closed|hidden] {_OPTIONS} [sure=yes|no]",
    secret=True,
    body_limit=MOST_SENT,
)
def add(
    turn: Turn,
    name: Name,
    access: Access | None,
    body: Body,
    *,
    table: str | None = None,
    text: str | None = None,
    roll: str | None = None,
    weight: str | None = None,
    heading: bool | None = None,
    dice: str | None = None,
    sure: bool | None = None,
) -> None:
    """Store a random table, or replace one. Its entries follow, one a line.

    Start each with a range (1-3 Goblins), a weight (3x Goblins) or neither. A first line such as
    2d6 names the dice. CSV, Markdown, and the exports of Foundry and Roll20 work too. An entry can
    hold [[2d4]] and [[table NAME]]. The options are those of *table check.

    If it is unclear how to read the table, you are asked to send it again, unless you add sure=yes.
    A plain list is kept at once, unless you add sure=no.

    Players can roll on a closed table, the default, and can also read an open one. They get no sign
    of a hidden one.
    """
    reading = _read(turn, body, Choices(table, text, roll, weight, heading, dice))
    warnings = [] if sure else reading.doubts
    add_table(turn, name, reading.whole(), access, [*preview_lines(reading), *warnings])
    if reading.must_be_seen(sure):
        turn.hold_back(f"this may be misread.\n{_described(reading)}\nNothing is kept yet.")


@personality.command(
    "*table check",
    example="*table check table=2",
    usage=_OPTIONS,
    secret=True,
    body_limit=MOST_SENT,
)
def check(
    turn: Turn,
    body: Body,
    *,
    table: str | None = None,
    text: str | None = None,
    roll: str | None = None,
    weight: str | None = None,
    heading: bool | None = None,
    dice: str | None = None,
) -> None:
    """See how the table on the lines below would be read, and keep nothing.

    If the text holds several tables, table= chooses one. text= names the column that players get.
    roll= names the column of ranges, and weight= the column of weights. Give a column's number, its
    heading, or `none`. heading= says whether the first line is a heading, and dice= names the dice.
    """
    reading = _read(turn, body, Choices(table, text, roll, weight, heading, dice))
    told = f"It can't be kept so. {reading.fault.text}" if reading.fault else _described(reading)
    turn.reply_secret(told, preview_data(reading))


def _read(turn: Turn, body: str, choices: Choices) -> Reading:
    turn.foresee(len(body) * _CHARACTER_WORK)
    return read_file(body, choices)


def _described(reading: Reading) -> str:
    summary = f"It reads as {reading.whole().summary}:"
    return "\n".join([summary, *preview_lines(reading), *reading.doubts])
