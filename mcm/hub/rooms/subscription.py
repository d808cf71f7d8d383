"""A connection's place in a room: its role there, and how far it has been shown the log."""

from collections.abc import Callable

from msgspec.structs import replace

from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Form, Viewer, view
from mcm.core.model.members import MEMBERS
from mcm.core.model.threads import MAIN, Threads
from mcm.hub import wire
from mcm.hub.gateway import Outlet
from mcm.hub.notices import ConnectionData


class Subscription:
    __slots__ = (
        "_being_proved",
        "_on_end",
        "active",
        "astray",
        "audience",
        "following",
        "format",
        "name",
        "newest",
        "outlet",
        "room",
        "shown",
        "thread",
        "viewer",
    )

    def __init__(
        self,
        room: str,
        name: str,
        viewer: Viewer,
        outlet: Outlet,
        on_end: Callable[["Subscription"], None],
    ) -> None:
        self.room = room
        self.name = name
        self.outlet = outlet
        self.format = outlet.format
        self._on_end = on_end
        self._become(viewer)
        self.thread = MAIN
        """Where its lines go. It stays when that thread closes, so that they go nowhere else."""
        self.astray = False
        """Its last try at choosing a thread failed, so its lines go nowhere."""
        self.active = True
        self.following = False
        """Whether live events reach it: not until the replay has caught up."""
        self.shown = 0
        """The last event that a text client was sent."""
        self._being_proved = 0

    def take_role(self, stored_member: str | None) -> bool:
        """False if the account is no longer a member."""
        member = None if stored_member is None else MEMBERS.decode(stored_member)
        stays = member is not None and not member.gone
        self._become(replace(self.viewer, leader=member is not None and stays and member.leader))
        return stays

    def take_threads(self, threads: Threads) -> None:
        self._become(replace(self.viewer, threads=threads))

    def _become(self, viewer: Viewer) -> None:
        self.viewer = viewer
        """The role as committed. The room's state may be ahead of it."""
        self.newest = 0
        """The last event that it was sent live, in that role."""
        self.audience = self.format.roles[viewer.leader]
        """All of one audience get the same bytes for an event, unless one is a party to it."""

    def notify(self, notice: wire.Notice) -> None:
        self.outlet.send(self.format.notice(notice))

    def end(self) -> None:
        self.active = False
        self._on_end(self)

    def remove(self) -> None:
        """End it because the membership has ended."""
        self.end()
        text = f"You are no longer in {self.room}. /rooms lists where you can go."
        self.notify(wire.notice(text, ConnectionData(kind="removed"), room=self.room))

    def see(self, event: Event) -> Form | None:
        """`view`, with the membership and the role of this very moment."""
        if not self.active:
            raise Refusal(f"You are no longer in {self.room}.", "denied")
        return view(event, self.viewer)

    def note_shown(self, event_id: int) -> None:
        """A text client's read mark moves only on proof that the line arrived."""
        self.shown = event_id
        if not self._being_proved:
            self._being_proved = event_id
            self.outlet.ask_for_proof(event_id)

    def take_proof(self, event_id: int) -> bool:
        """False if it is not the proof that was asked for."""
        if not event_id or event_id != self._being_proved:
            return False
        self._being_proved = 0
        if self.shown > event_id:
            self.note_shown(self.shown)
        return True
