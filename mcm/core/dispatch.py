"""Runs one line in a room."""

from functools import partial

from mcm.core.discretion import play_discreetly, warn_of_the_absent
from mcm.core.engine.commands import Command
from mcm.core.engine.hooks import BEFORE_COMMAND
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.kinds import THREADS_KIND
from mcm.core.model.members import muted_here
from mcm.core.model.state import UNDOABLE
from mcm.core.model.threads import MAIN
from mcm.core.social.chat import post
from mcm.core.social.leak_guard import guard_arguments
from mcm.core.social.thread_access import check_not_closed, enter
from mcm.core.undo import journal
from mcm.dice import DiceError

_FILE_CHARACTER_WORK = 20


def play(
    turn: Turn, command: Command | None, typed: str, insisted: bool = False, thread: str = MAIN
) -> None:
    """Run what `Rulebook.read` made of a line. `insisted` says that it was held back once."""
    if thread != MAIN and not (command and command.room_wide):
        enter(turn, thread)
    turn.insisted = insisted
    muted = turn.player.muted
    try:
        if command is None:
            turn.room.spend(len(typed))
            turn.post = post(turn, typed, {})
        else:
            reads_a_file = command.signature.takes_body
            turn.room.spend(len(typed) * (_FILE_CHARACTER_WORK if reads_a_file else 1))
            guard_arguments(turn, typed, is_file=reads_a_file)
            if THREADS_KIND in turn.room.state:
                play_discreetly(turn, partial(_offer, turn, command, typed))
            else:
                _offer(turn, command, typed)
    except DiceError as fault:
        raise Refusal(str(fault)) from None
    # Checked on the events, since a comment on a roll or a character's name can talk too.
    if muted and turn.events:
        raise muted_here()
    if turn.thread and (turn.events or turn.changes):
        check_not_closed(turn.thread)
    if turn.deed or (turn.thread and turn.changes):
        _note_deed(turn)
        return
    for kind, _ in turn.changes:  # Chat has none, and a plain roll only its seal's count.
        if kind in UNDOABLE:
            _note_deed(turn)
            return


def play_line(
    turn: Turn, line: str, *, insisted: bool = False, pasted: bool = False, thread: str = MAIN
) -> None:
    """Read the line by the game that the room plays in this very turn, and run it."""
    rules = turn.world.rules
    command, typed = rules.read(line, rules.book_of(turn))
    if command and (command.hub_needs or (pasted and not command.signature.takes_body)):
        raise Refusal(
            f"The room's game changed, and {command.name} with it. Nothing was done.", "stale"
        )
    play(turn, command, typed, insisted, thread)


def spelled(turn: Turn, line: str) -> str:
    """A built-in command's line, as it has to be typed in this room."""
    return turn.world.rules.spelled(line, turn.world.rules.book_of(turn))


def read_command(turn: Turn, line: str) -> tuple[Command, str]:
    """The game command that a line names, and its typed arguments."""
    command, typed = turn.world.rules.read(line, turn.world.rules.book_of(turn))
    if command and command.hub_needs:
        command = command.in_a_turn
    if command is None:
        raise Refusal("That is not a game command. Give one such as /roll 1d20.")
    return command, typed


def run_command(turn: Turn, line: str) -> None:
    """Run another command as part of this turn, as if the player had typed it."""
    command, typed = read_command(turn, line)
    with turn.speaking_in(None if command.room_wide else turn.thread):
        _run(turn, command, typed)


def _note_deed(turn: Turn) -> None:
    journal.note(turn)
    if THREADS_KIND in turn.room.state:
        warn_of_the_absent(turn)


def _offer(turn: Turn, command: Command, typed: str) -> None:
    for hook in turn.provided(BEFORE_COMMAND):
        if hook(turn, command.name, typed):
            return
    _run(turn, command, typed)


def _run(turn: Turn, command: Command, typed: str) -> None:
    if command.deed and THREADS_KIND in turn.room.state:
        turn.lens.welcome_back()
    arguments, options = command.bind(turn, typed)
    if turn.deed is None:
        turn.deed = command.deed
    command.function(turn, *arguments, **options)
