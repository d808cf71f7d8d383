"""Settles a test's numbers, from what was typed and from the roller's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from msgspec import Struct

from mcm.dice.ranks import HIDDEN, MOST_DICE, Rule, names_in, worked_out
from mcm.personalities.characters import as_id, sources_of
from mcm.personalities.characters.derived import number_in
from mcm.personalities.characters.outfit import outfitted
from mcm.personalities.creatures import VITALS, Creature, counter_named
from mcm.personalities.fights import NO_SCORE, Fighter, creature_of
from mcm.personalities.games.cards import holds_a_joker
from mcm.personalities.games.model import (
    BASE,
    DC,
    JOKER,
    LAST,
    PLUS,
    SCORE,
    FileGame,
    Test,
    Use,
)
from mcm.personalities.games.shelf import games
from mcm.personalities.games.wishes import Wish, check_score, example_of
from mcm.plugin import Refusal, Turn, quoted, suggest


class Made(Struct, frozen=True):
    """A test that another may follow. It holds only what its line told."""

    game: str
    test: str
    stat: str
    label: str
    numbers: dict[str, int]
    base: str = ""
    sheet: str = ""
    """The key of the character who made it."""
    tags: tuple[str, ...] = ()
    counted: tuple[str, ...] = ()


LAST_MADE = games.state("last", Made, undoable="along", per_thread=True)
_OFFERS = games.state("offers", int, undoable="along", per_thread=True)
"""By the roller, how many tests the room saw that another could follow. It is their `at`."""


@dataclass
class Attempt:
    game: FileGame
    test: Test
    creature: Creature
    stat: str = ""
    label: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    """The score, what is added, and each option that has a value."""
    base: str = ""
    """The stat that the tested one rests on, or the second that was named."""
    earlier_tags: tuple[str, ...] = ()
    """Those of the tests that it follows, so that a push dodges no curse on them."""
    counted: tuple[str, ...] = ()
    """The lasting effects whose bonuses are in its numbers already."""
    _read: dict[str, int] = field(default_factory=dict)

    def number(self, name: str) -> int:
        """One that the sheet lacks is 0."""
        if name not in self.numbers and name not in self._read:
            self._read[name] = on_sheet(self.game, self.creature, name) or 0
        return self.numbers[name] if name in self.numbers else self._read[name]

    def is_private(self, names: Iterable[str]) -> bool:
        """Whether any is for the sheet's owner and the leaders alone."""
        return any(name in VITALS or self.game.layout.track(name) for name in names)

    def is_allowed(self) -> bool:
        needs = self.test.needs
        return bool(worked_out(needs, {name: self.number(name) for name in names_in(needs)}))

    def rule(self, *, judged: bool = True, tells_numbers: bool = True) -> Rule:
        """Without the outcome, or a shown number, that rests on an option with no value."""
        test, rule = self.test, self.test.rule
        unknown = {name for name in test.options if name not in self.numbers}
        unknown |= set() if judged else {DC}
        shown = {name: tree for name, tree in rule.shown if unknown.isdisjoint(names_in(tree))}
        if unknown.intersection(names_in(rule.rank)):
            rule = replace(rule, rank=0, outcomes=())
            if test.total is not None and unknown.isdisjoint(names_in(test.total)):
                shown = {"total": test.total} | shown
            if not shown and judged:
                needed = sorted(unknown.intersection(names_in(test.rule.rank)))[0]
                raise Refusal(f"{test.label} needs {needed}=N.", argument=needed)
        rule = replace(
            rule, shown=tuple(shown.items()) if tells_numbers or not rule.outcomes else ()
        )
        names = names_in(*rule.told, *rule.of_pools, rule.roll)
        rule = replace(rule, numbers=tuple((n, self.number(n)) for n in names if n != HIDDEN))
        if any(worked_out(each.count, rule.numbers_with(0)) > MOST_DICE for each in rule.pools):
            raise Refusal(f"A test throws at most {MOST_DICE} dice of a kind.", "too_large")
        return rule

    @property
    def tags_of_tests(self) -> tuple[str, ...]:
        return self.test.name, *self.test.tags, *self.earlier_tags

    def tags(self, turn: Turn) -> tuple[str, ...]:
        """With the stats that the tested one rests on, so that a skill dodges no curse on them."""
        use = self.game.uses.get(self.stat, Use())
        named = [self.stat or as_id(self.label), self.base or use.base, *use.tags]
        named += sources_of(turn, self.creature, self.stat) if self.stat else []
        return tuple(dict.fromkeys(filter(None, ["check", *self.tags_of_tests, *named])))


def on_sheet(game: FileGame, creature: Creature, name: str) -> int | None:
    if game.layout.track(name):
        counter = counter_named(outfitted(game, creature), name)
        return counter.left if counter else None
    return number_in(game, creature, name)


def attempt_of(turn: Turn, game: FileGame, roller: Fighter, wish: Wish) -> Attempt:
    creature = creature_of(turn, roller)
    made = LAST_MADE.get(turn, roller.id) if wish.test.follows else None
    attempt = settled(game, creature, wish, made)
    attempt.numbers[JOKER] = int(game.turns.jokers > 0 and holds_a_joker(turn, roller))
    if not attempt.is_allowed():
        raise Refusal(f"{wish.test.label} can't be rolled now. {wish.test.help}".strip())
    return attempt


