"""The two ways to pass the turn: a leader's *next and a player's /done."""

from msgspec.structs import replace

from mcm.personalities.fights.creatures import creature_of
from mcm.personalities.fights.fighters import Fighter, all_called, called, may_act_for
from mcm.personalities.fights.life import is_down
from mcm.personalities.fights.muster import enlist, unplaced
from mcm.personalities.fights.naming import Who
from mcm.personalities.fights.order import (
    InOrder,
    acting_at,
    entries,
    fight_in_progress,
    owed_by,
    position_after,
)
from mcm.personalities.fights.order_data import DoneData
from mcm.personalities.fights.placing import roll_for
from mcm.personalities.fights.rows import played_by
from mcm.personalities.fights.state import FIGHT, Fight, fights
from mcm.personalities.fights.targets import all_targets
from mcm.personalities.fights.turns import fight_at, move_on
from mcm.plugin import Refusal, Turn

_MOST_IN_A_ROW = 20
_NOBODY = (
    "Nobody in sight has a place in the order. Players take theirs with /ri; *ri rolls for all."
)
_NONE_STANDS = "Nobody in sight is left to act. *reveal brings monsters in; *fight end ends it."


@fights.command("*next", example="*next")
def next_turn(turn: Turn, *, at: str | None = None) -> None:
    """Start the next turn, without waiting for anybody's /done.

    Hidden monsters hold nobody up, and only you are told of their turns. When a new round of dnd
    starts, this rolls initiative for those who haven't.
    """
    fight = fight_at(turn, at)
    if fight.at is None and fight.round > 1:
        roll_for(turn, unplaced(turn))
    listed = entries(turn, hidden_too=False)
    if position_after(listed, None) is None:
        raise Refusal(_NONE_STANDS if listed and all(each.down for each in listed) else _NOBODY)
    if fight.at is None and fight.round == 1:
        _open(turn)
    move_on(turn)
    if fight_in_progress(turn).at is None:
        turn.reply("*next rolls for the monsters and for anyone who hasn't, and starts the round.")


def _open(turn: Turn) -> None:
    """Players keep their own first roll, and stand in the order as owing it."""
    enlist(turn)
    waiting = unplaced(turn)
    roll_for(turn, [each for each in waiting if not each.is_member])
    if players := [each for each in waiting if each.is_member]:
        turn.reply_secret(f"Not in the order yet: {all_called(turn, players)}. *ri rolls for them.")


@fights.command("/done", example="/done", usage="[NAME…] [at=AT]")
def done(turn: Turn, *name: str, who: Who | None = None, at: str | None = None) -> None:
    """End your turn, and that of your henchmen who act with you. Or end it for those you name.

    Where several act together, the fight moves on when all are done. A leader's /done ends the
    monsters' turn, or that of anyone named. /done goblin passes the turns of all the goblins that
    follow one another in the order.
    """
    fight = fight_at(turn, at)
    acting = acting_at(entries(turn, hidden_too=False), fight.at)
    words = [*name, *([who] if who else [])]
    meant = all_targets(turn, " ".join(words)) if words else []
    named = [each for each in meant if not each.hidden]
    ending = _those_named(turn, fight, acting, named) if words else _own(turn, fight, acting)
    ending = [each for each in ending if each.id not in fight.done]
    if ending and turn.repeated and at is None and fight.moved_by == turn.player_id:
        turn.hold_back(
            f"your last /done began this turn of {all_called(turn, ending)}, and this would end it."
        )
    fight = replace(fight, done=(*fight.done, *(each.id for each in ending)))
    waiting = _awaited(turn, fight, acting)
    if ending and not waiting:
        move_on(turn)
        _pass_those_who_follow(turn, fight.round, named)
        FIGHT.put(turn, "", replace(fight_in_progress(turn), moved_by=turn.player_id))
        return
    rest = f" Still to act: {all_called(turn, waiting)}." * bool(waiting)
    if not ending:
        raise Refusal(f"That turn is already done.{rest} A leader can move on with *next.")
    FIGHT.put(turn, "", fight)
    turn.tell_room(
        f"{all_called(turn, ending)} {'is' if len(ending) == 1 else 'are'} done.{rest}",
        DoneData(kind="done", fighters=[each.name for each in ending]),
    )


def _pass_those_who_follow(turn: Turn, round: int, named: list[Fighter]) -> None:
    """Monsters that acted in one line are done in one, as far as they stand in a row."""
    ids = {each.id for each in named if each.monster}
    for _ in range(min(len(ids), _MOST_IN_A_ROW) - 1):
        fight = fight_in_progress(turn)
        acting = {each.fighter.id for each in acting_at(entries(turn, hidden_too=False), fight.at)}
        if fight.round != round or not acting or acting - ids:
            return
        move_on(turn)


def _own(turn: Turn, fight: Fight, acting: list[InOrder]) -> list[Fighter]:
    if own := played_by(turn.player, (each.fighter for each in acting)):
        return own
    raise Refusal(f"It is not your turn. {_whose(turn, fight, acting)}")


def _those_named(
    turn: Turn, fight: Fight, acting: list[InOrder], named: list[Fighter]
) -> list[Fighter]:
    ids = {each.fighter.id for each in acting}
    if not named:
        raise Refusal("A hidden turn holds nobody up. It ends as the fight moves on.")
    for fighter in named:
        if not may_act_for(turn, fighter):
            raise Refusal(f"The turn of {called(turn, fighter)} is not yours to end.", "denied")
    if ending := [each for each in named if each.id in ids]:
        return ending
    raise Refusal(f"It is not the turn of {all_called(turn, named)}. {_whose(turn, fight, acting)}")


def _whose(turn: Turn, fight: Fight, acting: list[InOrder]) -> str:
    if fight.at is None:
        return f"Round {fight.round} starts with a leader's *next."
    if not acting:
        return "A leader moves the fight on with *next."
    names = all_called(turn, [each.fighter for each in acting])
    return f"It is that of {names}{'; *next moves on' * turn.player.leader}."


def _awaited(turn: Turn, fight: Fight, acting: list[InOrder]) -> list[Fighter]:
    """One who is down with no roll to make holds nobody up."""
    return [
        each.fighter
        for each in acting
        if each.fighter.id not in fight.done
        and (
            not is_down(creature_of(turn, each.fighter))
            or any(not owed.private for owed in owed_by(turn, each.fighter))
        )
    ]
