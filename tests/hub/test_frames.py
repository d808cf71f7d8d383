"""The watch on frames can fail, and programs get as fields what the words say."""

import json
import sqlite3
from contextlib import closing
from typing import Literal, TypedDict

import pytest
from jsonschema import Draft202012Validator

from mcm.core.model import declarations
from mcm.core.model.events import Event, Form, seen
from mcm.core.social import moderation
from mcm.plugin import Personality, Turn, event_data
from mcm.server import schema
from mcm.testing import Table
from tests.store.make_release import RELEASES
from tests.store.test_releases import restore
from tests.support.clients import PASSWORD
from tests.support.frames import faults_in

PLANTED = {
    "a wrong type": lambda **fields: {**fields, "topic": 7},
    "a missing field": lambda **fields: {"kind": "topic"},
    "an undeclared field": lambda **fields: {**fields, "mood": "grim"},
    "an undeclared kind": lambda **fields: {**fields, "kind": "subject"},
    "no kind": lambda **fields: {"topic": "x"},
}


def caught(frames):
    faults, frames.faults = frames.faults, []
    return faults


@pytest.mark.parametrize("fault", PLANTED)
async def test_a_planted_fault_is_caught_on_a_socket_and_at_a_table(
    hubs, sqlite, table, frames, monkeypatch, fault
):
    gm, _, _ = await (await hubs.start(sqlite)).crypt()
    await gm("*topic sound")
    assert caught(frames) == []
    monkeypatch.setattr(moderation, "TopicData", PLANTED[fault])
    await gm("*topic planted")
    assert "planted" in caught(frames)[0]
    table.gm("*topic planted")
    assert "planted" in caught(frames)[0]


def test_a_reply_and_an_event_without_data_are_caught(table, frames, monkeypatch):
    monkeypatch.setattr(moderation, "TopicReply", lambda topic: {"subject": topic})
    monkeypatch.setattr(moderation, "TopicData", lambda **fields: None)
    table.gm("*topic")
    assert "subject" in caught(frames)[0]
    table.gm("*topic planted")
    assert "has no data" in caught(frames)[0]


def test_a_remembered_shape_does_not_hide_a_wrong_value():
    data = {"kind": "hit", "natural": 20}
    roll = {"type": "roll", "room": "crypt", "id": 5, "time": 1, "text": "…", "data": data}
    assert not list(faults_in(roll))
    for wrong in ({"id": 2**53}, {"id": 0}, {"data": {**data, "natural": 7}}, {"secret": {"x": 1}}):
        assert list(faults_in(roll | wrong)), wrong
    page = {"events": [roll, roll | {"time": None}], "more": False, "before": None}
    assert list(faults_in({"type": "ok", "data": page}))


def test_a_plug_in_may_send_plain_dicts_or_declare_them(frames, monkeypatch):
    omens = Personality("omens", "Omens")

    @omens.command("/omen", example="/omen")
    def omen(turn: Turn) -> None:
        """Read the birds."""
        turn.tell_room("Crows.", {"kind": "omen", "birds": "many"})

    table = Table(omens)
    table.alice("/omen")
    assert table.bob.events[-1].data == {"kind": "omen", "birds": "many"}
    assert frames.faults == []

    declared = list(declarations.DECLARED)
    for module in (declarations, schema):
        monkeypatch.setattr(module, "DECLARED", declared)

    @event_data
    class OmenData(TypedDict):
        kind: Literal["omen"]
        birds: int

    validator = Draft202012Validator(schema.protocol_schema())
    for birds, is_valid in ((3, True), ("many", False)):
        frame = {"type": "info", "text": "…", "data": {"kind": "omen", "birds": birds}}
        assert validator.is_valid(frame) == is_valid
    with pytest.raises(TypeError, match="needs a field"):
        event_data(TypedDict("Kindless", {"birds": int}))


async def test_the_notices_that_the_twin_game_lacks(hubs, sqlite):
    server = await hubs.start(sqlite, limits={"sign-in-seconds": 1})
    alice = await server.player("alice", "lobby")
    other = await server.again(alice)
    assert (await alice("/paste"))["data"] == {"kind": "paste"}
    await alice(".")
    await alice("/logout")
    await other.until(lambda frame: frame.get("data") == {"kind": "signed_out"})
    assert (await (await server.json()).receive())["data"] == {"kind": "no_sign_in"}


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_every_form_that_a_release_stored_is_valid(release, sqlite):
    restore(release, sqlite)
    with closing(sqlite3.connect(sqlite)) as connection:
        rows = connection.execute("SELECT id, body FROM events").fetchall()
    frames = [
        {"room": "crypt", "id": id, "time": 1, **form}
        for id, body in rows
        for name, form in json.loads(body).items()
        if name in ("everyone", "leaders", "theirs", "held")
    ]
    for frame in frames:
        frame.pop("secret_at", None)  # It is stored, but never sent.
    assert len(frames) > len(rows) > 100
    assert [fault for frame in frames for fault in faults_in(frame)] == []


