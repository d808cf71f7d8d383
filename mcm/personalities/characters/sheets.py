"""Looking at characters: your own, the finder, the file and the side panel."""

from typing import Annotated, cast

from msgspec.structs import replace

from mcm.personalities.characters.data import CharactersReply, Sheet, SheetPanel
from mcm.personalities.characters.display import sheet_in_words, sheet_of
from mcm.personalities.characters.drafts import BUDGET, DRAFTS, draft_as_data, draft_in_words
from mcm.personalities.characters.roster import (
    HIDDEN_SHEETS,
    SHEETLESS,
    SHEETS,
    all_characters,
    character_meant,
    characters,
    controlled,
    creature_of_member,
    find_character,
    name_key,
    owned_by,
    playing,
    slot_of,
)
from mcm.personalities.characters.stats import TITLES, find_game
from mcm.personalities.characters.wording import (
    after_a_colon,
    answer,
    heading,
    is_free_for,
    keeps,
    row_of,
)
from mcm.personalities.creatures import Creature
from mcm.plugin import (
    PANELS,
    Argument,
    Game,
    Member,
    Panel,
    Refusal,
    Turn,
    between,
    quoted,
    remembered,
)

PAGE_LENGTH = 10
MOST_IN_FULL = 12
MOST_BY_NAME = 50


def _game_or_slip(turn: Turn, words: str) -> Game:
    if game := find_game(turn, words):
        return game
    raise Refusal(f"{quoted(words)} is neither a game nor something that /char does.")


@characters.command("/char", first=True, example="/char")
def show_own(
    turn: Turn, game: Annotated[Game, Argument(_game_or_slip, rest=True)] | None = None
) -> None:
    """Show the character that you play, and any that you are still making.

    Name a game to see the sheet in that game's terms.
    """
    player = turn.player
    draft, character = DRAFTS.get(turn, player.id), playing(turn, player.id)
    if draft and character is None:
        turn.reply(draft_in_words(turn, draft), draft_as_data(turn, draft))
        return
    others = _others(turn, player, owned_by(turn, player.id), character)
    more = [draft_in_words(turn, draft)] if draft else []
    if others:
        more.insert(0, f"Also yours: {', '.join(each.name for each in others)}.")
    if character is None and not (others or _sheetless(turn, player)):
        controlled(turn)
    _show(turn, creature_of_member(turn, player), game, more)


@characters.command(
    "/char find", "/char show", example="/char find Bridla", usage="NAME [GAME]", secret=True
)
def find(turn: Turn, *words: str) -> None:
    """Show any character in the room's file. With a game, in that game's terms."""
    name, player = " ".join(words), turn.player
    is_whole = len(words) < 2 or find_character(turn, name, hidden_too=player.leader)
    if game := None if is_whole else find_game(turn, words[-1]):
        name = " ".join(words[:-1])
    _show(turn, _creature_named(turn, name) if name else controlled(turn), game, [])


@characters.command("/char list", example="/char list 2")
def list_file(turn: Turn, page: Annotated[int, between(1, 1_000_000)] = 1) -> None:
    """List the room's characters, a page at a time."""
    everyone = all_characters(turn, hidden_too=turn.player.leader)
    pages = max(1, -(-len(everyone) // PAGE_LENGTH))
    if page > pages:
        raise Refusal(f"The character file ends at page {pages}.", "not_found")
    shown = everyone[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH]
    lines = [f"The character file holds {len(everyone)}; page {page} of {pages}:"]
    for character in shown:
        game = find_game(turn, character.game)
        listed = game.characteristics if game and game.layout else TITLES
        characteristics = {k: v for k, v in character.stats.items() if k in listed}
        lines.append(f"{heading(turn, character)}{after_a_colon(characteristics, game)}")
    if page < pages:
        lines.append(f"/char list {page + 1} shows more.")
    if not everyone:
        lines = ["The character file is empty. /char roll makes a character."]
    rows = [row_of(turn, each, to_keeper=keeps(turn.player, each)) for each in shown]
    data = CharactersReply(characters=rows, page=page, pages=pages)
    answer(turn, everyone, "\n".join(lines), data)


def _show(turn: Turn, creature: Creature, game: Game | None, more: list[str]) -> None:
    sheet = sheet_of(turn, creature, to_keeper=keeps(turn.player, creature), terms=game)
    answer(turn, [creature], "\n".join(sheet_in_words(turn, creature, sheet, game) + more), sheet)


def _creature_named(turn: Turn, name: str) -> Creature:
    """A character; else, for whoever keeps them, a member or a henchman with no sheet."""
    try:
        return character_meant(turn, name)
    except Refusal:
        member, player = turn.find_member(name.removeprefix("@")), turn.player
        bare = _sheetless(turn, member) if member else None
        if bare and keeps(player, bare):
            return bare
        for each in _others(turn, player, [], None):
            if name_key(each.name) == name_key(name):
                return each
        raise


def _sheetless(turn: Turn, member: Member) -> Creature | None:
    """What they have while they play no character, if that is anything."""
    bare = SHEETLESS.get(turn, member.id)
    if bare is None or bare == Creature(bare.name, "", {}, bare.owner):
        return None
    return replace(bare, name=member.name)


def _others(
    turn: Turn, member: Member, owned: list[Creature], played: Creature | None
) -> list[Creature]:
    """Their henchmen, with sheets or without, and then their other characters."""
    bare = SHEETLESS.all(turn, f"{member.id}/")
    named = [
        replace(c, name=c.name or k.rpartition(":")[2], henchman=True) for k, c in bare.items()
    ]
    others = [each for each in owned if each != played] + named
    return sorted(others, key=lambda each: not each.henchman)


def _unowned(turn: Turn, *, hidden: bool) -> list[Creature]:
    shelf = HIDDEN_SHEETS if hidden else SHEETS
    slots = shelf.keys(turn, "/")[:MOST_BY_NAME]
    return [each for slot in slots if (each := shelf.get(turn, slot))]


@remembered
def _as_filed(turn: Turn, slot: str) -> Sheet:
    return sheet_of(turn, cast(Creature, SHEETS.get(turn, slot)), to_keeper=True)


def _for_its_keeper(turn: Turn, creature: Creature) -> Sheet:
    """A wound to one of their characters leaves the sheets of the others as they were."""
    if creature.key:
        return _as_filed(turn, slot_of(creature))
    return sheet_of(turn, creature, to_keeper=True)


def _panel(turn: Turn) -> SheetPanel:
    player = turn.player
    character, draft = playing(turn, player.id), DRAFTS.get(turn, player.id)
    owned = owned_by(turn, player.id)
    panel: SheetPanel = {
        "character": _for_its_keeper(turn, character) if character else None,
        "mine": [each.name for each in owned],
        "draft": draft_as_data(turn, draft) if draft else None,
        "budget": BUDGET.get(turn),
    }
    if character is None and (bare := _sheetless(turn, player)):
        panel["sheetless"] = sheet_of(turn, bare, to_keeper=True)
    if others := _others(turn, player, owned, character)[:MOST_IN_FULL]:
        panel["others"] = [_for_its_keeper(turn, each) for each in others]
    if free := [each.name for each in _unowned(turn, hidden=False) if is_free_for(player, each)]:
        panel["free"] = free
    if player.leader and (hidden := _unowned(turn, hidden=True)):
        panel["hidden"] = [each.name for each in hidden]
    return panel


characters.provides(PANELS)(Panel("sheet", _panel))
