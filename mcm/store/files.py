"""Rooms' files. Each has named parts, and a part is kept in chunks that fit in memory."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, and_, delete, func, insert, select

from mcm.store import meta
from mcm.store.database import Connection
from mcm.store.tables import files

CHUNK_BYTES = 512 * 1024

_CHUNKS_AT_ONCE = 16
_SIGNING_KEY = "link-key"

Chunk = tuple[str, int, bytes]
"""A part's name, the chunk's number in it from 0, and its bytes."""


def add(connection: Connection, room_id: int, key: str, chunks: Iterable[Chunk]) -> None:
    """The same transaction must put the key in the room's `FILES`."""
    rows = []
    for part, number, content in chunks:
        rows.append({"part": part, "number": number, "content": content})
        if len(rows) == _CHUNKS_AT_ONCE:
            connection.execute(insert(files).values(room_id=room_id, key=key), rows)
            rows = []
    if rows:
        connection.execute(insert(files).values(room_id=room_id, key=key), rows)


def size(connection: Connection, room_id: int, key: str, part: str) -> int | None:
    query = select(func.sum(func.length(files.c.content)))
    total: int | None = connection.scalar(query.where(_of(room_id, key), files.c.part == part))
    return total


def chunk(connection: Connection, room_id: int, key: str, part: str, number: int) -> bytes | None:
    query = select(files.c.content).where(files.c.part == part, files.c.number == number)
    content: bytes | None = connection.scalar(query.where(_of(room_id, key)))
    return content


def parts(
    connection: Connection, room_id: int, key: str, names: Collection[str]
) -> dict[str, bytes]:
    """Small parts, whole. Those of a file that has been removed are left out."""
    query = select(files.c.part, files.c.content).where(_of(room_id, key), files.c.part.in_(names))
    found: dict[str, bytes] = {}
    for part, content in connection.execute(query.order_by(files.c.part, files.c.number)):
        found[part] = found.get(part, b"") + content
    return found


def remove(connection: Connection, room_id: int, key: str) -> None:
    removal = delete(files).where(_of(room_id, key))
    if connection.dialect.name != "sqlite":
        connection.execute(removal)
        return
    # Otherwise the bytes would stay in the file's free pages.
    was_secure = connection.exec_driver_sql("PRAGMA secure_delete").scalar()
    connection.exec_driver_sql("PRAGMA secure_delete = ON")
    connection.execute(removal)
    if not was_secure:
        connection.exec_driver_sql("PRAGMA secure_delete = OFF")


def signing_key(connection: Connection) -> str | None:
    """What all nodes sign links to files with."""
    return meta.get(connection, _SIGNING_KEY)


def offer_signing_key(connection: Connection, key: str) -> str:
    return meta.offer(connection, _SIGNING_KEY, key)


def _of(room_id: int, key: str) -> ColumnElement[bool]:
    return and_(files.c.room_id == room_id, files.c.key == key)
