"""Rolling a saving throw: a d20 of at least the creature's own number."""

from mcm.personalities.characters import as_id, counterpart, modifier_of
from mcm.personalities.creatures import Creature
from mcm.personalities.dnd.game import D20, STATS, dnd
from mcm.personalities.dnd.hit_dice import NORMAL_SAVES
from mcm.personalities.dnd.saves import SAVES, known_save, save_named, save_score, stat_for
from mcm.personalities.fights import (
    NO_SCORE,
    Fighter,
    Save,
    Saves,
    Terms,
    TrialData,
    called,
    creature_of,
    roll_test,
    score_of,
)
from mcm.personalities.fights.fighters import whose
from mcm.personalities.tags import with_kin
from mcm.plugin import Refusal, Tag, Turn, on_or_off

AVERAGE_SCORE = 10
SAVE_TAGS = tuple(Tag(save, dice=D20, also=("save",)) for save in SAVES)
_TITLES = {"death": "death/poison", "paralysis": "paralysis/petrify"}

WISDOM = dnd.setting(
    "dnd.wisdom",
    "off",
    "In dnd, add the wisdom modifier to saves against wands and spells.",
    on_or_off,
    public=True,
)


def saving_throw(turn: Turn, roller: Fighter, terms: Terms) -> None:
    terms.only("name", "number", "bonus", "score", use="/save breath [±BONUS], or /save 14")
    if terms.number is not None and terms.score is not None:
        raise Refusal("Give the number to reach once, as in /save breath 15.")
    needs = terms.typed_score
    bonus, creature = terms.bonus or 0, creature_of(turn, roller)
    tags: tuple[str, ...] = ("save",)
    if terms.name.lower() in ("", "vs", "vs.", "against"):
        against = "" if needs is None else f" against {needs}"
        does = f"rolls a saving throw{against}{f' ({bonus:+})' * bool(bonus)}"
        data = TrialData(kind="save", dc=needs, bonus=bonus)
    else:
        save = _one_of_the_five(terms.name)
        needs = _needed(turn, roller, creature, save) if needs is None else needs
        bonus += _wisdom(turn, creature, save)
        does = f"rolls {_title(save)} (needs {needs}{f', {bonus:+}' * bool(bonus)})"
        data, tags = TrialData(kind="save", stat=save, dc=needs, bonus=bonus), _tags(creature, save)
    roll_test(
        turn,
        roller,
        D20,
        does=does,
        data=data,
        tags=tags,
        plus=bonus,
        needs=needs,
        show_total=False,
    )


def forced_save(turn: Turn, roller: Fighter, stat: str, dc: int | None, edge: str) -> Save:
    """A DC stands in for the creature's number. One that has none saves as a normal human."""
    creature = creature_of(turn, roller)
    tags, bonus = _tags(creature, stat), _wisdom(turn, creature, stat)
    wise = f"{bonus:+} for wisdom" * bool(bonus)
    if dc is not None:
        return Save(D20, bonus, dc, wise, {"bonus": bonus}, tags)
    if stat not in SAVES:
        score = score_of(turn, roller, stat) or AVERAGE_SCORE
        return Save(D20, score, 0, f"score {score}", {}, tags, subtract=True)
    own = save_score(creature, stat)
    needs = NORMAL_SAVES[SAVES.index(stat)] if own is None else own
    numbers = f"needs {needs}{', as a normal human' * (own is None)}{f', {wise}' * bool(wise)}"
    return Save(D20, bonus, needs, numbers, {"bonus": bonus, "dc": needs}, tags)


def _needed(turn: Turn, roller: Fighter, creature: Creature, save: str) -> int:
    if (score := save_score(creature, save)) is not None:
        return score
    keeps = f"/char edit {creature.name}" if creature.key else "/char new NAME"
    typed = f"/save {save} 14{whose(turn, roller)}"
    raise Refusal(
        f"{called(turn, roller)} has no {_title(save)}. Type it, as in {typed}, "
        f"or keep all five with {keeps} saves=12,13,14,15,16.",
        NO_SCORE,
    )


def _one_of_the_five(words: str) -> str:
    if stat := counterpart(as_id(words), STATS):
        raise Refusal(
            f"In this game a save is against {', '.join(SAVES)} or a number. "
            f"/ability {stat} tests the score."
        )
    return known_save(words)


def _wisdom(turn: Turn, creature: Creature, save: str) -> int:
    counts = save in ("wands", "spells") and WISDOM.is_on(turn)
    return (modifier_of(turn, creature, "wis") or 0) if counts else 0


def _tags(creature: Creature, stat: str) -> tuple[str, ...]:
    """With the sheet's own name for the save, which is a tag as every stat is."""
    return with_kin(Tag("save"), Tag(stat), Tag(stat_for(stat, creature.stats) or stat))


def _meant(words: str) -> str:
    """One of the five, or a characteristic to roll under."""
    return save_named(words) or counterpart(as_id(words), STATS) or known_save(words)


def _title(stat: str) -> str:
    return f"save vs. {_TITLES.get(stat, stat)}" if stat in SAVES else f"{stat.upper()} save"


FORCED = Saves(_meant, _title, forced_save, needs_dc=lambda stat: False, usual=SAVES)
