"""The list of what waits: what is on it, where each entry leads, and what takes one off."""

from mcm.core.model.events import handle
from tests.support.clients import PASSWORD


async def waiting(client):
    rooms = (await client("/recap"))["data"]["rooms"]
    return [each for room in rooms for each in room["waiting"]]


async def texts(client):
    return [each["text"] for each in await waiting(client)]


async def line_of(client, entry):
    [event] = (await client(f"/history 1 after={entry['id'] - 1}"))["data"]["events"]
    return event


async def test_turns_and_requests_lead_to_their_lines_and_outlast_the_read_mark(crypt):
    gm, alice, bob = crypt
    for line in ("*ask alice 1d6", "*ask bob 1d4", "*ask alice 1d8", "*fight start"):
        await gm(line)
    await alice("/ri")
    await gm("*next")
    await bob("hurry, alice")
    found = await waiting(alice)
    assert [each["call"] for each in found] == ["turn", "request", "request", "mention"]
    for entry, words in zip(found, ("Round 1", "1d6", "1d8", "hurry"), strict=True):
        assert words in (await line_of(alice, entry))["text"]
    await alice(f"/read {found[-1]['id']}")
    await alice("/answer 2")
    assert await waiting(alice) == found[:2]
    [bobs] = (await bob("/recap"))["data"]["rooms"]
    assert [each["call"] for each in bobs["waiting"]] == ["request", "request"]
    for entry, words in zip(bobs["waiting"], ("A fight begins", "1d4"), strict=True):
        assert words in (await line_of(bob, entry))["text"]
    assert "It is the turn of alice, in round 1." in bobs["notes"]


async def test_another_s_turn_is_not_said_to_wait_for_you(crypt):
    gm, _, bob = crypt
    for line in ("*fight start", "*place alice 1", "*place bob 2", "*next"):
        await gm(line)
    note = "At the table in crypt: It is the turn of alice, in round 1."
    assert " ".join((await bob("/recap"))["text"].split()) == f"[info] {note}"
    await gm("/w bob psst")
    waits, found, _ = " ".join((await bob("/recap"))["text"].split()).partition(note)
    assert found and "Waiting for you" in waits and "psst" in waits


async def test_a_monster_s_turn_does_not_lead_to_an_earlier_turn_of_its_leader(crypt):
    gm = crypt.gm
    lines = ["*npc add ogre hp=9", "*reveal ogre", "*fight start", "*place gm 1", "*place ogre 2"]
    for line in (*lines, "*next"):
        await gm(line)
    [own] = await waiting(gm)
    assert "gm acts" in (await line_of(gm, own))["text"]
    await gm("*next")
    [ogres] = await waiting(gm)
    assert "ogre" in ogres["text"]
    assert "id" not in ogres


async def test_a_line_that_was_seen_out_of_order_leaves_the_others_waiting(server, crypt):
    gm, alice, bob = crypt
    await gm("/w alice first")
    await gm("/w alice second")
    await gm("/w bob not hers")
    first, second = await waiting(alice)
    await alice(f"/seen {second['id']}")
    assert await waiting(await server.again(alice)) == [first]
    [bobs] = await waiting(bob)
    unseen, absent = [await alice.refused(f"/seen {id}") for id in (bobs["id"], 7)]
    assert unseen["text"] == absent["text"]
    await alice(f"/seen {handle(first['id'])}")
    assert await waiting(alice) == []


async def test_the_list_follows_edits_and_reaches_past_any_amount_of_talk(hubs, database):
    gm, alice, bob = await (await hubs.start(database, limits={"recap-events": 2})).crypt()
    await alice("/char new Bridla dnd str=11 con=12 int=15 wis=6 dex=11 cha=16")
    await gm("/w alice long ago")
    await bob("who has the gem?")
    for n in range(5):
        await gm(f"filler {n}")
    assert await texts(alice) == ["[whisper] gm to alice: long ago"]
    await bob("/edit last Bridla has the gem")
    await gm("@all good night")
    assert (await texts(alice))[1:] == ["<bob> Bridla has the gem (edited)", "<gm> @all good night"]
    await bob("/edit last nobody has")
    assert len(await texts(alice)) == 2


async def test_an_entry_names_its_thread_and_outsiders_get_no_sign(crypt):
    gm, alice, bob = crypt
    before = (await bob("/recap"))["data"]
    await gm("*thread open cellar alice")
    await gm("alice, bob and @all: a rat", thread="cellar")
    await gm("*ask alice 1d6", thread="cellar")
    await gm("alice, upstairs")
    assert (await bob("/recap"))["data"] == before
    assert (await bob("/history around=unread"))["data"]["unread"] == (await waiting(alice))[-1][
        "id"
    ]
    request, rat, upstairs = await waiting(alice)
    assert (request["thread"], rat["thread"], "thread" in upstairs) == ("cellar", "cellar", False)
    assert (await line_of(alice, request))["thread"] == "cellar"
    assert f"{handle(rat['id'])} [thread cellar] <gm> alice," in (await alice("/recap"))["text"]
    await alice(f"/read {upstairs['id']} thread=main")
    assert await waiting(alice) == [request, rat]
    assert (await alice("/history around=unread thread=main"))["data"]["unread"] is None
    await gm("*thread reveal cellar")
    assert [each["id"] for each in await waiting(bob)] == [rat["id"]]


async def test_history_starts_where_reading_stopped(crypt):
    gm, alice, _ = crypt
    await gm("read")
    read = (await alice.news())[-1]["id"]
    await alice(f"/read {read}")
    assert "Nothing is unread" in (await alice("/history after=unread"))["text"]
    await gm("/w bob unseen")
    await gm("new")
    page = await alice("/history 2 around=UNREAD")
    old, new = page["data"]["events"]
    assert (old["id"], page["data"]["read"], page["data"]["unread"]) == (read, read, new["id"])
    assert f"-- unread from here --\n    {handle(new['id'])} <gm> new" in page["text"]


async def test_a_text_client_is_shown_every_call_that_its_mark_passes(server, crypt):
    gm, alice, _ = crypt
    for n in range(8):
        await gm(f"/w alice secret {n}")
    await gm("the end")
    end = (await alice.news())[-1]["id"]
    await alice("/join lobby")
    text = await server.text()
    for line in (f"/login alice {PASSWORD}", f"/join crypt since={end}"):
        heard = "\n".join(await text(line))
        assert all(f"secret {n}" in heard for n in range(8))
