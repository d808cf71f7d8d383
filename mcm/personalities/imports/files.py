"""Unpacks a file, holds it to the limits, and hands it to the reader of its kind."""

import base64
import binascii
import json
import re
import zlib

from mcm.personalities.characters.records import FileRow, json_in, read_records
from mcm.personalities.characters.roster import MOST_IN_ROOM
from mcm.personalities.homesheets import MARKS, HomeSheet, read_home_sheet
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.entries import read_entries, tidy_names
from mcm.personalities.imports.state import DEEPEST, MOST_UNPACKED, MOST_VALUES, Reading
from mcm.personalities.imports.whole import entry_of
from mcm.plugin import Refusal, Turn

MOST_SHEETS = 20
"""From other tools, in one file."""

# Every gzip file starts with the same three bytes.
_PACKED = re.compile(r"\s*+H4sI[A-Za-z0-9+/=\s]{16,}+")
_GZIP = 16 + zlib.MAX_WBITS
_SHRINK = "Delete what the character doesn't use, or split the file."
_DAMAGED = "The packed file is damaged or cut short, or is not UTF-8. Send it again."
_CHARACTER_WORK = 20


def read_file(turn: Turn, body: str, reading: Reading) -> None:
    text = _unpacked(turn, body) if _PACKED.fullmatch(body) else body
    turn.foresee(len(text) * _CHARACTER_WORK)
    turn.check_limit(MOST_UNPACKED, len(text), _SHRINK)
    bare = json_in(text.removeprefix("\ufeff"))
    values = sum(map(text.count, ",[{" if bare else ",;\t|\n"))
    turn.check_limit(MOST_VALUES, values, _SHRINK)
    if bare and (sheets := _home_sheets(turn, bare)):
        reading.entries += [entry_of(turn, each, reading) for each in sheets]
        tidy_names(reading)
        return
    records: list[FileRow] = []
    cells = 0
    for record in read_records(text):
        records.append(record)
        cells += len(record.cells)
        turn.check_limit(MOST_IN_ROOM, len(records), "Split the file between rooms.")
        turn.check_limit(MOST_VALUES, cells, _SHRINK)
    read_entries(turn, records, reading)


def _unpacked(turn: Turn, body: str) -> str:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        content = unpacker.decompress(base64.b64decode(body), turn.limit(MOST_UNPACKED) + 1)
        turn.check_limit(MOST_UNPACKED, len(content), _SHRINK)
        if not unpacker.eof or unpacker.unused_data:
            raise Refusal(_DAMAGED)
        return str(content, "utf-8-sig")
    except (binascii.Error, zlib.error, ValueError):
        raise Refusal(_DAMAGED) from None


def _home_sheets(turn: Turn, text: str) -> list[HomeSheet]:
    """Empty if it is a roster, or faulty JSON, of which the roster's reader names the place."""
    try:
        # Each call of the hook lets the event loop's thread have its turn.
        decoded = json.loads(text, object_hook=lambda each: each, strict=False)
    except RecursionError:
        raise _too_deep(turn) from None
    except ValueError:
        return []
    _check_depth(turn, decoded)
    if not any(mark in text for mark in MARKS):
        return []
    if not isinstance(decoded, list):
        return [sheet] if (sheet := read_home_sheet(decoded)) else []
    sheets: list[HomeSheet] = []
    for number, each in enumerate(decoded, start=1):
        with blaming(f"Entry {number}"):
            if (sheet := read_home_sheet(each)) is None and not sheets:
                return []
            if sheet is None or number > MOST_SHEETS:
                raise Refusal(f"A file of whole sheets can hold {MOST_SHEETS}, and nothing else.")
            sheets.append(sheet)
    return sheets


def _check_depth(turn: Turn, decoded: object) -> None:
    level = [decoded]
    for _ in range(turn.limit(DEEPEST) + 1):
        held = [each for each in level if isinstance(each, dict | list)]
        if not held:
            return
        level = [p for each in held for p in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep(turn)


def _too_deep(turn: Turn) -> Refusal:
    return Refusal(
        f"The JSON is nested too deeply: the limit is {turn.limit(DEEPEST)} levels. "
        "Give a character, or a list of them.",
        "too_large",
    )
