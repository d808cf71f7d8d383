"""Writes an actor's lasting active effects into its data, as Foundry does when it loads one."""

import re
from collections.abc import Iterator

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.homesheets.formulas import LONGEST
from mcm.personalities.homesheets.foundry.actor import GEAR, Actor, data_of, is_attuned
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.sheet import MOST_LISTED, listed
from mcm.plugin import Refusal

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_NUMBERS = re.compile(
    r"abilities\.\w+\.(?:value|proficient)|skills\.\w+\.value|attributes\.hp\.max"
    r"|attributes\.ac\.(?:flat|min|override)|attributes\.prof|spells\.\w+\.override"
)
_FORMULAS = re.compile(
    r"abilities\.\w+\.bonuses\.(?:check|save)|skills\.\w+\.bonuses\.check|attributes\.init\.bonus"
    r"|bonuses\.(?:[mr][ws]ak\.(?:attack|damage)|abilities\.(?:check|save|skill)|spell\.dc)"
    r"|attributes\.(?:ac\.bonus|hp\.bonuses\.(?:level|overall))|(?:armor\.)?magicalBonus"
)
_WORDS = re.compile(
    r"attributes\.(?:ac\.(?:calc|formula)|init\.ability|spellcasting)|skills\.\w+\.ability"
)
_LISTS = re.compile(
    r"traits\.(?:d[riv]|ci|weaponProf)\.(?:value|bypasses)|attributes\.ac\.(?:calcs|formulas)"
    r"|properties"
)
_OF_NO_ACCOUNT = re.compile(
    r"movement|senses|languages|encumbrance|attunement|passive|tools|armorProf|size|token|ATL\."
    r"|powerfulBuild|observantFeat|^name$|^img$|description|price|rarity"
)
_FLAGS = ("jackofalltrades", "remarkableathlete", "initiativealert", "diamondsoul")
_MOST_IN_A_LIST = 40


def apply_effects(actor: Actor) -> None:
    changes = []
    for name, effect, target in _lasting(actor):
        for change in effect["changes"] or effect["system.changes"]:
            mode = change["type"].key or _MODES[change["mode"].amount % len(_MODES)]
            usual = 10 * _MODES.index(mode) if mode in _MODES else 20
            changes.append((change["priority"].number or usual, name, target, mode, change))
    if len(changes) > MOST_LISTED:
        raise Refusal(f"A sheet's effects can make {MOST_LISTED:,} changes.", "too_large")
    _note_scores(actor)
    for _, name, target, mode, change in sorted(changes, key=lambda each: each[0]):
        key = change["key"].text
        path, flag = (
            re.sub(r"^(?:system|data)\.", "", key),
            key.lower().removeprefix("flags.dnd5e."),
        )
        if flag in _FLAGS and change["value"].key not in ("0", "false"):
            actor.flags.add(flag)
        elif not (_apply(actor, target, path, mode, change["value"]) or _OF_NO_ACCOUNT.search(key)):
            actor.sheet.pass_over(f"the effect {name}")
        if path.startswith("abilities."):
            _note_scores(actor)


def _note_scores(actor: Actor) -> None:
    actor.sheet.set_scores(
        {stat: actor.data[f"abilities.{stat}.value"].number for stat in ABILITIES}
    )


def _lasting(actor: Actor) -> Iterator[tuple[str, Node, Node]]:
    """Each effect's name, the effect, and the data that it changes."""
    by_id = {each["_id"].text: each for each in actor.items if each["_id"].text}
    copied = set()
    for effect in listed(actor.file["effects"], "effects"):
        # Until dnd5e 3.0, an item's effects were copied to its owner, and the copy is what counts.
        origin = effect["origin"].text.rpartition("Item.")[2].partition(".")[0]
        copied.add((origin, _name(effect)))
        if _holds(actor, effect, by_id.get(origin, Node())):
            yield _name(effect), effect, actor.data
    for item in actor.items:
        enchants = any(each["type"].key == "enchant" for each in data_of(item)["activities"])
        for effect in item["effects"]:
            if effect["type"].key == "enchantment":
                if not enchants and _holds(actor, effect, Node()):
                    yield _name(effect), effect, data_of(item)
                continue
            is_copied = (item["_id"].text, _name(effect)) in copied
            if effect["transfer"] and not is_copied and _holds(actor, effect, item):
                yield _name(effect), effect, actor.data


def _name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text


def _holds(actor: Actor, effect: Node, item: Node) -> bool:
    is_put_away = item["type"].key in GEAR and not (data_of(item)["equipped"] and is_attuned(item))
    if effect["disabled"] or is_put_away:
        return False
    lasts = (effect[f"duration.{unit}"].amount for unit in ("seconds", "rounds", "turns", "value"))
    if any(lasts) or (effect["statuses"] and not item):
        actor.sheet.pass_over(f"the passing effect {_name(effect)}")
        return False
    return True


def _apply(actor: Actor, target: Node, path: str, mode: str, value: Node) -> bool:
    old, text = target[path], value.text
    new: object
    if _NUMBERS.fullmatch(path):
        try:
            had = actor.sheet.prof if path == "attributes.prof" else float(old.text or 0)
            number = 0.5 if text == "0.5" else int(actor.dice(text) or "")
        except ValueError:
            return False
        if path == "attributes.hp.max" and not old.is_given and mode == "add":
            return _apply(actor, target, "attributes.hp.bonuses.overall", mode, value)
        ways = {"multiply": had * number, "downgrade": min(had, number), "override": number}
        new = (ways | {"upgrade": max(had, number)}).get(mode, had + number)
        if path == "attributes.prof":
            actor.sheet.stats["prof"] = Node(new).amount
    elif _FORMULAS.fullmatch(path) and mode in ("add", "custom"):
        new = f"{old.text}+{text}"[: LONGEST + 1]
    elif _FORMULAS.fullmatch(path) and mode in ("override", "upgrade"):
        new = f"max({old.text or 0},{text})" if mode == "upgrade" and old.is_given else text
    elif _WORDS.fullmatch(path):
        new = text
    elif _LISTS.fullmatch(path):
        had_words = [] if mode == "override" else [each.value for each in old]
        new = [*had_words[:_MOST_IN_A_LIST], *(text.split(";") if value.text else [value.value])]
    else:
        return False
    return _put(target.value, path.split("."), new)


def _put(data: object, keys: list[str], value: object) -> bool:
    for key in keys[:-1]:
        if isinstance(data, dict):
            data[key] = data.get(key) or {}
            data = data[key]
    if isinstance(data, dict):
        data[keys[-1]] = value
    return isinstance(data, dict)
