"""Asking for a roll, and withdrawing what was asked."""

from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.fights import all_called, as_fighter
from mcm.personalities.requests.data import DifficultyData, RequestData, WithdrawnData
from mcm.personalities.requests.trying import tried_out
from mcm.personalities.requests.waiting import (
    MOST_ASKED,
    add,
    keep,
    requests,
    waiting_for,
)
from mcm.personalities.requests.whom import Whom, Whose, chosen
from mcm.personalities.requests.wording import Asked, read_request
from mcm.plugin import Argument, Refusal, Turn, spelled


@requests.command(
    "*ask", example="*ask all /save 14", usage="NAME…|party|all [blind] [dc=N] COMMAND", secret=True
)
def ask(
    turn: Turn, name: Whom, command: Annotated[Asked, Argument(read_request, "text", rest=True)]
) -> None:
    """Ask for a roll. It waits until they /answer, or make that roll.

    Give a command, dice or plain words: dex save, perception, initiative, death save.
    With blind, only leaders see the result. With dc=N, only leaders see the difficulty and
    whether the total reached it: *ask party dex save dc 15.
    """
    wanted = name or [as_fighter(member) for member in turn.members() if not member.leader]
    if not wanted:
        raise Refusal("This room has no players to ask yet.")
    turn.check_limit(MOST_ASKED, len(wanted), "Ask them by name.")
    request, asked = tried_out(turn, wanted, command)
    numbers = [add(turn, each.player, replace(request, typed=each.typed)) for each in asked]
    players = list({each.player.id: each.player for each in asked}.values())
    is_everyone = name is None and len(asked) == len(wanted)
    whom = "everyone" if is_everyone else all_called(turn, [each.fighter for each in asked])
    has_own_number = name and len(numbers) == 1 and numbers[0] > 1
    answer = spelled(turn, f"/answer {numbers[0]}" if has_own_number else "/answer")
    rolls = f"{answer} all rolls them" if len(asked) > len(players) else f"{answer} rolls it"
    text = f"{request.asker} asks {whom} for {request}. {rolls}."
    names = [player.name for player in players]
    data = RequestData(kind="request", command=request.command, blind=request.blind, names=names)
    if name:
        turn.tell_with_leaders(players, text, data)
    else:
        turn.tell_room(text, data)
    if request.difficulty is not None:
        why = " The roll is blind, since its line would name it." * request.takes_difficulty
        turn.tell_leaders(
            f"Its difficulty is {request.difficulty}.{why}",
            DifficultyData(kind="difficulty", dc=request.difficulty),
        )


@requests.command("*unask", example="*unask all", usage="NAME…|all [N] [at=AT]")
def withdraw(turn: Turn, name: Whose, n: int | None = None, *, at: str | None = None) -> None:
    """Withdraw the rolls that you asked of someone. N picks one, by its number in *asks."""
    for member, gone in chosen(turn, name, n, at):
        keep(turn, member.id, [each for each in waiting_for(turn, member.id) if each not in gone])
        commands = "; ".join(each.command for each in gone)
        text = f"{member.name} is no longer asked for {commands}."
        turn.tell_with_leaders([member], text, WithdrawnData(kind="withdrawn"))
