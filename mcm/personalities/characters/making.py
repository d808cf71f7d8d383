"""Making a character by rolling for it, or by buying it with points."""

from typing import Annotated

from mcm.dice import Result, describe
from mcm.personalities.characters import worksheets
from mcm.personalities.characters.data import GamesReply, PointsData
from mcm.personalities.characters.drafts import (
    BUDGET,
    DRAFTS,
    LEAST_BOUGHT,
    MOST_BOUGHT,
    TRIES,
    Draft,
    check_draft,
    draft_as_data,
    draft_in_words,
)
from mcm.personalities.characters.editing import edit_stats
from mcm.personalities.characters.entering import introduce
from mcm.personalities.characters.roster import (
    Character,
    character_name,
    characters,
    given_to,
)
from mcm.personalities.characters.stats import (
    as_id,
    counterpart,
    find_game,
    label_of,
    order_of,
    score,
)
from mcm.personalities.characters.wording import scores_in_words
from mcm.plugin import (
    GAME,
    GAMES,
    Argument,
    Game,
    Refusal,
    Sight,
    Text,
    Turn,
    game_named,
    quoted,
    roll_open,
    whole_number,
)


def _game(turn: Turn, words: str) -> Game:
    return find_game(turn, words) or game_named(turn, words)


ChosenGame = Annotated[Game, Argument(_game, rest=True)]


@characters.command("/char roll", first=True, example="/char roll runequest")
def roll_character(turn: Turn, game: ChosenGame | None = None, *, at: str | None = None) -> None:
    """Roll the scores of a new character. Everyone sees the dice, and which try this is."""
    check_draft(turn, at)
    game = game or _room_game_or_list(turn, "/char roll")
    if game is None:
        return
    if turn.sight not in (None, Sight.ROOM):
        raise Refusal("Characters are always rolled in the open.", "denied")
    player, title, stats = turn.player, game.title, game.characteristics
    tries = (TRIES.get(turn, player.id) or 0) + 1

    opening = f"{player.name} rolls a {title} character, try {tries}"

    def scores(result: Result) -> dict[str, int]:
        return dict(zip(stats, map(int, result.totals), strict=True))

    def announce(result: Result) -> str:
        return f"{opening}: {scores_in_words(scores(result))}.\n{describe(result)}"

    if game.layout:
        rolled = worksheets.rolled_scores(turn, game, game.layout, opening)
    else:
        rolled = scores(roll_open(turn, f"{len(stats)} 3d6", announce=announce))
    draft = Draft("roll", game.id, rolled)
    TRIES.put(turn, player.id, tries)
    DRAFTS.put(turn, player.id, draft)
    turn.reply("/char keep NAME keeps it; /char roll tries again.", draft_as_data(turn, draft))


@characters.command("*points", example="*points 75")
def set_budget(turn: Turn, n: int) -> None:
    """Name the budget for buying a character with /char buy. 0 ends buying."""
    data = PointsData(kind="points", budget=n or None)
    if not n:
        BUDGET.remove(turn)
        turn.tell_room("Characters can no longer be bought with points.", data)
        return
    sizes = [len(game.characteristics) for game in turn.provided(GAMES) if not game.layout]
    least, most = min(sizes) * LEAST_BOUGHT, max(sizes) * MOST_BOUGHT
    if not least <= n <= most:
        raise Refusal(f"No worksheet can add up to {n}. Give a budget from {least} to {most}.")
    BUDGET.put(turn, "", n)
    turn.tell_room(f"A character may be bought for {n} points. /char buy opens a worksheet.", data)


@characters.command("/char buy", first=True, example="/char buy dnd")
def buy_character(turn: Turn, game: ChosenGame | None = None, *, at: str | None = None) -> None:
    """Open a worksheet, to spend the leader's budget of points on a character."""
    check_draft(turn, at)
    if (game := game or find_game(turn, GAME.get(turn))) and game.layout:
        _show_worksheet(turn, Draft("buy", game.id, worksheets.blank_worksheet(game, game.layout)))
        return
    budget = _budget(turn)
    game = game or _room_game_or_list(turn, "/char buy")
    if game is None:
        return
    size = len(game.characteristics)
    if not size * LEAST_BOUGHT <= budget <= size * MOST_BOUGHT:
        raise Refusal(
            f"A {game.title} character costs {size * LEAST_BOUGHT} to {size * MOST_BOUGHT} points, "
            f"and the budget is {budget}. Ask a leader to change it with *points."
        )
    _show_worksheet(turn, Draft("buy", game.id, dict.fromkeys(game.characteristics, 0)))


