"""What a line calls a fighter, and which fighter one name means."""

from collections.abc import Sequence

from mcm.personalities.characters import Character, playing
from mcm.personalities.characters.roster import character_name
from mcm.personalities.fights.cast import (
    MONSTER,
    Fighter,
    as_fighter,
    fighter_for,
    monster_id,
    monsters,
    numbered,
    party,
    with_sheet,
)
from mcm.personalities.fights.directory import MOST_OFFERED, Directory, Found
from mcm.personalities.fights.state import PLACES, Place
from mcm.plugin import Refusal, Turn, bring_up, check_present, fold, quoted, suggest

__all__ = [
    "MONSTER",
    "Fighter",
    "as_fighter",
    "fighter_for",
    "monster_id",
    "monsters",
    "numbered",
    "party",
    "with_sheet",
]

_HENCHMAN = "henchman:"
_QUOTES = '"“”„'


def character_of(turn: Turn, fighter: Fighter) -> Character | None:
    return playing(turn, fighter.id) if fighter.is_member else fighter.sheet


def may_act_for(turn: Turn, fighter: Fighter) -> bool:
    return turn.player.leader or fighter.owner == turn.player.id


def called(turn: Turn, fighter: Fighter) -> str:
    """`Brakka (fay)` for a member who plays a character; else `fay`, `Rolf` or `goblin1`."""
    character = _played_openly(turn, fighter)
    return f"{character} ({fighter.name})" if character else fighter.name


def subject(turn: Turn, fighter: Fighter) -> str:
    """The name that opens a roll's line. It shows who rolled for someone else."""
    if fighter.monster or fighter.id == turn.player_id:
        return called(turn, fighter)
    if character := _played_openly(turn, fighter):
        return f"{character} ({fighter.name}, by {turn.player.name})"
    return f"{fighter.name} (by {turn.player.name})"


def whose(turn: Turn, fighter: Fighter) -> str:
    """What ends a hinted command, so that it is for the same creature."""
    return "" if fighter.id == turn.player_id else f" who={fighter.typed}"


def _played_openly(turn: Turn, fighter: Fighter) -> str:
    character = playing(turn, fighter.id) if fighter.is_member else None
    if character is None or fold(character.name) == fold(fighter.name):
        return ""
    return character.name


def all_called(turn: Turn, fighters: Sequence[Fighter]) -> str:
    """`Brakka (fay), Rolf and goblin1`."""
    return _listed([called(turn, each) for each in fighters[:MOST_OFFERED]], len(fighters))


def names_of(fighters: Sequence[Fighter]) -> str:
    """By `name`, which is all there is to a monster's. People are `all_called`."""
    return _listed([each.name for each in fighters[:MOST_OFFERED]], len(fighters))


def _listed(names: list[str], count: int) -> str:
    if count > len(names):
        names.append(f"{count - len(names)} more")
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def which(turn: Turn, name: str, fighters: Sequence[Fighter], more: str = "") -> Refusal:
    offered = [called(turn, each) + " (hidden)" * each.hidden for each in fighters[:MOST_OFFERED]]
    return Refusal(f"Which {name}? Name one of {_listed(offered, len(fighters))}{more}.")


def certain(directory: Directory, name: str, found: Found | None) -> Found:
    """What was found, if it leaves no doubt."""
    if found is None:
        raise directory.unknown(name)
    if found.missing:
        nobody = "There is no monster" if directory.only_monsters else "Nobody here is named"
        here = names_of(found.fighters)
        raise Refusal(f"{nobody} {quoted(found.missing)}. Did you mean {here}?", "not_found")
    if len(found.fighters) > 1 and not found.together:
        if not found.kind:
            raise which(directory.turn, name, found.fighters)
        if not directory.only_monsters:
            raise which(directory.turn, name, found.fighters, f", or write {found.kind} in full")
    for each in found.fighters:
        check_present(directory.turn, each.owner, each.name)
        if not (found.together or each.monster):
            bring_up(directory.turn, each.owner)
    return found


def look_up(turn: Turn, name: str) -> Found:
    directory, name = Directory(turn), name.strip().strip(_QUOTES)
    return certain(directory, name, directory.find(name))


def fighters_named(turn: Turn, name: str) -> list[Fighter]:
    """One fighter, a range or all monsters of a kind."""
    return look_up(turn, name).fighters


def fighter_named(turn: Turn, name: str) -> Fighter:
    directory, name = Directory(turn), name.strip().strip(_QUOTES)
    return just_one(directory, name, directory.find(name))


def just_one(directory: Directory, name: str, found: Found | None) -> Fighter:
    if found and len(found.fighters) > 1 and not found.missing:
        raise which(directory.turn, name, found.fighters)
    return certain(directory, name, found).fighters[0]


def roller_named(turn: Turn, who: str | None, *, may_be_new: bool = False) -> Fighter:
    """The sender, or the henchman that `who=` names. A new name makes a henchman with no sheet."""
    if who is None or fold(who) == "player":
        return as_fighter(turn.player)
    directory, who = Directory(turn), who.strip().strip(_QUOTES)
    found = directory.find(who)
    if may_be_new and _is_new(directory, who, found):
        name = character_name(who)
        return Fighter(f"{turn.player_id}/{_HENCHMAN}{fold(name)[:64]}", name, turn.player_id)
    fighter = just_one(directory, who, found)
    if not may_act_for(turn, fighter):
        raise Refusal(f"{called(turn, fighter)} is not yours to roll for.", "denied")
    return fighter


def _is_new(directory: Directory, who: str, found: Found | None) -> bool:
    """A start stands only for someone whom the sender could be rolling initiative for."""
    if found and found.exact:
        return False
    turn = directory.turn
    meant = [each for each in found.fighters if may_act_for(turn, each)] if found else []
    # Announcing a henchman would all but name the monster that was meant.
    unseen = [m.monster.kind for m in directory.monsters if m.monster and m.hidden]
    near = suggest(who, unseen)
    if hidden := [each for each in meant if each.hidden]:
        near = near or f" Did you mean {names_of(hidden)}?"
    if near:
        raise Refusal(
            f"Nobody here is named {quoted(who)}.{near} Roll for a monster with *ri; "
            "a henchman with so like a name needs a sheet, from /char new.",
            "not_found",
            argument="who",
        )
    places = (PLACES.get(turn, each.id) or Place() for each in meant if not each.monster)
    if any(place.initiative is None for place in places):
        return False
    if meant:
        turn.hold_back(f"{who} would be a new henchman, not {all_called(turn, meant)}.")
    return True
