"""Answering a request: with /answer, or by making that roll."""

from typing import Annotated

from mcm.personalities.fights import answer_save, called, roller_named, split_who
from mcm.personalities.fights.terms import read_terms
from mcm.personalities.requests.data import AnsweredData, VerdictData
from mcm.personalities.requests.difficulty import keeping_difficulty
from mcm.personalities.requests.matching import (
    built_in,
    is_for,
    is_that_roll,
    on_the_leaders_terms,
    same_command,
    still_means_it,
    who_of,
)
from mcm.personalities.requests.waiting import RollRequest, keep, requests, waiting_for
from mcm.personalities.requests.whom import Whose, chosen
from mcm.personalities.stale import check_at
from mcm.plugin import (
    BEFORE_COMMAND,
    Argument,
    Facts,
    Refusal,
    Sight,
    Text,
    Turn,
    acting_as,
    between,
    fold,
    meant_elsewhere,
    run_command,
)


def _mark(turn: Turn, word: str) -> str:
    """Not an option, since the player's own options follow it."""
    if not word.startswith("at="):
        raise Refusal("Expected at=.")
    return word.removeprefix("at=")


@requests.command(
    "/answer", example="/answer", usage="[N|all] [at=AT] [±BONUS] [adv|dis] [who=HENCHMAN]"
)
def answer(
    turn: Turn,
    n: Annotated[int, between(1, 10**6, signed=False)] | None,
    at: Annotated[str, Argument(_mark)] | None,
    own: Text | None,
) -> None:
    """Roll what a leader asked of you: the oldest request, number N or all. A bonus adds."""
    who, own = split_who(turn, own or "")
    waiting = waiting_for(turn, turn.player.id)
    if who is not None:
        fighter = roller_named(turn, who)
        if fighter.owner != turn.player.id:
            raise Refusal(f"Roll what was asked of another with *answer {fighter.typed}.")
        waiting = [each for each in waiting if is_for(each, fighter)]
    if not waiting:
        hint = meant_elsewhere(turn, lambda: waiting_for(turn, turn.player.id))
        raise Refusal(f"Nobody has asked you for a roll.{hint}", "not_found")
    if n is None and fold(own) == "all":
        _answer_all(turn, waiting)
        return
    request = next((each for each in waiting if n in (None, each.n)), None)
    if request is None:
        listed = "".join(f"\n{each.n}: {each}" for each in waiting)
        raise Refusal(f"You have no request {n}. These wait for you:{listed}", "not_found")
    check_at(at, request.serial, "That request had been answered or taken back.")
    _answer(turn, request, own)
    _remind(turn)


@requests.command("*answer", example="*answer all", usage="NAME…|all [N] [at=AT]")
def answer_for(turn: Turn, name: Whose, n: int | None = None, *, at: str | None = None) -> None:
    """Make the rolls that you asked of someone, from their own sheet, as when they are away."""
    leader = turn.player
    for member, theirs in chosen(turn, name, n, at):
        text = f"{leader.name} answers for {member.name}."
        turn.tell_with_leaders([member], text, AnsweredData(kind="answered", name=member.name))
        with acting_as(turn, member):
            _answer_all(turn, theirs)


def _answer_all(turn: Turn, asked: list[RollRequest]) -> None:
    for each in asked:
        if each in waiting_for(turn, turn.player.id):  # One roll may settle two.
            _answer(turn, each, "")


def _answer(turn: Turn, request: RollRequest, own: str) -> None:
    if not still_means_it(turn, request):
        raise Refusal(
            f"{request.name} was asked of you in another game. A leader can *unask it.", "stale"
        )
    _roll(turn, request, on_the_leaders_terms(turn, request, own, only_extras=True))


@requests.provides(BEFORE_COMMAND)
def answer_by_rolling(turn: Turn, name: str, typed: str) -> bool:
    for request in waiting_for(turn, turn.player_id):
        if same_command(turn, name, request) and is_that_roll(turn, request, typed):
            _roll(turn, request, on_the_leaders_terms(turn, request, typed), built_in(turn, name))
            _remind(turn)
            return True
    return False


def _roll(turn: Turn, request: RollRequest, typed: str, used: str = "") -> None:
    player = turn.player
    left = [each for each in waiting_for(turn, player.id) if each.n != request.n]
    keep(turn, player.id, left)
    turn.sight, earlier = None, len(turn.rolls())
    if request.save:
        answer_save(turn, request.save, read_terms(turn, typed))
        return
    if request.blind:
        turn.sight = Sight.BLIND
    elif used in ("/gmroll", "/blindroll"):
        # A roll that was meant to be private must not be published by a forgotten request.
        turn.sight = Sight.GM if used == "/gmroll" else Sight.BLIND
    difficulty = request.difficulty
    try:
        with keeping_difficulty(turn, difficulty):
            run_command(
                turn, f"{request.name} {typed} {difficulty if request.takes_difficulty else ''}"
            )
    except Refusal as refusal:
        if not request.takes_difficulty:
            raise
        # The command's own refusal might quote the difficulty.
        raise Refusal(
            f"You can't roll {request.command} as things stand. /char shows your sheet.",
            refusal.code,
        ) from None
    is_judged = request.takes_difficulty or built_in(turn, request.name) == "/test"
    if difficulty is not None and not is_judged:
        _judge(turn, request, difficulty, next(iter(turn.rolls()[earlier:]), {}))


def _remind(turn: Turn) -> None:
    if left := waiting_for(turn, turn.player.id):
        turn.reply(f"Still asked of you: {'; '.join(f'{each.n}: {each}' for each in left)}")


def _judge(turn: Turn, request: RollRequest, difficulty: int, data: Facts) -> None:
    total, natural = data.get("total"), data.get("natural")
    if total is None and natural is None:
        return
    # A game may fail a roll whatever its total.
    reached = natural != 1 if total is None else total >= difficulty
    success = reached and data.get("success") is not False
    result = f"natural {natural}" if total is None else total
    verdict = "success" if success else "failure"
    who = called(turn, roller_named(turn, who_of(request.typed) or None))
    turn.tell_leaders(
        f"{who}'s {result} against {difficulty}: {verdict}.",
        VerdictData(kind="verdict", name=turn.player.name, dc=difficulty, success=success),
    )
