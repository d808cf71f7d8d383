"""The numbers that a monster starts with, and scores that are typed as dice."""

import re
from collections.abc import Collection

from mcm.personalities.characters import as_id
from mcm.personalities.characters.shorthands import SHORTHANDS
from mcm.personalities.creatures import VITALS, Creature
from mcm.personalities.fights.npcs import MONSTER_DEFAULTS
from mcm.personalities.games.shelf import game_played, games
from mcm.plugin import Turn


@games.provides(MONSTER_DEFAULTS)
def usual_numbers(turn: Turn, monster: Creature) -> dict[str, str]:
    game = game_played(turn)
    return {name: str(number) for name, number in game.monsters.items()} if game else {}


@games.provides(SHORTHANDS)
def a_die_as_a_score(
    turn: Turn, word: str, value: str, has: Collection[str]
) -> dict[str, str] | None:
    """`fighting=d8`, in a game whose scores are dice."""
    sides = re.fullmatch("1?[dD]([0-9]{1,3})", value)
    game = game_played(turn) if sides and as_id(word) not in VITALS else None
    return {word: sides[1]} if sides and game and game.layout.written == "die" else None
