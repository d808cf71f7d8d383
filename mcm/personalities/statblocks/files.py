"""Reads whatever a GM pastes or a host adds: stat blocks, or JSON of monsters and spells."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field

from mcm.personalities.statblocks.blocks import read_blocks
from mcm.personalities.statblocks.entry import Entry
from mcm.personalities.statblocks.json_monsters import is_monster, read_monster
from mcm.personalities.statblocks.own_json import as_public, is_own
from mcm.personalities.statblocks.records import Record, record, records, words
from mcm.personalities.statblocks.spell_pages import spells_in
from mcm.personalities.statblocks.spells import Spell, is_spell, read_spell
from mcm.plugin import Refusal

_STARTS_AS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"\d])')
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_PARTS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}


@dataclass
class Reading:
    monsters: list[Entry] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """On the file as a whole."""


def read_file(text: str, name: str = "") -> Reading:
    """`name` is for a single monster, in place of its own."""
    text = text.lstrip("\ufeff")
    bare = _FENCE.sub("", text)
    if not _STARTS_AS_JSON.match(bare):
        return _read_text(text, name)
    found = _with_their_parts(_listed(_decoded(bare)))
    if name and len(found) == 1:
        found = [{**found[0], "name": name}]
    reading, passed_over = Reading(), 0
    for each in found:
        is_named = any(map(str.isalnum, words(each.get("name"))))
        if is_named and (is_own(each) or is_monster(each)):
            reading.monsters.append(read_monster(as_public(each) if is_own(each) else each))
        elif is_spell(each):
            reading.spells.append(read_spell(each))
        else:
            passed_over += 1
    if not reading.monsters and not reading.spells:
        raise Refusal(
            "This JSON holds no monsters or spells as 5e-database or Open5e write them: each "
            "with a name, and hit_points or a level."
        )
    if passed_over:
        reading.remarks.append(f"Entries that are neither a monster nor a spell: {passed_over}.")
    return reading


def _read_text(text: str, name: str) -> Reading:
    """A spell that summons may print a stat block, and a monster's page a new spell."""
    spells = spells_in(text)
    try:
        return Reading(read_blocks(text, name), spells)
    except Refusal:
        if not spells:
            raise
        return Reading(spells=spells)


def _decoded(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as fault:
        raise Refusal(
            f"Line {fault.lineno}, column {fault.colno}: this is not valid JSON ({fault.msg}). "
            "Was it cut short?"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("This JSON is nested too deeply, or has too long a number.") from None


def _listed(value: object) -> list[Record]:
    """A list, one of them alone, or a page of an API's answer."""
    if not isinstance(value, dict):
        return records(value)
    lists = [records(value.get(key)) for key in ("results", "monsters", "spells")]
    return [value] if "name" in value else [each for found in lists for each in found] or [value]


def _with_their_parts(found: list[Record]) -> list[Record]:
    """Open5e's own files are rows of a database, where actions stand apart from their monsters."""
    parts: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    wholes: list[tuple[str, Record]] = []
    for each in found:
        fields = record(each.get("fields")) or each
        if kind := _PARTS.get(words(each.get("model"))):
            parts[words(fields.get("parent"))][kind].append(fields)
        else:
            wholes.append((words(each.get("pk")), fields))
    joined: list[Record] = [{**fields, **parts.pop(key, {})} for key, fields in wholes]
    for key, own in parts.items():
        joined.append({"name": key.rpartition("_")[2].replace("-", " ").title(), **own})
    return joined
