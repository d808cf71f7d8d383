"""The commit loop: all that is waiting goes to disk in one transaction, and then to the sockets."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from typing import Any

from mcm.core.model.errors import Refusal
from mcm.core.model.room import Overrun
from mcm.hub.async_store import AsyncStore
from mcm.hub.faults import UNAVAILABLE, log_fault, reply_to
from mcm.hub.rooms.aside import ALLOWANCE, play_aside
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.pending_turn import PendingTurn
from mcm.store import appends, receipts, rooms
from mcm.store.appends import Append
from mcm.store.catching_up import Known, news_of_all
from mcm.store.database import Connection
from mcm.store.failures import Full, NotStored, StoreError
from mcm.store.receipts import Key, Receipt

HALVE_PAST = 128
"""With more rooms ready, they go in two batches: one is on the disk while the other is sent."""
_LOOP_TURNS_TO_HEAR = 3
"""To write to the sockets, to read them and to run what was read."""


class CommitLoop:
    def __init__(
        self,
        store: AsyncStore,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        forget: Callable[[LiveRoom], None],
    ) -> None:
        self._store = store
        self._spawn = spawn
        self._forget = forget
        self._loop = asyncio.get_running_loop()
        self._ready: dict[LiveRoom, None] = {}
        self._running = False
        self.observers: list[Callable[[list[Append], float], None]] = []
        """Called after each commit with what it wrote and the seconds that it took."""

    def submit(self, live: LiveRoom, pending: PendingTurn) -> None:
        """Questions and refusals wait for the commit too: they may rest on uncommitted state."""
        if live.held is not None:
            live.held.append(pending)
        elif live.catching_up:
            live.waiting.append(pending)
        else:
            allowance = ALLOWANCE if pending.seconds_aside is None else math.inf
            try:
                live.decide(pending, allowance)
            except Overrun:
                live.held = []
                self._spawn(self._submit_from_aside(live, pending))
            else:
                live.waiting.append(pending)
                self._ready[live] = None
                if not self._running:
                    self._running = True
                    self._loop.call_soon(self._start)

    async def _submit_from_aside(self, live: LiveRoom, pending: PendingTurn) -> None:
        await play_aside(live, pending)
        held, live.held = live.held or [], None
        for each in (pending, *held):
            self.submit(live, each)

    def hear_of(self, live: LiveRoom, version: int) -> None:
        """Someone else has written this version of the room."""
        live.heard_of = max(live.heard_of, version)
        self._catch_up_if_behind(live)

    def _start_after(self, loop_turns: int) -> None:
        if loop_turns:
            self._loop.call_soon(self._start_after, loop_turns - 1)
        else:
            self._start()

    def _start(self) -> None:
        ready = [live for live in self._ready if live.waiting and not live.catching_up]
        count = len(ready) if len(ready) <= HALVE_PAST else (len(ready) + 1) // 2
        batch = {live: live.start_commit() for live in ready[:count]}
        self._ready = dict.fromkeys(ready[count:])
        self._running = bool(batch)
        if batch:
            started = time.perf_counter()
            written = list(batch.values())
            future = self._store.commit(lambda db: appends.write_unless_stale(db, written))
            future.add_done_callback(lambda outcome: self._finish(batch, outcome, started))

    def _finish(
        self, batch: dict[LiveRoom, Append], outcome: asyncio.Future[set[int]], started: float
    ) -> None:
        if len(self._ready) > HALVE_PAST // 4 and self._ready.keys().isdisjoint(batch):
            self._start()
        else:
            # The next batch starts once this one is sent and the sockets have been read again.
            # Otherwise a busy room's lines split into two batches that take turns for ever.
            self._start_after(_LOOP_TURNS_TO_HEAR)
        try:
            stale = outcome.result()
        except NotStored:
            # Each room tries alone, so that one room's fault does not fail the others.
            stale = {live.id for live in batch}
        except Exception as fault:
            for live in batch:
                self._fail(live, fault)
            return
        self._observe([each for each in batch.values() if each.room_id not in stale], started)
        for live, append in batch.items():
            if live.id in stale:
                live.take_back()
                live.catching_up = True
                self._spawn(self._commit_alone(live))
            else:
                try:
                    live.finish_commit(append)
                except Exception as fault:
                    self._abandon(live, fault)
                if live.heard_of > live.version:
                    self._catch_up_if_behind(live)

    async def _commit_alone(self, live: LiveRoom) -> None:
        """What the database refuses is tried one request at a time, so that each fails alone."""
        left = count = len(live.waiting)
        try:
            while left:
                try:
                    if not await self._commit_first(live, count):
                        self._close_removed(live)
                        return
                except NotStored as fault:
                    live.take_back()
                    first = live.waiting[0]
                    if count > 1:
                        count = 1
                        continue
                    if isinstance(fault, Full) and first.mark and first.mark.visited:
                        first.mark = None  # A visit need not be noted for a member to come in.
                        continue
                    live.waiting.pop(0).answer(reply_to(fault))
                left -= count
        except Exception as fault:
            self._fail(live, fault)
            return
        self._carry_on(live, lambda: None)

    async def _commit_first(self, live: LiveRoom, count: int) -> bool:
        """Lock the room, catch up and decide again, so that no other node can get in between.

        False if the room has been removed.
        """
        keys = [pending.key for pending in live.waiting[:count] if pending.key]
        started = time.perf_counter()

        async def decide_again(news: rooms.News, used: dict[Key, Receipt]) -> Append:
            live.learn(news)
            live.waiting, later = live.waiting[:count], live.waiting[count:]
            for pending in live.waiting:
                if receipt := live.decide(pending, used=used):
                    used[receipt.key] = receipt
            append = live.start_commit()
            live.waiting = later
            return append

        def transaction(connection: Connection) -> Append | None:
            news = rooms.news(connection, live.id, live.version, live.head, lock=True)
            if news is None:
                return None
            decision = decide_again(news, receipts.find(connection, keys))
            append = asyncio.run_coroutine_threadsafe(decision, self._loop).result()
            appends.write(connection, [append])
            return append

        append = await self._store.write(transaction)
        if append is not None:
            self._observe([append], started)
            live.finish_commit(append)
        return append is not None

    def _catch_up_if_behind(self, live: LiveRoom) -> None:
        # A busy room finds out by itself, when its commit is refused.
        if live.heard_of > live.version and not live.busy:
            live.catching_up = True
            self._spawn(self._catch_up(live))

    async def _catch_up(self, live: LiveRoom) -> None:
        heard_before, known = live.heard_of, Known(live.id, live.version, live.head)
        try:
            news = await self._store.read_together(news_of_all, known)
        except Exception as fault:
            self._fail(live, fault)
            return
        if news is None:
            self._close_removed(live)
            return
        if live.heard_of == heard_before:
            live.heard_of = news.version
        self._carry_on(live, lambda: live.learn(news))

    def _carry_on(self, live: LiveRoom, show: Callable[[], None]) -> None:
        """Show what is stored, then decide the requests that waited meanwhile."""
        try:
            show()
        except Exception as fault:
            self._abandon(live, fault)
            return
        live.catching_up = False
        waiting, live.waiting = live.waiting, []
        for pending in waiting:
            self.submit(live, pending)
        self._catch_up_if_behind(live)

    def _fail(self, live: LiveRoom, fault: Exception) -> None:
        """If the commit did land, the room will find it like any other node's."""
        if isinstance(fault, StoreError):
            live.fail(reply_to(fault))
        else:
            self._abandon(live, fault)

    def _abandon(self, live: LiveRoom, fault: Exception) -> None:
        """After a bug, nothing in memory can be trusted: members resume from the store."""
        log_fault(fault)
        self._forget(live)
        live.fail(UNAVAILABLE)
        live.ask_all_to_resume()

    def _close_removed(self, live: LiveRoom) -> None:
        self._forget(live)
        for subscription in list(live.subscriptions):
            subscription.remove()
        live.fail(reply_to(Refusal(f"The room {live.name} has been removed.", "not_found")))

    def _observe(self, written: list[Append], started: float) -> None:
        for observer in self.observers:
            try:
                observer(written, time.perf_counter() - started)
            except Exception as fault:
                log_fault(fault)
