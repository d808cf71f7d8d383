"""The creatures that modifiers are on, as far as a wound does not change them."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from mcm.personalities.characters import SHEETLESS
from mcm.personalities.characters.inventory import holder_id
from mcm.personalities.characters.roster import HIDDEN_SHEETS, PLAYING, SHEETS, name_key
from mcm.personalities.creatures import (
    SHEET,
    Action,
    Creature,
    Stack,
    actions_of_item,
    item_key,
    stacks_of,
)
from mcm.personalities.fights import MONSTER
from mcm.personalities.fights.cast import monsters_in_outline
from mcm.personalities.fights.state import MONSTERS
from mcm.plugin import Outline, Turn, remembered, scenes


class Bearer(Struct, frozen=True):
    id: str
    name: str
    owner: str = ""
    inventory: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()
    secret: bool = False

    @property
    def stacks(self) -> dict[str, Stack]:
        return stacks_of(self.inventory)

    def carries(self, item: str) -> bool:
        return item_key(item) in self.stacks

    def actions_of(self, item: str) -> list[Action]:
        return actions_of_item(item, self.actions, self.stacks)

    def is_played(self, turn: Turn) -> bool:
        return self.id.startswith(SHEET) and PLAYING.get(turn, self.owner) == name_key(self.name)

    def roller(self, turn: Turn) -> str:
        """The id that it rolls under."""
        if not self.id.startswith(SHEET):
            return self.id
        return self.owner if self.is_played(turn) else f"{self.owner}/{self.id}"


def bearer_of(creature: Creature, fighter_id: str = "") -> Bearer:
    id = holder_id(creature, fighter_id)
    gear = creature.inventory, creature.actions
    return Bearer(id, creature.name, creature.owner, *gear, creature.secret)


_CHARACTERS = Outline(SHEETS, bearer_of), Outline(HIDDEN_SHEETS, bearer_of)
_SHEETLESS = Outline(SHEETLESS, bearer_of)
_MONSTERS = Outline(MONSTERS, bearer_of)


@remembered
def _characters(turn: Turn) -> Mapping[str, Bearer]:
    return {each.id: each for kind in _CHARACTERS for each in kind.all(turn).values()}


@remembered
def _monsters(turn: Turn) -> Mapping[str, Bearer]:
    bearers = _MONSTERS.all(turn)
    everyone = monsters_in_outline(turn, True)
    return {each.id: replace(bearers[each.id], id=each.id, name=each.name) for each in everyone}


class Bearers:
    """Made for one line or panel. It reads each kind of creature once, and only if need be."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn

    def get(self, id: str) -> Bearer | None:
        """None for one who is gone."""
        if id.startswith(SHEET):
            return self.characters.get(id)
        return (self.monsters if id.startswith(MONSTER) else self.sheetless).get(id)

    def all(self) -> list[Bearer]:
        return [*self.characters.values(), *self.sheetless.values(), *self.monsters.values()]

    @cached_property
    def characters(self) -> Mapping[str, Bearer]:
        return _characters(self._turn)

    @cached_property
    def sheetless(self) -> dict[str, Bearer]:
        return {id: replace(each, id=id) for id, each in _SHEETLESS.all(self._turn).items()}

    @cached_property
    def monsters(self) -> dict[str, Bearer]:
        """Of every thread, since all threads share the modifiers."""
        everyone: dict[str, Bearer] = {}
        for scene in scenes(self._turn):
            with self._turn.speaking_in(scene):
                everyone |= _monsters(self._turn)
        return everyone
