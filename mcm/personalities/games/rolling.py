"""/test."""

from mcm.dice.ranks import Result, Rule, worked_out
from mcm.personalities.characters import as_id
from mcm.personalities.fights import (
    Aided,
    Fighter,
    Terms,
    called,
    can_act,
    creature_of,
    help_for,
    joined,
    roller_named,
    split_who,
    strike,
    subject,
)
from mcm.personalities.fights.fighters import fighter_named
from mcm.personalities.games.aftermath import apply_after, open_total, staked_dice
from mcm.personalities.games.attempts import Attempt, attempt_of, offers_to, remember, tests_after
from mcm.personalities.games.data import TestData
from mcm.personalities.games.model import ATTACK, DC, PLUS, SCORE
from mcm.personalities.games.shelf import game_with_tests, games
from mcm.personalities.games.wishes import Wish, read_wish
from mcm.personalities.games.wording import numbers_in_words, result_in_words, title_of
from mcm.personalities.requests.data import VerdictData
from mcm.personalities.requests.difficulty import kept_difficulty
from mcm.personalities.stale import check_at
from mcm.plugin import (
    Line,
    Refusal,
    Sight,
    Text,
    Turn,
    roll_ranked,
    weigh,
)

_WEIGHING_WORK = 50_000


@games.command(
    "/test",
    heading="Roll dice",
    example="/test +1",
    usage="[NAME] [SCORE] [±BONUS] [OPTION=N…] [gm|blind] [who=NAME]",
)
def make_test(turn: Turn, words: Text | None = None) -> None:
    """Roll the game's test, from your sheet or from the score that you type.

    NAME is a stat, a skill or one of the game's tests. A signed number adds to your sheet's. With
    gm, only you and the leaders see it, and with blind only they do. /odds test … gives its odds.
    """
    game = game_with_tests(turn)
    who, typed = split_who(turn, words or "")
    wish, roller = read_wish(game, typed), roller_named(turn, who)
    offers = offers_to(turn, roller)
    check_at(wish.at, offers, "Another test has been made since.")
    if wish.test.name == ATTACK and wish.label:
        _attack(turn, typed, wish, roller)
        return
    dc = kept_difficulty(turn) if DC in wish.test.options else None
    attempt, stakes = attempt_of(turn, game, roller, wish), staked_dice(wish.stakes)
    if not wish.test.rule.pools:
        _without_dice(turn, roller, attempt, wish)
        return
    is_unseen = bool(roller.monster) or roller.hidden
    sight = Sight.TRACELESS if is_unseen else wish.sight
    weigh(turn, attempt.rule(judged=dc is None))
    kind = "save" if "save" in (tags := attempt.tags(turn)) else "check"
    helps = _new_help(turn, roller, attempt, kind)
    numbers = joined(numbers_in_words(attempt), roll_help(turn, roller, attempt, helps, sight))
    rule = attempt.rule(judged=dc is None)
    opening = f"{subject(turn, roller)} tests {title_of(attempt)}{f' ({numbers})' * bool(numbers)}"
    if DC in dict(rule.numbers):
        opening += f" against {attempt.numbers[DC]}"

    def announce(result: Result) -> Line:
        data = test_data(turn, roller, attempt, rule, result)
        if helps.rows:
            data["aids"] = list(helps.rows)
        is_open = dc is None and sight is Sight.ROOM and turn.sight in (None, Sight.ROOM)
        if is_open and (following := tests_after(attempt, _told(attempt, rule, result))):
            data["next"], data["at"] = following, str(offers + 1)
        return Line(f"{opening}: {result_in_words(attempt.test, rule, result)}.", data)

    attempt.numbers |= {} if dc is None else {DC: dc}
    verdict = None if dc is None else attempt.rule()
    ranked = roll_ranked(
        turn,
        rule,
        tags=tags,
        announce=announce,
        roller=roller.id,
        sight=sight,
        private=attempt.is_private(dict(rule.numbers)),
        showable=not is_unseen,
        verdict=verdict,
    )
    if verdict and ranked.verdict and dc is not None:
        _tell_the_verdict(turn, roller, attempt, verdict, ranked.verdict)
    is_told = ranked.sight is Sight.ROOM and dc is None
    remember(turn, roller, attempt, _told(attempt, rule, ranked.result) if is_told else None)
    apply_after(turn, roller, attempt, rule, ranked.result, ranked.sight, stakes)
    if verdict and ranked.verdict and not rule.outcomes:
        unseen = Sight.TRACELESS
        apply_after(turn, roller, attempt, verdict, ranked.verdict, unseen, stakes, is_verdict=True)


