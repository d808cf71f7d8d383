"""Saves, skills, hit points, armour class, defences and slots."""

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.fifth.rolls import SKILLS
from mcm.personalities.homesheets.foundry.actor import (
    Actor,
    data_of,
    identifier_of,
    is_attuned,
    type_of,
)
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.rules import Caster, attacks_of, pact_of, slots_of

_SKILL_KEYS = {skill: skill[:3] for skill in SKILLS} | {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight_of_hand": "slt",
}
_PROGRESSIONS = {
    "full": (1, False),
    "half": (2, False),
    "third": (3, False),
    "artificer": (2, True),
}
_UNARMOURED = {
    "unarmored": (10, ""),
    "mage": (13, ""),
    "draconic": (13, ""),
    "unarmoredmonk": (10, "wis"),
    "unarmoredbarb": (10, "con"),
    "unarmoredbard": (10, "cha"),
}
_FLAGS_IN_PLAY = {
    "initiativeadv": "advantage on initiative",
    "halflinglucky": "Halfling Lucky",
    "elvenaccuracy": "Elven Accuracy",
    "reliabletalent": "Reliable Talent",
    "weaponcriticalthreshold": "the wider range for criticals",
    "meleecriticaldamagedice": "the extra dice of a critical",
}


def read_numbers(actor: Actor) -> None:
    sheet, data = actor.sheet, actor.data
    _read_casting(actor)
    on_saves = actor.number(data["bonuses.abilities.save"], "a bonus to saves")
    for stat in ABILITIES:
        own = data[f"abilities.{stat}"]
        share = 1 if "diamondsoul" in actor.flags else _share(own["proficient"])
        bonus = actor.number(own["bonuses.save"], f"a bonus to {stat.upper()} saves")
        sheet.stats[f"{stat}_save"] = sheet.mod(stat) + int(share * sheet.prof) + bonus + on_saves
    on_skills = actor.number(data["bonuses.abilities.skill"], "a bonus to skills")
    for skill, key in _SKILL_KEYS.items():
        own = data[f"skills.{key}"]
        stat = own["ability"].key if own["ability"].key in ABILITIES else SKILLS[skill]
        bonus = actor.number(own["bonuses.check"], f"a bonus to {skill}") + on_skills
        sheet.stats[skill] = _check(actor, stat, _share(own["value"]), jack=True) + bonus
    sheet.stats["init"] = _initiative(actor)
    sheet.stats["ac"] = _armour_class(actor)
    if actor.file["type"].key != "npc":
        sheet.stats["xp"] = data["details.xp.value"].amount
    _read_health(actor)
    _read_defences(actor)
    sheet.set_coins(data["currency"])
    sheet.attacks = attacks_of(sheet.classes, sheet.features)
    for flag, what in _FLAGS_IN_PLAY.items():
        if flag in actor.flags:
            sheet.pass_over(what)


def _share(proficient: Node) -> float:
    return (
        0.5 if proficient.text == "0.5" else min(2, proficient.amount or proficient.value is True)
    )


