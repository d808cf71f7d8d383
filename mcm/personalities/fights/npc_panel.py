"""Monsters as the leaders read them: in a list, whole, and in the panel."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import cast

from mcm.personalities.characters import label_of
from mcm.personalities.characters.derived import number_of
from mcm.personalities.characters.stats import find_game
from mcm.personalities.characters.wording import value_in_words
from mcm.personalities.creatures import (
    VITALS,
    action_in_words,
    action_rows,
    counter_in_words,
    counter_rows,
    defences_in_words,
)
from mcm.personalities.fights.cast import Fighter, fighter_at, monsters, monsters_in_outline, ref_of
from mcm.personalities.fights.creatures import health_of
from mcm.personalities.fights.fighters import names_of
from mcm.personalities.fights.life import life_of
from mcm.personalities.fights.npc_data import MonsterRow, MonstersPanel
from mcm.personalities.fights.npc_naming import Monsters
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.standing import standing
from mcm.personalities.fights.state import Monster, fights
from mcm.plugin import GAME, PANELS, Panel, Turn, remembered

_IN_EVERY_LINE = (*VITALS, "thac0", "attack", "init")


@fights.command("*npc list", "*npcs", example="*npc list")
def list_monsters(turn: Turn) -> None:
    """List the monsters with their numbers, hidden ones too."""
    everyone = monsters(turn, hidden_too=True)
    lines = [f"{_title([each])}: {_in_a_line(turn, _monster(each))}" for each in everyone]
    none = "There are no monsters. Prepare some: *npc add goblin count=3 ac=6 hp=2d8"
    turn.reply_secret("\n".join(lines) or none, _rows(turn, everyone))


@fights.command("*npc show", example="*npc show goblin1", usage="NAMES|all", secret=True)
def show(turn: Turn, name: Monsters) -> None:
    """Show all of a monster: its numbers, defences, effects, counters and actions."""
    blocks = []
    for text, alike in groupby(name, lambda each: _whole(turn, _monster(each))):
        blocks.append(f"{_title(list(alike))}: {text}")
    turn.reply_secret("\n".join(blocks), _rows(turn, name))


def in_brief(turn: Turn, fighters: list[Fighter]) -> str:
    """A line for each, or one for neighbours that are the same."""
    runs = groupby(fighters, lambda each: (each.hidden, _in_a_line(turn, _monster(each))))
    return "\n".join(f"{_title(list(alike))}: {text}" for (_, text), alike in runs)


def stats_in_words(turn: Turn, monster: Monster) -> str:
    """Those that not every monster has."""
    stats = (pair for pair in monster.stats.items() if pair[0] not in _IN_EVERY_LINE)
    game = find_game(turn, GAME.get(turn))
    return ", ".join(f"{label_of(stat)} {value_in_words(game, stat, n)}" for stat, n in stats)


def _title(fighters: list[Fighter]) -> str:
    notes = []
    for fighter in fighters:
        monster = _monster(fighter)
        if fighter.hidden:
            notes.append(f"hidden, as {monster.name}" if monster.really else "hidden")
        else:
            notes.append(f"really {monster.kind}" if monster.really else "")
    if len(set(notes)) > 1:
        return ", ".join(_title([each]) for each in fighters)
    return names_of(fighters) + (f" ({notes[0]})" if notes[0] else "")


def _numbers(turn: Turn, monster: Monster) -> str:
    temp = f" and {monster.temp_hp} temporary" if monster.temp_hp else ""
    hits = (
        f"THAC0 {_thac0(turn, monster)}" if monster.attack is None else f"attack {monster.attack}"
    )
    return (
        f"{monster.hp}/{monster.max_hp} hit points{temp}, AC {monster.ac}, {hits}, "
        f"initiative {_initiative(turn, monster)}"
    )


def _in_a_line(turn: Turn, monster: Monster) -> str:
    parts = (
        _numbers(turn, monster),
        stats_in_words(turn, monster),
        defences_in_words(monster.defences),
        ", ".join(map(str, monster.effects)),
        ", ".join(map(counter_in_words, monster.counters)),
        "can use " * bool(monster.actions) + ", ".join(each.name for each in monster.actions),
    )
    return "; ".join(filter(None, parts))


def _whole(turn: Turn, monster: Monster) -> str:
    parts = {
        "Stats": stats_in_words(turn, monster),
        "Defences": defences_in_words(monster.defences),
        "Effects": ", ".join(map(str, monster.effects)),
        "Counters": ", ".join(map(counter_in_words, monster.counters)),
        "Items": ", ".join(monster.inventory),
        "Notes": monster.notes,
    }
    lines = [f"{label}: {text}" for label, text in parts.items() if text]
    lines += [f"Action: {each.name} {action_in_words(each)}" for each in monster.actions]
    return "\n".join([_numbers(turn, monster), *lines])


def _thac0(turn: Turn, monster: Monster) -> int:
    worked_out = rules_of(turn).thac0(turn, monster)
    return monster.thac0 if worked_out is None else worked_out


def _initiative(turn: Turn, monster: Monster) -> int:
    return (number_of(turn, monster, "init") or 0) if "dex" in monster.stats else monster.init


@remembered
def _row(turn: Turn, id: str, name: str) -> MonsterRow:
    fighter = fighter_at(turn, id, name)
    monster = _monster(fighter)
    ref = ref_of(fighter.name, monster)
    row = MonsterRow(
        name=fighter.name,
        kind=monster.kind,
        seen_as=monster.name if monster.really else None,
        hidden=fighter.hidden,
        count=1,
        hp=monster.hp,
        max_hp=monster.max_hp,
        temp_hp=monster.temp_hp,
        health=health_of(monster),
        ac=monster.ac,
        thac0=_thac0(turn, monster),
        init=_initiative(turn, monster),
        attack=monster.attack,
        at=str(monster.serial),
        ref=ref,
        like=monster.likeness,
        stats={stat: n for stat, n in monster.stats.items() if stat not in VITALS},
        resist=list(monster.defences.resist),
        immune=list(monster.defences.immune),
        vulnerable=list(monster.defences.vulnerable),
        effects=[str(each) for each in monster.effects],
        counters=counter_rows(monster),
        actions=action_rows(monster, partial(number_of, turn, monster), monster=ref),
    )
    if monster.notes:
        row["notes"] = monster.notes
    return cast(MonsterRow, row | standing(life_of(turn), monster, for_leaders=True))


def _rows(turn: Turn, fighters: Sequence[Fighter]) -> MonstersPanel:
    return {"monsters": [_row(turn, each.id, each.name) for each in fighters]}


def _monster(fighter: Fighter) -> Monster:
    assert fighter.monster is not None
    return fighter.monster


fights.provides(PANELS)(
    Panel("monsters", None, lambda turn: _rows(turn, monsters_in_outline(turn, True)))
)
