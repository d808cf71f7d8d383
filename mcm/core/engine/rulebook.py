"""All installed personalities together, and which of their commands a room has."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from mcm.core.engine.built_ins import full_name
from mcm.core.engine.clashes import Claims, PersonalityError
from mcm.core.engine.command_book import CommandBook, from_its_start, owners_of_names
from mcm.core.engine.commands import Command
from mcm.core.engine.hooks import NAME_HINTS, PLAYED_BY
from mcm.core.engine.personality import SETTINGS, Hook, Personality
from mcm.core.engine.shapes import Shapes
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.room import Changes

__all__ = ["PersonalityError", "Rulebook"]

T = TypeVar("T")


class Rulebook:
    def __init__(self, personalities: Iterable[Personality]) -> None:
        self.personalities = list(personalities)
        claims = Claims(self.personalities)
        self.commands = claims.commands
        """Of every game, as declared."""
        self.settings, self.limits, self.notes = claims.settings, claims.limits, claims.notes
        self.by_hook: defaultdict[Hook[Any], list[Any]] = defaultdict(list)
        for hook, value in claims.provisions:
            self.by_hook[hook].append(value)
        self.shapes = Shapes(self.commands)
        self._default_game = next((each.id for each in claims.games if each.is_default), "")

        self.general = CommandBook([each for each in self.commands if not each.games])
        self.outside = CommandBook([each for each in self.commands if each.hub_needs])
        """For a connection that is in no room, where no plug-in's command can run."""
        self._by_game = {
            game: CommandBook([c for c in self.commands if not c.games or game in c.games])
            for game in {game for each in self.commands for game in each.games}
        }
        self.any_game, self.varying = self._first_reading()
        """`any_game` reads a line before its turn. What it finds in `varying` is only a guess."""

    def _first_reading(self) -> tuple[CommandBook, frozenset[Command]]:
        owners = owners_of_names(self.general.declared)
        of_games = [each for each in self.commands if each.games]
        # With a body, `*cast …*` is no action, and must not be said.
        for command in sorted(of_games, key=lambda each: each.signature.takes_body):
            for name, owner in owners_of_names([command]).items():
                if name not in owners or owner.signature.takes_body:
                    owners[name] = owner
        of_plug_ins = _first_words(each for each in self.commands if not each.built_in)
        words = _first_words(of_games) | (_first_words(self.outside.commands) & of_plug_ins)
        book = CommandBook(self.commands, owners)
        varying = [each for each in self.commands if words & _first_words([each])]
        return book, frozenset(book.reached.get(each, each) for each in varying)

    def provided(self, hook: Hook[T]) -> list[T]:
        return self.by_hook[hook]

    def name_hint(self, turn: Turn, name: str) -> str | None:
        return next(filter(None, (hook(turn, name) for hook in self.provided(NAME_HINTS))), None)

    def player_of(self, turn: Turn, name: str) -> str | None:
        return next(filter(None, (hook(turn, name) for hook in self.provided(PLAYED_BY))), None)

    @property
    def depend_on_the_game(self) -> bool:
        return bool(self._by_game)

    def game_of(self, turn: Changes) -> str:
        return SETTINGS.get(turn, "game") or self._default_game

    def book(self, game: str) -> CommandBook:
        return self._by_game.get(game, self.general)

    def book_of(self, turn: Changes) -> CommandBook:
        return self.book(self.game_of(turn)) if self._by_game else self.general

    def read(self, line: str, book: CommandBook | None = None) -> tuple[Command | None, str]:
        """Return a command and its typed arguments, or None and the words of a chat line."""
        book = book or self.book(self._default_game)
        found = self.any_game.try_to_read(line)
        if found and found[0]:
            # What any game takes for a command is never said aloud in another.
            found = book.lookup(from_its_start(line))
        if found is None:
            raise self.unknown(line, book)
        return found

    def meanings(self, line: str) -> list[tuple[Command, str]]:
        """What the line is in each game that has it, and outside any room."""
        books, start = (*self._by_game.values(), self.general, self.outside), from_its_start(line)
        return [found for book in books if (found := book.lookup(start))]

    def unknown(self, line: str, book: CommandBook) -> Refusal:
        start = from_its_start(line)[:200]
        elsewhere = {
            game: found[0] for game, each in self._by_game.items() if (found := each.lookup(start))
        }
        if not elsewhere or book.lookup(start):
            return book.unknown(line)
        games = sorted(elsewhere)
        return Refusal(
            f"{elsewhere[games[0]].name} belongs to the game {' or '.join(games)}, which this room "
            f"does not play. A leader chooses it with *set game {games[0]}. Nothing was said.",
            "unknown_command",
        )

    def spelled(self, line: str, book: CommandBook) -> str:
        """A built-in command's line, with `mcm:` only if another has its word."""
        full = full_name(line)
        meant, found = book.lookup(full), book.lookup(line)
        return full if meant and (found is None or found[0] is not meant[0]) else line


def _first_words(commands: Iterable[Command]) -> set[str]:
    return {name.lower().partition(" ")[0] for each in commands for name in each.names}
