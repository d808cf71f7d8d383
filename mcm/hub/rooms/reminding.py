"""What a room's state says waits for a member, found without loading the room."""

from collections.abc import Sequence

import msgspec

from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.kinds import THREADS_KIND
from mcm.core.model.members import MEMBERS, Account, Member
from mcm.core.model.room import Room, Slot
from mcm.core.social.reminders import Pending, pending
from mcm.hub.faults import log_fault
from mcm.store import glimpses
from mcm.store.database import Connection
from mcm.store.glimpses import Glimpse
from mcm.store.standings import Standing


def in_room(world: World, room: Room, member: Member) -> Pending | None:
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


def as_stored(
    world: World, connection: Connection, standings: Sequence[Standing]
) -> list[Pending | None]:
    wanted = [Glimpse(each.room_id, each.room, each.head, each.member.id) for each in standings]
    members = {each.member.id: each.member for each in standings}

    def ask(room: Room, glimpse: Glimpse) -> Pending | None:
        return in_room(world, room, members[glimpse.account_id])

    return glimpses.take(connection, wanted, _always_read(world, standings[0].member), ask)


def _always_read(world: World, member: Member) -> set[str]:
    """The kinds of state that are looked at even in an empty room."""
    reads: set[Slot] = set()
    state = {MEMBERS.kind: {member.id: msgspec.json.encode(member).decode()}}
    in_room(world, Room("", state, reads=reads), member)
    return {THREADS_KIND, *(kind for kind, _ in reads)}
