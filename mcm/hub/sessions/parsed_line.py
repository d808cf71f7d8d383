"""A line that has been read, on its way to its turn."""

import hashlib

from msgspec import Struct

from mcm.core.dispatch import play, play_line
from mcm.core.engine.commands import Command
from mcm.core.engine.turn import Turn
from mcm.core.model.events import Reply
from mcm.core.model.names import fold
from mcm.core.model.threads import MAIN
from mcm.core.social.thread_slips import check_is_idle
from mcm.hub import wire


class ParsedLine(Struct, gc=False):
    """One line and what it means. If `reply` or `unknown` is set, there is nothing to run."""

    request: wire.Request
    command: Command | None = None
    typed: str = ""
    reply: Reply | None = None
    unknown: bool = False
    """It names no command. The refusal is worded only once the line is paid for."""
    by_game: bool = False
    """`command` is a guess, and the line is read again in its turn."""
    pasted: bool = False
    in_doubt: bool = False
    """The room's game decides if a paste follows, or if the hub runs it: see `Intake.settle`."""
    unread: bytes | None = None
    """A frame that came behind a line in doubt, and may be a part of its paste."""

    # What the session knows as the line starts. A turn that is played again must find the same.
    insisted: bool = False
    repeated: bool = False
    in_text: bool = False
    thread: str = MAIN
    is_astray: bool = False

    def run(self, turn: Turn) -> None:
        turn.repeated, turn.in_text = self.repeated, self.in_text
        if self.by_game:
            line = self.request.line
            play_line(turn, line, insisted=self.insisted, pasted=self.pasted, thread=self.thread)
        else:
            play(turn, self.command, self.typed, self.insisted, self.thread)
        if self.is_astray and not (self.command and self.command.room_wide):
            check_is_idle(turn)

    @property
    def is_filler(self) -> bool:
        """A blank line, or a part of a paste, whose end is what counts."""
        return self.reply is not None and self.reply.code is None

    def line_hash(self) -> str:
        """Tells a resent line from another. A fast hash of a password must not be stored."""
        command = self.command
        line = command.name if command and command.takes_password else self.request.line
        if (thread := self.request.thread) is not None and fold(thread) != MAIN:
            line += f"\0{fold(thread)}"
        return hashlib.sha256(line.encode()).hexdigest()[:32]
