"""Nobody gets a member's place but by the host's word."""

import os
import pty
import re
import subprocess

from mcm.cli.main import main
from mcm.core.model.kinds import MASKS
from mcm.store import seats
from mcm.store.editing import looking
from tests.moving.campaigns import exported, rooms, row_counts, run, signed_in, small_campaign
from tests.support.clients import PASSWORD
from tests.support.pictures import fetch
from tests.support.processes import MCM


async def is_alice(server, client):
    """Whether they have all that was hers, and nothing of bob's."""
    await client("/join crypt")
    log = await exported(client)
    assert "ring is whispering" in log
    assert "Down here it drips" in log
    assert "idol is hollow" not in log
    assert "Mira" in (await client("/char"))["text"]
    assert "stab" in (await client("/macros"))["text"]
    assert (await fetch(server, client, "Diary")).picture.size == (20, 10)
    assert (await client("/threads"))["data"]["threads"][0]["read"] > 0
    return True


async def by_reset_code(server, printed, name):
    code = re.search(rf"Give this to {name} alone.*?#reset=(\w+)", printed, re.DOTALL)[1]
    await (await server.json())(f"/newpass {code} {PASSWORD}")
    return await signed_in(server, name)


async def test_members_wait_until_the_host_matches_them(server, crypt_file):
    namesake = await server.player("gm")
    told = (await rooms(server.database, "import", crypt_file)).stderr
    assert "whispers: gm (leads), alice, bob." in told
    assert "Nobody can lead it" in told
    await namesake.refused("/join crypt", "denied")
    assert "crypt" not in (await namesake("/rooms"))["text"]

    made = await rooms(server.database, "match", "crypt", "--new", "gm=Keeper")
    keeper = await by_reset_code(server, made.stdout, "Keeper")
    await keeper("/join crypt")
    await keeper("/w alice Still with us?")
    await keeper("*kick bob")
    code = (await keeper("*invite"))["data"]["code"]
    for name in ("ALICE", "bob"):
        refusal = await (await server.player(name)).refused(f"/join crypt {code}", "denied")
        assert "mcm rooms match crypt" in refusal["text"]

    # She has joined under another name meanwhile, and is at the table.
    alicia = await server.player("alicia", f"crypt {code}")
    await alicia("It is me")
    assert "whispering" not in await exported(alicia)
    await rooms(server.database, "match", "crypt", "--match", "alice=alicia")
    assert await is_alice(server, alicia)
    assert "Still with us?" in await exported(alicia)
    await keeper("/w alicia Welcome back")
    await alicia("/rv 1d20 save")
    assert (await keeper.news())[-1]["secret"]["hidden"] == -2

    carol = await server.player("carol", f"crypt {code}")
    await carol("/char new Pip hp=3")
    clash = await rooms(server.database, "match", "crypt", "--match", "bob=carol", check=False)
    assert "carol already has a part" in clash.stderr


async def test_two_members_can_change_names(server, crypt_file):
    gm, alice, bob = [await server.player(name) for name in ("gm", "alice", "bob")]
    flags = ("--match", "alice=bob, Bob = ALICE", "--rest", "namesakes")
    await rooms(server.database, "import", crypt_file, *flags)
    assert await is_alice(server, bob)
    await alice("/join crypt")
    assert "whispering" not in await exported(alice)
    await gm("/join crypt")
    for line in ("*mods", "/char find Mira"):
        text = (await gm(line))["text"]
        assert "bob" in text
        assert "alice" not in text


def test_answers_that_cannot_be_import_nothing(sqlite, crypt_file, capsys):
    run("accounts", "add", "gm", "bob", "carol", "--token", "--database", sqlite)
    before = row_counts(sqlite)
    for flags, cause in [
        ("--match alice=carol,bob=carol", "alice and bob can't both be carol"),
        ("--new alice=Dan,bob=dan", "can't both be Dan"),
        ("--match bob=carol --new bob=dan", "bob is given two accounts"),
        ("--match alice=bob", "another member named bob"),
        ("--match alice", "There is no account alice"),
        ("--match carol", "These do: gm, alice, bob."),
        ("--rest new", "The name gm is taken"),
        ("--as LOBBY", "already a room lobby"),
        ("--as Iobby", "which looks like Iobby"),
        ("--as <b>", "can't have that name"),
    ]:
        assert main(["rooms", "import", str(crypt_file), "--database", sqlite, *flags.split()]) == 1
        assert re.search(f"Nothing was imported.*{re.escape(cause)}", capsys.readouterr().err)
    assert row_counts(sqlite) == before


def test_a_terminal_is_asked_and_enter_matches_nobody(sqlite, crypt_file):
    run("accounts", "add", "gm", "bob", "--token", "--database", sqlite)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"nobody\nGM\n+\n\n")
    command = [*MCM, "rooms", "import", crypt_file, "--database", sqlite]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, check=True)
    os.close(keyboard), os.close(terminal)
    for words in (
        "gm (leads) [someone here is named gm]: There is no account nobody",
        "gm (leads) is the account gm.",
        "alice is the new account alice.",
        "whispers: bob.",
    ):
        assert words in done.stderr
    assert "Give this to alice alone" in done.stdout


