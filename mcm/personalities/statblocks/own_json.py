"""Monsters as `mcm library check --json` prints them, put into the shape of the public formats."""

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.statblocks.fifth_entry import GAME
from mcm.personalities.statblocks.records import Record, number, record, records, words
from mcm.plugin import Refusal, quoted

_RENAMED = {
    "ac": "armor_class",
    "hp": "hit_points",
    "resist": "damage_resistances",
    "immune": "damage_immunities",
    "vulnerable": "damage_vulnerabilities",
}


def is_own(found: Record) -> bool:
    return number(found.get("ac")) is not None and ("hp" in found or "hit_dice" in found)


def as_public(found: Record) -> Record:
    """Its numbers become prose, so that one reader checks them all."""
    if words(found.get("game")) not in ("", GAME):
        raise Refusal(
            f"{quoted(words(found.get('name')))} is no 5e monster, and JSON is read only for 5e. "
            "Paste its stat block."
        )
    stats = record(found.get("stats"))
    public = dict(found) | {new: found.get(old) for old, new in _RENAMED.items()}
    for stat, title in ABILITIES.items():
        public[title] = found.get(title, stats.get(stat, found.get(stat)))
        public[f"{title}_save"] = stats.get(f"{stat}_save")
    public |= {"skills": stats, "xp": stats.get("xp"), "proficiency_bonus": stats.get("prof")}
    public["initiative_bonus"] = stats.get("init")
    counters = {words(each.get("name")): each for each in records(found.get("counters"))}
    for key in ("actions", "traits"):
        public[key] = [_action(each, counters) for each in records(found.get(key))]
    return public


def _action(action: Record, counters: dict[str, Record]) -> Record:
    name, uses = words(action.get("name")), words(action.get("uses"))
    if counter := counters.get(uses):
        recharge, most = number(counter.get("recharge")), number(counter.get("most"))
        rest = "day" if counter.get("rest") == "long" else "short rest"
        name += f" (Recharge {recharge})" if recharge else f" ({most}/{rest})"
    kind = "LEGENDARY_ACTION" if uses == "legendary" else ""
    text = _prose(action) or words(action.get("desc") or action.get("text"))
    return {**action, "name": name, "desc": text, "action_type": kind, "dc": None}


def _prose(action: Record) -> str:
    if steps := words(action.get("steps"), " attack and one "):
        return f"It makes one {steps} attack."
    bonus, dc = number(action.get("attack")), number(action.get("dc"))
    damage, effect = _damage(action.get("damage")), words(action.get("effect"))
    condition = f"The target has the {effect} condition." * bool(effect)
    parts = [] if bonus is None else [f"{bonus:+} to hit. Hit: {damage or 'no damage.'}"]
    if dc is None or not action.get("save"):
        heal = words(action.get("heal"))
        parts += [condition] if parts else [f"It regains {heal} hit points." * bool(heal)]
    else:
        failure = f"{damage if bonus is None else _damage(action.get('rider'))} {condition}"
        parts.append(f"{words(action['save'])} saving throw: DC {dc}. Failure: {failure}")
        parts += ["Success: Half damage."] * (action.get("half") is True)
    return " ".join(parts).strip()


def _damage(listed: object) -> str:
    parts = [f"{words(d.get('dice'))} {words(d.get('type'))} damage" for d in records(listed)]
    return " plus ".join(parts) + "." * bool(parts)
