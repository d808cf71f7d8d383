"""Turns a connection's frames into lines that are ready to run, collecting pastes on the way."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mcm.core.engine.command_book import CommandBook, from_its_start
from mcm.core.engine.commands import Command
from mcm.core.engine.turn import DONE, World
from mcm.core.model.errors import ErrorDetail, Refusal
from mcm.core.model.events import Reply, answer, refused
from mcm.core.model.limits import Limit
from mcm.core.model.text import clean
from mcm.core.social.leak_guard import missed_paste
from mcm.hub import wire
from mcm.hub.config import LINE_BYTES
from mcm.hub.notices import ConnectionData
from mcm.hub.sessions.parsed_line import ParsedLine
from mcm.hub.sessions.stray_lists import StrayList, may_want_a_list

LONGEST_LABEL = 128
LONGEST_OPENING = 200

_BACKSLASH = ord("\\")
_NONE_WAS_SAID = "None of that was said. You can talk again."
_SHAPE = 'Send one JSON object a frame, like {"line": "hello", "ref": "1"}.'


class _OnlyRef(Struct):
    ref: wire.Ref | None = None


_decode_request = msgspec.json.Decoder(wire.Request).decode
_decode_ref = msgspec.json.Decoder(_OnlyRef).decode


class Paste:
    """A command that is waiting for its body."""

    def __init__(self, opener: ParsedLine) -> None:
        self.opener = opener
        self.limit = (opener.command and opener.command.body_limit) or LINE_BYTES
        self.body = bytearray()
        self.size = 0
        self.spoiled = False
        """A line of it was refused, and the rest must not be kept without that line."""


class Intake:
    """Collects a body as the lines arrive, whoever sends it, so that none of it is said aloud."""

    __slots__ = ("_for_programs", "_in_doubt", "_missed", "_paste", "_stray", "_unread", "_world")

    def __init__(self, world: World, for_programs: bool) -> None:
        self._world = world
        self._for_programs = for_programs
        self._paste: Paste | None = None
        self._missed: Command | None = None
        """A mistyped command whose secret body may be arriving, one line a frame."""
        self._stray: StrayList | None = None
        self._in_doubt = False
        self._unread = 0

    def read(self, message: bytes | None, in_order: bool = False) -> ParsedLine:
        """`message` is None for a binary frame."""
        if (self._in_doubt or self._unread) and message is not None and not in_order:
            self._unread += 1
            return ParsedLine(wire.Request(""), reply=DONE, unread=message)
        try:
            request = self._decoded(message)
            if self._paste:
                return self._collect(self._paste, request)
            if self._stray and (ended := self._watch(self._stray, request)):
                return ended
            return self._understood(request) if self._for_programs else self._guarded(request)
        except Refusal as refusal:
            if self._paste:
                self._paste.spoiled = True
            ref = _salvaged_ref(message) if self._for_programs and message else None
            return ParsedLine(wire.Request("", ref), reply=refused(refusal))

    def read_late(self, message: bytes) -> ParsedLine:
        """Read an `unread` frame, once all before it have run."""
        self._unread -= 1
        return self.read(message, in_order=True)

    def settle(self, parsed: ParsedLine, book: CommandBook) -> ParsedLine:
        """Read a line that was in doubt, given the commands of the sender's room."""
        self._in_doubt = False
        request = parsed.request
        meanings = self._world.rules.meanings(request.line)
        # If the room has no such command, a body is still collected, so that it is not said.
        command, typed = book.lookup(from_its_start(request.line)) or max(
            meanings, key=lambda each: each[0].signature.takes_body
        )
        return self._opened(ParsedLine(request, command, typed, by_game=True))

    def warn_of_paste(self, parsed: ParsedLine, refusal: Reply) -> Reply:
        """A program that sends a file line by line must stop, or the file would be said aloud."""
        if missed_paste(self._world.rules, parsed.request.line, is_chat=not parsed.unknown):
            return replace(refusal, data={**(refusal.data or {}), **ErrorDetail(paste=True)})
        return refusal

    def _decoded(self, message: bytes | None) -> wire.Request:
        """Refuse what can't be stored, and clean the line."""
        if message is None:
            raise Refusal("That was a binary frame. Send text frames.")
        try:
            if self._for_programs:
                request = _decode_request(message.removeprefix(b"\xef\xbb\xbf"))
            else:
                request = wire.Request(message.decode())
        except UnicodeDecodeError:
            raise Refusal("That line is not valid UTF-8. Check your client's encoding.") from None
        except RecursionError:
            raise Refusal(f"That JSON is nested too deeply. {_SHAPE}") from None
        except msgspec.DecodeError as fault:
            raise Refusal(f"That is not a request: {fault}. {_SHAPE}") from None
        limits, line = self._world.limits, request.line
        if len(message) > limits[LINE_BYTES]:
            limits.check(self._limit_on(line), len(line.encode()), "Send it in parts.")
        # In JSON, a NUL can only be written as an escape.
        if len(message) - len(line) > LONGEST_LABEL or _BACKSLASH in message:
            _check_labels(request)
        if not line.isprintable():
            if "\0" in line:
                raise Refusal("That line holds a NUL character. Remove it and send it again.")
            request.line = clean(line).removesuffix("\n")
        return request

    def _limit_on(self, line: str) -> Limit:
        """A command that reads large files has a limit of its own."""
        if self._paste:
            return self._paste.limit
        found = self._world.rules.any_game.try_to_read(line[:LONGEST_OPENING])
        return (found and found[0] and found[0].body_limit) or LINE_BYTES

    def _watch(self, stray: StrayList, request: wire.Request) -> ParsedLine | None:
        """Until a lone dot, talk, or a command that a program would not send by itself."""
        found = self._world.rules.any_game.try_to_read(request.line)
        command, typed = found or (None, "")
        if request.line.strip() == ".":
            self._stray = None
            return ParsedLine(request, reply=answer(_NONE_WAS_SAID))
        if command is None and typed:
            stray.check(typed)
            self._stray = None
        elif command and not (self._for_programs and command.hub_needs):
            self._stray = None
        return None

    def _guarded(self, request: wire.Request) -> ParsedLine:
        """As `_understood`, but a paste that follows a mistyped command is not said aloud."""
        rules, line = self._world.rules, request.line
        parsed = self._understood(request)
        if parsed.unknown or _has_stray_words(parsed):
            if self._missed is None and (missed := missed_paste(rules, line, is_chat=False)):
                raise self._miss(missed)
            return parsed
        if parsed.command or self._paste:
            self._missed = None
        elif self._missed is None:
            if missed := missed_paste(rules, line, is_chat=True):
                raise self._miss(missed)
        elif line.strip() == ".":
            self._missed = None
            return ParsedLine(request, reply=answer(_NONE_WAS_SAID))
        elif parsed.reply is None:
            raise Refusal("Not said: it may be part of a paste. Send a lone dot.", "held_back")
        return parsed

    def _miss(self, command: Command) -> Refusal:
        self._missed = command
        noun, _, verb = command.name[1:].partition(" ")
        others = f" /help {noun} lists what else it does." if verb else ""
        return Refusal(
            f"Did you mean {command.name}? In case a paste follows, no chat is said until you "
            f"send a command or a lone dot.{others}",
            "unknown_command",
        )

    def _understood(self, request: wire.Request) -> ParsedLine:
        rules = self._world.rules
        found = rules.any_game.try_to_read(request.line)
        if found is None:
            return ParsedLine(request, unknown=True)
        command, typed = found
        if command is None:
            return ParsedLine(request, None, typed, None if typed else DONE)
        parsed = ParsedLine(request, command, typed)
        if command in rules.varying:
            meanings = rules.meanings(request.line)
            parsed = ParsedLine(request, *meanings[0], by_game=True)
            ways = {(each.hub_needs, each.lacks_body(words)) for each, words in meanings}
            parsed.in_doubt = self._in_doubt = len(ways) > 1
        return parsed if parsed.in_doubt else self._opened(parsed)

    def _opened(self, parsed: ParsedLine) -> ParsedLine:
        """The line itself, or the prompt for its body."""
        command, request = parsed.command, parsed.request
        if command and command.lacks_body(parsed.typed):
            self._paste = Paste(parsed)
            prompt = f"Send the lines for {command.name} now. End with a line that is only a dot."
            return ParsedLine(request, reply=answer(prompt, ConnectionData(kind="paste")))
        if command and command.secret and may_want_a_list(command, parsed.typed):
            self._stray = StrayList(command, self._for_programs)
        return parsed

    def _collect(self, paste: Paste, request: wire.Request) -> ParsedLine:
        limits = self._world.limits
        before, newline, last = request.line.rpartition("\n")
        ended = last.strip() == "."
        more = (before + newline if ended else f"{request.line}\n").encode()
        paste.size += len(more)
        if paste.size <= limits[paste.limit]:
            paste.body += more
        if not ended:
            return ParsedLine(request, reply=DONE)
        self._paste = None
        limits.check(paste.limit, paste.size, "Nothing of the paste was kept; shorten it.")
        if paste.spoiled:
            raise Refusal(
                "Nothing of the paste was kept, as a line was refused. Mend it and retry."
            )
        body, opener = paste.body[:-1].decode(), paste.opener
        if not body.strip():
            return ParsedLine(request, reply=answer("The paste was empty, so nothing was done."))
        whole = wire.Request(
            f"{opener.request.line.rstrip()}\n{body}",
            request.ref,
            request.key or opener.request.key,
            request.room or opener.request.room,
            request.thread if opener.request.thread is None else opener.request.thread,
        )
        return replace(opener, request=whole, typed=f"{opener.typed.rstrip()}\n{body}", pasted=True)


def _check_labels(request: wire.Request) -> None:
    for label in (request.ref, request.key, request.room, request.thread):
        if isinstance(label, str) and (len(label) > LONGEST_LABEL or "\0" in label):
            raise Refusal(
                f"A ref, key, room or thread has at most {LONGEST_LABEL} characters, and no NUL."
            )


def _has_stray_words(parsed: ParsedLine) -> bool:
    """Its command takes none, so another was meant, as with `/handouts ad The plot`."""
    return bool(parsed.typed and parsed.command and parsed.command.usage == parsed.command.name)


def _salvaged_ref(message: bytes) -> wire.Ref | None:
    """The ref of a bad request, so that its sender is not left waiting."""
    message = message.removeprefix(b"\xef\xbb\xbf")
    # A lone surrogate's escape is refused by the decoder even in a field that it skips.
    harmless = message.replace(b"\\ud", b"\\u0").replace(b"\\uD", b"\\u0")
    for attempt in (message, harmless.decode(errors="replace")):
        try:
            ref = _decode_ref(attempt).ref
        except (msgspec.DecodeError, ValueError, RecursionError):
            continue
        return None if isinstance(ref, str) and len(ref) > LONGEST_LABEL else ref
    return None
