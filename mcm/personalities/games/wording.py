"""A test in words."""

from mcm.dice.ranks import Result, Rule, names_in
from mcm.personalities.games.attempts import Attempt
from mcm.personalities.games.model import BASE, DC, JOKER, PLUS, SCORE, Test


def title_of(attempt: Attempt) -> str:
    """`Stealth`, `Resistance with Insight`, or the test's own label."""
    game, test = attempt.game, attempt.test
    named = game.label_of(attempt.stat) if attempt.stat else attempt.label
    if not named or attempt.stat == test.stat != "":
        return test.label
    return named if test is game.usual_test else f"{test.label} with {named}"


def numbers_in_words(attempt: Attempt) -> str:
    """The score, and whatever else counts that the room may know."""
    game, test, numbers = attempt.game, attempt.test, attempt.numbers
    always_told = (tree for name, tree in test.rule.shown if name not in test.mentioned)
    used = names_in(test.rule.rank, *always_told, *test.rule.of_pools)
    words = [game.written(numbers.get(SCORE, 0))] if test.takes_score else []
    if BASE in used and numbers.get(BASE) and attempt.base:
        words.append(f"{game.label_of(attempt.base)} {numbers[BASE]}")
    words += [f"{numbers[PLUS]:+}"] * bool(numbers[PLUS])
    for name, option in test.options.items():
        if name != DC and numbers.get(name, option.start) != option.start:
            words.append(f"{name.replace('_', ' ')} {numbers[name]}")
    for name in used:
        if name in game.uses and not attempt.is_private([name]) and attempt.number(name):
            words.append(f"{game.label_of(name)} {attempt.number(name)}")
    return ", ".join(words + ["a joker"] * bool(JOKER in used and numbers.get(JOKER)))


def result_in_words(test: Test, rule: Rule, result: Result) -> str:
    shown = {k: v for k, v in rule.shown_in(result).items() if v or k not in test.mentioned}
    words = [str(shown.pop("total"))] if "total" in shown else []
    words += [test.says[result[0]]] if rule.outcomes else []
    others = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in shown.items())
    if not words:
        return others or "the leaders have the outcome"
    return ", ".join(words) + f" ({others})" * bool(others)
