"""The changes from one JSON value to another, in the form that docs/building/protocol.md gives.

JSON Patch repeats a path for each field, which takes twice the bytes that a turn may send.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

Patch = list[Any] | dict[str, Any]


def between(old: Any, new: Any) -> Patch | None:
    """None if they are the same."""
    if type(old) is not type(new):
        return [new]
    if old is new or old == new:
        return None
    if type(new) is dict:
        return _between_objects(old, new)
    if type(new) is list and old and new:
        return {"rows": _pieces_in_place(old, new) or _pieces(old, new)}
    return [new]


def _between_objects(old: dict[str, Any], new: dict[str, Any]) -> Patch:
    patch: dict[str, Patch] = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key not in old:
            patch[key] = [value]
        elif value is not old[key] and (change := between(old[key], value)):
            patch[key] = change
    return patch


def _pieces_in_place(old: list[Any], new: list[Any]) -> list[list[Any]] | None:
    """None if a row has come, gone or moved. One that is the same object is passed over."""
    if len(old) != len(new):
        return None
    pieces: list[list[Any]] = []
    start = 0
    for at in compress(count(), map(is_not, old, new)):
        if _identity(old[at], at) != _identity(new[at], at):
            return None
        if change := between(old[at], new[at]):
            pieces += [[start, at]] * (start < at) + [[at, change]]
            start = at + 1
    return pieces + [[start, len(new)]] * (start < len(new))


def _pieces(old: list[Any], new: list[Any]) -> list[list[Any]]:
    """A row is found again by its name, so one that comes, goes or moves shifts no other."""
    places = {_identity(row, at): at for at, row in enumerate(old)}
    pieces: list[list[Any]] = []
    run: list[int] | None = None
    for position, row in enumerate(new):
        at = places.get(_identity(row, position))
        change = [row] if at is None else between(old[at], row)
        if at is None or change:
            pieces.append([row] if at is None else [at, change])
            run = None
        elif run and run[1] == at:
            run[1] += 1
        else:
            pieces.append(run := [at, at + 1])
    return pieces


def _identity(row: Any, position: int) -> object:
    name = row.get("id", row.get("name")) if isinstance(row, dict) else row
    return ("named", name) if isinstance(name, str | int) else position
