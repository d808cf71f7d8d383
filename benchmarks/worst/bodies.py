"""Files for the commands that take a body. Each such command is sent all of them."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from benchmarks.worst.runs import DICE, RUNS, in_bytes

STATS = ("str", "con", "int", "wis", "dex", "cha")
TABLE_BYTES = 99_000
SCENARIO_BYTES = 199_000
SCENARIO_LINES = 2_990
CHECK_DICE = "50d1000000kh46"

_BLOCK = (
    "{}\nAC 13\nHP 9\nActions\nBite. Melee Attack Roll: +4, reach 5 ft. Hit: 1d6 Acid damage.\n"
)
_SMALL = {
    "*deck add": "3x Ambush: Foes strike first.\nCalm",
    "*game add": 'title = "Ghosts"',
    "*bestiary add": _BLOCK.format("Imp"),
    "*bestiary check": _BLOCK.format("Imp"),
    "*characters import": f"name,{','.join(STATS)}\nBridla,9,9,9,9,9,9",
    "*scenario add": 'text "Hello."',
}
# A start, a line with a place for a run, and that line's longest legal length.
_FORMATS = {
    "entries": ("", "…", 1900),
    "cells": ("roll,result\n", "{n},…", 1900),
    "texts": ("", 'text "…"', 3900),
    "templates": ("", 'ptext "${…"', 3900),
    "checks": ("", "check cha 10 …", 3900),
    "actions": (_BLOCK.format("Imp"), "Spit. DC 9 Dexterity saving throw …", 3900),
    "monsters": ("", "Imp{n}: AC 7, HD 1, Att …", 6000),
    "notes": (f"name,{','.join(STATS)},notes\n", "Hero{n},9,9,9,9,9,9,…", 900),
}


def stat_block(name: str) -> str:
    return _BLOCK.format(name)


def game() -> str:
    """Its test is about as dear to weigh as one may be."""
    return '[test.dear]\ndice = "10d30"\nshow = "total"\n[stats]\ngrit = "1d6"'


def small(command: str) -> str:
    return _SMALL.get(command, "One line.")


def hostile(limits: Mapping[str, int]) -> Iterator[tuple[str, Callable[[int], str], int]]:
    """Each body's label, its maker and its limit."""
    for label, run in RUNS.items():
        yield f"{label}, a post's worth", run, limits["post"]
        for size in (TABLE_BYTES, SCENARIO_BYTES, limits["line"]):
            yield f"{label}, {size:,} bytes", partial(in_bytes, run), size
        for name, format in _FORMATS.items():
            size = TABLE_BYTES if name in ("entries", "cells") else SCENARIO_BYTES
            yield f"{name} of {label}", partial(_lines_of, run, *format), size
    for separator in ",;|\t":
        yield f"columns by {separator!r}", partial(_wide, separator), TABLE_BYTES
    for label, dice in DICE.items():
        yield f"entries of {label}", partial(_rolling, "[[{}]]", dice(1000)), TABLE_BYTES
        checks = partial(_rolling, 'check cha 9 dice="{}"', dice(50))
        yield f"checks of {label}", checks, SCENARIO_BYTES
    yield "nested tables", lambda n: f"{'[[t gems]]' * 9}\n" * n, 1000
    yield "ranges", lambda n: "\n".join(f"{i + 1} Goblins" for i in range(n)), 1000
    yield "misspelt labels", _misspelt_labels, SCENARIO_LINES // 2
    yield "misspelt commands", lambda n: f"{'optoin' * 10}\n" * n, SCENARIO_LINES
    yield "misspelt options", lambda n: "check cha 9 a=1 b=1 c=1 d=1 e=1 f=1\n" * n, SCENARIO_LINES
    yield "a long story", partial(scenario, CHECK_DICE), SCENARIO_LINES
    yield "characters", partial(characters, 0), 990
    yield "characters with many stats", partial(characters, 54), 990
    yield "characters as JSON", _json_characters, 990
    yield "JSON values", lambda n: "{}" * (n // 2), limits["line"]


def scenario(dice: str, lines: int) -> str:
    """A loop with as many checks between two choices as may be, and narration for the rest."""
    checks = [f"check cha 10 dice={dice}"] * (lines // 15)
    texts = [f'ptext "${{character}} rows on. {"Splash! " * 3}"'] * (lines - len(checks) - 2)
    return "\n".join([":top", *checks, *texts, 'option "Again" -> :top'])


def characters(extra_stats: int, count: int) -> str:
    header = ",".join(["name", *STATS, *(f"skill{n}" for n in range(extra_stats))])
    scores = ",9" * (len(STATS) + extra_stats)
    return "\n".join([header, *(f"{hero(n)}{scores}" for n in range(count))])


def hero(number: int) -> str:
    return f"Héro of the Ferry {number}"


def _json_characters(count: int) -> str:
    return json.dumps([{"name": hero(n), **dict.fromkeys(STATS, 9)} for n in range(count)])


def _misspelt_labels(count: int) -> str:
    stem = "abcdefghij" * 5
    return "\n".join(f":{stem}{n}\ngoto -> :{n}{stem}" for n in range(count))


def _lines_of(run: Callable[[int], str], start: str, line: str, longest: int, size: int) -> str:
    line = line.replace("…", run(longest))
    count = max(1, (size - len(start)) // (len(line.encode()) + 8))
    return start + "\n".join(line.replace("{n}", str(n + 1)) for n in range(count))


def _wide(separator: str, size: int) -> str:
    header = separator.join(["roll", "result", *"x" * (size // 4)])
    return "\n".join([header, *[f"1{separator}a"] * (size // 9)])


def _rolling(line: str, dice: str, size: int) -> str:
    line = line.format(dice)
    return "\n".join([line] * min(size // (len(line) + 1), size // 100))
