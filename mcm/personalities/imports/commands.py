"""The two commands that take a file, and the question that they may ask."""

import re
import zlib
from functools import partial

import msgspec

from mcm.personalities.characters.roster import Character
from mcm.personalities.characters.wording import answer
from mcm.personalities.creatures.options import Options
from mcm.personalities.imports.data import ImportQuestion
from mcm.personalities.imports.files import read_file
from mcm.personalities.imports.filing import Proposal, all_or_nothing, carry_out, propose
from mcm.personalities.imports.state import MOST_SENT, WAITING, Reading, imports
from mcm.personalities.stale import check_at
from mcm.plugin import Body, Refusal, Text, Turn, spelled

_OWN, _PARTY = "/char import", "*characters import"
_SWITCHES = ("yes", "no", "now", "ask", "overwrite", "henchman")
_SPELLINGS = {"y": "yes", "n": "no", "confirm": "yes", "cancel": "no", "as": "name"}
_ANSWER = re.compile(r"\s*(?:yes|y|confirm|no|n|cancel)(?: +at=\S+)?\s*", re.IGNORECASE)
_LINK = re.compile(r"\s*<?(?:https?://|www\.|ddb\.ac|dndbeyond\.com)", re.IGNORECASE)
_KEPT = "Wounds, spent counters, effects and what was gained in play are kept."


def _needs_no_paste(words: str) -> bool:
    is_json = words.lstrip().startswith(("{", "[")) and words.rstrip().endswith(("}", "]"))
    return is_json or bool(_ANSWER.fullmatch(words[:100]) or _LINK.match(words))


command = partial(
    imports.command, deed=False, secret=True, is_whole=_needs_no_paste, body_limit=MOST_SENT
)


@command(_OWN, example=_OWN, usage="[now|yes|no] [overwrite] [henchman] [name=NAME]")
def import_own(turn: Turn, words: Text | None, file: Body | None) -> None:
    """Bring your character from D&D Beyond, Foundry or Avrae. Its JSON follows.

    If you have it already, you are shown what would change, and you answer `yes` or `no`. With
    `now` you are not asked. Wounds and gains from play are kept, but `overwrite` drops the gains.
    """
    _import(turn, _OWN, words or "", file)


@command(
    _PARTY,
    example=_PARTY,
    usage="[ask|now|yes|no] [overwrite] [hidden] [henchman] [owner=PLAYER] [name=NAME]",
)
def import_party(turn: Turn, words: Text | None, file: Body | None) -> None:
    """Add the characters of a roster, or whole 5e sheets, given as the body. Namesakes are updated.

    A roster is a table with a column of names and a column for each stat. It may also have the
    columns owner, game and hidden. With `ask`, you are asked before any sheet changes. Without it,
    a plain text client is still asked before a sheet changes that play has changed too.
    """
    _import(turn, _PARTY, words or "", file)


def _import(turn: Turn, line: str, words: str, file: str | None) -> None:
    if _LINK.match(words):
        raise Refusal(
            "The server fetches nothing, so it needs the file itself. For D&D Beyond, save "
            "character-service.dndbeyond.com/character/v5/character/ID, where ID is the number in "
            f"your sheet's address. Then drop that on the page's sheet, or paste it after {line}."
        )
    if words.startswith(("{", "[")):
        words, file = "", f"{words}\n{file or ''}"
    own, key = line == _OWN, f"{turn.player_id}/{'own' if line == _OWN else 'party'}"
    values, switches = ("name", "at", *["owner"] * (not own)), (*_SWITCHES, *["hidden"] * (not own))
    said = Options(words, values, switches, _SPELLINGS)
    if len(said.keys() & {"yes", "no", "now", "ask"}) > 1 or (file and "no" in said):
        raise Refusal("Give only one of ask, now, yes and no, and no file with no.")
    if file is None:
        _take_answer(turn, line, key, said)
        return
    is_told = bool(said.keys() & {"yes", "now"})
    is_a_person = own or "ask" in said
    asks = not is_told and (is_a_person or turn.in_text)
    reading = Reading(asks or is_told, overwrite="overwrite" in said, own=own)
    with all_or_nothing():
        read_file(turn, file, reading)
        settle(turn, reading, said)
        proposal = propose(turn, reading)
    # Over a text connection, it may be a person or a script.
    may_be_a_script = not is_a_person and not reading.overwrite and proposal.is_routine
    if asks and proposal.is_worth_asking and not may_be_a_script:
        _ask(turn, line, key, reading, proposal)
    else:
        _go_ahead(turn, key, proposal)


def settle(turn: Turn, reading: Reading, said: dict[str, str]) -> None:
    """What the sender says holds for every character of the file."""
    reading.name = said.get("name", "")
    if reading.name and reading.entries[1:]:
        raise Refusal("name= is for a file that holds one character.", argument="name")
    fields: dict[str, str] = {mark: "yes" for mark in ("hidden", "henchman") if mark in said}
    if "owner" in said:
        fields["owner"] = turn.member_named(said["owner"]).name
    for entry in reading.entries:
        entry.fields |= fields


def _ask(turn: Turn, line: str, key: str, reading: Reading, proposal: Proposal) -> None:
    WAITING.put(turn, key, reading)
    yes, no = (spelled(turn, f"{line} {word}") for word in ("yes", "no"))
    data, at = proposal.as_data(), f"at={_mark(reading)}"
    data["question"] = ImportQuestion(yes=f"{yes} {at}", no=f"{no} {at}")
    kept = [_KEPT] * (bool(data["updated"]) and not reading.overwrite)
    lines = [*proposal.question(), *kept, f"{yes} goes ahead, and {no} drops the file."]
    answer(turn, _all_in(proposal), "\n".join(lines), data)


def _take_answer(turn: Turn, line: str, key: str, said: dict[str, str]) -> None:
    if not said.keys() & {"yes", "no"}:
        raise Refusal(f"The file is missing. It goes on the lines after {line}.", argument="file")
    if (reading := WAITING.get(turn, key)) is None:
        raise Refusal(
            f"No import of yours waits for an answer. {line} now takes a file without asking.",
            "not_found",
        )
    check_at(said.get("at"), _mark(reading), "Another file waits for your answer.")
    if "no" in said:
        WAITING.remove(turn, key)
        turn.reply("The file is dropped. Nothing was imported.")
        return
    with all_or_nothing():
        proposal = propose(turn, reading)
    _go_ahead(turn, key, proposal)


def _go_ahead(turn: Turn, key: str, proposal: Proposal) -> None:
    if WAITING.keys(turn, key):
        WAITING.remove(turn, key)
    with all_or_nothing():
        summary = carry_out(turn, proposal)
    answer(turn, _all_in(proposal), "\n".join([summary, *proposal.details()]), proposal.as_data())


def _all_in(proposal: Proposal) -> list[Character]:
    return [each for step in proposal.steps for each in (step.was, step.now) if each]


def _mark(reading: Reading) -> int:
    return zlib.crc32(msgspec.json.encode(reading))
