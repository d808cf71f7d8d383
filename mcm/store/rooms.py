"""Making and loading rooms."""

import sys
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import bindparam, func, or_, select

from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event
from mcm.core.model.names import fold, skeleton
from mcm.core.model.room import Room, Slot
from mcm.store import bulk, log, rows
from mcm.store.database import Connection, upsert
from mcm.store.tables import rooms, state

MOST_NEWS = 2000


class StoredRoom(Struct):
    id: int
    version: int
    room: Room


class News(Struct):
    """What others have committed to a room since a given version."""

    version: int
    head: int
    state: dict[Slot, str | None]
    state_is_whole: bool
    events: list[Event] | None
    """None if there are too many to hold at once."""


_BY_NAME = select(rooms).where(rooms.c.folded == bindparam("name"))
_BY_ID = select(rooms).where(rooms.c.id == bindparam("room"))
_STATE = select(state.c.kind, state.c.key, state.c.value).where(
    state.c.room_id == bindparam("room"), state.c.version > bindparam("since")
)
_NAMED = "SELECT folded, id, version, name, head FROM rooms WHERE folded IN (VALUES {rows})"
_WHOLE_STATE = 'SELECT room_id, kind, "key", value FROM state WHERE room_id IN (VALUES {rows})'
_VERSIONS = "SELECT id, version FROM rooms WHERE id IN (VALUES {rows})"


def add(connection: Connection, name: str, creator_id: str) -> StoredRoom:
    """An empty room, for its first turn to be appended in the same transaction."""
    names = {"folded": fold(name), "skeleton": skeleton(name)}
    row = {"name": name, "creator_id": creator_id, "version": 0, "removal_version": 0, "head": 0}
    statement = upsert(connection, rooms).on_conflict_do_nothing().returning(rooms.c.id)
    room_id = connection.scalar(statement, row | names)
    if room_id is None:
        taken = looking_like(connection, name)
        raise Refusal(f"There is already a room {taken}. /join it, or pick another name.", "denied")
    return StoredRoom(room_id, 0, Room(name))


def looking_like(connection: Connection, name: str) -> str | None:
    """The name of the room that has this one, or one that looks the same."""
    alike = or_(rooms.c.folded == fold(name), rooms.c.skeleton == skeleton(name))
    taken: str | None = connection.scalar(select(rooms.c.name).where(alike).limit(1))
    return taken


def count_created_by(connection: Connection, account_id: str) -> int:
    return connection.scalar(select(func.count()).where(rooms.c.creator_id == account_id)) or 0


def id_of(connection: Connection, name: str) -> int | None:
    row = connection.execute(_BY_NAME, {"name": fold(name)}).first()
    return row.id if row else None


def load(connection: Connection, name: str, lock: bool = False) -> StoredRoom | None:
    if lock:
        connection.execute(_BY_NAME.with_for_update(), {"name": fold(name)}).first()
    return load_all(connection, [name])[0]


def named(connection: Connection, name: str, *, lock: bool = False) -> StoredRoom:
    """`load`, with a refusal for the host if there is none."""
    stored = load(connection, name, lock)
    if stored is None:
        raise Refusal(f"There is no room {name}. `mcm rooms list` shows them.", "not_found")
    return stored


def load_all(connection: Connection, names: list[str]) -> list[StoredRoom | None]:
    wanted = [fold(each) for each in names]
    found = {
        folded: StoredRoom(room_id, version, Room(name, last_id=head))
        for folded, room_id, version, name, head in bulk.select(connection, _NAMED, wanted)
    }
    by_id = {each.id: each.room.state for each in found.values()}
    # State read after the row can be newer than its version, which only causes a catching up.
    for room_id, kind, key, value in bulk.select(connection, _WHOLE_STATE, by_id):
        if rows.is_readable(room_id, kind, value):
            by_id[room_id].setdefault(sys.intern(kind), {})[key] = value
    return [found.get(each) for each in wanted]


def news(connection: Connection, room_id: int, version: int, head: int, lock: bool) -> News | None:
    """None if the room has been removed."""
    row = connection.execute(
        _BY_ID.with_for_update() if lock else _BY_ID, {"room": room_id}
    ).first()
    if row is None:
        return None
    if row.version == version:
        return News(version, head, {}, False, [])
    whole = row.removal_version > version or row.version < version
    values = _state(connection, room_id, since=0 if whole else version)
    events: list[Event] = []
    for _ in range(8):
        after = events[-1].id if events else head
        batch, more = log.read(connection, room_id, after, row.head, MOST_NEWS // 8)
        events += batch
        if not more:
            return News(row.version, row.head, values, whole, events)
    return News(row.version, row.head, values, whole, None)


def _state(connection: Connection, room_id: int, since: int) -> dict[Slot, str | None]:
    """A value that can't be read is None, as if it had been removed."""
    return {
        (kind, key): value if rows.is_readable(room_id, kind, value) else None
        for kind, key, value in connection.execute(_STATE, {"room": room_id, "since": since})
    }


def versions(connection: Connection, room_ids: Collection[int]) -> dict[int, int]:
    return dict(bulk.select(connection, _VERSIONS, room_ids))


def exist(connection: Connection) -> bool:
    return connection.scalar(select(rooms.c.id).limit(1)) is not None


def names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(rooms.c.name).order_by(rooms.c.folded)))