def _check(actor: Actor, stat: str, share: float, *, jack: bool) -> int:
    sheet, data = actor.sheet, actor.data
    trained = int(share * sheet.prof)
    is_athlete = "remarkableathlete" in actor.flags and not sheet.is_revised
    if share < 1 and is_athlete and stat in ("str", "dex", "con"):
        trained = -(-sheet.prof // 2)
    elif share < 1 and jack and "jackofalltrades" in actor.flags:
        trained = sheet.prof // 2
    formulas = (data["bonuses.abilities.check"], data[f"abilities.{stat}.bonuses.check"])
    return sheet.mod(stat) + trained + sum(actor.number(f, "a bonus to checks") for f in formulas)


def _initiative(actor: Actor) -> int:
    own, is_revised = actor.data["attributes.init"], actor.sheet.is_revised
    stat = own["ability"].key if own["ability"].key in ABILITIES else "dex"
    is_alert = "initiativealert" in actor.flags
    # Before dnd5e 2.1 the bonus was `value`, and `bonus` a number that was worked out.
    typed = own["bonus"] if isinstance(own["bonus"].value, str) else own["value"] or own["bonus"]
    bonus = actor.number(typed, "a bonus to initiative") + 5 * (is_alert and not is_revised)
    return _check(actor, stat, is_alert and is_revised, jack=not is_revised) + bonus


def _armour_class(actor: Actor) -> int:
    sheet, own = actor.sheet, actor.data["attributes.ac"]
    calcs = own["calcs"].words if isinstance(own["calcs"].value, list) else {own["calc"].key}
    fixed = own["flat"] if calcs == {"flat"} else own["value"] if calcs == {""} else own["override"]
    if fixed.number is not None:
        return fixed.amount
    worn = [each for each in actor.of_type("equipment") if data_of(each)["equipped"]]
    suit = next((e for e in worn if type_of(e) in ("light", "medium", "heavy", "natural")), Node())
    shield = next((each for each in worn if type_of(each) == "shield"), Node())
    armour, dex = _worth(actor, suit) or 10, sheet.mod("dex")
    if (most := data_of(suit)["armor.dex"].number) is not None:
        dex = min(dex, most)
    dex *= type_of(suit) != "heavy"
    ways = [armour + dex] * bool(calcs & {"default", "armored", ""})
    ways += [own["flat"].amount] * ("natural" in calcs)
    for calc in calcs & _UNARMOURED.keys():
        # With one way chosen, Foundry takes it whatever is worn.
        if len(calcs) == 1 or not (suit or (shield and calc == "unarmoredmonk")):
            base, score = _UNARMOURED[calc]
            ways.append(base + sheet.mod("dex") + sheet.mod(score))
    formulas = [own["formula"]] * ("custom" in calcs) + [
        each["formula"] or each
        for each in own["formulas"]
        if each["armored"].value in (None, bool(suit))
        and each["shielded"].value in (None, bool(shield))
    ]
    named = {"attributes_ac_armor": armour, "attributes_ac_dex": dex}
    ways += filter(None, (actor.number(each, "armour class", **named) for each in formulas[:20]))
    if not ways:
        sheet.pass_over("the way that armour class is worked out")
    bonus = _worth(actor, shield) + actor.number(own["bonus"], "a bonus to armour class")
    return max(own["min"].amount, max(ways, default=armour + dex) + bonus)


def _worth(actor: Actor, piece: Node) -> int:
    armour = data_of(piece)["armor"]
    magic = actor.number(armour["magicalBonus"], piece["name"].text) if is_attuned(piece) else 0
    return armour["value"].amount + magic


def _read_health(actor: Actor) -> None:
    sheet, own = actor.sheet, actor.data["attributes.hp"]
    dice, spent, rolled = [], 0, []
    for data in map(data_of, actor.classes):
        die = Node((data["hd.denomination"] or data["hitDice"]).key.removeprefix("d")).amount
        dice.append((data["levels"].amount, die))
        spent += (data["hd.spent"] or data["hitDiceUsed"]).amount
        steps = next(
            (e["value"] for e in data["advancement"] if e["type"].key == "hitpoints"), Node()
        )
        for level in range(1, min(30, data["levels"].amount) + 1):
            step = steps[str(level)]
            gained = {"max": die, "avg": die // 2 + 1}.get(step.key, step.amount)
            rolled += [max(1, gained + sheet.mod("con"))] * bool(gained)
    sheet.set_hit_dice(dice, spent)
    most = own["max"].amount
    if not most and rolled:
        most = sum(rolled) + actor.number(own["bonuses.overall"], "a bonus to hit points")
        most += sheet.level * actor.number(own["bonuses.level"], "a bonus to hit points")
    elif not most:
        most = own["value"].amount
        sheet.pass_over("the maximum of hit points")
    left = own["value"].number
    sheet.set_health(most, most if left is None else left, own["temp"].amount)
    if own["tempmax"].amount:
        sheet.pass_over("the passing change to the maximum of hit points")


def _read_defences(actor: Actor) -> None:
    for key, how in (("dr", "resist"), ("di", "immune"), ("ci", "immune"), ("dv", "vulnerable")):
        trait = actor.data[f"traits.{key}"]
        bypasses = trait["bypasses"].words
        for kind in sorted(trait["value"].words | set(trait["custom"].key.split(";")) - {""}):
            nonmagical = "mgc" in bypasses or kind == "physical"
            if not actor.sheet.defend(how, kind.strip(), nonmagical=nonmagical):
                actor.sheet.pass_over(f"{how} {kind.strip()}")
        if bypasses - {"mgc"}:
            actor.sheet.pass_over("the metals that get past a defence")
    if any(each.is_given for each in actor.data["traits.dm.amount"]):
        actor.sheet.pass_over("the changes to damage taken")


def _read_casting(actor: Actor) -> None:
    sheet, data = actor.sheet, actor.data
    casters, warlock, scores = [], 0, []
    subclasses = {data_of(each)["classIdentifier"].key: each for each in actor.of_type("subclass")}
    for own in actor.classes:
        name = identifier_of(own)
        level = sheet.classes.get(name, 0)
        ways = (data_of(each)["spellcasting"] for each in (subclasses.get(name, Node()), own))
        way = next((w for w in ways if (w["progression"].key or w.key) not in ("", "none")), Node())
        progression = way["progression"].key or way.key
        warlock += level * (progression == "pact")
        if progression in _PROGRESSIONS:
            casters.append(Caster(level, *_PROGRESSIONS[progression]))
        if way["ability"].key in ABILITIES:
            actor.casts_with[name] = way["ability"].key
            scores.append(way["ability"].key)
    level = (data["attributes.spell.level"] or data["details.spellLevel"]).amount
    slots = []
    for number, most in enumerate(slots_of(casters or [Caster(level, 1)]), start=1):
        slots.append(_slots(data[f"spells.spell{number}"], most))
    pact_level, pact = pact_of(warlock)
    sheet.set_slots(slots, (pact_level or 1, *_slots(data["spells.pact"], pact)))
    chosen = data["attributes.spellcasting"].key
    score = chosen if chosen in (scores or ABILITIES) else next(iter(scores), "")
    if score and (scores or actor.of_type("spell")):
        sheet.set_casting(score, actor.number(data["bonuses.spell.dc"], "a bonus to the spell DC"))


def _slots(own: Node, most: int) -> tuple[int, int]:
    most = most if own["override"].number is None else own["override"].amount
    return min(most, most if own["value"].number is None else own["value"].amount), most
