"""Signing in, /rooms and /recap answer from a few rows, on a node that holds none of the rooms."""

import pytest

from mcm.hub.commands import recap_queue
from mcm.plugin import REMINDERS, Personality
from mcm.store import glimpses, log, rooms


@pytest.fixture
def loaded(monkeypatch):
    """The names of all rooms that are loaded whole, by anything."""
    names, real = [], rooms.load_all
    monkeypatch.setattr(rooms, "load_all", lambda db, asked: names.extend(asked) or real(db, asked))
    return names


@pytest.fixture
def kinds_read(monkeypatch):
    """Of the state, by the recap."""
    kinds, real = set(), glimpses._read

    def read(*args):
        found = real(*args)
        kinds.update(kind for state in found.values() for kind in state)
        return found

    monkeypatch.setattr(glimpses, "_read", read)
    return kinds


async def answers(client):
    return [(await client(line))["data"] for line in ("/rooms", "/recap")]


def unread(listed):
    return {room["name"]: room["unread"] for room in listed["rooms"] if room["member"]}


async def play_in_three_rooms(server):
    """Return the players, and how many lines alice has not read in each room."""
    gm, alice, _ = players = await server.crypt()
    counts = {}

    async def others_lines():
        return sum("id" in each and each.get("from") != "alice" for each in await alice.news())

    async def read_all():
        await alice("here")
        await alice(f"/read {(await alice.news())[-1]['id']}")

    await read_all()
    await gm("*thread open cellar alice")
    await gm("*thread open attic bob")
    for line in ("*fight start", "*ask alice 1d6", "alice, a rat!"):
        await gm(line, thread="cellar")
    for line in ("*fight start", "alice must not know"):
        await gm(line, thread="attic")
    for line in ("*UN alice -2", "/w bob alice is cursed", "/w alice psst"):
        await gm(line)
    counts["crypt"] = await others_lines()
    for room, lines in (("tower", log.SHORT_SPAN + 1), ("moat", 0)):
        await gm(f"/create {room}")
        await alice(f"/join {room}")
        await read_all()
        for number in range(lines):
            await gm(f"step {number}" if number else "climb, alice")
        counts[room] = await others_lines()
    await gm("*topic Wet feet")
    counts["moat"] += await others_lines()
    return players, counts


@pytest.mark.parametrize("crowd", [1, 20])
async def test_no_room_is_loaded_and_the_answers_are_the_same(
    hubs, database, loaded, monkeypatch, crowd
):
    first = await hubs.start(database)
    players, counts = await play_in_three_rooms(first)
    in_memory = [await answers(each) for each in players]
    listed, recap = in_memory[1]
    assert unread(listed) == counts and min(counts.values()) > 0
    calls = {room["room"]: [each["call"] for each in room["waiting"]] for room in recap["rooms"]}
    assert calls == {"crypt": ["request", "request", "mention", "whisper"], "tower": ["mention"]}
    assert not any(word in str(recap) for word in ("attic", "cursed", "must not"))

    second = await hubs.start(database)
    monkeypatch.setattr(recap_queue, "CROWD", crowd)
    loaded.clear()
    again = [await second.again(each) for each in players]
    if not again[1].events:
        again[1].events.append(await again[1].receive())
    assert again[1].events[0]["data"] == recap
    assert [await answers(each) for each in again] == in_memory
    assert (loaded, second.hub.rooms.by_id) == ([], {})
    await again[1]("/join tower")
    assert loaded == ["tower"]


async def test_few_lines_and_many_are_counted_alike(server, monkeypatch):
    players, _ = await play_in_three_rooms(server)
    as_few = [(await each("/rooms"))["data"] for each in players]
    monkeypatch.setattr(log, "SHORT_SPAN", 0)
    assert [(await each("/rooms"))["data"] for each in players] == as_few


async def test_a_recap_reads_no_state_that_its_reminders_do_not_need(hubs, sqlite, kinds_read):
    first = await hubs.start(sqlite)
    gm, alice, _ = await first.crypt()
    for line in ("*UN alice -2", "*topic Bones", "*ask alice 1d6"):
        await gm(line)
    [notice] = (await (await hubs.start(sqlite)).again(alice)).events
    assert "1d6" in notice["text"]
    [live] = [each for each in first.hub.rooms.by_id.values() if each.name == "crypt"]
    assert len(kinds_read) == 2 < len(live.room.state) - 2


@pytest.mark.parametrize(
    "look",
    [
        lambda turn: len(turn.roster),
        lambda turn: sum(kind == "member" for kind in turn.room.state) + 2,
    ],
    ids=["all members", "all kinds"],
)
async def test_a_reminder_that_looks_at_everything_gets_it(hubs, database, look):
    counting = Personality("counting", "Count")
    counting.provides(REMINDERS)(lambda turn: [f"{look(turn)} of you."])
    crypt = await (await hubs.start(database, personalities=[counting])).crypt()
    second = await hubs.start(database, personalities=[counting])
    [notice] = (await second.again(crypt.alice)).events
    assert notice["data"]["rooms"][0]["reminders"] == ["3 of you."]
