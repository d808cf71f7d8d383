"""Two readings of a machine's clock that hold up when it is set wrong. All in microseconds."""

import threading
from typing import Protocol

from msgspec import Struct

SECOND = 1_000_000
SMALL_JUMP = 60 * SECOND
BRIEF = 60 * 60 * SECOND


class Readings(Struct, frozen=True):
    """What a clock needs to go on after a restart."""

    steady: int
    believed: int
    doubted_for: int


class Machine(Protocol):
    def now(self) -> int: ...

    def elapsed(self) -> int: ...


class Clock:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lock = threading.Lock()  # Or two threads' readings could look like a step back.
        self.lead = 0
        """How far the steady time is ahead of the machine's."""
        self._steady = self._believed = machine.now()
        self._steady_at = self._believed_at = machine.elapsed()
        self._doubted_for = 0

    def steady(self) -> int:
        """For ids: it runs on at the same pace when the machine's clock is set back."""
        with self._lock:
            now, at = self._machine.now() + self.lead, self._machine.elapsed()
            if now < self._steady:
                lost = self._steady + (at - self._steady_at) - now
                step = (lost // SECOND + 1) * SECOND
                self.lead += step
                now += step
            self._steady, self._steady_at = now, at
            return now

    def catch_up(self, steady: int) -> None:
        """Go on from the steady time of another node or an earlier run, if that is later."""
        self.steady()
        with self._lock:
            step = max(0, steady - self._steady)
            self.lead += step
            self._steady += step

    def believed(self) -> int:
        """For what expires: a jump forward counts only once it has lasted."""
        with self._lock:
            wall, at = self._machine.now(), self._machine.elapsed()
            passed, self._believed_at = at - self._believed_at, at
            self._believed += passed
            self._doubted_for += passed
            if wall <= self._believed + SMALL_JUMP or self._doubted_for > BRIEF:
                self._believed, self._doubted_for = wall, 0
            return self._believed

    def readings(self) -> Readings:
        return Readings(self.steady(), self.believed(), self._doubted_for)

    def doubt_since(self, earlier: Readings) -> None:
        """Time spent stopped can't be told from a jump, so it is doubted like one."""
        with self._lock:
            self._believed, self._doubted_for = earlier.believed, earlier.doubted_for
