"""The server's library: files, the download, several nodes and backups."""

import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mcm.cli.main import main
from mcm.personalities.bestiary.shelves import MONSTER_SHELF
from mcm.server.library import srd
from tests.personalities.statblocks.blocks import BOG_IMP, CINDER_HOUND, MIRE_DRAKE
from tests.support.processes import mcm
from tests.support.waiting import until

NEWTS = [{"name": f"Newt {n}", "hit_points": 4, "desc": "slimy " * 2000} for n in range(30)]
PUBLISHED = {"newts.json": json.dumps(NEWTS).encode(), "imp.txt": BOG_IMP.encode()}


def on_the_shelf(server):
    return server.hub.world.library.shelves.get(MONSTER_SHELF.name, {})


def run(capsys, *arguments):
    status = main(["library", *map(str, arguments)])
    return status, *capsys.readouterr()


@pytest.fixture
def blocks(tmp_path):
    file = tmp_path / "fen.txt"
    file.write_text(f"{MIRE_DRAKE}\n{BOG_IMP}", encoding="utf-16")
    return file


@pytest.fixture
def mirror(monkeypatch):
    """A publisher on loopback. Its `fault` says how it goes wrong on the first file."""

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            content = PUBLISHED[self.path.removeprefix("/srd/")]
            content = {"other": content.replace(b"4", b"5"), "endless": content * 9}.get(
                server.fault, content
            )
            self.send_response(503 if server.fault == "busy" else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: 100_000 if server.fault in ("cut", "silent") else None])
            if server.fault == "silent":
                done.wait()

        def log_message(self, *_):
            pass

    done, server = threading.Event(), ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.fault, server.asked, server.handle_error = None, [], lambda *_: None
    files = [srd.Published(k, len(v), hashlib.sha256(v).hexdigest()) for k, v in PUBLISHED.items()]
    monkeypatch.setattr(srd, "FILES", files)
    monkeypatch.setenv("MCM_SRD_URL", f"http://127.0.0.1:{server.server_port}/srd/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    done.set()
    server.shutdown()
    server.server_close()


def test_check_prints_what_was_read(blocks):
    drake, imp = json.loads(mcm("library", "check", str(blocks), "--json").stdout)
    assert (drake["name"], drake["ac"], drake["hp"]) == ("Mire Drake", 17, 114)
    assert (drake["immune"][:2], drake["vulnerable"]) == (["acid", "fire"], ["thunder"])
    fields = ("name", "attack", "damage", "save", "dc", "half")
    claw, fire = ([drake["actions"][at][each] for each in fields] for at in (2, 4))
    assert claw == ["Claw", 7, [{"dice": "2d6+4", "type": "slashing"}], None, None, False]
    assert fire == ["Marsh Fire", None, [{"dice": "10d6", "type": "fire"}], "dex", 15, True]
    assert (imp["ac"], imp["actions"][1]["attack"]) == (7, 2)
    assert "Kept as text only: Wallow" in mcm("library", "check", str(blocks)).stdout


async def test_running_nodes_take_up_each_change(hubs, database, blocks, capsys):
    nodes = [await hubs.start(database), await hubs.start(database)]
    _, said, _ = run(capsys, "add", blocks, "--database", database, "--credit", "By us.")
    assert "The library has 2 monsters from fen." in said
    await until(lambda: all(len(on_the_shelf(each)) == 2 for each in nodes))
    alice = await nodes[1].player("alice")
    assert (await alice("/library"))["data"] == {
        "sources": [{"name": "fen", "monsters": 2, "spells": 0, "credit": "By us."}]
    }
    run(capsys, "remove", "FEN", "--database", database)
    await until(lambda: not any(map(on_the_shelf, nodes)))


async def test_the_later_source_counts_until_it_is_removed(hubs, database, blocks, capsys):
    run(capsys, "add", blocks, "--database", database)
    blocks.write_text(MIRE_DRAKE.replace("Points 114", "Points 999") + CINDER_HOUND, "utf-8")
    run(capsys, "add", blocks, "--database", database, "--name", "harder")
    server = await hubs.start(database)
    assert set(on_the_shelf(server)) == {"mire drake/5e", "bog imp/dnd", "cinder hound/5e"}
    assert '"hp":999' in on_the_shelf(server)["mire drake/5e"]
    run(capsys, "remove", "harder", "--database", database)
    await until(lambda: '"hp":114' in on_the_shelf(server)["mire drake/5e"])
    assert "in place of" in run(capsys, "add", blocks, "--database", database)[1]
    await until(lambda: set(on_the_shelf(server)) == {"mire drake/5e", "cinder hound/5e"})


def test_backups_and_moves_hold_it(sqlite, postgresql, blocks, tmp_path, capsys):
    run(capsys, "add", blocks, "--database", sqlite)
    mcm("backup", copy := str(tmp_path / "copy.sqlite"), "--database", sqlite)
    mcm("migrate-to", postgresql, "--database", copy)
    assert run(capsys, "list", "--database", postgresql)[1] == "fen: 2 monsters.\n"


def test_a_bad_file_is_refused_by_name_and_nothing_is_stored(sqlite, tmp_path, capsys):
    (file := tmp_path / "party.csv").write_text("name,str\nOda,16\n")
    status, _, said = run(capsys, "add", file, "--database", sqlite)
    assert (status, "party.csv: No stat block was found" in said) == (1, True)
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_past_the_limit_changes_nothing(database, blocks, capsys, monkeypatch):
    run(capsys, "add", blocks, "--database", database)
    monkeypatch.setenv("MCM_LIMIT", "library-entries=3")
    assert "The limit is 3" in run(capsys, "add", blocks, "--name", "b", "--database", database)[2]
    assert run(capsys, "list", "--database", database)[1] == "fen: 2 monsters.\n"


def test_the_download_shows_progress_and_keeps_the_credit(mirror, sqlite, capsys):
    status, said, bar = run(capsys, "add", "srd", "--database", sqlite)
    assert (status, "31 monsters from srd" in said) == (0, True)
    assert len(bar.splitlines()) > 3
    assert bar.endswith("##] 100% of 0.4 MB\n")
    assert "Open Gaming License" in run(capsys, "list", "--database", sqlite)[1]
    said = run(capsys, "add", "srd", "--name", " The\nSRD", "--database", sqlite)[1]
    assert "from The SRD." in said


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("other", "SHA-256 is wrong"),
        ("endless", "SHA-256 is wrong"),
        ("cut", "cut off after 100,000 of"),
        ("silent", "cut off after 100,000 of"),
        ("busy", "answered 503"),
        ("no network", "Can't reach"),
    ],
)
def test_a_failed_download_names_its_cause_and_keeps_nothing(
    mirror, tmp_path, sqlite, capsys, monkeypatch, fault, cause
):
    mirror.fault = fault
    if fault == "silent":
        monkeypatch.setattr(srd, "SILENT_SECONDS", 1)
    with socket.socket() as deaf:
        if fault == "no network":
            deaf.bind(("127.0.0.1", 0))
            monkeypatch.setenv("MCM_SRD_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        status, _, said = run(capsys, "add", "srd", "--database", sqlite)
    assert (status, cause in said, "Nothing was added" in said) == (1, True, True)
    assert list(tmp_path.iterdir()) == []


async def test_only_the_admin_downloads_and_only_when_they_ask(mirror, server):
    host, alice = await server.player("host"), await server.player("alice")
    await host(f"/claim {server.node.claim_code}")
    assert (await alice.attempt("/library add srd"))["code"] == "denied"
    assert "mcm library add FILE" in (await host.attempt("/library add /etc/passwd"))["text"]
    assert mirror.asked == []
    mirror.fault = "cut"
    assert (await host.attempt("/library add srd"))["code"] == "unavailable"
    mirror.fault = None
    assert (await host("/library add srd"))["data"]["sources"][0]["monsters"] == 31
    assert len(on_the_shelf(server)) == 31
    assert any("Downloading the SRD: 100%" in frame for frame in host.frames)
    assert (await host("/library remove srd"))["data"]["sources"] == []
    assert on_the_shelf(server) == {}
