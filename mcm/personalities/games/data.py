"""What games from files tell programs."""

from typing import Literal, NotRequired, TypedDict

from mcm.dice.ranks import RuleData
from mcm.personalities.fights.data import AidRow
from mcm.plugin import RollData, event_data, panel_data, reply_data


@event_data
class TestData(RollData):
    """A /test. `outcome` and `success` are null if it had no difficulty that the room may know.

    `shown` has each number that the game tells. `rule` is absent if it rests on a secret.
    `next` has the tests that may follow it, such as a push. Send one with `at=`, and a double tap
    makes it once.
    """

    kind: Literal["test"]
    test: str
    stat: str | None
    score: int | None
    dc: int | None
    outcome: str | None
    success: bool | None
    total: int | None
    shown: dict[str, int]
    rule: NotRequired[RuleData]
    next: NotRequired[list[str]]
    at: NotRequired[str]
    aids: NotRequired[list[AidRow]]
    who: NotRequired[str]


class AttackOutcome(TypedDict):
    outcome: str | None
    shown: dict[str, int]
    total: int | None
    critical: NotRequired[bool]


class ChangeRow(TypedDict):
    """`now` is there if a sheet was changed, and the room may know the number.

    A number that was set, and not moved, has `by` 0.
    """

    name: str
    by: int
    now: NotRequired[int]


@event_data
class AfterData(TypedDict):
    """What a test's outcome cost or gave."""

    kind: Literal["test-after"]
    who: str
    changes: list[ChangeRow]


@event_data
class HarmData(TypedDict):
    """What damage did, in a game whose file says so. A monster's changes are left out."""

    kind: Literal["harm"]
    who: str
    outcome: str | None
    changes: list[ChangeRow]


@event_data
class CardData(RollData):
    """A card for the order of turns. `result` is its place, from 1 for the two of clubs."""

    kind: Literal["turn-card"]
    who: str
    card: str
    result: int


@event_data
class ShuffleData(TypedDict):
    kind: Literal["turn-shuffle"]


@event_data
class GameShelfData(TypedDict):
    kind: Literal["game-added", "game-removed"]
    game: str


class ListedGame(TypedDict):
    id: str
    title: str
    own: bool
    file: bool


@reply_data("*game")
class GameListReply(TypedDict):
    games: list[ListedGame]


@reply_data("*game show")
class GameFileReply(TypedDict):
    name: str
    content: str


@reply_data("/odds")
class TestOdds(TypedDict):
    """Each outcome's chance, from the best, and the mean of each number that is shown."""

    headline: str
    test: str
    outcomes: dict[str, float]
    means: dict[str, float]


class GameStat(TypedDict):
    """`kind` is `stat` for one that a sheet is given, `kept` for one that starts by itself, and
    `worked` for a skill or a derived number, whose value is in the sheet's `derived`.

    `test` is the test that `/test ID` rolls, and `start` a value that rests on no other.
    """

    id: str
    label: str
    group: str
    kind: Literal["stat", "kept", "worked"]
    least: int | None
    most: int | None
    roll: str | None
    start: int | None
    test: str | None


class GameMaking(TypedDict):
    """`roll` says that /char roll works, and `lines` are those of the worksheet of /char buy."""

    help: str
    roll: bool
    lines: list[str]
    points: int | None
    array: list[int]
    least: int
    most: int
    step: int


class TestOption(TypedDict):
    name: str
    start: int | None
    least: int
    most: int


class TestOutcome(TypedDict):
    name: str
    says: str
    success: bool


class GameTest(TypedDict):
    """Its line is `/test ID [STAT] [SCORE] [±BONUS] [OPTION=N…] [STAKES=A/B]`.

    `score` is null if it takes none. One that `follows` others takes the score of the last test.
    With `second_stat`, another may follow STAT, in place of the one that it rests on.
    One that is `aimed` may name a target, and `against` is the target's number that it must beat.
    The values in `mentioned` are worth showing only when they are not 0.
    """

    id: str
    label: str
    help: str
    example: str
    stat: str | None
    score: TestOption | None
    choices: list[int]
    options: list[TestOption]
    stakes: str | None
    stake_count: int
    follows: list[str]
    outcomes: list[TestOutcome]
    better: str
    aimed: bool
    second_stat: bool
    mentioned: list[str]
    against: str | None


class GameButton(TypedDict):
    label: str
    line: str


class PlayedGame(TypedDict):
    """`scores` says how they are written: `60`, `+2` or `d8`. The first test is the usual one.

    `turn_dice` is null if the order needs no dice. `rests` says that a rest fills a counter.
    """

    id: str
    title: str
    about: str
    scores: Literal["plain", "signed", "die"]
    stats: list[GameStat]
    counters: list[str]
    make: GameMaking
    tests: list[GameTest]
    turns: Literal["together", "roll", "cards"]
    turn_dice: str | None
    rests: bool
    buttons: list[GameButton]


@panel_data("game")
class GamePanel(TypedDict):
    """`game` is null unless the room's game is from a file.

    `files` are all the games that have one, and `own` those of them that the room was given.
    """

    game: PlayedGame | None
    files: list[str]
    own: list[str]