def _without_dice(turn: Turn, roller: Fighter, attempt: Attempt, wish: Wish) -> None:
    """It rests on what the test before it told, so nothing hidden has a part in it."""
    test, rule, stakes = attempt.test, attempt.rule(), staked_dice(wish.stakes)
    if wish.sight is not Sight.ROOM or turn.sight not in (None, Sight.ROOM) or roller.hidden:
        raise Refusal(f"{test.label} throws no dice, and is made in the open.")
    result = tuple(worked_out(tree, rule.numbers_with(0)) for tree in rule.told)
    data = test_data(turn, roller, attempt, rule, result)
    words = result_in_words(test, rule, result) if rule.outcomes or rule.shown else "done"
    turn.tell_room(f"{subject(turn, roller)} follows with {test.label}: {words}.", data)
    turn.deed = True
    remember(turn, roller, attempt, _told(attempt, rule, result))
    apply_after(turn, roller, attempt, rule, result, Sight.ROOM, stakes)


def _new_help(turn: Turn, roller: Fighter, attempt: Attempt, kind: str) -> Aided:
    """A push has the bonuses of the test before it, so a lasting effect must not add again."""
    helps = help_for(turn, roller, kind, attempt.stat)
    if helps.bonuses:
        helps.bonuses = tuple(each for each in helps.bonuses if each[0] not in attempt.counted)
        lasting = {each.name for each in creature_of(turn, roller).effects}
        attempt.counted += tuple(name for name, _ in helps.bonuses if name in lasting)
    return helps


def roll_help(turn: Turn, roller: Fighter, attempt: Attempt, helps: Aided, sight: Sight) -> str:
    """Add the bonuses of open effects, and give them in words. Their dice are rolled openly."""
    if any(dice.dice_count for _, dice in helps.bonuses):
        turn.foresee(_WEIGHING_WORK)
    for name, dice in helps.bonuses:
        total = open_total(turn, dice, f"{called(turn, roller)}, for {name},", sight)
        helps.rows.append({"name": name, "dice": dice.text, "total": total})
    attempt.numbers[PLUS] += helps.total
    return helps.words


def _attack(turn: Turn, typed: str, wish: Wish, roller: Fighter) -> None:
    """`/test attack rifle ghoul1` names a target, and so is what /rh is."""
    if DC in wish.options or wish.sight is not Sight.ROOM:
        raise Refusal(
            "An attack on a target is open, and takes no dc. Leave that out, or the target."
        )
    target = fighter_named(turn, wish.label)
    turn.deed = True
    can_act(turn, roller)
    strike(turn, roller, target, Terms(name=typed))


def _told(attempt: Attempt, rule: Rule, result: Result) -> dict[str, int]:
    came = {as_id(each): int(each == rule.outcome_of(result)) for each in rule.outcomes}
    return came | rule.shown_in(result) | {"success": int(result[0] < attempt.test.successes)}


def test_data(
    turn: Turn, roller: Fighter, attempt: Attempt, rule: Rule, result: Result
) -> TestData:
    test, numbers, shown = attempt.test, dict(rule.numbers), rule.shown_in(result)
    data: TestData = {
        "kind": "test",
        "test": test.name,
        "stat": attempt.stat or as_id(attempt.label) or None,
        "score": numbers.get(SCORE),
        "dc": numbers.get(DC),
        "outcome": rule.outcome_of(result),
        "success": result[0] < test.successes if rule.outcomes else None,
        "total": shown.get("total"),
        "shown": shown,
    }
    if roller.id != turn.player_id:
        data["who"] = roller.name
    return data


def _tell_the_verdict(
    turn: Turn, roller: Fighter, attempt: Attempt, rule: Rule, result: Result
) -> None:
    test, dc = attempt.test, attempt.numbers[DC]
    data = VerdictData(
        kind="verdict", name=turn.player.name, dc=dc, success=result[0] < test.successes
    )
    if outcome := rule.outcome_of(result):
        data["outcome"] = outcome
    words = result_in_words(test, rule, result)
    turn.tell_leaders(f"{called(turn, roller)}'s test against {dc}: {words}.", data)
