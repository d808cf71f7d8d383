"""Monsters as 5e-database and Open5e keep them. Their actions are read from the prose."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from mcm.personalities.creatures import Action
from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.statblocks.cleaning import one_line, plain_text
from mcm.personalities.statblocks.entry import Entry, Feature, Section
from mcm.personalities.statblocks.fifth_entry import MOST_FEATURES, FifthBlock, entry_of
from mcm.personalities.statblocks.paragraphs import features_of
from mcm.personalities.statblocks.records import Record, number, record, records, words
from mcm.personalities.statblocks.wording import DICE, as_dice

_LISTS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "bonus",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
    "LAIR_ACTION": "lair",
}
_DEFENCES = {
    "resist": ("damage_resistances",),
    "immune": ("damage_immunities", "condition_immunities"),
    "vulnerable": ("damage_vulnerabilities",),
}
_NUMBERS = {
    "hp": ("hit_points",),
    "xp": ("xp", "experience_points", "experience_points_integer"),
    "prof": ("proficiency_bonus",),
    "init": ("initiative_bonus",),
}
_HAS_PARTS = re.compile(r"\bof the following\b|\bis different\b|\bas detailed below\b")


def is_monster(found: Record) -> bool:
    return any(key in found for key in ("hit_points", "armor_class", "actions", "actions_json"))


def read_monster(found: Record) -> Entry:
    block = FifthBlock(one_line(words(found.get("name"))), _about(found))
    armour = found.get("armor_class")
    numbers = {"ac": records(armour)[0].get("value") if records(armour) else armour}
    for stat, keys in _NUMBERS.items():
        numbers[stat] = next((found[key] for key in keys if found.get(key) is not None), None)
    scores, saves = record(found.get("ability_scores")), record(found.get("saving_throws"))
    for stat, title in ABILITIES.items():
        numbers[stat] = found.get(title, found.get(f"ability_score_{title}", scores.get(title)))
        save = found.get(f"{title}_save", found.get(f"saving_throw_{title}", saves.get(title)))
        numbers[f"{stat}_save"] = save
    skills = {k[12:]: v for k, v in found.items() if k.startswith("skill_bonus_")}
    for key in ("skills", "skills_json", "skill_bonuses"):
        skills |= record(found.get(key))
    for each in records(found.get("proficiencies")):
        kind, _, which = words(each.get("proficiency")).partition(": ")
        is_save = kind == "Saving Throw" and which.lower() in ABILITIES
        (numbers if is_save else skills)[which.lower() + "_save" * is_save] = each.get("value")
    block.stats = {k: n for k, v in numbers.items() if (n := number(v)) is not None}
    block.skills = {k: n for k, v in skills.items() if k and (n := number(v)) is not None}
    if dice := re.search(DICE, words(found.get("hit_points_roll") or found.get("hit_dice"))):
        block.hit_dice = as_dice(dice[0])
    lists = record(found.get("resistances_and_immunities")) or found
    for kind, keys in _DEFENCES.items():
        listed = (words(lists.get(f"{key}_display") or lists.get(key), "; ") for key in keys)
        block.defences[kind] = one_line("; ".join(filter(None, listed)))
    if "ac" not in block.stats or not ("hp" in block.stats or block.hit_dice):
        block.remarks.append("Its armor_class or hit_points were not found. Give them by hand.")
    block.features = list(_features(found))
    entry = entry_of(block)
    return replace(entry, remarks=_checked(entry, found))


def _about(found: Record) -> list[str]:
    kind = " ".join(filter(None, (words(found.get(key)) for key in ("size", "type"))))
    ways = record(found.get("speed") or found.get("speed_json"))
    speed = ", ".join(f"{words(k)} {words(v)}" for k, v in ways.items() if number(v))
    keys = "challenge_rating_text", "challenge_rating", "challenge_rating_decimal"
    rating = next((words(found[key]) for key in keys if key in found), "")
    rating = re.sub(r"\.0+$", "", rating)
    rating = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}.get(rating.rstrip("0"), rating)
    return [
        kind[:80],
        f"challenge {rating[:6]}" * bool(rating),
        f"speed {speed[:80]}" * bool(speed),
    ]


def _features(found: Record) -> Iterator[Feature]:
    if uses := words(found.get("legendary_desc")):
        yield Feature("legendary", "", uses)
    for key, listed_as in _LISTS.items():
        listed = records(found.get(key) or found.get(f"{key}_json"))[: MOST_FEATURES + 1]
        for each in sorted(listed, key=lambda each: number(each.get("order_in_statblock")) or 0):
            section = _ACTION_TYPES.get(words(each.get("action_type")), listed_as)
            heading = one_line(plain_text(words(each.get("name"))[:200])).rstrip(".")
            text = plain_text(words(each.get("desc"), "\n") or _from_numbers(each))
            if re.search(r"can take \d legendary", heading):
                yield Feature(section, "", heading)
            elif _HAS_PARTS.search(text[:300]) and "\n" in text:
                lead, _, parts = text.partition("\n")
                yield Feature(section, heading + _limits(each), lead)
                yield from _parts(parts, section)
            elif heading:
                yield Feature(section, heading + _limits(each), one_line(text))


def _parts(text: str, section: Section) -> Iterator[Feature]:
    """A dragon's two breaths are one action in the data."""
    for each in features_of(text.split("\n"), section):
        yield each if each.heading else Feature(section, "Options", each.text)


