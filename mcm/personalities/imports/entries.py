"""Makes sense of a roster's columns, and says which of them it leaves out."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from mcm.personalities.characters.records import FileRow, heading_id
from mcm.personalities.characters.roster import name_key
from mcm.personalities.characters.stats import DEFENCES, FIELD_OF, NONE, TITLES, find_game, stat_id
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.cells import (
    EMPTY,
    UNKNOWN,
    is_name,
    is_numeric,
    name_in,
    numbers_in,
    packed_stats,
    plain,
    unpacked,
)
from mcm.personalities.imports.parts import is_a_part, read_part
from mcm.personalities.imports.state import ImportedCharacter, Reading
from mcm.personalities.phrases import some_of
from mcm.plugin import GAME, Game, Refusal, Turn, quoted

# In a D&D sheet these can be words: Medium, Second wind.
_MAY_BE_WORDS = ("siz", "pow")
_SUMMARY_ROWS = ("total", "totals", "sum", "average", "mean", "grand total")
_MODIFIERS = ("mod", "modifier", "bonus", "+", "+/", "±")
_SAVES = ("save", "saving_throw", "sv")
_ALL_SCORES = ("stats", "scores", "abilities", "ability_scores", "attributes", "characteristics")
# Not `DM` or `Secret doors`, which are stats in some games.
_FOR_LEADERS = re.compile(
    r"(?i)\b(?:gm|dm|referee|keeper)(?:['’]s)?[ -](?:only|eyes|notes?|secrets?)\b"
    r"|[(\[](?:for (?:the )?)?(?:gm|dm|referee|keeper|secret|hidden|private)[)\]]"
    r"|\b(?:secret|hidden) (?:bonus|mod|penalty)"
)
_CURRENT = ("current", "cur", "now")


class _Cell(NamedTuple):
    heading: str
    key: str
    value: str


class _LeftOut:
    """One remark for each column and cause, however many rows it holds for."""

    def __init__(self) -> None:
        self._columns: dict[str, dict[str, None]] = {}
        self._cells: dict[str, tuple[str, dict[str, None]]] = {}

    def column(self, heading: str, why: str) -> None:
        self._columns.setdefault(why, {})[quoted(heading)] = None

    def cell(self, where: str, heading: str, words: str) -> None:
        self._cells.setdefault(heading, (words, {}))[1][where] = None

    def remarks(self) -> Iterator[str]:
        for why, headings in self._columns.items():
            yield f"Left out, as {why}: {some_of(headings)}."
        for words, (first, *others) in self._cells.values():
            yield f"{first}: {words}" + f" So it is with {some_of(others).lower()}." * bool(others)


def read_entries(turn: Turn, records: list[FileRow], reading: Reading) -> None:
    left_out = _LeftOut()
    rows = [(each.where, list(_keyed(each, left_out))) for each in records]
    words = _text_columns([cell for _, cells in rows for cell in cells])
    for heading in words:
        left_out.column(heading, "they hold no stats")
    game_named = cache(partial(find_game, turn))
    for where, cells in rows:
        name = next((cell.value for cell in cells if FIELD_OF.get(cell.key) == "name"), "")
        if _is_no_character(plain(name), cells):
            reading.remarks.append(f"{where} was left out, as it is no character.")
            continue
        entry = ImportedCharacter(where)
        named = next((cell.value for cell in cells if FIELD_OF.get(cell.key) == "game"), "")
        game = game_named(named or GAME.get(turn))
        with blaming(where):
            for cell in cells:
                if is_a_part(cell.key, cell.value):
                    read_part(turn, entry, cell.key, cell.value)
                elif cell.heading not in words:
                    _take(entry, cell, reading, left_out, game)
        reading.entries.append(entry)
    if not reading.entries:
        raise Refusal("The file holds no characters. Put one in each row under the header.")
    reading.remarks[:0] = left_out.remarks()
    tidy_names(reading)


def tidy_names(reading: Reading) -> None:
    """What is in brackets stays only where it tells two apart, as in `Guard (2)`."""
    typed = {each.fields.get("name", "") for each in reading.entries}
    bare = {cell: name_in(cell) for cell in typed}
    uses = Counter(map(name_key, bare.values()))
    changed: dict[str, None] = {}
    for entry in reading.entries:
        cell = entry.fields.get("name", "")
        name = name_in(cell, keeps_asides=True) if uses[name_key(bare[cell])] > 1 else bare[cell]
        entry.fields["name"] = name
        if name != plain(cell):
            changed[f"{quoted(cell)} is {name}"] = None
    if changed:
        reading.remarks.append(f"Names are kept plain: {some_of(changed)}.")


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> tuple[str, list[str]]:
    """Its key, and the stats that it packs."""
    key = heading_id(heading)
    if key == "hp" and "max" in heading.lower() and "/" not in heading:
        key = "max_hp"
    return key, packed_stats(plain(heading))


@lru_cache(maxsize=1024)
def _is_for_leaders(heading: str) -> bool:
    return _FOR_LEADERS.search(heading) is not None


def _keyed(record: FileRow, left_out: _LeftOut) -> Iterator[_Cell]:
    """A `Mod` or a `Save` is of the score before it."""
    headings = [heading[:200] for heading, _ in record.cells]
    is_current = [
        any(word in h.lower() for word in _CURRENT) and _meaning(h)[0] == "hp" for h in headings
    ]
    score, has_current = "", any(is_current)
    has_scores = any(_meaning(heading)[0] in TITLES for heading in headings)
    for heading, (_, value), current in zip(headings, record.cells, is_current, strict=True):
        key, packed = _meaning(heading)
        stem = key.rstrip("0123456789").rstrip("_")
        if _is_for_leaders(heading):
            left_out.column(heading, "players would see them")
        elif stem in (_MODIFIERS if score else _MODIFIERS[:2] * has_scores):
            left_out.column(heading, "modifiers are worked out from the scores")
        elif score and stem in _SAVES:
            yield _Cell(f"{score.upper()} {heading}", f"{score}_save", value)
        elif packed and value.lower() in EMPTY:
            yield from (_Cell(heading, stat, "") for stat in packed)
        elif (packed or key in _ALL_SCORES) and (parts := unpacked(packed, value)):
            yield from (_Cell(f"{heading} {stat}", stat, part) for stat, part in parts)
        elif packed:
            fault = f"{quoted(value)} is left out, as it is not the {len(packed)} numbers of"
            left_out.cell(record.where, heading, f"{fault} {quoted(heading)}.")
        elif key in _ALL_SCORES and value.count("/") + value.count(",") + value.count(" ") > 3:
            left_out.column(heading, "no heading such as STR/DEX/CON/INT/WIS/CHA gives their order")
        else:
            score = key if key in TITLES else ""
            yield _Cell(heading, "max_hp" if key == "hp" and has_current > current else key, value)


def _text_columns(cells: list[_Cell]) -> dict[str, None]:
    """Columns such as Class or Race. One that is half numbers is a stat, with odd cells."""
    numbers_over_words: Counter[tuple[str, str]] = Counter()
    for heading, key, value in cells:
        is_free = key in _MAY_BE_WORDS or not (key in TITLES or key in FIELD_OF or not key)
        if is_free and value.lower() not in (*EMPTY, *UNKNOWN) and not is_a_part(key, value):
            is_a_die = key == "hit_die" and len(value) < 5
            numbers_over_words[heading, key] += 1 if is_a_die or is_numeric(value) else -1
    return {heading: None for (heading, _), lead in numbers_over_words.items() if lead < 0}


def _is_no_character(name: str, cells: list[_Cell]) -> bool:
    filled = [cell.value for cell in cells if cell.value]
    is_prose = not is_name(name_in(name)) or len(name_in(name).split()) > 3 or ":" in name
    is_footnote = len(filled) == 1 and is_prose
    has_game = any(FIELD_OF.get(cell.key) == "game" and cell.value for cell in cells)
    is_summary = name.lower().rstrip(":") in _SUMMARY_ROWS and not has_game
    return is_footnote or is_summary


def _take(
    entry: ImportedCharacter, cell: _Cell, reading: Reading, left_out: _LeftOut, game: Game | None
) -> None:
    field = FIELD_OF.get(cell.key, cell.key)
    if not field:
        return
    if field in FIELD_OF and not (field in DEFENCES and is_numeric(cell.value)):
        earlier = entry.fields.get(field, "")
        if cell.value and earlier not in ("", cell.value):
            raise _twice(cell)
        entry.fields[field] = cell.value or earlier
    elif (stat := _stat_for(cell.key)) is None:
        left_out.column(cell.heading, "their headings can't name a stat")
    elif plain(cell.value).lower() == NONE:
        entry.stats.setdefault(stat, None)
    elif plain(cell.value).lower() in EMPTY:
        entry.blank.append(stat)
    else:
        _take_numbers(entry, stat, cell, reading, left_out, game)


def _take_numbers(
    entry: ImportedCharacter,
    stat: str,
    cell: _Cell,
    reading: Reading,
    left_out: _LeftOut,
    game: Game | None,
) -> None:
    try:
        numbers, aside = numbers_in(stat, cell.value, game)
        if any(entry.stats.get(each) not in (None, value) for each, value in numbers.items()):
            raise _twice(cell)
    except Refusal as refusal:
        entry.unread.append(stat)
        if stat in TITLES and cell.value.lower() not in UNKNOWN:
            reading.doubt(entry.where, refusal)
        else:
            left_out.cell(entry.where, cell.heading, f"{refusal.text} It is left out.")
        return
    entry.stats |= numbers
    if aside:
        words = f"{quoted(cell.value)} is read as {numbers[stat]}, and the rest is left out."
        left_out.cell(entry.where, f"({cell.heading})", words)
    elif stat in TITLES and cell.value == f"+{numbers[stat]}" and not (game and game.layout):
        words = f"{quoted(cell.value)} is read as a score. If it is a modifier, give the score."
        left_out.cell(entry.where, "+", words)
    elif "str_percentile" in numbers and stat == "str":
        words = f"{quoted(cell.value)} is STR 18, with the rest as the stat str_percentile."
        left_out.cell(entry.where, "18/00", words)


@lru_cache(maxsize=1024)
def _stat_for(key: str) -> str | None:
    try:
        return stat_id(key)
    except Refusal:
        return None


def _twice(cell: _Cell) -> Refusal:
    return Refusal(f"{quoted(cell.heading)} is given twice, with different values. Keep one.")
