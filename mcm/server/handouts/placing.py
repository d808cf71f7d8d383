"""Puts an encoded picture in a handout, for an upload and for the command line alike."""

from typing import IO

from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply
from mcm.core.model.members import Account, muted_here
from mcm.personalities.handouts.keeping import check_room_for_picture, own_or_new, set_picture
from mcm.personalities.handouts.maps.pictures import after_an_upload
from mcm.personalities.handouts.state import HANDOUTS, Handout, Picture
from mcm.personalities.handouts.views import confirm
from mcm.personalities.handouts.writing import added
from mcm.pictures.encoding import chunks_of
from mcm.pictures.messages import Encoded
from mcm.server.handouts.links import Target
from mcm.store import files, rooms
from mcm.store.database import Connection
from mcm.store.editing import editing


def target_for(turn: Turn, title: str, size: int, *, replace: bool, option: str) -> Target:
    """`option` is how the sender says that they mean to replace a picture."""
    handout = own_or_new(turn, title)
    if handout.picture and not replace:
        raise Refusal(
            f'"{handout.title}" has a picture already. To replace it for good, add {option}.',
            argument="replace",
        )
    _check(turn, handout, size)
    return _as_it_stands(turn, handout)


def handout_at(turn: Turn, target: Target, size: int) -> Handout:
    """The handout, if all is as it was. So a link for an upload works once."""
    handout = HANDOUTS.get(turn, f"{target.owner}/{target.handout}") if target.handout else None
    if not (handout and handout.is_kept_by(turn.player)):
        handout = own_or_new(turn, target.title)
    stands = _as_it_stands(turn, handout)
    # Its text may have been saved first, which is no reason to lose the picture.
    is_same = target.handout in (None, stands.handout) and target.owner == stands.owner
    if not is_same or target.picture != stands.picture:
        raise Refusal(
            "That handout has changed since, so this upload was not kept. If you sent the picture "
            "before and got no answer, it may be there already: look in /handouts.",
            "stale",
        )
    _check(turn, handout, size)
    return handout


def place(
    connection: Connection,
    world: World,
    room: str,
    account: Account,
    target: Target,
    encoded: Encoded,
    parts: IO[bytes],
) -> Reply:
    """One transaction holds the bytes and the handout, so neither is ever stored alone."""
    picture = Picture(world.chance.token(8), encoded.width, encoded.height, encoded.type)
    # The bytes go first, so that the room is locked only for a moment.
    if (room_id := rooms.id_of(connection, room)) is not None:
        chunks = chunks_of(encoded, parts, files.CHUNK_BYTES)
        files.add(connection, room_id, f"{target.owner}/{picture.id}", chunks)
    with editing(connection, world, room, account) as turn:
        if rooms.id_of(connection, room) != room_id:
            raise Refusal(f"The room {room} has been removed.", "not_found")
        old = handout_at(turn, target, encoded.size)
        is_new = HANDOUTS.get(turn, old.key) is None
        handout = set_picture(turn, old, picture, encoded.size)
        text = added(turn, handout) if is_new else f'"{handout.title}" has its new picture.'
        text += f"\nThe picture is {picture.width:,} × {picture.height:,}."
        confirm(turn, handout, text + after_an_upload(turn, handout))
    return turn.response


def _as_it_stands(turn: Turn, handout: Handout) -> Target:
    kept = HANDOUTS.get(turn, handout.key)
    picture = handout.picture.id if handout.picture else None
    return Target(handout.title, handout.owner, kept.id if kept else None, picture)


def _check(turn: Turn, handout: Handout, size: int) -> None:
    if turn.player.muted:
        raise muted_here()
    check_room_for_picture(turn, handout, size)
