"""The fight that every table plays, in lines that 1.0.0 understands too. Seat 0 is the GM's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

SECONDS_A_DEED = 5
"""The pace of a brisk table. A page's timers run on this clock, however fast the server is."""

CHARACTERS = ["Brakka", "Mira", "Tamsin", "Odo", "Vesna"]
GOBLINS = 3
# Nobody falls, so that every round is the same.
HIT_POINTS = 99_999
SCORES = "str=16 dex=12 con=14 int=10 wis=11 cha=9"


class Deed(NamedTuple):
    seat: int
    line: str

    @property
    def is_chat(self) -> bool:
        return self.line[0] not in "/*"


def preparation(players: Sequence[str]) -> Iterator[Deed]:
    """From a room that all have joined, up to the first turn."""
    yield Deed(0, "*set game 5e")
    for seat, character in enumerate(CHARACTERS[: len(players)], 1):
        yield Deed(seat, f"/char new {character} 5e {SCORES}")
        yield Deed(seat, f"/hp ={HIT_POINTS}/{HIT_POINTS}")
        yield Deed(seat, "/ac 15")
    yield Deed(0, f"*npc add goblin count={GOBLINS} hp={HIT_POINTS} ac=13 attack=4")
    yield Deed(0, "*reveal goblin")
    yield Deed(0, f'*mod {players[0]} attack worse 2 "cursed sword"')
    yield Deed(0, "*fight start")
    goblins = [f"goblin{number}" for number in range(1, GOBLINS + 1)]
    for place, name in enumerate([*players, *goblins]):
        yield Deed(0, f"*place {name} {20 - place}")


def one_round(players: Sequence[str]) -> Iterator[Deed]:
    """Each turn is begun, has a line of chat, an attack and its damage."""
    for seat in range(1, len(players) + 1):
        goblin = f"goblin{seat % GOBLINS + 1}"
        yield Deed(0, "*next")
        yield Deed(seat, "I step over the bench and swing at the nearest one.")
        yield Deed(seat, f"/rh {goblin}")
        yield Deed(seat, f"/damage {goblin} 1d8+3")
    for number in range(1, GOBLINS + 1):
        victim = players[number % len(players)]
        yield Deed(0, "*next")
        yield Deed(0, "The goblin ducks behind the cart, and comes out stabbing.")
        yield Deed(0, f"*rh goblin{number} {victim}")
        yield Deed(0, f"*damage {victim} by=goblin{number} 1d6+2")
