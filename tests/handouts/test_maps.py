"""Fog and markers, on a real server."""

import random

import pytest
from PIL import Image

from mcm.pictures import cutting
from mcm.plugin import Turn
from tests.support.pictures import fetch, http, noise, saved, traces, upload, url_of

MAP = noise((600, 300))


def with_fog(picture, *boxes):
    shown = Image.new("RGBA", picture.size, cutting.FOG)
    for box in boxes:
        shown.paste(picture.crop(box), box[:2])
    return shown.tobytes()


async def seen_by(server, client):
    return (await fetch(server, client, "Cave map")).picture.tobytes()


async def row_of(client):
    return (await client("/map markers Cave map"))["data"]


async def markers_of(client):
    return {each["name"]: (each["x"], each["y"]) for each in (await row_of(client))["markers"]}


@pytest.fixture
async def cave(server, crypt):
    await upload(server, crypt[0], "Cave map", saved(MAP))
    await crypt[0]("*map cover Cave map")
    await crypt[0]("/handout share Cave map all")
    await crypt[1].news()
    return crypt


async def test_fog_is_exact_and_old_links_obey_it(server, cave):
    gm, alice, _ = cave
    url = await url_of(alice, "Cave map")
    assert (await http(server, url)).picture.tobytes() == with_fog(MAP)
    await gm("*map reveal cave MAP 250, -5, 351x265")
    assert (await http(server, url)).picture.tobytes() == with_fog(MAP, (250, 0, 600, 260))
    await gm("*map hide Cave map 257 0 999 999")
    assert (await http(server, url)).picture.tobytes() == with_fog(MAP, (250, 0, 257, 260))
    tile = await http(server, f"{url}?part=0,1,1")
    assert tile.picture.size == (256, 44)
    assert tile.picture.getchannel("A").getbbox() == (0, 0, 1, 4)
    assert tile.headers["Map-Fog"] == (await row_of(alice))["fog"]["at"]
    assert (await http(server, f"{url}?part=2,0,0")).picture.size == (150, 75)
    for part in ("0,0", "0,3,0", "5,0,0", "0,-1,0", "0,0,0,0", "%00"):
        assert (await http(server, f"{url}?part={part}")).status == 404
    assert await seen_by(server, gm) == MAP.tobytes()
    for_players = (await gm("/handout show Cave map"))["data"]["players_url"]
    assert (await http(server, for_players)).body == (await http(server, url)).body

    at = (await row_of(gm))["fog"]["at"]
    await gm(f"*map undo Cave map at={at}")
    await gm.refused(f"*map undo Cave map at={at}", "stale")
    assert await seen_by(server, alice) == with_fog(MAP, (250, 0, 600, 260))
    await gm("*map cover Cave map")
    assert await seen_by(server, alice) == with_fog(MAP)
    assert len(await alice.news()) == 1
    await gm.refused("*map uncover Cave map", "held_back")
    await gm("*map uncover Cave map")
    assert await seen_by(server, alice) == MAP.tobytes()
    await gm("*map hide Cave map 10 0 600 300")
    assert await seen_by(server, alice) == with_fog(MAP, (0, 0, 10, 300))
    await gm("/map mark Cave map alice 1 1")
    await gm("/handout remove Cave map")
    assert traces(server.database) == set()


async def test_no_slip_publishes_a_map(server, cave):
    gm, alice, _ = cave
    await gm("*map reveal Cave map 0 0 50 50")
    passed_on, other = await url_of(gm, "Cave map"), noise((600, 300), "other")
    await upload(server, gm, "Cave map replace=on", saved(other))
    assert await seen_by(server, alice) == with_fog(other)
    assert (await http(server, passed_on)).picture.tobytes() == with_fog(other)
    await gm("*map undo Cave map")
    assert await seen_by(server, alice) == with_fog(other, (0, 0, 50, 50))
    await gm("/handout detach Cave map")
    await upload(server, gm, "Cave map", saved(noise((70, 70)), "JPEG"))
    assert await seen_by(server, alice) == with_fog(noise((70, 70)))
    await gm.refused("*map undo Cave map", "not_found")

    await upload(server, gm, "Tower map", saved(MAP))
    await gm.refused("/handout share Tower map all", "held_back")
    await gm("*map reveal Tower map 0 0 5 5")
    await gm("/handout share Tower map all")
    assert (await fetch(server, alice, "Tower map")).picture.tobytes() == with_fog(
        MAP, (0, 0, 5, 5)
    )
    await gm("*thread open cellar bob")
    await gm.refused("*map reveal Tower map all", "held_back", thread="cellar")


