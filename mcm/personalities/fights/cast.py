"""Members, henchmen and monsters as they take part in a fight."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from mcm.personalities.characters import SHEETLESS, Character, playing
from mcm.personalities.characters.roster import HIDDEN_SHEETS, SHEETS, name_key, reread
from mcm.personalities.creatures import SHEET
from mcm.personalities.fights.state import MONSTERS, PLACES, Monster, Place
from mcm.plugin import Member, Outline, Turn, fold, is_present, remembered

MONSTER = "npc:"


class Fighter(Struct, frozen=True):
    id: str
    """Keys their place in the order, and is the roller whose hidden modifiers apply."""
    name: str
    """A member's account, or what players call a monster in sight. `called` words it for a line."""
    owner: str = ""
    """The id of the member who rolls for them, or ""."""
    monster: Monster | None = None
    sheet: Character | None = None
    """A henchman's, if they have one."""

    @property
    def hidden(self) -> bool:
        if self.monster:
            return not self.monster.number
        return self.sheet is not None and self.sheet.secret

    @property
    def typed(self) -> str:
        """The name as one word of a command."""
        return f'"{self.name}"' if " " in self.name else self.name

    @property
    def is_member(self) -> bool:
        return self.id == self.owner


def as_fighter(member: Member) -> Fighter:
    return Fighter(member.id, member.name, member.id)


def with_sheet(character: Character) -> Fighter:
    return Fighter(character.roller_id, character.name, character.owner, sheet=character)


def fighter_for(turn: Turn, character: Character) -> Fighter:
    """The member who plays it, or else the character as a henchman."""
    owner = turn.member(character.owner)
    played = owner and playing(turn, owner.id) == character
    return as_fighter(owner) if owner and played else with_sheet(character)


def monster_id(monster: Monster) -> str:
    """Up to its last colon, it stands for all monsters of the kind."""
    return f"{MONSTER}{fold(monster.kind)[:64]}:{monster.serial}"


def ref_of(name: str, monster: Monster) -> str:
    """A button's `goblin1@17`, which no other monster can come to answer to. For leaders only."""
    return f"{name.replace(' ', '_')}@{monster.serial}"


def numbered(kind: str, number: int) -> str:
    return f"{kind}{'-' * kind[-1].isdigit()}{number}"


def in_outline(fighter: Fighter) -> Fighter:
    """With only as much of their creature as names it, so that no wound changes them."""
    if (sheet := fighter.sheet) is None:
        return fighter
    bare = Character(sheet.name, "", {}, sheet.owner, sheet.key, secret=sheet.secret)
    return replace(fighter, sheet=bare)


def in_full(turn: Turn, fighter: Fighter) -> Fighter:
    """One in outline, with their creature as it is now."""
    if fighter.monster:
        return replace(fighter, monster=MONSTERS.get(turn, fighter.id) or fighter.monster)
    if fighter.sheet:
        return replace(fighter, sheet=reread(turn, fighter.sheet) or fighter.sheet)
    return fighter


def fighter_at(turn: Turn, id: str, name: str) -> Fighter:
    """From the id and name of one in outline, which a `remembered` function can take."""
    if id.startswith(MONSTER):
        return Fighter(id, name, monster=MONSTERS.get(turn, id))
    return _in_the_party(turn, id) or Fighter(id, name, id)


def _monster_in_outline(monster: Monster) -> Monster:
    naming = ("serial", "band", "number", "hidden_as", "really")
    return Monster(monster.name, "", {}, **{each: getattr(monster, each) for each in naming})


_MONSTERS_IN_OUTLINE = Outline(MONSTERS, _monster_in_outline)


def monsters(turn: Turn, *, hidden_too: bool) -> list[Fighter]:
    """Those in sight, by name; then hidden ones, as `ogre` or `goblin#1`, `goblin#2`."""
    return [in_full(turn, each) for each in monsters_in_outline(turn, hidden_too)]


@remembered
def monsters_in_outline(turn: Turn, hidden_too: bool) -> Sequence[Fighter]:
    everyone = _MONSTERS_IN_OUTLINE.all(turn)
    seen = sorted((fold(m.name), m.number, key) for key, m in everyone.items() if m.number)
    fighters = [
        Fighter(key, numbered(everyone[key].name, number), monster=everyone[key])
        for _, number, key in seen
    ]
    if not hidden_too or len(seen) == len(everyone):
        return fighters
    of_kind, so_far = Counter(fold(m.kind) for m in everyone.values()), Counter[str]()
    unseen = sorted((fold(m.kind), m.serial, key) for key, m in everyone.items() if not m.number)
    for kind, _, key in unseen:
        monster = everyone[key]
        so_far[kind] += 1
        name = f"{monster.kind}#{so_far[kind]}" if of_kind[kind] > 1 else monster.kind
        fighters.append(Fighter(key, name, monster=monster))
    return fighters


def party(turn: Turn, *, hidden_too: bool = False) -> list[Fighter]:
    """The members and henchmen who have joined this fight, and are still in the room or thread."""
    found = (_in_the_party(turn, key) for key in _places_of_people(turn))
    return [each for each in found if each and (hidden_too or not each.hidden)]


@remembered
def _places_of_people(turn: Turn) -> Sequence[str]:
    return [key for key in PLACES.keys(turn) if not key.startswith(MONSTER)]


@remembered
def _in_the_party(turn: Turn, key: str) -> Fighter | None:
    owner, _, rest = key.partition("/")
    place = PLACES.get(turn, key)
    if place is None or not is_present(turn, owner):
        return None
    member = turn.member(owner)
    if not rest.startswith(SHEET):
        return Fighter(key, place.name or member.name, owner) if member else None
    sheet = sheet_at(turn, key, place) if member or not owner else None
    return with_sheet(sheet) if sheet else None


def sheet_at(turn: Turn, key: str, place: Place) -> Character | None:
    owner = key.partition("/")[0]
    shelves = (SHEETS,) if owner else (SHEETS, HIDDEN_SHEETS)
    by_name = (shelf.get(turn, f"{owner}/{name_key(place.name)}") for shelf in shelves)
    renamed = (each for shelf in shelves for each in shelf.all(turn, f"{owner}/").values())
    return next((each for each in chain(by_name, renamed) if each and each.roller_id == key), None)


def adventurers(turn: Turn) -> list[Fighter]:
    """What `party` means in a line: the players with their henchmen, in a fight or not.

    Where others play characters, a member with no character, hit points or place is an onlooker.
    A player who has marked henchmen leaves their other characters at home.
    """
    players = {each.id: each for each in turn.members() if not each.leader}
    slots = (slot for slot in SHEETS.keys(turn) if slot.partition("/")[0] in players)
    sheets = list(filter(None, (SHEETS.get(turn, slot) for slot in slots)))
    choosy = {each.owner for each in sheets if each.henchman}
    found = {}
    for sheet in sheets:
        fighter = fighter_for(turn, sheet)
        if fighter.is_member or sheet.henchman or sheet.owner not in choosy:
            found[fighter.id] = fighter
    uses_sheets = bool(found)
    for member in players.values():
        bare = SHEETLESS.get(turn, member.id)
        if not uses_sheets or (bare and bare.hp is not None):
            found[member.id] = as_fighter(member)
    found |= {each.id: each for each in party(turn) if each.owner in players}
    in_play = (f for f in found.values() if not (PLACES.get(turn, f.id) or Place()).out)
    return sorted(in_play, key=lambda f: (fold(players[f.owner].name), not f.is_member, f.name))
