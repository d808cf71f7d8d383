"""A clock that is set wrong gives no secret away, and ends nothing early."""

import asyncio
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.core.model.clock import BRIEF
from mcm.core.model.ids import next_room_id, next_secret_id
from mcm.store import times
from tests.support.clients import PASSWORD
from tests.support.clocks import DAY, HOUR, SECOND, START, SetClock
from tests.support.waiting import until

AUDIENCES = {"room": (True, False), "whisper": (False, True), "leaders": (False, False)}


def ids_of(events, *, without):
    """The ids of the (pause, audience) events, had those for some audiences not happened."""
    now, last, given = START, 0, []
    for pause, audience in events:
        now += pause
        if audience not in without:
            for_room, for_parties = AUDIENCES[audience]
            secret = next_secret_id(last, now, for_parties=for_parties)
            last = next_room_id(last, now) if for_room else secret
            given.append((audience, last))
    return given


PAUSES = st.sampled_from([0, 0, 0, 1, 7, 500, 1008, 15_625, HOUR])


@given(st.lists(st.tuples(PAUSES, st.sampled_from([*AUDIENCES])), max_size=200))
def test_ids_rise_and_the_rooms_are_the_same_without_the_secrets(events):
    given = ids_of(events, without=())
    assert all(one[1] < other[1] for one, other in itertools.pairwise(given))
    public = [each for each in given if each[0] == "room"]
    assert public == ids_of(events, without=("whisper", "leaders"))


@pytest.mark.parametrize("tick", [0, 15_625])
def test_within_one_tick_a_whisper_counts_no_leaders_event(tick):
    events = [(tick, "room"), *[(0, "leaders")] * 300, (0, "whisper"), (0, "room")] * 20
    seen = [each for each in ids_of(events, without=()) if each[0] != "leaders"]
    assert seen == ids_of(events, without=("leaders",))


async def settled(*servers):
    """Every node has seen its own clock, and what the others have noted."""
    clocks = [each.hub.world.chance.clock for each in servers]
    storage = servers[0].hub.store
    async with asyncio.timeout(30):
        while True:
            noted = await storage.read(times.noted)
            now = {clock.steady() for clock in clocks}
            if noted and len(now) == 1 and now.pop() - noted.steady < 60 * SECOND:
                return
            await asyncio.sleep(0.02)


async def what_alice_sees(hubs, database, mishap, secrets):
    """Ids and times in a room of its own, where the GM does secret things between the lines."""
    clocks = [SetClock()]
    gms_node = alices_node = await hubs.start(database, chance=clocks[0])
    gm, alice, _ = await gms_node.crypt()
    await settled(gms_node)  # The first note is made by a timer, and must not fall within play.

    def wait(seconds):
        for clock in clocks:
            clock.move(seconds * SECOND)

    async def a_while():
        for second in range(5):
            wait(1)
            if second < secrets:
                await gm("*UH alice +1")
                await gm("/w bob not a word")
        wait(1)

    await a_while()
    if mishap == "restart":
        await gms_node.stop()
        clocks = [SetClock(clocks[0].at - 2 * HOUR)]
        gms_node = alices_node = await hubs.start(database, chance=clocks[0])
    elif mishap == "second node":
        await settled(gms_node)
        clocks.append(SetClock(clocks[0].at - 2 * HOUR))
        alices_node = await hubs.start(database, chance=clocks[1])
    else:
        await until(lambda: clocks[0].clock._steady == clocks[0].at)
        clocks[0].jump(-2 * HOUR)
    await settled(gms_node, alices_node)
    gm, alice = await gms_node.again(gm, "crypt"), await alices_node.again(alice, "crypt")
    for line in ("Anyone there?", "/w gm I listen", "/roll 1d6") * 2:
        await a_while()
        await alice(line)
        assert (await alice.news())[-1]["time"] == clocks[-1].at // 1000
    events = (await alice("/history 200"))["data"]["events"]
    await gms_node.stop()
    await alices_node.stop()
    return [(event["id"], event["time"]) for event in events]


