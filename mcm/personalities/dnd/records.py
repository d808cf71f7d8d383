"""Each member's record of four numbers, and the commands that set and show it."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from mcm.personalities.characters import playing
from mcm.personalities.creatures import Creature
from mcm.personalities.dnd.armour import BOTH_ADD_UP_TO, ascends
from mcm.personalities.dnd.data import RecordData, RecordPanel, RecordRow, RecordsPanel
from mcm.personalities.dnd.game import dnd, is_old_school
from mcm.personalities.dnd.hit_dice import hit_dice_of
from mcm.personalities.dnd.saves import SAVES, save_score
from mcm.personalities.fights import Fighter, creature_of, rules_of
from mcm.personalities.fights.state import MONSTER_THAC0
from mcm.personalities.tags import room_tags, tells_of
from mcm.plugin import (
    HIDDEN,
    PANELS,
    RECORD,
    Argument,
    Member,
    Panel,
    Part,
    Refusal,
    Tag,
    Turn,
    between,
    check_present,
    has_sign,
    remembered,
    whole_number,
)

LARGEST = 99
MOST_SHOWN = 500

Base = Literal["init", "thac0"]
_TITLES: dict[Base, str] = {"init": "initiative modifier", "thac0": "THAC0"}

Amount = Annotated[int, between(-LARGEST, LARGEST)]


class Record(Struct, frozen=True, gc=False):
    init: int = 0
    hidden_init: int = 0
    thac0: int = 20
    hidden_thac0: int = 0

    def __str__(self) -> str:
        hidden_init, hidden_thac0 = signed(self.hidden_init), signed(self.hidden_thac0)
        return f"*{self.init},{hidden_init},{self.thac0},{hidden_thac0}"


RECORDS = dnd.state("record", Record, undoable=True, shown="at once")


def record_of(turn: Turn, member_id: str) -> Record:
    return RECORDS.get(turn, member_id) or Record()


def base_of(turn: Turn, fighter: Fighter, base: Base) -> int:
    """The creature's own, or else what its hit dice give, its player's record or the default."""
    creature = creature_of(turn, fighter)
    if base in (written := _own(turn, creature)):
        return written[base]
    if base == "thac0" and not fighter.is_member and (own := thac0_of(turn, creature)) is not None:
        return own
    record = Record(thac0=MONSTER_THAC0) if fighter.monster else record_of(turn, fighter.id)
    return record.init if base == "init" else record.thac0


def thac0_of(turn: Turn, creature: Creature) -> int | None:
    hit_dice = hit_dice_of(creature)
    return _own(turn, creature).get("thac0", hit_dice.thac0 if hit_dice else None)


def _overruling(turn: Turn, member_id: str) -> dict[Base, int]:
    """What the sheet of the character that they play has in place of their record."""
    character = playing(turn, member_id)
    return _own(turn, character) if character and is_old_school(turn) else {}


def _own(turn: Turn, creature: Creature) -> dict[Base, int]:
    """Where armour classes ascend, an attack bonus will do for a THAC0."""
    stats = creature.stats
    if "attack" in stats and ascends(turn):
        stats = {"thac0": BOTH_ADD_UP_TO - stats["attack"]} | stats
    return {base: stats[base] for base in _TITLES if base in stats}


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@dnd.provides(HIDDEN)
def hidden_in_record(turn: Turn, roller: str, tags: tuple[str, ...]) -> list[Part]:
    """In the record, lower is better whatever the game, so it is turned round where need be."""
    record = record_of(turn, roller)
    return [
        Part(amount if _lower_is_better(turn, tags[0]) else -amount, RECORD)
        for tag, amount in (("init", record.hidden_init), ("thac0", record.hidden_thac0))
        if amount and tag in tags
    ]


def _lower_is_better(turn: Turn, tag: str) -> bool:
    """The usual tags are known without listing the room's."""
    if tag in ("init", "thac0", "attack"):
        return rules_of(turn).low_first if tag == "init" else tag == "thac0"
    return room_tags(turn).get(tag, Tag(tag)).lower_is_better


@dnd.command("/record", heading="Play a character", example="/record")
def show_own_record(turn: Turn) -> None:
    """Show the initiative modifier, THAC0 and saving throws that your rolls use in dnd."""
    known = _known(turn)
    init, thac0 = (" (from your sheet)" * (base in known.get("sheet", ())) for base in _TITLES)
    text = (
        f"Your initiative modifier is {signed(known['init'])}{init}, "
        f"and your THAC0 is {known['thac0']}{thac0}."
    )
    if saves := known.get("saves"):
        text += f" Your saves are {', '.join(f'{save} {n}' for save, n in saves.items())}."
    turn.reply(text + _idle_here(turn, "These change"), known)


def _idle_here(turn: Turn, subject: str) -> str:
    if is_old_school(turn):
        return ""
    return f" {subject} nothing in {rules_of(turn).game}, whose rolls go by the sheet: /char edit."


@dnd.command("*UI", example="*UI alice -1", deed=True)
def set_initiative(turn: Turn, name: Member, n: Amount) -> None:
    """Set a member's base initiative modifier. They are told. Lower acts sooner."""
    _set_base(turn, name, "init", n, f"initiative modifier is now {signed(n)}")


