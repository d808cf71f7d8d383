"""The terminal for a person: a prompt that incoming lines never break."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import redirect_stdout, suppress
from typing import TextIO, cast

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import DummyHistory, History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.patch_stdout import StdoutProxy
from prompt_toolkit.shortcuts import CompleteStyle

from mcm.client.client import command_word
from mcm.client.terminal.commands import QUIT
from mcm.client.terminal.completion import LineCompleter
from mcm.client.terminal.conversation import Conversation
from mcm.client.terminal.discretion import may_be_kept, password_start
from mcm.client.terminal.memory import Memory
from mcm.client.terminal.running import alongside
from mcm.core.model.text import clean

LEAVING_SECONDS = 5
SHORTEST_PASSWORD = 8


async def run_keyboard(url: str, token: str | None, patience: float | None) -> int:
    conversation = Conversation(url, interactive=True, patience=patience)
    async with conversation.client as client:
        await conversation.learn_commands()
        await conversation.start(token or conversation.memory.kept.token)
        if not client.name:
            conversation.screen.show("[info] Leave out the password, and you are asked for it.")
        keyboard = Keyboard(conversation)
        with (
            StdoutProxy(sleep_between_writes=0.02, raw=True) as above_the_prompt,
            redirect_stdout(cast(TextIO, above_the_prompt)),
        ):
            jobs = keyboard.read_lines(), keyboard.send_lines(), conversation.audience.keep_up()
            return await alongside(conversation, *jobs, conversation.keep_learning_commands())


class Keyboard:
    """Typing never waits for the server: lines queue, also while the connection is down."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._commands = commands = conversation.commands
        self._show = conversation.screen.show
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._unanswered = 0
        self._passwords: set[str] = set()
        self._session: PromptSession[str] = PromptSession(
            self._prompt,
            multiline=True,
            prompt_continuation=lambda width, *_: "… ".rjust(width),
            key_bindings=_key_bindings(),
            history=_History(conversation.memory, self._may_be_kept),
            completer=LineCompleter(conversation),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            input_processors=[_PasswordMask()],
            bottom_toolbar=self._status,
            erase_when_done=True,
        )
        commands.on_change = self._session.app.invalidate  # The hint may be of what is half typed.
        conversation.audience.on_change = self._session.app.invalidate

    async def read_lines(self) -> int:
        while True:
            try:
                line = await self._session.prompt_async()
                is_body = self._conversation.paste is not None
                if not is_body and command_word(line)[0] in QUIT.names:
                    break
                for each in [line] if is_body else self._lines_of(await self._completed(line)):
                    self._echo(each, is_body)
                    self._unanswered += 1
                    self._queue.put_nowait(each)
            except KeyboardInterrupt:
                if self._conversation.paste is not None:
                    self._conversation.paste = None
                    self._show("[info] The paste is dropped.")
                elif not self._session.default_buffer.text:
                    self._show("[info] To leave, press Ctrl-D or type /quit.")
            except EOFError:
                break
        with suppress(TimeoutError):
            await asyncio.wait_for(self._queue.join(), LEAVING_SECONDS)
        if self._unanswered:
            self._show(
                f"[error] Left with {_lines(self._unanswered)} not confirmed by the server.",
                "error",
            )
        return int(bool(self._unanswered))

    async def send_lines(self) -> int:
        while True:
            went_well = await self._conversation.run(await self._queue.get())
            behind = 0 if went_well else self._queue.qsize()
            if behind:
                self._show(f"[error] So the {_lines(behind)} typed after that did not go.", "error")
            for _ in range(behind):
                self._queue.get_nowait()
            for _ in range(behind + 1):
                self._queue.task_done()
            self._unanswered -= behind + 1
            self._session.app.invalidate()

    def _lines_of(self, text: str) -> list[str]:
        """A paste is one post, or one command with its body, unless all its lines are commands."""
        lines = [line for line in text.split("\n") if line.strip()]
        if len(lines) > 1 and all(map(self._commands.find, lines)):
            return lines
        if len(lines) > 2 and lines[-1].strip() == "." and self._commands.find(text):
            return [text.rstrip()[:-1].rstrip()]
        return [text.rstrip()]

    async def _completed(self, line: str) -> str:
        """Ask for the name or code, and the password, of a sign-in that lacks them."""
        word, rest = command_word(line)
        given = len(rest.split())
        if word in ("/login", "/register") and given < 2:
            line = f"{word} {rest.strip() or await _asked('Name: ', masked=False)}"
        elif word == "/newpass" and given < 2 and not self._conversation.client.room:
            code = rest.strip() or self._conversation.reset_code or await _asked("Code: ")
            line = f"{word} {code}"
        elif given or word not in ("/passwd", "/resume"):
            return line
        password = await _asked("Token: " if word == "/resume" else "Password: ")
        if word in ("/register", "/passwd", "/newpass") and password != await _asked("Again: "):
            self._show("[error] The two passwords differ, so nothing was sent.", "error")
            return ""
        return f"{line.strip()} {password}"

    def _echo(self, line: str, is_body: bool) -> None:
        """Chat comes back from the server; a command would leave no trace of what was asked."""
        if (start := password_start(line)) is not None:
            password = line[start:].strip()
            if command_word(line)[0] == "/newpass":
                password = command_word(password)[1]
            if len(password) >= SHORTEST_PASSWORD:
                self._passwords.add(password)
            self._show(f"> {line[:start]}********", "aside")
        elif is_body or self._commands.find(line) or (line[:1] == "/" and self._may_be_kept(line)):
            first, *others = line.strip().split("\n")
            self._show(f"> {first}" + f" (and {_lines(len(others))})" * bool(others), "aside")

    def _may_be_kept(self, line: str) -> bool:
        # Before signing in, any line may be a try at it.
        is_signed_in = self._conversation.client.name is not None
        return is_signed_in and may_be_kept(line, self._commands, self._passwords)

    def _prompt(self) -> str:
        if self._conversation.paste is not None:
            return "… "
        return clean(f"{self._conversation.audience.in_prompt()}> ")

    def _status(self) -> str:
        conversation, client = self._conversation, self._conversation.client
        if not conversation.online:
            return "Reconnecting…" + f" {_lines(self._unanswered)} waiting" * bool(self._unanswered)
        if conversation.paste is not None:
            return "A lone dot sends the text, and Ctrl-C drops it."
        text = self._session.default_buffer.text
        if found := self._commands.find(text):
            return " ".join(clean(f"{found[0].usage} · {found[0].help}").split())
        if "\n" in text:
            return "Enter sends these lines as one post."
        who = client.name or "Not signed in"
        return clean(f"{who} at {client.url} · Tab completes · /help · Ctrl-D leaves")


