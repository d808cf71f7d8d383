"""What the bestiary tells programs."""

from typing import Literal, TypedDict

from mcm.personalities.creatures import ActionButton, CounterRow
from mcm.plugin import event_data, reply_data


class BestiaryRow(TypedDict):
    """`name` is how a command names it. With no `hp`, each monster rolls `hit_dice`."""

    name: str
    source: Literal["room", "library", "starter"]
    game: str
    about: str
    ac: int | None
    hp: int | None
    hit_dice: str | None


class ReadAction(TypedDict):
    name: str
    summary: str
    notation: str
    text: str
    text_only: bool


class BestiaryEntry(BestiaryRow):
    stats: dict[str, int]
    resist: list[str]
    immune: list[str]
    vulnerable: list[str]
    counters: list[CounterRow]
    actions: list[ReadAction]
    traits: list[ReadAction]
    remarks: list[str]


@reply_data("*bestiary list")
class BestiaryList(TypedDict):
    """`total` counts those that did not fit too."""

    monsters: list[BestiaryRow]
    total: int


@reply_data(
    "*bestiary add", "*bestiary check", "*bestiary show", "*bestiary edit", "*bestiary action"
)
class BestiaryReading(TypedDict):
    """`replaces` names those that the room's bestiary had already.

    `remarks` are on the paste as a whole.
    """

    monsters: list[BestiaryEntry]
    replaces: list[str]
    remarks: list[str]


@event_data
class BestiaryData(TypedDict):
    """The room's bestiary has changed."""

    kind: Literal["bestiary"]
    names: list[str]


class SpellRow(TypedDict):
    """A button sends `line`, then the targets. `/spell learn` takes `name`."""

    name: str
    level: int
    source: Literal["library", "starter"]
    about: str
    summary: str
    text_only: bool
    line: str


@reply_data("/spells")
class SpellList(TypedDict):
    """`total` counts those that did not fit too."""

    spells: list[SpellRow]
    total: int


@reply_data("/spell")
class SpellReply(SpellRow):
    """`action` is its button for the sender, or for `who=`, with their numbers and slots."""

    action: ActionButton
    notation: str
    text: str
    remarks: list[str]
