"""Where many accounts stand in all their rooms."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from mcm.core.model.events import Event, Viewer
from mcm.core.model.members import MEMBERS, Member
from mcm.core.model.threads import THREADS
from mcm.core.social.reminders import SEEN
from mcm.store import bulk, rows, threads, unread
from mcm.store.database import Connection
from mcm.store.marks import Progress, in_threads


class Standing(NamedTuple):
    room_id: int
    room: str
    version: int
    head: int
    member: Member
    unread_after: int
    """Nothing is unread up to this id. After it, ask `is_unread`."""
    viewer: Viewer
    progress: Progress
    seen: frozenset[int]
    """The ids of whispers and mentions that were seen ahead of the marks."""

    def is_unread(self, event: Event) -> bool:
        return event.id > self.progress.of(event.thread) and event.id not in self.seen


_STANDINGS = f"""
    SELECT rooms.id, rooms.name, rooms.version, rooms.head, mine.value,
        marks.read_id, marks.threads_read_id, ahead.value, kept.value
    FROM state AS mine JOIN rooms ON rooms.id = mine.room_id
    LEFT JOIN marks ON marks.account_id = mine.key AND marks.room_id = rooms.id
    LEFT JOIN state AS ahead
        ON ahead.kind = '{SEEN.kind}' AND ahead.key = mine.key AND ahead.room_id = rooms.id
    LEFT JOIN state AS kept
        ON kept.kind = '{THREADS.kind}' AND kept.key = '' AND kept.room_id = rooms.id
    WHERE mine.kind = '{MEMBERS.kind}' AND mine.key IN (VALUES {{rows}})"""


def of_each(connection: Connection, account_ids: list[str]) -> list[list[Standing]]:
    found: dict[str, list[Standing]] = defaultdict(list)
    for each in of(connection, set(account_ids)):
        found[each.member.id].append(each)
    return [found[each] for each in account_ids]


def of(connection: Connection, account_ids: Collection[str]) -> list[Standing]:
    """By the room's name."""
    found = []
    listed = bulk.select(connection, _STANDINGS, account_ids)
    further = in_threads(connection, account_ids) if any(row[-1] for row in listed) else {}
    for room_id, name, version, head, stored, main, others, stored_seen, stored_threads in listed:
        member = rows.member(room_id, stored)
        if member and not member.gone:
            viewer = member.among(threads.decoded(room_id, stored_threads))
            read = Progress(main or 0, others or 0, further.get((member.id, room_id), {}))
            read = read.at_least(member.since)
            after = unread.start(connection, room_id, head, viewer, read)
            seen = _seen(room_id, stored_seen)
            found.append(Standing(room_id, name, version, head, member, after, viewer, read, seen))
    return sorted(found, key=lambda standing: standing.room.casefold())


def _seen(room_id: int, stored: str | None) -> frozenset[int]:
    ids = stored and rows.decoded(SEEN.decode, stored, "state", room_id=room_id, kind=SEEN.kind)
    return frozenset(ids or ())
