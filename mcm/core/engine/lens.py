"""How one turn reads and writes state in a room that has threads.

There is one true value of everything shared. Where a private thread has changed it, a `Mask` keeps
what the others last knew. A question is answered by what its asker knows. A line that others hear
is played on what all of them know, except for what belongs to its sender or to those whom it names.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from mcm.core.model.errors import Refusal
from mcm.core.model.kinds import kind_in, masks_of
from mcm.core.model.masks import Mask, Stored, is_a_number, mask_in, with_change
from mcm.core.model.members import MEMBERS, OPERATOR
from mcm.core.model.room import Slot
from mcm.core.model.state import RETURNING, State
from mcm.core.model.threads import Thread, threads_in

if TYPE_CHECKING:
    from mcm.core.engine.turn import Turn

_NOTHING: dict[str, str] = {}
_MASK_WORK = 10

# By kind, what a thread has made its own. Undoing the deed that did so must take the note back too.
_FORKED = {
    False: State("forked", bool, per_thread=True),
    True: State("forked-by-deed", bool, "along", per_thread=True),
}


class Lens:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.is_aloud = False
        """Others may hear this line."""
        self.is_openly = False
        """Not even the sender's own values are read as they truly are."""
        self.named: set[str] = set()
        """The ids of those whose own values the line means to bring up."""
        self.changed_owners: set[str] = set()
        """The ids of those whose characters the line itself has changed, time passing aside."""
        self.sender_knows_more = False
        """Set once a mask was read in place of what the sender knows."""
        self.spared: str | None = None
        """A private thread that keeps the true value, so that changes are only for show."""
        self._made_in_private: set[Slot] = set()

    def value(self, state: State[Any], key: str) -> Stored:
        kind, mask = self._kind_of(state), self._mask(state, key)
        if mask and mask.outside is None and not self.is_openly and kind not in RETURNING:
            self._made_in_private.add((masks_of(kind), key))
        return self._shown(state, kind, key, mask)

    def listed(self, state: State[Any], key: str) -> Stored:
        """As one of all `values`, which is no use of it that would `make_known` what it is."""
        return self._shown(state, self._kind_of(state), key, self._mask(state, key))

    def values(self, state: State[Any], prefix: str = "") -> Mapping[str, str]:
        """Those with the prefix, and maybe more."""
        room, kind = self._turn.room, self._kind_of(state)
        room.note_scan(kind, prefix)
        values = room.state.get(kind, _NOTHING)
        if not (masks := self._masks(state, prefix)):
            return values
        shown: dict[str, Stored] = {key: values[key] for key in room.keys(kind, prefix)}
        for key, mask in masks.items():
            shown[key] = mask.shown_to(self._knowledge(state, key), values.get(key))
        return {key: value for key, value in shown.items() if value is not None}

    def keys(self, state: State[Any], prefix: str = "") -> list[str]:
        """Who is asking matters only where a private thread has made or removed a value."""
        room, kind = self._turn.room, self._kind_of(state)
        keys, values = room.keys(kind, prefix), room.state.get(kind, _NOTHING)
        is_there = {
            key: mask.shown_to(self._knowledge(state, key), values.get(key)) is not None
            for key, mask in self._masks(state, prefix).items()
            if None in (values.get(key), mask.outside, *mask.inside.values())
        }
        if not is_there:
            return keys
        return sorted(key for key in {*keys, *is_there} if is_there.get(key, True))

    def store(self, state: State[Any], key: str, after: Stored) -> None:
        if state.per_thread:
            if state.per_thread == "forked" and after != self.value(state, key):
                self._fork(state)
            self._turn.write((self._kind_of(state), key), after)
            return
        truth, mask = self._truth(state, key), self._mask(state, key)
        knows = self._knowledge(state, key)
        is_true = mask is None or all(map(knows, mask.inside))
        before = mask.shown_to(knows, truth) if mask else truth
        if after != before:
            # A blow in the open shows where it leaves someone. A tally shows only its step.
            by_amount = not (is_true and state.kind in RETURNING)
            self._change(state, key, before, after, by_amount=by_amount)
            if state.kind in RETURNING and not self.is_openly:
                self.changed_owners.add(_owner_of(key))

    def known_here(self, state: State[Any], key: str, mask: Stored, truth: Stored) -> Stored:
        """What all who hear this line know of a value."""
        knows = partial(self._all_here_know, state, key)
        return mask_in(mask).shown_to(knows, truth) if mask else truth

    def still_hiding(self, state: State[Any], key: str, threads: Iterable[str]) -> list[str]:
        """Those of the threads whose changes to the value outsiders are not yet to learn."""
        return [name for name in threads if not self._is_over(state, key, name)]

    def store_undone(self, state: State[Any], key: str, earlier: Stored, known: Stored) -> None:
        """Put back the true value and the one that is `known_here`, which may differ."""
        turn, truth = self._turn, self._truth(state, key)
        mask = self._mask(state, key) or Mask(truth)
        if turn.thread and turn.thread.private:
            self._check_is_inside(turn.thread, key)
            mask = mask.with_inside(turn.thread.name, known)
        else:
            now = mask.shown_to(partial(self._all_here_know, state, key), truth)
            change = partial(with_change, state, now, known, by_amount=True)
            inside = {
                n: earlier if each == truth else change(each) for n, each in mask.inside.items()
            }
            mask = Mask(change(mask.outside), inside)
        turn.write((state.kind, key), earlier)
        turn.write((masks_of(state.kind), key), mask.stored_over(earlier))

    def welcome_back(self) -> None:
        """The characters of those who have come out of private threads are seen as they are."""
        turn = self._turn
        if turn.thread and turn.thread.private:
            return
        for state in RETURNING.values():
            for key, stored in list(turn.room.state.get(masks_of(state.kind), _NOTHING).items()):
                mask, truth = mask_in(stored), self._truth(state, key)
                if over := [name for name in mask.inside if self._is_over(state, key, name)]:
                    lifted = mask.lifted(over, truth).stored_over(truth)
                    turn.write((masks_of(state.kind), key), lifted)

    def owners_changed_in(self, thread: str) -> set[str]:
        """The ids of those whose characters outsiders still see as they were before it."""
        state = self._turn.room.state
        masks = (each for kind in RETURNING for each in state.get(masks_of(kind), _NOTHING).items())
        return {_owner_of(key) for key, stored in masks if thread in mask_in(stored).inside}

    def make_known(self) -> None:
        """The room has heard a line that used things made in private, such as a table."""
        turn = self._turn
        for slot in () if turn.thread and turn.thread.private else self._made_in_private:
            turn.write(slot, None)

    def _shown(self, state: State[Any], kind: str, key: str, mask: Mask | None) -> Stored:
        room = self._turn.room
        if room.reads is not None:
            room.reads.add((kind, key))
        truth = room.state.get(kind, _NOTHING).get(key)
        return mask.shown_to(self._knowledge(state, key), truth) if mask else truth

    def _change(
        self, state: State[Any], key: str, before: Stored, after: Stored, *, by_amount: bool
    ) -> None:
        turn, truth = self._turn, self._truth(state, key)
        mask = self._mask(state, key) or Mask(truth)
        change = partial(with_change, state, before, after, by_amount=by_amount)
        if self.spared and self.spared not in mask.inside:
            mask = mask.with_inside(self.spared, truth)
        if turn.thread and turn.thread.private:
            self._check_is_inside(turn.thread, key)
            known_here = mask.shown_to(partial(self._all_here_know, state, key), truth)
            mask = mask.with_inside(turn.thread.name, change(known_here))
        elif mask.inside and mask.outside is None and self._brings_out(state, before):
            self._introduce(state, key)
            mask = Mask(truth)
        else:
            mask = mask.changed(change, self.spared)
        truth = truth if self.spared else change(truth)
        turn.write((state.kind, key), truth)
        turn.write((masks_of(state.kind), key), mask.stored_over(truth))

    def _brings_out(self, state: State[Any], before: Stored) -> bool:
        """Whether changing this value, which was made in private, is to make it known."""
        if before is None or self.spared or is_a_number(before):
            return False
        return state.kind in RETURNING or self._turn.player.leader

    def _introduce(self, state: State[Any], key: str) -> None:
        """What was made in private is changed in the open, and its owner can't be half known."""
        owner, turn = _owner_of(key), self._turn
        for each in RETURNING.values() if owner and state.kind in RETURNING else ():
            masked = turn.room.state.get(masks_of(each.kind), _NOTHING)
            for own in [own for own in masked if _owner_of(own) == owner]:
                turn.write((masks_of(each.kind), own), None)

    def _check_is_inside(self, thread: Thread, key: str) -> None:
        owner = self._turn.member(_owner_of(key))
        if owner and not (owner.leader or thread.has(owner.id)):
            raise outsider(owner.name, thread)

    def _knowledge(self, state: State[Any], key: str) -> Callable[[str], bool]:
        """Whether a thread's changes count in this reading of the value."""

        def counts(thread: str) -> bool:
            if (self.is_aloud or self.is_openly) and self._all_here_know(state, key, thread):
                return True
            if self.is_openly or not self._sender_knows(key, thread):
                return False
            is_meant = bool(key) and _owner_of(key) in (self._turn.account.id, *self.named)
            if self.is_aloud and not is_meant:
                self.sender_knows_more = True
                return False
            return True

        return counts

    def _sender_knows(self, key: str, name: str) -> bool:
        turn = self._turn
        me = turn.account.id
        if turn.account is OPERATOR or _owner_of(key) == me:
            return True
        thread, member = threads_in(turn.room).get(name), MEMBERS.get(turn, me)
        return thread is None or thread.has(me) or (member is not None and member.leader)

    def _all_here_know(self, state: State[Any], key: str, name: str) -> bool:
        here, thread = self._turn.thread, threads_in(self._turn.room).get(name)
        if thread is None or not thread.private:
            return True
        if here is None or not here.private:
            return False
        # Lifting a mask for one private thread would give that thread away to the room.
        is_in_play = self.is_openly or bool(self._turn.deed)
        return name == here.name or (is_in_play and self._is_over(state, key, name))

    def _is_over(self, state: State[Any], key: str, name: str) -> bool:
        thread, owner = threads_in(self._turn.room).get(name), _owner_of(key)
        if thread is None or not thread.private:
            return True
        has_left = owner in thread.stays and not thread.has(owner)
        return state.kind in RETURNING and (thread.closed or has_left)

    def _truth(self, state: State[Any], key: str) -> Stored:
        return self._turn.room.state.get(state.kind, _NOTHING).get(key)

    def _mask(self, state: State[Any], key: str) -> Mask | None:
        room, kind = self._turn.room, masks_of(state.kind)
        if room.reads is not None:
            room.reads.add((kind, key))
        stored = room.state.get(kind, _NOTHING).get(key)
        if stored is None:
            return None
        room.spend(_MASK_WORK)
        return mask_in(stored)

    def _masks(self, state: State[Any], prefix: str) -> dict[str, Mask]:
        room, kind = self._turn.room, masks_of(state.kind)
        room.note_scan(kind, prefix)
        keys = room.keys(kind, prefix)
        room.spend(_MASK_WORK * len(keys))
        return {key: mask_in(room.state[kind][key]) for key in keys}

    def _kind_of(self, state: State[Any]) -> str:
        turn = self._turn
        if turn.thread is None or not state.per_thread:
            return state.kind
        if state.per_thread == "forked" and not _FORKED[bool(state.undoable)].get(turn, state.kind):
            return state.kind
        return kind_in(state.kind, turn.thread.name)

    def _fork(self, state: State[Any]) -> None:
        turn = self._turn
        if turn.thread and self._kind_of(state) == state.kind:
            values = self.values(state)
            _FORKED[bool(state.undoable)].put(turn, state.kind, True)
            for key, value in values.items():
                turn.write((self._kind_of(state), key), value)


def outsider(name: str, thread: Thread) -> Refusal:
    return Refusal(
        f"{name} is not in the thread {thread.name}, so nothing here can reach them. "
        "A leader brings a player in with *thread add.",
        "denied",
    )


def _owner_of(key: str) -> str:
    return key.partition("/")[0]
