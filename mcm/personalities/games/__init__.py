"""Games that are written in a file: reading them, and their tests, turns and panel."""

from mcm.personalities.games import commands, entering, fighting, rolling, showing
from mcm.personalities.games.shelf import games as personality

# The submodules are listed because importing them declares their commands and hooks.
__all__ = ["commands", "entering", "fighting", "personality", "rolling", "showing"]
