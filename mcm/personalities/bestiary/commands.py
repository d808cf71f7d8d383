"""A room's bestiary: reading stat blocks into it, looking things up and correcting them."""

import re
from functools import partial

from msgspec.structs import replace

from mcm.personalities.actions.readying import ready
from mcm.personalities.actions.state import LONGEST_NAME, MOST_ACTIONS
from mcm.personalities.bestiary.data import BestiaryData, BestiaryList, BestiaryReading
from mcm.personalities.bestiary.finding import Listed, entry_of, exactly, named, search
from mcm.personalities.bestiary.mustering import as_typed
from mcm.personalities.bestiary.shelves import KEPT, bestiary, monster_key, name_key
from mcm.personalities.bestiary.showing import row_in_words, row_of, whole_of, with_its_words
from mcm.personalities.characters.assignments import read_assignments, without_shorthands
from mcm.personalities.creatures import (
    action_named,
    option_in,
    read_action,
    with_action,
    without_action,
    words_of,
)
from mcm.personalities.fights.npc_numbers import changed
from mcm.personalities.statblocks import Entry, read_file
from mcm.personalities.statblocks.reports import entry_in_words
from mcm.plugin import Body, Refusal, Text, Turn, quoted

MOST_KEPT = bestiary.limit("bestiary", 200, "monsters in a room's bestiary")
MOST_AT_ONCE = bestiary.limit("bestiary-paste", 40, "monsters in one paste")
MOST_LISTED = 20
_LONGEST_TITLE = 100
_MOST_WORDS_IN_NAME = 8
_PASTED = re.compile(r'^[^\w"“]|\bAC\b|:')
"""A paste often starts on the command's own line, and then that is no name for it."""
_IN_QUOTES = re.compile(r'["“]([^"“”]+)["”]\s*(.*)', re.DOTALL)
_OF_A_LINE = [re.compile(rf"\b(?:{label}):? ?\S") for label in ("AC", "HD|hp", "ML|Morale|XP")]


def _is_whole(words: str) -> bool:
    """A module's line. If in doubt a paste is waited for, or its later lines would be said."""
    return all(each.search(words) for each in _OF_A_LINE) and not words.rstrip().endswith(
        (",", ";")
    )


command = partial(bestiary.command, secret=True)


@command("*bestiary add", example="*bestiary add", usage="[NAME]", is_whole=_is_whole)
def add(turn: Turn, name: Text | None, body: Body | None) -> None:
    """Read stat blocks into this room's bestiary. They follow, as you copied them.

    It takes 5e's blocks of 2014 or 2024, old-school blocks and lines, and the JSON of 5e-database
    and Open5e, and shows what it understood. *npc add NAME then needs no numbers.
    """
    entries, remarks = _read(turn, name, body)
    ending = f"*npc add {as_typed(entries[0].name)} prepares it; *bestiary edit corrects it."
    _keep(turn, entries, remarks, ending)


@command("*bestiary check", example="*bestiary check", usage="[NAME]", is_whole=_is_whole)
def check(turn: Turn, name: Text | None, body: Body | None) -> None:
    """Show how stat blocks would be read, and keep nothing."""
    entries, remarks = _read(turn, name, body)
    _reply(turn, entries, remarks, "Nothing is kept until you send it to *bestiary add.")


@command("*bestiary list", "*bestiary", "*bestiary search", example="*bestiary list dragon")
def list_monsters(turn: Turn, words: Text | None = None) -> None:
    """List this room's bestiary, or search it, the server's library and the starter set."""
    found = search(turn, words or "")
    own = [each for each in found if each.source == "room"]
    shown = own if own and not words else found[:MOST_LISTED]
    rows = [row_of(entry_of(turn, each), each.source) for each in shown]
    lines = list(map(row_in_words, rows))
    if more := len(found) - len(shown):
        lines.append(f"…and {more:,} more. *bestiary list WORDS finds them.")
    none = "No monster has such a name. *bestiary add reads a stat block."
    turn.reply_secret("\n".join(lines) or none, BestiaryList(monsters=rows, total=len(found)))


@command("*bestiary show", example="*bestiary show goblin")
def show(turn: Turn, name: Text) -> None:
    """Show a monster of the bestiary, the library or the starter set, with all its words."""
    listed = named(turn, name)
    entry = entry_of(turn, listed)
    data = BestiaryReading(monsters=[whole_of(entry, listed.source)], replaces=[], remarks=[])
    turn.reply_secret(with_its_words(entry), data)


@command("*bestiary remove", example="*bestiary remove goblin")
def remove(turn: Turn, name: Text) -> None:
    """Take a monster out of this room's bestiary. Those that were made from it stay."""
    listed = _by_whole_name(turn, name)
    if listed is None or listed.source != "room":
        raise Refusal(
            f"This room's bestiary has no {quoted(name)}. *bestiary list shows what it has.",
            "not_found",
        )
    gone = entry_of(turn, listed).name
    KEPT.remove(turn, listed.key)
    turn.tell_leaders(f"Out of the bestiary: {gone}.", BestiaryData(kind="bestiary", names=[gone]))


@command(
    "*bestiary edit",
    example="*bestiary edit goblin ac=5 resist=fire",
    usage="NAME STAT=N|STAT=none… [resist=TYPES]",
)
def edit(turn: Turn, name: Text) -> None:
    """Correct the numbers and defences of a monster in the bestiary.

    One from the server's library or the starter set is first copied into this room.
    """
    entry, rest = _entry_first(turn, name)
    strays, changes = read_assignments(turn, rest, lambda word: False)
    if strays or not changes:
        raise Refusal("After the name, write changes like ac=5, hp=30 or resist=fire,cold.")
    creature = changed(
        turn, entry.creature, without_shorthands(turn, changes, entry.creature.stats)
    )
    hit_dice = entry.hit_dice if creature.hp is None else ""
    _keep(turn, [replace(entry, creature=creature, hit_dice=hit_dice)], [])


