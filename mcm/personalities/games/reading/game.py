"""Reads a whole file into a game."""

from dataclasses import replace

from mcm import dice as notation
from mcm.personalities.creatures import VITALS
from mcm.personalities.games.model import FileGame, Turns
from mcm.personalities.games.reading.fights import read_harm, read_monsters
from mcm.personalities.games.reading.scopes import Scope
from mcm.personalities.games.reading.sheet import Sheet, plain_dice, read_sheet
from mcm.personalities.games.reading.tables import (
    LONGEST_LABEL,
    LONGEST_SENTENCE,
    Faults,
    Faulty,
    Table,
)
from mcm.personalities.games.reading.tests import read_tests
from mcm.personalities.games.reading.toml import lines_of_keys, tidied, values_in
from mcm.personalities.games.wishes import example_of, read_wish
from mcm.plugin import Refusal, clean

MOST_BUTTONS = 24
LONGEST_BUTTON = 100

_KEYS = (
    *("title", "about", "scores", "rolls_under", "stats", "skills", "derived", "counters"),
    *("make", "test", "turns", "buttons", "harm", "monsters"),
)
_ON_BUTTONS = ("/test", "/roll", "/r", "/rv", "/gmroll", "/blindroll", "/ri", "/rh", "/check")
"""A button is sent in its player's name, so it may only roll."""


def read_game(name: str, text: str) -> FileGame:
    """Raises `Faulty`, with every fault that can be told apart."""
    source = tidied(text)
    values, unread = values_in(source)
    if unread:
        raise Faulty([(number, f"Line {number}: {fault}") for number, fault in unread])
    faults = Faults(lines_of_keys(source))
    file = Table(faults, (), values).only(*_KEYS)
    if not values:
        file.fault("", 'It is empty. Start with title = "My game".')
    sheet = read_sheet(file)
    tests = read_tests(file, sheet)
    game = FileGame(
        id=name,
        title=file.text("title", name),
        characteristics=sheet.characteristics,
        derived=sheet.derived,
        rolls_under=file.number("rolls_under", 0, 2, 1000),
        layout=sheet.layout,
        about=file.text("about", longest=LONGEST_SENTENCE),
        uses=sheet.uses,
        tests=tests,
        harm=read_harm(file, sheet),
        monsters=read_monsters(file, sheet, tests),
        turns=_turns(file, sheet),
        source=source,
    )
    is_sound = not faults.found
    for key, test in zip(file.table("test"), game.tests.values(), strict=False) if is_sound else ():
        _check_line(file.table("test").table(key), "example", game, example_of(game, test))
    buttons = _buttons(file, game, is_sound) if "buttons" in file else _usual_buttons(game)
    faults.refuse_if_any()
    return replace(game, buttons=buttons)


def _turns(file: Table, sheet: Sheet) -> Turns:
    table = file.table("turns").only("dice", "plus", "cards", "first", "every_round", "seconds")
    turns = Turns(
        low_first=table.choice("first", "high", "low") == "low",
        every_round=table.switch("every_round"),
        seconds=table.number("seconds", Turns.seconds, 1, 3600),
    )
    if "cards" in table:
        if "dice" in table or "plus" in table:
            table.fault("cards", "Turns go by cards, or by dice and a number. Keep one.")
        jokers = table.number("cards", 52, 52, 54) - 52
        return replace(turns, by="cards", jokers=jokers, every_round=True)
    if "dice" not in table and "plus" not in table:
        return turns
    dice = plain_dice(table, "dice") or "0"
    try:
        notation.plain_range(notation.parse(dice))
    except notation.DiceError:
        table.fault("dice", 'Give plain dice, such as "1d20" or "2d6".')
    plus = Scope([each for each in sheet.uses if each not in VITALS])
    return replace(turns, by="roll", dice=dice, plus=plus.read(table, "plus", table.sum("plus")))


def _buttons(file: Table, game: FileGame, is_sound: bool) -> dict[str, str]:
    table, buttons = file.table("buttons", MOST_BUTTONS), {}
    for key in table:
        label = " ".join(clean(table.as_written(key)).split())
        line = table.text(key, longest=LONGEST_BUTTON)
        command, _, rest = line.partition(" ")
        if not 0 < len(label) <= LONGEST_LABEL:
            table.fault(key, f"A button's name has 1 to {LONGEST_LABEL} characters.")
        elif command.lower() not in _ON_BUTTONS:
            table.fault(key, f"A button's line starts with one of: {' '.join(_ON_BUTTONS)}.")
        elif command.lower() == "/test" and is_sound:
            _check_line(table, key, game, rest)
        buttons[label] = line
    return buttons


def _check_line(table: Table, key: str, game: FileGame, words: str) -> None:
    try:
        wish = read_wish(game, words)
        if wish.label and wish.score is None and wish.signed is None:
            table.fault(key, f"The game has no test or stat named {wish.label}.")
    except Refusal as refusal:
        table.fault(key, refusal.text)


def _usual_buttons(game: FileGame) -> dict[str, str]:
    usual = game.usual_test
    stats = game.characteristics if usual and usual.takes_score else ()
    buttons = {game.label_of(each): f"/test {each}" for each in stats}
    for test in game.tests.values():
        if test.stat or test.follows or not test.takes_score:
            buttons[test.label] = f"/test {test.name}"
    return dict(list(buttons.items())[:MOST_BUTTONS])