@characters.command("/char set", first=True, example="/char set str 14", usage="LINE|STAT VALUE")
def set_line(turn: Turn, line: str, value: str | None = None) -> None:
    """Change a line of your worksheet; /char set 0 starts it over.

    With no draft open, it changes a stat of the character that you play, as /char edit does.
    """
    if value is None and "=" in line:
        line, _, value = line.partition("=")
    draft = DRAFTS.get(turn, turn.player.id)
    if draft is None and line.isdecimal():
        raise Refusal("You have no worksheet open. /char buy opens one.", "not_found")
    if draft and draft.kind == "roll":
        raise Refusal(
            "Rolled scores stand. /char keep NAME keeps them, and /char drop throws them away. "
            "/char edit changes the character that you play."
        )
    game = find_game(turn, draft.game) if draft else None
    if game and game.layout and line == "0":
        _show_worksheet(turn, Draft("buy", game.id, worksheets.blank_worksheet(game, game.layout)))
    elif draft and line == "0":
        _show_worksheet(turn, Draft("buy", draft.game, dict.fromkeys(draft.stats, 0)))
    elif value is None:
        raise Refusal("The value is missing. Give a line and a value, as in /char set str 14.")
    elif draft and game and game.layout:
        stat = worksheets.line_named(game.layout, draft.stats, line)
        worksheets.check_line(game.layout, number := score(stat, value, game))
        _show_worksheet(turn, Draft("buy", draft.game, draft.stats | {stat: number}))
    elif draft:
        bought = {_line_of(draft, line): whole_number(value, LEAST_BOUGHT, MOST_BOUGHT)}
        _show_worksheet(turn, Draft("buy", draft.game, draft.stats | bought))
    elif "=" in line + value:
        edit_stats(turn, f"{line} {value}")
    else:
        edit_stats(turn, f'"{line}"={value}' if " " in line else f"{line}={value}")


@characters.command("/char keep", first=True, example="/char keep Bridla", deed=False)
def keep_draft(turn: Turn, name: Text, *, at: str | None = None) -> None:
    """Save what you rolled or bought under a name, and play it."""
    draft = _draft(turn)
    check_draft(turn, at)
    tries = TRIES.get(turn, turn.player.id) or 0
    if draft.kind == "roll":
        how = f"rolled on try {tries}"
    elif (game := find_game(turn, draft.game)) and game.layout:
        if amiss := worksheets.what_is_amiss(game.layout, draft.stats):
            raise Refusal(f"The worksheet is not done. {amiss}")
        how = "from a worksheet"
        kept = {k: v for k, v in draft.stats.items() if v or k in game.characteristics}
        draft = Draft("buy", game.id, kept)
    else:
        budget = _budget(turn)
        if unset := [label_of(stat) for stat, value in draft.stats.items() if not value]:
            raise Refusal(f"Set every line first. Still at 0: {', '.join(unset)}.")
        if gap := budget - draft.spent:
            fix = f"Spend {gap} more." if gap > 0 else f"Take {-gap} off."
            raise Refusal(f"Your total is {draft.spent}, and it must be exactly {budget}. {fix}")
        how = f"bought for {budget} points"
    try:
        character = Character(character_name(name), draft.game, draft.stats)
        introduce(turn, given_to(character, turn.player), how, plays=True)
    except Refusal as refusal:
        refusal.argument = "name"
        raise
    DRAFTS.remove(turn, turn.player.id)
    TRIES.remove(turn, turn.player.id)


@characters.command("/char drop", example="/char drop")
def drop_draft(turn: Turn, *, at: str | None = None) -> None:
    """Throw away your rolled scores or your worksheet."""
    _draft(turn)
    check_draft(turn, at)
    DRAFTS.remove(turn, turn.player.id)
    turn.reply("Your draft is thrown away.")


def _room_game_or_list(turn: Turn, command: str) -> Game | None:
    if game := find_game(turn, GAME.get(turn)):
        return game
    games = [each for each in turn.provided(GAMES) if not each.layout]
    lines = [f"{command} {each.id}: {each.title} ({order_of(each)})" for each in games]
    turn.reply(
        "\n".join(["For which game?", *lines]), GamesReply(games=[each.id for each in games])
    )
    return None


def _budget(turn: Turn) -> int:
    if budget := BUDGET.get(turn):
        return budget
    raise Refusal("There is no budget. A leader names one with *points N; or use /char roll.")


def _draft(turn: Turn) -> Draft:
    if draft := DRAFTS.get(turn, turn.player.id):
        return draft
    raise Refusal("You have no draft. Start one with /char roll or /char buy.", "not_found")


def _line_of(draft: Draft, word: str) -> str:
    by_number = {str(number): stat for number, stat in enumerate(draft.stats, start=1)}
    if stat := by_number.get(word.rstrip(".")) or counterpart(as_id(word), draft.stats):
        return stat
    raise Refusal(
        f"Your worksheet has no line {quoted(word)}. Give 1 to {len(by_number)}, "
        f"or one of {', '.join(draft.stats)}. Extra stats can be added once it is kept."
    )


def _show_worksheet(turn: Turn, draft: Draft) -> None:
    DRAFTS.put(turn, turn.player.id, draft)
    turn.reply(draft_in_words(turn, draft), draft_as_data(turn, draft))
