"""A handout as one reader has it."""

from collections.abc import Collection
from typing import Literal

from mcm.personalities.handouts.data import HandoutPicture, HandoutReply, HandoutRow
from mcm.personalities.handouts.secret_parts import without_secrets
from mcm.personalities.handouts.state import LEADERS, OWN_PINS, Handout, text_of
from mcm.plugin import Member, Turn

Shared = Literal["all"] | list[str]


def body_for(turn: Turn, handout: Handout) -> str:
    body = text_of(turn, handout).body
    if handout.at == handout.open_at or handout.shows_secrets_to(turn.player):
        return body
    turn.foresee(len(body) // 4)
    return without_secrets(body)


def named_readers(turn: Turn, handout: Handout) -> list[Member]:
    return [member for each in handout.readers if (member := turn.member(each))]


def shared_with(turn: Turn, handout: Handout) -> Shared:
    return "all" if handout.for_all else sorted(each.name for each in named_readers(turn, handout))


def row_for(handout: Handout, reader: Member, shared: Shared, pins: Collection[str]) -> HandoutRow:
    picture, sees_secrets = handout.picture, handout.shows_secrets_to(reader)
    row = HandoutRow(
        id=handout.id,
        title=handout.title,
        by=None if handout.owner == LEADERS else handout.by,
        mine=handout.is_kept_by(reader),
        pinned=handout.pinned or handout.id in pins,
        at=handout.at if sees_secrets else handout.open_at,
        picture=HandoutPicture(id=picture.id, width=picture.width, height=picture.height)
        if picture
        else None,
    )
    if row["mine"] or (reader.leader and handout.for_all):
        row["shared"] = shared
    if sees_secrets:
        row["secret"] = handout.at != handout.open_at
    if handout.fogged:
        row["fog"] = True
    return row


def row_of(turn: Turn, handout: Handout) -> HandoutRow:
    pins = OWN_PINS.get(turn, turn.player_id) or ()
    return row_for(handout, turn.player, shared_with(turn, handout), pins)


def is_for_leaders(turn: Turn, handout: Handout) -> bool:
    """Whether what the sender is told of it may be something that players don't know."""
    is_open = handout.for_all and handout.at == handout.open_at and not handout.fogged
    return turn.player.leader and not is_open


def answer(turn: Turn, handout: Handout, text: str, data: HandoutReply | None = None) -> None:
    (turn.reply_secret if is_for_leaders(turn, handout) else turn.reply)(text, data)


def confirm(turn: Turn, handout: Handout, text: str) -> None:
    answer(turn, handout, text, HandoutReply(handout=row_of(turn, handout)))
