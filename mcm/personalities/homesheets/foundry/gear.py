"""An actor's items: what is carried, counted, swung and cast."""

import re

from msgspec.structs import replace

from mcm.personalities.creatures import DAMAGE_TYPES, Action
from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.homesheets.features import KNOWN
from mcm.personalities.homesheets.foundry.actor import (
    GEAR,
    Actor,
    data_of,
    identifier_of,
    is_attuned,
    type_of,
)
from mcm.personalities.homesheets.foundry.deeds import Deed, deeds_of, traits_of
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.rules import tier
from mcm.personalities.homesheets.sheet import Rest, Spell, typed

_STYLES = re.compile(r"(?:fighting style:? )?(?:archery|defense|dueling|great weapon fighting)")
_LABELLED = re.compile(r"(?:^|\+) ?([\w@.]+|\([^()]*\)) ?\[([^\[\]]*)\]")
_LONG = ("lr", "day", "dawn", "dusk")


class _UnreadError(Exception):
    """A formula of the item is more than dice and known numbers."""


def read_items(actor: Actor) -> None:
    sheet = actor.sheet
    payers = _read_counters(actor)
    trained = actor.data["traits.weaponProf.value"].words
    for item in sorted(actor.items, key=lambda each: not data_of(each)["equipped"]):
        kind, name = item["type"].key, _name_of(item)
        is_powered = kind in GEAR and item["_id"].text in payers
        if kind == "spell":
            _read_spell(actor, item, payers)
        elif (kind in ("weapon", "feat") or is_powered) and item["name"].key not in KNOWN:
            for number, deed in enumerate(deeds_of(item)):
                title = f"{name} {deed.name or number + 1}" if number else name
                try:
                    _read_deed(actor, item, deed, title, _payer(actor, item, deed, payers), trained)
                except _UnreadError:
                    sheet.pass_over(title)
        if kind == "weapon" and not deeds_of(item):
            sheet.pass_over(f"{name}, which has no attack")
        if kind == "feat" and _STYLES.fullmatch(item["name"].key) and not item["effects"]:
            sheet.pass_over(f"{name}, which Foundry does not apply either")
    for item in actor.of_type(*GEAR):
        if type_of(item) != "natural" and item["name"].key != "unarmed strike":
            sheet.add_item(_name_of(item), data_of(item)["quantity"].number)


def _name_of(item: Node) -> str:
    """The true name of what is not identified is the GM's to tell."""
    data = data_of(item)
    if data["identified"].value is False and data["unidentified"]:
        return data["unidentified.name"].text or f"Unidentified {item['type'].key}"
    return item["name"].text


def _read_counters(actor: Actor) -> dict[str, str]:
    """Their names, by whatever an item may call what it spends."""
    payers: dict[str, str] = {}
    for item in actor.items:
        uses = data_of(item)["uses"]
        is_used_up = item["type"].key == "consumable" and type_of(item) not in ("wand", "rod")
        if is_used_up and _rest(uses) == "" and not isinstance(uses["recovery"].first.value, dict):
            continue
        if name := _counter(actor, _name_of(item), uses):
            source = (item["_stats.compendiumSource"] or item["flags.dnd5e.sourceId"]).text
            payers |= dict.fromkeys((item["_id"].text, identifier_of(item), source), name)
    for key, each in actor.data["resources"].pairs:
        rest: Rest = "short" if each["sr"] else "long" if each["lr"] else ""
        label, most = each["label"].text, each["max"].amount
        if name := actor.sheet.add_counter(label, each["value"].amount, most, rest):
            payers[f"resources.{key}.value"] = name
    payers.pop("", None)
    return payers


