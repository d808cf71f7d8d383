"""A room's latest deeds. It is part of the room's state, so it is stored with each of them."""

from collections.abc import Callable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from mcm.core.engine.personality import Personality
from mcm.core.engine.scenes import scenes
from mcm.core.engine.turn import Turn
from mcm.core.model.kinds import kind_in, masked_by
from mcm.core.model.room import Slot
from mcm.core.model.state import State
from mcm.core.undo.changes import Change, change_of, makes_deeds, name_in, stored_at, undoable
from mcm.core.undo.witnesses import Saw, Witnesses, witnesses_of

undoing = Personality("undo", "Lead the room")

MOST_DEEDS = undoing.limit("undo-steps", 20, "deeds that *undo can take back")
MOST_BYTES = undoing.limit("undo-bytes", 500_000, "bytes that a room keeps for *undo")


class Deed(Struct, frozen=True, omit_defaults=True):
    doer: str
    witnesses: Witnesses
    changes: list[Change] = []
    stays: str = ""
    """Why it can no longer be taken back."""


class Entry(Struct, frozen=True, array_like=True, gc=False):
    serial: int
    key: str
    size: int


class Journal(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    """Oldest first."""
    serial: int = 0
    """Counts secret deeds too, so it is for leaders only."""


JOURNAL = State("undo-journal", Journal, per_thread=True)
DEEDS = State("undo-deed", Deed, per_thread=True)


def note(turn: Turn) -> None:
    """Called as a line ends: file it if it was a deed."""
    if (_kind_here(turn, JOURNAL.kind), "") in turn.changes:
        return  # It was an undo.
    overwritten = {
        slot: turn.before(slot)
        for slot, value in turn.changes.items()
        if undoable(slot[0]) and value != turn.before(slot)
    }
    if turn.deed is None:
        is_deed = any(makes_deeds(kind) for kind, _ in overwritten)
    else:
        is_deed = turn.deed and bool(overwritten or turn.events)
    if is_deed:
        masked = (slot for slot in masked_by(turn.changes) if undoable(slot[0]))
        changes = [change_of(turn, slot) for slot in dict.fromkeys([*overwritten, *masked])]
        _add(turn, Deed(turn.player_id, witnesses_of(turn), changes))
    elif gone := {slot: old for slot, old in overwritten.items() if turn.changes[slot] is None}:
        _note_gone(turn, gone)


def latest(turn: Turn) -> tuple[Entry, Deed] | None:
    for entry in reversed(entries(turn)):
        if deed := DEEDS.get(turn, entry.key):  # A damaged one is left out as a room loads.
            return entry, deed
    return None


def entries(turn: Turn) -> tuple[Entry, ...]:
    return (JOURNAL.get(turn) or Journal()).entries


def drop(turn: Turn, entry: Entry) -> None:
    journal = JOURNAL.get(turn) or Journal()
    DEEDS.remove(turn, entry.key)
    earlier = tuple(each for each in journal.entries if each.serial < entry.serial)
    JOURNAL.put(turn, "", replace(journal, entries=earlier))


def forget_account(turn: Turn, account_id: str) -> None:
    """Keep nothing of the deeds that it did or was touched by."""
    unknown = Witnesses(leaders=Saw("An earlier deed."))
    husk = Deed("", unknown, stays="an account that had a part in it has been removed")
    for scene in scenes(turn):
        with turn.speaking_in(scene):
            for entry in entries(turn):
                if account_id in _stored(turn, entry.key):
                    DEEDS.put(turn, entry.key, husk)


def note_shown(turn: Turn, event_id: int) -> None:
    """The room has just been shown a roll that was kept back, so it hears if that is undone."""

    def with_the_room(deed: Deed) -> Deed:
        witnesses = deed.witnesses
        is_its = event_id in witnesses.leaders.ids
        return replace(deed, witnesses=witnesses.joined(turn.events[-1])) if is_its else deed

    _revise(turn, with_the_room)


def _add(turn: Turn, deed: Deed) -> None:
    journal, limits = JOURNAL.get(turn) or Journal(), turn.world.limits
    too_old = max(0, len(journal.entries) + 1 - limits[MOST_DEEDS])
    dropped, kept = list(journal.entries[:too_old]), list(journal.entries[too_old:])
    # An old deed's key is used again, since a removal makes other nodes read the whole room.
    key = dropped.pop().key if dropped else _free_key(kept)
    DEEDS.put(turn, key, deed)
    if (size := _size(turn, key)) > limits[MOST_BYTES]:
        too_much = f"it changed more than the {limits[MOST_BYTES]:,} bytes that are kept for *undo"
        DEEDS.put(turn, key, _staying(deed, too_much))
        size = _size(turn, key)
    total = size + sum([each.size for each in kept])
    while total > limits[MOST_BYTES] and kept:
        dropped.append(kept.pop(0))
        total -= dropped[-1].size
    for each in dropped:
        DEEDS.remove(turn, each.key)
    serial = journal.serial + 1
    JOURNAL.put(turn, "", Journal((*kept, Entry(serial, key, size)), serial))


def _free_key(kept: list[Entry]) -> str:
    taken = {each.key for each in kept}
    return next(key for key in map(str, count()) if key not in taken)


def _note_gone(turn: Turn, gone: dict[Slot, str | None]) -> None:
    """Deeds stay that changed these values, lest they be undone on a namesake made later."""

    def without_them(deed: Deed) -> Deed:
        for change in deed.changes:
            if change.slot in gone and makes_deeds(change.kind):
                name = name_in(gone[change.slot])
                return _staying(deed, f"{name} has since been renamed, replaced or taken away")
        return deed

    if any(makes_deeds(kind) for kind, _ in gone):
        _revise(turn, without_them)


def _revise(turn: Turn, revised: Callable[[Deed], Deed]) -> None:
    for scene in scenes(turn):
        with turn.speaking_in(scene):
            for key, deed in DEEDS.all(turn).items():
                if (changed := revised(deed)) is not deed:
                    DEEDS.put(turn, key, changed)


def _staying(deed: Deed, why: str) -> Deed:
    return replace(deed, changes=[], stays=why)


def _stored(turn: Turn, key: str) -> str:
    return stored_at(turn, (_kind_here(turn, DEEDS.kind), key)) or ""


def _kind_here(turn: Turn, kind: str) -> str:
    return kind_in(kind, turn.thread.name) if turn.thread else kind


def _size(turn: Turn, key: str) -> int:
    return len(_stored(turn, key).encode())
