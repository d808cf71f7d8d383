"""A game from a file as fights, requests and hidden modifiers meet it."""

from dataclasses import replace
from functools import lru_cache, partial

from mcm.dice import DiceError
from mcm.dice.ranks import Result, names_in, worked_out
from mcm.personalities.characters import as_id, playing
from mcm.personalities.creatures import VITALS
from mcm.personalities.fights import (
    Attack,
    AttackNumbers,
    Fighter,
    Initiative,
    Rules,
    Terms,
    creature_of,
)
from mcm.personalities.fights.rules import RULES_OF_A_ROOM
from mcm.personalities.games.attempts import attempt_of, on_sheet, remember
from mcm.personalities.games.cards import card_in_words, deal
from mcm.personalities.games.data import AttackOutcome
from mcm.personalities.games.harm import do_harm
from mcm.personalities.games.model import ATTACK, DC, SCORE, FileGame, Test
from mcm.personalities.games.odds import example_attempt
from mcm.personalities.games.rolling import roll_help
from mcm.personalities.games.saves import saves_in
from mcm.personalities.games.shelf import game_played, games
from mcm.personalities.games.wishes import Wish, check_score, read_wish, stat_named
from mcm.personalities.games.wording import numbers_in_words, result_in_words
from mcm.plugin import Line, Refusal, Sight, Tag, Turn, roll_ranked, warn_of_ranked_tells, weigh


@games.provides(RULES_OF_A_ROOM)
def rules_of_the_file(turn: Turn) -> Rules | None:
    game = game_played(turn)
    return _rules(game) if game else None


@lru_cache(maxsize=256)
def _rules(game: FileGame) -> Rules:
    turns, attack = game.turns, game.tests.get(ATTACK)
    by_cards = turns.by == "cards"
    return Rules(
        game.id,
        partial(_initiative, game),
        partial(_attack, game),
        low_first=turns.low_first,
        ties_together=turns.by == "together",
        anew_each_round=turns.every_round,
        shows_initiative=turns.by != "together",
        tags=(Tag("init", turns.low_first, None if by_cards else turns.dice), *_tags(game)),
        actions=game.buttons,
        negative_hit_points=False,
        criticals=bool(attack and attack.critical),
        critical_adds=attack.adds if attack else "",
        harm=partial(do_harm, game, game.harm) if game.harm else None,
        monsters_need_hit_points="hp" not in game.monsters,
        saves=saves_in(game),
        doubles_the_total=True,
        round_seconds=turns.seconds,
        rolls_to_hit=attack is not None,
        deal=partial(deal, turns) if by_cards else None,
        card_in_words=card_in_words if by_cards else None,
        test_for=partial(_test_for, game) if game.tests else None,
    )


def _initiative(game: FileGame, turn: Turn, roller: Fighter, terms: Terms) -> Initiative:
    turns = game.turns
    if turns.by == "together":
        if not roller.monster:
            terms.only(use="/ri alone, since all act together")
        return Initiative("0", 0, lambda result: "joins in: all act together.")
    terms.only("number", use="/ri [N]")
    creature, plus = creature_of(turn, roller), terms.number
    if plus is None or (roller.monster and "init" not in creature.stats):
        numbers = {name: on_sheet(game, creature, name) or 0 for name in names_in(turns.plus)}
        plus = creature.stats.get("init", worked_out(turns.plus, numbers))
    if turns.dice == "0":
        return Initiative("0", plus, lambda result: f"acts at {result}.")
    return Initiative(turns.dice, plus, lambda total: f"rolls initiative ({plus:+}): {total}.")


def _attack(game: FileGame, attack: Attack) -> None:
    turn, attacker, target = attack.turn, attack.attacker, attack.target
    if (test := game.tests.get(ATTACK)) is None:
        roll = "/test" if game.tests else "/roll"
        raise Refusal(f"{game.title} has no roll to hit. Use {roll}, and then /damage NAME N.")
    attempt = attempt_of(turn, game, attacker, _wish_to_hit(game, test, attack))
    against = test.against_with.get(attempt.stat, test.against)
    if target and against:
        armour = attack.armour_class() if against == "ac" else None
        guard = on_sheet(game, creature_of(turn, target), against) or 0
        attempt.numbers[DC] = guard if armour is None else armour
    # Against a number of the target's, a total would help to find that number.
    is_blind = bool(target and against)
    hidden = attacker.hidden or bool(target and target.hidden)
    sight, numbers = Sight.TRACELESS if hidden else Sight.ROOM, numbers_in_words(attempt)
    weigh(turn, attempt.rule(tells_numbers=not (is_blind or attacker.monster)))
    roll_help(turn, attacker, attempt, attack.helps, sight)
    rule = attempt.rule(tells_numbers=not (is_blind or attacker.monster))

    def announce(result: Result) -> Line:
        outcome, shown = rule.outcome_of(result), rule.shown_in(result)
        hit = result[0] < test.successes if outcome else None
        known: AttackNumbers = {"bonus": attempt.numbers[SCORE]}
        data = AttackOutcome(outcome=outcome, shown=shown, total=shown.get("total"))
        if outcome and outcome == test.critical:
            data["critical"] = True
        words = result_in_words(test, rule, result)
        words = f"gets {words} to hit" if hit is None else f"{'hits' if hit else 'misses'}: {words}"
        return attack.line(numbers, f"{words}.", known, data, hit)

    ranked = roll_ranked(
        turn,
        rule,
        tags=(*attempt.tags(turn), *([f"at:{target.id}"] if target else [])),
        announce=announce,
        roller=attacker.id,
        sight=sight,
        private=is_blind or bool(attacker.monster) or attempt.is_private(dict(rule.numbers)),
        showable=not hidden,
        note=_note(attack, against, numbers, attempt.numbers.get(DC)),
    )
    if not hidden:
        remember(turn, attacker, attempt, None)
    attack.outcome = announce(ranked.result).data or {}