def _counter(actor: Actor, name: str, uses: Node) -> str:
    most = actor.number(uses["max"], f"the uses of {name}")
    left = uses["value"].amount if uses["value"].is_given else most - uses["spent"].amount
    in_part = any(each["type"].key == "formula" for each in uses["recovery"])
    if most > 0 and (in_part or uses["recovery"].text):
        actor.sheet.pass_over(f"the uses of {name} that come back a few at a time")
    return actor.sheet.add_counter(name, left, most, _rest(uses))


def _rest(uses: Node) -> Rest:
    periods = {each["period"].key for each in uses["recovery"] if each["type"].key != "formula"}
    periods |= set() if uses["recovery"].text else {uses["per"].key}
    return "short" if "sr" in periods else "long" if periods.intersection(_LONG) else ""


def _payer(actor: Actor, item: Node, deed: Deed, payers: dict[str, str]) -> str:
    own = _counter(actor, f"{_name_of(item)} {deed.name}", deed.own_uses)
    # A weapon's charges are for its powers, and not for swinging it.
    is_swung = item["type"].key == "weapon" and deed.attack
    return own or payers.get(deed.payer or ("" if is_swung else item["_id"].text), "")


def _score(actor: Actor, item: Node, deed: Deed) -> str:
    sheet, data = actor.sheet, data_of(item)
    if deed.ability in (*ABILITIES, "none"):
        return deed.ability
    if item["type"].key == "spell" or deed.ability == "spellcasting" or "s" in deed.attack:
        source = data["sourceClass"].key or data["sourceItem"].key.removeprefix("class:")
        own = data["ability"].key if data["ability"].key in ABILITIES else ""
        return own or actor.casts_with.get(source) or sheet.casting
    if "fin" in traits_of(item):
        return sheet.best(("str", "dex"))
    is_ranged = type_of(item) in ("simpler", "martialr") or (
        deed.attack == "rwak" and type_of(item) not in ("simplem", "martialm")
    )
    return "dex" if is_ranged else "str" if deed.attack else sheet.casting


def _numbers(actor: Actor, item: Node, deed: Deed, score: str, more: int = 0) -> Action:
    """Its save, damage and healing. `more` is added to the first part."""
    sheet, level = actor.sheet, data_of(item)["level"].amount
    own = {"mod": sheet.mod(score), "item_level": level, "scaling": 1, "scaling_increase": 0}
    parts = list(deed.parts)
    is_cantrip = item["type"].key == "spell" and not level
    if parts:
        grown = [deed.growth] * (tier(sheet.level) - 1) * (is_cantrip and bool(deed.growth))
        parts[0] = "+".join([parts[0][0], *grown, str(more)]), parts[0][1]
        everywhere = actor.data[f"bonuses.{deed.attack}.damage"].text if deed.attack else ""
        parts += [(everywhere, "")] * bool(everywhere)
    plain = []
    for formula, kind in parts:
        # A label is of the one term before it.
        for piece, label in [(_LABELLED.sub("", formula), ""), *_LABELLED.findall(formula)]:
            if (dice := actor.dice(piece, **own)) is None:
                raise _UnreadError
            of = label.lower() if label.lower() in DAMAGE_TYPES else kind
            plain += [(dice, of)] * (dice != "0")
    harm = typed(each for each in plain if each[1] not in ("healing", "temphp"))
    helps = {of: typed(e for e in plain if e[1] == of) for of in ("healing", "temphp")}
    heal, temp = ("".join(each.dice for each in helps[of]) for of in helps)
    save = deed.save if deed.save in ABILITIES and not deed.attack else ""
    higher = actor.dice(deed.growth, **own) if level and deed.growth and plain else ""
    return Action(
        item["name"].text,
        save=save,
        damage=harm,
        half=deed.half and bool(save and harm),
        heal="" if harm or save or deed.attack else heal,
        temp=temp,
        higher=higher or "",
        text=f"It also calls for a {deed.save.upper()} save." * bool(deed.save and not save),
    )


