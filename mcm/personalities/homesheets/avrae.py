"""A character as Avrae stores it. Its numbers are worked out already."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from mcm.personalities.creatures import DAMAGE_TYPES, Action, Damage, counter_key
from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.fifth.rolls import SKILLS
from mcm.personalities.homesheets.features import KNOWN
from mcm.personalities.homesheets.formulas import as_number, worked_out
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.rules import attacks_of, proficiency
from mcm.personalities.homesheets.sheet import (
    MOST_CLASSES,
    HomeSheet,
    Rest,
    Spell,
    listed,
    typed,
)

KEYS = ("prof_bonus",)

_HIT_DICE = {
    name: sides
    for sides, names in {
        6: "sorcerer wizard",
        8: "artificer bard cleric druid monk rogue warlock",
        10: "fighter paladin ranger",
        12: "barbarian",
    }.items()
    for name in names.split()
}
_CASTS_WITH = {
    name: score
    for score, names in {
        "int": "artificer wizard",
        "wis": "cleric druid ranger",
        "cha": "bard paladin sorcerer warlock",
    }.items()
    for name in names.split()
}
_RESTS: dict[str, Rest] = {"short": "short", "long": "long"}
_NAME = re.compile(r"(?<![\w.])(?!d\d)[A-Za-z_]\w*(?![\w(])")
_TYPED = re.compile(r"([^\[\]]+)(?:\[([^\[\]]*)\])?")
_MOST_NODES = 100


def read(file: Node) -> HomeSheet | None:
    if not (file["stats.prof_bonus"].is_given and (file["levels"] or file["saves"])):
        return None
    sheet = HomeSheet("Avrae", file["name"].text, file["race"].text)
    levels = file["levels.classes"].pairs[:MOST_CLASSES]
    sheet.classes = {name.lower(): min(30, n.amount) for name, n in levels if n.amount > 0}
    sheet.is_revised = file["options_v2.version"].text == "2024"
    sheet.features = {each["name"].key for each in listed(file["actions"], "features")}
    sheet.set_scores({stat: file[f"stats.{title}"].number for stat, title in ABILITIES.items()})
    sheet.stats["prof"] = file["stats.prof_bonus"].number or proficiency(sheet.level)
    if not sheet.level and (level := file["levels.total_level"].number):
        sheet.stats["level"] = level
    _read_bonuses(file, sheet)
    most, left = file["max_hp"].amount, file["hp"].number
    sheet.set_health(most, most if left is None else left, file["temp_hp"].amount)
    sheet.set_hit_dice([(n, _HIT_DICE.get(name, 0)) for name, n in sheet.classes.items()])
    sheet.set_coins(file["coinpurse"])
    _read_defences(file["resistances"], sheet)
    _read_spells(file, sheet)
    names = _Names(file, sheet)
    for counter in listed(file["consumables"], "counters"):
        _read_counter(counter, sheet, names)
    for attack in listed(file["attacks"], "attacks") + listed(file["overrides.attacks"], "attacks"):
        _read_attack(attack, sheet, names)
    sheet.attacks = attacks_of(sheet.classes, sheet.features)
    return sheet


class _Names:
    """The variables that Avrae's formulas may hold."""

    def __init__(self, file: Node, sheet: HomeSheet) -> None:
        self._known = {k: n for k, v in file["cvars"].pairs if (n := v.number) is not None}
        self._known |= {f"{name.title()}Level": n for name, n in sheet.classes.items()}
        self._known |= {"proficiencyBonus": sheet.prof, "level": sheet.level}
        self._known["spell"] = sheet.mod(sheet.casting)
        for stat, title in ABILITIES.items():
            self._known |= {title: sheet.stats[stat], f"{title}Mod": sheet.mod(stat)}

    def written_in(self, formula: str) -> str:
        text = re.sub(r"\{+", "(", re.sub(r"\}+", ")", formula))
        text = _NAME.sub(lambda name: f"({self._known.get(name[0], '?')})", text)
        return re.sub(r"^([^()]*)//(\d+)$|\(([^()]*(?:\([^()]*\)[^()]*)*)//(\d+)\)", _floored, text)

    def number(self, formula: Node) -> int | None:
        return as_number(self.written_in(formula.text)) if formula.is_given else None

    def damage(self, formula: Node) -> tuple[Damage, ...] | None:
        parts = []
        for dice, label in _TYPED.findall(formula.text):
            if (plain := worked_out(self.written_in(dice))) is None or plain.startswith("-"):
                return None
            words = re.findall(r"[a-z]+", label.lower())
            parts.append((plain, next((each for each in words if each in DAMAGE_TYPES), "")))
        return typed(parts)


def _floored(found: re.Match[str]) -> str:
    return f"floor({found[1] or found[3]}/{found[2] or found[4]})"


def _read_bonuses(file: Node, sheet: HomeSheet) -> None:
    rolls = {skill.replace("_", ""): skill for skill in SKILLS} | {"initiative": "init"}
    rolls |= {f"{title}save": f"{stat}_save" for stat, title in ABILITIES.items()}
    for name, roll in file["skills"].pairs + file["saves"].pairs:
        if (stat := rolls.get(name.lower())) and (value := roll["value"].number) is not None:
            sheet.stats[stat] = value
        if stat and isinstance(roll["adv"].value, bool):
            sheet.pass_over(f"{'' if roll['adv'] else 'dis'}advantage on {stat.replace('_', ' ')}")
    if (armour := file["ac"].number) is not None:
        sheet.stats["ac"] = armour


