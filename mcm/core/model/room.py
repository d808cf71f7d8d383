"""A room's current state, and changes to it that can still be taken back."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from mcm.core.model.memory import Memory, Read, scan

if TYPE_CHECKING:
    from mcm.core.model.state import State

LOBBY = "lobby"

Slot = tuple[str, str]
"""Where a value is kept: its kind and its key."""

_KEYS_A_UNIT = 4
_MEMOS_IN_ANY_ROOM = 500
_MEMOS_A_VALUE = 8


class Overrun(BaseException):
    """A turn has used up its allowance. No rule's `except Exception` may catch this."""


class Index(Protocol):
    """Something worked out from all values of one kind, and kept up as each changes."""

    source: dict[str, str]

    def update(self, old: str | None, new: str | None) -> None: ...

    def copy(self, source: dict[str, str]) -> "Index": ...


class Reader(Protocol):
    """Stands between a turn and the values that threads keep apart or mask."""

    def value(self, state: "State[Any]", key: str) -> str | None: ...

    def values(self, state: "State[Any]", prefix: str = "") -> Mapping[str, str]: ...

    def keys(self, state: "State[Any]", prefix: str = "") -> list[str]: ...

    def store(self, state: "State[Any]", key: str, after: str | None) -> None: ...


@dataclass(slots=True)
class Room:
    """Values are kept as JSON, so that no command can change one except through `Changes`."""

    name: str
    state: dict[str, dict[str, str]] = field(default_factory=dict)
    last_id: int = 0
    allowance: float = math.inf
    """The work that the turn under way may still do on the event loop."""
    indexes: dict[str, Index] = field(default_factory=dict, compare=False)
    reads: set[Read] | None = None
    """While it is a set, all that is read is noted in it, for `Memory.keep`."""
    memory: Memory = field(default_factory=Memory, compare=False, repr=False)

    def spend(self, work: int) -> None:
        """Count work before doing it. A unit is roughly a microsecond."""
        self.allowance -= work
        if self.allowance < 0:
            raise Overrun

    def note_scan(self, kind: str, prefix: str = "", *, keys_only: bool = False) -> None:
        if self.reads is not None:
            self.reads.add(scan(kind, prefix, keys_only=keys_only))

    def keys(self, kind: str, prefix: str = "") -> list[str]:
        """Sorted, so that the order is the same after a restart."""
        self.note_scan(kind, prefix, keys_only=True)
        stored = self.state.get(kind)
        keys = self.memory.keys(kind, stored, prefix) if stored else []
        self.spend(len(keys) // _KEYS_A_UNIT)
        return keys

    def copy(self) -> "Room":
        state = {kind: values.copy() for kind, values in self.state.items()}
        indexes = {
            kind: index.copy(state[kind])
            for kind, index in self.indexes.items()
            if index.source is self.state.get(kind)
        }
        return Room(self.name, state, self.last_id, indexes=indexes)

    def write(self, slot: Slot, value: str | None) -> None:
        kind, key = slot
        index = self.indexes.get(kind)
        if index is not None and index.source is self.state.get(kind):
            index.update(index.source.get(key), value)
        came_or_went = value is None or key not in self.state.get(kind, _NOTHING)
        self.memory.note_change(slot, came_or_went=came_or_went)
        if value is not None:
            self.state.setdefault(kind, {})[key] = value
            return
        self.state.get(kind, {}).pop(key, None)
        # Memos of what is gone pile up, and are dropped with all the rest.
        extra = len(self.memory.memos) - _MEMOS_IN_ANY_ROOM
        if extra > 0 and extra > _MEMOS_A_VALUE * sum(map(len, self.state.values())):
            self.memory.forget()

    def clear(self) -> None:
        self.state.clear()
        self.memory.forget()


class Changes:
    """Changes to a room that can still be taken back."""

    __slots__ = ("_before", "_last_id_before", "changes", "room")

    def __init__(self, room: Room) -> None:
        self.room = room
        self.changes: dict[Slot, str | None] = {}
        self._before: dict[Slot, str | None] = {}
        self._last_id_before = room.last_id

    @property
    def lens(self) -> Reader | None:
        """With none, the main room's values are read, as they truly are."""
        return None

    def write(self, slot: Slot, value: str | None) -> None:
        kind, key = slot
        old = self.room.state.get(kind, _NOTHING).get(key)
        if value != old:
            self._before.setdefault(slot, old)
            self.changes[slot] = value
            self.room.write(slot, value)

    def before(self, slot: Slot) -> str | None:
        """What a slot in `changes` held at first."""
        return self._before[slot]

    def savepoint(self) -> Callable[[], None]:
        """Return a function that takes back the changes made from here on, each time."""
        kept, last_id = dict(self.changes), self.room.last_id

        def go_back() -> None:
            for slot in self.changes:
                self.room.write(slot, kept.get(slot, self._before[slot]))
            self.changes, self.room.last_id = dict(kept), last_id

        return go_back

    def undo(self) -> None:
        for slot, value in self._before.items():
            self.room.write(slot, value)
        self.room.last_id = self._last_id_before
        self._before.clear()
        self.changes.clear()


_NOTHING: dict[str, str] = {}
