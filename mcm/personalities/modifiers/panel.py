"""The leaders' panel. It reads only outlines of sheets, so that no wound builds it again."""

from mcm.personalities.characters.roster import PLAYING, name_key
from mcm.personalities.creatures import SHEET
from mcm.personalities.modifiers.aims import (
    AC,
    find_aim,
    has_armour,
    reaches_monsters,
    rolls_of,
    save_tags,
)
from mcm.personalities.modifiers.bearers import Bearer, Bearers
from mcm.personalities.modifiers.data import (
    FinishedRow,
    ModifierRow,
    ModifiersPanel,
    PartyRow,
)
from mcm.personalities.modifiers.ledger import finished, in_force, modifiers, story_of
from mcm.personalities.modifiers.model import Finished, Modifier
from mcm.personalities.tags import room_tags
from mcm.plugin import PANELS, Panel, Turn, fold

MOST_IN_PARTY = 100


def row_of(modifier: Modifier) -> ModifierRow:
    row = ModifierRow(
        target=modifier.holder,
        id=modifier.id,
        tag=modifier.tag,
        amount=modifier.amount,
        direction=modifier.direction,
        reason=modifier.reason,
        rounds=modifier.rounds,
        on=modifier.on,
    )
    if modifier.belongs != "account":
        row["belongs"] = modifier.belongs
    if modifier.thread:
        row["thread"] = modifier.thread
    if modifier.action:
        row["action"] = modifier.action
    if modifier.item:
        row["item"], row["resting"] = modifier.item, modifier.resting
    return row


def finished_row(turn: Turn, over: Finished) -> FinishedRow:
    story = story_of(turn, over.modifier)
    return {
        **row_of(over.modifier),
        "ended": over.how,
        "touched": story.touched,
        "turned": story.turned,
        "unveiled": story.unveiled,
    }


def _party(turn: Turn, bearers: Bearers) -> list[PartyRow]:
    """Those who are played come first."""
    by_owner: dict[str, list[Bearer]] = {}
    for each in (*bearers.characters.values(), *bearers.sheetless.values()):
        by_owner.setdefault(each.owner, []).append(each)
    played: list[tuple[str, Bearer]] = []
    idle: list[tuple[str, Bearer]] = []
    for member in filter(None, map(turn.member, by_owner)):
        owned, name = by_owner[member.id], PLAYING.get(turn, member.id)
        sheets = (each for each in owned if each.id.startswith(SHEET))
        sheet = (
            next((each for each in sheets if name_key(each.name) == name), None) if name else None
        )
        for each in owned:
            if each is sheet or (each.id == member.id and sheet is None):
                played.append((member.name, each))
            elif each.id != member.id:
                idle.append((member.name, each))
    rows = [(*row, True) for row in sorted(played, key=_by_names)]
    rows += [(*row, False) for row in sorted(idle, key=_by_names)]
    return [_party_row(each, member, is_played) for member, each, is_played in rows[:MOST_IN_PARTY]]


def _by_names(row: tuple[str, Bearer]) -> tuple[str, str]:
    return fold(row[0]), fold(row[1].name)


def _party_row(bearer: Bearer, member: str, played: bool) -> PartyRow:
    return PartyRow(
        name=bearer.name,
        member=member,
        played=played,
        items=[each.name for each in bearer.stacks.values()],
        actions=[{"name": a.name, "tags": rolls_of(a)} for a in bearer.actions if rolls_of(a)],
    )


def _panel(turn: Turn) -> ModifiersPanel:
    bearers, known = Bearers(turn), room_tags(turn)
    rolled = {name for name, tag in known.items() if tag.dice != "0"}
    tags = sorted(rolled | set(save_tags(turn)) | ({AC} if has_armour(turn) else set()))
    aims = {name: find_aim(turn, name, known) for name in tags}
    return {
        "modifiers": list(map(row_of, in_force(turn, bearers))),
        "finished": [finished_row(turn, each) for each in finished(turn, bearers)],
        "tags": tags,
        "monster_tags": [n for n, aim in aims.items() if aim and reaches_monsters(turn, aim.tag)],
        "party": _party(turn, bearers),
    }


modifiers.provides(PANELS)(Panel("modifiers", None, _panel))