@pytest.mark.parametrize("mishap", ["set back", "restart", "second node"])
@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
async def test_set_back_two_hours_ids_count_nothing(hubs, tmp_path, request, engine, mishap):
    plain = await what_alice_sees(hubs, str(tmp_path / "plain"), mishap, secrets=0)
    assert len(plain) == 9
    assert plain == sorted(plain)
    database = request.getfixturevalue(engine)
    assert await what_alice_sees(hubs, database, mishap, secrets=5) == plain


async def test_unread_lines_and_the_last_room_outlast_a_wrong_clock(hubs, sqlite):
    clock = SetClock()
    server = await hubs.start(sqlite, chance=clock)
    gm, alice, _ = await server.crypt()
    clock.jump(-2 * HOUR)
    await gm("before carol")
    await alice("/join lobby")
    carol = await server.player("carol", "crypt")
    await gm("/w carol one")
    await gm("two")

    async def unread():
        return (await carol("/rooms"))["data"]["rooms"][0]["unread"]

    assert await unread() == 2
    await carol(f"/read {(await carol.news())[-2]['id']}")
    assert await unread() == 1
    assert (await alice("/rooms"))["data"]["last"] == "lobby"


async def test_a_read_mark_never_rests_on_a_secret(crypt):
    gm, alice, _ = crypt
    await gm("Good evening.")
    [greeting] = await alice.news()
    await gm("*UH alice +1")
    for beyond in (greeting["id"] + 1, 2**53 - 1):
        await alice(f"/read {beyond}")
        assert (await alice("/rooms"))["data"]["rooms"][0]["read"] == greeting["id"]


async def test_an_exports_days_follow_the_time_and_not_the_ids(hubs, sqlite):
    clock = SetClock(START // DAY * DAY + 12 * HOUR)
    gm, _, _ = await (await hubs.start(sqlite, chance=clock)).crypt()
    clock.jump(-6 * HOUR)
    await gm("morning")
    clock.move(17 * HOUR)
    await gm("night")
    night = (await gm.news())[-1]["id"]
    clock.move(2 * HOUR)
    await gm("next day")
    whole = (await gm("/export"))["data"]["content"]
    assert whole.endswith("morning\n23:00 <gm> night\n\n-- 2027-01-16 --\n01:00 <gm> next day\n")
    rest = (await gm(f"/export after={night}"))["data"]["content"]
    assert rest == "\n-- 2027-01-16 --\n01:00 <gm> next day\n"


@pytest.mark.parametrize("restart", [False, True])
async def test_a_brief_jump_forward_ends_no_sign_in_and_forgets_no_key(hubs, database, restart):
    clock = SetClock()
    server = await hubs.start(database, chance=clock)
    gm, alice, bob = await server.crypt()
    await alice("Only once.", key="k")
    if restart:
        await server.stop()
        clock = SetClock()
    clock.jump(400 * DAY)
    if restart:
        server = await hubs.start(database, chance=clock)
    clock.move(BRIEF // 2)
    alice = await server.again(alice, "crypt")
    await (await server.again(bob))("/logout")  # It makes the server check every sign-in.
    await server.hub._tidy()
    await server.hub.sign_ins.poll()
    await alice("Only once.", key="k")
    clock.jump(-400 * DAY)
    await server.hub._tidy()
    await alice("Only once.", key="k")
    gm = await server.again(gm, "crypt since=0")
    assert (await gm.heard()).count("<alice> Only once.") == 1


@pytest.mark.parametrize("how", ["running", "stopped"])
async def test_time_that_has_really_passed_ends_them(hubs, sqlite, how):
    clock = SetClock()
    server = await hubs.start(sqlite, chance=clock)
    alice = await server.player("alice", "lobby")
    await alice("Again.", key="k")
    if how == "running":
        clock.move(91 * DAY)
    else:
        clock = SetClock(clock.at + 91 * DAY)
        for _ in range(2):  # Short runs add up.
            await server.stop()
            clock = SetClock(clock.at)
            server = await hubs.start(sqlite, chance=clock)
            clock.move(BRIEF // 2 + SECOND)
    later = await server.json()
    await later.refused(f"/resume {alice.token}", "denied")
    await server.hub._tidy()
    await later(f"/login alice {PASSWORD}")
    await later("/join lobby since=0")
    await later("Again.", key="k")
    assert (await later.heard()).count("<alice> Again.") == 2
