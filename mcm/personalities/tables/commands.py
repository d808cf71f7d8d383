"""Keeping tables, and rolling on them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mcm.dice import DiceError
from mcm.personalities.tables.data import (
    TableData,
    TableRow,
    TablesData,
    TableSecret,
    TablesPanel,
    TableStep,
)
from mcm.personalities.tables.model import Table
from mcm.personalities.tables.modifier import read_modifier
from mcm.personalities.tables.nesting import Checker, Draw
from mcm.plugin import (
    PANELS,
    SECRET_NAMES,
    Line,
    Panel,
    Personality,
    Refusal,
    Sight,
    Turn,
    fold,
    quoted,
    suggest,
    tell_roll,
)

personality = Personality("tables", "Use tables and scenarios")

Access = Literal["open", "closed", "hidden"]

_ROLL_USAGE = "NAME [±N] [who=NAME]"
_MEANINGS = {
    "open": "players can read it and roll on it",
    "closed": "players can roll on it, but not read it",
    "hidden": "players get no sign of it",
}


class Listing(Struct, frozen=True):
    """Kept apart from the entries, so that listing the tables reads none of them."""

    name: str
    access: Access
    summary: str
    nests: frozenset[str]


LISTINGS = personality.state("listing", Listing)
TABLES = personality.state("table", Table)
MOST_TABLES = personality.limit("tables", 100, "tables in a room")


def add_table(
    turn: Turn, name: str, table: Table, access: Access | None = None, preview: Sequence[str] = ()
) -> str:
    """Store a table, or replace one. Returns what the leaders were told."""
    key, old = fold(name), LISTINGS.get(turn, fold(name))
    access = access or (old.access if old else "closed")
    nests = frozenset(fold(inner) for entry in table.entries for inner in entry.tables)
    LISTINGS.put(turn, key, Listing(name, access, table.summary, nests))
    TABLES.put(turn, key, table)
    turn.check_limit(MOST_TABLES, LISTINGS.count(turn))
    checker = Checker(partial(TABLES.get, turn), key)
    checker.check(key)
    for other, listing in LISTINGS.all(turn).items() if old else ():
        if listing.nests:
            checker.check(other)
    told = (
        f"{'Replaced' if old else 'Added'} the table {name}: {table.summary}. "
        f"It is {access}: {_MEANINGS[access]}. Roll in secret with *table roll {name}."
    )
    told = "\n".join([told, *preview])
    turn.tell_leaders(told, TablesData(kind="tables"))
    return told


@personality.command("*table remove", "*table delete", example="*table remove loot", secret=True)
def remove(turn: Turn, name: str) -> None:
    """Remove a table."""
    listing = table_named(turn, name)
    if users := [each.name for each in LISTINGS.all(turn).values() if fold(name) in each.nests]:
        raise Refusal(f"{listing.name} is rolled on by {', '.join(users)}. Change those first.")
    LISTINGS.remove(turn, fold(name))
    TABLES.remove(turn, fold(name))
    turn.tell_leaders(f"Removed the table {listing.name}.", TablesData(kind="tables"))


@personality.command("*table open", example="*table open loot")
def open_table(turn: Turn, name: str) -> None:
    """Let players read a table, and see its die when it is rolled."""
    listing = _set_access(turn, name, "open")
    turn.tell_room(
        f"The table {listing.name} is open. Read it with /table show {listing.name}.",
        TablesData(kind="tables"),
    )


@personality.command("*table close", example="*table close loot")
def close_table(turn: Turn, name: str) -> None:
    """Let players roll on a table, but not read it."""
    _tell_access(turn, _set_access(turn, name, "closed"))


@personality.command("*table hide", example="*table hide loot", secret=True)
def hide_table(turn: Turn, name: str) -> None:
    """Hide a table from the players. Leaders and other tables can still roll on it."""
    _tell_access(turn, _set_access(turn, name, "hidden"))


@personality.command("/table roll", example="/table roll loot", usage=_ROLL_USAGE)
def roll_aloud(turn: Turn, name: str, *modifier: str, who: str | None = None) -> None:
    """Roll on a random table. Everyone sees the result.

    A modifier, such as +1 or @cha_mod, shifts the dice of a numbered table, as far as its ends.
    """
    listing = table_named(turn, name)
    if listing.access == "hidden":
        turn.hold_back(
            f"{listing.name} is hidden, and everyone would read the result. "
            f"*table roll {listing.name} rolls it in secret."
        )
    _roll(turn, listing, Sight.ROOM, read_modifier(turn, modifier, who))


@personality.command("*table roll", example="*table roll loot", usage=_ROLL_USAGE, secret=True)
def roll_secretly(turn: Turn, name: str, *modifier: str, who: str | None = None) -> None:
    """Roll on a table with no sign to the players.

    It takes a modifier too: *table roll reaction +1, or *table roll reaction @cha_mod who=alice.
    """
    _roll(turn, table_named(turn, name), Sight.TRACELESS, read_modifier(turn, modifier, who))


@personality.command("/table show", example="/table show loot")
def show(turn: Turn, name: str) -> None:
    """Read a table. Players can read only those that a leader has opened."""
    listing = table_named(turn, name)
    is_open = listing.access == "open"
    if not is_open and not turn.player.leader:
        raise Refusal(
            f"The table {listing.name} is closed. You can roll on it: /table roll {listing.name}",
            "denied",
        )
    table = TABLES.get(turn, fold(name))
    assert table is not None
    data = TableRow(name=listing.name, open=is_open)
    has_notes = table.unread or any(entry.note for entry in table.entries)
    if turn.player.leader and (has_notes or not is_open):
        lines = [f"The table {listing.name}: {table.summary}.", *table.noted_lines]
        turn.reply_secret("\n".join(lines), data)
    else:
        turn.reply("\n".join([f"The table {listing.name}: {table.size}.", *table.lines]), data)


@personality.command("/table list", "/tables", example="/table list")
def list_tables(turn: Turn) -> None:
    """List the tables that you can roll on."""
    leads = turn.player.leader
    data = _leaders_panel(turn) if leads else _players_panel(turn)
    if not data["tables"]:
        turn.reply("There are no tables to roll on. A leader adds one with *table add NAME.", data)
    elif leads:
        lines = [f"{e.name} ({e.access}): {e.summary}" for e in LISTINGS.all(turn).values()]
        turn.reply_secret("\n".join(["Tables:", *lines]), data)
    else:
        names = [each["name"] + " (open)" * each["open"] for each in data["tables"]]
        turn.reply(f"Tables: {', '.join(names)}. Roll with /table roll NAME.", data)


def draw_on(turn: Turn, name: str, modifier: int = 0) -> tuple[str, list[TableStep]] | None:
    """A result and the rolls behind it, told to nobody. None if there is no such table."""
    table = TABLES.get(turn, fold(name))
    if table is None:
        return None
    if modifier and not table.is_a_scale:
        raise Refusal(
            f"The table {name} takes no modifier: its entries are not numbered by a total such "
            "as 2d6. Roll without one."
        )
    draw = Draw(turn, partial(TABLES.get, turn))
    try:
        return draw.result(fold(name), modifier), draw.steps
    except DiceError:
        # The dice's own words could quote the table.
        raise Refusal("That took more dice than one roll may. Roll again.", "too_large") from None


def _roll(turn: Turn, listing: Listing, sight: Sight, modifier: int) -> None:
    drawn = draw_on(turn, listing.name, modifier)
    assert drawn is not None
    result, steps = drawn
    data: TableData = {"kind": "table", "table": listing.name, "result": result}
    on = f"the table {listing.name}"
    if listing.access == "hidden":
        on, data["table"] = "a table", None
    elif listing.access == "open":
        top = steps[0]
        on += f" ({top['dice']}: {top['total']})"
        data |= {"expression": top["dice"], "total": top["total"]}
    if modifier:
        data["modifier"] = modifier
        on += "" if listing.access == "open" else f" ({modifier:+})"
    # In quotes, like a roll's comment: the words are a leader's, and not the server's.
    line = Line(f'{turn.player.name} rolls on {on}: "{result}"', data)
    working = "; ".join(
        f"{step.get('table', '')} {step['dice']}: {step['total']}".lstrip() for step in steps
    )
    secret = Line(working + notes_in(steps), TableSecret(steps=steps))
    tell_roll(turn, line, secret=secret, sight=sight)


def notes_in(steps: list[TableStep]) -> str:
    """The leaders' notes on the entries that came up, to end a line that only they get."""
    notes = dict.fromkeys(step["note"] for step in steps if "note" in step)
    return f" (notes: {'; '.join(notes)})" if notes else ""


