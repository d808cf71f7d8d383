"""Writes decided turns: many rooms' events and state in one transaction."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import bindparam, delete, update

from mcm.core.engine.turn import Turn
from mcm.core.model.events import Event, as_undone
from mcm.core.model.room import Slot
from mcm.core.model.stored_files import FILES
from mcm.core.model.threads import THREADS
from mcm.store import bulk, files, log, marks, receipts, tables
from mcm.store.database import Connection
from mcm.store.rows import decode_event
from mcm.store.threads import filed_under

_encode = msgspec.json.Encoder().encode


EventRow = tuple[int, int, str, str, str | None]
"""A row of the events table: room, id, type, body and thread."""


class Append:
    """All that one room adds in one commit, decided against `version`."""

    __slots__ = (
        "changes",
        "events",
        "keys",
        "marks",
        "receipts",
        "rewrites",
        "room_id",
        "undone",
        "version",
    )

    def __init__(self, room_id: int, version: int = 0) -> None:
        self.room_id = room_id
        self.version = version
        self.events: list[EventRow] = []
        self.rewrites: list[EventRow] = []
        self.undone: tuple[int, ...] = ()
        self.changes: dict[Slot, str | None] = {}
        self.keys: list[receipts.Key] = []
        """Request keys that the decisions took to be unused."""
        self.receipts: list[receipts.Receipt] = []
        self.marks: list[marks.Mark] = []

    def add(self, turn: Turn) -> int:
        """Return the bytes that the turn writes. Adds nothing if it could not be read back."""
        events, size = self._rows(turn, turn.events)
        if turn.changes or turn.rewrites:
            rewrites, rewritten = self._rows(turn, turn.rewrites)
            size += rewritten
            for (_, key), value in turn.changes.items():
                size += _size(key) + _size(value or "")
            self.rewrites += rewrites
            self.undone += turn.undone
            self.changes |= turn.changes
        self.events += events
        return size

    @property
    def changes_room(self) -> bool:
        return bool(self.events or self.changes or self.rewrites)

    def _rows(self, turn: Turn, events: Sequence[Event]) -> tuple[list[EventRow], int]:
        rows, size, has_threads = [], 0, bool(turn.room.state.get(THREADS.kind))
        for event in events:
            body = _encode(event)
            if event is not turn.post:
                decode_event(body)  # What can't be read back would be acknowledged and never shown.
            size += len(body)
            thread = filed_under(event, has_threads)
            rows.append((self.room_id, event.id, event.type, body.decode(), thread))
        return rows, size


def _size(text: str) -> int:
    """Raises for text that is no Unicode."""
    return len(text) if text.isascii() else len(text.encode())


def write_unless_stale(connection: Connection, appends: list[Append]) -> set[int]:
    """Write the appends whose decisions still hold. Return the ids of the other rooms."""
    check = _STALE_ROOMS[connection.dialect.name]
    decided = [(append.room_id, append.version) for append in appends]
    stale = {room_id for (room_id,) in bulk.run(connection, check, decided)}
    if keys := [(key, append.room_id) for append in appends for key in append.keys]:
        used = set(receipts.find(connection, [key for key, _ in keys]))
        for key, room_id in keys:
            if key in used:
                stale.add(room_id)
            used.add(key)
    write(connection, [append for append in appends if append.room_id not in stale])
    return stale


def write(connection: Connection, appends: list[Append]) -> None:
    """Write appends to rooms whose rows this transaction holds."""
    heads: list[tuple[int, int, int]] = []
    events: list[EventRow] = []
    kept: list[tuple[int, str, str, str, int]] = []
    for append in appends:
        if not append.changes_room:
            continue
        room, version = append.room_id, append.version + 1
        heads.append((room, version, append.events[-1][1] if append.events else 0))
        events += append.events
        for (kind, key), value in append.changes.items():
            if value is None:
                connection.execute(_REMOVE_STATE, {"room": room, "of_kind": kind, "at_key": key})
                connection.execute(_NOTE_REMOVAL, {"room": room, "to": version})
                if kind == FILES.kind:
                    files.remove(connection, room, key)
            else:
                kept.append((room, kind, key, value, version))
    bulk.run(connection, _MOVE_HEADS, heads)
    bulk.run(connection, ADD_EVENTS, events)
    bulk.run(connection, _KEEP_STATE, kept)
    for room, event_id, type, body, _ in [row for append in appends for row in append.rewrites]:
        _rewrite(connection, room, event_id, type, body)
    for append in appends:
        if append.undone:
            _mark_undone(connection, append)
    receipts.add(connection, [receipt for append in appends for receipt in append.receipts])
    marks.move(connection, [mark for append in appends for mark in append.marks])


def _mark_undone(connection: Connection, append: Append) -> None:
    """Read here, since a turn can't, and its deed may be in this very commit."""
    for start in range(0, len(append.undone), log.IDS_AT_ONCE):
        ids = append.undone[start : start + log.IDS_AT_ONCE]
        for event in log.by_ids(connection, append.room_id, ids):
            body = _encode(as_undone(event)).decode()
            _rewrite(connection, append.room_id, event.id, event.type, body)


def _rewrite(connection: Connection, room: int, event_id: int, type: str, body: str) -> None:
    rewrite = {"room": room, "event": event_id, "type": type, "body": body}
    connection.execute(_REWRITE_EVENT, rewrite)


_STALE = """
    SELECT decided.column1 FROM (VALUES {rows}) AS decided WHERE NOT EXISTS (
        SELECT 1 FROM rooms WHERE id = decided.column1 AND version = decided.column2 %s
    )"""
# A room that another node holds counts as stale, so that it keeps no other room waiting.
_STALE_ROOMS = {"sqlite": _STALE % "", "postgresql": _STALE % "FOR UPDATE SKIP LOCKED"}
_MOVE_HEADS = """
    UPDATE rooms SET version = moved.column2, head = coalesce(nullif(moved.column3, 0), head)
    FROM (VALUES {rows}) AS moved WHERE id = moved.column1"""
ADD_EVENTS = "INSERT INTO events (room_id, id, type, body, thread) VALUES {rows}"
_KEEP_STATE = """
    INSERT INTO state (room_id, kind, "key", value, version) VALUES {rows}
    ON CONFLICT (kind, "key", room_id)
    DO UPDATE SET value = excluded.value, version = excluded.version"""
_NOTE_REMOVAL = (
    update(tables.rooms)
    .where(tables.rooms.c.id == bindparam("room"))
    .values(removal_version=bindparam("to"))
)
_REWRITE_EVENT = update(tables.events).where(
    tables.events.c.room_id == bindparam("room"), tables.events.c.id == bindparam("event")
)
_REMOVE_STATE = delete(tables.state).where(
    tables.state.c.room_id == bindparam("room"),
    tables.state.c.kind == bindparam("of_kind"),
    tables.state.c.key == bindparam("at_key"),
)
