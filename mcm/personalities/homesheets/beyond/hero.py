"""Which of a character's modifiers hold, and what the player has set by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.homesheets.formulas import plus, worked_out
from mcm.personalities.homesheets.nodes import Node
from mcm.personalities.homesheets.sheet import MOST_CLASSES, MOST_LISTED, HomeSheet, listed
from mcm.plugin import Refusal

SCORE_IDS = dict(enumerate(ABILITIES, start=1))

_CUSTOM_NAME = 8
_ADDS_PROFICIENCY = "1"
_ABOUT_A_SCORE = re.compile(r"maximum|already|that you do not have")
_IN_PLAY = (
    *("bonus", "damage", "set", "advantage", "disadvantage", "resistance", "immunity"),
    *("vulnerability", "eldritch-blast", "replace-weapon-ability", "stacking-bonus"),
)
_OF_NO_ACCOUNT = re.compile(
    r"speed|movement|vision|sight|sense|passive|choose|subclass|range$|attunement|carrying|jump"
)


@dataclass
class Modifier:
    node: Node
    origin: str
    level: int = 0
    """That of the class which gives it."""
    is_read: bool = False

    @property
    def always_holds(self) -> bool:
        restriction = self.node["restriction"].key
        is_score = self.node["subType"].key.endswith("-score")
        return not restriction or bool(is_score and _ABOUT_A_SCORE.search(restriction))


class Hero:
    def __init__(self, data: Node, sheet: HomeSheet) -> None:
        self.data, self.sheet = data, sheet
        self.classes = listed(data["classes"], "classes", MOST_CLASSES)
        self.inventory = listed(data["inventory"], "items")
        self.features: dict[str, Node] = {}
        self._origins: dict[str, str] = {}
        self._class_of: dict[str, Node] = {}
        self._withheld: set[str] = set()
        self._modifiers: dict[tuple[str, str], list[Modifier]] = {}
        self._found: dict[tuple[str, str], list[Modifier]] = {}
        self._totals: dict[tuple[str, str], int] = {}
        self._by_hand = {
            (each["typeId"].amount, each["valueId"].text): each["value"]
            for each in data["characterValues"]
            if each["value"].is_given
        }
        self._read_features()
        for count, modifier in enumerate(self._held()):
            if count >= 5 * MOST_LISTED:
                raise Refusal(f"A sheet can have {count:,} modifiers.", "too_large")
            kind = modifier.node["type"].key, modifier.node["subType"].key
            self._modifiers.setdefault(kind, []).append(modifier)

    def found(self, kind: str, of: str) -> list[Modifier]:
        """Those that always hold. Any that is never asked for is named as not understood."""
        if (kind, of) not in self._found:
            among = self._modifiers.get((kind, of), ())
            self._found[kind, of] = [
                each for each in among if each.always_holds and not dice_in(each.node["dice"], "d")
            ]
            for each in self._found[kind, of]:
                each.is_read = True
        return self._found[kind, of]

    def has(self, kind: str, *any_of: str) -> bool:
        return sum(len(self.found(kind, each)) for each in any_of) > 0

    def total(self, kind: str, *all_of: str) -> int:
        for of in all_of:
            if (kind, of) not in self._totals:
                self._totals[kind, of] = sum(self.value(each.node) for each in self.found(kind, of))
        return sum(self._totals[kind, of] for of in all_of)

    def highest(self, of: str) -> int | None:
        return max((self.value(each.node) for each in self.found("set", of)), default=None)

    def value(self, modifier: Node) -> int:
        value = modifier["value"].number or modifier["fixedValue"].amount
        if _ADDS_PROFICIENCY in modifier["bonusTypes"].words:
            value += self.sheet.stats.get("prof", 0)
        score = SCORE_IDS.get(modifier["statId"].amount, "")
        return value + (self.sheet.mod(score) if score in self.sheet.stats else 0)

    def kinds_of(self, kind: str) -> list[str]:
        return [of for each, of in self._modifiers if each == kind]

    def leave_unread(self, kind: str, of: str) -> None:
        for each in self.found(kind, of):
            each.is_read = False

    def by_hand(self, type_id: int, of: object = "") -> Node:
        return self._by_hand.get((type_id, str(of)), Node())

    def name_of(self, item: Node) -> str:
        return self.by_hand(_CUSTOM_NAME, item["id"].text).text or item["definition.name"].text

    def is_withheld(self, node: Node) -> bool:
        """It comes with a feature of a later level, or with one that another replaces."""
        return node["componentId"].text in self._withheld

    def name_the_rest(self) -> None:
        for (kind, of), among in self._modifiers.items():
            for each in among:
                if kind in _IN_PLAY and not (each.is_read or _OF_NO_ACCOUNT.search(of)):
                    self.name_unread(each.node, each.origin)

    def name_unread(self, modifier: Node, origin: str) -> None:
        kind, of = (modifier[key].key.replace("-", " ") for key in ("type", "subType"))
        when = modifier["restriction"].text[:50].rstrip(" .")
        about = "; ".join(filter(None, (origin, when)))
        self.sheet.pass_over(f"{kind}: {of}" + f" ({about})" * bool(about))

    def _read_features(self) -> None:
        data, sheet = self.data, self.sheet
        replaced = {each["affectedClassFeatureId"].text for each in data["optionalClassFeatures"]}
        replaced.discard("")
        self._withheld |= replaced
        for owner in self.classes:
            name, level = owner["definition.name"].key, min(30, owner["level"].amount)
            if level > 0:
                sheet.classes[name] = sheet.classes.get(name, 0) + level
            else:
                sheet.pass_over(f"the level of the class {name}")
            lists = (owner[f"{key}.classFeatures"] for key in ("definition", "subclassDefinition"))
            taken = [(each["definition"], each) for each in owner["classFeatures"]]
            for feature, whole in [(each, each) for some in lists for each in some] + taken:
                self._class_of[feature["id"].text] = owner
                if feature["requiredLevel"].amount > level:
                    self._withheld.add(feature["id"].text or "none")
                elif feature["id"].text not in replaced:
                    self._note(feature, whole)
        for option in (each for some in data["options"] for each in some):
            if self.is_withheld(option):
                self._withheld.add(option["definition.id"].text or "none")
            else:
                self._note(option["definition"], option)
        for each in (*data["feats"], *data["race.racialTraits"]):
            self._note(each["definition"], each)
        self._class_of.pop("", None)
        sheet.features = set(self.features)
        sheet.is_revised = any(name.startswith("core ") for name in self.features)

    def _note(self, feature: Node, whole: Node) -> None:
        self.features[feature["name"].key] = whole
        self._origins[f"{feature['entityTypeId'].text}/{feature['id'].text}"] = feature["name"].text

    def _held(self) -> Iterator[Modifier]:
        """The list of items' modifiers has all that are carried, so each item's own are taken."""
        granted = (each["name"].key for each in self.data["background.definition.grantedFeats"])
        scores_by_background = any(name.startswith("ability score") for name in granted)
        for source, some in self.data["modifiers"].pairs:
            for node in some if source != "item" else ():
                owner = self._class_of.get(node["componentId"].text) if source == "class" else None
                is_later_class = bool(owner and owner["isStartingClass"].value is False)
                if source == "class" and self.is_withheld(node):
                    continue
                if is_later_class and node["availableToMulticlass"].value is False:
                    continue
                if source == "race" and scores_by_background and _raises_a_score(node):
                    continue
                origin = f"{node['componentTypeId'].text}/{node['componentId'].text}"
                level = owner["level"].amount if owner else 0
                yield Modifier(node, self._origins.get(origin, "") if origin != "/" else "", level)
        for item in filter(is_in_use, self.inventory):
            for node in item["definition.grantedModifiers"]:
                if holds_for(item, node) and not (is_a_weapon(item) and is_the_weapons_own(node)):
                    yield Modifier(node, self.name_of(item))


def is_in_use(item: Node) -> bool:
    kind = item["definition"]
    if kind["isConsumable"] or kind["filterType"].key in ("potion", "scroll"):
        return False
    return bool(item["equipped"]) or kind["canEquip"].value is False


def holds_for(item: Node, modifier: Node) -> bool:
    needs = modifier["requiresAttunement"]
    return bool(item["isAttuned"]) or not (needs or item["definition.canAttune"])


def is_a_weapon(item: Node) -> bool:
    return item["definition.filterType"].key == "weapon" or bool(item["definition.weaponBehaviors"])


def is_the_weapons_own(modifier: Node) -> bool:
    kind = modifier["type"].key
    return kind in ("damage", "replace-weapon-ability") or modifier["subType"].key == "magic"


def dice_in(dice: Node, holding: str = "") -> str:
    """Its notation, or "" if that lacks `holding`."""
    count, sides = dice["diceCount"].amount, dice["diceValue"].amount
    if count > 0 and sides > 0:
        notation = plus(f"{count}d{sides}", dice["fixedValue"].amount)
    else:
        notation = worked_out(dice["diceString"].text or dice["fixedValue"].text) or ""
    return notation if holding in notation and notation != "0" else ""


def _raises_a_score(modifier: Node) -> bool:
    return modifier["type"].key == "bonus" and modifier["subType"].key.endswith("-score")