def _read_defences(defences: Node, sheet: HomeSheet) -> None:
    for key, how in (("resist", "resist"), ("immune", "immune"), ("vuln", "vulnerable")):
        for each in defences[key]:
            kind, unless = each["dtype"].key or each.key, each["unless"].words
            is_plain = unless <= {"magical"} and not each["only"]
            if not (is_plain and sheet.defend(how, kind, nonmagical=bool(unless))):
                sheet.pass_over(f"{how} {kind}")


def _read_spells(file: Node, sheet: HomeSheet) -> None:
    book = file["spellbook"]
    pact = book["pact_slot_level"].amount, book["num_pact_slots"].amount
    pact_most = book["max_pact_slots"].amount
    if not pact_most and sheet.classes.keys() & _CASTS_WITH == {"warlock"}:
        # Older sheets don't tell pact slots from others.
        level = max((n for n in range(1, 6) if book[f"max_slots.{n}"].amount), default=0)
        pact, pact_most = (level, book[f"slots.{level}"].amount), book[f"max_slots.{level}"].amount
    slots = [(book[f"slots.{n}"].amount, book[f"max_slots.{n}"].amount) for n in range(1, 10)]
    if 0 < pact[0] <= len(slots):
        left, most = slots[pact[0] - 1]
        slots[pact[0] - 1] = left - pact[1], max(0, most - pact_most)
    sheet.set_slots(slots, (*pact, pact_most))
    if book["dc"].amount:
        usual = [_CASTS_WITH[name] for name in sheet.classes if name in _CASTS_WITH]
        sheet.casting = sheet.best(usual or ("int", "wis", "cha"))
        sheet.stats |= {"spell_dc": book["dc"].amount, "spell_attack": book["sab"].amount}
    for each in listed(book["spells"], "spells") + listed(file["overrides.spells"], "spells"):
        action = Action(each["name"].text, level=each["level"].number)
        prepared = each["prepared"].value is not False
        sheet.spells.append(Spell(action, prepared, each["dc"].number, each["sab"].number))


def _read_counter(counter: Node, sheet: HomeSheet, names: _Names) -> None:
    most, name = names.number(counter["maxv"]), counter["name"].text
    if counter["maxv"].is_given and most is None:
        sheet.pass_over(f"the maximum of {name}")
    is_partial = counter["reset_by"].is_given or counter["reset_to"].is_given
    if is_partial:
        sheet.pass_over(f"what a rest gives back of {name}")
    rest = "" if is_partial else _RESTS.get(counter["reset"].key, "")
    sheet.add_counter(name, counter["value"].amount, most, rest)


def _read_attack(attack: Node, sheet: HomeSheet, names: _Names) -> None:
    name = attack["name"].text
    if attack["name"].key in KNOWN:
        return
    steps = list(_steps(attack["automation"], "")) if attack["automation"] else _as_steps(attack)
    action: Action | None = Action(name)
    for branch, step in steps[:_MOST_NODES]:
        action = action and _with_step(action, branch, step, sheet, names)
    if action is None or len(steps) > _MOST_NODES or action == Action(name):
        sheet.pass_over(name)
        return
    words = " ".join(step["text"].key + step["damage"].key for _, step in steps)
    is_ranged = "ammunition" in words or bool(re.search(r"bow\b|sling|blowgun", name.lower()))
    is_magical = "magical" in words or "^" in words
    action = replace(action, ranged=is_ranged and action.attack is not None, magical=is_magical)
    sheet.add_weapon(action, in_hand=action.attack is not None and "2-handed" not in name.lower())


def _as_steps(attack: Node) -> list[tuple[str, Node]]:
    """Attacks had only a bonus and damage before they had automation."""
    bonus = attack["bonus"] if attack["bonus"].is_given else attack["bonus_calc"]
    steps = [{"type": "attack", "attackBonus": bonus.value}] * bonus.is_given
    steps += [{"type": "damage", "damage": attack["damage"].value}] * attack["damage"].is_given
    return [
        ("", Node(each)) for each in [*steps, {"type": "text", "text": attack["details"].value}]
    ]


def _steps(nodes: Node, branch: str) -> Iterator[tuple[str, Node]]:
    for node in nodes:
        yield from _steps(node["meta"], branch)
        yield branch, node
        yield from _steps(node["effects"], branch)
        for inner in ("hit", "miss", "fail", "success"):
            yield from _steps(node[inner], inner)


def _with_step(
    action: Action, branch: str, step: Node, sheet: HomeSheet, names: _Names
) -> Action | None:
    """None if an action can't do that."""
    kind = step["type"].key
    if kind in ("target", "text"):
        return action
    if kind == "attack" and action.attack is None:
        bonus = names.number(step["attackBonus"])
        return None if bonus is None else replace(action, attack=f"{bonus:+}")
    if kind == "save" and not action.save and step["stat"].key[:3] in ABILITIES:
        dc = names.number(step["dc"]) if step["dc"].is_given else sheet.stats.get("spell_dc")
        return None if dc is None else replace(action, save=step["stat"].key[:3], dc=str(dc))
    if kind == "damage" and branch == "success":
        return replace(action, half=True) if re.search(r"/ ?2", step["damage"].text) else None
    if kind == "damage" and branch != "miss" and (damage := names.damage(step["damage"])):
        part = "rider" if branch == "fail" and action.attack is not None else "damage"
        whole = typed((each.dice, each.type) for each in (*getattr(action, part), *damage))
        return replace(action, **{part: whole})
    if kind == "counter" and (counter := sheet.counters.get(counter_key(step["counter"].text))):
        cost = names.number(step["amount"])
        return replace(action, uses=counter.name, cost=cost) if cost and cost > 0 else None
    return None
