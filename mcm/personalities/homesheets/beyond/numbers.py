"""Scores, saves, skills, hit points, armour class and defences."""

import re

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.fifth.rolls import SKILLS
from mcm.personalities.homesheets.beyond.hero import SCORE_IDS, Hero
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.rules import proficiency

_SKILLS_IN_ORDER = (
    "athletics acrobatics sleight_of_hand stealth arcana history investigation nature religion "
    "animal_handling insight medicine perception survival deception intimidation performance "
    "persuasion"
)
_SKILL_IDS = {skill: number for number, skill in enumerate(_SKILLS_IN_ORDER.split(), start=2)}
# The kinds of `characterValues`: an override, two bonuses and a level of proficiency.
_FOR_SKILLS, _FOR_SAVES = (23, 24, 25, 26), (38, 39, 40, 41)
_SKILL_SCORE = 27
_AC, _AC_BONUSES, _AC_BASE, _OFF_HAND = 1, (2, 3), 4, 18
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_ARMOURS = {
    "light armor": _LIGHT,
    "medium armor": _MEDIUM,
    "heavy armor": _HEAVY,
    "shield": _SHIELD,
}
_DEFENCES = {"resistance": "resist", "immunity": "immune", "vulnerability": "vulnerable"}
_ADJUSTED = "bludgeoning piercing slashing lightning thunder poison cold radiant fire necrotic acid"
_ADJUSTMENTS = {
    first + at: (how, kind)
    for first, how in ((1, "resist"), (17, "immune"), (33, "vulnerable"))
    for at, kind in enumerate([*_ADJUSTED.split(), "psychic"])
} | {47: ("resist", "force"), 48: ("immune", "force"), 49: ("vulnerable", "force")}
_NONMAGICAL = re.compile(r"(?:(\w+)|bludgeoning-piercing-and-slashing)-from-non-?magical-\w+")
_NEW_MAXIMUM = re.compile(r"(?:maximum is now|maximum of) (\d\d)")
_HIGHER_MAXIMUM = re.compile(r"\+(\d) to (?:score )?maximum")


def read_numbers(hero: Hero) -> None:
    sheet, data = hero.sheet, hero.data
    sheet.set_scores({stat: _score(hero, number) for number, stat in SCORE_IDS.items()})
    sheet.stats["prof"] = proficiency(sheet.level) + hero.total("bonus", "proficiency-bonus")
    sheet.stats["xp"] = data["currentXp"].amount
    for number, stat in SCORE_IDS.items():
        saves = (f"{ABILITIES[stat]}-saving-throws", "saving-throws")
        sheet.stats[f"{stat}_save"] = _bonus(hero, stat, saves, _FOR_SAVES, number)
    for skill, number in _SKILL_IDS.items():
        stat = SCORE_IDS.get(hero.by_hand(_SKILL_SCORE, number).amount, SKILLS[skill])
        names = (skill.replace("_", "-"), f"{ABILITIES[stat]}-ability-checks", "ability-checks")
        sheet.stats[skill] = _bonus(hero, stat, names, _FOR_SKILLS, number)
    sheet.stats["init"] = sheet.mod("dex") + _trained(
        hero, "initiative", "dexterity-ability-checks"
    )
    sheet.stats["init"] += hero.total(
        "bonus", "initiative", "dexterity-ability-checks", "ability-checks"
    )
    sheet.stats["ac"] = _armour_class(hero)
    most = data["overrideHitPoints"].amount or _hit_points(hero)
    left = most - data["removedHitPoints"].amount
    sheet.set_health(most, left, data["temporaryHitPoints"].amount)
    sheet.set_hit_dice(
        [(each["level"].amount, each["definition.hitDice"].amount) for each in hero.classes],
        sum(each["hitDiceUsed"].amount for each in hero.classes),
    )
    _read_defences(hero)
    for each in data["customProficiencies"]:
        if each["type"].amount == 1:
            sheet.pass_over(f"the skill {each['name'].text}")
    if data["conditions"]:
        sheet.pass_over("the conditions that the character is under")


def _score(hero: Hero, number: int) -> int | None:
    def given(key: str) -> int | None:
        values = (each["value"].number for each in hero.data[key] if each["id"].amount == number)
        return next(values, None)

    of = f"{ABILITIES[SCORE_IDS[number]]}-score"
    bonuses = [each.node for each in hero.found("bonus", of)]
    raised = (each.node for each in hero.found("bonus", "ability-score-maximum"))
    most = 20 + sum(each["value"].amount for each in raised if each["statId"].amount == number)
    for words in (each["restriction"].key for each in bonuses):
        most = max([most, *map(int, _NEW_MAXIMUM.findall(words))])
        most = max([most, *(20 + int(more) for more in _HIGHER_MAXIMUM.findall(words))])
    least = max((each.node["value"].amount for each in hero.found("set", of)), default=0)
    beyond = sum(each.node["value"].amount for each in hero.found("stacking-bonus", of))
    if (base := given("stats")) is None:
        return given("overrideStats")
    score = min(base + sum(each["value"].amount for each in bonuses), max(most, base))
    return given("overrideStats") or max(score + (given("bonusStats") or 0), least) + beyond


