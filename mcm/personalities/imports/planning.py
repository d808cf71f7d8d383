"""Works out what a file would make of the room's characters, and changes nothing."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from mcm.personalities.characters.lookups import hold_back_a_secret_name
from mcm.personalities.characters.owning import check_may_hide
from mcm.personalities.characters.roster import (
    Character,
    all_characters,
    character_name,
    find_character,
    given_to,
    hidden_away,
    name_key,
    owned_by,
)
from mcm.personalities.characters.wording import is_free_for, keeps, owner_name
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.cells import EMPTY, mark_in_cell, plain
from mcm.personalities.imports.games import check_gaps, game_of
from mcm.personalities.imports.merging import NAME, ROSTER, Merge, mark_of
from mcm.personalities.imports.state import ImportedCharacter, Reading
from mcm.plugin import Member, Refusal, Turn, checked_name, fold, quoted

Slot = tuple[str, bool]
"""A name's key, and whether it is hidden."""


class Step(NamedTuple):
    entry: ImportedCharacter
    was: Character | None
    now: Character

    @property
    def is_a_change(self) -> bool:
        return self.was is None or replace(self.now, imported=self.was.imported) != self.was


def plan(turn: Turn, reading: Reading) -> list[Step]:
    if reading.own:
        return [_own(turn, reading)]
    steps = []
    with turn.speaking_in(None):  # An owner outside a private thread is no stranger.
        members = {fold(member.name): member for member in turn.members()}
    on_file = {(name_key(c.name), c.secret): c for c in all_characters(turn, hidden_too=True)}
    rows = _by_name(reading, on_file)
    for (key, secret), entry in rows.items():
        with blaming(entry.where):
            # A row may hide or show its namesake, unless that one has a row of its own.
            other = None if (key, not secret) in rows else on_file.get((key, not secret))
            was = on_file.get((key, secret)) or other
            now, has_new_owner = _made(turn, entry, _name(reading, entry), was, reading)
            now = replace(now, secret=False)
            if has_new_owner or not now.owner:
                now = _owned(members, now, entry, reading)
            if secret and was:
                check_may_hide(turn, was)
            steps.append(Step(entry, was, hidden_away(now) if secret else now))
    return steps


def _made(
    turn: Turn, entry: ImportedCharacter, name: str, was: Character | None, reading: Reading
) -> tuple[Character, bool]:
    """The character, and whether the file names another owner than the last one did."""
    game = game_of(turn, entry, was)
    if game:
        check_gaps(entry, game, reading, is_new=was is None)
    merge = Merge(turn, entry, replace(was or Character("", "", {}), name=name), reading)
    has_new_owner = merge.is_news("owner")
    follows = mark_in_cell("henchman", entry.fields.get("henchman", ""))
    made = merge.character(game)
    if was and merge.meets_play and replace(made, imported=was.imported) != was:
        reading.meets_play = True
    return made if follows is None else replace(made, henchman=follows), has_new_owner


def _name(reading: Reading, entry: ImportedCharacter) -> str:
    if not (name := reading.name or entry.fields.get("name")):
        raise Refusal("The name is missing.")
    return character_name(name)


def _by_name(reading: Reading, on_file: Collection[Slot]) -> dict[Slot, ImportedCharacter]:
    """Where a row doesn't say, one that is hidden stays so, unless another row is for that one."""
    marked = []
    for entry in reading.entries:
        with blaming(entry.where):
            secret = mark_in_cell("hidden", entry.fields.get("hidden", ""))
            marked.append((entry, _name(reading, entry), secret))
    twins = {name_key(n) for _, n, secret in marked if secret and (name_key(n), False) in on_file}
    rows: dict[Slot, ImportedCharacter] = {}
    for entry, name, secret in marked:
        with blaming(entry.where):
            key = name_key(name)
            if secret is None:
                secret = (key, True) in on_file and key not in twins
            first = rows.setdefault((key, secret), entry)
            if replace(first, where=entry.where) != entry:
                raise Refusal(f"{name} is also in {first.where.lower()}. Keep or rename one.")
    return rows


def _owned(
    members: dict[str, Member], character: Character, entry: ImportedCharacter, reading: Reading
) -> Character:
    owner = plain(entry.fields.get("owner", "")).removeprefix("@")
    if member := members.get(fold(owner)):
        return given_to(character, member)
    if owner.lower() in EMPTY or (character.owner and fold(owner) == fold(character.owner_name)):
        return character
    try:
        owner = checked_name(owner)
    except Refusal:
        # Who `Al Smith` signs in as is not for a file to settle.
        reading.remarks += [
            f"{entry.where}: the player {quoted(owner)} is left out, as that is no account's name. "
            f"*characters give PLAYER {character.name} gives it an owner."
        ] * (not character.owner)
        return character
    reading.remarks.append(
        f"{entry.where}: {owner} is not a member of this room, so {character.name} is kept for "
        "them to /char play. A leader can *characters give it to someone else."
    )
    return replace(character, owner="", owner_name=owner)


def _own(turn: Turn, reading: Reading) -> Step:
    player, (entry, *others) = turn.player, reading.entries
    if others:
        raise Refusal(
            f"The file holds {len(reading.entries)} characters, and /char import takes one. "
            "A leader brings in a party with *characters import."
        )
    with blaming(entry.where):
        was = None if reading.name else _imported_as(turn, entry)
        name = was.name if was else _name(reading, entry)
        was = was or find_character(turn, name, hidden_too=player.leader)
        if was and not keeps(player, was):
            raise _not_theirs(turn, was)
        now, _ = _made(turn, entry, was.name if was else name, was, reading)
        is_hidden = mark_in_cell("hidden", entry.fields.get("hidden", ""))
    if is_hidden and not (was and was.secret):
        raise Refusal("A hidden character comes in by a leader's *characters import.", "not_leader")
    if was is None:
        hold_back_a_secret_name(turn, name, "*characters import hidden keeps it from the players.")
    return Step(entry, was, now if was else given_to(now, player))


def _imported_as(turn: Turn, entry: ImportedCharacter) -> Character | None:
    """One of the sender's that came from a file with this name, and has been renamed since."""
    name, source = entry.fields.get("name", ""), entry.source or ROSTER
    mine = owned_by(turn, turn.player_id)
    if any(name_key(each.name) == name_key(name) for each in mine):
        return None
    renamed = [each for each in mine if each.imported.get(source, {}).get(NAME) == mark_of(name)]
    return renamed[0] if len(renamed) == 1 else None


def _not_theirs(turn: Turn, namesake: Character) -> Refusal:
    if is_free_for(turn.player, namesake):
        whose = f"is in the room's file. /char play {namesake.name} first, to import over it"
    else:
        whose = f"is {owner_name(turn, namesake)}'s"
    fix = '/char import name="Another Name" brings yours in beside it.'
    return Refusal(f"The room's {namesake.name} {whose}. {fix}", "denied", argument="name")