async def test_bad_input_names_its_fix(cave):
    gm, alice, _ = cave
    for line, words in {
        "*map reveal Cave map": "missing",
        "*map reveal Cave map 1 2 3": "WIDTH and HEIGHT",
        "*map reveal Cave map 1 2 3 4 5": "WIDTH and HEIGHT",
        "*map reveal Cave map 1 2 0 4": "at least 1",
        "*map reveal Cave map 1.5 2 3 4": "whole number",
        "*map reveal Cave map 600 0 5 5": "0 to 599",
        "*map reveal Cave mop 1 2 3 4": "Did you mean",
        "*map brush Cave map reveal 5 1,2 3": "an X and a Y",
        f"*map brush Cave map reveal 5 {'1,2 ' * 201}": "200",
        "/map mark Cave map alice": "X and Y",
        "/map mark Cave map alice 1x2 3": "X and Y",
        "/map mark Cave map alice 5 300": "off the map",
    }.items():
        assert words in (await gm.refused(line))["text"], line
    await alice.refused("*map reveal Cave map all", "not_leader")
    assert (await row_of(alice))["fog"]["tiles"] == {}


async def test_fog_stays_small_and_forgets_how_it_was_painted(server, cave):
    gm, rng = cave[0], random.Random(0)
    for _ in range(80):
        path = " ".join(f"{rng.randrange(600)},{rng.randrange(300)}" for _ in range(5))
        await gm(f"*map brush Cave map {rng.choice(['reveal', 'hide'])} 20 {path}")
    assert (await row_of(gm))["fog"]["steps"] == 30
    assert len(traces(server.database)) <= 30 + 6 + 2
    await gm("*map brush Cave map reveal 2000 300,150")
    assert list((await row_of(gm))["fog"]["tiles"].values()) == ["open"] * 6


async def test_who_sees_and_moves_which_marker(cave):
    gm, alice, bob = cave
    await alice("/char new Ann Lee dnd")
    await alice("/char new Rolf henchman hp=5")
    await gm("*npc add cave rat count=2 hp=3")
    await gm("*map reveal Cave map 0 0 100 100")
    await alice("/map mark Cave map Ann Lee 500 200")
    await alice("/map mark Cave map rolf at 1,2")
    await bob.refused("/map mark Cave map Rolf 5 5", "denied")
    await bob.refused("/map mark Cave map party 5 5", "denied")
    assert "hidden" in (await gm("/map mark Cave map cave rat#1 99 99"))["text"]
    party = {"Ann Lee": (500, 200), "Rolf": (1, 2)}
    assert await markers_of(bob) == party
    await gm("*reveal cave rat")
    await gm("/map mark Cave map cave rat 2 100 99")
    assert await markers_of(bob) == party | {"cave rat1": (99, 99)}
    await bob.refused("/map mark Cave map cave rat1 5 5", "denied")
    for each in (await row_of(gm))["markers"]:
        await gm(f"/map mark Cave map {each['ref']} 7 8")
    assert list((await markers_of(bob)).values()) == [(7, 8)] * 4
    await gm("*npc remove cave rat")
    await alice("/map unmark Cave map Rolf")
    assert "- Ann Lee at 7, 8" in (await bob("/map markers Cave map"))["text"]

    await gm("*thread open cellar alice")
    for line in ("*npc add ghoul hp=3", "*reveal ghoul", "/map mark Cave map ghoul1 3 3"):
        await gm(line, thread="cellar")
    await alice("/map mark Cave map me 4 4", thread="cellar")
    inside = {"Ann Lee": (4, 4), "ghoul1": (3, 3)}
    assert [await markers_of(each) for each in cave] == [inside, inside, {"Ann Lee": (7, 8)}]
    shared_screen = (await gm("/state players"))["data"]["maps"]["maps"][0]["markers"]
    assert [(each["x"], each["y"]) for each in shared_screen] == [(7, 8)]
    await gm.refused("/map mark Cave map alice 5 5", "held_back")
    await gm("*thread reveal cellar")
    assert await markers_of(bob) == inside


