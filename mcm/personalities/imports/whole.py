"""Fits a sheet from another tool to this room: its limits, its game and its library of spells."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from mcm.dice import is_notation
from mcm.personalities.actions.state import MOST_ACTIONS
from mcm.personalities.characters.derived import numbers_in
from mcm.personalities.characters.inventory import ITEM_SEPARATOR, item_name
from mcm.personalities.characters.roster import MOST_ITEMS
from mcm.personalities.characters.stats import DEFENCES, find_game, score
from mcm.personalities.counters.state import MOST_COUNTERS
from mcm.personalities.creatures import Action, Creature, action_in_words, read_action, stacks_of
from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.homesheets import HomeSheet
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.spells import FIFTH, add_spells
from mcm.personalities.imports.state import ImportedCharacter, Reading
from mcm.personalities.phrases import some_of
from mcm.plugin import GAME, Refusal, Turn

T = TypeVar("T")

_MOST_UNREAD = 30
_IF_ANY = ("xp", "pp", "ep", "sp", "cp", "temp_hp")


def entry_of(turn: Turn, sheet: HomeSheet, reading: Reading) -> ImportedCharacter:
    who = sheet.name[:40] or f"The sheet from {sheet.source}"
    entry = ImportedCharacter(who, source=sheet.source)
    add_spells(turn, sheet)
    with blaming(who):
        entry.stats = _stats(turn, sheet)
    classes = " / ".join(f"{name.title()} {level}" for name, level in sheet.classes.items())
    entry.fields = {"name": sheet.name, "game": FIFTH, "casting": sheet.casting}
    entry.fields["notes"] = " ".join(f"{sheet.race} {classes}"[:200].split())
    entry.fields |= {how: ", ".join(sheet.defences.get(how, ())) for how in DEFENCES}
    if sheet.items is not None:
        stacks = stacks_of(each.entry for each in sheet.items if _is_an_item(sheet, each.entry))
        items = {each.name: each.entry for each in stacks.values()}
        entry.fields["items"] = ITEM_SEPARATOR.join(
            _first(sheet, "items", items, turn.limit(MOST_ITEMS))
        )
    counters = {each.name: each for each in sheet.counters.values()}
    entry.counters = _first(sheet, "counters", counters, turn.limit(MOST_COUNTERS))
    actions = {each.name: each for each in _sound(sheet, sheet.actions.values())}
    entry.actions = _first(sheet, "actions", actions, turn.limit(MOST_ACTIONS))
    if sheet.unread:
        unread = some_of(sheet.unread, _MOST_UNREAD, "; ")
        sheet.remarks.insert(0, f"Not understood, and left to the table: {unread}.")
    reading.remarks += [f"{who}: {each}" for each in sheet.remarks]
    advice = "These are 5e numbers, and the room plays another game. A leader can *set game 5e; "
    advice += "import the sheet again after that, for its spells."
    if GAME.get(turn) != FIFTH and advice not in reading.remarks:
        reading.remarks.insert(0, advice)
    return entry


def _stats(turn: Turn, sheet: HomeSheet) -> dict[str, int | None]:
    """A bonus that 5e works out alike is left to it, and so follows its score."""
    stats: dict[str, int | None] = {}
    for stat, value in sheet.stats.items():
        stats[stat] = None if stat in _IF_ANY and not value else score(stat, str(value))
    given = {stat: sheet.stats[stat] for stat in (*ABILITIES, "level") if stat in sheet.stats}
    for stat, value in numbers_in(find_game(turn, FIFTH), Creature("", FIFTH, given)).items():
        if stat not in given and stats.get(stat) == value:
            stats[stat] = None
    return {"spell_dc": None, "spell_attack": None} | stats


def _is_an_item(sheet: HomeSheet, entry: str) -> bool:
    try:
        return bool(item_name(entry))
    except Refusal:
        sheet.pass_over(entry)
        return False


def _sound(sheet: HomeSheet, actions: Iterable[Action]) -> Iterable[Action]:
    """Those that `/action add` would take too."""
    for action in actions:
        try:
            if is_notation(action.name):
                raise Refusal("Its name is dice.")
            yield replace(read_action(action.name, action_in_words(action)), text=action.text)
        except Refusal:
            sheet.pass_over(action.name)


def _first(sheet: HomeSheet, what: str, named: dict[str, T], most: int) -> tuple[T, ...]:
    if beyond := list(named)[most:]:
        sheet.remarks.append(f"A sheet has room for {most} {what}. Left out: {some_of(beyond)}.")
    return tuple(named.values())[:most]
