"""Finds a monster by name: in the room's bestiary, the server's library or the starter set."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcm.personalities.bestiary.shelves import KEPT, MONSTER_SHELF, name_key
from mcm.personalities.bestiary.starter import starter_monsters
from mcm.personalities.fights import rules_of
from mcm.personalities.phrases import some_of
from mcm.personalities.statblocks import GAMES_READ, Entry
from mcm.plugin import Refusal, Turn, quoted, suggest

Source = Literal["room", "library", "starter"]
SOURCES: dict[Source, str] = {
    "room": "this room's bestiary",
    "library": "the library",
    "starter": "the starter set",
}
_MOST_NAMED = 8
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


class Listed(NamedTuple):
    key: str
    source: Source

    @property
    def name(self) -> str:
        return self.key.partition("/")[0]

    @property
    def game(self) -> str:
        return self.key.partition("/")[2]


def game_played(turn: Turn) -> str:
    return rules_of(turn).game.removeprefix("mcm:")


def entry_of(turn: Turn, listed: Listed) -> Entry:
    if listed.source == "starter":
        return starter_monsters()[listed.key]
    entry = (KEPT if listed.source == "room" else MONSTER_SHELF).get(turn, listed.key)
    if entry is None:
        raise Refusal(f"The library's {listed.name} can't be read. Its host can add it again.")
    return entry


def search(turn: Turn, words: str) -> list[Listed]:
    """Those with a word that starts as each of these does, the likeliest first, each name once."""
    wanted = name_key(words)
    starts = [f" {word}" for word in wanted.split()]
    longest = max(wanted.split(), key=len, default="")
    found = [
        each
        for each in _holding(turn, longest)
        if all(start in f" {each.name}" for start in starts)
    ]
    best: dict[str, Listed] = {}
    game = game_played(turn)
    # The room's own come first even for another game, since a leader put them there.
    for each in sorted(found, key=lambda each: (each.source != "room", each.game != game)):
        best.setdefault(each.name, each)
    return sorted(
        best.values(),
        key=lambda each: (each.name != wanted, not each.name.startswith(wanted), each.name),
    )


def exactly(turn: Turn, name: str) -> Listed | None:
    """`wolves` finds the wolf, unless something has that very name."""
    key = name_key(name)
    singular = (key.removesuffix(end) + was for end, was in _PLURALS if key.endswith(end))
    for wanted in (key, *singular):
        if (found := search(turn, wanted)) and found[0].name == wanted:
            return found[0]
    return None


def named(turn: Turn, name: str) -> Listed:
    """By its name, or by the starts of its words if those fit only one."""
    if found := exactly(turn, name):
        return found
    several = search(turn, name) if name_key(name) else []
    if len(several) == 1:
        return several[0]
    if several:
        names = some_of([each.name for each in several], _MOST_NAMED)
        raise Refusal(f"Which {name}? There are {names}.", "not_found", argument="name")
    near = suggest(name, {each.name for each in _holding(turn, name_key(name)[:2])})
    raise Refusal(
        f"No bestiary has {quoted(name)}.{near} *bestiary list WORD searches, and *bestiary add "
        "reads a stat block.",
        "not_found",
        argument="name",
    )


def _holding(turn: Turn, letters: str) -> Iterator[Listed]:
    """Only games whose numbers the reader knows have a use for the library."""
    yield from (Listed(key, "room") for key in KEPT.keys(turn) if letters in key)
    if game_played(turn) in GAMES_READ:
        yield from (Listed(key, "library") for key in MONSTER_SHELF.keys(turn) if letters in key)
        yield from (Listed(key, "starter") for key in starter_monsters() if letters in key)
