import pytest

from mcm.hub.commands import recap_queue
from mcm.hub.commands.recap import Recaps
from mcm.plugin import REMINDERS, Personality
from mcm.store import accounts, log
from tests.support.clients import PASSWORD


def mentions(data):
    return {room["room"]: [each["text"] for each in room["mentions"]] for room in data["rooms"]}


async def test_signing_in_tells_of_mentions_and_whispers_in_all_rooms(server, crypt):
    gm, alice, bob = crypt
    await gm("/create tower")
    await alice("/join tower")
    await gm("@Alice, the tower shakes")
    for line in ("your go, alice!", "malice and alice-two", "/w alice psst", "/w gm alice lies"):
        await bob(line)
    await bob("@all we play on Friday")
    await alice("alice talks to herself")
    [notice] = (await server.again(alice)).events
    assert "id" not in notice and notice["data"]["kind"] == "recap"
    assert mentions(notice["data"]) == {
        "crypt": [
            "<bob> your go, alice!",
            "[whisper] bob to alice: psst",
            "<bob> @all we play on Friday",
        ],
        "tower": ["<gm> @Alice, the tower shakes"],
    }
    assert (await alice("/recap"))["data"] == notice["data"]
    heard = await (await server.text())(f"/login alice {PASSWORD}")
    assert notice["text"] in heard


async def test_nothing_is_sent_when_nothing_waits(server, crypt):
    _, alice, bob = crypt
    await bob("alice?")
    await alice(f"/read {(await alice.news())[-1]['id']}")
    await bob("alice is a thief")
    await bob("/delete last")
    assert (await server.again(alice)).events == []
    assert "Nothing waits" in (await alice("/recap"))["text"]


async def test_a_room_that_was_left_is_not_recapped(server, crypt):
    await crypt.bob("alice?")
    await crypt.gm("*ban alice")
    assert (await server.again(crypt.alice)).events == []


async def test_a_name_is_found_in_a_script_without_spaces(server, crypt):
    yuki = await server.player("ゆき", "crypt")
    await crypt.bob("次はゆきさんの番です")
    assert mentions((await yuki("/recap"))["data"]) == {"crypt": ["<bob> 次はゆきさんの番です"]}


async def test_others_secrets_do_not_use_up_the_look_back(hubs, database):
    gm, alice, bob = await (
        await hubs.start(database, limits={"recap-events": 2, "recap-posts": 2})
    ).crypt()
    await gm("*thread open cellar bob")
    await bob("alice, too long ago")
    await bob("alice, just in reach")
    for _ in range(5):
        await gm("/w bob a secret about alice")
        await bob("alice must not know", thread="cellar")
    await bob("filler")
    assert mentions((await alice("/recap"))["data"]) == {"crypt": ["<bob> alice, just in reach"]}


@pytest.mark.parametrize("crowd", [1, 20])
async def test_reminders_arrive_alone_or_in_a_crowd(hubs, database, monkeypatch, crowd):
    monkeypatch.setattr(recap_queue, "CROWD", crowd)
    nag = Personality("nag", "Nag")
    nag.provides(REMINDERS)(lambda turn: [f"{turn.player.name}, feed the mule."])
    server = await hubs.start(database, personalities=[nag])
    crypt = await server.crypt()
    clients = [await server.again(each) for each in crypt]
    for name, client in zip(crypt._fields, clients, strict=True):
        if not client.events:
            await client.receive()
        assert client.events[0]["data"]["rooms"][0]["reminders"] == [f"{name}, feed the mule."]


async def test_a_failing_reminder_does_not_fail_the_sign_in(hubs, sqlite):
    broken = Personality("broken", "Broken")
    broken.provides(REMINDERS)(lambda turn: [str(1 / 0)])
    server = await hubs.start(sqlite, personalities=[broken])
    crypt = await server.crypt()
    assert (await server.again(crypt.alice, "crypt")).events == []


async def test_a_reply_to_the_leaders_waits_for_them_alone(server, crypt):
    gm, alice, bob = crypt
    morgana = await server.player("morgana", "crypt")
    await gm("*promote morgana")  # A leader whose name the line can't hold by chance.
    await alice("/gmroll 1d20")
    await alice(f"/reply {(await alice.news())[-1]['id']} do I find it?")
    [whisper] = mentions((await morgana("/recap"))["data"])["crypt"]
    assert whisper.startswith("[whisper] alice to the leaders")
    assert (await bob("/recap"))["data"]["rooms"] == []


async def test_a_crowd_s_recap_counts_a_remembered_mention_once(hubs, sqlite):
    server = await hubs.start(sqlite)
    gm, *_ = await server.crypt()
    hub = server.hub
    alice = await hub.store.read(accounts.named, "alice")
    recaps = Recaps(hub.world, hub.store, hub.rooms, hub.read_marks)
    await gm("alice, wake up")
    await recaps.gather(alice.id)
    for _ in range(log.SHORT_SPAN + 1):
        await gm("The rain goes on.")
    [room] = await recaps.gather(alice.id, in_a_crowd=True)
    assert (len(room["mentions"]), room["earlier"]) == (1, 0)
