import pytest

from tests.support.clients import PASSWORD


async def test_chat_reaches_everyone_before_its_ok(crypt):
    gm, alice, bob = crypt
    await alice("I open the door.")
    [own] = alice.events
    assert own == {
        "type": "say",
        "room": "crypt",
        "id": own["id"],
        "time": own["time"],
        "from": "alice",
        "text": "<alice> I open the door.",
        "data": {"body": "I open the door."},
    }
    assert own["id"] < 2**53
    assert await bob.news() == await gm.news() == [own]


async def test_a_whisper_is_for_its_two_parties_and_waits_for_an_absent_one(server, crypt):
    gm, alice, bob = crypt
    await bob("/join lobby")
    await alice("/w BOB the GM is bluffing")
    assert await gm.heard() == []
    assert "bluffing" not in (await gm("/history"))["text"]
    await bob("/join crypt since=0")
    assert (await bob.heard())[-1] == "[whisper] alice to bob: the GM is bluffing"


async def test_a_private_room_is_closed_to_outsiders(server):
    gm, eve = await server.player("gm"), await server.player("eve")
    code = (await gm("/create vault private"))["data"]["code"]
    await gm("the key is under the mat")
    for line in ("/join vault", "/join vault 0123456789abcdef", "/join vault since=0", "/history"):
        await eve.refused(line, "denied")
    assert "vault" not in (await eve("/rooms"))["text"]
    assert eve.events == []
    await eve(f"/join VAULT {code}")


async def test_a_line_meant_for_another_room_is_refused(crypt):
    _, alice, bob = crypt
    await alice.send("/join nowhere")
    await alice.refused("for nowhere's ears", "denied", room="nowhere")
    await alice("for the crypt", room="CRYPT")
    assert await bob.heard() == ["<alice> for the crypt"]


@pytest.mark.parametrize("verb", ["kick", "ban"])
async def test_a_member_who_is_put_out_hears_and_reads_no_more(server, crypt, verb):
    gm, _, bob = crypt
    await gm.send(f"*{verb} bob")
    await gm("now that bob is gone")
    for line in ("/history", "/who", "hello?"):
        await bob.refused(line, "denied")
    assert [event["text"] for event in bob.events if "id" in event] == [
        f"[info] gm {'kicked' if verb == 'kick' else 'banned'} bob."
    ]
    assert (await bob.attempt("/join crypt"))["type"] == ("ok" if verb == "kick" else "error")
    await gm("*unban bob")
    await bob("/join crypt")


async def test_locking_voids_the_invite(server, crypt):
    gm, eve = crypt.gm, await server.player("eve")
    old = (await gm("*invite"))["data"]["code"]
    await gm("*lock")
    await eve.refused(f"/join crypt {old}", "denied")
    await server.again(crypt.alice, "crypt")
    await eve(f"/join crypt {(await gm('*invite'))['data']['code']}")


async def test_a_muted_member_cannot_talk_by_any_route(crypt):
    gm, alice, bob = crypt
    await gm("*mute bob")
    await bob("/part")
    await bob("/join crypt")
    await alice.news()
    for line in ("hey", "/me shouts", "/w alice hey", "/roll 1d6 # hey"):
        await bob.refused(line, "denied")
    assert await alice.heard() == []
    await gm("*unmute bob")
    await bob("thanks")


async def test_a_promoted_member_sees_secrets_and_a_demoted_one_is_blind_at_once(crypt):
    gm, _, bob = crypt
    await gm("*UN alice +1")
    await gm("*promote bob")
    assert "hidden initiative" in (await bob("/history"))["text"]
    await bob.refused("*demote gm", "denied")
    await gm.send("*demote bob")
    await gm("*UH alice +2")
    assert not any("hidden" in text for text in await bob.heard())
    assert "hidden" not in (await bob("/history"))["text"]
    await bob.refused("*U", "not_leader")


async def test_nobody_leads_by_staying(crypt):
    gm, alice, _ = crypt
    await gm.refused("*demote gm", "denied")
    await gm("/part")
    await alice.refused("*U", "not_leader")
    assert (await gm("/join crypt"))["data"]["leader"] is True


async def test_each_room_keeps_its_own_records(crypt):
    gm, alice, _ = crypt
    await gm("*UN alice +3")
    await alice("/create den")
    assert "alice *0,0,20,0" in (await alice("*U alice"))["text"]


async def test_unread_counts_follow_the_mark_and_the_view(crypt):
    gm, alice, _ = crypt

    async def unread():
        return {room["name"]: room["unread"] for room in (await alice("/rooms"))["data"]["rooms"]}

    await gm("one")
    [one] = await alice.news()
    await alice(f"/read {one['id']}")
    for line in ("two", "*UN alice +1", "/w bob psst", "three"):
        await gm(line)
    await alice("my own")
    assert await unread() == {"crypt": 2, "lobby": 0}
    await alice(f"/read {2**53 - 1}")
    await gm("four")
    assert (await unread())["crypt"] == 1


