"""An actor's items and classes, and the formulas that name its numbers."""

import re

from mcm.personalities.fifth.abilities import ABILITIES
from mcm.personalities.homesheets.formulas import as_number, worked_out
from mcm.personalities.homesheets.nodes import Node, slug
from mcm.personalities.homesheets.rules import proficiency
from mcm.personalities.homesheets.sheet import MOST_CLASSES, HomeSheet, listed

GEAR = ("weapon", "equipment", "consumable", "tool", "loot", "backpack", "container")

_REFERENCE = re.compile(r"@([A-Za-z](?:[\w.]|-(?=[A-Za-z]))*)")
_REROLL = re.compile(r"(?<=\d)r(?=[<>=\d])")
_OF_A_SCORE = re.compile(r"abilities\.(\w+)\.(mod|value|dc)")
_AN_ID = re.compile(r"^[A-Za-z0-9]{16}$")
_ATTUNEMENT_NEEDED = ("1", "required")


def data_of(document: Node) -> Node:
    """Before Foundry 10, `system` was `data`."""
    return document["system"] or document["data"]


def identifier_of(item: Node) -> str:
    return data_of(item)["identifier"].key or slug(item["name"].key)


def is_attuned(item: Node) -> bool:
    """Or needs no attunement."""
    data = data_of(item)
    return data["attunement"].key not in _ATTUNEMENT_NEEDED or bool(data["attuned"])


def type_of(item: Node) -> str:
    data = data_of(item)
    kinds = (data[key].key for key in ("type.value", "weaponType", "armor.type", "consumableType"))
    return next(filter(None, kinds), "")


class Actor:
    def __init__(self, file: Node, sheet: HomeSheet) -> None:
        self.file, self.sheet, self.data = file, sheet, data_of(file)
        self.items = listed(file["items"], "items, features and spells")
        self.classes = self.of_type("class")[:MOST_CLASSES]
        self.flags = file["flags.dnd5e"].words
        self.casts_with: dict[str, str] = {}
        """By class."""
        self.known: dict[str, str] = {}
        """What `@` names, besides scores."""
        for each in self.classes:
            self._read_class(each)
        for each in self.of_type("subclass", "race", "feat", "background"):
            level = sheet.classes.get(data_of(each)["classIdentifier"].key, sheet.level)
            self._read_scales(each, level)
        sheet.features = {each["name"].key for each in self.of_type("feat")}
        races = [each["name"].text for each in self.of_type("race")]
        sheet.race = races[0] if races else _AN_ID.sub("", self.data["details.race"].text)
        rating = max(1, self.data["details.cr"].amount)
        sheet.stats["prof"] = proficiency(sheet.level or rating)
        self.known |= {"details.level": str(sheet.level), "details.cr": str(rating)}

    def of_type(self, *types: str) -> list[Node]:
        return [each for each in self.items if each["type"].key in types]

    def dice(self, formula: str, **own: int) -> str | None:
        """As plain dice, or None if it names what is not known."""

        def written(found: re.Match[str]) -> str:
            value = own.get(found[1].replace(".", "_"), self._named(found[1]))
            return f"({value})" if isinstance(value, int) else value

        # Foundry's `r` rerolls once.
        return worked_out(_REROLL.sub("ro", _REFERENCE.sub(written, formula)))

    def number(self, formula: Node, what: str, **own: int) -> int:
        """0, and a word of it, if it has dice or can't be read."""
        if not formula.is_given:
            return 0
        number = as_number(self.dice(formula.text, **own) or "?")
        if number is None:
            self.sheet.pass_over(f"{what} ({formula.text[:40]})")
        return number or 0

    def _named(self, path: str) -> int | str:
        sheet = self.sheet
        if path in ("prof", "attributes.prof"):
            return sheet.prof
        if (found := _OF_A_SCORE.fullmatch(path)) and found[1] in ABILITIES.keys() & sheet.stats:
            mod = sheet.mod(found[1])
            return {"mod": mod, "value": sheet.stats[found[1]]}.get(found[2], 8 + sheet.prof + mod)
        if path in ("attributes.spelldc", "attributes.spell.dc"):
            return sheet.stats.get("spell_dc", 8 + sheet.prof)
        if path in ("attributes.spellmod", "attributes.spell.mod"):
            return sheet.mod(sheet.casting)
        return self.known.get(path.lower(), "?")

    def _read_class(self, item: Node) -> None:
        name, level = identifier_of(item), min(30, data_of(item)["levels"].amount)
        if level > 0:
            self.sheet.classes[name] = level
        else:
            self.sheet.pass_over(f"the level of the class {name}")
        self.sheet.is_revised |= data_of(item)["source.rules"].text == "2024"
        self.known[f"classes.{name}.levels"] = str(level)
        self._read_scales(item, level)

    def _read_scales(self, item: Node, level: int) -> None:
        for each in data_of(item)["advancement"]:
            if each["type"].key != "scalevalue":
                continue
            name = each["configuration.identifier"].key or slug(each["title"].key)
            path = f"scale.{identifier_of(item)}.{name}"
            values: dict[str, str] = {}
            steps = [(Node(at).amount, step) for at, step in each["configuration.scale"].pairs]
            for _, step in sorted((s for s in steps if s[0] <= level), key=lambda s: s[0]):
                values |= {key: value.text for key, value in step.pairs if value.text}
            if faces := values.get("faces") or values.get("die"):
                count = values.get("number") or values.get("n") or ""
                self.known |= {path: f"{count}d{faces}", f"{path}.die": f"d{faces}"}
                self.known |= {f"{path}.faces": faces, f"{path}.denom": f"d{faces}"}
                self.known[f"{path}.number"] = count or "1"
            else:
                self.known[path] = self.known[f"{path}.value"] = values.get("value", "0")