@command(
    "*bestiary action",
    example="*bestiary action goblin spit attack=+4 damage=1d4[acid]",
    usage="NAME ACTION OPTIONS|none",
)
def set_action(turn: Turn, name: Text) -> None:
    """Give a monster of the bestiary an action, in place of any with that name.

    /help action add has the options. The word none takes the action away.
    """
    entry, rest = _entry_first(turn, name)
    words, creature = words_of(rest), entry.creature
    takes_away = [each.lower() for each in words[-1:]] == ["none"]
    count = next((at for at, word in enumerate(words) if option_in(word)), len(words) - takes_away)
    title = " ".join(words[:count])
    if not title or count == len(words):
        raise Refusal("After the monster, give the action's name and its options, or none.")
    old = action_named(creature.actions, title)
    if takes_away and count == len(words) - 1:
        if old is None:
            raise Refusal(f"{entry.name} has no action {quoted(title)}.", "not_found")
        creature = without_action(creature, old)
    else:
        turn.check_limit(LONGEST_NAME, len(title), "Shorten it.")
        action = read_action(old.name if old else title, words[count:])
        creature = with_action(creature, replace(action, text=action.text or (old or action).text))
        turn.check_limit(MOST_ACTIONS, len(creature.actions), "Remove one first.")
        ready(turn, creature, action)
    for each in creature.actions:
        if lacking := [step for step in each.steps if not action_named(creature.actions, step)]:
            raise Refusal(
                f"{each.name} would lack its step {quoted(lacking[0])}. Change that first."
            )
    remarks = tuple(
        each for each in entry.remarks if not old or not each.startswith(f"{old.name}:")
    )
    _keep(turn, [replace(entry, creature=creature, remarks=remarks)], [])


def _read(turn: Turn, name: str | None, body: str | None) -> tuple[list[Entry], list[str]]:
    name, text = name or "", body or ""
    name, text = ("", f"{name}\n{text}") if _PASTED.search(name) else (name.strip('"“”'), text)
    try:
        reading = read_file(text, name)
    except Refusal as refusal:
        raise Refusal(f"{refusal.text} Nothing was kept.", refusal.code, argument="body") from None
    if any(len(each.name) > _LONGEST_TITLE for each in reading.monsters):
        raise Refusal(f"A monster's name can have {_LONGEST_TITLE} characters.", "too_large")
    if not reading.monsters:
        raise Refusal("These are spells, which the server's host adds with `mcm library add`.")
    entries = list({name_key(each.name): each for each in reading.monsters}.values())
    turn.check_limit(MOST_AT_ONCE, len(entries), "The host can add more with `mcm library add`.")
    twice = len(reading.monsters) - len(entries)
    return entries, [*reading.remarks, *["Of two with one name, the later counts."] * bool(twice)]


def _entry_first(turn: Turn, typed: str) -> tuple[Entry, str]:
    """The monster with the longest name that the line starts with, and the rest of the line.

    Quotes end the name, so that the goblin can be given a "boss strike".
    """
    if (found := _IN_QUOTES.fullmatch(typed)) and (listed := _by_whole_name(turn, found[1])):
        return entry_of(turn, listed), found[2]
    words = typed.split(maxsplit=_MOST_WORDS_IN_NAME)
    for count in range(min(len(words), _MOST_WORDS_IN_NAME), 0, -1):
        name = " ".join(words[:count])
        if "=" not in name and (listed := exactly(turn, name)):
            return entry_of(turn, listed), " ".join(words[count:])
    raise Refusal(
        f"{quoted(typed)} starts with no monster's whole name. *bestiary list shows them.",
        "not_found",
    )


def _by_whole_name(turn: Turn, name: str) -> Listed | None:
    """A long name is listed cut short, and what is listed must do."""
    return exactly(turn, name) or next(
        (
            each
            for each in search(turn, name)[:MOST_LISTED]
            if name_key(as_typed(entry_of(turn, each).name)) == name_key(name)
        ),
        None,
    )


def _keep(turn: Turn, entries: list[Entry], remarks: list[str], ending: str = "") -> None:
    _reply(turn, entries, remarks, ending)
    for entry in entries:
        for key in _namesakes(turn, entry):
            KEPT.remove(turn, key)
        KEPT.put(turn, monster_key(entry), entry)
    turn.check_limit(MOST_KEPT, KEPT.count(turn), "*bestiary remove some first.")
    names = [each.name for each in entries]
    turn.tell_leaders(
        f"In the bestiary: {', '.join(names)}.", BestiaryData(kind="bestiary", names=names)
    )


def _reply(turn: Turn, entries: list[Entry], remarks: list[str], ending: str) -> None:
    replaces = [each.name for each in entries if _namesakes(turn, each)]
    lines = [*map(entry_in_words, entries), *remarks, *[ending] * bool(ending)]
    lines += [f"This takes the place of the bestiary's {', '.join(replaces)}."] * bool(replaces)
    monsters = [whole_of(each, "room") for each in entries]
    data = BestiaryReading(monsters=monsters, replaces=replaces, remarks=remarks)
    turn.reply_secret("\n".join(lines), data)


def _namesakes(turn: Turn, entry: Entry) -> list[str]:
    return KEPT.keys(turn, f"{name_key(entry.name)}/")
