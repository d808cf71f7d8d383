"""Reads that wait together share one call, and yet each asker's fate is their own."""

import asyncio

import pytest

from mcm.hub.shared_reads import MOST_IN_A_JOB
from mcm.store.failures import Damaged, StoreError


@pytest.fixture
async def store(hubs, sqlite):
    return (await hubs.start(sqlite)).hub.store


def doubling(calls, fault=None):
    def query(connection, numbers):
        calls.append(len(numbers))
        if fault and 1 in numbers:
            raise fault
        return [2 * each for each in numbers]

    return query


async def test_each_gets_their_own_answer_from_few_calls(store):
    calls, numbers = [], range(MOST_IN_A_JOB + 2)
    assert await store.read_all_together(doubling(calls), numbers) == [2 * n for n in numbers]
    assert sorted(calls) == [2, MOST_IN_A_JOB]


async def test_one_who_gives_up_takes_nothing_from_the_others(store):
    query = doubling([])
    first, second = (store.read_together(query, number) for number in (1, 2))
    first.cancel()
    assert await second == 4


@pytest.mark.parametrize("kind", [Damaged, OverflowError])
async def test_a_question_that_fails_does_so_alone(store, kind):
    query = doubling([], fault := kind("no"))
    asked = [store.read_together(query, number) for number in range(3)]
    assert await asyncio.gather(*asked, return_exceptions=True) == [0, fault, 4]


async def test_an_outage_fails_all_at_once(store):
    calls = []
    query = doubling(calls, fault := StoreError("away"))
    asked = [store.read_together(query, number) for number in range(3)]
    assert (await asyncio.gather(*asked, return_exceptions=True), calls) == ([fault] * 3, [3])
