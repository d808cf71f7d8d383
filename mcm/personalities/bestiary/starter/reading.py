"""Reads the starter set's own shorthand.

A blank line parts monsters, and an indented line goes on from the last. A monster's first line is
`Name: about`, and its second has its numbers. Each further one is `Name: options | text` in the
notation of actions, and a trait's starts with `- `. `Casts: ` names spells of the starter set.
"""

import re
from collections.abc import Iterator, Mapping
from functools import reduce

from msgspec.structs import replace

from mcm.personalities.creatures import (
    DEFENCE_FIELDS,
    Action,
    Counter,
    Creature,
    read_action,
    read_defences,
    with_action,
    words_of,
)
from mcm.personalities.dnd.hit_dice import HitDice, read_hit_dice
from mcm.personalities.dnd.saves import SAVES, read_saves
from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.statblocks import Entry, Spell


def monsters_in(text: str, game: str, spells: Mapping[str, Spell]) -> Iterator[Entry]:
    for block in text.strip().split("\n\n"):
        head, numbers, *lines = lines_of(block)
        name, _, about = head.partition(": ")
        entry = Entry(Creature(name, game, {}), about)
        for word in words_of(numbers):
            entry = _with_number(entry, *word.split("="))
        creature = entry.creature
        for line in (each for each in lines if not each.startswith("- ")):
            own = action_in(line)
            cast = [spells[key].action for key in own.text.split(", ") if own.name == "Casts"]
            creature = reduce(with_action, cast or [own], creature)
        traits = tuple(action_in(each[2:]) for each in lines if each.startswith("- "))
        yield replace(entry, creature=creature, traits=traits)


def spells_in(text: str) -> Iterator[Spell]:
    for action in map(action_in, lines_of(text)):
        about, _, words = action.text.partition(" | ")
        yield Spell(replace(action, text=words), about, words)


def lines_of(text: str) -> list[str]:
    return re.sub(r"\n +", " ", text.strip()).split("\n")


def action_in(line: str) -> Action:
    """A line with no `=` is all text."""
    name, _, rest = line.partition(": ")
    options, _, text = rest.partition(" | ") if "=" in rest else ("", "", rest)
    return replace(read_action(name, options), text=text)


def _with_number(entry: Entry, name: str, value: str) -> Entry:
    creature = entry.creature
    if name in DEFENCE_FIELDS:
        creature = replace(creature, defences=read_defences(creature.defences, name, "=", value))
    elif counters := _counters(name, value):
        creature = replace(creature, counters=(*creature.counters, *counters))
    else:
        creature = creature.with_stats(**_stats(name, value))
    hit_dice = read_hit_dice(value).hit_points if name == "hd" else entry.hit_dice
    return replace(entry, creature=creature, hit_dice=hit_dice)


def _counters(name: str, value: str) -> list[Counter]:
    """`slots=4,3`, `breath=3/day` or `legendary=3/turn`."""
    if name == "slots":
        slots = enumerate(map(int, value.split(",")), 1)
        return [Counter(f"slot{level}", count, count, "long") for level, count in slots]
    most, _, each = value.partition("/")
    if each not in ("day", "turn"):
        return []
    return [Counter(name, int(most), int(most), "long" if each == "day" else "turn")]


def _stats(name: str, value: str) -> dict[str, int]:
    if name == "scores":
        return dict(zip(ABILITIES, map(int, value.split(",")), strict=True))
    if name == "hd":
        dice = read_hit_dice(value)
        marks = {"hd_plus": dice.plus, "specials": dice.specials}
        numbers = {"hd": dice.dice, "thac0": dice.thac0, "xp": dice.xp}
        return numbers | {stat: number for stat, number in marks.items() if number}
    if name == "saves_as":  # A monster of that many hit dice, or with 0 a normal human.
        return dict(zip(SAVES, HitDice(int(value)).saves, strict=True))
    return read_saves(value) if name == "saves" else {name: int(value)}
