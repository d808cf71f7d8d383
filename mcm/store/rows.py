"""Reading rows that may be damaged. One that can't be read is passed over, and logged once."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from mcm.core.model.events import Event
from mcm.core.model.kinds import declared_kind
from mcm.core.model.members import MEMBERS, Member
from mcm.core.model.state import DECODERS

T = TypeVar("T")

# SQLite lets any column hold a number, or text that is no Unicode.
UNREADABLE = (msgspec.DecodeError, TypeError, ValueError, RecursionError)

decode_event = msgspec.json.Decoder(Event).decode

logger = logging.getLogger("mcm.storage")


def decoded(decode: Callable[[Any], T], stored: object, table: str, **key: object) -> T | None:
    try:
        return decode(stored)
    except UNREADABLE:
        pass_over(table, **key)
        return None


def event(room_id: int, event_id: int, body: str) -> Event | None:
    try:
        found = decode_event(body)
        if found.id == event_id:
            return found
    except UNREADABLE:
        pass
    pass_over("events", room_id=room_id, id=event_id)
    return None


def member(room_id: int, value: str) -> Member | None:
    return decoded(MEMBERS.decode, value, "state", room_id=room_id, kind=MEMBERS.kind)


def is_readable(room_id: int, kind: str, value: str) -> bool:
    """True for the state of a personality that is not installed, which nothing reads."""
    for decode in DECODERS.get(declared_kind(kind), [len]):
        try:
            decode(value)
            return True
        except UNREADABLE:
            pass
    pass_over("state", room_id=room_id, kind=kind)  # A key can be a secret table's name.
    return False


@lru_cache(maxsize=4096)
def pass_over(table: str, **key: object) -> None:
    where = ", ".join(f"{column} = {value!r}" for column, value in key.items())
    logger.error(
        "A row of %s (%s) can't be read, and is passed over. A backup may hold it.", table, where
    )
