"""Checks an export's rolls against the keys in it. docs/building/verifier.md gives the steps."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

from mcm.core.catalog import installed_personalities
from mcm.core.engine.hooks import THROWS, Throw
from mcm.core.engine.rulebook import Rulebook
from mcm.core.model.events import Data, Line, handle
from mcm.core.rolls.data import UnsealData
from mcm.core.rolls.seals import KINDS, MARK_DIGITS, hash_of, unseal_words
from mcm.dice import DiceError
from mcm.transcripts import rerolling
from mcm.transcripts.decks import Run, checked_runs
from mcm.transcripts.reading import Logged

_HEX_256 = re.compile("[0-9a-f]{64}")
_DAMAGE = (LookupError, RecursionError, TypeError, AttributeError, ValueError, DiceError)


@dataclass
class Key:
    kind: str
    hash: str
    secret: str | None = None
    count: int | None = None
    rolls: dict[int, Logged] = field(default_factory=dict)
    last_n: int = 0
    lifted: dict[int, Data] = field(default_factory=dict)
    announced: int = 0
    """The id of the event with the hash."""

    def roll_named(self, n: int) -> str:
        return f"{self.kind} roll {n} of key {self.hash[:MARK_DIGITS]}"


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """open and veiled: matched; by_word: of the veiled, outcome not worked out; own_dice: die
    not checked; sealed: key not published; unsealed: made with no key. Moves of cards are
    counted under `cards_` and the standing of their run."""
    keys: dict[str, Key] = field(default_factory=dict)
    runs: list[Run] = field(default_factory=list)

    def accuse(self, entry: Logged, what: str, fault: str) -> None:
        line = entry.text.partition("\n")[0][:200]
        self.faults.append(f"Event {entry.id} ({handle(entry.id)}), {what}: {fault}\n    {line}")


def verify(entries: list[Logged]) -> Report:
    report, throws = Report(), Rulebook(installed_personalities()).provided(THROWS)
    unmarked: list[Logged] = []
    newest = 0
    for entry in entries:
        if entry.seal:
            _note_roll(report, entry, in_order=entry.id > newest)
        elif entry.type == "roll" and (entry.data or {}).get("kind") != "unseen":
            unmarked.append(entry)
        elif entry.type == "info":
            try:
                _note_announcement(report, entry, entry.data or {})
            except _DAMAGE:
                report.accuse(entry, "an announcement", "its data is damaged")
        newest = entry.id
    if not report.keys:
        report.faults.append("No key's hash is announced in it. Export the room from its start.")
    for key in report.keys.values():
        _find_missing(report, key, unmarked)
        for n, roll in key.rolls.items():
            _check_roll(report, key, n, roll, throws)
    report.counts["unsealed"] = len(unmarked)
    report.runs = checked_runs(entries)
    for run in report.runs:
        if run.fault:
            report.accuse(run.fault[0], f"the deck {run.deck}", run.fault[1])
        else:
            report.counts[f"cards_{run.standing}"] += len(run.moves)
    return report


def _note_announcement(report: Report, entry: Logged, data: Data) -> None:
    keys = report.keys
    if data.get("kind") == "seal":
        for kind, digest in data["hashes"].items():
            if kind not in KINDS or not _HEX_256.fullmatch(digest) or digest not in entry.text:
                raise ValueError
            keys.setdefault(digest[:MARK_DIGITS], Key(kind, digest, announced=entry.id))
    elif data.get("kind") == "lifted":
        for roll in data["rolls"]:
            if key := keys.get(roll["key"]):
                key.lifted[roll["n"]] = roll
    elif data.get("kind") == "unseal":
        key = keys.get(data["hash"][:MARK_DIGITS])
        if key is None:
            report.accuse(entry, "a key", "its hash was not announced before")
        elif not _HEX_256.fullmatch(data["key"]) or hash_of(data["key"]) != key.hash:
            report.accuse(entry, "a key", "it does not have the hash that was announced")
        elif not isinstance(data["count"], int) or entry.text != _announcing(data):
            report.accuse(entry, "a key", "its words or its count of rolls were changed")
        else:
            key.secret, key.count = data["key"], data["count"]


def _announcing(unsealed: Data) -> str:
    return Line(unseal_words(cast(UnsealData, unsealed))).form("info").text


def _note_roll(report: Report, roll: Logged, in_order: bool) -> None:
    mark = roll.seal
    assert mark is not None
    key = report.keys.get(mark.key)
    if key is None or key.kind != mark.kind or roll.id <= key.announced:
        report.accuse(roll, "a roll", "its key's hash was not announced before it")
        return
    what = key.roll_named(mark.n)
    if mark.n in key.rolls:
        first = key.rolls[mark.n].id
        report.accuse(roll, what, f"it is duplicated: event {first} has the same number")
        return
    if key.secret:
        report.accuse(roll, what, "it comes after its key was published")
    elif mark.n <= key.last_n or not in_order:
        report.accuse(roll, what, "it is out of order")
    if mark.n > 0:
        key.rolls[mark.n], key.last_n = roll, mark.n


def _find_missing(report: Report, key: Key, unmarked: list[Logged]) -> None:
    numbers = sorted(n for n in key.rolls if key.count is None or n <= key.count)
    end = [] if key.count is None else [key.count + 1]
    for before, after in pairwise([0, *numbers, *end]):
        if after - before == 1:
            continue
        n, since = before + 1, key.rolls[before].id if before else key.announced
        if stripped := _stripped(key, n, since, unmarked):
            unmarked.remove(stripped)
            report.accuse(stripped, key.roll_named(n), "its seal mark was removed")
            n += 1
        if n < after:
            which = f"{key.roll_named(n).capitalize()} is missing"
            more = f", as are those up to {after - 1}" * (n < after - 1)
            known = key.lifted.get(n, {}).get("id")
            where = f"it was event {known}" if known else f"it came after event {since}"
            report.faults.append(f"{which}{more}: {where}.")


def _stripped(key: Key, n: int, since: int, unmarked: list[Logged]) -> Logged | None:
    """The roll without a mark that stands where roll `n` should."""
    if key.kind == "veiled":
        return next((each for each in unmarked if each.id == key.lifted.get(n, {}).get("id")), None)
    for each in unmarked:
        if key.secret and each.id > since and not rerolling.open_fault(each, key.secret, n):
            return each
    return None


def _check_roll(report: Report, key: Key, n: int, roll: Logged, throws: list[Throw]) -> None:
    if key.secret is None or key.count is None:
        report.counts["sealed"] += 1
        return
    fault, passed = None, [key.kind]
    if n > key.count:
        fault = f"its key made only {key.count} rolls"
    elif key.kind == "open":
        fault = rerolling.open_fault(roll, key.secret, n)
    elif (lifted := key.lifted.get(n)) is None:
        fault = "its key was published, but not what lay behind it"
    else:
        try:
            is_ranked = "thrown" in lifted
            throw = None if is_ranked else rerolling.throw_of(lifted["dice"], throws)
            fault = rerolling.veiled_fault(roll, lifted, throw, key.secret, n)
            if is_ranked:
                passed += ["by_word"] * ("rule" not in lifted["data"])
            elif throw is None:
                passed = ["own_dice"]
            elif not rerolling.due_outcome(lifted["data"] or {}, lifted, throw):
                passed.append("by_word")
        except _DAMAGE:
            fault = "what was published about it is damaged"
    if fault:
        report.accuse(roll, key.roll_named(n), fault)
    else:
        report.counts.update(passed)
