"""A room's character file: who is in it, who owns whom, and who plays whom."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from mcm.personalities.characters.stats import as_id, counterpart
from mcm.personalities.creatures import Creature
from mcm.personalities.creatures.versions import CREATURE_PARTS
from mcm.plugin import (
    Member,
    Personality,
    Refusal,
    Turn,
    bring_up,
    checked_name,
    fold,
    normalized,
    quoted,
    remembered,
    suggest,
)

characters = Personality("characters", "Play a character")

MOST_IN_ROOM = characters.limit("characters", 1000, "characters in a room")
MOST_OWNED = characters.limit("characters-each", 50, "characters for each member of a room")
MOST_STATS = characters.limit("stats", 120, "stats on a character's sheet")
MOST_ITEMS = characters.limit("items", 200, "items in a character's inventory")
LONGEST_NOTES = characters.limit("note-characters", 4000, "characters in a sheet's notes")
LONGEST_NAME = 40

_NAME_PUNCTUATION = re.compile(r"[ '‘’.,]")


Character = Creature
"""One that is in a room's character file."""

# Kept under OWNER/NAME, so that they go with the account and a name is found without decoding.
SHEETS = characters.state(
    "sheet", Character, undoable=True, shown="on return", parts=CREATURE_PARTS
)
SHEETLESS = characters.state(
    "sheetless",
    Creature,
    undoable=True,
    blank=lambda one: Creature(one.name, "", {}, one.owner),
    shown="on return",
    parts=CREATURE_PARTS,
)
"""Members who play no character, and henchmen who are only a name."""
HIDDEN_SHEETS = characters.state("hidden-sheet", Character, undoable=True, shown="at once")
"""Apart from the others, so that no count, limit or namesake can betray one."""
PLAYING = characters.state("playing", str, shown="on return")
MADE = characters.state("made", int, shown="at once")
_SHELVES = {False: SHEETS, True: HIDDEN_SHEETS}


def character_name(typed: str) -> str:
    """A name as for an account, but it may have several words: `Brother O'Malley`."""
    name = normalized("NFC", " ".join(typed.split()).strip('"“”')[: 4 * LONGEST_NAME])
    if not name[:1].isalpha() or max(len(name), len(name_key(name))) > LONGEST_NAME:
        raise Refusal(
            f"{quoted(name)} can't name a character. "
            f"Start with a letter, and use at most {LONGEST_NAME} characters."
        )
    try:
        checked_name(_NAME_PUNCTUATION.sub("", name))
    except Refusal as refusal:
        raise Refusal(
            f"{quoted(name)} can't name a character. {refusal.text} "
            "A character's may also hold spaces, apostrophes, dots and commas."
        ) from None
    return name.strip()


def name_key(name: str) -> str:
    """Names are compared without their letter case, spaces and punctuation."""
    return _NAME_PUNCTUATION.sub("", fold(name.strip('"“”')))


def all_characters(turn: Turn, *, hidden_too: bool = False) -> list[Character]:
    """The room's character file, by name."""
    everyone = [
        *(HIDDEN_SHEETS.all(turn).values() if hidden_too else ()),
        *SHEETS.all(turn).values(),
    ]
    return sorted(everyone, key=lambda character: name_key(character.name))


def owned_by(turn: Turn, member_id: str) -> list[Character]:
    return list(SHEETS.all(turn, f"{member_id}/").values())


def playing(turn: Turn, member_id: str) -> Character | None:
    """The character that a member plays now."""
    name = PLAYING.get(turn, member_id)
    return None if name is None else SHEETS.get(turn, f"{member_id}/{name}")


def creature_of_member(turn: Turn, member: Member) -> Creature:
    """The character that they play, or else what they have without a sheet."""
    if character := playing(turn, member.id):
        return character
    bare = SHEETLESS.get(turn, member.id) or Creature("", "", {}, member.id)
    return replace(bare, name=member.name)


def reread(turn: Turn, character: Character) -> Character | None:
    return _SHELVES[character.secret].get(turn, slot_of(character))


def refile(turn: Turn, character: Character) -> None:
    """`save`, for a change in play that leaves its name and owner as they are."""
    _SHELVES[character.secret].put(turn, slot_of(character), character)


@remembered
def slots_by_name(turn: Turn, hidden: bool) -> Mapping[str, str]:
    """Where each of the hidden sheets or the others is filed, by its name's key."""
    slots: dict[str, str] = {}
    for slot in _SHELVES[hidden].keys(turn):
        slots.setdefault(slot.partition("/")[2], slot)
    return slots


def keys_holding(turn: Turn, part: str) -> Iterator[str]:
    """The keys of the names, hidden ones aside, that hold this part. Dashes and _ don't count."""
    part, (text, keys) = without_gaps(part), _names_in_one_text(turn)
    line = end = 0
    while part and (at := text.find(part, end)) >= 0:
        line += text.count("\n", end, at)
        end = text.index("\n", at + len(part) - 1)
        yield keys[line]


def without_gaps(key: str) -> str:
    return key.replace("_", "").replace("-", "").replace("\n", "")


@remembered
def _names_in_one_text(turn: Turn) -> tuple[str, list[str]]:
    """A line for each key, since one search of a text is quicker than one of each name."""
    keys = list(slots_by_name(turn, False))
    return "".join(f"{without_gaps(key)}\n" for key in keys), keys


def find_character(turn: Turn, name: str, *, hidden_too: bool = False) -> Character | None:
    """A hidden one goes before a namesake, so that what was meant for it stays unseen."""
    wanted = name_key(name)
    if hidden_too and (hidden := HIDDEN_SHEETS.get(turn, f"/{wanted}")):
        return hidden
    slot = slots_by_name(turn, False).get(wanted)
    return None if slot is None else SHEETS.get(turn, slot)


