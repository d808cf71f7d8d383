"""Reads values out of decoded JSON of which nothing can be assumed."""

import json
import re
from collections.abc import Mapping

from mcm.plugin import clean

Record = Mapping[str, object]

_WHOLE = re.compile(r"\s*([-+]?\d{1,7})\b(?![./]\d)")


def record(value: object) -> Record:
    value = _unpacked(value)
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[Record]:
    value = _unpacked(value)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def words(value: object, between: str = ", ") -> str:
    """Text, a list of it, or things with a name."""
    if isinstance(value, list):
        return between.join(filter(None, (_word(each) for each in value)))
    return _word(value)


def number(value: object) -> int | None:
    if isinstance(value, str) and (found := _WHOLE.match(value)):
        return int(found[1])
    return value if type(value) is int and abs(value) <= 10**6 else None


def _word(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("name")
    # JSON's escapes can spell controls and half characters, which no typed line holds.
    return clean(str(value)) if type(value) in (str, int, float) else ""


def _unpacked(value: object) -> object:
    """Open5e's files keep some lists as JSON within a string."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return None
    return value
