"""Sends those who follow a room's panels what has changed in their own view.

Views are taken when the room's state is exactly what is being committed, and sent once it is.
"""

import asyncio
import math
from collections.abc import Callable, Collection

from mcm.core.model.room import Overrun, Room, Slot
from mcm.hub.rooms.feed import Feed
from mcm.hub.rooms.panel_cache import EVERYONE, PanelCache, View
from mcm.hub.rooms.slow_feeds import SlowFeeds
from mcm.hub.rooms.subscription import Subscription

ALLOWANCE = 10_000
"""For taking views at one go, as `Room.spend` counts. Those that don't fit are first next time."""
FEED_WORK = 100
SPARE_DEPARTURES = 32
ONLINE: Slot = ("online", "")
"""Stands for who is connected, which no room's state holds."""


class PanelFeeds:
    def __init__(
        self, room: Room, new_cache: Callable[[], PanelCache], is_committed: Callable[[], bool]
    ) -> None:
        self._room = room
        self._new_cache = new_cache
        self._cache = new_cache()
        self._departures = 0
        self._is_committed = is_committed
        self._feeds: dict[Subscription, Feed] = {}
        self._outdated: dict[Feed, None] = {}
        self._taken: list[tuple[Feed, View | None]] = []
        self._slow = SlowFeeds(self._take_up)

    @property
    def is_empty(self) -> bool:
        return not self._feeds

    @property
    def is_behind(self) -> bool:
        return bool(self._outdated) or self._slow.is_due

    def add(self, feed: Feed) -> None:
        self.remove(feed.subscription)
        self._feeds[feed.subscription] = feed
        self._outdated[feed] = None  # The room may have moved on since its snapshot.

    def remove(self, subscription: Subscription) -> None:
        if feed := self._feeds.pop(subscription, None):
            feed.ended = True
            self._outdated.pop(feed, None)
            self._slow.feeds.discard(feed)
            self._note_departure()

    def _note_departure(self) -> None:
        """A cache keeps each visitor's last view, so in a room that never empties it is renewed."""
        self._departures += 1
        if self._departures > len(self._feeds) + SPARE_DEPARTURES:
            self._cache, self._departures = self._new_cache(), 0
            self._outdated = dict.fromkeys(self._feeds.values())

    def refresh(self, subscription: Subscription) -> None:
        """It has turned to another thread."""
        if feed := self._feeds.get(subscription):
            self._outdated[feed] = None
            self._slow.outdated = True
            self.update_soon()

    def note(self, changed: Collection[Slot]) -> None:
        self._slow.outdated |= bool(changed)
        if ONLINE in changed:
            self._room.memory.note_change(ONLINE)
        whose = self._cache.touched()
        if whose:
            for subscription, feed in self._feeds.items():
                if EVERYONE in whose or subscription.viewer.id in whose:
                    self._outdated[feed] = None

    def start_over(self) -> None:
        """What was taken is not going to be committed, or the whole state has been read anew."""
        self._taken.clear()
        self._slow.drop_copy()
        self._outdated = dict.fromkeys(self._feeds.values())
        self.update_soon()

    def take_views(self) -> None:
        room, is_first, renewals = self._room, True, self._room.memory.renewals
        room.allowance = ALLOWANCE
        try:
            for feed in list(self._outdated):
                if feed not in self._slow.feeds:
                    room.spend(FEED_WORK)
                    self._taken.append((feed, feed.view_in(self._cache)))
                    is_first = False
                del self._outdated[feed]
        except Overrun:
            # What was worked out is kept, so a view that got anywhere gets further next time.
            if is_first and room.memory.renewals == renewals:
                self._slow.feeds.add(feed)
                self._slow.outdated = True
        finally:
            room.allowance = math.inf
        self._slow.take_copy(self._cache)

    def send(self) -> None:
        taken, self._taken = self._taken, []
        for feed, view in taken:
            feed.send(view)
        self._slow.build()
        self.update_soon()

    def update_soon(self) -> None:
        if self.is_behind:
            asyncio.get_running_loop().call_soon(self._update_if_idle)

    def _update_if_idle(self) -> None:
        """A busy room's state is ahead of what is stored. Its next commit updates them."""
        if self.is_behind and self._is_committed():
            self.take_views()
            self.send()

    def _take_up(self, feeds: list[Feed]) -> None:
        self._outdated |= dict.fromkeys(feeds)
        self.update_soon()