def _unsigned_thac0(turn: Turn, word: str) -> int:
    if has_sign(word):
        raise Refusal(
            "*UT sets the base THAC0, which has no sign and which the player is told. "
            "For a hidden modifier, use *UH."
        )
    return whole_number(word, 0, LARGEST)


@dnd.command("*UT", example="*UT alice 18", deed=True)
def set_thac0(turn: Turn, name: Member, n: Annotated[int, Argument(_unsigned_thac0)]) -> None:
    """Set a member's base THAC0. They are told. Lower hits more often."""
    _set_base(turn, name, "thac0", n, f"THAC0 is now {n}")


@dnd.command("*UN", example="*UN alice +1", secret=True, deed=True)
def set_hidden(turn: Turn, name: Member, which: Literal["thac0", "init"] | None, n: Amount) -> None:
    """Set a member's hidden initiative modifier. Only leaders are told. Lower helps."""
    if which == "thac0":
        set_hidden_thac0(turn, name, n)
        return
    effect = _effect(n, "act sooner", "act later")
    RECORDS.put(turn, name.id, replace(record_of(turn, name.id), hidden_init=n))
    tells = tells_of(turn, name.id, "init")
    turn.tell_leaders(
        f"{name.name}'s hidden initiative modifier is now {signed(n)}.{effect} {tells}",
        RecordData(kind="record", name=name.name, hidden_init=n),
    )


@dnd.command("*UH", example="*UH alice -1", secret=True, deed=True)
def set_hidden_thac0(turn: Turn, name: Member, n: Amount) -> None:
    """Set a member's hidden THAC0 modifier. Only leaders are told. Lower helps."""
    effect = _effect(n, "hit more often", "hit less often")
    RECORDS.put(turn, name.id, replace(record_of(turn, name.id), hidden_thac0=n))
    tells = tells_of(turn, name.id, "thac0")
    turn.tell_leaders(
        f"{name.name}'s hidden THAC0 modifier is now {signed(n)}.{effect} {tells}",
        RecordData(kind="record", name=name.name, hidden_thac0=n),
    )


@dnd.command("*U", example="*U alice")
def show_records(turn: Turn, name: Member | None = None) -> None:
    """Show the base and hidden numbers for initiative and THAC0, of one member or of everyone."""
    members = [name] if name else turn.members()
    lines = []
    for member in members[:MOST_SHOWN]:
        record = record_of(turn, member.id)
        lines.append(
            f"{member.name} {record}: initiative {signed(record.init)}, hidden "
            f"{signed(record.hidden_init)}; THAC0 {record.thac0}, hidden "
            f"{signed(record.hidden_thac0)}"
            + "".join(
                f"; the sheet's {_TITLES[base]} counts: {number}"
                for base, number in _overruling(turn, member.id).items()
            )
        )
    if len(members) > MOST_SHOWN:
        lines.append(f"…and {len(members) - MOST_SHOWN} more. *U NAME shows one.")
    turn.reply_secret("\n".join(lines), RecordsPanel(records=_rows(turn, members)))


def _set_base(turn: Turn, member: Member, field: Base, value: int, news: str) -> None:
    record = record_of(turn, member.id)
    change = value - getattr(record, field)
    RECORDS.put(turn, member.id, replace(record, **{field: value}))
    effect = f" The change {'helps' if change < 0 else 'hinders'}: lower is better." * bool(change)
    data = RecordData(kind="record", name=member.name)
    data[field] = value
    on_sheet, character = _overruling(turn, member.id).get(field, value), playing(turn, member.id)
    if character and on_sheet != value:
        effect = (
            f" But {character.name}'s sheet has {on_sheet}, which counts instead. "
            f"/char edit {character.name} {field}={value} changes it."
        )
    effect = _idle_here(turn, "It changes") or effect
    check_present(turn, member.id, member.name)
    turn.tell_with_leaders([member], f"{member.name}'s base {news}.{effect}", data)


def _effect(amount: int, if_lower: str, if_higher: str) -> str:
    if not amount:
        return ""
    return f" It helps: they {if_lower}." if amount < 0 else f" It hinders: they {if_higher}."


def _known(turn: Turn) -> RecordPanel:
    record = record_of(turn, turn.player.id)
    own = _overruling(turn, turn.player.id)
    known = RecordPanel(init=own.get("init", record.init), thac0=own.get("thac0", record.thac0))
    if own:
        known["sheet"] = list(own)
    if is_old_school(turn) and (character := playing(turn, turn.player.id)):
        scores = {save: save_score(character, save) for save in SAVES}
        if saves := {save: score for save, score in scores.items() if score is not None}:
            known["saves"] = saves
    return known


def _all_records(turn: Turn) -> RecordsPanel:
    return {"records": _rows(turn, turn.members(MOST_SHOWN))}


def _rows(turn: Turn, members: list[Member]) -> list[RecordRow]:
    return [_row(turn, member) for member in members[:MOST_SHOWN]]


@remembered
def _row(turn: Turn, member: Member) -> RecordRow:
    record = record_of(turn, member.id)
    row = RecordRow(
        name=member.name,
        init=record.init,
        hidden_init=record.hidden_init,
        thac0=record.thac0,
        hidden_thac0=record.hidden_thac0,
    )
    for base, number in _overruling(turn, member.id).items():
        row["sheet_init" if base == "init" else "sheet_thac0"] = number
    return row


dnd.provides(PANELS)(Panel("record", _known))
dnd.provides(PANELS)(Panel("records", None, _all_records))
