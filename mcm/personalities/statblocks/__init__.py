"""Reads monsters and spells as GMs have them. It has no commands, and keeps nothing."""

from mcm.personalities.statblocks import fifth_entry, old_school
from mcm.personalities.statblocks.blocks import NoBlock
from mcm.personalities.statblocks.entry import Entry, has_numbers
from mcm.personalities.statblocks.files import Reading, read_file
from mcm.personalities.statblocks.prose import says_more
from mcm.personalities.statblocks.spells import Spell

GAMES_READ = (fifth_entry.GAME, old_school.GAME)

__all__ = [
    "GAMES_READ",
    "Entry",
    "NoBlock",
    "Reading",
    "Spell",
    "has_numbers",
    "read_file",
    "says_more",
]
