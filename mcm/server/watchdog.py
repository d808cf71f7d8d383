"""Names in the log a command that hangs. It looks from a thread, so turns pay nothing for it."""

import gc
import logging
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from mcm.core.dispatch import play
from mcm.server.isolation import run_alone

HANG_SECONDS = 2.0

_TURNS = play.__code__, run_alone.__code__
_one_watcher = threading.Lock()

logger = logging.getLogger("mcm.faults")


@contextmanager
def watching_for_hangs() -> Iterator[None]:
    stopped = threading.Event()
    threading.Thread(target=_watch, args=[stopped], name="mcm-watchdog", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _watch(stopped: threading.Event) -> None:
    due: dict[FrameType, float] = {}  # When each turn under way is to be logged.
    while not stopped.wait(HANG_SECONDS / 4):
        now, turns = time.monotonic(), _turns_under_way()
        due = {turn: due.get(turn, now + HANG_SECONDS) for turn in turns}
        for turn, innermost in turns.items():
            if due[turn] <= now:
                due[turn] = float("inf")
                where = "".join(traceback.format_stack(innermost, 12)).rstrip()
                text = "The %s has run for over %g seconds, and is at:\n%s"
                logger.error(text, _name_of(turn), HANG_SECONDS, where)


def _turns_under_way() -> dict[FrameType, FrameType]:
    """For each thread that runs a command or a hook: that frame, and the innermost."""
    turns = {}
    with _collecting_nothing():
        for innermost in sys._current_frames().values():
            frames = (frame for frame, _ in traceback.walk_stack(innermost))
            if found := [each for each in frames if each.f_code in _TURNS]:
                turns[found[-1]] = innermost
    return turns


@contextmanager
def _collecting_nothing() -> Iterator[None]:
    """Python 3.11 can hang or crash if it collects garbage as it looks at another thread."""
    with _one_watcher:
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if was_enabled:
                gc.enable()


def _name_of(turn: FrameType) -> str:
    """Never what was typed, which may be a secret."""
    if turn.f_code is run_alone.__code__:
        return str(turn.f_locals["name"])
    command = turn.f_locals["command"]
    return f"command {command.name}" if command else "handling of a chat line"
