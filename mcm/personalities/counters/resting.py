"""The hook through which a game says what a rest does, beyond filling counters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from mcm.dice import Expression
from mcm.personalities.counters.data import Length, RecoveryData
from mcm.personalities.counters.spending import with_counter
from mcm.personalities.creatures import Counter, Creature
from mcm.personalities.fights import Fighter, called, rules_of
from mcm.personalities.fights.effects import is_leaders
from mcm.plugin import Hook, Line, Sight, Turn, draw_veiled, roll_veiled

HOUR = 3600


class Rest(Struct, frozen=True):
    length: Length
    times: int = 1
    """How many rests of this length follow each other."""
    dice: int = 0
    """The hit dice to spend."""
    sides: int | None = None
    """Theirs, if that was typed."""


@dataclass(frozen=True)
class Resting:
    game: str
    seconds: Mapping[Length, int] = field(default_factory=lambda: {"short": HOUR, "long": 8 * HOUR})
    """How long each rest takes. With no `night` of its own, a night's is a long one."""
    recover: Callable[[Turn, Rest, Fighter, Creature], Creature] = lambda _t, _r, _f, same: same
    """The creature after the rest. The caller files it, and tells of hit points and counters."""
    by_days: bool = False
    """A long rest is a day, and a number says how many."""
    hit_dice: bool = False
    """A number says how many a short rest spends, and `recover` gives them back."""
    implied: Callable[[Creature], Iterable[Counter]] = lambda _: ()
    """Counters that follow from the sheet."""


RESTING: Hook[Resting] = Hook("resting", by_game=True)
RESTED: Hook[Callable[[Turn, Rest], None]] = Hook("rested", only_tells=True)
"""Called after a rest that moved the table's clock."""
_PLAIN = Resting("")


def resting_of(turn: Turn) -> Resting:
    game = rules_of(turn).game
    return next((each for each in turn.provided(RESTING) if each.game == game), _PLAIN)


def with_implied(turn: Turn, creature: Creature) -> Creature:
    for counter in resting_of(turn).implied(creature):
        creature = with_counter(creature, counter)
    return creature


def roll_recovery(turn: Turn, fighter: Fighter, dice: Expression, how: str, plus: int = 0) -> int:
    """Roll hit points, veiled. `how` follows the name, as `spends 2 hit dice (2d8+4)`."""
    opening = f"{called(turn, fighter)} {how}"

    def announce(total: int) -> Line:
        total = max(0, total)
        data = RecoveryData(kind="recovery", name=fighter.name, bonus=plus, total=total)
        return Line(f"{opening} and heals {total}.", data)

    sight = Sight.TRACELESS if is_leaders(fighter) else Sight.ROOM
    draw = draw_veiled(turn, dice, sight=sight)
    outcome = roll_veiled(
        turn, draw, tags=("heal",), announce=announce, plus=plus, roller=fighter.id, sight=sight
    )
    return max(0, outcome.value)
