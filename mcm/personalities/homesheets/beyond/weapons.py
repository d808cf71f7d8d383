"""Each weapon that is carried, and the bare hand."""

import re

from msgspec.structs import replace

from mcm.personalities.creatures import DAMAGE_TYPES, Action, Damage
from mcm.personalities.homesheets.beyond.hero import (
    SCORE_IDS,
    Hero,
    dice_in,
    holds_for,
    is_a_weapon,
    is_the_weapons_own,
)
from mcm.personalities.homesheets.formulas import plus, worked_out
from mcm.personalities.homesheets.nodes import Node, slug
from mcm.personalities.homesheets.rules import attacks_of, tier
from mcm.personalities.homesheets.sheet import typed

# The kinds of `characterValues`.
_DAMAGE, _TO_HIT, _TO_HIT_OVERRIDE, _OFF_HAND, _PACT, _HEX = 10, 12, 13, 18, 28, 29
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_RANGED = 2
_MOST_OWN = 20


def read_weapons(hero: Hero) -> None:
    sheet = hero.sheet
    weapons = sorted(filter(is_a_weapon, hero.inventory), key=lambda each: not each["equipped"])
    for item in weapons:
        kind = item["definition"]
        _read_weapon(hero, item, kind if kind["attackType"] else kind["weaponBehaviors"].first)
    score = sheet.best(("str", "dex") if "monk" in sheet.classes else ("str",))
    die = f"1d{martial_die(hero)}" if "monk" in sheet.classes else "1"
    names = ("unarmed-attacks", "natural-attacks", "melee-attacks")
    to_hit = sheet.mod(score) + sheet.prof + hero.total("bonus", *names)
    damage = plus(die, sheet.mod(score) + hero.total("damage", *names))
    blow = (Damage("0" if damage.startswith("-") else damage, "bludgeoning"),)
    strike = Action("Unarmed Strike", f"{to_hit:+}", damage=blow)
    sheet.add_weapon(strike, in_hand="monk" in sheet.classes)
    extra = min(hero.highest("extra-attacks") or 0, 9)
    sheet.attacks = max(1 + extra, attacks_of(sheet.classes, sheet.features))


def martial_die(hero: Hero) -> int:
    """0 for one who is no monk."""
    level = hero.sheet.classes.get("monk", 0)
    stated = hero.features.get("martial arts", Node())["levelScale.dice.diceValue"].amount
    return level and (stated or 2 + 2 * (tier(level) + hero.sheet.is_revised))


def _read_weapon(hero: Hero, item: Node, kind: Node) -> None:
    sheet, name = hero.sheet, hero.name_of(item)
    dice = dice_in(kind["damage"]) or kind["fixedDamage"].text
    if worked_out(dice) is None or not kind["attackType"]:
        sheet.pass_over(name)
        return

    def by_hand(what: int) -> Node:
        return hero.by_hand(what, item["id"].text)

    traits = {each["name"].key: each["notes"].text for each in kind["properties"]}
    is_ranged = kind["attackType"].amount == _RANGED
    reach, sort = "ranged" if is_ranged else "melee", slug(kind["type"].key or name.lower())
    own = [each for each in item["definition.grantedModifiers"] if is_the_weapons_own(each)]
    magic, extras, scores = _powers(hero, name, [e for e in own[:_MOST_OWN] if holds_for(item, e)])
    is_monks = bool(kind["isMonkWeapon"]) and "monk" in sheet.classes
    scores += ["dex" if is_ranged else "str"] + ["str", "dex"] * ("finesse" in traits or is_monks)
    scores += ["cha"] * bool(by_hand(_HEX) or (by_hand(_PACT) and sheet.is_revised))
    if by_hand(_PACT) and "improved pact weapon" in sheet.features:
        magic = magic or 1
    mod = sheet.mod(sheet.best(scores))
    category = _CATEGORIES.get(kind["categoryId"].amount, "")
    is_trained = hero.has("proficiency", sort, category) or bool(by_hand(_PACT))
    names = ("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks", sort)
    to_hit = mod + sheet.prof * is_trained + magic + hero.total("bonus", *names)
    to_hit = by_hand(_TO_HIT_OVERRIDE).number or to_hit + by_hand(_TO_HIT).amount
    bonus = magic + hero.total("damage", *names) + by_hand(_DAMAGE).amount
    is_magical = bool(item["definition.magic"] or magic or by_hand(_PACT))
    action = Action(name, f"{to_hit:+}", ranged=is_ranged, magical=is_magical)

    def dealing(dice: str, more: int, *, in_both: bool = False) -> tuple[Damage, ...]:
        if is_monks and (die := re.fullmatch(r"1d(\d+)", dice)):
            dice = f"1d{max(int(die[1]), martial_die(hero))}"
        if in_both and not is_ranged and re.fullmatch(r"\d+d\d+", dice):
            dice += _great_weapon_rule(hero)
        first = plus(dice, bonus + more), kind["damageType"].key
        return typed([first, *extras]) if dice else ()

    duelling = hero.total("damage", "one-handed-melee-attacks")
    needs_both = "two-handed" in traits
    in_one = 0 if is_ranged or needs_both or by_hand(_OFF_HAND) else duelling
    usual = replace(action, damage=dealing(dice, mod + in_one, in_both=needs_both))
    sheet.add_weapon(usual, in_hand=bool(item["equipped"]))
    if both := worked_out(traits.get("versatile") or "?"):
        damage = dealing(both, mod, in_both=True)
        sheet.add_action(replace(action, name=f"{name[:29]} two-handed", damage=damage))
    if by_hand(_OFF_HAND):
        has_style = "two-weapon fighting" in sheet.features
        damage = dealing(dice, mod if has_style else min(mod, 0))
        sheet.add_action(replace(action, name=f"{name[:31]} off-hand", damage=damage))


def _powers(hero: Hero, name: str, own: list[Node]) -> tuple[int, list[tuple[str, str]], list[str]]:
    """A magic weapon's bonus, its extra damage, and the scores that it may be swung with."""
    magic, extras, scores = 0, [], []
    for each in own:
        kind, of = each["type"].key, each["subType"].key
        is_damage = kind == "damage" and (of in DAMAGE_TYPES or of == "additional")
        if each["restriction"].text or (kind == "damage" and not is_damage):
            hero.name_unread(each, name)
        elif is_damage:
            extras.append((dice_in(each["dice"]) or str(hero.value(each)), of))
        elif kind == "bonus":
            magic += hero.value(each)
        else:
            scores.append(SCORE_IDS.get(each["statId"].amount, of[:3]))
    return magic, extras, scores


def _great_weapon_rule(hero: Hero) -> str:
    if "great weapon fighting" not in hero.sheet.features:
        return ""
    return "min3" if hero.sheet.is_revised else "ro<3"