def table_named(turn: Turn, name: str) -> Listing:
    """To a player, a hidden table is refused in the same words as one that isn't there."""
    leads = turn.player.leader
    listing = LISTINGS.get(turn, fold(name))
    if listing and (leads or listing.access != "hidden"):
        return listing
    known = LISTINGS.all(turn).values() if leads else _on_offer(turn)
    near = suggest(name, (each.name for each in known)) or " /tables lists them."
    raise Refusal(f"There is no table {quoted(name)}.{near}", "not_found")


def _on_offer(turn: Turn) -> list[Listing]:
    """What players are shown. The tables that a closed one nests are part of its secret."""
    listings = LISTINGS.all(turn)
    inner = {name for each in listings.values() if each.access == "closed" for name in each.nests}
    return [
        listing
        for key, listing in listings.items()
        if listing.access == "open" or (listing.access == "closed" and key not in inner)
    ]


def _set_access(turn: Turn, name: str, access: Access) -> Listing:
    listing = replace(table_named(turn, name), access=access)
    LISTINGS.put(turn, fold(name), listing)
    return listing


def _tell_access(turn: Turn, listing: Listing) -> None:
    turn.tell_leaders(
        f"The table {listing.name} is {listing.access}: {_MEANINGS[listing.access]}.",
        TablesData(kind="tables"),
    )


@personality.provides(SECRET_NAMES)
def hidden_tables(turn: Turn) -> list[str]:
    return [each.name for each in LISTINGS.all(turn).values() if each.access == "hidden"]


def _players_panel(turn: Turn) -> TablesPanel:
    return {"tables": [{"name": e.name, "open": e.access == "open"} for e in _on_offer(turn)]}


def _leaders_panel(turn: Turn) -> TablesPanel:
    return {
        "tables": [
            {
                "name": each.name,
                "open": each.access == "open",
                "hidden": each.access == "hidden",
                "summary": each.summary,
            }
            for each in LISTINGS.all(turn).values()
        ]
    }


personality.provides(PANELS)(Panel("tables", _players_panel, _leaders_panel))
