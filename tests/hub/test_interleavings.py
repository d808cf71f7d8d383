"""Interleavings of joins, commits, role changes and hang-ups."""

import asyncio
import json
import threading
import tracemalloc

import pytest

from mcm.hub import wire
from mcm.hub.rooms import registry as hub_rooms
from mcm.hub.rooms.delivery import deliver
from mcm.hub.sessions.intake import Intake
from mcm.plugin import Personality, Turn
from mcm.server.world import build_world
from mcm.store import accounts, appends, log, removal
from mcm.store.database import StoreError
from tests.support.waiting import until


class Gate:
    """Holds the first suitable call of a store function until `open`."""

    def __init__(self, monkeypatch, module, name, when=lambda *args: True):
        self.reached, self._opened = False, threading.Event()
        self.open = self._opened.set
        real = getattr(module, name)

        def held(*args):
            if not self.reached and when(*args):
                self.reached = True
                self._opened.wait(6)
            return real(*args)

        monkeypatch.setattr(module, name, held)


def live_room(server, name="crypt"):
    return next(live for live in server.hub.rooms.by_id.values() if live.name == name)


def bodies(events):
    return [event["data"]["body"] for event in events if event["type"] == "say"]


async def test_joining_the_room_one_is_in_repeats_nothing(server, crypt, monkeypatch):
    gm, alice, bob = crypt
    live, gate = live_room(server), Gate(monkeypatch, appends, "write_unless_stale")
    await bob.send("first")
    await until(lambda: gate.reached)
    ref = await alice.send("/join crypt")
    await until(lambda: len(live.waiting) == 1)
    await gm.send("second")
    await until(lambda: len(live.waiting) == 2)
    gate.open()
    await alice.reply_to(ref)
    assert bodies(await alice.news()) == ["first", "second"]


async def test_since_in_the_room_one_is_in_keeps_the_order(server, crypt, monkeypatch):
    gm, alice, _ = crypt
    await gm("seen")
    [last] = await alice.news()
    live, gate = live_room(server), Gate(monkeypatch, appends, "write_unless_stale")
    await gm.send("new")
    await until(lambda: gate.reached)
    ref = await alice.send(f"/join crypt since={last['id']}")
    await until(lambda: live.waiting)
    gate.open()
    await alice.reply_to(ref)
    assert bodies(await alice.news()) == ["new"]


@pytest.mark.parametrize("queued", ["/rooms", "/join crypt"])
async def test_a_dead_connections_queued_line_marks_nothing_read(
    server, crypt, monkeypatch, queued
):
    gm, alice, _ = crypt
    text = await server.text()
    await text(f"/resume {alice.token}")
    [session] = [each for each in server.hub.sign_ins.sessions if not each.for_programs]
    gate = Gate(monkeypatch, appends, "write_unless_stale")
    ref = await gm.send("the door is trapped")
    await until(lambda: gate.reached)
    await text.socket.send("hello")
    await text.socket.send(queued)
    await until(lambda: session._backlog)
    text.socket.transport.abort()
    await until(lambda: not session.outlet.is_open)
    gate.open()
    await gm.reply_to(ref)
    await until(lambda: session.account is None)
    assert not any("trapped" in frame for frame in text.frames)
    back = await server.text()
    assert "<gm> the door is trapped" in await back(f"/resume {alice.token}")


async def test_a_failed_commit_does_not_move_a_sign_in_to_the_lobby(server, monkeypatch):
    gm, stranger = await server.player("gm"), await server.player("eve", "lobby")
    await gm("/create crypt private")
    real, failures = appends.write_unless_stale, [StoreError("busy")]

    def fails_once(*args):
        if failures:
            raise failures.pop()
        return real(*args)

    monkeypatch.setattr(appends, "write_unless_stale", fails_once)
    text = await server.text()
    await text(f"/resume {gm.token}", "The duke is the traitor.")
    assert bodies(await stranger.news()) == []


async def test_a_resent_create_leaves_the_connection_in_the_room(server):
    gm = await server.player("gm", "lobby")
    await gm("/create crypt private", key="k")
    again = await server.again(gm, "lobby")
    assert (await again("/create crypt private", key="k"))["data"]["room"] == "crypt"
    await again("The duke is the traitor.")
    assert [event["room"] for event in await again.news()] == ["crypt"]


@pytest.mark.parametrize("question", ["/history 200", "/export"])
async def test_a_reply_begun_as_leader_holds_no_secret_after_a_demotion(
    server, crypt, monkeypatch, question
):
    gm, alice, _ = crypt
    await gm("*UN bob +7")
    for n in range(70):
        await gm(f"line {n}")
    await gm("*UN bob +8")
    await gm("*promote alice")
    reads = []
    gate = Gate(monkeypatch, log, "read", lambda *args: reads.append(1) or len(reads) == 2)
    ref = await alice.send(question)
    await until(lambda: gate.reached)
    await gm("*demote alice")
    await alice.until(lambda message: "demoted alice" in message.get("text", ""))
    gate.open()
    assert "hidden" not in json.dumps(await alice.reply_to(ref))


