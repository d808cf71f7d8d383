"""Help, made from the commands' declarations."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import cast

import msgspec

from mcm.core.engine.arguments import Text
from mcm.core.engine.built_ins import PREFIX
from mcm.core.engine.command_book import CommandBook
from mcm.core.engine.commands import Command, Needs
from mcm.core.engine.data import CommandRow
from mcm.core.engine.hooks import COMPLETIONS, GAMES, HELP_LINES
from mcm.core.engine.rulebook import Rulebook
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, answer
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import HelpReply
from mcm.hub.commands.declaring import HubCommands

helping = HubCommands("help", "Get help")

Words = dict[str, tuple[str, ...]]

HEADINGS = (
    "Talk",
    "Roll dice",
    "Play a character",
    "Fight",
    "Explore",
    "Use cards and clocks",
    "Use tables and scenarios",
    "Split the party",
    "Share handouts",
    "Look back",
    "Check the dice",
    "Ask for rolls",
    "Keep secrets",
    "Lead the room",
    "Find a room",
    "Sign in",
    "Get help",
    "For programs",
)
"""What a player wants to do, in the order shown. Any others follow."""

BASICS = {
    "Talk": "/me /w",
    "Roll": "/roll /ri /rh /test /order",
    "Hidden modifiers": "*mod *mods *UN *UH",
    "Rooms": "/create /join /rooms /who /history *invite",
    "Your account": "/register /login /logout",
}
"""What a table needs on its first evening, as far as its game has them."""
_HOW_TO_TYPE = "Type to talk. /commands are for anyone, *commands for the room's leaders."


def by_heading(commands: Iterable[Command]) -> dict[str, list[Command]]:
    """Under each, players' commands come before leaders'."""
    groups: dict[str, list[Command]] = {heading: [] for heading in HEADINGS}
    for command in sorted(commands, key=lambda each: (each.for_leaders, not each.first)):
        groups.setdefault(command.heading, []).append(command)
    return {heading: group for heading, group in groups.items() if group}


@helping.hub_command("/help", "/h", needs=Needs.NOTHING, example="/help roll")
async def show_help(context: CommandContext, command: Text | None = None) -> Reply:
    """List the first commands to know, or explain a command or a topic. /help all lists all."""
    rules, game = context.world.rules, ""
    if rules.depend_on_the_game and context.session.subscription:
        game = await context.ask(rules.game_of)
    book = rules.book(game)
    wanted = " ".join((command or "").lower().split())
    if wanted in ("", "all"):
        words = await context.ask(_completions) if game else {}
        return _overview(rules, game, words, in_full=bool(wanted))
    found = _matching(rules, book, wanted)
    lines = [line for each in found for line in _explained(each, briefly=len(found) > 3)]
    if context.session.subscription and len(found) <= 3:
        lines += await context.ask(partial(_of_this_room, found))
    # A word such as `fight` is both a command and a topic.
    topic = [each for each in book.commands if each.heading.lower() == wanted]
    if any(each not in found for each in topic):
        lines += _rows(by_heading(topic))
    return answer("\n".join(lines), HelpReply(commands=list(map(_described, found))))


def _of_this_room(commands: list[Command], turn: Turn) -> list[str]:
    names = [each.name.replace(PREFIX, "") for each in commands if each.built_in]
    return [line for hook in turn.provided(HELP_LINES) for n in names for line in hook(turn, n)]


def _completions(turn: Turn) -> Words:
    return {k: tuple(v) for hook in turn.provided(COMPLETIONS) for k, v in hook(turn).items()}


def _overview(rules: Rulebook, game: str, words: Words, *, in_full: bool) -> Reply:
    """Every page asks for this as it connects, so its parts are kept."""
    listing, groups = _listing(rules, game, in_full)
    data: HelpReply = {
        "game": game or None,
        "games": [{"id": g.id, "title": g.title, "about": g.about} for g in rules.provided(GAMES)],
        "commands": [
            _encoded(each, words.get(each.name, ())) for group in groups.values() for each in group
        ],
        "groups": [{"name": _group(group[0]), "title": title} for title, group in groups.items()],
    }
    return Reply(listing.text, data)


@lru_cache(maxsize=32)
def _listing(rules: Rulebook, game: str, in_full: bool) -> tuple[Reply, dict[str, list[Command]]]:
    book = rules.book(game)
    groups = by_heading(book.commands)
    lines = _everything(rules, book) if in_full else _first_screen(book)
    return answer("\n".join([_HOW_TO_TYPE, *lines])), groups


def _first_screen(book: CommandBook) -> list[str]:
    """A host who installs a plug-in wants it found, so its commands are here too."""
    named = {each.name: each for each in book.commands}
    rows = {
        heading: [named[name] for name in names.split() if name in named]
        for heading, names in BASICS.items()
    }
    for heading, added in by_heading(each for each in book.commands if not each.built_in).items():
        rows.setdefault(heading, []).extend(added)
    return [
        *_rows(rows),
        f"Topics: {', '.join(heading.lower() for heading in by_heading(book.commands))}",
        "/help COMMAND or /help TOPIC explains one, and /help all lists every command.",
    ]


def _everything(rules: Rulebook, book: CommandBook) -> list[str]:
    lines = _rows(by_heading(book.commands))
    if others := [each.label for each in _of_other_games(rules, book)]:
        lines.append(f"With another game, which *set game chooses: {', '.join(others)}")
    return [*lines, "/help COMMAND explains one."]


def _rows(groups: dict[str, list[Command]]) -> list[str]:
    return [
        f"{heading}: {' '.join(dict.fromkeys(each.name.split()[0] for each in commands))}"
        for heading, commands in groups.items()
        if commands
    ]


@lru_cache(maxsize=1024)
def _encoded(command: Command, words: tuple[str, ...]) -> CommandRow:
    return cast(CommandRow, msgspec.Raw(msgspec.json.encode(_described(command, words))))


def _group(command: Command) -> str:
    return "-".join(command.heading.lower().split())


def _described(command: Command, words: tuple[str, ...] = ()) -> CommandRow:
    row: CommandRow = {**command.describe(), "group": _group(command)}
    for argument in row["arguments"][:1]:
        argument["choices"] += words
    return row


def _of_other_games(rules: Rulebook, book: CommandBook) -> list[Command]:
    return [each for each in rules.commands if each.games and each not in book.declared]


def _matching(rules: Rulebook, book: CommandBook, wanted: str) -> list[Command]:
    found = _named(book.commands, wanted) or _named(_of_other_games(rules, book), wanted)
    found = found or [
        each
        for each in book.commands
        if wanted in (each.personality, each.heading.lower(), _group(each))
    ]
    if not found:
        near = book.suggest_command(wanted[:64] if wanted[0] in "/*" else f"/{wanted[:64]}")
        raise Refusal(f"There is no such command.{near} /help all lists them.", "not_found")
    return found


def _named(commands: list[Command], wanted: str) -> list[Command]:
    """`reset` finds `/mcm:reset` too, but `mcm:reset` finds no plug-in's."""
    bare = wanted.replace(PREFIX, "", 1)
    starts = (f"{bare} ",) if wanted[0] in "/*" else (f"/{bare} ", f"*{bare} ")
    return [
        command
        for command in sorted(commands, key=lambda each: PREFIX in each.name)
        if (command.built_in or bare == wanted)
        and any(f"{n.lower().replace(PREFIX, '')} ".startswith(starts) for n in command.names)
    ]


def _explained(command: Command, briefly: bool) -> list[str]:
    only = [f"Only with *set game {' or '.join(command.games)}."] if command.games else []
    also = [f"Also: {', '.join(command.names[1:])}"] if len(command.names) > 1 else []
    more = [] if briefly else [*command.details, f"Example: {command.example}", *also]
    return [command.usage, *(f"  {part}" for part in (command.summary, *only, *more))]
