"""When a sign-in gets its recap: at once, or later and in a batch if a crowd is arriving."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable
from functools import partial

from mcm.hub import wire
from mcm.hub.commands.recap import Recaps
from mcm.hub.sessions.session import Session
from mcm.hub.tasks import Tasks

CROWD = 20
"""Sign-ins within a second, past which their recaps are put off and made in batches."""
BATCH = 500
PUT_OFF_SECONDS = 5
PATIENCE_SECONDS = 1


class RecapQueue:
    def __init__(self, recaps: Recaps, tasks: Tasks) -> None:
        self._recaps = recaps
        self._tasks = tasks
        self._times: deque[float] = deque()
        self._waiting: list[tuple[Session, str]] = []
        self._serving = False

    async def welcome(self, session: Session, account_id: str) -> wire.Notice | None:
        """The recap, if something waits and it comes at once. Otherwise it is sent later."""
        self._times.append(time.monotonic())
        if len(self._times) > CROWD:
            self._times.popleft()
        if not (self._crowded or self._serving):
            making = asyncio.create_task(self._make(session, account_id))
            try:
                await asyncio.wait([making], timeout=PATIENCE_SECONDS)
            except asyncio.CancelledError:
                making.cancel()
                raise
            if making.done():
                return making.result()
            self._tasks.spawn(_send(session, account_id, making))
            return None
        self._waiting.append((session, account_id))
        if not self._serving:
            self._serving = True
            self._tasks.spawn(self._serve())
        return None

    async def _make(self, session: Session, account_id: str) -> wire.Notice | None:
        work = self._recaps.notice(account_id)
        return await (session.bill.timing(work) if session.bill else work)

    @property
    def _crowded(self) -> bool:
        return len(self._times) == CROWD and time.monotonic() - self._times[0] < 1

    async def _serve(self) -> None:
        tasks = self._tasks
        try:
            while self._waiting and not tasks.stopping:
                put_off_until = time.monotonic() + PUT_OFF_SECONDS
                await asyncio.sleep(0.05)
                while self._crowded and time.monotonic() < put_off_until and not tasks.stopping:
                    await asyncio.sleep(0.05)
                batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
                here = [(session, who) for session, who in batch if _is_still(session, who)]
                make = partial(self._recaps.notice, in_a_crowd=len(here) > 1)
                await asyncio.gather(*[_send(session, who, make(who)) for session, who in here])
        finally:
            self._serving = False
            self._waiting.clear()


async def _send(session: Session, account_id: str, making: Awaitable[wire.Notice | None]) -> None:
    if (recap := await making) and _is_still(session, account_id):
        session.notify(recap)


def _is_still(session: Session, account_id: str) -> bool:
    return session.account is not None and session.account.id == account_id
