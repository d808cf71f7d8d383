"""Reads an effect as it is typed after its targets, and holds it to the room's game."""

import re
from difflib import get_close_matches
from math import floor

from msgspec.structs import replace

from mcm.personalities.characters import as_id, counterpart, dice_of
from mcm.personalities.creatures import EFFECT_OPTIONS, Creature, Effect, read_effect
from mcm.personalities.creatures.effect_notation import LARGEST_BONUS, MOST_ROUNDS
from mcm.personalities.fights.life import life_of
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.saves import saves_of
from mcm.plugin import Refusal, Turn, games_of, quoted, roll_unseen, suggest, whole_number

ROLLS = ("attack", "save", "check", "damage", "ac", "init", "attacked")
_BY_REACH = tuple(f"{r}_{x}" for r in ("melee", "ranged") for x in ("attack", "damage", "attacked"))
_OF_WEAPONS = ("weapon_damage", "caster_hits")
_LONGEST = 400
_MOST_BONUS_DICE = 20
_OPTIONS = (*EFFECT_OPTIONS, "concentration", "by")
_SPELLINGS = {"conc": "concentration", "advantage": "adv", "disadvantage": "dis"}
_SPELLINGS |= {"disadv": "dis", "resistance": "resist", "resists": "resist", "duration": "for"}
_FLAGS = ("adv", "dis", "once", "concentration")
_IN_QUOTES = r'["“„]([^"“”]*)["”“]'
_OPTION = re.compile(
    rf"{_IN_QUOTES}|(?<!\S)([a-z]+) ?= ?(?:{_IN_QUOTES}|((?![a-z]+=)(?:, |\S)*|))", re.I
)
_TIME = re.compile(
    r"(?:^| )(?:for )?((?:[-+]?[\d.]+ ?|an? |one )(?:(?:second|sec|minute|min|hour|hr|day)s?|[mh]))"
    r"\.?$",
    re.IGNORECASE,
)
_BONUS = re.compile(r"[-+−](?:\d*d)?\d+", re.IGNORECASE)
_DICE = re.compile(r"(?:[-+]\d*d\d{1,3}(?:\[[\w ]+\])?|[-+]\d{1,2})+")
_FOR_ROUNDS = r"(?:for )?([-+]?[\d.]+|an?|one) (?:rounds?|rds?)|for ([-+]?\d+)"
_LAST = re.compile(rf"(?:^| )(?:{_FOR_ROUNDS})\.?$", re.IGNORECASE)
_FIRST = re.compile(rf"(?:{_FOR_ROUNDS}) (?=[\"“„])", re.IGNORECASE)
_QUOTES = '"“”„'


def split_rounds(typed: str) -> tuple[str, int | None]:
    """Part `"poisoned" for 3 rounds` into the words and the count."""
    words, rounds = " ".join(typed.split()), None
    if found := _LAST.search(words) or _FIRST.match(words):
        count = found[1] or found[2]
        rounds = 1 if count.isalpha() else whole_number(count, 1, MOST_ROUNDS)
        words = words[: found.start()] + words[found.end() :]
    if re.search(r'.["”“] \S', words) and words[0] in _QUOTES:
        raise Refusal('After the words in quotes, only "for K rounds" may follow.')
    return words.strip(_QUOTES).strip(), rounds


def effect_words(typed: str, *, strict: bool) -> tuple[str, dict[str, str]]:
    """The effect's name and its options. Unless `strict`, odd words are part of the name."""
    if len(typed) > _LONGEST:
        raise Refusal("That is more than this command takes. Shorten the effect's name.")
    options: dict[str, str] = {}

    def put(option: str, value: str) -> None:
        if option in options:
            raise Refusal(f"That says {quoted(option)} twice. Say it once.")
        options[option] = value

    def take(found: re.Match[str]) -> str:
        if found[2] is None:
            return found[0]
        option = _SPELLINGS.get(found[2].lower(), found[2].lower())
        if option in _OPTIONS:
            put(option, found[3] or found[4] or "")
            return ""
        if strict or get_close_matches(option, _OPTIONS, 1, 0.75):
            known = suggest(option, _OPTIONS) or f" It takes {', '.join(_OPTIONS)}."
            raise Refusal(f"An effect has no option {quoted(found[2])}.{known}")
        return found[0]

    words = _OPTION.sub(take, " ".join(typed.split())).split()
    while words:
        text, last = " ".join(words), words[-1].lower().rstrip(",")
        flag = _SPELLINGS.get(last, last)
        is_spelled_out = last.endswith("advantage") and "on" not in options and not strict
        if len(words) > 1 and flag in _FLAGS and not is_spelled_out:
            put(flag, "")
            words.pop()
        elif len(words) > 1 and "on" in options and _BONUS.fullmatch(last):
            put("bonus", words.pop())
        elif time := _TIME.search(text):
            put("for", time[1])
            words = text[: time.start()].split()
        elif rounds := _LAST.search(text):
            put("rounds", str(split_rounds(rounds[0])[1]))
            words = text[: rounds.start()].split()
        else:
            break
    name, count = split_rounds(" ".join(words))
    if count:
        put("rounds", str(count))
    if stray := [flag for flag in ("once", "concentration") if options.get(flag)]:
        raise Refusal(f"Write {stray[0]} by itself, with no =.")
    return name.rstrip(",").rstrip(), options


