"""What has been worked out from a room's state, kept until something that it read changes.

A write makes stale the memos that read its slot, and casts doubt on those that rest on them.
Nothing is worked out again until it is asked for. A memo that then comes out equal settles the
doubt, so a wound outdates one row, and not the list of names that read the same monster.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mcm.core.model.room import Room

Place = tuple[str, str]
"""A slot, or what stands for a scan of many."""

_VALUES, _KEYS = "*", "\0"
_AFTER_EVERY_KEY = "\U0010ffff"


class Memo:
    __slots__ = ("doubts", "is_stale", "is_unsure", "readers", "renew", "value")

    def __init__(self, renew: Callable[[Room, Memo], None] | None = None) -> None:
        """`renew` works it out and hands it to `Memory.keep`. A panel's has none."""
        self.renew = renew
        self.value: Any = _NEW
        self.is_stale = True
        self.is_unsure = True
        """It is stale, or has doubts."""
        self.doubts: set[Memo] = set()
        """Those that it read, and that may have changed."""
        self.readers: set[Memo] = set()

    def holds(self, room: Room) -> bool:
        """Whether its value is still right, which may take renewing what it read."""
        for source in list(self.doubts):
            if self.is_stale:
                break
            source.bring_up_to_date(room)
            self.doubts.discard(source)
        self.is_unsure = self.is_stale
        return not self.is_stale

    def bring_up_to_date(self, room: Room) -> None:
        if self.is_unsure and not self.holds(room):
            assert self.renew is not None
            self.renew(room, self)

    def outdate(self) -> None:
        self.is_stale = True
        self._cast_doubt()

    def doubt(self, source: Memo) -> None:
        self.doubts.add(source)
        self._cast_doubt()

    def _cast_doubt(self) -> None:
        if not self.is_unsure:
            self.is_unsure = True
            for reader in self.readers:
                reader.doubt(self)


Read = Place | Memo


class Memory:
    __slots__ = ("_readers", "_sorted", "memos", "renewals")

    def __init__(self) -> None:
        self.memos: dict[Hashable, Memo] = {}
        self.renewals = 0
        """Counts all that was ever kept, so that work which was cut short can tell if it got on."""
        self._readers: defaultdict[Place, set[Memo]] = defaultdict(set)
        self._sorted: dict[str, list[str]] = {}

    def keep(self, memo: Memo, value: object, reads: Iterable[Read]) -> None:
        """An equal value is not taken, so that what rests on the old one stands."""
        self.renewals += 1
        if value != memo.value or (isinstance(value, dict) and list(value) != list(memo.value)):
            memo.value, readers, memo.readers = value, memo.readers, set()
            for reader in readers:
                reader.outdate()
        memo.is_stale = memo.is_unsure = False
        memo.doubts.clear()
        for read in reads:
            if isinstance(read, Memo):
                read.readers.add(memo)
                if read.is_unsure:
                    memo.doubt(read)
            else:
                self._readers[read].add(memo)

    def note_change(self, slot: Place, *, came_or_went: bool = False) -> None:
        kind, key = slot
        if came_or_went:
            self._sorted.pop(kind, None)
        if not self._readers:
            return
        reads = [slot, scan(kind, key), (kind, _VALUES)]
        if came_or_went:
            reads += scan(kind, key, keys_only=True), (kind, _KEYS)
        for read in reads:
            for memo in self._readers.pop(read, ()):
                memo.outdate()

    def keys(self, kind: str, stored: Mapping[str, str], prefix: str) -> list[str]:
        """Those with the prefix, in order. `stored` must be the room's own values of the kind."""
        if (keys := self._sorted.get(kind)) is None:
            keys = self._sorted[kind] = sorted(stored)
        return keys[bisect_left(keys, prefix) : bisect_left(keys, prefix + _AFTER_EVERY_KEY)]

    def forget(self) -> None:
        for memos in self._readers.values():
            for memo in memos:
                memo.outdate()
        self._readers.clear()
        self._sorted.clear()
        self.memos.clear()


def scan(kind: str, prefix: str, *, keys_only: bool = False) -> Place:
    """Of one owner's keys if the prefix names an owner, or else of all."""
    owner, slash, _ = prefix.partition("/")
    mark = _KEYS if keys_only else _VALUES
    return kind, f"{owner}/{mark}" if slash else mark


_NEW = object()
