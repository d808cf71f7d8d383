"""Sealed shuffles, each fixed by a key of its own. docs/building/verifier.md says how."""

import hmac
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from mcm.core.engine.personality import Hook
from mcm.core.engine.turn import Turn
from mcm.core.rolls.seals import SealedDice, hash_of, start_keys
from mcm.dice import DiceSource

_STREAM = "shuffle"
_CARD_WORK = 3

RESEALED: Hook[Callable[[Turn], None]] = Hook("resealed")
"""Called in a room that was restored from a copy, whose secret keys may be known by now."""


@dataclass(frozen=True)
class Shuffle:
    key: str
    hash: str
    order: tuple[int, ...]

    def vouch_for(self, names: Sequence[str]) -> str:
        """A digest that fixes what the numbers stand for, and tells nothing without the key."""
        return digest_of(self.key, names)


def roll_shuffle(turn: Turn, cards: Sequence[int]) -> Shuffle:
    """The cards in the order that a new key gives. Announce its hash before any is seen."""
    turn.room.spend(_CARD_WORK * len(cards))
    key = turn.token(32)
    source = turn.world.chance.dice(_STREAM, SealedDice(key, 1, _STREAM))
    return Shuffle(key, hash_of(key), _ordered(cards, source))


def order_from(key: str, cards: Iterable[int]) -> tuple[int, ...]:
    return _ordered(cards, SealedDice(key, 1, _STREAM))


def digest_of(key: str, names: Sequence[str]) -> str:
    return hmac.digest(bytes.fromhex(key), "\n".join(["cards", *names]).encode(), "sha256").hex()


def reseal(turn: Turn) -> None:
    """Replace every key that the copy shares with its original."""
    start_keys(turn)
    for hook in turn.provided(RESEALED):
        hook(turn)


def _ordered(cards: Iterable[int], source: DiceSource) -> tuple[int, ...]:
    # Sorted first, so that nothing but the key decides.
    left = sorted(cards)
    return tuple(left.pop(source.draw(count) - 1) for count in range(len(left), 0, -1))
