"""Sheets as other rules meet them: `@str` in dice, tags for hidden modifiers, and names."""

from collections.abc import Iterator

from mcm.personalities.characters.derived import number_of, why_no_number
from mcm.personalities.characters.roster import (
    HIDDEN_SHEETS,
    SHEETS,
    characters,
    creature_of_member,
    find_character,
    is_played,
    name_key,
)
from mcm.personalities.characters.stats import find_game, stand_ins
from mcm.personalities.creatures import VITALS, Creature
from mcm.plugin import (
    DICE_HINTS,
    DICE_NAMES,
    GAME,
    NAME_HINTS,
    PLAYED_BY,
    SECRET_NAMES,
    TAGS,
    Outline,
    Tag,
    Turn,
    remembered,
)

# An extra stat may have one of these names, but must not change what the tag means.
_OTHER_ROLLS = ("init", "thac0", "damage", "save", "check")


@characters.provides(DICE_NAMES)
def stat_in_dice(turn: Turn, word: str) -> str | None:
    if not word.startswith("@"):
        return None
    creature = creature_of_member(turn, turn.player)
    value = number_of(turn, creature, _own_stat(creature, word))
    return None if value is None else str(value)


@characters.provides(DICE_HINTS)
def how_to_get_a_stat(turn: Turn, word: str) -> str | None:
    if not word.startswith("@"):
        return None
    creature = creature_of_member(turn, turn.player)
    if "|" in (stat := _own_stat(creature, word)):
        return "Only the sheet of the character that you play is read."
    return why_no_number(turn, creature, stat)


def _own_stat(creature: Creature, word: str) -> str:
    """`@oda|str`, from Roll20's `@{Oda|strength}`, is `str` to the one who plays Oda."""
    whose, _, stat = word[1:].rpartition("|")
    return stat if whose and name_key(whose) == name_key(creature.name) else word[1:]


@characters.provides(PLAYED_BY)
def player_of(turn: Turn, name: str) -> str | None:
    character = find_character(turn, name)
    is_in_play = character and is_played(turn, character) and turn.member(character.owner)
    return character.owner if character and is_in_play else None


@characters.provides(SECRET_NAMES)
def hidden_names(turn: Turn) -> list[str]:
    return [each.name for each in HIDDEN_SHEETS.all(turn).values()]


def hold_back_a_secret_name(turn: Turn, words: str, fix: str) -> None:
    """For a leader's words that the room would hear, and that start with such a name."""
    hooks = turn.provided(SECRET_NAMES) if turn.player.leader else ()
    first = name_key(words[:100].partition(" ")[0])
    for name in (each for hook in hooks for each in hook(turn)):
        if first and first == name_key(name.partition(" ")[0]):
            turn.hold_back(f"{name} is a secret, and the room would hear this. {fix}")
            return


@characters.provides(NAME_HINTS)
def whose_character(turn: Turn, name: str) -> str | None:
    character = find_character(turn, name)
    if character is None:
        near = _holding(turn, name)
        return f"Did you mean {' or '.join(near[:3])}?" if near else None
    if owner := turn.member(character.owner):
        return f"{character.name} is {owner.name}'s character; name {owner.name} instead."
    return f"{character.name} is a character that no member owns. /who lists the members."


def _holding(turn: Turn, part: str) -> list[str]:
    """The names that it is a part of: `Mira` and `Mira Vale` are in Mira Vale the Bold."""
    key = name_key(part)
    slots = [slot for slot in SHEETS.keys(turn) if len(key) > 2 and key in slot.partition("/")[2]]
    names = [sheet.name for slot in slots[:20] if (sheet := SHEETS.get(turn, slot))]
    return [name for name in names if key in _parts(name)]


def _parts(name: str) -> set[str]:
    """Its beginnings, and each word of it that is a proper name, as `the` is not."""
    words = name.split()
    beginnings = ("".join(words[:count]) for count in range(1, len(words)))
    return {name_key(each) for each in (*beginnings, *(w for w in words if not w.islower()))}


_STAT_NAMES = Outline(SHEETS, lambda character: character.stats.keys() - set(VITALS))


@remembered
def _stats_on_sheets(turn: Turn) -> list[str]:
    return sorted({stat for stats in _STAT_NAMES.all(turn).values() for stat in stats})


@characters.provides(TAGS)
def stats_as_tags(turn: Turn) -> Iterator[Tag]:
    """No vitals, as a wound would show in the public list."""
    game = find_game(turn, GAME.get(turn) or "dnd")
    for stat in dict.fromkeys([*(game.characteristics if game else ()), *_stats_on_sheets(turn)]):
        if stat not in _OTHER_ROLLS:
            yield Tag(stat)


def tags_of(stat: str) -> tuple[str, ...]:
    """With its stand-ins, so that asking for POW does not dodge a curse on WIS."""
    return () if stat in _OTHER_ROLLS else stand_ins(stat)
