"""Who is connected to a room, on any node, and who is typing. None of it is stored."""

import time
from collections.abc import Callable
from typing import Literal

from mcm.core.model.events import Viewer
from mcm.core.model.limits import Limits
from mcm.core.model.members import MEMBERS
from mcm.core.social.thread_access import is_in
from mcm.hub import wire
from mcm.hub.config import PRESENCE_ROOM
from mcm.hub.notices import PresenceData
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.registry import RoomRegistry
from mcm.hub.rooms.subscription import Subscription
from mcm.hub.tasks import Tasks

Doing = Literal["here", "joined", "away", "typing"]

_NOTICES = {
    "here": ("presence", "is here.", PresenceData(online=True)),
    "away": ("presence", "is away.", PresenceData(online=False)),
    "typing": ("typing", "is typing.", None),
}


class Presence:
    def __init__(
        self,
        limits: Limits,
        rooms: RoomRegistry,
        tell_other_nodes: Callable[[int, str, Doing, str | None], None],
        tasks: Tasks,
    ) -> None:
        self._limits = limits
        self._rooms = rooms
        self._tell_other_nodes = tell_other_nodes
        self._tasks = tasks
        self._elsewhere: dict[int, dict[tuple[str, str], float]] = {}
        """For each room: an account and another node, and when that node last vouched for it."""

    def arrived(self, live: LiveRoom, subscription: Subscription, *, newcomer: bool) -> None:
        account_id = subscription.viewer.id
        doing: Doing = "joined" if newcomer else "here"
        self._tell_other_nodes(live.id, account_id, doing, None)
        self._announce(live, account_id, doing, besides=subscription)

    def left(self, live: LiveRoom, account_id: str) -> None:
        """Other nodes wait for a stopping node's silence, since its players will be back."""
        if self._tasks.stopping or not self._is_small(live) or _is_subscribed(live, account_id):
            return
        self._tell_other_nodes(live.id, account_id, "away", None)
        self._announce(live, account_id, "away")

    def typing(self, live: LiveRoom, account_id: str, thread: str | None) -> None:
        if self._is_small(live):
            if self.is_shared(live.id):
                self._tell_other_nodes(live.id, account_id, "typing", thread)
            _tell(live, account_id, "typing", thread)

    def online(self, live: LiveRoom) -> set[str]:
        """The ids of the members who are connected. It reads copies, so a thread may ask."""
        elsewhere = {account_id for account_id, _ in list(self._elsewhere.get(live.id, ()))}
        return elsewhere | {each.viewer.id for each in list(live.subscriptions)}

    def is_shared(self, room_id: int) -> bool:
        """Whether another node has players in the room."""
        return room_id in self._elsewhere

    def on_this_node(self) -> set[tuple[int, str]]:
        rooms = self._rooms.by_id.values()
        return {(live.id, each.viewer.id) for live in rooms for each in live.subscriptions}

    def hear(
        self, node: str, room_id: int, account_id: str, doing: Doing, thread: str | None = None
    ) -> None:
        """Take in what another node says of one of its players."""
        live, place = self._rooms.by_id.get(room_id), (account_id, node)
        known = place in self._elsewhere.get(room_id, ())
        if doing == "typing":
            if live and self._is_small(live):
                _tell(live, account_id, doing, thread)
        elif doing != "away":
            if live and not known:
                self._announce(live, account_id, doing)
            self._elsewhere.setdefault(room_id, {})[place] = time.monotonic()
        elif known:
            del self._elsewhere[room_id][place]
            if not self._elsewhere[room_id]:
                del self._elsewhere[room_id]
            if live:
                self._announce(live, account_id, doing)

    def forget_older_than(self, oldest: float) -> None:
        """This is how a killed node's players go away."""
        for room_id, places in list(self._elsewhere.items()):
            for account_id, node in [place for place, at in places.items() if at < oldest]:
                self.hear(node, room_id, account_id, "away")

    def _is_small(self, live: LiveRoom) -> bool:
        connections = len(live.subscriptions) + len(self._elsewhere.get(live.id, ()))
        return connections <= self._limits[PRESENCE_ROOM]

    def _announce(
        self, live: LiveRoom, account_id: str, doing: Doing, besides: Subscription | None = None
    ) -> None:
        """Only an account's first connection and its last are news."""
        if (
            self._is_small(live)
            and not _is_subscribed(live, account_id, besides)
            and all(other != account_id for other, _ in self._elsewhere.get(live.id, ()))
        ):
            live.note_presence()
            if doing != "joined":  # A newcomer's joining is a stored event, which says enough.
                _tell(live, account_id, doing)


def _is_subscribed(live: LiveRoom, account_id: str, besides: Subscription | None = None) -> bool:
    return any(each.viewer.id == account_id and each is not besides for each in live.subscriptions)


def _tell(live: LiveRoom, account_id: str, doing: Doing, thread: str | None = None) -> None:
    stored = live.room.state.get(MEMBERS.kind, {}).get(account_id)
    if stored is None:
        return
    name, (type, words, data) = MEMBERS.decode(stored).name, _NOTICES[doing]
    notice = wire.notice(f"{name} {words}", data, type=type, room=live.name, sender=name)
    notice.thread = thread
    for each in live.subscriptions:
        wanted = each.following and (each.format.for_programs or data)
        if wanted and each.viewer.id != account_id and _is_in(each.viewer, thread):
            each.notify(notice)


def _is_in(viewer: Viewer, name: str | None) -> bool:
    """False, too, for a thread that this node has not yet learnt of."""
    return name is None or (name in viewer.threads and is_in(viewer, viewer.threads[name]))
