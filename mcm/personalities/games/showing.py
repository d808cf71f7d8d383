"""The room's game, for the page and for /help."""

from collections.abc import Iterator

from mcm.dice.ranks import LARGEST
from mcm.personalities.characters.worksheets import how_to_make
from mcm.personalities.games.data import GamePanel, GameStat, GameTest, PlayedGame, TestOption
from mcm.personalities.games.model import ATTACK, FileGame, Option, Test
from mcm.personalities.games.shelf import SOURCES, game_played, games
from mcm.personalities.games.wishes import example_of
from mcm.plugin import COMPLETIONS, HELP_LINES, PANELS, Panel, Stat, Turn, games_of, spelled


def _panel(turn: Turn) -> GamePanel:
    game = game_played(turn)
    return {
        "game": _row(turn, game) if game else None,
        "files": _files(turn),
        "own": SOURCES.keys(turn),
    }


def _files(turn: Turn) -> list[str]:
    return [each.id for each in games_of(turn) if isinstance(each, FileGame)]


games.provides(PANELS)(Panel("game", _panel))


def _row(turn: Turn, game: FileGame) -> PlayedGame:
    layout, making = game.layout, game.layout.making
    return {
        "id": game.id,
        "title": game.title,
        "about": game.about,
        "scores": layout.written,
        "stats": [_stat(game, each) for each in layout.stats],
        "counters": [each.name for each in layout.tracks],
        "make": {
            "help": making.help,
            "roll": any(each.roll for each in layout.stats),
            "lines": list(making.lines),
            "points": making.points,
            "array": list(making.array),
            "least": making.least,
            "most": making.most,
            "step": making.step,
        },
        "tests": [_test(turn, game, each) for each in game.tests.values()],
        "turns": game.turns.by,
        "turn_dice": None if game.turns.dice == "0" else game.turns.dice,
        "rests": any(each.rest in ("short", "long") for each in layout.tracks),
        "buttons": [{"label": k, "line": spelled(turn, line)} for k, line in game.buttons.items()],
    }


def _stat(game: FileGame, stat: Stat) -> GameStat:
    worked = next((each for each in game.derived if each.name == stat.name and each.group), None)
    start = (worked.formula if worked and not worked.steps else stat.start).strip("()")
    test = game.test_of(stat.name)
    return {
        "id": stat.name,
        "label": stat.label,
        "group": stat.group,
        "kind": "worked" if worked else "kept" if stat.start else "stat",
        "least": None if stat.least == -LARGEST else stat.least,
        "most": None if stat.most == LARGEST else stat.most,
        "roll": stat.roll or None,
        "start": int(start) if start.removeprefix("-").isdecimal() else None,
        "test": test.name if test and test.takes_score and stat.is_score else None,
    }


def _option(option: Option) -> TestOption:
    return {"name": option.name, "start": option.start, "least": option.least, "most": option.most}


def _test(turn: Turn, game: FileGame, test: Test) -> GameTest:
    return {
        "id": test.name,
        "label": test.label,
        "help": test.help,
        "example": spelled(turn, f"/test {example_of(game, test)}".strip()),
        "stat": test.stat or None,
        "score": _option(test.score) if test.takes_score and not test.follows else None,
        "choices": list(test.choices),
        "options": [_option(each) for each in test.options.values()],
        "stakes": test.stakes or None,
        "stake_count": test.stake_count,
        "follows": list(test.follows),
        "outcomes": [
            {"name": name, "says": says, "success": rank < test.successes}
            for rank, (name, says) in enumerate(zip(test.rule.outcomes, test.says, strict=True))
        ],
        "better": test.moves,
        "mentioned": list(test.mentioned),
        "second_stat": test.takes_base,
        "aimed": test.name == ATTACK,
        "against": test.against or None,
    }


@games.provides(COMPLETIONS)
def words_to_offer(turn: Turn) -> dict[str, list[str]]:
    words = {"*game show": _files(turn)}
    if game := game_played(turn):
        scores = [each.name for each in game.layout.stats if each.is_score]
        options = [f"{name}=" for test in game.tests.values() for name in test.options]
        words["/test"] = list(dict.fromkeys([*game.tests, *scores, *options] if game.tests else []))
    return {spelled(turn, name): offered for name, offered in words.items()}


@games.provides(HELP_LINES)
def help_with_tests(turn: Turn, command: str) -> Iterator[str]:
    game = game_played(turn)
    if game and command == "/test":
        yield f"In {game.title}:" if game.tests else f"{game.title} has no tests."
        for test in game.tests.values():
            row = _test(turn, game, test)
            options = f" Options: {' '.join(f'{n}=' for n in test.options)}." * bool(test.options)
            outcomes = f" Outcomes: {', '.join(test.rule.outcomes)}." * bool(test.rule.outcomes)
            yield f"{row['example']}  {test.help or test.label + '.'}{options}{outcomes}"
        if tested := [each.name for each in game.layout.stats if _stat(game, each)["test"]]:
            yield f"From a sheet: {', '.join(tested)}."
    elif game and command == "/char new":
        yield f"{how_to_make(game, game.layout)} {game.layout.making.help}".strip()
