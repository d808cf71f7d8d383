"""The fields of a result and of odds, as JSON values."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

Chance = Annotated[float, Meta(ge=0, le=1)]


class DieMarks(TypedDict, total=False):
    dropped: bool
    exploded: bool
    rerolled: bool
    critical: bool
    success: bool
    double: bool
    failure: bool
    rolls: list[int]
    natural: int
    label: str
    repeat: int


class Die(DieMarks):
    """One die of an open roll. docs/building/data-rolls.md explains its marks."""

    sides: int | Literal["F"]
    value: int


class DiceDetail(TypedDict, total=False):
    comment: str
    totals: list[float]
    readings: list[str]
    more_values: list[int]


class DiceFields(DiceDetail):
    kind: Literal["dice"]
    expression: str
    total: float
    dice: list[Die]


class Question(TypedDict):
    """What `?{Bonus|0}` asks. It is answered after the roll, as `key=value`."""

    key: str
    prompt: str
    default: str
    choices: list[str]


class Bar(TypedDict):
    """The chance of a total from `low` to `high`."""

    low: float
    high: float
    chance: Chance


class OddsFields(TypedDict):
    kind: Literal["odds"]
    expression: str
    min: float | None
    max: float | None
    mean: float
    chance: NotRequired[Chance]
    estimate: bool
    histogram: list[Bar]
