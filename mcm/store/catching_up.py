"""What other nodes have committed to many rooms, read in three queries for all of them."""

from typing import NamedTuple

from mcm.store import bulk, log, rooms, rows
from mcm.store.database import Connection
from mcm.store.rooms import News


class Known(NamedTuple):
    """How far a node has got with a room."""

    room_id: int
    version: int
    head: int


_HEADS = "SELECT id, version, removal_version, head FROM rooms WHERE id IN (VALUES {rows})"
_CHANGES = """
    SELECT known.column1, kind, "key", value FROM (VALUES {rows}) AS known
    JOIN state ON room_id = known.column2 AND version > known.column3"""


def news_of_all(connection: Connection, asked: list[Known]) -> list[News | None]:
    """As `rooms.news` for each. That is still asked for a room in which much has happened."""
    stored = {
        row[0]: row[1:] for row in bulk.select(connection, _HEADS, {k.room_id for k in asked})
    }
    found: dict[int, News] = {}
    for number, known in enumerate(asked):
        if known.room_id in stored:
            version, removal_version, head = stored[known.room_id]
            if removal_version <= known.version < version:
                found[number] = News(version, head, {}, False, None)
    behind = [(number, asked[number].room_id, asked[number].version) for number in found]
    for number, kind, key, value in bulk.run(connection, _CHANGES, behind):
        is_readable = rows.is_readable(asked[number].room_id, kind, value)
        found[number].state[kind, key] = value if is_readable else None
    spans = [(asked[number].room_id, asked[number].head, found[number].head) for number in found]
    for news, events in zip(found.values(), log.short_spans(connection, spans), strict=True):
        news.events = events
    return [
        found[number]
        if number in found and found[number].events is not None
        else rooms.news(connection, *known, lock=False)
        for number, known in enumerate(asked)
    ]
