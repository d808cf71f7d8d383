"""The two fights of the docs: where they leave the table, what players got, and on real dice."""

import json
import re

import pytest

from tests.docs.reference import DOCS
from tests.docs.sessions import play, seated, sessions_in
from tests.support.processes import ServerProcess, mcm
from tests.test_evening import whole_export

PAGE = (DOCS / "running/two-fights.md").read_text(encoding="utf-8")
DRAGON, BARROW = PAGE.split("## The barrow")
PREPARING, FIGHTING, AFTERWARDS, UNVEILING = map(
    sessions_in, re.split("### Initiative|### The loot and a rest|Some evenings later", DRAGON)
)
STOCKING, EXPLORING = map(sessions_in, BARROW.split("### By the clock"))
PARTY = ("Brakka", "Mira", "Ilsa", "Vex")
OF_THE_DRAGON = (
    "miser",
    "[secret]",
    '"secret"',
    "of 136",
    "DC 14",
    '["poison"]',
    "recharge 5",
    "12d6[",
    "12d6 ",
)
OF_THE_BARROW = ("[secret]", '"secret"', "Wandering", "Giant rats", "Hostile", "orale 7", "loyalty")


async def played(server, players, sessions):
    for session in sessions:
        await play(server, players, session)
        assert not server.hub.world.chance.faces, "each scripted die is rolled"


async def sheet(player, name):
    data = (await player(f"/char find {name}"))["data"]
    numbers = {each["id"]: each["value"] for each in data["stats"]}
    counters = {each["name"]: each["left"] for each in data.get("counters", ())}
    return numbers | counters | data


def leaks(players, secrets):
    got = " ".join(frame for seat, each in players.items() if seat != "gm" for frame in each.frames)
    assert "goblin1" in got
    # On real dice, a blow of 28 or 29 makes this open number equal to the breath's hidden one.
    got = got.replace("DC 14 to keep concentrating", "")
    return [secret for secret in secrets if secret in got]


async def check_the_survivors(gm):
    brakka, mira, ilsa, vex = [await sheet(gm, name) for name in PARTY]
    assert [each["hp"] for each in (brakka, mira, ilsa, vex)] == [9, 8, 30, 21]
    assert (mira["slot3"], ilsa["slot1"], ilsa["slot2"]) == (0, 2, 2)
    assert not any(each.get("effects") or each.get("life") for each in (brakka, mira, ilsa, vex))


async def check_the_rested(gm):
    brakka, mira, ilsa, vex = [await sheet(gm, name) for name in PARTY]
    assert [each["hp"] for each in (brakka, mira, ilsa, vex)] == [49, 27, 38, 38]
    assert {(each["xp"], each["gold"]) for each in (brakka, mira, ilsa, vex)} == {(1037, 300)}
    assert (mira["slot3"], ilsa["slot1"], ilsa["slot2"]) == (2, 4, 3)
    assert [each.get("inventory", []) for each in (brakka, ilsa, vex)] == [
        ["dagger"],
        ["emerald"],
        [],
    ]


async def check_the_barrow(players):
    party = [await sheet(players["gm"], name) for name in ("Bridla", "Hob", "Osric", "Wat")]
    assert [(each["hp"], each["xp"], each["gold"]) for each in party] == [
        (5, 28, 30),
        (1, 14, 15),
        (6, 28, 30),
        (3, 14, 15),
    ]
    assert party[1]["inventory"] == ["4 torches"]
    assert (await players["bob"]("/time"))["data"]["turns"] == 9
    assert (await players["gm"]("*npc list"))["data"] == {"monsters": []}


async def test_the_dragon(hubs, sqlite):
    server = await hubs.start(sqlite)
    players = await seated(server, PREPARING)
    await played(server, players, PREPARING + FIGHTING)
    await check_the_survivors(players["gm"])

    await played(server, players, AFTERWARDS)
    await check_the_rested(players["gm"])
    for player in players.values():
        await player("/state")
        await player("/export")
    assert leaks(players, OF_THE_DRAGON) == []

    await played(server, players, UNVEILING)
    assert leaks(players, OF_THE_DRAGON) == ["miser"]


async def test_the_barrow(hubs, sqlite):
    server = await hubs.start(sqlite)
    players = await seated(server, STOCKING)
    await played(server, players, STOCKING + EXPLORING)
    await check_the_barrow(players)
    assert leaks(players, OF_THE_BARROW) == []


def test_no_line_in_play_holds_a_number_that_the_server_knew():
    """What is left are choices: whom, how often, which slot, how long, and the treasure."""
    choices = r"goblin[\d-]+|x2|level=2|short 2|\+\d(h| turns)|gold=\d+"
    lines = [step.line for each in FIGHTING + AFTERWARDS + EXPLORING for step in each.steps]
    assert len(lines) > 60
    assert [line for line in lines if re.search(r"\d", re.sub(choices, "", line))] == []


@pytest.mark.parametrize(
    ("room", "sessions", "secrets"),
    [
        ("crypt", PREPARING + FIGHTING + AFTERWARDS, OF_THE_DRAGON),
        ("barrow", STOCKING + EXPLORING, OF_THE_BARROW),
    ],
    ids=["dragon", "barrow"],
)
async def test_on_real_dice_every_roll_verifies(sqlite, room, sessions, secrets):
    """The story goes another way, so a line may be out of turn or name one who has fallen."""
    with ServerProcess("--database", sqlite, "--no-rate-limits") as server:
        players = await seated(server, sessions)
        for seat, line, _ in (step for each in sessions for step in each.steps):
            reply = await players[seat].attempt(line)
            assert reply.get("code") in (None, "bad_argument", "not_found", "held_back"), reply
        await whole_export(players["alice"])
        for player in players.values():
            await player.news()
        assert leaks(players, secrets) == []

        await players["gm"](f"*unseal veiled {room}")
        export = await whole_export(players["alice"])
    verdict = mcm("verify", "-", input=export).stdout
    sealed = [event for event in json.loads(export)["events"] if "seal" in event]
    assert len(sealed) > 5 and f"{len(sealed)} rolls matched" in verdict
    assert "0 rolls still sealed" in verdict
