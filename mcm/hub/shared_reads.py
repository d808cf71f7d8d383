"""Answers the reads of one kind that wait together with one job, and so with few queries."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from mcm.hub.meter import Meter, current_meter, shared_among
from mcm.store.database import Connection
from mcm.store.failures import StoreError

Q = TypeVar("Q")
A = TypeVar("A")

MOST_IN_A_JOB = 128

ManyAtOnce = Callable[[Connection, list[Q]], Sequence[A]]
"""A function of the store that takes many questions, and gives their answers in that order."""


class _Asker(NamedTuple):
    question: Any
    answer: asyncio.Future[Any]
    meter: Meter | None


class SharedReads:
    """A job starts in the loop's next turn, so no answer is older than its question."""

    def __init__(self, start: Callable[[Callable[[Connection], Any]], asyncio.Future[Any]]) -> None:
        self._start = start
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[ManyAtOnce[Any, Any], list[_Asker]] = {}

    def add(self, query: ManyAtOnce[Q, A], question: Q) -> asyncio.Future[A]:
        if not self._waiting:
            self._loop.call_soon(self._start_all)
        answer: asyncio.Future[A] = self._loop.create_future()
        self._waiting.setdefault(query, []).append(_Asker(question, answer, current_meter()))
        return answer

    def _start_all(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for query, askers in waiting.items():
            for start in range(0, len(askers), MOST_IN_A_JOB):
                self._ask(query, askers[start : start + MOST_IN_A_JOB])

    def _ask(self, query: ManyAtOnce[Any, Any], askers: list[_Asker]) -> None:
        def run(connection: Connection) -> Sequence[Any]:
            with shared_among([each.meter for each in askers]):
                return query(connection, [each.question for each in askers])

        self._start(run).add_done_callback(partial(self._answer, query, askers))

    def _answer(
        self, query: ManyAtOnce[Any, Any], askers: list[_Asker], job: asyncio.Future[Sequence[Any]]
    ) -> None:
        fault = job.exception()
        # Unless it is an outage, it may be one question's fault, such as a damaged page.
        tries_alone = len(askers) > 1 and type(fault) is not StoreError
        for position, asker in enumerate(askers):
            if asker.answer.cancelled():
                continue
            if fault is None:
                asker.answer.set_result(job.result()[position])
            elif tries_alone:
                self._ask(query, [asker])
            else:
                asker.answer.set_exception(fault)
