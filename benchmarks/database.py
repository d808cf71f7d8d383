"""Fills and inspects MCM's database, through the project's own store."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from sqlalchemy import func, select

from benchmarks.rig import BenchmarkError
from mcm.core.dispatch import play_line
from mcm.core.engine.turn import Turn
from mcm.core.model.threads import MAIN
from mcm.server.world import build_world
from mcm.store import accounts, appends, rooms, search, tables
from mcm.store.database import Database
from mcm.store.migrate import open_database

LINES_A_COMMIT = 10_000


def count_events(url: str, event_type: str | None = None) -> int:
    """Like `newest_ids` it migrates nothing, so an older version can serve the database again."""
    query = select(func.count()).select_from(tables.events)
    if event_type:
        query = query.where(tables.events.c.type == event_type)
    with closing(Database(url)) as database, database.reading() as connection:
        return connection.scalar(query) or 0


def check_stored(url: str, event_type: str, sent: int) -> None:
    stored = count_events(url, event_type)
    if stored != sent:
        raise BenchmarkError(f"{sent} lines were sent, but {stored} were stored.")


def newest_ids(url: str) -> dict[str, int]:
    """The id of each room's last event, by the room's name."""
    query = select(tables.rooms.c.name, tables.rooms.c.head)
    with closing(Database(url)) as database, database.reading() as connection:
        return {row.name: row.head for row in connection.execute(query)}


def append_chat(url: str, room: str, lines: Iterator[tuple[str, str]]) -> list[int]:
    """Stores each speaker's words as the server would, and returns the events' ids."""
    return append_lines(url, room, ((name, words, MAIN) for name, words in lines))


def append_lines(url: str, room: str, lines: Iterator[tuple[str, str, str]]) -> list[int]:
    """The same for a sender, any line, and the thread that it is sent to."""
    world = build_world()
    ids: list[int] = []
    with closing(open_database(url, create=False)) as database:
        with database.reading() as connection:
            speakers = {account.name: account for account in accounts.everyone(connection)}
        while batch := list(islice(lines, LINES_A_COMMIT)):
            with database.writing() as connection:
                stored = rooms.load(connection, room, lock=True)
                assert stored is not None
                append = appends.Append(stored.id, stored.version)
                for name, line, thread in batch:
                    turn = Turn(world, stored.room, speakers[name])
                    play_line(turn, line, insisted=True, thread=thread)
                    append.add(turn)
                    ids.append(stored.room.last_id)
                appends.write(connection, [append])
    return ids


def build_search_index(url: str, room: str) -> None:
    """As a server does in its quiet moments."""
    with closing(open_database(url, create=False)) as database, database.writing() as connection:
        stored = rooms.load(connection, room)
        assert stored is not None
        while block := search.next_block(connection, stored.id):
            search.add(connection, stored.id, block)