def character_named(turn: Turn, name: str, *, hidden_too: bool = False) -> Character:
    """The character with this name, or a refusal that suggests near ones."""
    if character := find_character(turn, name, hidden_too=hidden_too):
        return character
    names = [each.name for each in all_characters(turn, hidden_too=hidden_too)]
    part = name_key(name)
    partly = [each for each in names if part and part in name_key(each)][:5]
    near = f" Did you mean {' or '.join(partly)}?" if partly else suggest(name, names)
    shown = name if len(name) <= LONGEST_NAME else quoted(name)
    raise Refusal(f"I don't know {shown}.{near or ' /char list shows them all.'}", "not_found")


def character_meant(turn: Turn, name: str) -> Character:
    """Of those that the sender may know: by its name, its player's, or the start of its own."""
    character = _meant(turn, name)
    bring_up(turn, character.owner)
    return reread(turn, character) or character


def _meant(turn: Turn, name: str) -> Character:
    leads = turn.player.leader
    if character := find_character(turn, name, hidden_too=leads):
        return character
    member = turn.player if fold(name) == "me" else turn.find_member(name.removeprefix("@"))
    if member:
        if character := playing(turn, member.id):
            return character
        raise Refusal(f"{member.name} plays no character. /char list shows them all.", "not_found")
    start = name_key(name)
    begun = [
        shelf.get(turn, slot)
        for shelf in ((SHEETS, HIDDEN_SHEETS) if leads else (SHEETS,))
        for slot in [s for s in shelf.keys(turn) if s.partition("/")[2].startswith(start)][:2]
    ]
    if start and len(begun) == 1 and begun[0]:
        return begun[0]
    return character_named(turn, name, hidden_too=leads)


def controlled(turn: Turn, name: str | None = None) -> Character:
    """The named character if the sender owns it or leads the room; else the one they play."""
    player = turn.player
    if name is None or fold(name) == "player":
        if character := playing(turn, player.id):
            return character
        raise Refusal(
            "You are not playing a character. Make one with /char roll, /char buy or /char new, "
            "or take one with /char play NAME.",
            "not_found",
        )
    character = character_meant(turn, name)
    if character.owner != player.id and not player.leader:
        raise Refusal(f"{character.name} is not yours. Ask its owner or a leader.", "denied")
    return character


def stat_of(character: Character, stat: str) -> int | None:
    """The score, by id or full name. POW, WIS and LK stand in for each other, as do INT and IQ."""
    if (stat := as_id(stat)) == "max_hp":
        return character.max_hp
    found = counterpart(stat, character.stats)
    return None if found is None else character.stats[found]


def save(turn: Turn, character: Character, *, was: Character | None = None) -> Character:
    """File a new character, or the changed form of the one that it `was`."""
    refuse_namesakes(turn, character, was)
    return file_away(turn, character, was)


def refuse_namesakes(turn: Turn, character: Character, was: Character | None) -> None:
    """Only a leader is stopped by a hidden one."""
    name = name_key(character.name)
    if was and (name_key(was.name), was.secret) == (name, character.secret):
        return
    hidden = HIDDEN_SHEETS.get(turn, f"/{name}")
    for namesake in (find_character(turn, name), hidden if hidden and turn.player.leader else None):
        if namesake and not (was and was.key == namesake.key):
            which = "hidden " * namesake.secret + namesake.name
            raise Refusal(f"This room already has a {which}. Choose another name.")


def file_away(turn: Turn, character: Character, was: Character | None) -> Character:
    """`save`, for a caller who knows that no other character has the name."""
    turn.check_limit(MOST_STATS, len(character.stats), "Take one off with /char edit STAT=none.")
    turn.check_limit(MOST_ITEMS, len(character.inventory), "Drop one first.")
    turn.check_limit(LONGEST_NOTES, len(character.notes), "Shorten them.")
    if character.owner and (was is None or was.owner != character.owner):
        owned = len(SHEETS.keys(turn, f"{character.owner}/"))
        turn.check_limit(MOST_OWNED, owned + 1, "/char retire one first.")
    if was is None or was.secret != character.secret:
        filed = _SHELVES[character.secret].count(turn)
        turn.check_limit(MOST_IN_ROOM, filed + 1, "/char retire one first.")
    if was is None:
        series = "hidden" if character.secret else ""
        number = (MADE.get(turn, series) or 0) + 1
        MADE.put(turn, series, number)
        character = replace(character, key=f"{series or 'character'}-{number}")
    elif (slot_of(was), was.secret) != (slot_of(character), character.secret):
        was_played = is_played(turn, was)
        remove(turn, was)
        if was_played and was.owner == character.owner:
            play(turn, character)
    _SHELVES[character.secret].put(turn, slot_of(character), character)
    return character


def given_to(character: Character, member: Member) -> Character:
    return replace(character, owner=member.id, owner_name=member.name)


def hidden_away(character: Character) -> Character:
    """Its `owner_name` stays, and says whose it is once it is shown."""
    return replace(character, owner="", secret=True)


def remove(turn: Turn, character: Character) -> None:
    if is_played(turn, character):
        PLAYING.remove(turn, character.owner)
    _SHELVES[character.secret].remove(turn, slot_of(character))


def play(turn: Turn, character: Character) -> None:
    PLAYING.put(turn, character.owner, name_key(character.name))


def is_played(turn: Turn, character: Character) -> bool:
    return bool(character.owner) and PLAYING.get(turn, character.owner) == name_key(character.name)


def slot_of(character: Character) -> str:
    return f"{character.owner}/{name_key(character.name)}"
