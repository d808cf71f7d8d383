"""A room's events. What comes back is whole: only `view` may choose what a member sees of it."""

from collections.abc import Collection

import msgspec
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    LargeBinary,
    Text,
    and_,
    bindparam,
    cast,
    func,
    or_,
    select,
    tuple_,
)

from mcm.core.model.events import HANDLE_DIGITS, HANDLE_LENGTH, Event
from mcm.store import bulk, rows
from mcm.store.database import Connection
from mcm.store.tables import events

BATCH_BYTES = 1 << 20
IDS_AT_ONCE = 500
SHORT_SPAN = 32
SHORT_BODY = 4096

Span = tuple[int, int, int]
"""A room's id, and the `after` and `until` of its events."""

# Sieves for `read`. They only save decoding: what passes must still be checked.
# Each looks for one field, so the order of a body's fields does not matter.
HELD = events.c.body.contains('"held":{')
Sieve = ColumnElement[bool]

_SPAN = select(events.c.id, events.c.body).where(
    events.c.room_id == bindparam("room"),
    events.c.id > bindparam("after"),
    events.c.id <= bindparam("until"),
)
_OLDEST_FIRST = _SPAN.order_by(events.c.id).limit(bindparam("most"))
_NEWEST_FIRST = _SPAN.order_by(events.c.id.desc()).limit(bindparam("most"))

# As a range of the index of threads. Given `thread = …`, PostgreSQL may walk the primary key,
# which for a thread that was busy long ago is most of the log.
_PLACE = tuple_(events.c.thread, events.c.id)
_IN_THREAD = (
    select(events.c.id, events.c.body)
    .where(
        events.c.room_id == bindparam("room"),
        events.c.thread.is_not(None),
        tuple_(bindparam("filed", type_=Text), bindparam("after", type_=BigInteger)) < _PLACE,
        tuple_(bindparam("filed", type_=Text), bindparam("until", type_=BigInteger)) >= _PLACE,
    )
    .limit(bindparam("most", type_=Integer))
)
THREAD_OLDEST_FIRST = _IN_THREAD.order_by(events.c.thread, events.c.id)
THREAD_NEWEST_FIRST = _IN_THREAD.order_by(events.c.thread.desc(), events.c.id.desc())

_SHORT_SPAN = f"""
    SELECT * FROM (
        SELECT CAST(? AS INTEGER), id, CASE WHEN length(body) <= {SHORT_BODY} THEN body END
        FROM events WHERE room_id = ? AND id > ? AND id <= ? ORDER BY id LIMIT {SHORT_SPAN + 1}
    ) AS span"""


def read(
    connection: Connection,
    room_id: int,
    after: int,
    until: int,
    most: int,
    newest_first: bool = False,
    types: Collection[str] = (),
    sieve: Sieve | None = None,
    filed: str | None = None,
) -> tuple[list[Event], bool]:
    """Events with `after` < id <= `until`, bounded in count and size, and if more may follow.

    With `filed`, only one thread's: see `threads.stretches`.
    """
    span: dict[str, object] = {"room": room_id, "after": after, "until": until}
    if filed is None:
        query = _NEWEST_FIRST if newest_first else _OLDEST_FIRST
    else:
        query, span["filed"] = THREAD_NEWEST_FIRST if newest_first else THREAD_OLDEST_FIRST, filed
    if types:
        query = query.where(events.c.type.in_(types))
    if sieve is not None:
        query = query.where(sieve)
    found: list[Event] = []
    size = 0
    # Callers go on from the last event that they got, so unreadable rows must not use up a batch.
    while wanted := most - len(found):
        count = 0
        with connection.execute(query, span | {"most": wanted}) as stored:
            for event_id, body in stored:
                count += 1
                if event := rows.event(room_id, event_id, body):
                    found.append(event)
                    if (size := size + len(body)) > BATCH_BYTES:
                        return found, True
        if count < wanted:
            return found, False
        span |= {"until": event_id - 1} if newest_first else {"after": event_id}
    return found, True


def short_spans(connection: Connection, spans: list[Span]) -> list[list[Event] | None]:
    """All events of each span, oldest first, or None if it has many or a long one."""
    stored: dict[Span, list[tuple[int, str | None]]] = {span: [] for span in spans}
    asked = [span for span in stored if span[1] < span[2]]
    numbered = [(number, *span) for number, span in enumerate(asked)]
    for number, event_id, body in bulk.run(connection, _SHORT_SPAN, numbered):
        stored[asked[number]].append((event_id, body))
    found = {span: _if_short(span[0], bodies) for span, bodies in stored.items()}
    return [found[span] for span in spans]


def _if_short(room_id: int, stored: list[tuple[int, str | None]]) -> list[Event] | None:
    short = sorted((event_id, body) for event_id, body in stored if body is not None)
    if not len(short) == len(stored) <= SHORT_SPAN:
        return None
    return [event for row in short if (event := rows.event(room_id, *row))]


def before_public(connection: Connection, room_id: int, after: int, until: int, count: int) -> int:
    """The id after which the span has only `count` events for the whole room, or else `after`."""
    body = events.c.body
    public = body.contains('"everyone":{') & ~body.contains('"walled":true')
    query = _NEWEST_FIRST.with_only_columns(events.c.id).where(public).offset(count)
    span = {"room": room_id, "after": after, "until": until, "most": 1}
    return connection.scalar(query, span) or after


def by_ids(connection: Connection, room_id: int, ids: Collection[int]) -> list[Event]:
    """Those that exist, newest first."""
    query = select(events.c.id, events.c.body).where(
        events.c.room_id == room_id, events.c.id.in_(ids)
    )
    stored = connection.execute(query.order_by(events.c.id.desc()))
    return [event for row in stored if (event := rows.event(room_id, *row))]


def by_handle(connection: Connection, room_id: int, digits: str, until: int) -> list[Event]:
    """The events whose handle has these digits, newest first."""
    period = len(HANDLE_DIGITS) ** HANDLE_LENGTH
    remainder = int(digits, len(HANDLE_DIGITS))
    newest = select(func.max(events.c.id)).where(events.c.room_id == room_id)
    found: list[Event] = []
    while until > 0 and (top := connection.scalar(newest.where(events.c.id <= until))):
        ids = range(top - (top - remainder) % period, 0, -period)[:IDS_AT_ONCE]
        found += by_ids(connection, room_id, list(ids))
        until = ids[-1] - 1 if ids else 0
    return found


def written_by(account_id: str) -> Sieve:
    return events.c.body.contains(f'"author":"{account_id}"', autoescape=True)


def of_kind(kind: str) -> Sieve:
    """Of its data, or of its seal."""
    return events.c.body.contains(f'"kind":"{kind}"')


def may_hold(connection: Connection, terms: Collection[str]) -> Sieve:
    """Rules out ASCII events that lack a folded term. The engines can't fold other text."""
    body = events.c.body
    as_stored = [msgspec.json.encode(term).decode()[1:-1] for term in terms]
    if connection.dialect.name == "sqlite":
        # Its LIKE ignores the case of ASCII letters.
        holds = [body.contains(term, autoescape=True) for term in as_stored]
        size = func.length(cast(body, LargeBinary))
    else:
        holds = [func.strpos(func.lower(body.collate("C")), term) > 0 for term in as_stored]
        size = func.octet_length(body)
    return or_(size != func.length(body), and_(*holds))
