"""Dumps a database that uses every feature: `python -m tests.store.make_release`.

It writes the dumps of the installed version, and a campaign's file. Never run it for a version
that has been released.
"""

import asyncio
import hashlib
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import select

from mcm.store import search, tables
from tests.moving.campaigns import query, run, signed_in
from tests.personalities.statblocks.blocks import BOG_IMP
from tests.store import campaign
from tests.support.hubs import Hubs
from tests.support.postgres import Cluster
from tests.support.services import HOST, Services
from tests.support.waiting import until

RELEASES = Path(__file__).parent / "releases"
CAMPAIGN_FILES = Path(__file__).parents[1] / "moving" / "files"
PATIENT = {"notice-quiet-seconds": 3600, "notice-wait-seconds": 3600}
"""Limits under which notices stay in the outbox."""


async def survey(server, readers, rooms):
    """What each reader finds: a digest of their view of each log, the panels and the room list."""
    found = {}
    for name in readers:
        client = await signed_in(server, name)
        found[name] = {"rooms": (await client("/rooms"))["data"]["rooms"]}
        joined = {room["name"] for room in found[name]["rooms"] if room["member"]}
        for room in (each for each in rooms if each in joined):
            await client(f"/join {room} since=0")
            fields = ("id", "time", "type", "from", "text", "data", "secret", "seal")
            log = [[event.get(field) for field in fields] for event in await client.news()]
            state = (await client("/state"))["data"]
            digest = hashlib.sha256(json.dumps(log, sort_keys=True).encode()).hexdigest()
            del state["members"]  # It says who is connected.
            found[name][room] = {"events": len(log), "digest": digest, "state": state}
    return without_catalogs(found)


def without_catalogs(readers):
    """Settings, games, tags and buttons come from the installed rules, which may grow."""
    for reader in readers.values():
        for state in (room["state"] for name, room in reader.items() if name != "rooms"):
            state.pop("settings", None), state.pop("actions", None)
            state["room"].pop("games", None), state.get("modifiers", {}).pop("tags", None)
    return readers


async def fill(database, scratch):
    """Return what the tests are to find, and the codes that only their holders know."""

    def mcm(*words):
        return run(*words, "--database", database).stdout

    async with Hubs() as hubs, Services() as services:
        bot = mcm("accounts", "add", "bot", "--token").split()[1]
        (scratch / "imps.txt").write_text(BOG_IMP, encoding="utf-8")
        mcm("library", "add", scratch / "imps.txt", "--name", "imps", "--credit", "Made for tests")
        server = await hubs.start(database, real_dice=True, limits=PATIENT, notify_hosts=(HOST,))
        gm, alice, bob, _ = (await campaign.play(server, services)).values()
        await gm(f"/claim {server.node.claim_code}")
        await until(lambda: query(database, select(tables.outbox)))
        for client in (gm, alice, bob):
            await client("/join tomb")
        await bob("/roll 1d20", key="kept")
        await alice(f"/read {(await alice.news())[-1]['id']}")
        codes = {
            "bot": bot,
            "sign-in": alice.token,
            "invite": (await gm("*invite"))["data"]["code"],
            "reset": (await gm("/reset carol"))["data"]["code"],
        }
        # A smaller block than a long log gets, of the same form.
        with patch.object(search, "BLOCK_EVENTS", 100):
            await gm("/search rope")
            await server.hub.indexer.work(60)
        await server.stop()
        mcm("rooms", "reseal")
        server = await hubs.start(database, limits=PATIENT)
        readers = await survey(server, campaign.MEMBERS, campaign.ROOMS)
    return {**codes, "made": int(time.time()), "readers": readers}


def main():
    project = tomllib.loads((RELEASES.parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    if (release := project["project"]["version"]) != version("mcm"):
        sys.exit(f"Version {version('mcm')} is installed, not {release}. Run `make docs` first.")
    with tempfile.TemporaryDirectory() as scratch, Cluster() as cluster:
        file, url = f"{scratch}/accounts.sqlite", cluster.new_database()
        expected = asyncio.run(fill(file, Path(scratch)))
        if left_out := campaign.left_out(file):
            sys.exit(f"Add lines to tests/store/campaign.txt that use {', '.join(left_out)}.")
        with closing(sqlite3.connect(file)) as connection:
            dump = list(connection.iterdump())
        run("migrate-to", url, "--database", file)
        pg_dump = [cluster.programs / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(pg_dump, encoding="utf-8").splitlines()
        run("rooms", "export", "crypt", moved := Path(scratch, "crypt.mcm"), "--database", file)
        (CAMPAIGN_FILES / f"release-{release}.mcm").write_bytes(moved.read_bytes())
    (folder := RELEASES / release).mkdir(exist_ok=True)
    for name, content in {
        "sqlite.sql": dump,
        "postgresql.sql": [line for line in lines if line and not line.startswith(("--", "\\"))],
        "expected.json": [json.dumps(expected, ensure_ascii=False)],
    }.items():
        (folder / name).write_text("\n".join(content) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
