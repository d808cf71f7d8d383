"""Who belongs to a room."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from mcm.core.model.errors import Refusal
from mcm.core.model.events import Viewer
from mcm.core.model.state import State
from mcm.core.model.threads import Threads


class Account(Struct, frozen=True, gc=False):
    id: str
    name: str
    admin: bool = False


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    """An account's standing in one room. It outlasts leaving, so leaving lifts no ban or mute."""

    id: str
    name: str
    leader: bool = False
    founder: bool = False
    """Opened the room, or is an admin in the lobby. Other leaders can't remove a founder."""
    muted: bool = False
    banned: bool = False
    gone: bool = False
    since: int = 0
    """Events with ids past this came after they joined, and can count as unread."""
    put_out: str = ""
    """By whom they were kicked or banned, and why, in words."""
    put_out_by: str = ""
    put_out_for: str = ""

    @property
    def viewer(self) -> Viewer:
        """Outside every private thread. To read a room's events, use `among`."""
        return Viewer(self.id, self.leader)

    def among(self, threads: Threads) -> Viewer:
        return Viewer(self.id, self.leader, threads)

    def pardoned(self) -> "Member":
        return replace(self, banned=False, put_out="", put_out_by="", put_out_for="")


OPERATOR = Account("", "")
"""The host at the command line, who acts as a leader in any room."""

MEMBERS = State("member", Member)
MEMBERS.decode = lru_cache(maxsize=4096)(MEMBERS.decode)  # Every line asks who sent it.
PUBLIC = State("public", bool)
INVITE = State("invite", str)
TOPIC = State("topic", str)


def muted_here() -> Refusal:
    return Refusal("You are muted in this room. A leader can *unmute you.", "denied")
