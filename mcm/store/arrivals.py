"""Stores a room that comes from a file, in commits too short to hold up a running server.

Its rows go in under a number that no room has, where nothing reads them. One last commit then
gives the number its row in `rooms`. A note in `meta` says when the arrival last wrote, so that
what a killed one left can be swept away.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Table, delete, insert, select, tuple_, update

from mcm.core.model.members import MEMBERS, PUBLIC
from mcm.core.model.names import fold, skeleton
from mcm.core.model.room import Room
from mcm.store import bulk, files, meta, rooms, tables
from mcm.store.appends import ADD_EVENTS, EventRow
from mcm.store.database import Connection, Database, StoreError, upsert

BATCH_ROWS = 1024
BATCH_BYTES = 1 << 20
ABANDONED_SECONDS = 60

_NOTE = "arriving:"
_GIVEN_UP = "0"
_FOUND_WITHOUT_A_ROOM = (MEMBERS.kind, PUBLIC.kind)
_SWEPT_AT_ONCE = {tables.events: BATCH_ROWS, tables.state: 256, tables.files: 16}
_ADD_STATE = 'INSERT INTO state (room_id, kind, "key", value, version) VALUES {rows}'
_VERSION = 1


class Arrival:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._events: list[EventRow] = []
        self._state: list[tuple[int, str, str, str, int]] = []
        self._chunks: list[tuple[str, files.Chunk]] = []
        self._bytes = 0
        with database.writing() as connection:
            # Both engines never give a room's number out again. No name has a space.
            self.room_id = rooms.add(connection, f" {secrets.token_hex(8)}", "").id
            connection.execute(delete(tables.rooms).where(tables.rooms.c.id == self.room_id))
            meta.put(connection, self._note, str(int(time.time())))
            if database.path:
                # A checkpoint keeps other writers out, so ours must be short.
                connection.exec_driver_sql("PRAGMA wal_autocheckpoint = 1000")

    def add_event(self, event_id: int, type: str, body: str, thread: str | None) -> None:
        self._events.append((self.room_id, event_id, type, body, thread))
        self._count(len(body))

    def add_chunk(self, key: str, chunk: files.Chunk) -> None:
        self._chunks.append((key, chunk))
        self._count(len(chunk[2]))

    @contextmanager
    def opening(self, room: Room, creator_id: str) -> Iterator[tuple[Connection, rooms.StoredRoom]]:
        """Store the state, and give the transaction in which the room comes to be."""
        last = []
        for kind, values in room.state.items():
            for key, value in values.items():
                if kind in _FOUND_WITHOUT_A_ROOM:
                    last.append((self.room_id, kind, key, value, _VERSION))
                else:
                    self._state.append((self.room_id, kind, key, value, _VERSION))
                    self._count(len(value))
        self._flush()
        name = room.name
        row = {"id": self.room_id, "name": name, "folded": fold(name), "skeleton": skeleton(name)}
        counts = {"version": _VERSION, "removal_version": 0, "head": room.last_id}
        with self._writing() as connection:
            adding = upsert(connection, tables.rooms).on_conflict_do_nothing()
            row |= {"creator_id": creator_id, **counts}
            if connection.scalar(adding.returning(tables.rooms.c.id), row) is None:
                raise StoreError(f"Someone has just opened a room like {name}. Use --as NAME.")
            bulk.run(connection, _ADD_STATE, last)
            meta.remove(connection, self._note)
            yield connection, rooms.StoredRoom(self.room_id, _VERSION, room)

    def give_up(self) -> None:
        """Take out what it has stored, unless the room has come to be."""
        with suppress(StoreError):  # A later sweep will.
            with self._database.writing() as connection:
                _set_note(connection, self._note, _GIVEN_UP)
            sweep(self._database)

    @property
    def _note(self) -> str:
        return f"{_NOTE}{self.room_id}"

    def _count(self, size: int) -> None:
        self._bytes += size
        rows = len(self._events) + len(self._state) + len(self._chunks)
        if rows >= BATCH_ROWS or self._bytes >= BATCH_BYTES:
            self._flush()

    def _flush(self) -> None:
        with self._writing() as connection:
            bulk.run(connection, ADD_EVENTS, self._events)
            bulk.run(connection, _ADD_STATE, self._state)
            for key, chunk in self._chunks:
                files.add(connection, self.room_id, key, [chunk])
        self._events, self._state, self._chunks, self._bytes = [], [], [], 0

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with briefly(self._database) as connection:
            if not _set_note(connection, self._note, str(int(time.time()))):
                raise StoreError(
                    f"The import stood still for over {ABANDONED_SECONDS} seconds, and was taken "
                    "for a killed one. Run it again."
                )
            yield connection


@contextmanager
def briefly(database: Database) -> Iterator[Connection]:
    """One of many transactions in a row. After each, a waiting server gets SQLite's lock."""
    with database.writing() as connection:
        began = time.monotonic()
        yield connection
    if database.path:
        time.sleep(min(0.1, 0.002 + (time.monotonic() - began) / 2))


def notice_nothing_until(
    connection: Connection, room_id: int, account_ids: list[str], event_id: int
) -> None:
    """Nobody's phone should ring for what was said before the room was theirs here."""
    cursors = tables.notice_cursors
    for account_id in account_ids:
        place = {"account_id": account_id, "room_id": room_id}
        connection.execute(delete(cursors).filter_by(**place))
        connection.execute(insert(cursors).values(looked=event_id, **place))


def sweep(database: Database) -> None:
    more = True
    while more:
        with briefly(database) as connection:
            more = sweep_some(connection)


def sweep_some(connection: Connection) -> bool:
    """Remove a few rows of an abandoned arrival. False if there was none."""
    notes = tables.meta.c
    query = select(notes.name, notes.value).where(notes.name.startswith(_NOTE)).with_for_update()
    for name, wrote in connection.execute(query.order_by(notes.name)).all():
        if int(wrote) < time.time() - ABANDONED_SECONDS:
            meta.put(connection, name, _GIVEN_UP)
            room_id = int(name.removeprefix(_NOTE))
            if not any(_remove_some(connection, table, room_id) for table in _SWEPT_AT_ONCE):
                meta.remove(connection, name)
            return True
    return False


def _remove_some(connection: Connection, table: Table, room_id: int) -> bool:
    keys = list(table.primary_key)
    some = select(*keys).where(table.c.room_id == room_id).limit(_SWEPT_AT_ONCE[table])
    return connection.execute(delete(table).where(tuple_(*keys).in_(some))).rowcount > 0


def _set_note(connection: Connection, name: str, value: str) -> bool:
    """False if the arrival has been given up, or is over."""
    notes = tables.meta.c
    setting = update(tables.meta).where(notes.name == name, notes.value != _GIVEN_UP)
    return connection.execute(setting.values(value=value)).rowcount > 0
