"""What was read, in words for a GM to check and as JSON for programs."""

from msgspec.structs import replace

from mcm.personalities.creatures import (
    Action,
    Damage,
    action_in_words,
    counter_in_words,
    counter_of,
    defences_in_words,
)
from mcm.personalities.plurals import counted
from mcm.personalities.statblocks.entry import Entry, has_numbers
from mcm.personalities.statblocks.files import Reading
from mcm.personalities.statblocks.old_school import bonus_to_hit
from mcm.personalities.statblocks.spells import Spell


def entry_in_words(entry: Entry) -> str:
    creature = entry.creature
    stats = [f"{stat} {value}" for stat, value in creature.stats.items()]
    lines = [
        f"{entry.name} ({'; '.join(filter(None, (creature.game, entry.about)))})",
        ", ".join(stats + [f"hit points {entry.hit_dice}"] * bool(entry.hit_dice)),
        defences_in_words(creature.defences),
        *(_action_line(each) for each in entry.ready().actions if has_numbers(each)),
        "Counters: " * bool(creature.counters)
        + ", ".join(map(counter_in_words, creature.counters)),
        "Kept as text only: " * bool(entry.text_only) + ", ".join(entry.text_only),
        "Traits: " * bool(entry.traits) + ", ".join(each.name for each in entry.traits),
        *entry.remarks,
    ]
    return "\n  ".join(filter(None, lines))


def spell_in_words(spell: Spell) -> str:
    return "\n  ".join(
        [_action_line(spell.action) + " (text only)" * spell.text_only, *spell.remarks]
    )


def reading_in_words(reading: Reading) -> str:
    spells = map(spell_in_words, reading.spells)
    return "\n".join([*map(entry_in_words, reading.monsters), *spells, *reading.remarks])


def remarks_on(reading: Reading) -> list[str]:
    """For a file that is too long to go through."""
    as_text = sum(len(each.text_only) for each in reading.monsters)
    told = sum(each.text_only for each in reading.spells)
    kept = [counted(count, what) for count, what in ((as_text, "action"), (told, "spell")) if count]
    doubts = sum(len(each.remarks) for each in reading.monsters)
    doubts += sum(len(each.remarks) for each in reading.spells)
    summary = (
        f"Kept as text only: {' and '.join(kept) or 'nothing'}. There are "
        f"{counted(doubts, 'remark')}; `mcm library check FILE` shows them."
    )
    return [*reading.remarks, *[summary] * bool(kept or doubts)]


def reading_as_data(reading: Reading) -> list[dict[str, object]]:
    return [*map(_entry_data, reading.monsters), *map(_spell_data, reading.spells)]


def _spell_data(spell: Spell) -> dict[str, object]:
    action = spell.action
    return _action_data(action) | {
        "level": action.level,
        "spell_attack": action.attack is not None,
        "times": action.times,
        "temp": action.temp or None,
        "higher": action.higher or None,
        "per": action.per,
        "concentration": action.concentration,
        "repeats": action.repeats,
        "text_only": spell.text_only,
        "remarks": spell.remarks,
    }


def _action_line(action: Action) -> str:
    return f"{action.name}: {action_in_words(replace(action, text=''))}"


def _entry_data(entry: Entry) -> dict[str, object]:
    creature = entry.creature
    own_bonus = bonus_to_hit(creature)
    return {
        "name": entry.name,
        "game": creature.game,
        "ac": creature.ac,
        "hp": creature.hp,
        "hit_dice": entry.hit_dice or None,
        "resist": creature.defences.resist,
        "immune": creature.defences.immune,
        "vulnerable": creature.defences.vulnerable,
        "stats": creature.stats,
        "actions": [_action_data(each, own_bonus) for each in creature.actions],
        "traits": [_action_data(each) for each in entry.traits],
        "counters": [
            {"name": each.name, "most": each.most, "rest": each.rest, "recharge": each.recharge}
            for each in creature.counters
        ],
        "remarks": entry.remarks,
    }


def _action_data(action: Action, own_bonus: int = 0) -> dict[str, object]:
    """With both an attack and a save, `damage` is the hit's and `rider` the failed save's."""
    attack = _number(action.attack)
    return {
        "name": action.name,
        "attack": None if attack is None else attack + own_bonus,
        "damage": _damage_data(action.damage),
        "save": action.save or None,
        "dc": _number(action.dc),
        "half": action.half,
        "rider": _damage_data(action.rider),
        "heal": action.heal or None,
        "effect": action.effect.name if action.effect else None,
        "steps": action.steps,
        "uses": counter_of(action) or None,
        "text_only": not has_numbers(action),
    }


def _damage_data(parts: tuple[Damage, ...]) -> list[dict[str, str | None]]:
    return [{"dice": each.dice, "type": each.type or None} for each in parts]


def _number(notation: str | None) -> int | None:
    return int(notation) if notation and notation.lstrip("+-").isdigit() else None
