"""A creature, whose every number is kept once, in its stats."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from mcm.personalities.creatures.parts import (
    Action,
    Concentration,
    Counter,
    Defences,
    Dying,
    Effect,
)

SHEET = "sheet:"
VITALS = ("hp", "max_hp", "temp_hp", "ac")
"""The stats that only a creature's owner and the leaders may know."""


class Creature(Struct, frozen=True, omit_defaults=True):
    name: str
    game: str
    stats: dict[str, int]
    """By lower-case id: the game's characteristics in rolling order, then the extra stats."""
    owner: str = ""
    """A member's id, or "" for a monster or a character that anyone may take."""
    key: str = ""
    """A character's. It is unique in the room, and the same after a change of name or owner."""
    inventory: tuple[str, ...] = ()
    """For the owner and the leaders only, since an item can give a scenario away."""
    notes: str = ""
    owner_name: str = ""
    """With no `owner`, it names an imported owner who had not joined the room."""
    henchman: bool = False
    """A character who goes along with the one that its owner plays."""
    secret: bool = False
    """A hidden character. It has no `owner`, so that only whoever leads just now can reach it."""
    uncapped: bool = False
    """No maximum of hit points was stated, so it is the most that they have had."""
    defences: Defences = Defences()
    actions: tuple[Action, ...] = ()
    counters: tuple[Counter, ...] = ()
    effects: tuple[Effect, ...] = ()
    casting: str = ""
    """The characteristic that its spells rest on."""
    concentration: Concentration | None = None
    dying: Dying = Dying()
    imported: dict[str, dict[str, int]] = {}
    """By kind of file, what the last one said, so that the next leaves changes in play alone."""

    @property
    def roller_id(self) -> str:
        """Keys the hidden modifiers and the place in a fight that are a character's own."""
        return f"{self.owner}/{SHEET}{self.key}"

    @property
    def hp(self) -> int | None:
        return self.stats.get("hp")

    @property
    def max_hp(self) -> int | None:
        """It is a stat of its own only while it differs from `hp`."""
        return self.stats.get("max_hp", self.hp)

    @property
    def temp_hp(self) -> int:
        return self.stats.get("temp_hp", 0)

    @property
    def ac(self) -> int | None:
        return self.stats.get("ac")

    @property
    def is_away(self) -> bool:
        return any(effect.away for effect in self.effects)

    def with_stats(self, /, **numbers: int | None) -> Self:
        """None takes a stat off."""
        stats = self.stats | numbers
        return replace(self, stats={k: v for k, v in stats.items() if v is not None})

    def with_hit_points(self, hp: int, most: int | None = None) -> Self:
        """The maximum stays as it was, unless it is given or `hp` passes it."""
        most = max(hp, (self.max_hp or 1) if most is None else most)
        changed = self.with_stats(hp=hp, max_hp=None if most == hp else most)
        stays_down = max(hp, self.hp or 0) <= 0
        return changed if stays_down else replace(changed, dying=Dying())
