"""Functions of a room's state, whose answers the room keeps for as long as they hold."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial, wraps
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple, cast

from mcm.core.engine.turn import Turn, World
from mcm.core.model.memory import Memo, Read
from mcm.core.model.room import Room
from mcm.core.model.state import State
from mcm.core.model.threads import THREADS, threads_in

T = TypeVar("T")
U = TypeVar("U")
Arguments = TypeVarTuple("Arguments")

THREADS_SLOT = THREADS.kind, ""
"""Every memo reads it, since it decides how all other slots are read."""

_MEMO_WORK = 10
_NOT_KEPT = object()


class _NotOfTheState(BaseException):
    """No rule's `except Exception` may catch this."""


class _OutOfReach:
    def __getattr__(self, name: str) -> NoReturn:
        raise _NotOfTheState


class _Nobodys(Turn):
    """Can only read the state. It has no sender, so it can't look behind a thread's mask either."""

    __slots__ = ()

    def __init__(self, world: World, room: Room, thread: str | None) -> None:
        self.world, self.room = world, room
        self.thread = None if thread is None else threads_in(room)[thread]

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name == "_lens" else _NotOfTheState


def remembered(function: Callable[[Turn, *Arguments], T]) -> Callable[[Turn, *Arguments], T]:
    """Keep the answer, for each thread and set of arguments, until state that it read changes.

    The answer is shared, so nobody may change it. The arguments are hashable and few: ids, never
    what someone typed. If the function asks for more than the state (who sent the line, its notes,
    the time, dice or the library), writes, or fails, nothing is kept and it runs each time.
    """

    @wraps(function)
    def recall(turn: Turn, *arguments: *Arguments) -> T:
        room, thread = turn.room, turn.thread
        if thread is not None and thread is not threads_in(room).get(thread.name):
            return function(turn, *arguments)  # This very line has changed the thread.
        key = function, thread and thread.name, arguments
        memo = room.memory.memos.get(key) or _new_memo(turn, key)
        if memo.is_unsure:
            memo.bring_up_to_date(room)
        if room.reads is not None:
            room.reads.add(memo)
        value: T = memo.value
        return function(turn, *arguments) if value is _NOT_KEPT else value

    return recall


def _new_memo(turn: Turn, key: Hashable) -> Memo:
    world = turn.world
    if not isinstance(turn, _Nobodys):
        nothing = cast(Any, _OutOfReach())
        world = World(world.rules, world.limits, nothing, nothing)
    memo = turn.room.memory.memos[key] = Memo(partial(_renew, world, key))
    return memo


def _renew(world: World, key: Any, room: Room, memo: Memo) -> None:
    function, thread, arguments = key
    room.spend(_MEMO_WORK)
    reads: set[Read] = {THREADS_SLOT}
    outer, room.reads = room.reads, reads
    try:
        value = function(_Nobodys(world, room, thread), *arguments)
    except (_NotOfTheState, Exception):
        value = _NOT_KEPT  # Whoever still wants it runs it, and meets the failure themselves.
    finally:
        room.reads = outer
    room.memory.keep(memo, value, reads)


class Outline(Generic[T, U]):
    """A part of each value of a state. A panel that reads it is outdated only if that changes."""

    def __init__(self, state: State[T], part: Callable[[T], U]) -> None:
        @remembered
        def of_key(turn: Turn, key: str) -> U:
            if state.lens_of(turn):
                return part(state.decode(cast(str, turn.lens.listed(state, key))))
            return part(cast(T, state.get(turn, key)))

        @remembered
        def of_all(turn: Turn) -> Mapping[str, U]:
            return {key: of_key(turn, key) for key in state.keys(turn)}

        self._of_all = of_all

    def all(self, turn: Turn) -> Mapping[str, U]:
        return self._of_all(turn)
