"""Asks clients to connect anew, so that the proxy brings each room's players to one node.

A node knows nothing of how the proxy chooses. It only knows the hint that a connection came with.
"""

import time
from collections.abc import Iterator
from itertools import islice

from mcm.core.model.names import fold
from mcm.hub import wire
from mcm.hub.notices import MoveData
from mcm.hub.rooms.peers import Peers
from mcm.hub.rooms.registry import RoomRegistry
from mcm.hub.rooms.subscription import Subscription

ROUND_SECONDS = 1.0
MOVES_IN_A_ROUND = 100
SETTLE_SECONDS = 8.0
"""How long a proxy's health check is given to find a node that has started."""


class Gathering:
    def __init__(self, rooms: RoomRegistry, peers: Peers) -> None:
        self._rooms = rooms
        self._peers = peers
        self._known: set[str] = set()
        self._regather_at: float | None = None

    def ask_to_move(self) -> None:
        """Each is asked once, so a proxy that ignores hints sends nobody round in circles."""
        self._watch_for_new_nodes()
        if not self._known:
            return
        for subscription, hint in islice(self._misplaced(), MOVES_IN_A_ROUND):
            subscription.outlet.hint = hint
            subscription.notify(
                wire.Notice("move", "", subscription.room, data=MoveData(hint=hint))
            )

    def _watch_for_new_nodes(self) -> None:
        """The proxy gives a new node some of the rooms, so no earlier hint is sure to hold."""
        now, nodes = time.monotonic(), set(self._peers.heard_at)
        if nodes - self._known:
            self._regather_at = now + SETTLE_SECONDS
        self._known = nodes
        if self._regather_at is not None and now >= self._regather_at:
            self._regather_at = None
            for subscription, _ in self._hinted():
                subscription.outlet.hint = ""

    def _misplaced(self) -> Iterator[tuple[Subscription, str]]:
        for subscription, hint in self._hinted():
            if subscription.outlet.hint != hint and subscription.following:
                yield subscription, hint

    def _hinted(self) -> Iterator[tuple[Subscription, str]]:
        """The subscriptions whose clients know of hints, each with the right one."""
        for live in self._rooms.by_id.values():
            hint = fold(live.name)
            for subscription in live.subscriptions:
                if subscription.outlet.hint is not None:
                    yield subscription, hint
