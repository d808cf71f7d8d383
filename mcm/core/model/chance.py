"""Everything unpredictable, in one object that a test can script."""

import secrets
import time
from functools import cached_property

from mcm.core.model.clock import Clock
from mcm.dice import DiceSource, SystemDice


class Chance:
    def now(self) -> int:
        """Microseconds since 1970."""
        return time.time_ns() // 1000

    def elapsed(self) -> int:
        """Microseconds from any start, on a clock that nobody can set."""
        return time.monotonic_ns() // 1000

    @cached_property
    def clock(self) -> Clock:
        return Clock(self)

    def token(self, size: int) -> str:
        """`size` unguessable bytes, in hex."""
        return secrets.token_hex(size)

    def dice(self, notation: str, sealed: DiceSource | None = None) -> DiceSource:
        """The source for one roll: the room's sealed dice if the roll has them."""
        return sealed or SystemDice()
