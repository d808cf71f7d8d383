"""Runs the store's functions off the event loop, and gives up on a database that hangs."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from mcm.hub.meter import metered
from mcm.hub.shared_reads import ManyAtOnce, SharedReads
from mcm.store.database import Connection, Database
from mcm.store.failures import Damaged, Rejected, StoreError

P = ParamSpec("P")
Q = TypeVar("Q")
T = TypeVar("T")

PATIENCE_SECONDS = 8.0

logger = logging.getLogger("mcm.storage")


class Lane:
    """Threads for one kind of work, and the jobs that they have not finished."""

    def __init__(self, threads: int, name: str, failed: Callable[[StoreError], None]) -> None:
        self.pool = ThreadPoolExecutor(threads, name)
        self._failed = failed
        self._loop = asyncio.get_running_loop()
        self._jobs: dict[Future[Any], tuple[asyncio.Future[Any], float]] = {}
        self._last_success = 0.0

    def start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        outcome: asyncio.Future[T] = self._loop.create_future()
        job = self.pool.submit(work)
        self._jobs[job] = outcome, time.monotonic()
        # A closure over `job` would be a cycle, and collecting those stalls the loop for 10 ms.
        job.add_done_callback(self._report)
        return outcome

    def give_up(self, fault: StoreError, *, on_running: bool) -> None:
        """Fail the jobs that have waited too long, unless the lane is merely busy."""
        oldest = time.monotonic() - PATIENCE_SECONDS
        if self._last_success > oldest:
            return
        for job, (outcome, since) in list(self._jobs.items()):
            if since < oldest and not job.done() and (job.cancel() or on_running):
                del self._jobs[job]
                self._failed(fault)
                if not outcome.done():
                    outcome.set_exception(fault)

    def _report(self, job: Future[Any]) -> None:
        self._loop.call_soon_threadsafe(self._finish, job)

    def _finish(self, job: Future[Any]) -> None:
        if job not in self._jobs:
            return
        outcome, _ = self._jobs.pop(job)
        fault = job.exception()
        if isinstance(fault, StoreError):
            self._failed(fault)
        else:
            self._last_success = time.monotonic()
        if outcome.done():
            return
        if fault is None:
            outcome.set_result(job.result())
        else:
            outcome.set_exception(fault)


class AsyncStore:
    """Reads, the commit loop and other writes have their own threads, so none starves another."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.failures = 0
        self.troubles: dict[str, type[StoreError]] = {}
        """What has gone wrong since the database last proved well. Each is logged once."""
        self._readers = Lane(4, "mcm-read", self._note)
        self._writers = Lane(8, "mcm-write", self._note)
        self._committer = Lane(1, "mcm-commit", self._note)
        self._shared = SharedReads(self.read)
        self._watching = asyncio.create_task(self._watch())
        self._closing = False
        self._inspecting = asyncio.create_task(self._inspect())

    def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        def run() -> T:
            with self.database.reading() as connection:
                return query(connection, *args, **kwargs)

        return self._readers.start(metered(run))

    def read_together(self, query: ManyAtOnce[Q, T], question: Q) -> asyncio.Future[T]:
        """For short reads. All that are asked of `query` in one turn of the loop share a call."""
        return self._shared.add(query, question)

    async def read_all_together(self, query: ManyAtOnce[Q, T], questions: Sequence[Q]) -> list[T]:
        if len(questions) == 1:
            return [await self._shared.add(query, questions[0])]
        return await asyncio.gather(*[self._shared.add(query, each) for each in questions])

    def write(
        self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        return self._transact(self._writers, lambda connection: change(connection, *args, **kwargs))

    def commit(self, batch: Callable[[Connection], T]) -> asyncio.Future[T]:
        """`write`, on the commit loop's thread. It may still be running when its future fails."""
        return self._transact(self._committer, batch)

    async def close(self) -> None:
        self._closing = True
        await self._inspecting
        for lane in (self._committer, self._writers, self._readers):
            await asyncio.to_thread(lane.pool.shutdown)
        self._watching.cancel()
        self.database.close()

    def _transact(self, lane: Lane, change: Callable[[Connection], T]) -> asyncio.Future[T]:
        def run() -> T:
            with self.database.writing(is_small=lane is self._committer) as connection:
                return change(connection)

        return lane.start(run)

    async def _inspect(self) -> None:
        """Damage is best found before a player needs those pages, and before backups age out."""
        try:
            await asyncio.to_thread(self.database.look_for_damage, lambda: self._closing)
        except StoreError as fault:
            if isinstance(fault, Damaged):
                self._note(fault)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(PATIENCE_SECONDS / 16)
            self.database.cut_stalled(PATIENCE_SECONDS)
            fault = StoreError(f"Can't use {self.database.name}: it does not answer.")
            self._readers.give_up(fault, on_running=True)
            self._committer.give_up(fault, on_running=True)
            # A running write may yet decide a room's requests, so its room has to wait for it.
            self._writers.give_up(fault, on_running=False)

    def _note(self, fault: StoreError) -> None:
        if isinstance(fault, Rejected):
            logger.warning("%s", fault)
            return
        self.failures += 1
        if str(fault) not in self.troubles and len(self.troubles) < 20:
            self.troubles[str(fault)] = type(fault)
            logger.error("%s", fault)
