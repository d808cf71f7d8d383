"""Reads the stored logs for calls, away from the tables. These run on the store's threads."""

from collections import defaultdict
from typing import NamedTuple

from mcm.core.engine.hooks import Due
from mcm.core.engine.turn import World
from mcm.core.model.events import Event, Form, view
from mcm.core.model.threads import MAIN
from mcm.core.social.calls import Call, call
from mcm.core.social.chat import POST_TYPES
from mcm.core.social.mentions import TO_ALL, Mentions
from mcm.hub.rooms import reminding
from mcm.store import accounts, log, outbox, standings
from mcm.store.database import Connection
from mcm.store.destinations import Destination
from mcm.store.outbox import Looked, Place, Waiting
from mcm.store.standings import Standing

MOST_EVENTS = 500
"""Read at once, in one room."""
MOST_CALLS = log.IDS_AT_ONCE
"""The newest so many in a room make a notice, and stand for the rest."""


class News(NamedTuple):
    """A call that its member may see, and has not."""

    waiting: Waiting
    standing: Standing
    call: Call
    event: Event
    form: Form


def new_calls(connection: Connection) -> tuple[dict[Place, Looked], bool]:
    """What lies past the cursors, and whether there is more. A room is read once for all."""
    cursors = outbox.behind(connection)
    by_room: dict[int, list[tuple[Standing, int]]] = defaultdict(list)
    for each in standings.of(connection, {who for who, _ in cursors}) if cursors else ():
        if (cursor := cursors.get((each.member.id, each.room_id))) is not None:
            by_room[each.room_id].append((each, cursor))
    stretches, is_cut = {}, False
    for room_id, readers in by_room.items():
        head = readers[0][0].head
        after = min(max(cursor, each.unread_after) for each, cursor in readers)
        events, more = log.read(connection, room_id, after, head, MOST_EVENTS)
        until, is_cut = events[-1].id if more else head, is_cut or more
        posts, others = Mentions(events), [e for e in events if e.type not in POST_TYPES]
        for each, cursor in readers:
            near = [*posts.near(each.member), *others]
            calls = [event.id for event in near if event.id > cursor and _may_call(event, each)]
            stretches[each.member.id, room_id] = Looked(until, calls)
    return stretches, is_cut


def still_to_tell(
    connection: Connection, world: World, destination: Destination, stale_before: int
) -> tuple[list[Waiting], list[News]]:
    """The calls that no longer count and those that do, as things stand at this moment."""
    waiting = outbox.waiting(connection, destination)
    token, believed = destination.token_hash, world.chance.clock.believed() // 1000
    if token and not accounts.by_tokens(connection, [token], believed):
        return waiting, []
    fresh: dict[int, dict[int, Waiting]] = defaultdict(dict)
    for each in waiting:
        if each.found >= stale_before:
            fresh[each.room_id][each.event_id] = each
    newest = {room: [*calls][-MOST_CALLS:] for room, calls in fresh.items()}
    lines = {room: _lines_of(connection, room, ids) for room, ids in newest.items()}
    news: list[News] = []
    # After the events, so that no role is older than what it is used on.
    for standing in standings.of(connection, [destination.account_id]):
        unread = [
            News(fresh[standing.room_id][call_id], standing, how, event, form)
            for call_id, event in lines.get(standing.room_id, ())
            if (how := _call(event, standing)) and (form := view(event, standing.viewer))
        ]
        news += _still_owed(connection, world, unread)
    told = {each.waiting for each in news}
    return [each for each in waiting if each not in told], sorted(news, key=lambda n: n.event.id)


def _lines_of(connection: Connection, room_id: int, ids: list[int]) -> list[tuple[int, Event]]:
    """Each line once, with the id of its call. An edit stands for the post that it changed."""
    events = {each.id: each for each in log.by_ids(connection, room_id, ids)}
    calls = {_target_of(each) or each.id: each.id for each in events.values()}
    if edited := calls.keys() - events.keys():
        events |= {each.id: each for each in log.by_ids(connection, room_id, edited)}
    return [(call_id, events[line]) for line, call_id in calls.items() if line in events]


def _target_of(event: Event) -> int | None:
    form = event.everyone
    return (form.data or {}).get("target") if form and form.type == "edit" else None


def _still_owed(connection: Connection, world: World, news: list[News]) -> list[News]:
    """One room's, less a turn that has passed and a request that is answered or withdrawn."""
    duties = [each for each in news if each.call in ("turn", "request")]
    state = reminding.as_stored(world, connection, [duties[0].standing])[0] if duties else None
    if state is None:
        return news  # A plug-in's fault must not cost them the notice.
    reminders = state.reminders
    owed = {(each.text.call, each.thread) for each in reminders if isinstance(each.text, Due)}
    over = {each.waiting for each in duties if (each.call, each.event.thread or MAIN) not in owed}
    return [each for each in news if each.waiting not in over]


def _may_call(event: Event, standing: Standing) -> bool:
    if _target_of(event):
        return not {standing.member.id, TO_ALL}.isdisjoint(event.named)
    return _call(event, standing) is not None


def _call(event: Event, standing: Standing) -> Call | None:
    return call(event, standing.member, standing.viewer) if standing.is_unread(event) else None
