"""A member's way through a room's stored events."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from mcm.core.model.events import Event, Form
from mcm.hub import wire
from mcm.hub.async_store import AsyncStore
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.subscription import Subscription
from mcm.hub.sharing import Slices
from mcm.store import log
from mcm.store.marks import Progress
from mcm.store.threads import stretches

FIRST_BATCH = 64
FIRST_SIFTED_BATCH = 16
LARGEST_BATCH = 1024
REPLAY_BATCH = 512
REPLAY_BYTES = 32 * 1024


@dataclass(frozen=True, slots=True)
class LogReader:
    store: AsyncStore
    live: LiveRoom
    subscription: Subscription

    async def events(
        self,
        after: int = 0,
        until: int | None = None,
        *,
        newest_first: bool = False,
        types: Collection[str] = (),
        sieve: log.Sieve | None = None,
        thread: str | None = None,
        first_batch: int = FIRST_BATCH,
    ) -> AsyncIterator[tuple[Event, Form]]:
        """The stored events with `after` < id <= `until` that this member may see.

        With `thread`, a `ThreadName`, only those of that thread or of the main room.
        """
        # Past the head, another node may have stored a change of role that we don't know yet.
        until = self.live.head if until is None else min(until, self.live.head)
        most = first_batch if sieve is None else FIRST_SIFTED_BATCH
        found = stretches(self.subscription.viewer, thread, after, until)
        for low, high, filed in reversed(found) if newest_first else found:
            more = True
            while more:
                batch, more = await self.store.read(
                    log.read, self.live.id, low, high, most, newest_first, types, sieve, filed
                )
                slices = Slices()
                for event in batch:
                    await slices.pause_if_due()
                    if form := self.subscription.see(event):
                        yield event, form
                if more:
                    low, high = (low, batch[-1].id - 1) if newest_first else (batch[-1].id, high)
                most = min(4 * most, LARGEST_BATCH)

    async def newest_id(self, until: int, thread: str | None) -> int:
        """Of the events up to `until` that `events` would give, or 0."""
        if until == self.subscription.newest and not self.subscription.viewer.threads:
            return until
        events = self.events(until=until, newest_first=True, thread=thread, first_batch=4)
        newest = await anext(events, None)
        return newest[0].id if newest else 0

    async def replay_and_follow(
        self, since: int, live_after: int, read: Progress | None = None
    ) -> None:
        """Send what came after `since`, at the pace that the client reads, and then go live.

        With `read`, leave out what was read in one thread while another waited.
        """
        live, subscription = self.live, self.subscription
        outlet, is_text = subscription.outlet, not subscription.format.for_programs
        headings, unsent, is_long = wire.Headings(), 0, False
        while since < live.head and outlet.is_open:
            until = live.head
            span = live.id, since, until
            batch = None if is_long else await self.store.read_together(log.short_spans, span)
            if batch is None:
                batch, is_long = await self.store.read(log.read, *span, REPLAY_BATCH)
                until = batch[-1].id if is_long else until
            slices = Slices()
            for event in batch:
                await slices.pause_if_due()
                form = subscription.see(event)
                if form is None or (read and event.id <= read.of(event.thread)):
                    continue
                if is_text and event.id <= live_after and (heading := headings.before(event.time)):
                    subscription.notify(wire.notice(heading))
                message = subscription.format.event(live.name, event, form)
                outlet.send(message)
                if is_text:
                    subscription.note_shown(event.id)
                unsent += len(message)
                if unsent > REPLAY_BYTES:
                    unsent = 0
                    await outlet.drain()
                    if not outlet.is_open:
                        return
            since = until
        subscription.following = True
