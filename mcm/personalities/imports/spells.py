"""A sheet's spells as actions: with the file's dice, and what else the library knows of them."""

import re

from msgspec.structs import replace

from mcm.personalities.actions.spellbook import spell_named
from mcm.personalities.creatures import Action, Damage, counter_key
from mcm.personalities.homesheets import HomeSheet, Spell
from mcm.personalities.homesheets.formulas import plus
from mcm.personalities.phrases import some_of
from mcm.plugin import GAME, Turn

FIFTH = "5e"

_MOST_SPELLS = 300
_MOST_NAMED = 30
_MORE_TIMES = re.compile(r"[x×](\d)")
_UNPREPARED = "Not prepared."


def add_spells(turn: Turn, sheet: HomeSheet) -> None:
    """Those that are prepared come first, in case not all fit."""
    spells = sorted(
        sheet.spells,
        key=lambda each: (not each.prepared, each.uses is not None, each.action.level or 0),
    )
    bare: dict[str, None] = {}
    taken = set()
    for spell in spells[:_MOST_SPELLS]:
        name = spell.action.name
        if (counter_key(name), spell.uses) in taken:
            continue
        taken.add((counter_key(name), spell.uses))
        known = spell_named(turn, name) if GAME.get(turn) == FIFTH else None
        action = _as_cast(sheet, spell, _blended(spell.action, known))
        if not (known or _has_dice(action) or action.save or action.attack):
            bare[name] = None
        if counter_key(name) in sheet.actions and spell.uses is not None:
            how = "free" if counter_key(spell.uses) in ("", counter_key(name)) else spell.uses
            action = replace(action, name=f"{name} ({how})")
        sheet.add_action(action)
    for spell in spells[_MOST_SPELLS:]:
        sheet.pass_over(spell.action.name)
    if bare:
        names = some_of(bare, _MOST_NAMED)
        sheet.remarks.append(f"With no numbers here, these are only announced when cast: {names}.")


def _has_dice(action: Action) -> bool:
    return bool(action.damage or action.heal or action.temp)


def _blended(own: Action, known: Action | None) -> Action:
    """The file's dice count, since it may be of another edition or changed at home."""
    if known is None or own.level not in (None, known.level):
        return own
    known = replace(known, name=own.name)
    is_intricate = len(known.damage) > 1 or known.rider or _MORE_TIMES.fullmatch(known.higher)
    if not _has_dice(own) or is_intricate:
        return known
    if not _has_dice(known):
        return known if known.effect else replace(own, text=known.text)
    if (bool(own.damage), bool(own.heal)) != (bool(known.damage), bool(known.heal)):
        return known
    # A cantrip's dice are those of its caster's level already.
    higher, per = (own.higher, 1) if own.higher or not own.level else (known.higher, known.per)
    return replace(known, damage=own.damage, heal=own.heal, temp=own.temp, higher=higher, per=per)


def _as_cast(sheet: HomeSheet, spell: Spell, action: Action) -> Action:
    stats, level = sheet.stats, action.level or 0
    if action.attack is not None and spell.attack not in (None, stats.get("spell_attack")):
        action = replace(action, attack=f"{spell.attack:+}")
    if action.save and spell.dc not in (None, stats.get("spell_dc")):
        action = replace(action, dc=str(spell.dc))
    if spell.bonus and action.damage:
        action = _with_more(action, str(spell.bonus))
    by_pact = spell.uses is None and level and f"slot{level}" not in sheet.counters
    action = _raised(action, sheet.pact_level if by_pact else min(spell.cast_at or 0, 9))
    if spell.uses:
        action = replace(action, uses=spell.uses, cost=spell.cost)
    elif spell.uses is not None:
        action = replace(action, level=None, higher="", per=1, magical=True)
    if not spell.prepared:
        action = replace(action, text=f"{_UNPREPARED} {action.text}"[: max(len(action.text), 99)])
    return replace(action, text=action.text.strip())


def _raised(action: Action, level: int) -> Action:
    """As it is when cast with a slot of that level."""
    if not action.level or level <= action.level:
        return action
    steps = (level - action.level) // action.per
    if more := _MORE_TIMES.fullmatch(action.higher):
        action = replace(action, times=action.times + steps * int(more[1]))
    elif action.higher and steps:
        action = _with_more(action, plus(*[action.higher] * steps))
    return replace(action, level=level)


def _with_more(action: Action, dice: str) -> Action:
    if action.damage:
        first, *others = action.damage
        return replace(action, damage=(Damage(plus(first.dice, dice), first.type), *others))
    if action.heal:
        return replace(action, heal=plus(action.heal, dice))
    return replace(action, temp=plus(action.temp, dice)) if action.temp else action
