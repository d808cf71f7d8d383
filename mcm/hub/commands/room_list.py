"""The list of an account's rooms and of the open ones. It loads none of them."""

from collections.abc import Mapping
from typing import NamedTuple

from mcm.core.model.events import Reply, answer
from mcm.hub import config
from mcm.hub.async_store import AsyncStore
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import RoomRow, RoomsReply
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.store import listing, log, marks, unread
from mcm.store.database import Connection
from mcm.store.listing import Listed, Place
from mcm.store.marks import Progress


class _Entry(NamedTuple):
    room: Listed
    row: RoomRow
    line: str


async def rooms_of(context: CommandContext, read_marks: ReadMarks) -> Reply:
    me, store = context.account, context.store
    most = context.world.limits[config.ROOMS_LISTED]
    await read_marks.save()
    stored, places, public = await store.read_together(_look_up, (me.id, most))
    progress = read_marks.beyond(stored, me.id)
    joined = [each for each in places if not each.member.gone][:most]
    entries = await _with_unread(store, joined, progress)
    others = dict(public)
    for place in places:
        room = place.room
        if not place.member.gone:
            others.pop(room.id, None)
        elif place.needs_no_invite or room.id in others:
            others[room.id] = _entry(room, read=progress[room.id].main)
    entries += sorted(others.values(), key=lambda each: each.room.folded)[: most - len(entries)]
    data = RoomsReply(rooms=[each.row for each in entries], last=listing.last_visited(places))
    return answer("\n".join(["Rooms:", *[each.line for each in entries]]), data)


def _look_up(
    connection: Connection, asked: list[tuple[str, int]]
) -> list[tuple[Mapping[int, Progress], list[Place], dict[int, _Entry]]]:
    """For accounts and the limit. The open rooms are read and worded once for all who ask."""
    public = {each.id: _entry(each) for each in listing.newest_public(connection, asked[0][1])}
    ids = [who for who, _ in asked]
    both = zip(marks.progress(connection, ids), listing.places(connection, ids), strict=True)
    return [(progress, places, public) for progress, places in both]


async def _with_unread(
    store: AsyncStore, joined: list[Place], progress: Mapping[int, Progress]
) -> list[_Entry]:
    read = [progress[each.room.id].at_least(each.member.since) for each in joined]
    viewers = [each.member.among(each.threads) for each in joined]
    spans = [
        (place.room.id, unread.lowest_mark(viewer, its_marks), place.head)
        for place, viewer, its_marks in zip(joined, viewers, read, strict=True)
    ]
    newest = await store.read_all_together(log.short_spans, spans)
    entries = []
    for place, viewer, its_marks, events in zip(joined, viewers, read, newest, strict=True):
        room = place.room
        if events is None:
            counts = await store.read(unread.in_room, room.id, place.head, viewer, its_marks)
        else:
            counts = unread.among(events, place.head, viewer, its_marks)
        count = min(sum(each.lines for each in counts.values()), unread.MOST_UNREAD)
        read_id = unread.all_read_until(progress[room.id], counts)
        entries.append(_entry(room, member=True, leader=viewer.leader, count=count, read=read_id))
    return entries


def _entry(
    room: Listed, *, member: bool = False, leader: bool = False, count: int = 0, read: int = 0
) -> _Entry:
    row: RoomRow = {
        "name": room.name,
        "topic": room.topic,
        "private": not room.public,
        "member": member,
        "leader": leader,
        "unread": count,
        "read": read,
    }
    notes = ["private"] * (not room.public) + ["leader"] * leader
    if member:
        notes.append(unread.in_words(count))
    topic = f": {room.topic}" if room.topic else ""
    return _Entry(room, row, f"{room.name} ({', '.join(notes) or 'open to join'}){topic}")