async def test_a_shown_map_lists_the_markers_that_its_reader_sees(server, crypt):
    gm, alice, bob = crypt
    await upload(server, gm, "Cave map", saved(MAP))
    await gm("/handout share Cave map all")
    assert "markers" not in (await bob("/handout show Cave map"))["text"]
    await alice("/map mark Cave map me 7 8")
    assert not (await gm("/handout show Cave map")).get("leaders")

    await gm("*thread open cellar alice")
    await alice("/map mark Cave map me 4 4", thread="cellar")
    assert (await gm("/handout show Cave map"))["leaders"]
    assert "- alice at 4, 4" in (await alice("/handout show Cave map"))["text"]
    await alice("/map unmark Cave map me", thread="cellar")

    await gm("*npc add ghoul hp=3")
    await gm("/map mark Cave map ghoul 3 3")
    shown = await gm("/handout show Cave map")
    assert shown["leaders"]
    assert " at 3, 3 (hidden)" in shown["text"]
    shown = await bob("/handout show Cave map")
    assert shown["text"].endswith("does not show:\n    - alice at 7, 8")


async def test_in_a_tile_only_fog_is_transparent(server, cave):
    gm, alice, _ = cave
    await upload(server, gm, "Cave map replace=on", saved(Image.new("RGBA", (40, 40))))
    await gm("*map reveal Cave map 3 4 10 20")
    tile = await http(server, f"{await url_of(alice, 'Cave map')}?part=0,0,0")
    assert tile.picture.getchannel("A").getbbox() == (3, 4, 13, 24)


async def test_another_node_cuts_by_the_newest_fog(hubs, server, database, cave):
    gm, alice, _ = cave
    other, url = await hubs.start(database), await url_of(alice, "Cave map")
    await gm("*map reveal Cave map 0 0 90 90")
    assert (await http(other, url)).picture.tobytes() == with_fog(MAP, (0, 0, 90, 90))
    await gm("*map hide Cave map 10 0 90 90")
    assert (await http(other, url)).picture.tobytes() == with_fog(MAP, (0, 0, 10, 90))


async def test_the_limit_on_fog_never_stops_hiding(hubs, sqlite):
    server = await hubs.start(sqlite, limits={"fog-bytes": 1000})
    gm, *_ = await server.crypt()
    await upload(server, gm, "Cave map", saved(MAP))
    await gm("*map reveal Cave map 0 0 512 256")
    await gm.refused("*map reveal Cave map all", "too_large")
    await gm("*map brush Cave map hide 9 0,0 500,250")
    assert "open" not in (await row_of(gm))["fog"]["tiles"].values()


async def test_each_reader_hears_of_a_run_of_reveals_once(server, crypt, monkeypatch):
    gm, alice, bob = crypt
    monkeypatch.setattr(Turn, "now", 0)
    await upload(server, gm, "Cave", saved(MAP))
    for line in ("*map cover Cave", "*map reveal Cave 0 0 5 5", "/handout share Cave alice"):
        await gm(line)
    await alice.news()

    async def hearing(*lines):
        for line in lines:
            await gm(line)
        return [
            [text for text in await each.heard() if "shares" not in text] for each in (alice, bob)
        ]

    more = ['[info] gm reveals more of the handout "Cave". To see it: /handout show Cave']
    assert await hearing("*map reveal Cave 0 0 5 5", "*map hide Cave 0 0 1 1") == [[], []]
    assert await hearing("*map reveal Cave 0 0 9 9", "*map brush Cave reveal 9 50,50") == [more, []]
    assert await hearing("/handout share Cave bob", "*map reveal Cave 0 0 20 20") == [[], more]
    monkeypatch.setattr(Turn, "now", 119_999)
    assert await hearing("*map reveal Cave 0 0 30 30") == [[], []]
    monkeypatch.setattr(Turn, "now", 120_000)
    assert await hearing("*map reveal Cave 0 0 40 40") == [more, more]
    monkeypatch.setattr(Turn, "now", 240_000)
    assert await hearing("*map undo Cave", "*map hide Cave 0 0 9 9") == [[], []]
    assert await hearing("*map undo Cave") == [more, more]
