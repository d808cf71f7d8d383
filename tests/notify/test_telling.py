"""What a player who is away is told, and what not."""

import asyncio

import pytest

from mcm.hub import config
from mcm.hub.notify import sending
from mcm.store import rooms, tables
from tests.notify.scenes import Told, read_all
from tests.support.waiting import until

SERVICES = ["push", "discord", "ntfy"]
PAGE = "https://mcm.example.org/"


@pytest.mark.parametrize("service", SERVICES)
async def test_a_notice_names_the_room_and_the_kind_and_links_to_the_line(told_on_both, service):
    told = told_on_both
    inbox = await told.subscribe(told.alice, service, f"page={PAGE}")
    await told.gm("/w alice the idol is cursed")
    [whisper] = await told.alice.news()
    notice = await inbox.next()
    assert "A whisper in crypt" in notice.text
    assert not any(word in notice.text for word in ("idol", "gm"))
    assert notice.link.removeprefix(PAGE) == f"#room=crypt&line={whisper['id']}"
    await told.settled()
    assert len(inbox.tries) == 1


async def test_each_kind_of_call_is_told_and_nothing_else(told):
    await told.alice("/char new Bridla dnd str=11 con=12 int=15 wis=6 dex=11 cha=16")
    await told.gm("Old news for alice")
    inbox = await told.subscribe(told.alice)
    for line in (
        "hello",
        "/roll 1d20",
        "/w bob is alice a spy?",
        "*UN alice +2",
        "*ask bob /save 9",
    ):
        await told.gm(line)
    await told.alice("alice is my name")
    await told.settled()
    assert inbox.tries == []
    for line, words in [
        ("alice, look", "A mention"),
        ("Bridla trips", "A mention"),
        ("*ask alice /save 14", "A request"),
    ]:
        await told.gm(line)
        assert (await inbox.next()).text == f"For alice: {words} in crypt"
    await told.gm("*fight start")
    assert (await inbox.next()).text == "For alice: A request in crypt"
    await told.alice("/ri")
    await told.gm("*next")
    assert (await inbox.next()).text == "For alice: Your turn in crypt"


def test_the_usual_waits_leave_a_notice_within_half_a_minute(monkeypatch):
    monkeypatch.undo()
    assert config.NOTICE_QUIET.default < config.NOTICE_WAIT.default
    assert config.NOTICE_WAIT.default + 2 * sending.ROUND_SECONDS <= 25


async def test_a_burst_over_several_rooms_is_one_notice(told):
    inbox = await told.subscribe(told.alice, options=f"page={PAGE}")
    await told.bob("/create tower")
    await told.alice("/join tower")
    with told.in_one_burst():
        for _ in range(12):
            await told.gm("/w alice psst")
        await told.bob("alice?")
        await told.gm("*ask alice /save 14")
        await told.collected()
    notice = await inbox.next()
    assert notice.text == "For alice: A request and 12 whispers in crypt\nAlso a mention in tower"
    await told.settled()
    assert len(inbox.tries) == 1


async def test_a_burst_that_never_ends_is_told_all_the_same(hubs, sqlite, services):
    limits = {"notice-quiet-seconds": 3600, "notice-wait-seconds": 1}
    told = await Told(hubs, sqlite, services).start(limits=limits)
    inbox = await told.subscribe(told.alice)

    async def is_told():
        await told.gm("/w alice and another thing")
        return inbox.taken

    await until(is_told)


async def test_nothing_is_sent_for_what_was_seen(told):
    inbox, bobs = await told.subscribe(told.alice), await told.subscribe(told.bob)
    terminal = await told.server.text()
    await terminal(f"/resume {told.bob.token}", "/join crypt")
    with told.in_one_burst():
        await told.gm("alice and bob, wake up")
        await told.collected()
        await read_all(told.alice)
        await terminal("/rooms")
        await told.gm("/w alice this one is new")
        await told.gm("/w alice and this one she sees")
        await told.alice(f"/seen {(await told.alice.news())[-1]['id']}")
        await told.collected()
    await told.settled()
    assert [each.text for each in inbox.tries] == ["For alice: A whisper in crypt"]
    assert bobs.tries == []


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("/w alice psst", "/delete last"),
        ("alice, look", "/edit last bob, look"),
        ("*ask alice /save 14", "*unask all"),
        ("*ask alice /save 14", "*answer all"),
        ("alice, look", "*kick alice"),
        ("alice, look", "*ban alice"),
    ],
)
async def test_a_call_is_judged_again_at_the_moment_of_sending(told, line, then):
    inbox = await told.subscribe(told.alice, options="quote=on")
    with told.in_one_burst():
        await told.gm(line)
        await told.collected()
        assert await told.rows() == 1
        await told.gm(then)
    await told.settled()
    assert inbox.tries == []


