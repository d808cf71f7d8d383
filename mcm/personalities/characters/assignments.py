"""Reads words and assignments such as `Bridla str=15 xp += 300 "Hit Points"=12`."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from mcm.personalities.characters.shorthands import written_out
from mcm.personalities.characters.stats import DEFENCES, FIELD_OF, SPELLINGS, as_id, label_of
from mcm.personalities.creatures import DAMAGE_TYPES
from mcm.plugin import GAME, Refusal, Turn, games_of, quoted

MOST_WORDS = 600
_LONGEST_PHRASE = 3

_OPERATOR = r"(?:[-+−–＋－]?[=＝]|:)"
_TOKEN = re.compile(
    rf"""(?P<operator>{_OPERATOR})
       | ["“„](?P<quoted>[^"“”„\n]{{0,1000}})["”“]
       | (?P<bare>(?:(?!{_OPERATOR})\S)+)""",
    re.VERBOSE,
)
_ENDS = ",;"
_GOES_ON = re.compile(r"(?:\S+ \[\S+\]|.*\d, \d+|(?:.* )?[A-Z]\d\d?,? [A-Z]\d\d?)[,;]?", re.I)
"""A number's twin in brackets, or the next of a list such as `12, 13` or `D12 W13`."""


@dataclass(frozen=True)
class Assignment:
    word: str
    value: str
    sign: Literal[-1, 0, 1] = 0
    """1 for `+=`, and -1 for `-=`."""

    @property
    def field(self) -> str:
        """What it fills if that is no stat, such as `resist` or `owner`."""
        return FIELD_OF.get(as_id(self.word), "")

    @property
    def operator(self) -> str:
        return ("=", "+=", "-=")[self.sign]

    @property
    def is_number(self) -> bool:
        return self.value.lstrip("+-−").isdecimal()


@dataclass(frozen=True)
class Word:
    text: str
    in_quotes: bool = False


def read_assignments(
    turn: Turn, typed: str, is_name: Callable[[str], bool]
) -> tuple[list[Word], list[Assignment]]:
    """The words that stand alone, and the assignments.

    `is_name` tells `Max hp=9`, about someone named Max, from the stat of two words.
    """
    tokens = list(_TOKEN.finditer(typed))
    if len(tokens) > MOST_WORDS:
        raise Refusal(f"A sheet's line takes at most {MOST_WORDS} words. Split it.", "too_large")
    phrases = SPELLINGS.keys() | FIELD_OF.keys() | {"max_hp", "temp_hp", "spell_dc", "spell_attack"}
    for game in games_of(turn):
        if not game.layout:
            phrases |= {each.name for each in game.derived}
        elif game.id == GAME.get(turn):
            phrases |= {each.name for each in game.layout.stats}
    alone: list[Word] = []
    found: list[Assignment] = []
    waiting: list[Word] = []

    def settle() -> None:
        while waiting and found and _goes_on(found[-1], waiting[0].text):
            found[-1] = replace(found[-1], value=f"{found[-1].value} {waiting.pop(0).text}")
        alone.extend(each for each in waiting if each.text.strip(_ENDS))
        waiting.clear()

    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if not (operator := token["operator"]):
            waiting.append(_word(token))
            continue
        if not waiting:
            word = typed[token.start() :].split(maxsplit=1)[0]
            raise Refusal(f"{quoted(word)} can't name a character or a stat. Write it as str=15.")
        word = _stat_off(waiting, phrases, lambda name: not found and is_name(name))
        settle()
        if at == len(tokens) or any(each["operator"] for each in tokens[at : at + 2]):
            raise Refusal(f"The value is missing after {quoted(word + operator)}.")
        sign: Literal[-1, 0, 1] = 0 if len(operator) == 1 else 1 if operator[0] in "+＋" else -1
        found.append(Assignment(word, _word(tokens[at]).text, sign))
        at += 1
    settle()
    return alone, [replace(each, value=each.value.rstrip(_ENDS)) for each in found]


def _goes_on(last: Assignment, word: str) -> bool:
    """Whether the word belongs to the value: `resist=fire, cold and acid`, or `ac=7 [12]`."""
    if _GOES_ON.fullmatch(f"{last.value[-20:]} {word}"):
        return True
    plain = word.lower().strip(_ENDS)
    is_asked_for = last.value.endswith((",", " and")) and plain not in FIELD_OF
    return last.field in DEFENCES and (is_asked_for or plain in (*DAMAGE_TYPES, "and"))


def value_span(turn: Turn, typed: str) -> int:
    """How much of the text's start is one value, such as `7 [12]`. 0 if that is one word."""
    end = 0
    for last, word in pairwise(re.finditer(r"\S+", typed[:200])):
        if not _GOES_ON.fullmatch(f"{last[0]} {word[0]}"):
            break
        end = word.end()
    return end


def _word(token: re.Match[str]) -> Word:
    return Word(token["bare"]) if token["quoted"] is None else Word(token["quoted"], True)


def _stat_off(words: list[Word], phrases: set[str], is_name: Callable[[str], bool]) -> str:
    """Take the stat off their end. It is one word, but for known ones such as `armor class`."""
    length = 1
    for count in range(2, min(_LONGEST_PHRASE, len(words)) + 1):
        if "_".join(each.text.lower() for each in words[-count:]) in phrases:
            length = count
    if length > 1 and is_name(" ".join(each.text for each in words[:-1])):
        length = 1
    stat = " ".join(each.text for each in words[-length:])
    del words[-length:]
    return stat


def without_shorthands(
    turn: Turn, found: list[Assignment], has: Collection[str] = ()
) -> list[Assignment]:
    """With `hp=12/20` and the game's shorthands written out, for one who `has` these stats."""
    plain: list[Assignment] = []
    for each in found:
        value, meant = each.value, {each.word.lower(): each.value}
        meant = meant if each.field else written_out(turn, meant, has)
        now, slash, most = value.partition("/")
        if slash and as_id(each.word) == "hp" and not each.sign:
            meant = {"hp": now, "max_hp": most}
        if each.sign and len(meant) > 1:
            raise Refusal(f"{quoted(each.word)} stands for several stats. Change them one by one.")
        plain += [Assignment(word, number, each.sign) for word, number in meant.items()]
    seen: set[str] = set()
    for each in plain:
        stat = each.field or as_id(each.word)
        if stat in seen:
            raise Refusal(f"{label_of(stat[:40])} is given twice.")
        seen.add(stat)
    return plain