def _wish_to_hit(game: FileGame, test: Test, attack: Attack) -> Wish:
    """An action's number to hit is the score. A signed number is, only where scores have signs."""
    terms, monster = attack.terms, attack.attacker.monster
    if terms.name:  # Only /test hands on words, and its target has been found.
        wish = read_wish(game, terms.name)
        return replace(wish, label="", stat=wish.stat or test.stat)
    terms.only("number", "bonus", "score", use="/rh [SCORE] [±BONUS] [TARGET]")
    wish = Wish(test, test.stat, score=terms.number if terms.score is None else terms.score)
    if attack.action:
        wish.stat = stat_named(game, (attack.action.attack or "").lstrip("+@")) or test.stat
        wish.score, wish.plus = attack.own_bonus, (terms.bonus or 0) - attack.own_bonus
    elif wish.score is None and monster and monster.attack is not None:
        wish.score, wish.plus = monster.attack, terms.bonus or 0
    else:
        wish.signed = terms.bonus
        wish.stat = test.stat or (ATTACK if wish.signed is None else "")
    return wish


def _note(attack: Attack, guard: str, numbers: str, dc: int | None) -> str:
    if guard == "ac":
        return attack.note(numbers)
    against = f"against {guard} {dc}" if attack.target and guard else ""
    return ", ".join(filter(None, [numbers * bool(attack.attacker.monster), against]))


def _test_for(game: FileGame, words: str) -> str | None:
    """What a leader's plain words ask for, such as `spot hidden` or `sanity 1/1d6`."""
    try:
        wish = read_wish(game, words)
    except Refusal:
        return None
    is_named = wish.stat or as_id(words.partition(" ")[0]) in game.tests
    return f"/test {words}" if is_named and not wish.label else None


def _tags(game: FileGame) -> list[Tag]:
    """`check`, each test, each stat, and the tags that the file gives to those."""
    if (usual := game.usual_test) is None:
        return []
    aims: dict[str, tuple[Test, str]] = {"check": (usual, "")}
    for name, use in game.uses.items():
        aims.setdefault(name, (game.tests.get(use.test, usual), name))
    aims |= {name: (test, test.stat) for name, test in game.tests.items() if test.rule.pools}
    for name, (test, stat) in list(aims.items()):
        for each in (*test.tags, *(game.uses[name].tags if name in game.uses else ())):
            aims.setdefault(each, (test, stat))
    return [
        Tag(
            name,
            also=() if name == "check" else ("check",),
            rolled_against=bool(game.rolls_under),
            warn=partial(_warn_of_tells, game, test, stat, name),
        )
        for name, (test, stat) in aims.items()
        if name not in (*VITALS, "init", "damage", "heal")
    ]


def _warn_of_tells(game: FileGame, test: Test, stat: str, tag: str, turn: Turn, roller: str) -> str:
    """For the roller's own sheet, and with no score there for that of the test's example."""
    better, own = f"Better {test.moves}", game.layout.stat(tag)
    if own and not own.is_score:
        better = (
            f"It reaches only tests that are made with {own.label}, as /test {tag} is. Wherever "
            f"else the game reads that number, it stays as the sheet has it. {better}"
        )
    try:
        attempt = example_attempt(game, test)
        attempt.stat, character = stat, playing(turn, roller)
        attempt.creature = character or attempt.creature
        if character and stat and (score := on_sheet(game, character, stat)) is not None:
            check_score(game, test, score)
            attempt.numbers[SCORE] = score
        tells = warn_of_ranked_tells(turn, roller, (*attempt.tags(turn), tag), attempt.rule())
    except (Refusal, DiceError):
        return f"{better}."
    at = f", as at {game.written(attempt.numbers[SCORE])}" if test.takes_score else ""
    return f"{better}{at * ('of these rolls' in tells)}. {tells}"
