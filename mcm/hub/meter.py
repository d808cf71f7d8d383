"""Counts the processor time that a line takes, on the event loop and on the readers' threads."""

from asyncio import current_task
from collections.abc import Callable, Coroutine, Generator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time
from types import coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Meter:
    __slots__ = ("seconds",)

    def __init__(self) -> None:
        self.seconds = 0.0

    @coroutine
    def timing(self, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Await the work, counting the time that it runs but not the time that it waits."""
        thrown: BaseException | None = None
        while True:
            started, before = thread_time(), _running.set((self, current_task()))
            try:
                awaited = work.send(None) if thrown is None else work.throw(thrown)
            except StopIteration as end:
                result: T = end.value
                return result
            finally:
                _running.reset(before)
                self.seconds += thread_time() - started
            try:
                thrown = None
                yield awaited
            except BaseException as interruption:
                thrown = interruption


# With its task, since one that it starts inherits the variable but may work for everyone.
_running: ContextVar[tuple[Meter, object] | None] = ContextVar("meter", default=None)


def current_meter() -> Meter | None:
    """That of the line which is running."""
    running = _running.get()
    return running[0] if running and running[1] is current_task() else None


@contextmanager
def shared_among(meters: Sequence[Meter | None]) -> Iterator[None]:
    """Puts an equal part of this thread's time in the block on each meter."""
    started = thread_time()
    try:
        yield
    finally:
        share = (thread_time() - started) / len(meters)
        for meter in filter(None, meters):
            meter.seconds += share


def metered(work: Callable[[], T]) -> Callable[[], T]:
    """Work for a thread, whose time goes on the meter of the line that asks for it."""
    meter = current_meter()
    if meter is None:
        return work

    def run() -> T:
        with shared_among([meter]):
            return work()

    return run
