"""Panels are pushed as changes to each follower's own view."""

import asyncio
import json
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.hub.rooms import panel_feeds, patches
from mcm.plugin import PANELS, Panel, PerMember, Personality, Turn
from mcm.store import appends
from mcm.store.failures import StoreError
from tests.support.following import Follower, patched
from tests.support.waiting import until
from tests.twin.script import scenes_by_file, shuffled_script

JSON = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from(["a", "b", True]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["id", "name", "rows", "a"]), inner)
    ),
    max_leaves=12,
)


@given(JSON, JSON)
def test_a_patch_turns_the_one_value_into_the_other(old, new):
    patch = patches.between({"panel": old}, {"panel": new})
    assert patched({"panel": old}, patch or {}) == {"panel": new}
    assert bool(patch) == (old != new)


@pytest.mark.timeout(900)  # It plays every scene of the twin game, with three snapshots a line.
async def test_a_snapshot_and_its_patches_equal_a_new_snapshot_after_every_command(hubs, sqlite):
    server = await hubs.start(sqlite)
    clients = (await server.crypt())._asdict() | {"carol": await server.player("carol", "crypt")}
    followers = [await Follower.of(await server.again(clients[n], "crypt")) for n in ("gm", "bob")]
    followers.append(await Follower.of(await server.again(clients["gm"], "crypt"), "players"))
    files = scenes_by_file()
    scenes = [scene for name in files if name != "hub" for scene in files[name]]
    changed = set()
    for step in shuffled_script(1, scenes):
        if step.actor in clients and not step.line.startswith(("/passwd", "/logout", "/part")):
            await clients[step.actor].attempt(step.line)
            for follower in followers:
                assert await follower.is_current(), step
    for frame in followers[0].client.events + followers[1].client.events:
        if frame["type"] == "panels":
            changed |= (
                frame["data"]["patch"].keys() if isinstance(frame["data"]["patch"], dict) else set()
            )
    assert changed >= {"order", "monsters", "modifiers", "sheet", "macros", "tables", "requests"}


@pytest.mark.parametrize("game", ["dnd", "5e"])
async def test_a_turn_or_a_wound_among_12_monsters_is_small_and_a_secret_is_nothing(crypt, game):
    gm, alice, bob = crypt
    await gm(f"*set game {game}")
    for line in ("*npc add goblin count=12 hp=9", "*reveal all", "*fight start", "*ri", "*next"):
        await gm(line)
    await gm("*effect goblin webbed for 1 round")
    player, leader = await Follower.of(alice), await Follower.of(gm)
    for line in ("/hp goblin7 -5", "/hp goblin7 -9", *["*next"] * 15):
        if not any(row["placed"] for row in player.panels["order"]["entries"]):
            await gm("*ri")
            await player.updates()
        before = len(alice.frames)
        await gm(line)
        assert len(await player.updates()) == 1
        assert len("".join(alice.frames[before:]).encode()) <= 1500
    await leader.updates()
    for line in ("*mod alice save -2", "*npc add ogre hp=9", "/hp ogre -2", "*UH bob 1"):
        await gm(line)
        assert await player.updates() == []
        assert await leader.updates() != []
    assert not any(event["type"] == "panels" for event in bob.events)


async def test_a_change_of_role_replaces_the_view(crypt):
    gm, alice, _ = crypt
    await gm('*mod bob save -2 "hex"')
    follower = await Follower.of(alice)
    for line, leads in (("*promote alice", True), ("*demote alice", False)):
        await gm(line)
        assert await follower.is_current()
        assert ("modifiers" in follower.panels) is leads
    await gm("*kick alice")
    await gm("*topic After the kick")
    await alice("/rooms")
    assert "After the kick" not in "".join(alice.frames[:-1])


async def test_who_is_here_is_followed_and_following_can_end(server, crypt):
    follower = await Follower.of(crypt.gm)
    carol = await server.player("carol", "crypt")
    assert await follower.is_current()
    await carol.socket.close()
    await crypt.gm.until(lambda message: message["type"] == "presence")
    assert await follower.is_current()
    await crypt.gm("/state follow=off")
    await crypt.gm("*topic Unseen")
    assert await follower.updates() == []
    assert (await server.hub.rooms.get("crypt")).panels is None


