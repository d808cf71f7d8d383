"""Finding, in a room's log, the lines that call a member."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sqlalchemy import or_

from mcm.core.engine.hooks import Due
from mcm.core.model.events import ONLOOKER, Event, Form, view
from mcm.core.model.names import fold
from mcm.core.social.calls import call, duty
from mcm.core.social.chat import POST_TYPES
from mcm.core.social.mentions import TO_ALL, TO_LEADERS, Mentions
from mcm.store import log
from mcm.store.database import Connection
from mcm.store.standings import Standing
from mcm.store.threads import stretches
from mcm.store.unread import MOST_UNREAD

_BATCH = 256
_DUTIES_AT_ONCE = 16
_TURNS = log.of_kind("turn")


class Post(NamedTuple):
    """Where a whisper or a mention is."""

    id: int
    thread: str | None


def posts_for_one(connection: Connection, standing: Standing, after: int, most: int) -> list[Post]:
    """Oldest first, as far back as `most` public events, or `most` posts that may call them."""
    member, viewer = standing.member, standing.viewer
    after = log.before_public(connection, standing.room_id, after, standing.head, most)
    # A whisper holds the ids of its parties, and a post those of the members that it names.
    words = [fold(member.name), TO_ALL, member.id.lower(), *[TO_LEADERS] * member.leader]
    sieve = or_(*(log.may_hold(connection, [word]) for word in words)) & ~log.written_by(member.id)
    posts = _newest_first(connection, standing, after, standing.head, POST_TYPES, sieve)
    # Only what the member sees uses up the search, so its end tells nothing of the rest.
    visible = islice((event for event in posts if view(event, viewer)), most)
    found = (Post(event.id, event.thread) for event in visible if call(event, member, viewer))
    return list(islice(found, MOST_UNREAD))[::-1]


def posts_among(events: list[Event], standing: Standing) -> list[Post]:
    member, viewer = standing.member, standing.viewer
    posts = (each for each in events if each.type in POST_TYPES)
    return [Post(each.id, each.thread) for each in posts if call(each, member, viewer)]


def posts_for_many(connection: Connection, asked: list[tuple[Standing, int]]) -> list[list[Post]]:
    """For standings and a limit. Those who stand at one head of one room share a search."""
    groups: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (standing, _) in enumerate(asked):
        groups[standing.room_id, standing.head].append(number)
    found: dict[int, list[Post]] = {}
    for numbers in groups.values():
        posts = _posts_for_group(connection, [asked[each][0] for each in numbers], asked[0][1])
        found.update(zip(numbers, posts, strict=True))
    return [found[number] for number in range(len(asked))]


def _posts_for_group(connection: Connection, group: list[Standing], most: int) -> list[list[Post]]:
    """For members of one room, whose latest `most` public events are read once for them all."""
    after = min(each.unread_after for each in group)
    window = []
    for event in _newest_first(connection, group[0], after, group[0].head):
        window.append(event)
        if (most := most - (view(event, ONLOOKER) is not None)) == 0:
            break
    mentions = Mentions(window)
    return [
        [
            Post(event.id, event.thread)
            for event in mentions.near(each.member)
            if event.id > each.unread_after and call(event, each.member, each.viewer)
        ]
        for each in group
    ]


def duties(
    connection: Connection, standing: Standing, thread: str, due: Due, most: int
) -> list[Event]:
    """Newest first, the requests in a thread that call the member, or the turn that does."""
    member, viewer = standing.member, standing.viewer
    is_a_turn = due.call == "turn" and not due.announced
    sieve = _TURNS if is_a_turn else log.of_kind(due.announced or due.call)
    if not (is_a_turn or due.announced):
        sieve &= log.may_hold(connection, [member.name.lower()])
    size = 1 if is_a_turn else _DUTIES_AT_ONCE
    seen = (
        (event, form)
        for low, high, filed in reversed(stretches(viewer, thread, member.since, standing.head))
        for event in _newest_first(connection, standing, low, high, (), sieve, filed, size)
        if not event.undone and (form := view(event, viewer))
    )
    # Only the latest can be the present turn. A monster's names nobody, however far one looks.
    lines = islice((each for each in seen if _is_a_turn(each[1])), 1) if is_a_turn else seen
    return list(islice((event for event, form in lines if duty(form, member) == due.call), most))


def _is_a_turn(form: Form) -> bool:
    return (form.data or {}).get("kind") == "turn"


def _newest_first(
    connection: Connection,
    standing: Standing,
    after: int,
    until: int,
    types: tuple[str, ...] = (),
    sieve: log.Sieve | None = None,
    filed: str | None = None,
    size: int = _BATCH,
) -> Iterator[Event]:
    more = after < until
    while more:
        batch, more = log.read(
            connection, standing.room_id, after, until, size, True, types, sieve, filed
        )
        yield from batch
        until = batch[-1].id - 1 if batch else until