class _History(History):
    def __init__(self, memory: Memory, may_be_kept: Callable[[str], bool]) -> None:
        super().__init__()
        self._memory = memory
        self._may_be_kept = may_be_kept

    def append_string(self, string: str) -> None:
        if self._may_be_kept(string):
            self.store_string(string)

    def store_string(self, string: str) -> None:
        self._memory.keep_line(string)

    def load_history_strings(self) -> Iterable[str]:
        return reversed(self._memory.kept.history)

    def get_strings(self) -> list[str]:
        return self._memory.kept.history

    async def load(self) -> AsyncGenerator[str, None]:
        """Read anew for each prompt, since it changes with who is signed in."""
        for line in self.load_history_strings():
            yield line


class _PasswordMask(Processor):
    def apply_transformation(self, shown: TransformationInput) -> Transformation:
        line = shown.document.lines[shown.lineno]
        start = password_start(line)
        if start is None:
            return Transformation(shown.fragments)
        return Transformation([("", line[:start] + "*" * (len(line) - start))])


def _key_bindings() -> KeyBindings:
    bindings = KeyBindings()

    @bindings.add("enter", filter=~is_searching)
    def send(event: KeyPressEvent) -> None:
        event.current_buffer.validate_and_handle()

    @bindings.add("escape", "enter")
    def new_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    return bindings


async def _asked(question: str, *, masked: bool = True) -> str:
    session: PromptSession[str] = PromptSession(history=DummyHistory(), erase_when_done=True)
    return await session.prompt_async(question, is_password=masked)


def _lines(count: int) -> str:
    return f"{count} line{'s' * (count != 1)}"
