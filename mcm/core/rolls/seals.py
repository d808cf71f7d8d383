"""Sealed dice: each room fixes its rolls beforehand with two secret keys."""

import hashlib
import hmac
from functools import lru_cache

from msgspec import Struct

from mcm.core.engine.turn import Turn
from mcm.core.model.events import SealMark
from mcm.core.model.state import State
from mcm.core.rolls.data import SealData, UnsealData

KINDS = ("open", "veiled")
MARK_DIGITS = 16


class Seal(Struct, frozen=True, gc=False):
    kind: str
    key: str
    hash: str
    count: int = 0


SEALS = State("seal", Seal)
RETIRED = State("retired-seal", Seal)
"""Keys that roll no more and are not yet published, by their hash."""


class SealedDice:
    """The dice of roll `n` of a key. docs/building/verifier.md gives the scheme."""

    __slots__ = ("_block", "_key", "_n", "_notation", "_unused")

    def __init__(self, key: str, n: int, notation: str) -> None:
        self._key = key
        self._n = n
        self._notation = notation
        self._block = 0
        self._unused = b""

    def draw(self, sides: int) -> int:
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        fair_below = 2**64 - 2**64 % sides
        while True:
            if not self._unused:
                # With the notation in it, a roll that fails halfway tells nothing about another.
                message = f"{self._n}:{self._block}:{self._notation}".encode()
                mac = _keyed(self._key).copy()
                mac.update(message)
                self._unused = mac.digest()
                self._block += 1
            number, self._unused = int.from_bytes(self._unused[:8]), self._unused[8:]
            if number < fair_below:
                return number % sides + 1


@lru_cache(maxsize=2048)
def _keyed(key: str) -> hmac.HMAC:
    """Setting a key up takes longer than a roll's own hashing."""
    return hmac.new(bytes.fromhex(key), digestmod="sha256")


def stream_beside(place: int, notation: str) -> str:
    """Stands for the notation in the numbers of dice beside a veiled roll, counted from 1."""
    return f"{place}:{notation}"


def hash_of(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def start_keys(turn: Turn, kinds: tuple[str, ...] = KINDS) -> None:
    """Retire the keys in use, make new ones and publish their hashes."""
    hashes, anew = {}, " anew" * bool(SEALS.count(turn))
    for kind in kinds:
        if old := SEALS.get(turn, kind):
            RETIRED.put(turn, old.hash, old)
        key = turn.world.chance.token(32)
        hashes[kind] = hash_of(key)
        SEALS.put(turn, kind, Seal(kind, key, hashes[kind]))
    listed = "".join(f"\n{kind} {digest}" for kind, digest in hashes.items())
    turn.tell_room(
        f"The dice are sealed{anew}, so they can be checked after play (/help seal).{listed}",
        SealData(kind="seal", hashes=hashes),
    )


def retired(turn: Turn, kind: str) -> list[Seal]:
    return [seal for seal in RETIRED.all(turn).values() if seal.kind == kind]


def publish_key(turn: Turn, seal: Seal) -> None:
    """Give the room a retired key and its count of rolls."""
    RETIRED.remove(turn, seal.hash)
    data = UnsealData(kind="unseal", seal=seal.kind, key=seal.key, hash=seal.hash, count=seal.count)
    turn.tell_room(unseal_words(data), data)


def unseal_words(data: UnsealData) -> str:
    """`mcm verify` holds every export to these words, those of 1.0.0 too."""
    rolls = f"{data['count']:,} roll{'s' * (data['count'] != 1)}"
    return (
        f"The {data['seal']} dice are unsealed: {rolls}. `mcm verify` checks an /export json."
        f"\nkey  {data['key']}\nhash {data['hash']}"
    )


def next_sealed(turn: Turn, kind: str, notation: str) -> tuple[SealedDice, SealMark]:
    seal = SEALS.get(turn, kind)
    if seal is None:  # A room gets its keys when it is opened, so this one was damaged.
        start_keys(turn, (kind,))
        return next_sealed(turn, kind, notation)
    n = seal.count + 1
    SEALS.put(turn, kind, Seal(kind, seal.key, seal.hash, n))
    return SealedDice(seal.key, n, notation), SealMark(kind, seal.hash[:MARK_DIGITS], n)
