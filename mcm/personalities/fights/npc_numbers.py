"""Puts typed numbers and defences on a monster."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

from msgspec.structs import replace

from mcm.dice import Expression
from mcm.personalities.characters import TITLES, as_id, bounds_of, stat_id
from mcm.personalities.characters.assignments import Assignment
from mcm.personalities.characters.derived import game_for, number_of
from mcm.personalities.characters.roster import MOST_STATS
from mcm.personalities.creatures import DEFENCE_FIELDS, Creature, read_defences
from mcm.personalities.fights.state import LARGEST, MONSTER_THAC0, MOST_HIT_POINTS
from mcm.plugin import Refusal, Turn, fold, quoted, read_dice, roll_unseen, whole_number

C = TypeVar("C", bound=Creature)

_MOST_HIT_DICE = 100
_BOUNDS = dict.fromkeys(("ac", "thac0", "init"), (-LARGEST, LARGEST)) | {
    "attack": (-LARGEST, 999),
    "hp": (0, MOST_HIT_POINTS),
    "max_hp": (1, MOST_HIT_POINTS),
    "temp_hp": (0, MOST_HIT_POINTS),
}
_OPTIONS = ("count", "ac", "hp", "as", "thac0", "init", "attack", *DEFENCE_FIELDS, "morale")
_MISTAKEN = dict.fromkeys(("n", "no", "num", "number", "qty", "amount", "quantity"), "count")
_MISTAKEN |= dict.fromkeys(("name", "alias", "called"), "as")
_MISTAKEN |= {"atk": "attack", "att": "attack", "hit": "attack", "health": "hp", "hps": "hp"}


def hit_dice(turn: Turn, typed: str) -> Expression:
    try:
        dice = read_dice(turn, typed)
    except Refusal as refusal:
        refusal.argument = "hp"
        raise
    if dice.dice_count > _MOST_HIT_DICE or dice.repeats > 1:
        raise Refusal(
            f"Hit points are a number, or one roll of at most {_MOST_HIT_DICE} dice.", argument="hp"
        )
    return dice


def roll_hit_points(turn: Turn, dice: Expression) -> int:
    return max(1, min(MOST_HIT_POINTS, int(roll_unseen(turn, dice).total)))


def changed(turn: Turn, creature: C, changes: Iterable[Assignment]) -> C:
    """The maximum of hit points is set last, so that `hp=5 max_hp=20` reads in any order."""
    for change in sorted(changes, key=lambda each: as_id(each.word) == "max_hp"):
        word = as_id(change.word)
        if word in DEFENCE_FIELDS:
            defences = read_defences(creature.defences, word, change.operator, change.value)
            creature = replace(creature, defences=defences)
            continue
        _check_spelling(turn, creature, word)
        try:
            creature = _with_number(turn, creature, stat_id(change.word), change)
        except Refusal as refusal:
            raise Refusal(f"In {word[:40]}=: {refusal.text}", refusal.code, argument=word) from None
    turn.check_limit(MOST_STATS, len(creature.stats), "Take one off with STAT=none.")
    return creature


def _with_number(turn: Turn, creature: C, stat: str, change: Assignment) -> C:
    if fold(change.value) == "none" and not change.sign:
        if stat in ("hp", "max_hp"):
            raise Refusal("A monster must have hit points.")
        return creature.with_stats(**{stat: None})
    least, most = _BOUNDS.get(stat) or bounds_of(stat)
    if stat == "hp" and "d" in change.value.lower():
        number = roll_hit_points(turn, hit_dice(turn, change.value))
    else:
        number = whole_number(change.value)
    if change.sign:
        number = _so_far(turn, creature, stat) + change.sign * number
        number = max(0, number) if stat in ("hp", "temp_hp") else number
    number = whole_number(str(number), least, most)
    is_unhurt = creature.hp == creature.max_hp
    if stat == "hp":
        resizes = is_unhurt and not change.sign and number
        return creature.with_hit_points(number, number if resizes else None)
    if stat == "max_hp":
        now = number if creature.hp is None else min(creature.hp, number)
        return creature.with_hit_points(now, number)
    return creature.with_stats(**{stat: number})


def _so_far(turn: Turn, creature: Creature, stat: str) -> int:
    number = number_of(turn, creature, stat)
    if number is None and stat in (*TITLES, "attack"):
        raise Refusal(f"It has none yet to change. Set it, as in {stat}=10.")
    return (MONSTER_THAC0 if stat == "thac0" else 0) if number is None else number


def _check_spelling(turn: Turn, creature: Creature, word: str) -> None:
    """Any word can name a stat, so one that is nearly an option would be taken in silence."""
    if word == "count":
        raise Refusal("*npc add brings more, and *npc remove takes some away.", argument=word)
    if word in (*_BOUNDS, *_OPTIONS, *TITLES) or word in creature.stats:
        return
    game = game_for(turn, creature)
    if game and any(each.name == word for each in game.derived):
        return
    short = (each for each in _OPTIONS if len(word) <= 3 and set(word) == set(each))
    long = get_close_matches(word, [each for each in _OPTIONS if len(each) > 2], 1, 0.75)
    if meant := _MISTAKEN.get(word) or next(short, None) or next(iter(long), None):
        raise Refusal(f"There is no option {quoted(word)} here. Did you mean {meant}=?")