async def test_a_join_does_not_end_by_naming_a_lost_role(server, crypt, monkeypatch):
    gm, alice, _ = crypt
    await gm("*promote alice")
    second, gate = await server.again(alice), Gate(monkeypatch, log, "short_spans")
    ref = await second.send("/join crypt since=0")
    await until(lambda: gate.reached)
    await gm("*demote alice")
    gate.open()
    assert (await second.reply_to(ref))["data"]["leader"] is False


async def test_a_refused_request_with_a_bom_keeps_its_ref(crypt):
    await crypt.alice.socket.send('\ufeff{"line": "/nosuch", "ref": "7"}')
    reply = await crypt.alice.until(lambda message: message["type"] == "error")
    assert reply.get("ref") == "7"


@pytest.mark.parametrize("mark", ["\u200b", "\u200e", "\u2060"])
async def test_an_invisible_mark_before_a_command_gives_nothing_away(crypt, mark):
    await crypt.gm.attempt(f"{mark}/w alice the hilt is cursed")
    await crypt.gm.attempt(f"{mark}*UH alice +2")
    assert await crypt.bob.heard() == []


async def test_a_removed_account_cannot_become_a_member(server, crypt):
    gm, alice, _ = crypt
    await gm("/create tomb")

    def remove(connection):
        removal.remove_account(connection, server.hub.world, accounts.named(connection, "alice"))

    async with server.hub.sign_ins.no_checks:  # The half second until the next poll.
        await server.hub.store.write(remove)
        await alice.attempt("/join tomb")
    await server.player("alice", "tomb")
    assert [each["name"] for each in (await gm("/who"))["data"]["members"]] == ["gm", "alice"]


async def test_a_kick_on_another_node_comes_with_its_reason(hubs, server, crypt):
    bob = await (await hubs.start(server.database)).again(crypt.bob, "crypt")
    await crypt.gm("*kick bob too loud")
    await bob.until(lambda message: message.get("data", {}).get("kind") == "removed")
    assert any("too loud" in event["text"] for event in bob.events)


async def test_a_slow_join_does_not_sit_in_a_forgotten_room(server, crypt, monkeypatch):
    gm, alice, _ = crypt
    await gm("/create tomb")
    await alice("/join tomb")
    text = await server.text()
    await text(f"/resume {alice.token}")
    await crypt.bob("/join tomb")
    async with server.hub.read_marks._saving:  # As behind other saves, on a locked database.
        await text.socket.send("/join crypt")
        await until(lambda: any(s._running for s in server.hub.sign_ins.sessions))
        await asyncio.sleep(0.05)
        with monkeypatch.context() as patch:
            patch.setattr(hub_rooms, "IDLE_SECONDS", -1)
            await server.hub.rooms.poll()
    await text()
    await gm("/join crypt")
    await gm("hello")
    await server.hub.rooms.poll()
    assert "<gm> hello" in await text()


async def test_a_fault_while_delivering_leaves_nobody_waiting(server, crypt, monkeypatch):
    gm = crypt.gm
    with monkeypatch.context() as patch:
        patch.setattr(wire.Format, "event", lambda *args: 1 / 0)
        await gm.refused("hello", "unavailable")
    await gm.socket.wait_closed()
    assert bodies((await server.again(gm, "crypt since=0")).events) == ["hello"]


async def test_a_fault_while_catching_up_does_not_wedge_the_room(hubs, server, crypt, monkeypatch):
    elsewhere = await (await hubs.start(server.database)).again(crypt.gm, "crypt")
    live, faults = live_room(server), []

    def fault(subscriptions, events):
        if subscriptions is not live.subscriptions:
            return deliver(subscriptions, events)
        faults.append(1)
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr("mcm.hub.rooms.live_room.deliver", fault)
        await elsewhere("hello")
        await until(lambda: faults)
    await crypt.bob.socket.wait_closed()
    assert crypt.bob.socket.close_code == 1013
    assert bodies((await server.again(crypt.bob, "crypt since=0")).events) == ["hello"]


odd = Personality("odd", "Oddities")


@odd.command("/pair", example="/pair")
def pair(turn: Turn) -> None:
    """Gives a list where an object belongs."""
    turn.tell_room("Two dice.", [1, 2])


async def test_an_event_that_cannot_be_read_back_is_not_stored(hubs, database):
    server = await hubs.start(database, personalities=[odd])
    _, alice, bob = await server.crypt()
    await alice.refused("/pair", "internal")
    await server.again(bob, "crypt since=0")


def test_a_paste_takes_about_its_size_in_memory():
    intake = Intake(build_world(), for_programs=False)
    intake.read(b"/paste")
    frame = b"ab\n" * 85_000
    tracemalloc.start()
    intake.read(frame)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 4 * len(frame)
