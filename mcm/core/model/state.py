"""Typed access to the values that a room keeps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import msgspec

from mcm.core.model.kinds import THREADS_KIND
from mcm.core.model.room import Changes, Reader

T = TypeVar("T")

LONGEST_KEY = 200

# With what a command usually goes on to do with a value.
_VALUE_WORK = 4
_BYTES_A_UNIT = 64

DECODERS: dict[str, list[Callable[[str], object]]] = {}
"""For each declared kind, so that a value which none can read is left out when a room is loaded."""

Undoable = bool | Literal["along", "forward"]
"""True: changing it is a deed, which `*undo` takes back. `along`: it goes back with a deed, but
makes none. `forward`: a count for `at=` marks, which the undo of a deed that moved it moves on."""

UNDOABLE: dict[str, "State[Any]"] = {}

PerThread = bool | Literal["forked"]
"""True: each thread has its own values. `forked`: it has the main room's until it changes one."""

Shown = Literal["on reveal", "on return", "at once"]
"""When outsiders may learn what a private thread did to a shared value."""

RETURNING: dict[str, "State[Any]"] = {}
"""The states that are shown `on return`."""


@dataclass(frozen=True)
class Parts(Generic[T]):
    """A value as plain data whose fields can each change alone, and the way back."""

    apart: Callable[[T], Any]
    together: Callable[[Any], T]


class State(Generic[T]):
    """One kind of value that a room keeps, by key. What you get is a copy: `put` it to keep it.

    A key that is a member's id, or starts with it and a slash, goes when the account is removed.
    """

    def __init__(
        self,
        kind: str,
        type: type[T],
        undoable: Undoable = False,
        blank: Callable[[T], T] | None = None,
        *,
        per_thread: PerThread = False,
        shown: Shown = "at once",
        parts: Parts[T] | None = None,
    ) -> None:
        self.per_thread, self.parts = per_thread, parts
        self._minds_threads = bool(per_thread) or shown != "at once"
        if shown == "on return":
            RETURNING[kind] = self
        self.kind = kind
        self.undoable = undoable
        self.blank = blank
        if undoable:
            UNDOABLE[kind] = self
        self.decode: Callable[[str], T] = msgspec.json.Decoder(type).decode
        DECODERS.setdefault(kind, []).append(self.decode)

    def get(self, turn: Changes, key: str = "") -> T | None:
        room = turn.room
        if self._minds_threads and THREADS_KIND in room.state and (lens := turn.lens):
            stored = lens.value(self, key)
        else:
            if room.reads is not None:
                room.reads.add((self.kind, key))
            stored = room.state.get(self.kind, _NOTHING).get(key)
        if stored is None:
            return None
        room.spend(_VALUE_WORK + len(stored) // _BYTES_A_UNIT)
        return self.decode(stored)

    def put(self, turn: Changes, key: str, value: T) -> None:
        if len(key) > LONGEST_KEY or "\0" in key:
            raise ValueError(f"a state key is at most {LONGEST_KEY} characters, with no NUL")
        stored = _encode(value).decode()
        turn.room.spend(2 * (_VALUE_WORK + len(stored) // _BYTES_A_UNIT))
        self.decode(stored)  # A value that can't be read back would break the room for good.
        if self._minds_threads and (lens := self.lens_of(turn)):
            lens.store(self, key, stored)
        else:
            turn.write((self.kind, key), stored)

    def remove(self, turn: Changes, key: str = "") -> None:
        if lens := self.lens_of(turn):
            lens.store(self, key, None)
        else:
            turn.write((self.kind, key), None)

    def keys(self, turn: Changes, prefix: str = "") -> list[str]:
        """Sorted, so that the order is the same after a restart."""
        lens = self.lens_of(turn)
        return lens.keys(self, prefix) if lens else turn.room.keys(self.kind, prefix)

    def all(self, turn: Changes, prefix: str = "") -> dict[str, T]:
        room = turn.room
        if lens := self.lens_of(turn):
            stored, keys = lens.values(self, prefix), lens.keys(self, prefix)
        else:
            room.note_scan(self.kind, prefix)
            stored, keys = room.state.get(self.kind, _NOTHING), room.keys(self.kind, prefix)
        size = sum(len(stored[key]) for key in keys)
        room.spend(_VALUE_WORK * len(keys) + size // _BYTES_A_UNIT)
        return {key: self.decode(stored[key]) for key in keys}

    def count(self, turn: Changes) -> int:
        room = turn.room
        if THREADS_KIND in room.state and (lens := self.lens_of(turn)):
            return len(lens.keys(self))
        if room.reads is not None:
            room.note_scan(self.kind, keys_only=True)
        return len(room.state.get(self.kind, _NOTHING))

    def lens_of(self, turn: Changes) -> Reader | None:
        return turn.lens if self._minds_threads and THREADS_KIND in turn.room.state else None


_NOTHING: dict[str, str] = {}
_encode = msgspec.json.Encoder().encode