async def test_a_turn_that_has_passed_is_not_told(told, monkeypatch):
    for line in ("*fight start", "*place alice 2", "*place bob 1", "*thread open cellar alice"):
        await told.gm(line)
    inboxes = [await told.subscribe(each) for each in (told.alice, told.bob)]
    monkeypatch.delattr(rooms, "load_all")  # Finding that out loads no room.
    with told.in_one_burst():
        await told.gm("*next")
        await told.gm("*next")
        await told.collected()
        assert await told.rows() == 2
    await told.settled()
    assert sorted(len(inbox.tries) for inbox in inboxes) == [0, 1]
    await told.gm("*ask alice /save 14", thread="cellar")
    await told.settled()
    assert inboxes[0].tries[-1].text == "For alice: A request in crypt"


async def test_initiative_is_asked_only_of_those_who_still_lack_it(told):
    alices, bobs = [await told.subscribe(each) for each in (told.alice, told.bob)]
    with told.in_one_burst():
        await told.gm("*fight start")
        await told.gm("*place bob 1")
        await told.collected()
    await told.settled()
    assert ([each.text for each in alices.tries], bobs.tries) == (
        ["For alice: A request in crypt"],
        [],
    )
    [room] = (await told.alice("/recap"))["data"]["rooms"]
    assert [(each["call"], "id" in each) for each in room["waiting"]] == [("request", True)]


async def test_quoting_is_asked_for_and_gives_the_member_s_own_form(told):
    inbox = await told.subscribe(told.alice)
    await told.alice("/notify quote 1 on")
    with told.in_one_burst():
        await told.gm("/w alice the idol is gold")
        await told.gm("/edit last the idol is lead")
        await told.gm("*ask alice /roll 1d20 dc=17")
        await told.collected()
    text = (await inbox.next()).text
    assert "gm to alice: the idol is lead (edited)" in text and "1d20" in text
    assert "gold" not in text and "17" not in text
    await told.alice("/notify quote all off")
    await told.gm("/w alice the idol is tin")
    assert "tin" not in (await inbox.next()).text


@pytest.mark.parametrize("service", SERVICES)
async def test_no_text_pings_breaks_a_header_or_outgrows_a_service(told, service):
    await told.gm("/create Склеп_1")
    await told.alice("/join Склеп_1")
    inbox = await told.subscribe(told.alice, service, f"quote=on page={PAGE}")
    nasty = "@everyone @here <@&1> <@2> [a](https://x.example) ||\r\nX-Email: a@b.example\nClick: x"
    with told.in_one_burst():
        for words in ("😀" * 5000, '"\\' * 4000, nasty):
            await told.gm(f"/paste alice\n{words}")
        await told.collected()
    notice = await inbox.next()
    assert "Склеп" in notice.text and "%D0%A1" in notice.link and "😀" in notice.text
    if service == "discord":
        assert not any(each in notice.text for each in ("@everyone", "@here", "<@&", "<@2", "]("))


async def test_a_room_without_subscribers_is_never_read_or_written_for(told):
    await told.subscribe(told.alice)
    cursors = await told.rows(tables.notice_cursors)
    await told.gm("/create tower")
    await told.bob("/join tower")
    await asyncio.gather(told.gm("/w bob psst"), told.bob("alice is not here"))
    await told.collected()
    assert (await told.rows(tables.notice_cursors), await told.rows()) == (cursors, 0)


async def test_a_private_thread_calls_only_those_who_are_in_it(told):
    alices, bobs = [await told.subscribe(c, options="quote=on") for c in (told.alice, told.bob)]
    await told.gm("*thread open cellar alice")
    with told.in_one_burst():
        await told.gm("@all, bob is the traitor", thread="cellar")
        await told.gm("*thread add cellar bob")
        await told.collected()
    assert "[thread cellar] <gm> @all, bob is the traitor" in (await alices.next()).text
    await told.gm("*thread remove cellar alice")
    await told.gm("alice has gone, bob", thread="cellar")
    await told.settled()
    assert len(alices.tries) == 1
    assert [each.text.splitlines()[1:] for each in bobs.tries] == [
        ["[thread cellar] <gm> alice has gone, bob"]
    ]


async def test_a_leader_who_is_one_no_longer_is_not_told_what_only_leaders_saw(told):
    inbox = await told.subscribe(told.bob, options="quote=on")
    await told.gm("*promote bob")
    await told.gm("*thread open cellar alice")
    with told.in_one_burst():
        await told.gm("bob, note this", thread="cellar")
        await told.collected()
        assert await told.rows() == 1
        await told.gm("*demote bob")
    await told.settled()
    assert inbox.tries == []


async def test_reading_the_main_room_does_not_count_for_a_thread(told):
    inbox = await told.subscribe(told.alice)
    await told.gm("*thread open cellar")
    with told.in_one_burst():
        await told.gm("alice?", thread="cellar")
        await told.gm("alice!", thread="main")
        await told.alice(f"/read {2**53 - 1} thread=main")
        await told.collected()
    assert (await inbox.next()).text == "For alice: A mention in crypt"


async def test_a_reply_to_the_leaders_is_told_to_them_alone(told):
    await told.alice("/gmroll 1d20")
    leaders, bobs = await told.subscribe(told.gm), await told.subscribe(told.bob)
    await told.alice(f"/reply {(await told.alice.news())[-1]['id']} do I find it?")
    await told.settled()
    assert (len(leaders.tries), bobs.tries) == (1, [])
    assert (await leaders.next()).text == "For gm: A whisper in crypt"