async def test_presence_and_typing(server, crypt):
    gm, alice, bob = crypt
    await alice("/typing")
    assert (await gm.until(lambda message: message["type"] == "typing"))["from"] == "alice"
    await bob.socket.close()
    away = await gm.until(lambda message: message["type"] == "presence")
    assert (away["from"], away["data"], "id" in away) == ("bob", {"online": False}, False)
    here = {row["name"]: row["online"] for row in (await gm("/who"))["data"]["members"]}
    assert here == {"gm": True, "alice": True, "bob": False}


async def test_history_comes_in_pages_of_bounded_size(crypt):
    gm, alice, _ = crypt
    posts = [f"{n} " + "\n🎲" * 4000 for n in range(8)] + [f"short {n}" for n in range(205)]
    for post in posts:
        await gm(post)
    found, before = [], ""
    while before is not None:
        page = (await alice(f"/history 999 {before}"))["data"]
        assert len(alice.frames[-1].encode()) <= 256 * 1024
        assert len(page["events"]) <= 200
        found[:0] = [event["data"]["body"] for event in page["events"] if event["type"] == "say"]
        before = f"before={page['before']}" if page["more"] else None
    assert found == posts


async def test_a_text_connection_starts_in_the_lobby_and_returns_to_what_it_missed(server, crypt):
    carol = await server.text()
    assert "You are in lobby" in (await carol(f"/register carol {PASSWORD}"))[-1]
    await carol("/join crypt", "hello\r\n")
    assert carol.frames[-2] == "<carol> hello"
    await carol.socket.close()
    await crypt.gm("while you were out")
    await crypt.gm("*UN carol +1")
    carol = await server.text()
    heard = await carol(f"/login carol {PASSWORD}")
    assert heard[1].endswith(" UTC --")
    assert heard[2:4] == ["<gm> while you were out", "[info] You are in crypt."]


async def test_a_line_that_never_arrived_is_not_marked_read(server, crypt):
    phone = await server.text()
    await phone(f"/resume {crypt.alice.token}")
    phone.socket.transport.pause_reading()
    await crypt.gm("into the void")
    phone.socket.transport.abort()
    woken = await server.text()
    assert "<gm> into the void" in await woken(f"/resume {crypt.alice.token}")


async def test_a_paste_is_one_post_or_one_whisper(server, crypt):
    gm = await server.text()
    await gm(f"/resume {crypt.gm.token}")
    await gm("/paste", "It is dark.", "", "/not a command", ".", "/paste alice", "psst", " . ")
    await gm("/paste nobody", "never said aloud", ".")
    assert await crypt.bob.heard() == ["<gm> It is dark.\n    \n    /not a command"]
    assert (await crypt.alice.heard())[-1] == "[whisper] gm to alice: psst"


async def test_help_comes_from_the_declarations(server):
    client = await server.json()
    assert "/ri [MOD]" in (await client("/help pi"))["text"]
    commands = {each["name"]: each for each in (await client("/help"))["data"]["commands"]}
    assert commands["*UN"]["leader"] is True
    assert commands["/w"]["arguments"][0]["kind"] == "member"
    assert "Did you mean /history" in (await client.refused("/help histroy"))["text"]


@pytest.mark.parametrize(
    "slip",
    [
        "/table add loot",
        "*scenaro add ferry",
        "*table ad x",
        "table add loot",
        "/pate bob",
        "paste bob",
    ],
)
async def test_a_paste_after_a_mistyped_command_is_not_said_aloud(server, crypt, slip):
    gm = await server.text()
    await gm(f"/resume {crypt.gm.token}")
    await gm(slip, "the cursed sword", "", "* a trap", "the traitor is bob", ".", "paste it here")
    assert await crypt.alice.heard() == ["<gm> paste it here"]


@pytest.mark.parametrize(
    ("command", "body"), [("*table add loot", "a gem"), ("*scenario add ferry", 'text "Hi."')]
)
async def test_chat_goes_on_after_a_good_paste(server, crypt, command, body):
    gm = await server.text()
    await gm(f"/resume {crypt.gm.token}")
    prompt, stored, said = await gm(command, body, ".", "Welcome")
    assert prompt.startswith("[info] Send the lines")
    assert stored.startswith("[secret] ")
    assert said == "<gm> Welcome"


async def test_a_paste_with_a_refused_line_is_not_kept_without_it(server, crypt):
    gm = await server.text()
    await gm(f"/resume {crypt.gm.token}")
    assert "Nothing of the paste" in (await gm("/paste", "red\0", "blue", "."))[-1]
    assert await crypt.bob.heard() == []


async def test_a_room_that_was_joined_as_it_opened_is_not_loaded_for_each_visit(
    hubs, sqlite, monkeypatch
):
    server = await hubs.start(sqlite)
    await server.crypt()
    rooms = server.hub.rooms
    rooms.opened("crypt")  # As when another's /join gets in before /create has been answered.
    live = await rooms.get("crypt")
    monkeypatch.delattr("mcm.store.rooms.load_all")
    assert await rooms.get("crypt") is live
