"""Looking spells up, and putting them on a sheet."""

import re
from functools import partial
from heapq import nsmallest

from msgspec.structs import replace

from mcm.personalities.actions.keeping import owners_in, put_actions, rows_for
from mcm.personalities.actions.spellbook import for_a_sheet
from mcm.personalities.bestiary.data import SpellList, SpellReply, SpellRow
from mcm.personalities.bestiary.shelves import bestiary, name_key
from mcm.personalities.bestiary.spells import Grimoire
from mcm.personalities.creatures import action_in_words, action_summary
from mcm.personalities.creatures.options import as_word
from mcm.personalities.fights import creature_of
from mcm.personalities.fights.fighters import whose
from mcm.personalities.phrases import some_of
from mcm.personalities.statblocks import NoBlock, read_file
from mcm.plugin import Body, Refusal, Text, Turn, quoted, spelled, suggest

MOST_LISTED = 20
MOST_AT_ONCE = bestiary.limit("spells-at-once", 30, "spells put on a sheet by one line")
_MOST_NAMED = 8

command = partial(bestiary.command, deed=False)


@command("/spells", example="/spells fire")
def list_spells(turn: Turn, words: Text | None = None) -> None:
    """Search by name for the spells that anyone here can /cast or /spell learn."""
    book = Grimoire(turn)
    found = _search(book, words or "")
    rows = [_row(turn, book, key) for key in _likeliest(found, words or "", MOST_LISTED)]
    lines = [f"{row['name']}: {row['summary']}" for row in rows]
    if more := len(found) - len(rows):
        lines.append(f"…and {more:,} more. /spells WORDS finds them.")
    text = "\n".join(lines) or _no_such_spell(book, words or "").text
    turn.reply(text, SpellList(spells=rows, total=len(found)))


@command("/spell", example="/spell fireball", usage="NAME [who=NAME]")
def show_spell(turn: Turn, name: Text) -> None:
    """Show a spell of the library or the starter set: its words, and what /cast makes of them."""
    book = Grimoire(turn)
    (caster, *_), name = owners_in(turn, name)
    key = _named(book, name)
    spell, row = book.spell(key), _row(turn, book, key)
    action = for_a_sheet(turn, spell.action)
    (button,) = rows_for(turn, caster, replace(creature_of(turn, caster), actions=(action,)))
    lines = [
        f"{spell.name} ({spell.about})" if spell.about else spell.name,
        spell.text,
        f"/cast makes of it: {row['summary']}.",
        *spell.remarks,
    ]
    notation, remarks = action_in_words(action), list(spell.remarks)
    data = SpellReply(**row, action=button, notation=notation, text=spell.text, remarks=remarks)
    reply = turn.reply_secret if caster.monster or caster.hidden else turn.reply
    reply("\n".join(filter(None, lines)), data)


@command("/spell learn", example="/spell learn magic missile, bless", usage="SPELLS [who=NAME]")
def learn(turn: Turn, spells: Text) -> None:
    """Put spells of the library or the starter set on your sheet, so that each has a button."""
    owners, typed = owners_in(turn, spells)
    names = [each for each in re.split("[,;]", typed) if each.strip()]
    if not names:
        raise Refusal("Name the spells, with commas between. /spells lists them.")
    turn.check_limit(MOST_AT_ONCE, len(names), "Split them over several lines.")
    book = Grimoire(turn)
    keys = dict.fromkeys(_named(book, each) for each in names)
    put_actions(turn, owners, [for_a_sheet(turn, book[key]) for key in keys])


@command("/spell add", example="/spell add", usage="[who=NAME]")
def add(turn: Turn, who: Text | None, body: Body) -> None:
    """Put 5e spells on your sheet from their text or JSON, which follows as you copied it.

    Each needs its name, a line such as "3rd-level evocation", and its casting time and duration.
    """
    owners, name = owners_in(turn, who or "")
    try:
        spells = read_file(f"{name}\n{body or ''}").spells
    except NoBlock:
        spells = []
    if not spells:
        raise Refusal(
            'No spell was found. One needs its name, a line such as "3rd-level evocation", and '
            "Casting Time: and Duration:. Or give its numbers yourself: "
            + spelled(
                turn, f"/action add NAME level=3 save=dex damage=8d6{whose(turn, owners[0])}"
            ),
            argument="body",
        )
    turn.check_limit(MOST_AT_ONCE, len(spells), "The host can add more with `mcm library add`.")
    remarks = [f"{each.name}: {remark}" for each in spells for remark in each.remarks]
    put_actions(turn, owners, [for_a_sheet(turn, each.action) for each in spells], remarks)


def _row(turn: Turn, book: Grimoire, key: str) -> SpellRow:
    spell = book.spell(key)
    return SpellRow(
        name=spell.name,
        level=spell.action.level or 0,
        source=book.source(key),
        about=spell.about,
        summary=action_summary(spell.action) + ", text only" * spell.text_only,
        text_only=spell.text_only,
        line=spelled(turn, f"/cast {as_word(spell.name)}"),
    )


def _search(book: Grimoire, words: str) -> list[str]:
    """Those with a word that starts as each of these does. `fire ball` is `fireball` too."""
    wanted = name_key(words).split()
    starts, joined = [f" {word}" for word in dict.fromkeys(wanted)], "".join(wanted)
    found = list(book)
    run_on = [key for key in found if key.replace(" ", "").startswith(joined)]
    for start in starts:
        found = [key for key in found if start in f" {key}"]
    return list(dict.fromkeys((*run_on, *found)))


def _likeliest(keys: list[str], words: str, most: int) -> list[str]:
    wanted = name_key(words).replace(" ", "")
    return nsmallest(most, keys, key=lambda key: (not key.replace(" ", "").startswith(wanted), key))


def _named(book: Grimoire, name: str) -> str:
    """By its name, or by the starts of its words if those fit only one."""
    wanted = name_key(name).replace(" ", "")
    found = _search(book, name) if wanted else []
    found = [key for key in found if key.replace(" ", "") == wanted][:1] or found
    if not found:
        raise _no_such_spell(book, name)
    if found[1:]:
        names = some_of(_likeliest(found, name, len(found)), _MOST_NAMED)
        raise Refusal(f"Which {quoted(name.strip())}? There are {names}.", "not_found")
    return found[0]


def _no_such_spell(book: Grimoire, name: str) -> Refusal:
    if not book:
        return Refusal("No spells come with this game. /action add makes your own.", "not_found")
    near = suggest(name.strip(), (key for key in book if key[0] == name_key(name)[:1]))
    return Refusal(
        f"No spell is called {quoted(name.strip())}.{near} /spells lists them, and /action add "
        "makes your own.",
        "not_found",
    )
