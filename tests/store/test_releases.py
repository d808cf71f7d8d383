"""What was stored with any release opens whole, and play goes on from it."""

import json
import re
import sqlite3
import time
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import select, update

from mcm.core.model.chance import Chance
from mcm.store import tables
from mcm.store.database import Database
from tests.moving.campaigns import exported, run, signed_in
from tests.store import campaign
from tests.store.make_release import PATIENT, RELEASES, fill, survey, without_catalogs
from tests.support.clients import PASSWORD
from tests.support.pictures import fetch
from tests.support.services import HOST, Services

FIRST, *LATER = sorted(RELEASES.iterdir(), key=lambda path: [*map(int, path.name.split("."))])


def restore(release, database):
    if database.startswith("postgresql"):
        with psycopg.connect(database) as connection:
            connection.execute((release / "postgresql.sql").read_bytes())
    else:
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript((release / "sqlite.sql").read_text(encoding="utf-8"))


def as_much_as(expected, found):
    """`found`, less the fields that a later release has added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_much_as(value, found.get(key)) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_much_as, expected, found))
    return found


class SoonAfter(Chance):
    """A minute after a dump was made, when its codes and keys have not run out."""

    def __init__(self, made):
        self._behind = int((time.time() - made - 60) * 1e6)

    def now(self):
        return super().now() - self._behind


def opened(release, database):
    restore(release, database)
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("release", [FIRST, *LATER], ids=lambda path: path.name)
async def test_a_released_database_opens_whole(hubs, database, release):
    expected = opened(release, database)
    chance = SoonAfter(expected["made"]) if "made" in expected else Chance()
    server = await hubs.start(database, chance=chance, limits=PATIENT)
    readers = without_catalogs(expected["readers"])
    if release == FIRST:  # It kept these apart from the sheet.
        readers["alice"]["tomb"]["state"]["sheet"]["character"]["stats"] += [
            {"id": "hp", "label": "hp", "value": 12},
            {"id": "max_hp", "label": "max_hp", "value": 14},
        ]
    rooms = [name for name in readers["gm"] if name != "rooms"]
    assert as_much_as(readers, await survey(server, readers, rooms)) == readers

    await (await server.json())(f"/resume {expected['bot']}")
    gm, alice, bob = table = [await server.json() for _ in range(3)]
    for name, client in zip(("gm", "alice", "bob"), table, strict=True):
        await client(f"/login {name} {PASSWORD}")
        await client("/join tomb")
    await bob("/roll 1d20", key="kept")
    assert await alice.news() == []
    assert "veil.clamp = on" in (await gm("*set"))["text"]
    assert "Даша" in (await bob("/search даша"))["text"]
    await alice("/rv 1d20 save")
    assert (await gm.news())[-1]["secret"]["hidden"] == -2
    for client, line in [
        (alice, "/choose 1"),
        (alice, "/roll sword+fireball"),
        (alice, "/rv 1d20 sanity"),
        (bob, "/answer"),
        (bob, "/table roll loot"),
        (gm, "*reveal wight"),
        (gm, "*unseal veiled tomb"),
        (gm, "/create annex"),
    ]:
        await client(line)


@pytest.mark.parametrize("release", LATER, ids=lambda path: path.name)
async def test_play_goes_on_with_every_feature(hubs, database, release, tmp_path):
    expected = opened(release, database)
    server = await hubs.start(database, chance=SoonAfter(expected["made"]), limits=PATIENT)
    table = [await signed_in(server, name, "crypt") for name in campaign.MEMBERS]
    await the_fights_go_on(*table)
    await secrets_are_kept(*table)
    await pictures_keep_their_fog(server, *table)
    await dice_and_cards_verify(tmp_path, *table)
    await the_library_and_the_rooms_game_serve(*table)
    await codes_still_work(server, expected)


async def monsters(gm, thread="main"):
    rows = (await gm(f"/state thread={thread}"))["data"]["monsters"]["monsters"]
    return {row["name"]: row["hp"] for row in rows}


async def the_fights_go_on(gm, alice, bob, carol):
    assert (await monsters(gm))["bog imp1"] == 193
    await gm("*undo")
    assert (await monsters(gm))["bog imp1"] == 200
    assert "(undone) bog imp2 takes 50" in (await bob("/search imp2"))["text"]
    assert "ki 1/3" in (await alice("/counter ki -1"), await alice("/counter"))[1]["text"]
    await alice("/use longsword imp1")
    assert any("blessed" in line for line in await alice.heard())
    await alice("/done")
    assert (await bob("/order"))["data"]["your_turn"]
    await carol("/damage ghoul1 2", thread="cellar")
    assert await monsters(gm, "cellar") == {"ghoul1": 20}


async def secrets_are_kept(gm, alice, bob, carol):
    for word, knower in {
        "barrels": carol,
        "ghoul": carol,
        "drips": alice,
        "whispering": alice,
        "lurker": gm,
        "Mire Drake": gm,
        "Doom": gm,
    }.items():
        for client, knows in ((knower, True), (bob, False)):
            read = await exported(client) + json.dumps(await client("/state"))
            assert (word in read) == knows, word
    assert "forged" in (await gm("/handout show Letter"))["data"]["body"]
    assert (await bob("/handout show Letter"))["data"]["body"].strip() == "Come at *midnight*."
    await gm.refused("/handout show Diary", "not_found")


async def pictures_keep_their_fog(server, gm, alice, bob, carol):
    async def pixels(client, title, box=None):
        return (await fetch(server, client, title)).picture.convert("RGB").crop(box).tobytes()

    whole, revealed, covered = campaign.PICTURE, (0, 0, 10, 10), (10, 0, 20, 10)
    assert await pixels(alice, "Diary") == whole.tobytes()
    assert await pixels(bob, "Cave", revealed) == whole.crop(revealed).tobytes()
    assert len(set(await pixels(bob, "Cave", covered))) <= 3  # One colour.
    markers = [(await each("/map markers Cave"))["text"] for each in (gm, bob)]
    assert [("Mira" in text, "lurker" in text) for text in markers] == [(True, True), (True, False)]
    await gm("*map reveal Cave all")
    assert await pixels(bob, "Cave") == whole.tobytes()


async def dice_and_cards_verify(folder, gm, alice, bob, carol):
    await bob("/draw plot 1")
    await bob("/roll 3d6")
    for line in ("*deck recall plot", "*deck unseal plot", "*unseal veiled crypt"):
        await gm(line)
    (file := folder / "crypt.json").write_text(await exported(bob), encoding="utf-8")
    report = run("verify", file).stdout
    assert re.search(r"matched the keys: [1-9]\d* open, [1-9]\d* veiled", report)
    assert report.count("No card was stacked") >= 2, report
    assert "Deck plot" in report


async def the_library_and_the_rooms_game_serve(gm, alice, bob, carol):
    assert "Made for tests" in (await bob("/library"))["text"]
    for kind in ("bog imp", "mire drake"):
        await gm(f"*npc add {kind}")
    assert "Oda" in (await carol("/char import yes"), await carol("/char"))[1]["text"]
    await bob("/join manor")
    await bob.news()
    await bob("/test 3")
    assert "bob tests Pool (3)" in (await bob.heard())[0]


async def codes_still_work(server, expected):
    assert "alice" in (await (await server.json())(f"/resume {expected['sign-in']}"))["text"]
    await (await server.json())(f"/newpass {expected['reset']} another long password")
    guest = await server.player("dora")
    await guest.refused("/join tomb")
    await guest(f"/join tomb {expected['invite']}")


@pytest.mark.parametrize("release", LATER, ids=lambda path: path.name)
async def test_a_notice_that_waited_is_sent(hubs, database, release):
    """The dump names the maker's stand-ins, which are long gone, so this test puts in its own."""
    expected, places = opened(release, database), tables.destinations
    services = await hubs.enter_async_context(Services())
    inboxes = {"ntfy": services.ntfy(), "discord": services.discord(), "push": services.push()}
    with closing(Database(database)) as store, store.writing() as connection:
        assert sorted(connection.scalars(select(places.c.service))) == sorted(inboxes)
        for service, inbox in inboxes.items():
            its_row = update(places).where(places.c.service == service)
            connection.execute(its_row.values(url=inbox.url))
    server = await hubs.start(database, chance=SoonAfter(expected["made"]), notify_hosts=(HOST,))
    notice = await inboxes["ntfy"].next()
    assert "The ring is whispering." in notice.text
    assert notice.link.startswith("https://mcm.example.org/#room=crypt")
    assert len((await (await signed_in(server, "bob"))("/notify"))["data"]["destinations"]) == 2


async def test_the_campaign_of_the_dumps_leaves_no_feature_out(sqlite, tmp_path):
    await fill(sqlite, tmp_path)
    assert campaign.left_out(sqlite) == []
    with closing(sqlite3.connect(sqlite)) as connection, connection:
        connection.execute("DELETE FROM files")
        connection.execute("DELETE FROM state WHERE kind = 'topic'")
        connection.execute("DELETE FROM events WHERE type = 'emote'")
    assert campaign.left_out(sqlite) == ["the table files", "the state topic", "the event emote"]
