"""A room's players come to one node by their hints, through the shipped proxy."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from mcm.client import Client
from mcm.hub.config import PER_ADDRESS
from mcm.hub.rooms import gathering, peers
from tests.support.clients import PASSWORD
from tests.support.pictures import noise, saved
from tests.support.processes import ServerProcess
from tests.support.proxy import node_for, proxy_for, room_on, seats_on, until_gathered
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Rounds come quickly, and a new node has settled only when a test says so."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(gathering, "time", clock)
    monkeypatch.setattr(gathering, "ROUND_SECONDS", 0.05)
    return clock


@pytest.fixture
async def proxy(nodes, tmp_path):
    async with proxy_for(nodes, tmp_path, "ws") as proxy:
        yield proxy


@pytest.fixture
async def bots():
    """Opens Python clients, each with a list of what it `got`."""

    async def bot(server, name):
        got = []
        client = await stack.enter_async_context(Client(server.url, on_event=got.append))
        client.got = got
        await client.send(f"/register {name} {PASSWORD}")
        return client

    async with AsyncExitStack() as stack:
        yield bot


def said(client):
    return [event.data["body"] for event in client.got if event.type == "say"]


def is_move(message):
    return message["type"] == "move"


async def test_rooms_spread_and_clients_with_no_hint_or_a_strange_one_do_too(nodes, proxy):
    rooms = ["straße", "склеп", *(f"table{number}" for number in range(60))]
    places = [await node_for(room, proxy, nodes) for room in rooms]
    assert places == [await node_for(room, proxy, nodes) for room in rooms]
    assert min(Counter(places)[node] for node in nodes) >= 10
    for hint in (None, "", "a%0Ab%00", "%7Benv.HOME%7D", "%ff"):
        before = [set(node.hub._sessions) for node in nodes]
        for _ in range(30):
            await proxy.json(hint=hint, additional_headers={"Mcm-Room": "crypt"})
        assert all(node.hub._sessions - old for node, old in zip(nodes, before, strict=True)), hint


async def test_only_a_program_with_a_wrong_hint_is_asked_to_move_and_only_once(nodes):
    gm = await nodes[0].player("gm", hint="strasse")
    await gm("/create Straße")
    old = await nodes[0].player("old", "straße")
    person = await nodes[0].text(hint="elsewhere")
    await person(f"/register person {PASSWORD}", "/join straße")
    for name, hint in (("first", "STRASSE"), ("second", "")):
        asked = await nodes[0].player(name, "STRASSE", hint=hint)
        await until(lambda asked=asked: _has_move(asked))
    await gm("/create crypt")
    await until(lambda: _has_move(gm))
    await asked("")
    notice = {"type": "move", "text": "", "room": "Straße", "data": {"hint": "strasse"}}
    assert list(filter(is_move, asked.events)) == [notice]
    assert [each["data"]["hint"] for each in filter(is_move, gm.events)] == ["crypt"]
    assert not await _has_move(old)
    assert "" not in await person()


async def _has_move(client):
    await client("")
    return any(map(is_move, client.events))


async def test_a_node_alone_moves_nobody_until_there_is_another(hubs, postgresql, monkeypatch):
    rounds = []
    ask = gathering.Gathering.ask_to_move
    monkeypatch.setattr(gathering.Gathering, "ask_to_move", lambda self: rounds.append(ask(self)))
    alone = await hubs.start(postgresql)
    gm = await alone.player("gm", "lobby", hint="")
    rounds.clear()
    await until(lambda: rounds)
    assert not await _has_move(gm)
    await hubs.start(postgresql)
    await until(lambda: _has_move(gm))


async def test_clients_move_in_mid_talk_and_nobody_can_tell(nodes, proxy, bots):
    rooms = [await room_on(node, proxy, nodes) for node in nodes]
    hosts = [await node.player(f"host{number}") for number, node in enumerate(nodes)]
    for host, room in zip(hosts, rooms, strict=True):
        await host(f"/create {room}")
    alice = await bots(proxy, "alice")
    for number, arrival in ((0, "info"), (1, "info"), (0, "presence")):
        node, host, room = nodes[number], hosts[number], rooms[number]
        await host.news()
        await alice.join(room)
        await host.until(lambda message, arrival=arrival: message["type"] == arrival)
        await host.news()
        alice.got.clear()
        link, lines = alice._link, []
        while not link.reading.done():
            lines += [f"@alice {len(lines)}", f"reply {len(lines)}"]
            await asyncio.gather(host(lines[-2]), alice.send(lines[-1]))
        await alice.send("/who")
        assert [seats_on(each, room) for each in (node, nodes[1 - number])] == [
            ["alice", host.name],
            [],
        ]
        await until_gathered(node, room)
        await host("")
        assert {each["type"] for each in host.events} <= {"say", "ok"}
        news = await host.news()
        assert said(alice) == [each["data"]["body"] for each in news]
        assert sorted(said(alice)) == sorted(lines)
        assert {event.type for event in alice.got} == {"say"}

    await until(lambda: not seats_on(nodes[1], rooms[0]))
    nodes[1].hub.rooms._forget(await nodes[1].hub.rooms.get(rooms[0]))
    for number in range(8):
        await alice.upload(f"Map {number}", saved(noise()))
        await alice.fetch((await alice.send(f"/handout show Map {number}")).data["url"])
    assert rooms[0] not in [live.name for live in nodes[1].hub.rooms.by_id.values()]


async def test_a_client_that_cannot_move_stays_and_misses_nothing(hubs, postgresql, bots):
    node = await hubs.start(postgresql, rate_limits=True, limits={PER_ADDRESS.name: 2})
    gm = await node.player("gm", "lobby")
    alice = await bots(node, "alice")
    await alice.join("lobby")
    link = alice._link
    await hubs.start(postgresql)
    await until(lambda: node.node.connections.drops.totals["address"])
    await gm("Still there?")
    await alice.send("Yes.")
    assert alice._link is link
    assert said(alice) == ["Still there?", "Yes."]


async def test_a_killed_node_s_room_goes_to_the_other_and_comes_back(
    hubs, postgresql, tmp_path, bots, clock
):
    survivor = await hubs.start(postgresql)
    with ServerProcess("--database", postgresql, "--no-rate-limits") as doomed:
        async with proxy_for([survivor, doomed], tmp_path, "ws") as proxy:
            room = await room_on(None, proxy, [survivor])
            gm, alice = await bots(proxy, "gm"), await bots(proxy, "alice")
            await gm.send(f"/create {room}")
            first_links = gm._link, alice._link
            await alice.join(room)
            await until(lambda: all(link.reading.done() for link in first_links))
            assert not seats_on(survivor, room)
            await gm.send("Before.")

            doomed.kill()
            await alice.send("Meanwhile.")
            await until(lambda: seats_on(survivor, room) == ["alice", "gm"])

            known = set(survivor.hub.peers.heard_at)
            reborn = await hubs.start(postgresql, port=doomed.port)
            await until(lambda: survivor.hub.peers.heard_at.keys() - known)
            await until(lambda: node_for(room, proxy, [reborn]))
            clock.monotonic = asyncio.get_running_loop().time
            await until(lambda: not seats_on(survivor, room))
            assert seats_on(reborn, room) == ["alice", "gm"]
            await gm.send("After.")
            await alice.send("/who")
            assert said(gm) == said(alice) == ["Before.", "Meanwhile.", "After."]


async def test_a_node_is_woken_only_for_rooms_that_it_has_players_in(no_poll, nodes, monkeypatch):
    heard = []
    decode = peers._decode
    monkeypatch.setattr(peers, "_decode", lambda sent: heard.append(decode(sent)) or heard[-1])
    gm = await nodes[0].player("gm")
    for line in ("/create crypt", "/typing", "Alone.", "/part"):
        await gm(line)
    await until(lambda: any(doing == "away" for each in heard for *_, doing in each.members))
    assert not any(
        each.versions or "typing" in [doing for *_, doing in each.members] for each in heard
    )
    await gm("/join crypt")
    alice = await nodes[1].player("alice", "crypt")
    await gm("Together.")
    await alice.until(lambda message: message["text"].endswith("Together."))


async def test_what_was_said_before_a_node_heard_of_a_newcomer_reaches_them(no_poll, nodes):
    gm = await nodes[0].player("gm", "lobby")
    there = nodes[1].hub.peers
    outgoing, there._outgoing = there._outgoing, lambda presence: []
    alice = await nodes[1].player("alice", "lobby")
    await gm("Unannounced.")
    there._outgoing = outgoing
    there._beat_now()
    await alice.until(lambda message: message["text"].endswith("Unannounced."))
