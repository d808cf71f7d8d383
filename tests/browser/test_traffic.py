"""The `play` benchmark must send what the page sends, or it measures something else."""

import re
from collections import Counter

import msgspec
import pytest

from benchmarks.play.pages import Message, Today
from benchmarks.play.script import SECONDS_A_DEED, one_round, preparation
from tests.support.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

THREE_TURNS = 12


def kinds(requests):
    """Lines less their numbers, each with the fields that it came with."""
    return Counter((re.sub(r"\d+", "", r["line"]), *sorted({*r, "ref"})) for r in requests)


class Twin:
    """Someone at the page, beside the benchmark's model of that page, which gets their frames."""

    def __init__(self, person, name):
        self.person, self.model = person, Today(name, "crypt", phase=0.1)
        self.modelled, self._heard, self.newest = [], 0, 0

    def listen(self):
        for frame in self.person.received[self._heard :]:
            message = msgspec.json.decode(frame, type=Message)
            self.model.hear(message)
            self.newest = message.id or self.newest
            self._heard += 1

    async def settle(self):
        await until(lambda: self.person.sent[-1]["ref"] in self._refs())
        self.listen()

    def _refs(self):
        return {msgspec.json.decode(frame, type=Message).ref for frame in self.person.received}

    async def do(self, deed):
        if deed.is_chat:
            self.modelled.append(self.model.in_room("/typing"))
        self.modelled.append(self.model.doing(deed))
        if deed.line == "*next":
            await self.person.page.locator("#prompts .now button").last.dispatch_event("click")
        else:
            await self.person.say(deed.line)

    async def let_time_pass(self, after_id, now):
        await until(lambda: self.listen() or self.newest > after_id)
        await self.person.page.clock.run_for(1000 * SECONDS_A_DEED)
        await self.settle()
        self.modelled += self.model.afterwards(now)


async def test_the_benchmark_sends_what_the_page_sends_in_a_fight(venue):
    crypt = await venue.crypt()
    for seat, line in preparation(["alice", "bob"]):
        await crypt[seat](line)
    twins = [Twin(await venue.seated(each, fake_clock=True), each.name) for each in crypt]
    for twin in twins:
        page = twin.person.page
        await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 60)
        await page.clock.run_for(1000 * SECONDS_A_DEED)
        await twin.settle()
    began = [len(twin.person.sent) for twin in twins]
    # The poll is too rare for this scene, and a look at the list of rooms asks the same.
    await twins[0].person.page.locator("#rail").dispatch_event("pointerenter")

    for number, deed in enumerate(list(one_round(["alice", "bob"]))[:THREE_TURNS], 1):
        newest = max(twin.newest for twin in twins)
        await twins[deed.seat].do(deed)
        for twin in twins:
            await twin.let_time_pass(newest, number * SECONDS_A_DEED)

    sent = kinds(r for twin, at in zip(twins, began, strict=True) for r in twin.person.sent[at:])
    modelled = kinds(request for twin in twins for request in twin.modelled)
    assert sent.keys() == modelled.keys()
    # Each page's timers began when it loaded, so they may fire once more within the scene.
    assert all(count <= modelled[kind] + len(twins) for kind, count in sent.items()), sent
