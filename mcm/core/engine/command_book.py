"""The commands of one game, and how a line finds its own among them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from mcm.core.engine.built_ins import PREFIX, full_name
from mcm.core.engine.clashes import takes_subcommand
from mcm.core.engine.commands import Command
from mcm.core.engine.stars import first_star_closes_at, is_plainly_chat
from mcm.core.model.errors import Refusal, suggest
from mcm.core.model.typos import is_one_slip

_FIRST_WORDS = re.compile(r"(\S+)(?:[^\S\n]+(\S+))?")
_FROM_OTHER_CHATS = {
    **dict.fromkeys(("/dm", "/pm", "/t", "/tell", "/private", "/query", "/secret"), "/w"),
    **dict.fromkeys(("/secretroll", "/sroll", "/hiddenroll", "/privateroll", "/pr"), "/gmroll"),
    "/broll": "/blindroll",
    "/selfroll": "/dice",
}
"""Their secret commands, whose nearest spellings here are public ones."""


def owners_of_names(commands: Sequence[Command]) -> dict[str, Command]:
    """By lower-case name. A plug-in's comes before a built-in, then a game's before a general."""
    owners: dict[str, Command] = {}
    for command in sorted(commands, key=lambda each: (not each.built_in, bool(each.games))):
        for name in map(str.lower, command.names):
            if command.built_in:
                owners[full_name(name)] = command
            else:
                for taken in [n for n in owners if takes_subcommand(name, n)]:
                    if owners[taken].built_in:
                        del owners[taken]
            owners[name] = command
    return owners


def _as_reached(command: Command, owners: Mapping[str, Command]) -> Command | None:
    """Under the names that lead to it, so that what help shows can be typed."""
    names = [name for name in command.names if owners.get(name.lower()) is command]
    if command.name not in names and owners.get(full_name(command.name.lower())) is command:
        names.insert(0, full_name(command.name))
    if tuple(names) == command.names:
        return command
    return command.renamed(tuple(names)) if names else None


class CommandBook:
    def __init__(
        self, declared: Sequence[Command], owners: Mapping[str, Command] | None = None
    ) -> None:
        self.declared = declared
        owners = owners_of_names(declared) if owners is None else owners
        self.reached = {each: here for each in declared if (here := _as_reached(each, owners))}
        """Each declared command as it is here, unless others have all of its names."""
        self.commands = list(self.reached.values())
        self._by_name = {name: self.reached.get(each, each) for name, each in owners.items()}

    def subcommands(self, word: str) -> list[str]:
        return [each.name for each in self.commands if each.name.startswith(f"{word} ")]

    def lookup(self, line: str) -> tuple[Command, str] | None:
        """The command that the line starts with, and the text after its name."""
        words = _FIRST_WORDS.match(line)
        if words is None:
            return None
        first = words[1].lower()
        if words[2] and (command := self._by_name.get(f"{first} {words[2].lower()}")):
            return command, line[words.end() :]
        if command := self._by_name.get(first):
            return command, line[words.end(1) :]
        return None

    def try_to_read(self, line: str) -> tuple[Command | None, str] | None:
        """A command and its typed arguments, or None and the words of a chat line.

        None for an unknown command, whose refusal takes long to word.
        """
        if line[:1].isalpha():
            return None, line
        if command := self._by_name.get(line):
            return command, ""
        line = from_its_start(line)
        if line.startswith("/"):
            return (None, line[1:]) if line.startswith("//") else self.lookup(line)
        if not line.startswith("*") or is_plainly_chat(line):
            return None, line
        found, closed_at = self.lookup(line), first_star_closes_at(line)
        if found is None:
            return None if closed_at is None else (None, line)
        # `*Next morning, …*` is an action too. A body's last star may be a footnote's.
        is_action = closed_at == len(line.rstrip()) and not found[0].signature.takes_body
        return (None, line) if is_action else found

    def unknown(self, line: str) -> Refusal:
        """Never repeats what was typed, which may hold a password."""
        word, *rest = from_its_start(line)[:200].lower().split()[:2]
        word = short if (short := word.replace(PREFIX, "", 1))[1:] else word
        other = ("/" if word[0] == "*" else "*") + word[1:]
        twin = self.lookup(" ".join([other, *rest]))
        meant = twin[0].name if twin else None
        if meant and (" " in meant or not self.subcommands(word)):
            starred = self._by_name.get(f"*{meant[1:].lower()}")
            text = f"Unknown command. Did you mean {starred.name if starred else meant}?"
            return Refusal(f"{text} Nothing was said.", "unknown_command")
        if kin := sorted({*self.subcommands(word), *self.subcommands(other)}):
            text = f"That needs one of: {', '.join(kin)}. Nothing was said."
            return Refusal(text, "unknown_command")
        fix = "/help lists the commands; "
        fix += "start with // to say a slash." if word[0] == "/" else "/me acts something out."
        text = f"Unknown command.{self.suggest_command(word)} Nothing was said. {fix}"
        return Refusal(text, "unknown_command")

    def suggest_command(self, word: str) -> str:
        """One who may have meant a secret command is never pointed to one that tells the room."""
        names = [(name.split()[0], each) for each in self.commands for name in each.names]
        if meant := _FROM_OTHER_CHATS.get(word):
            return f" Did you mean {meant}?"
        secret = [name for name, each in names if each.secret and name[0] == word[0]]
        slips = {name for name in secret if is_one_slip(word, name.lower())}
        is_public_slip = any(is_one_slip(word, name.lower()) for name, _ in names)
        if slips or word[0] == "*" or (suggest(word, secret) and not is_public_slip):
            names = [(n, c) for n, c in names if c.secret or c.for_leaders or c.hub_needs]
        known = sorted({name for name, _ in names})
        return suggest(word, known) or (f" Did you mean {min(slips)}?" if slips else "")


def from_its_start(line: str) -> str:
    line = line.lstrip()
    if not line[:1].isascii() and (bare := _visible_start(line)).startswith(("/", "*")):
        return bare
    return line


def _visible_start(line: str) -> str:
    """Pasting can put marks that draw nothing before a command, which must not make it chat."""
    for position, character in enumerate(line[:64]):
        if unicodedata.category(character) not in ("Cf", "Mn", "Zs"):
            return line[position:]
    return line