def _dc(actor: Actor, deed: Deed, score: str) -> int:
    sheet = actor.sheet
    if deed.dc.is_given:
        return actor.number(deed.dc, "a DC", mod=sheet.mod(score))
    score = deed.dc_score if deed.dc_score in ABILITIES else score
    bonus = actor.number(actor.data["bonuses.spell.dc"], "a bonus to the spell DC")
    return 8 + sheet.prof + sheet.mod(score) + bonus


def _to_hit(actor: Actor, deed: Deed, score: str, more: int) -> int:
    mod = actor.sheet.mod(score)
    own = actor.number(deed.bonus, "a bonus to hit", mod=mod)
    if deed.is_flat:
        return own
    return (
        own
        + mod
        + more
        + actor.number(actor.data[f"bonuses.{deed.attack}.attack"], "a bonus to hit")
    )


def _read_deed(
    actor: Actor, item: Node, deed: Deed, name: str, payer: str, trained: set[str]
) -> None:
    sheet, data, score = actor.sheet, data_of(item), _score(actor, item, deed)
    is_awake = is_attuned(item) and bool(deed.attack)
    magic = actor.number(data["magicalBonus"], f"the bonus of {name}") if is_awake else 0
    action = replace(_numbers(actor, item, deed, score, magic), name=name)
    action = replace(action, uses=payer, cost=max(1, deed.cost) if payer else 1)
    if action.save:
        action = replace(action, dc=str(_dc(actor, deed, score)))
    if not deed.attack:
        if action.save or action.damage or action.heal or action.temp:
            sheet.add_action(action)
        return
    kinds = {type_of(item)[:3], (data["type.baseItem"] or data["baseItem"]).key}
    is_trained = bool(kinds & trained or "nat" in kinds or item["type"].key != "weapon")
    is_trained = is_trained or actor.file["type"].key == "npc"
    if data["proficient"].is_given:
        is_trained = bool(data["proficient"])
    action = replace(
        action,
        attack=f"{_to_hit(actor, deed, score, sheet.prof * is_trained + magic):+}",
        ranged=deed.attack.startswith("r"),
        magical=bool(magic or "mgc" in traits_of(item) or "s" in deed.attack),
    )
    sheet.add_weapon(action, in_hand=bool(data["equipped"]))
    if deed.versatile and deed.parts:
        deed.parts[0] = deed.versatile, deed.parts[0][1]
        damage = _numbers(actor, item, deed, score, magic).damage
        sheet.add_action(replace(action, name=f"{name[:29]} two-handed", damage=damage))


def _read_spell(actor: Actor, item: Node, payers: dict[str, str]) -> None:
    sheet, data = actor.sheet, data_of(item)
    level, deeds = data["level"].amount, deeds_of(item)
    deed = next((each for each in deeds if each.attack or each.save), next(iter(deeds), Deed()))
    score = _score(actor, item, deed)
    try:
        action = _numbers(actor, item, deed, score)
    except _UnreadError:
        action = Action(item["name"].text)
    if not (deed.attack or deed.save or data["duration.units"].key in ("inst", "")):
        action = replace(action, damage=(), higher=action.higher * (not action.damage))
    action = replace(
        action,
        attack="spell" if deed.attack else None,
        ranged=deed.attack.startswith("r"),
        concentration="concentration" in traits_of(item),
        level=level,
    )
    way = data["method"].key or data["preparation.mode"].key
    uses = payers.get(item["_id"].text) if level else None
    if way in ("innate", "atwill") and level:
        uses = uses or ""
    if holder := re.search(r"Item\.(\w+)\.Activity", item["flags.dnd5e.cachedFor"].text):
        uses = payers.get(holder[1], "")
    is_ready = data["prepared"] or data["preparation.prepared"] or way not in ("prepared", "spell")
    attack = _to_hit(actor, deed, score, sheet.prof) if deed.attack else None
    spell = Spell(action, bool(is_ready) or not level, _dc(actor, deed, score), attack, uses)
    sheet.spells.append(spell)
