"""Saves that an action or a trap forces, in a game whose file tags some stats as saves."""

from functools import partial

from mcm.dice import DiceError
from mcm.dice.ranks import Result
from mcm.personalities.fights import Fighter, called, creature_of, joined
from mcm.personalities.fights.rules import Forced, Saves
from mcm.personalities.games.attempts import Attempt, on_sheet
from mcm.personalities.games.model import BASE, DC, PLUS, SCORE, FileGame, Test
from mcm.personalities.games.rolling import roll_help, test_data
from mcm.personalities.games.wishes import stat_named
from mcm.personalities.games.wording import numbers_in_words, result_in_words
from mcm.plugin import Line, Refusal, Sight, Turn, quoted, roll_ranked, weigh


def saves_in(game: FileGame) -> Saves | None:
    tests = {
        name: test
        for name, use in game.uses.items()
        if "save" in use.tags and (test := game.test_of(name))
        if test.rule.outcomes and not test.follows
    }

    def named(words: str) -> str:
        stat = stat_named(game, words)
        begun = [name for name in tests if len(words) > 2 and name.startswith(words.lower())]
        if stat not in tests and len(begun) != 1:
            raise Refusal(f"{quoted(words)} is no save. This game has {', '.join(tests)}.")
        return stat if stat in tests else begun[0]

    saves = Saves(
        named,
        title=lambda stat: f"{game.label_of(stat)} save",
        needs_dc=lambda stat: stat in tests and DC in tests[stat].options,
        usual=tuple(tests),
        roll=partial(_roll, game, tests),
    )
    return saves if tests else None


def _roll(
    game: FileGame, tests: dict[str, Test], turn: Turn, roller: Fighter, save: Forced
) -> tuple[bool, int | None]:
    """Damage has been rolled by now, so nothing is refused: a number that is lacking is 0."""
    test, creature = tests.get(save.stat), creature_of(turn, roller)
    if test is None:  # An effect from before the game was changed.
        return False, None
    attempt = Attempt(game, test, creature, save.stat, base=game.uses[save.stat].base)
    attempt.numbers = {name: each.start or 0 for name, each in test.options.items()}
    attempt.numbers |= {SCORE: on_sheet(game, creature, save.stat) or 0, PLUS: save.bonus}
    attempt.numbers[BASE] = attempt.number(attempt.base)
    attempt.numbers |= {} if save.dc is None else {DC: save.dc}
    sight, who = Sight.TRACELESS if save.unseen else Sight.ROOM, called(turn, roller)
    numbers = joined(numbers_in_words(attempt), roll_help(turn, roller, attempt, save.helps, sight))
    try:
        weigh(turn, rule := attempt.rule(tells_numbers=not save.secret_dc))
    except (Refusal, DiceError):
        turn.tell_leaders(f"{who}'s save has too many dice to be rolled, and counts as failed.")
        return False, None
    against = "" if save.dc is None else f"against {save.dc}"
    words = [who, f"rolls a {game.label_of(save.stat)} save", numbers and f"({numbers})"]
    opening = " ".join(filter(None, [*words, against * (not save.secret_dc), save.why]))

    def announce(result: Result) -> Line:
        data = test_data(turn, roller, attempt, rule, result)
        data["dc"] = None if save.secret_dc else save.dc
        return Line(f"{opening}: {result_in_words(test, rule, result)}.", data)

    result = roll_ranked(
        turn,
        rule,
        tags=attempt.tags(turn),
        announce=announce,
        roller=roller.id,
        sight=sight,
        private=save.secret_dc or attempt.is_private(dict(rule.numbers)),
        showable=not save.unseen,
        note=against * save.secret_dc,
    ).result
    return result[0] < test.successes, test.damage_taken.get(rule.outcome_of(result) or "")
