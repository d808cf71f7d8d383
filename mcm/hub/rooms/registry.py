"""The rooms that this node holds in memory."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from mcm.core.engine.turn import World
from mcm.core.model.errors import Refusal
from mcm.core.model.members import MEMBERS
from mcm.core.model.names import fold
from mcm.core.model.roster import roster_of
from mcm.core.model.text import quoted
from mcm.hub.async_store import AsyncStore
from mcm.hub.rooms.commits import CommitLoop
from mcm.hub.rooms.live_room import LiveRoom
from mcm.store import rooms
from mcm.store.database import Connection

IDLE_SECONDS = 60
FEW_MEMBERS = 50


class RoomRegistry:
    def __init__(
        self, world: World, store: AsyncStore, spawn: Callable[[Coroutine[Any, Any, None]], None]
    ) -> None:
        self._world = world
        self._store = store
        self.commits = CommitLoop(store, spawn, self._forget)
        self.by_id: dict[int, LiveRoom] = {}
        self._by_name: dict[str, LiveRoom] = {}
        self._last_used: dict[int, float] = {}
        self._loading: dict[str, asyncio.Future[rooms.StoredRoom | None]] = {}

    async def get(self, name: str) -> LiveRoom:
        key = fold(name)
        live = self._by_name.get(key) or await self._load(key)
        if live is None:
            raise Refusal(
                f"There is no room {quoted(name)}. /rooms lists them, and /create opens one.",
                "not_found",
            )
        self._last_used[live.id] = time.monotonic()
        return live

    def opened(self, name: str) -> None:
        """A new room has this name, so any room held under it was removed."""
        self._by_name.pop(fold(name), None)
        self._loading.pop(fold(name), None)

    def hear_of(self, room_id: int, version: int) -> None:
        if live := self.by_id.get(room_id):
            self.commits.hear_of(live, version)

    async def poll(self) -> None:
        """Let idle rooms go, and find what other nodes or the command line wrote to the rest."""
        now = time.monotonic()
        for live in list(self.by_id.values()):
            if live.subscriptions or live.busy:
                self._last_used[live.id] = now
            elif now - self._last_used[live.id] > IDLE_SECONDS:
                self._forget(live)
        held = list(self.by_id.values())
        versions = await self._store.read(rooms.versions, [live.id for live in held])
        for live in held:
            # A removed room has no version; catching up finds that it is gone.
            self.commits.hear_of(live, versions.get(live.id, live.version + 1))

    async def _load(self, key: str) -> LiveRoom | None:
        if key not in self._loading:
            self._loading[key] = self._store.read_together(_load_with_rosters, key)
        try:
            stored = await asyncio.shield(self._loading[key])
        finally:
            self._loading.pop(key, None)
        if stored is None:
            return None
        if stored.id not in self.by_id:
            self.by_id[stored.id] = LiveRoom(self._world, stored)
        live = self._by_name[key] = self.by_id[stored.id]
        return live

    def _forget(self, live: LiveRoom) -> None:
        if self.by_id.get(live.id) is live:
            del self.by_id[live.id]
            self._last_used.pop(live.id, None)
        if self._by_name.get(fold(live.name)) is live:
            del self._by_name[fold(live.name)]


def _load_with_rosters(connection: Connection, keys: list[str]) -> list[rooms.StoredRoom | None]:
    """A large room's roster takes too long to be made on the event loop."""
    loaded = rooms.load_all(connection, keys)
    for stored in filter(None, loaded):
        if len(stored.room.state.get(MEMBERS.kind, ())) > FEW_MEMBERS:
            roster_of(stored.room)
    return loaded