def settled(game: FileGame, creature: Creature, wish: Wish, made: Made | None = None) -> Attempt:
    test = wish.test
    attempt = Attempt(game, test, creature, wish.stat, wish.label)
    starts = test.starts
    for name in starts.keys() & game.monsters.keys() & creature.stats.keys():
        starts[name] = max(
            test.options[name].least, min(test.options[name].most, creature.stats[name])
        )
    if not test.follows:
        attempt.numbers = starts | wish.options | _score_and_plus(attempt, wish)
        return attempt
    is_theirs = made and (made.game, made.sheet) == (game.id, creature.key)
    if made is None or not is_theirs or made.test not in test.follows:
        those = " or ".join(game.tests[each].label for each in test.follows)
        raise Refusal(f"{test.label} follows {those}, which was not the last test made.")
    if wish.label or wish.score is not None or wish.stat not in ("", made.stat):
        raise Refusal(f"{test.label} takes its score from the test before it. Give only a bonus.")
    attempt.stat, attempt.label, attempt.base = made.stat, made.label, made.base
    attempt.earlier_tags, attempt.counted = made.tags, made.counted
    attempt.numbers = starts | made.numbers | wish.options
    attempt.numbers[PLUS] = made.numbers.get(PLUS, 0) + wish.plus + (wish.signed or 0)
    return attempt


def _score_and_plus(attempt: Attempt, wish: Wish) -> dict[str, int]:
    game, test, creature = attempt.game, wish.test, attempt.creature
    if as_id(wish.label) in creature.stats:
        attempt.stat, attempt.label = as_id(wish.label), ""
    score, plus = wish.score, wish.plus + (wish.signed or 0)
    has_sheet = bool(creature.stats or creature.key)
    if attempt.label and (score is None or wish.signed is not None) and has_sheet:
        _refuse_a_slip(attempt)
    if score is None and attempt.stat and has_sheet:
        score = number_in(game, creature, attempt.stat)
    if score is None and test.takes_score and wish.signed is not None:
        score, plus = wish.signed, wish.plus
    score = test.score.start if score is None and not (attempt.stat or attempt.label) else score
    if test.takes_score:
        if score is None:
            raise _no_score(attempt)
        check_score(game, test, score)
    base = attempt.base = wish.base or game.uses.get(attempt.stat, Use()).base
    return {SCORE: score or 0, BASE: attempt.number(base) if base else 0, PLUS: plus}


def _refuse_a_slip(attempt: Attempt) -> None:
    """`/test coool +1` must not roll +1 where Cool and 1 more were meant."""
    known = [*attempt.game.uses, *attempt.game.tests, *attempt.creature.stats]
    if near := suggest(as_id(attempt.label), set(known) - set(VITALS)):
        raise Refusal(f"There is no test or stat {quoted(attempt.label)}.{near}")


def _no_score(attempt: Attempt) -> Refusal:
    game, creature = attempt.game, attempt.creature
    example = f"/test {example_of(game, attempt.test)}"
    if attempt.label:
        _refuse_a_slip(attempt)
    if not (name := attempt.stat or as_id(attempt.label)):
        return Refusal(f"Name a stat of your sheet, or type the score, as in {example}", NO_SCORE)
    if creature.key:
        keep = f"/char edit {name}=N"
    elif creature.name and not creature.owner:
        keep = f"*npc edit NAME {name}=N"
    else:
        keep = f"/char new NAME {name}=N"
    return Refusal(
        f"No sheet has {game.label_of(name)} for this roll. {keep} keeps it; "
        f"or type the score, as in {example}",
        NO_SCORE,
    )


def tests_after(attempt: Attempt, told: dict[str, int]) -> list[str]:
    """Those that may follow it. One whose need rests on a private number is always named."""
    last = {LAST + name: value for name, value in told.items()}
    found = []
    for test in attempt.game.tests.values():
        if attempt.test.name in test.follows:
            then = replace(attempt, test=test, numbers=test.starts | attempt.numbers | last)
            if then.is_private(names_in(test.needs)) or then.is_allowed():
                found.append(test.name)
    return found


def offers_to(turn: Turn, roller: Fighter) -> int:
    return _OFFERS.get(turn, roller.id) or 0


def remember(turn: Turn, roller: Fighter, attempt: Attempt, told: dict[str, int] | None) -> None:
    """`told` is None if the room did not see it, and then nothing can follow it."""
    game, name = attempt.game, attempt.test.name
    if told is not None and any(name in each.follows for each in game.tests.values()):
        numbers = attempt.numbers | {LAST + each: value for each, value in told.items()}
        made = Made(
            game.id,
            name,
            attempt.stat,
            attempt.label,
            numbers,
            attempt.base,
            sheet=attempt.creature.key,
            tags=attempt.tags_of_tests,
            counted=attempt.counted,
        )
        LAST_MADE.put(turn, roller.id, made)
        _OFFERS.put(turn, roller.id, offers_to(turn, roller) + 1)
    else:
        LAST_MADE.remove(turn, roller.id)
