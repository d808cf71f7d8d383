"""Asks questions of rooms that are not in memory, and reads only the state that they need.

A question is put to a few kinds of a room's state. If it reaches for another, it starts again with
that one too. Each try reads its kinds in one statement, so it sees the room at a single moment.
"""

from collections.abc import Callable, Collection, Iterator, MutableMapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
from sqlalchemy import Executable, bindparam, or_, select, true, union_all

from mcm.core.model.members import MEMBERS, Member
from mcm.core.model.room import Room
from mcm.store import rows
from mcm.store.database import Connection
from mcm.store.tables import state

T = TypeVar("T")

# Two sets of kinds that are read as one.
_OF_THREADS = " "
"""All that hold a space, as do those of `core/model/kinds.py`."""
_ALL = ""


class Glimpse(NamedTuple):
    room_id: int
    name: str
    head: int
    member: Member
    """Of the members, only this one is read at first, since a lobby can have 100,000."""


class _Unread(BaseException):
    """No rule's `except Exception` may catch this."""

    def __init__(self, kind: str) -> None:
        self.kind = _OF_THREADS if " " in kind else kind


class _Part(MutableMapping[str, Any]):
    """A mapping of which only some keys were read: a room's kinds, or else the keys of `kind`."""

    def __init__(self, values: dict[str, Any], read: Collection[str], kind: str = _ALL) -> None:
        self._values, self._read, self._kind = values, read, kind

    def __getitem__(self, key: str) -> Any:
        if key in self._values or key in self._read or (" " in key and _OF_THREADS in self._read):
            return self._values[key]
        raise _Unread(self._kind or key)

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __iter__(self) -> Iterator[str]:
        raise _Unread(self._kind)

    def __len__(self) -> int:
        raise _Unread(self._kind)


def take(
    connection: Connection, wanted: Sequence[Glimpse], question: Callable[[Room, Member], T]
) -> list[T]:
    answers: dict[int, T] = {}
    kinds = _always_read(wanted[0], question)
    while left := {n: each for n, each in enumerate(wanted) if n not in answers}:
        found, missed = _read(connection, left.values(), kinds), set()
        for number, each in left.items():
            try:
                answers[number] = question(_room(each, found[each.room_id], kinds), each.member)
            except _Unread as unread:
                missed.add(unread.kind)
        kinds |= missed
    return [answers[number] for number in range(len(wanted))]


def _always_read(glimpse: Glimpse, question: Callable[[Room, Member], object]) -> set[str]:
    """The kinds that the question looks at even in an empty room, which takes no query to learn."""
    member, kinds = glimpse.member, set[str]()
    empty = {MEMBERS.kind: {member.id: msgspec.json.encode(member).decode()}}
    while True:
        try:
            question(_room(glimpse, empty, kinds), member)
            return kinds
        except _Unread as unread:
            kinds.add(unread.kind)


def _room(glimpse: Glimpse, found: dict[str, dict[str, str]], kinds: set[str]) -> Room:
    values: MutableMapping[str, Any] = dict(found)
    if _ALL not in kinds:
        if MEMBERS.kind not in kinds:
            own = found.get(MEMBERS.kind, {})
            values[MEMBERS.kind] = _Part(own, [glimpse.member.id], MEMBERS.kind)
        values = _Part(dict(values), kinds)
    return Room(glimpse.name, cast(dict[str, dict[str, str]], values), glimpse.head)


def _read(
    connection: Connection, wanted: Collection[Glimpse], kinds: set[str]
) -> dict[int, dict[str, dict[str, str]]]:
    found: dict[int, dict[str, dict[str, str]]] = {each.room_id: {} for each in wanted}
    accounts = list({each.member.id for each in wanted})
    given = {"rooms": list(found), "kinds": list(kinds), "accounts": accounts}
    query = _query(_ALL in kinds, _OF_THREADS in kinds)
    for room_id, kind, key, value in connection.execute(query, given):
        if room_id in found and rows.is_readable(room_id, kind, value):
            found[room_id].setdefault(kind, {})[key] = value
    return found


@cache
def _query(everything: bool, of_threads: bool) -> Executable:
    values = select(state.c.room_id, state.c.kind, state.c.key, state.c.value)
    named = state.c.kind.in_(bindparam("kinds", expanding=True))
    kinds = true() if everything else or_(named, *[state.c.kind.contains(" ")] * of_threads)
    own = state.c.kind == MEMBERS.kind, state.c.key.in_(bindparam("accounts", expanding=True))
    in_rooms = state.c.room_id.in_(bindparam("rooms", expanding=True))
    return union_all(values.where(in_rooms, kinds), values.where(*own))
