"""Lists of rooms, made from a few rows of each and without loading any."""

from typing import NamedTuple

from mcm.core.model.members import MEMBERS, PUBLIC, TOPIC, Member
from mcm.core.model.threads import THREADS, Threads
from mcm.store import bulk, rows, threads
from mcm.store.database import Connection


class Listed(NamedTuple):
    folded: str
    id: int
    name: str
    topic: str
    public: bool


class Place(NamedTuple):
    """A room that an account is or was a member of."""

    room: Listed
    head: int
    member: Member
    threads: Threads
    visited: int

    @property
    def needs_no_invite(self) -> bool:
        return not self.member.gone or (self.member.founder and not self.member.banned)


def _beside(name: str, kind: str) -> str:
    return (
        f"LEFT JOIN state AS {name} "
        f"ON {name}.kind = '{kind}' AND {name}.key = '' AND {name}.room_id = rooms.id"
    )


_LISTED = "rooms.folded, rooms.id, rooms.name, topic.value, opened.value"
# One statement, so that no role is older than the events that it is used on.
_PLACES = f"""
    SELECT mine.key, mine.value, rooms.head, kept.value, marks.visited, {_LISTED}
    FROM state AS mine JOIN rooms ON rooms.id = mine.room_id
    LEFT JOIN marks ON marks.account_id = mine.key AND marks.room_id = rooms.id
    {_beside("topic", TOPIC.kind)} {_beside("opened", PUBLIC.kind)} {_beside("kept", THREADS.kind)}
    WHERE mine.kind = '{MEMBERS.kind}' AND mine.key IN (VALUES {{rows}})"""
_NEWEST_PUBLIC = f"""
    SELECT {_LISTED} FROM state AS opened JOIN rooms ON rooms.id = opened.room_id
    {_beside("topic", TOPIC.kind)}
    WHERE opened.kind = '{PUBLIC.kind}' AND opened.key = ''
    ORDER BY opened.room_id DESC LIMIT {{rows}}"""


def places(connection: Connection, account_ids: list[str]) -> list[list[Place]]:
    """For each account, by the room's name."""
    found: dict[str, list[Place]] = {each: [] for each in account_ids}
    for whose, stored, head, kept, visited, *room in bulk.select(connection, _PLACES, found):
        listed = _listed(*room)
        if member := rows.member(listed.id, stored):
            its_threads = threads.decoded(listed.id, kept)
            found[whose].append(Place(listed, head, member, its_threads, visited or 0))
    return [sorted(found[each], key=lambda place: place.room) for each in account_ids]


def last_visited(known: list[Place]) -> str | None:
    """None if the account has since left it, so that no client walks back in unasked."""
    last = max(known, key=lambda place: place.visited, default=None)
    return last.room.name if last and last.visited and not last.member.gone else None


def newest_public(connection: Connection, most: int) -> list[Listed]:
    """By name."""
    found = (_listed(*row) for row in bulk.select(connection, _NEWEST_PUBLIC, [most]))
    return sorted(each for each in found if each.public)


def _listed(folded: str, room_id: int, name: str, topic: str | None, public: str | None) -> Listed:
    has_topic = topic is not None and rows.is_readable(room_id, TOPIC.kind, topic)
    is_public = public is not None and rows.is_readable(room_id, PUBLIC.kind, public)
    return Listed(
        folded, room_id, name, TOPIC.decode(topic) if topic and has_topic else "", is_public
    )