def effect_from(turn: Turn, name: str, options: dict[str, str], caster: Creature) -> Effect:
    effect = fitted(turn, read_effect(name, options), caster)
    if effect.until not in ("", "turn") and effect.dc is None and life_of(turn).has_dcs:
        if (dc := caster.stats.get("spell_dc")) is None:
            raise Refusal(f"Give that save's DC, as in until={effect.until}:15.")
        return replace(effect, dc=dc)
    return effect


def fitted(turn: Turn, effect: Effect, caster: Creature) -> Effect:
    """With the caster's numbers written in. What could reach no roll of this game is refused."""
    if (effect.adv or effect.dis) and not rules_of(turn).has_advantage:
        raise Refusal("This game has no advantage or disadvantage. Give a bonus, as in bonus=2.")
    if not (effect.on or effect.adv or effect.dis or effect.until):
        return effect
    rules, life = rules_of(turn), life_of(turn)
    stats = next((g.characteristics for g in games_of(turn) if g.id == rules.game), ())
    known = {*ROLLS, *_BY_REACH, *_OF_WEAPONS, *life.kin, *(tag.name for tag in rules.tags)} - {
        "thac0"
    }
    known |= {*stats, *(f"{stat}_{roll}" for stat in stats for roll in ("save", "check"))}

    def roll_named(word: str) -> str:
        name = as_id(word)
        for each in (word, counterpart(name, stats), name, name.removesuffix("_save")):
            if each and each in known:
                return each
        stem, _, kind = word.rpartition("_")
        if kind == "check" and (stat := counterpart(as_id(stem), stats)):
            return f"{stat}_check"
        near = suggest(word, known) or f" Try {', '.join(ROLLS)}, dex_save or a skill."
        raise Refusal(f"This game has no roll called {quoted(word)}.{near}")

    until = effect.until
    if until not in ("", "turn"):
        until = saves_of(turn).named(until)
    on, adv, dis = (tuple(map(roll_named, each)) for each in (effect.on, effect.adv, effect.dis))
    if unrolled := {"ac", "damage", "hits"}.intersection(
        x.rpartition("_")[2] for x in (*adv, *dis)
    ):
        raise Refusal(f"No d20 is rolled for {min(unrolled)}. Name the rolls, as in adv=attack.")
    bonus = effect.bonus and _bonus(turn, effect.bonus, caster)
    if "ac" in on and not bonus[1:].isdecimal():
        raise Refusal("Armour class is not rolled, so give it a number, as in bonus=2 on=ac.")
    return replace(effect, bonus=bonus, on=on, adv=adv, dis=dis, until=until)


def _bonus(turn: Turn, typed: str, caster: Creature) -> str:
    if typed[1:].isdecimal():
        return typed
    dice = dice_of(turn, caster, f"0{typed}")
    if not dice.dice_count:
        number = floor(roll_unseen(turn, dice).total)
        return f"{whole_number(str(number), -LARGEST_BONUS, LARGEST_BONUS):+}"
    text = "".join(dice.text.split())[1:].replace("+-", "-").lower()
    if not _DICE.fullmatch(text) or dice.dice_count > _MOST_BONUS_DICE:
        raise Refusal(
            f"A bonus is a number up to {LARGEST_BONUS}, or up to {_MOST_BONUS_DICE} plain dice "
            "such as 1d4."
        )
    return text
