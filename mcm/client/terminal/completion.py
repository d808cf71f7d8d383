"""Tab completion, from the server's own list of commands."""

from collections.abc import Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from mcm.client.terminal.commands import Command
from mcm.client.terminal.conversation import Conversation
from mcm.core.model.text import clean


class LineCompleter(Completer):
    def __init__(self, conversation: Conversation) -> None:
        self._commands = conversation.commands
        self._conversation = conversation

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        before, _, word = document.current_line_before_cursor.lstrip().rpartition(" ")
        found = self._commands.find(before)
        if found and [each.kind for each in found[0].arguments][len(found[1]) :][:1] == ["file"]:
            yield from PathCompleter(expanduser=True).get_completions(Document(word), event)
            return
        candidates = self._command_words(before, word)
        if found:
            candidates |= self._arguments(found[0], len(found[1]))
        elif word and not candidates:
            candidates = self._conversation.people
        for candidate in sorted(map(clean, candidates), key=str.casefold):
            if candidate.casefold().startswith(word.casefold()):
                yield Completion(candidate + " " * (candidate[-1:] != "="), -len(word))

    def _command_words(self, before: str, word: str) -> set[str]:
        commands = self._commands.by_name.values()
        names = [name.split() for each in commands for name in each.names]
        if not before:
            return {name[0] for name in names} if word.startswith(("/", "*")) else set()
        names = [each.name.split() for each in commands]
        return {name[1] for name in names if name[1:] and name[0].lower() == before.lower().strip()}

    def _arguments(self, command: Command, given: int) -> set[str]:
        if command.name == "/help":
            return {name.split()[0][1:] for name in self._commands.by_name}
        if command.name == "/join" and not given:
            return self._conversation.rooms
        candidates = {f"{each.name.rstrip('_')}=" for each in command.arguments if each.option}
        for each in [each for each in command.arguments if not each.option][given:]:
            if each.kind == "password":
                break
            candidates |= set(each.choices)
            if each.kind == "thread":
                candidates |= self._conversation.audience.threads
            if each.kind in ("member", "members", "word", "text"):
                candidates |= self._conversation.people
            if not each.optional:
                break
        return candidates