def _limits(action: Record) -> str:
    """As a block would print them after the name."""
    usage = record(action.get("usage") or action.get("usage_limits"))
    kind = words(usage.get("type") or action.get("uses_type")).lower().replace("_", " ")
    values = (
        usage.get("times"),
        usage.get("min_value"),
        usage.get("param"),
        action.get("uses_param"),
    )
    count = next((n for value in values if (n := number(value))), None)
    if "rest" in kind:
        is_long = usage.get("rest_types") == ["long"]
        return f" (Recharges after a {'Long' if is_long else 'Short'} Rest)"
    if count and kind:
        return f" ({count}/Day)" if "day" in kind else f" (Recharge {count})"
    cost = number(action.get("legendary_action_cost")) or 1
    return f" (Costs {cost} Actions)" * (cost > 1)


def _damage_of(action: Record) -> list[tuple[str, str]]:
    listed = [each for each in records(action.get("damage")) if "damage_dice" in each]
    return [(as_dice(words(d["damage_dice"])), words(d.get("damage_type")).lower()) for d in listed]


def _from_numbers(action: Record) -> str:
    """Prose for an action that has only numbers."""
    damage = " plus ".join(f"{dice} {type} damage" for dice, type in _damage_of(action))
    if (bonus := number(action.get("attack_bonus"))) is not None:
        return f"{bonus:+} to hit. Hit: {damage or 'no damage'}."
    if dc := record(action.get("dc")):
        half = " Success: Half damage." * (dc.get("success_type") == "half")
        save = f"{words(dc.get('dc_type'))} saving throw: DC {words(dc.get('dc_value'))}"
        return f"{save}. Failure: {damage or 'as the GM rules'}.{half}"
    return ""


def _checked(entry: Entry, found: Record) -> tuple[str, ...]:
    """The entry's remarks, and where the file's own numbers disagree with its prose."""
    remarks, read = list(entry.remarks), {each.name: each for each in entry.creature.actions}
    listed = records(found.get("actions")) + records(found.get("legendary_actions"))
    for each in listed[:MOST_FEATURES]:
        if action := read.get(words(each.get("name")).partition(" (")[0]):
            remarks += [
                f"{action.name}: its words give {ours}, which counts; its data gives {theirs}."
                for ours, theirs in _disagreements(action, each)
            ]
    return tuple(remarks)


def _disagreements(action: Action, data: Record) -> Iterator[tuple[str, str]]:
    bonus, dc = number(data.get("attack_bonus")), record(data.get("dc"))
    if bonus and action.attack is not None and int(action.attack) != bonus:
        yield f"{action.attack} to hit", f"{bonus:+}"
    theirs = f"DC {words(dc.get('dc_value'))} {words(dc.get('dc_type')).upper()}"
    if dc and action.save and (ours := f"DC {action.dc} {action.save.upper()}") != theirs:
        yield ours, theirs
    if dc and action.half and dc.get("success_type") != "half":
        yield "half damage on a save", "none"
    parts = [(each.dice, each.type) for each in (*action.damage, *action.rider)]
    listed = _damage_of(data)
    has_choices = len(listed) != len(records(data.get("damage")))
    # The data leaves out most damage that follows a hit and hangs on a save.
    if listed and parts and not has_choices and listed not in (parts, parts[: len(action.damage)]):
        ours, theirs = (" + ".join(map(" ".join, each)) for each in (parts, listed))
        yield ours, theirs