async def test_a_leaders_roll_comes_in_its_two_parts(hubs, sqlite):
    restore(RELEASES / "1.0.0", sqlite)
    gm = await (await hubs.start(sqlite)).json()
    for line in (f"/login gm {PASSWORD}", "/join crypt since=0"):
        await gm(line)
    old = [each for each in await gm.news() if each.get("everyone") and each["type"] == "roll"]
    for line in ("/gmroll 1d6", "*roll 1d6", "/rv 2d6 save", "/rv 1d20 save"):
        await gm(line)
    new = await gm.news()
    assert old and len(new) == 4
    for roll in old + new:
        behind = roll["behind"]
        assert f"{behind['players']}\n{behind['leaders']}" == roll["text"]
        assert behind["leaders"].startswith("[secret] ") and "[secret]" not in behind["players"]
    assert [each["behind"].get("sides") for each in new] == [None, None, None, 20]


def test_players_get_nothing_of_what_lies_behind(table):
    table.alice("/gmroll 1d6")
    table.alice("/ri")
    assert [each.behind for each in table.alice.events + table.bob.events] == [None] * 4


def test_an_open_roll_has_its_words_as_fields(table):
    table.next_dice(5, 3)
    table.alice("/roll 2d6+1 # why: not")
    data = table.bob.events[-1].data
    assert (data["headline"], data["working"]) == ("alice rolls 2d6+1", "5,3+1=9")
    table.alice("/char roll dnd")
    rolled = table.bob.events[-1]
    assert rolled.text.endswith(f"6 3d6: {rolled.data['working']}")
    assert rolled.data["headline"].endswith("6 3d6")


def test_a_monsters_roll_stored_by_1_0_0_is_parted_too():
    text = "[roll] ogre attacks bob and misses.\n[secret] d20 5\n[secret] Only leaders see this."
    event = Event(1, 1, leaders=Form("roll", text, {}, {"sight": "traceless"}))
    behind = seen("crypt", event, event.leaders).behind
    assert [behind.players, behind.leaders] == text.split("\n", 1)


async def test_refusals_say_why_in_fields(hubs, sqlite):
    server = await hubs.start(sqlite)
    gm, alice, bob = await server.crypt()

    async def why(client):
        data = (await client.refused("/join crypt returning=on", "denied"))["data"]
        return {name: value for name, value in data.items() if name != "cause"}

    await gm("*kick alice too (loud)")
    assert await why(alice) == {"change": "kicked", "by": "gm", "reason": "too (loud)"}
    await gm("*ban bob")
    assert await why(bob) == {"change": "banned", "by": "gm", "reason": ""}
    await alice("/join crypt")
    await alice("/part")
    assert await why(alice) == {"change": "left"}
    assert (await (await server.json()).refused(f"/register Bob {PASSWORD}"))["data"]["taken"]


async def test_the_log_is_read_whatever_the_order_of_its_fields(hubs, sqlite):
    def backwards(value):
        return dict(reversed(value.items()))

    server = await hubs.start(sqlite, real_dice=True)
    gm, alice, _ = await server.crypt()
    for line in ("hello", "/roll 3d6", "/ri", "/gmroll 1d20"):
        await alice(line)
    await server.stop()
    with closing(sqlite3.connect(sqlite)) as connection, connection:
        for id, body in connection.execute("SELECT id, body FROM events").fetchall():
            turned = json.dumps(json.loads(body, object_hook=backwards), separators=(",", ":"))
            connection.execute("UPDATE events SET body = ? WHERE id = ?", (turned, id))
    server = await hubs.start(sqlite, real_dice=True)
    gm, alice = [await server.again(each, "crypt") for each in (gm, alice)]
    assert (await gm("/luck"))["data"]["players"][0]["dice"] == 3
    await alice("/edit last goodbye")
    await gm("*show")
    await gm("*unseal veiled crypt")
    edit, shown, *rest = [each["data"] for each in await alice.news()]
    assert (edit["body"], shown["roller"]) == ("goodbye", "alice")
    assert [len(each["rolls"]) for each in rest if each["kind"] == "lifted"] == [1]
