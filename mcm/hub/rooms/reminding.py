"""What a room's state says waits for a member, found without loading the room."""

import math
from collections.abc import Sequence
from functools import partial

from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.members import Account, Member
from mcm.core.model.room import Overrun, Room
from mcm.core.social.reminders import Pending, pending
from mcm.hub.faults import log_fault
from mcm.hub.rooms.aside import ALLOWANCE
from mcm.hub.rooms.live_room import LiveRoom
from mcm.store import glimpses
from mcm.store.database import Connection
from mcm.store.glimpses import Glimpse
from mcm.store.standings import Standing


def _in_room(world: World, room: Room, member: Member) -> Pending | None:
    """None if a personality fails."""
    turn = Turn(world, room, Account(member.id, member.name))
    try:
        return pending(turn)
    except Refusal:
        return Pending([], None)  # They have just left.
    except Exception as fault:
        log_fault(fault)  # One personality's fault must not cost them the rest.
        return None
    finally:
        turn.undo()


def as_held(world: World, live: LiveRoom, standing: Standing) -> Pending | None:
    """Also None if the room is behind, has uncommitted state or takes too long for the loop."""
    if live.version < standing.version or not live.has_stored_state():
        return None
    live.room.allowance = ALLOWANCE
    try:
        return _in_room(world, live.room, standing.member)
    except Overrun:
        return None
    finally:
        live.room.allowance = math.inf


def as_stored(
    world: World, connection: Connection, standings: Sequence[Standing]
) -> list[Pending | None]:
    """None where a personality fails."""
    wanted = [Glimpse(each.room_id, each.room, each.head, each.member) for each in standings]
    return glimpses.take(connection, wanted, partial(_in_room, world))
