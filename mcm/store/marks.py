"""How far each account has read in each room, and where it was last."""

from collections.abc import Collection

from msgspec import Struct

from mcm.core.model.threads import MAIN
from mcm.store import bulk
from mcm.store.database import Connection


class Mark(Struct, frozen=True, gc=False):
    """Both numbers only ever rise; 0 leaves one as it is."""

    account_id: str
    room_id: int
    read_id: int = 0
    visited: int = 0
    thread: str | None = None
    """The one thread, or `main`, that `read_id` is for. None is all of them."""


class Progress(Struct, frozen=True):
    """How far one account has read in one room."""

    main: int = 0
    threads: int = 0
    """In every thread."""
    further: dict[str, int] = {}
    """In single threads."""

    def of(self, thread: str | None) -> int:
        if thread is None or thread == MAIN:
            return self.main
        return max(self.threads, self.further.get(thread, 0))

    def at_least(self, event_id: int) -> "Progress":
        return Progress(max(self.main, event_id), max(self.threads, event_id), self.further)


def move(connection: Connection, moved: list[Mark]) -> None:
    if not moved:
        return
    # One row for each key, since a statement can't change a row twice.
    of_rooms: dict[tuple[str, int], tuple[int, ...]] = {}
    of_threads: dict[tuple[str, int, str], int] = {}
    for mark in moved:
        key = mark.account_id, mark.room_id
        if mark.thread is None or mark.thread == MAIN:
            new = mark.read_id, mark.visited, mark.read_id if mark.thread is None else 0
            of_rooms[key] = tuple(map(max, new, of_rooms[key])) if key in of_rooms else new
        else:
            in_thread = *key, mark.thread
            of_threads[in_thread] = max(mark.read_id, of_threads.get(in_thread, 0))
    # Sorted, so that two nodes lock the rows in one order.
    bulk.run(connection, _MOVE, sorted((*key, *numbers) for key, numbers in of_rooms.items()))
    bulk.run(connection, _MOVE_IN_THREAD, sorted((*key, at) for key, at in of_threads.items()))


def progress(connection: Connection, account_ids: list[str]) -> list[dict[int, Progress]]:
    """For each account, by room id."""
    found: dict[str, dict[int, Progress]] = {each: {} for each in account_ids}
    further = in_threads(connection, found)
    for whose, room_id, main, threads in bulk.select(connection, _IN_ROOMS, found):
        found[whose][room_id] = Progress(main, threads, further.get((whose, room_id), {}))
    return [found[each] for each in account_ids]


def in_threads(
    connection: Connection, account_ids: Collection[str]
) -> dict[tuple[str, int], dict[str, int]]:
    """By account and room, the marks in single threads."""
    found: dict[tuple[str, int], dict[str, int]] = {}
    for whose, room_id, thread, read_id in bulk.select(connection, _IN_THREADS, account_ids):
        found.setdefault((whose, room_id), {})[thread] = read_id
    return found


def _raising(table: str, keys: str, *numbers: str) -> str:
    """A statement that adds rows, or raises the numbers of those that are there."""
    higher = ", ".join(
        f"{n} = CASE WHEN excluded.{n} > {table}.{n} THEN excluded.{n} ELSE {table}.{n} END"
        for n in numbers
    )
    return (
        f"INSERT INTO {table} ({keys}, {', '.join(numbers)}) VALUES {{rows}} "
        f"ON CONFLICT ({keys}) DO UPDATE SET {higher}"
    )


_MOVE = _raising("marks", "account_id, room_id", "read_id", "visited", "threads_read_id")
_MOVE_IN_THREAD = _raising("thread_marks", "account_id, room_id, thread", "read_id")
_IN_ROOMS = """
    SELECT account_id, room_id, read_id, threads_read_id FROM marks
    WHERE account_id IN (VALUES {rows})"""
_IN_THREADS = """
    SELECT account_id, room_id, thread, read_id FROM thread_marks
    WHERE account_id IN (VALUES {rows})"""
