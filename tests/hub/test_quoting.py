"""A reply quotes a line, and reaches nobody who could not see it."""

import pytest

from mcm.plugin import SAID, Personality, Refusal


async def last(client):
    return (await client.news())[-1]


async def everything(client):
    return (await client("/export json"))["data"]["content"]


@pytest.fixture
async def crypt(hubs, sqlite):
    return await (await hubs.start(sqlite)).crypt()


async def test_a_quote_follows_an_edit_and_a_deletion(crypt):
    gm, alice, bob = crypt
    await alice("My number is hidden.")
    line = await last(bob)
    await bob(f"/reply {line['id']} Thanks!")
    reply = await last(gm)
    assert reply["text"] == '<bob> (re alice: "My number is hidden.") Thanks!'
    assert reply["data"]["reply"] == {
        "id": line["id"],
        "from": "alice",
        "text": "My number is hidden.",
    }
    assert "Thanks!" in (await alice("/recap"))["text"]
    await bob("/edit last Thank you!")
    await alice("/edit last My number is seven.")
    assert "hidden" not in await everything(gm)
    assert '(re alice: "My number is seven.") Thank you!' in (await gm("/history"))["text"]
    await alice("/delete last")
    assert "seven" not in await everything(gm)
    assert "(re alice: deleted) Thank you!" in (await gm("/history"))["text"]
    await bob.refused(f"/reply {line['id']} again", "not_found")


async def test_a_reply_to_a_whisper_is_a_whisper_to_the_same(crypt):
    gm, alice, bob = crypt
    await alice("/w bob I took it")
    line = await last(bob)
    await gm.refused(f"/reply {line['id']} what?", "not_found")
    await bob("/reply last I saw [[1d6]]")
    assert [(e["type"], e["private"]) for e in await alice.news()][1:] == [
        ("whisper", True),
        ("roll", True),
    ]
    assert await gm.news() == []
    await gm("/w alice,bob hush")
    await alice(f"/reply {(await last(alice))['id']} why?")
    assert (await last(bob))["data"]["recipients"] == ["gm", "bob"]


@pytest.mark.parametrize(
    ("roll", "roller_hears"), [("/gmroll 1d20", True), ("/blindroll 1d20", False)]
)
async def test_a_reply_to_a_kept_roll_is_kept_too(crypt, roll, roller_hears):
    gm, alice, bob = crypt
    await alice(roll)
    await alice.news()
    notice = await last(bob)
    await gm("/reply last That fails.")
    await gm("/edit last That fails badly.")
    assert "the leaders" in (await last(gm))["text"]
    assert len(await alice.news()) == 2 * roller_hears
    assert "fails" not in await everything(bob)
    await bob("/reply last What was it?")
    assert (await last(alice))["data"]["reply"]["text"] in notice["text"]


async def test_a_reply_to_a_veiled_roll_quotes_the_players_line(crypt):
    gm, alice, bob = crypt
    await gm("*UN alice +3")
    await alice("/ri")
    roll = await last(bob)
    await gm("/reply last Slow.")
    assert f"[roll] {(await last(bob))['data']['reply']['text']}" == roll["text"]


async def test_nothing_about_an_earlier_line_reaches_a_newcomer(crypt):
    gm, alice, bob = crypt
    await gm("*thread open cellar alice")
    await alice("/blindroll 1d20", thread="cellar")
    await alice("The code is 1234.", thread="cellar")
    line = await last(gm)
    await gm("*thread add cellar bob")
    await bob.news()
    await gm(f"/reply {line['id']} Right. [[1d6]]")
    await alice("/reply last Good.")
    assert (await last(gm))["thread"] == "cellar"
    await alice(f"/edit {line['id']} The code is 4321.")
    await gm("*show")
    assert await bob.news() == []
    await gm("*thread remove cellar alice")
    await gm.refused("/edit last Alice is gone.", "held_back")
    assert "is gone" not in await everything(alice)
    await gm("*thread reveal cellar")
    assert "4321" in await everything(bob)


async def test_a_reply_from_a_private_thread_stays_in_it(crypt):
    gm, alice, bob = crypt
    await gm("*thread open cellar alice")
    await gm("*thread open attic bob")
    await alice("Down here.", thread="cellar")
    below = await last(gm)
    await gm("Said to all.")
    await bob("Who goes there?")
    line = await last(bob)
    await alice(f"/reply {line['id']} He must not know.", thread="cellar")
    await gm.refused(f"/reply {below['id']} For the attic.", "denied", thread="attic")
    await gm.refused("/edit last For the cellar.", thread="cellar")
    assert await bob.news() == []


async def test_last_does_not_turn_a_private_answer_public(crypt):
    gm, alice, bob = crypt
    await gm("/w alice did you take it?")
    await bob("Anyone hungry?")
    await bob.refused("reply #k3x9a1 a forgotten slash", "held_back")
    await alice.refused("/reply last yes", "held_back")
    await alice("/reply last yes")
    assert (await last(bob))["text"] == '<alice> (re bob: "Anyone hungry?") yes'


async def test_replies_in_a_private_thread_use_up_no_outsider_s_limit(hubs, sqlite):
    gm, alice, bob = await (await hubs.start(sqlite, limits={"replies": 2})).crypt()
    await gm("*thread open cellar alice")
    await gm("Who goes there?")
    line = (await last(bob))["id"]
    await gm(f"/edit {line} Who is it?")
    for client, thread in ((alice, "cellar"), (bob, "main")):
        for _ in range(2):
            await client(f"/reply {line} A friend.", thread=thread)
        await client.refused(f"/reply {line} A friend.", "too_large", thread=thread)


async def test_a_hook_that_refuses_a_reply_as_stale_is_not_tried_again(hubs, sqlite):
    riddles = Personality("riddles", "Riddles")

    @riddles.provides(SAID)
    def judge(turn, words):
        if words == "A man.":
            raise Refusal("That riddle is over.", "stale")

    gm, alice, _ = await (await hubs.start(sqlite, personalities=[riddles])).crypt()
    await gm("What walks on three legs?")
    await alice.refused("/reply last A man.", "stale")