def _trained(hero: Hero, *names: str) -> int:
    prof = hero.sheet.prof
    shares = {
        "expertise": 2 * prof,
        "twice-proficiency": 2 * prof,
        "proficiency": prof,
        "half-proficiency-round-up": -(-prof // 2),
        "half-proficiency": prof // 2,
    }
    return max((share for kind, share in shares.items() if hero.has(kind, *names)), default=0)


def _bonus(
    hero: Hero, stat: str, names: tuple[str, ...], kinds: tuple[int, ...], number: int
) -> int:
    override, magic, other, level = (hero.by_hand(kind, number) for kind in kinds)
    prof = hero.sheet.prof
    trained = {1: 0, 2: prof // 2, 3: prof, 4: 2 * prof}.get(level.amount, _trained(hero, *names))
    bonus = hero.sheet.mod(stat) + trained + hero.total("bonus", *names)
    return bonus + magic.amount + other.amount if override.number is None else override.amount


def _hit_points(hero: Hero) -> int:
    sheet = hero.sheet
    by_level = sum(
        hero.value(each.node) * (each.level or sheet.level)
        for each in hero.found("bonus", "hit-points-per-level")
    )
    rolled = hero.data["baseHitPoints"].amount + sheet.mod("con") * sheet.level
    most = max(rolled, sheet.level) + by_level + hero.total("bonus", "hit-points")
    return most + hero.data["bonusHitPoints"].amount


def _worn(hero: Hero) -> list[tuple[int, int]]:
    """The kind and the armour class of each piece, shields too."""
    pieces = (each["definition"] for each in hero.inventory if each["equipped"])
    kinds = (
        (each["armorTypeId"].amount or _ARMOURS.get(each["type"].key), each) for each in pieces
    )
    return [
        (kind, each["armorClass"].amount) for kind, each in kinds if kind and each["armorClass"]
    ]


def _armour_class(hero: Hero) -> int:
    dex, pieces = hero.sheet.mod("dex"), _worn(hero)
    shield = max((value for kind, value in pieces if kind == _SHIELD), default=0)
    most_dex = {_MEDIUM: max(2, hero.highest("ac-max-dex-armored-modifier") or 0)}
    suits = [
        value + (0 if kind == _HEAVY else min(dex, most_dex.get(kind, dex)))
        for kind, value in pieces
        if kind != _SHIELD
    ]
    in_armour, bare = hero.total("bonus", "armored-armor-class"), _unarmoured(hero, shield)
    base = max(suits) + in_armour if suits else bare
    if (by_hand := _by_hand(hero, _AC_BASE).number) is not None:
        base = by_hand
    in_hand = (each["id"].text for each in hero.inventory if each["equipped"])
    has_two = any(hero.by_hand(_OFF_HAND, each) for each in in_hand)
    bonus = hero.total("bonus", "armor-class") + has_two * hero.total(
        "bonus", "dual-wield-armor-class"
    )
    bonus += sum(_by_hand(hero, kind).amount for kind in _AC_BONUSES)
    return _by_hand(hero, _AC).number or base + shield + bonus


def _by_hand(hero: Hero, kind: int) -> Node:
    values = (
        each["value"] for each in hero.data["characterValues"] if each["typeId"].amount == kind
    )
    return next(values, Node())


def _unarmoured(hero: Hero, shield: int) -> int:
    dex = hero.sheet.mod("dex")
    caps = (hero.highest(f"ac-max-dex{where}-modifier") for where in ("", "-unarmored"))
    capped = min([dex, *(each for each in caps if each is not None)])
    if hero.has("ignore", "unarmored-dex-ac-bonus"):
        capped = 0
    ways = [10 + dex, hero.highest("minimum-base-armor") or 0]
    for each in hero.found("set", "unarmored-armor-class"):
        is_a_monks = SCORE_IDS.get(each.node["statId"].amount) == "wis"
        ways += [10 + capped + hero.value(each.node)] * (not (is_a_monks and shield))
    return max(ways) + (not shield) * hero.total("bonus", "unarmored-armor-class")


def _read_defences(hero: Hero) -> None:
    sheet = hero.sheet
    for kind, how in _DEFENCES.items():
        for of in hero.kinds_of(kind):
            only = _NONMAGICAL.fullmatch(of)
            against = (only[1] or "physical") if only else of.removesuffix("-damage")
            if hero.found(kind, of) and not sheet.defend(how, against, nonmagical=bool(only)):
                hero.leave_unread(kind, of)
    for each in hero.data["customDefenseAdjustments"]:
        known = _ADJUSTMENTS.get(each["adjustmentId"].amount or each["id"].amount)
        if known and each["type"].amount == 2:
            sheet.defend(*known)
        else:
            sheet.pass_over("a defence that was added by hand")