async def test_back_on_its_own_server_it_is_a_room_apart(server, tmp_path):
    gm, alice, bob = await small_campaign(server)
    await gm("*thread open attic bob")
    await gm("*npc add Ghoul hp=9")
    await gm("*fight start")
    await alice("/init")
    await gm("*ask alice /roll 1d20")
    await server.player("carol", f"crypt {(await gm('*invite'))['data']['code']}")
    await rooms(server.database, "export", "crypt", tmp_path / "first")
    twice = await rooms(server.database, "import", tmp_path / "first", check=False)
    assert "already a room crypt" in twice.stderr
    await rooms(server.database, "import", tmp_path / "first", "--as", "unmatched")
    await bob.refused("/join unmatched", "denied")

    await rooms(server.database, "import", tmp_path / "first", "--as", "copy", "--new", "gm=dm")
    await rooms(server.database, "export", "copy", tmp_path / "second")
    run("accounts", "remove", "carol", "--database", server.database)
    flags = ("--as", "third", "--match", "dm=gm,alice=bob,bob=alice")
    await rooms(server.database, "import", tmp_path / "second", *flags)
    # Deeds are taken back alike, though every id in them has changed twice.
    again = await server.again(gm, "third")
    for _ in range(4):
        assert (await again.attempt("*undo"))["type"] == (await gm("*undo"))["type"]


async def test_what_a_removed_account_said_goes_to_no_namesake(hubs, sqlite, tmp_path):
    server = await hubs.start(sqlite, real_dice=True)
    gm, _, _ = await small_campaign(server)
    run("accounts", "remove", "bob", "--database", sqlite)
    await rooms(sqlite, "export", "crypt", tmp_path / "file")
    bob = await server.player("bob")
    await rooms(sqlite, "import", tmp_path / "file", "--as", "copy", "--rest", "namesakes")
    await gm("/join copy")
    assert "bob joined crypt" in await exported(gm)
    await bob(f"/join copy {(await gm('*invite'))['data']['code']}")
    assert "idol is hollow" not in await exported(bob)


async def test_a_match_that_was_cut_short_is_finished(server, crypt_file, monkeypatch, tmp_path):
    alicia, _ = await server.player("alicia"), await server.player("mallory")
    await rooms(server.database, "import", crypt_file)

    def interrupt(*_):
        raise KeyboardInterrupt

    words = ["match", "crypt", "--rest", "wait", "--match"]
    with monkeypatch.context() as patch:
        patch.setattr(seats, "pass_the_rest", interrupt)
        assert main(["rooms", *words, "alice=alicia", "--database", server.database]) == 130
    await alicia.refused("/join crypt", "denied")
    await rooms(server.database, *words, "alice=mallory", check=False)
    await rooms(server.database, "export", "crypt", tmp_path / "file", check=False)
    await rooms(server.database, "match", "crypt")
    assert await is_alice(server, alicia)


async def test_hands_follow_new_names_and_still_verify(hubs, sqlite, tmp_path):
    server = await hubs.start(sqlite, real_dice=True)
    gm, alice, bob = await server.crypt()
    await gm("*deck add poker standard")
    held = []
    for player in (alice, bob):
        await player("/draw poker 2")
        held.append([e for e in player.events if "cards" in e.get("data", {})][-1]["data"]["cards"])
    await rooms(sqlite, "export", "crypt", tmp_path / "file")
    flags = ("--as", "copy", "--match", "gm,alice=bob,bob=alice")
    await rooms(sqlite, "import", tmp_path / "file", *flags)
    for player, cards in zip((bob, alice), held, strict=True):
        await player("/join copy")
        await player(f"/play {cards[0]}")
    await gm("/join copy")
    await gm("*deck recall poker")
    await gm("*deck unseal poker")
    (tmp_path / "export.json").write_text(await exported(gm), encoding="utf-8")
    assert "poker" in run("verify", tmp_path / "export.json").stdout


async def test_a_new_name_reaches_masked_values_and_no_text_that_quotes_json(
    hubs, sqlite, tmp_path
):
    server = await hubs.start(sqlite)
    gm, alice, _ = await server.crypt()
    quoted = '{"by":"alice","player":"alice"}'
    await gm(f"/handout add Config\n{quoted}")
    await alice("/char new Mira hp=12")
    await gm("*thread open cellar alice")
    await alice("/hp -3", thread="cellar")
    await rooms(sqlite, "export", "crypt", tmp_path / "file")
    flags = ("--as", "copy", "--match", "gm,bob", "--new", "alice=carol")
    await rooms(sqlite, "import", tmp_path / "file", *flags)
    await gm("/join copy")
    assert (await gm("/handout show Config"))["data"]["body"] == quoted
    turn = await server.hub.store.read(looking, server.hub.world, "copy")
    masks = str([values for kind, values in turn.room.state.items() if kind.endswith(MASKS)])
    assert "carol" in masks
    assert "alice" not in masks
