"""Which account each member of a moved campaign is. Only the host's word decides it.

A member with no account *waits*: they keep their name and all that is theirs, under an id that
nobody can sign in as.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from mcm.core.engine.turn import Turn
from mcm.core.model.account_ids import swapper
from mcm.core.model.errors import Refusal
from mcm.core.model.kinds import MASKS, declared_kind
from mcm.core.model.masks import mask_in
from mcm.core.model.members import MEMBERS, Account, Member
from mcm.core.model.names import checked_name, fold, skeleton
from mcm.core.model.room import Room
from mcm.core.model.text import quoted
from mcm.core.undo.rekeying import with_ids_swapped
from mcm.hub.commands.new_passwords import offer_reset
from mcm.personalities.cards.renaming import pass_hands_to_new_names
from mcm.store import accounts
from mcm.store.database import Connection

# Fields only: in a user's text, which may quote such JSON, every quote is escaped.
_NOTED_NAME = re.compile(
    r'([{,]"(?:owner_name|by|editor|player|asker|target":"[0-9a-f]{12}","name)":")([^"\\]+)'
)


class Seat(NamedTuple):
    member: Member
    name: str
    account_id: str | None = None
    """With none, an account of that name is to be made."""


class Seating:
    """The host's answers so far. One that can't be is refused as it is given."""

    def __init__(self, members: Sequence[Member], others: Sequence[Member] = ()) -> None:
        """`others` are in the room too, and have accounts."""
        self.members = members
        self._others = others
        self.seats: dict[str, Seat] = {}
        """By the member's id."""

    @property
    def waiting(self) -> list[Member]:
        return [each for each in self.members if each.id not in self.seats]

    def named(self, name: str) -> Member:
        for member in self.members:
            if fold(member.name) == fold(name):
                return member
        names = ", ".join(each.name for each in self.members[:30]) or "none"
        raise Refusal(f"No member named {quoted(name)} needs an account. These do: {names}.")

    def match(self, member: Member, account: Account) -> None:
        self._add(Seat(member, account.name, account.id))

    def make(self, connection: Connection, member: Member, name: str) -> None:
        name = checked_name(name)
        try:
            accounts.check_free(connection, name)
        except Refusal as refusal:
            raise Refusal(f"No account can be made for {member.name}. {refusal.text}") from None
        self._add(Seat(member, name))

    def check(self) -> None:
        """Once all have been answered for. A room can't tell two members of one name apart."""
        taken = {seat.account_id for seat in self.seats.values()}
        staying = [*self.waiting, *(each for each in self._others if each.id not in taken)]
        shapes = {shape(each.name): each for each in staying for shape in (fold, skeleton)}
        for member, name, _ in self.seats.values():
            if other := shapes.get(fold(name)) or shapes.get(skeleton(name)):
                raise Refusal(
                    f"{member.name} would be {name}, but the room has another member named "
                    f"{other.name}. Give that one an account too: --new {other.name}=NAME"
                )

    def _add(self, seat: Seat) -> None:
        if seat.member.id in self.seats:
            raise Refusal(f"{seat.member.name} is given two accounts. Name each member once.")
        shape = skeleton(seat.name)
        for other in self.seats.values():
            if skeleton(other.name) == shape or fold(other.name) == fold(seat.name):
                raise Refusal(
                    f"{other.member.name} and {seat.member.name} can't both be {other.name}, who "
                    "would read the whispers of both. Give each an account of their own."
                )
        self.seats[seat.member.id] = seat


def swapped_state(
    room: Room, ids: Mapping[str, str], seating: Seating
) -> dict[str, dict[str, str]]:
    """With these ids replaced, and the members' new names where a value notes one."""
    names = {seat.member.name: seat.name for seat in seating.seats.values()}
    swap_ids = swapper(ids)

    def swap(text: str) -> str:
        return _NOTED_NAME.sub(lambda at: at[1] + names.get(at[2], at[2]), swap_ids(text))

    def swap_in_mask(text: str) -> str:
        mask = mask_in(text).changed(lambda version: version and swap(version))
        return msgspec.json.encode(mask).decode()

    state = {}
    for kind, values in room.state.items():
        swapped = swap_in_mask if declared_kind(kind) == MASKS else swap
        state[kind] = {swap_ids(key): swapped(value) for key, value in values.items()}
    return state | with_ids_swapped(room, swap)


def take_seats(
    connection: Connection, turn: Turn, seating: Seating, ids: Mapping[str, str]
) -> list[str]:
    """Once the state has these ids. Return the way in to each account that was made."""
    ways_in = []
    for old, seat in seating.seats.items():
        member = MEMBERS.get(turn, ids.get(old, old))
        assert member is not None
        MEMBERS.put(turn, member.id, replace(member, name=seat.name))
        if seat.account_id is None:
            account = accounts.add(connection, seat.name, None, account_id=member.id)
            ways_in.append(offer_reset(connection, turn.world, account)[0])
        elif accounts.by_id(connection, member.id, lock=True) is None:
            raise Refusal(f"The account {seat.name} has just been removed.")
    pass_hands_to_new_names(turn)
    return ways_in