async def test_nothing_is_pushed_that_was_not_stored(crypt, monkeypatch):
    follower = await Follower.of(crypt.alice)

    def fail(connection, written):
        raise StoreError("no")

    with monkeypatch.context() as patch:
        patch.setattr(appends, "write_unless_stale", fail)
        await crypt.gm.refused("*topic Lost", "unavailable")
    assert await follower.updates() == []
    await crypt.gm("*topic Kept")
    assert await follower.is_current()


@pytest.mark.parametrize("allowance", [0, 250, 10_000])
async def test_followers_on_two_nodes_keep_up_with_lines_at_once(
    hubs, server, database, monkeypatch, allowance
):
    monkeypatch.setattr(panel_feeds, "ALLOWANCE", allowance)
    gm, alice, bob = await server.crypt()
    other = await hubs.start(database)
    there = await other.again(bob, "crypt")
    followers = [await Follower.of(client) for client in (gm, alice, there)]

    async def play(client, lines):
        for line in lines:
            await client(line)

    await asyncio.gather(
        play(gm, [f"*topic {n}" for n in range(15)]),
        play(alice, [f"/macro add m{n} 1d6" for n in range(15)]),
        play(there, ["/macro add axe 1d4", "/macro remove axe"] * 8),
    )
    for follower in followers:
        await becomes_current(follower)


async def becomes_current(follower):
    async with asyncio.timeout(30):
        while not await follower.is_current():
            await asyncio.sleep(0.01)


async def test_a_view_built_on_a_thread_is_not_sent_to_one_demoted_meanwhile(hubs, sqlite):
    vault, may_finish, threads = Personality("vault", "Vault"), threading.Event(), []

    def panel(turn):
        if not may_finish.is_set():
            turn.room.spend(10**6)
            threads.append(threading.current_thread())
            may_finish.wait(30)
        return {"code": len(threads) * "swordfish"}

    vault.provides(PANELS)(Panel("vault", None, panel))
    gm, alice, _ = await (await hubs.start(sqlite, personalities=[vault])).crypt()
    may_finish.set()
    follower = await Follower.of(alice)
    may_finish.clear()
    await gm("*promote alice")
    await until(lambda: threads)
    await gm("*demote alice")
    may_finish.set()
    await gm("*topic Later")
    await becomes_current(follower)
    assert threading.main_thread() not in threads
    assert "swordfish" not in "".join(alice.frames)


async def test_a_panel_is_built_once_for_a_role_and_only_when_what_it_read_changes(hubs, sqlite):
    tally, builds = Personality("tally", "Tally"), []
    count = tally.state("count", int)

    @tally.command("/tally", example="/tally")
    def add_one(turn: Turn) -> None:
        """Count."""
        count.put(turn, "", (count.get(turn) or 0) + 1)

    def panel(turn):
        builds.append(count.get(turn))
        return {"count": builds[-1], "you": PerMember(lambda member: member.name)}

    tally.provides(PANELS)(Panel("tally", panel))
    _, alice, bob = await (await hubs.start(sqlite, personalities=[tally])).crypt()
    followers = [await Follower.of(alice), await Follower.of(bob)]
    await followers[1].updates()
    builds.clear()
    for line in ("hello", "/roll 1d6", "/macro add m 1d6", "/tally"):
        await alice(line)
    assert builds == [1]
    [update] = await followers[1].updates()
    assert json.loads(update)["data"]["patch"] == {"tally": {"count": [1]}}
    assert followers[1].panels["tally"] == {"count": 1, "you": "bob"}


async def test_a_text_client_is_told_that_patches_are_not_for_it(server, crypt):
    text = await server.text()
    assert "needs a JSON" in (await text(f"/resume {crypt.bob.token}", "/state follow=on"))[-1]


async def test_a_room_that_never_empties_lets_go_of_its_visitors_views(hubs, sqlite, monkeypatch):
    monkeypatch.setattr(panel_feeds, "SPARE_DEPARTURES", 1)
    server = await hubs.start(sqlite)
    gm, *_ = await server.crypt()
    staying, live = await Follower.of(gm), await server.hub.rooms.get("crypt")
    for number in range(8):
        visitor = await server.player(f"visitor{number}", "crypt")
        assert await (await Follower.of(visitor)).is_current()
        await visitor("/state follow=off")
        await gm(f"*topic Evening {number}")
        assert await staying.is_current()
        assert len(live.panels._cache._looks) <= 3
