"""Moving a fight on, from turn to turn and from round to round.

Nothing here replies or asks who sent the line, since a player's /done moves it on too.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from mcm.personalities.fights.cast import in_full
from mcm.personalities.fights.clock import TIME_PASSES, TURN_ENDS, TURN_STARTS
from mcm.personalities.fights.data import FightersData, RoundData, TurnData
from mcm.personalities.fights.fighters import Fighter, all_called, called, names_of
from mcm.personalities.fights.muster import enlist
from mcm.personalities.fights.order import (
    InOrder,
    acting_at,
    entries,
    fight_in_progress,
    fighters_in_outline,
    owed_by,
    position_after,
)
from mcm.personalities.fights.rules import ROUNDS_PASS, rules_of
from mcm.personalities.fights.sides import roll_sides
from mcm.personalities.fights.state import FIGHT, PLACES, STEP, Fight, Position, fights
from mcm.personalities.fights.whereabouts import passing_time
from mcm.personalities.stale import check_at
from mcm.plugin import UNDONE, Hook, Turn, spelled

_MOST_OWING = 8


def fight_at(turn: Turn, at: str | None) -> Fight:
    fight = fight_in_progress(turn)
    check_at(at, STEP.get(turn) or 0, "The fight had already moved on.")
    return fight


def step(turn: Turn) -> None:
    STEP.put(turn, "", (STEP.get(turn) or 0) + 1)


def move_on(turn: Turn) -> None:
    """End the turn and start the next that players can see, unless a new order must be rolled."""
    with passing_time(turn):
        _move_on(turn)


def _move_on(turn: Turn) -> None:
    step(turn)
    end_turns(turn)
    fight = fight_in_progress(turn)
    position = position_after(entries(turn, hidden_too=False), fight.at)
    if position is None:
        _pass_by(turn, fight.at, None)
        fight = _begin_round(turn)
        position = position_after(entries(turn, hidden_too=False), None)
    if position is not None:
        _pass_by(turn, fight.at, position)
        _begin_turn(turn, position)


def end_turns(turn: Turn) -> None:
    """Of all whose turn began, wherever they now are in the order, and of those who joined it."""
    fight = fight_in_progress(turn)
    joined = [each.fighter.id for each in acting_at(entries(turn, hidden_too=False), fight.at)]
    ending = {*fight.begun, *joined}
    had = tuple(dict.fromkeys([*fight.had, *joined]))
    FIGHT.put(turn, "", replace(fight, begun=(), done=(), had=had, moved_by=""))
    everyone = fighters_in_outline(turn, True)
    _call(turn, TURN_ENDS, [in_full(turn, each) for each in everyone if each.id in ending])


def pass_rounds(turn: Turn, rounds: int | None) -> None:
    """As a round ends, or with None the fight. A round that never began takes no time."""
    for count_down in turn.provided(ROUNDS_PASS):
        count_down(turn, rounds)
    if fight_in_progress(turn).at is not None:
        for hook in turn.provided(TIME_PASSES):
            hook(turn, rules_of(turn).round_seconds)


def _begin_round(turn: Turn) -> Fight:
    old = fight_in_progress(turn)
    number, anew = old.round + 1, rules_of(turn).anew_each_round and not old.sides
    again = "Draw a new card" if rules_of(turn).deal else "Roll initiative again"
    turn.tell_room(
        f"Round {number} begins.{f' {again} with /ri.' * anew}",
        RoundData(kind="round", round=number),
    )
    pass_rounds(turn, 1)
    if anew or old.sides:
        for key, each in PLACES.all(turn).items():
            PLACES.put(turn, key, replace(each, initiative=None))
    if old.sides:
        enlist(turn)
    fight = Fight(number, sides=old.sides and roll_sides(turn), begun=old.begun)
    FIGHT.put(turn, "", fight)
    return fight


def _pass_by(turn: Turn, after: Position | None, until: Position | None) -> None:
    """The turns on the way that players don't see.

    Those of the fallen end at once. A hidden monster's stays open until the fight next moves on,
    so that a leader can play it with all that lasts through it.
    """
    passed = [each for each in entries(turn, hidden_too=True) if _falls(each, after, until)]
    fallen = [each.fighter for each in passed if each.down]
    _call(turn, TURN_STARTS, fallen)
    _call(turn, TURN_ENDS, fallen)
    fight = fight_in_progress(turn)
    FIGHT.put(turn, "", replace(fight, had=(*fight.had, *(each.id for each in fallen))))
    if due := [each.fighter for each in passed if each.fighter.hidden and not each.down]:
        # One that was last in a round may be first in the next.
        _call(turn, TURN_ENDS, [each for each in due if each.id in fight.begun])
        turn.tell_leaders(
            f"A hidden turn falls here: {names_of(due)}. Players see nothing of it until *reveal.",
            FightersData(kind="hidden_turn", fighters=[each.name for each in due]),
        )
        _start(turn, due)


def _begin_turn(turn: Turn, position: Position) -> None:
    fight = replace(fight_in_progress(turn), at=position)
    FIGHT.put(turn, "", fight)
    acting = [each.fighter for each in acting_at(entries(turn, hidden_too=False), position)]
    _start(turn, acting)  # First, since the line names what falls due with the turn.
    _announce(turn, fight, acting)


@fights.provides(UNDONE)
def _announce_again(turn: Turn, changed: Collection[object]) -> None:
    """Whose turn it is, once a move of the fight has been taken back."""
    fight = FIGHT.get(turn) if STEP in changed else None
    if fight and (acting := acting_at(entries(turn, hidden_too=False), fight.at)):
        _announce(turn, fight, [each.fighter for each in acting])


def _announce(turn: Turn, fight: Fight, acting: list[Fighter]) -> None:
    owners = (turn.member(each.owner) for each in acting)
    verb = "acts" if len(acting) == 1 else "act together"
    turn.tell_room(
        f"Round {fight.round}: {all_called(turn, acting)} {verb}.{_owing(turn, acting)}",
        TurnData(
            kind="turn",
            round=fight.round,
            names=list(dict.fromkeys(owner.name for owner in owners if owner)),
            fighters=[each.name for each in acting],
        ),
    )


def _owing(turn: Turn, acting: list[Fighter]) -> str:
    debts = [
        f" {called(turn, fighter)} owes {owed.label}: {spelled(turn, owed.line)}"
        for fighter in acting
        if not fighter.monster
        for owed in owed_by(turn, fighter)
        if not owed.private
    ]
    return ";".join(debts[:_MOST_OWING])


def _start(turn: Turn, fighters: list[Fighter]) -> None:
    fight, ids = fight_in_progress(turn), [each.id for each in fighters]
    begun, had = (tuple(dict.fromkeys([*each, *ids])) for each in (fight.begun, fight.had))
    FIGHT.put(turn, "", replace(fight, begun=begun, had=had))
    _call(turn, TURN_STARTS, fighters)


def _falls(entry: InOrder, after: Position | None, until: Position | None) -> bool:
    if entry.position is None:
        return False
    return (after is None or entry.position > after) and (until is None or entry.position <= until)


def _call(
    turn: Turn, hook: Hook[Callable[[Turn, list[Fighter]], None]], fighters: list[Fighter]
) -> None:
    for hidden in (False, True):
        if these := [each for each in fighters if each.hidden == hidden]:
            for provider in turn.provided(hook):
                provider(turn, these)
