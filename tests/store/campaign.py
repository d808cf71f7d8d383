"""Plays campaign.txt on a server, and says what a database that holds it has no use of."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from textwrap import dedent

from mcm.store import tables
from tests.personalities.imports.beyond import oda
from tests.personalities.statblocks.blocks import MIRE_DRAKE
from tests.support.frames import names
from tests.support.games import PUSHED_POOLS
from tests.support.pictures import http, noise, saved

MEMBERS = ("gm", "alice", "bob", "carol")
ROOMS = ("crypt", "tomb", "manor")
PICTURE = noise((20, 10))

_HERE = Path(__file__).parent
_STEP = re.compile(r"^(\w+)(?: in (\w+))?> (.*)((?:\n+    .*)*)", re.MULTILINE)
_VALUES = {
    "ferry": (_HERE.parents[1] / "examples/scenarios/ferry.scenario").read_text(encoding="utf-8"),
    "pools": PUSHED_POOLS,
    "drake": MIRE_DRAKE,
    "oda4": json.dumps(oda(4)),
    "oda5": json.dumps(oda(5)),
}

NEVER_STORED = {
    *("download", "error", "hello", "move", "no_sign_in", "odds", "panels", "paste", "presence"),
    *("recap", "removed", "restart", "signed_out"),
}
"""The kinds and types of notices and replies."""
NEVER_LEFT = {"lift"}
"""The kinds of state that last only while a command is at work."""


async def play(server, services):
    """Return the members' connections."""
    table = {name: await server.player(name) for name in MEMBERS}
    browser = services.push()
    values = _VALUES | {
        "ntfy": services.ntfy().url,
        "discord": services.discord().url,
        "push": " ".join([browser.url, *browser.keys.values()]),
    }
    script = (_HERE / "campaign.txt").read_text(encoding="utf-8")
    script = script.replace("{whole_deck}", "gm> *ri brute1\n" * 49)
    for number, (name, thread, first, body) in enumerate(_STEP.findall(script)):
        client, line = table[name], first + dedent(body)
        if "{last}" in line:
            values["last"] = str((await client.news())[-1]["id"])
        line = re.sub(r"(?<!\$)\{(\w+)\}", lambda found: values[found[1]], line)
        fields = {"thread": thread} if thread else {}
        # Only a line with a key leaves a record of having lifted the veil.
        fields |= {"key": f"line-{number}"} if line.startswith("*unseal") else {}
        data = (await client(line, **fields)).get("data", {})
        if "code" in data:
            values["code"] = data["code"]
        if "upload" in data:
            assert (await http(server, data["upload"], "PUT", saved(PICTURE))).status == 200
    return table


def _declared_state():
    """Asked of a new process, since in this one the plug-ins of other tests declare theirs."""
    asking = (
        "from mcm.server.world import build_world; build_world();"
        "from mcm.core.model.state import DECODERS; print(*DECODERS, sep='\\n')"
    )
    return set(subprocess.check_output([sys.executable, "-c", asking], text=True).splitlines())


def left_out(file):
    """The tables, kinds of state and kinds of events of which this SQLite file has none."""
    with closing(sqlite3.connect(file)) as connection:
        rows = connection.execute
        empty = [t for t in tables.metadata.tables if not rows(f"SELECT 1 FROM {t}").fetchone()]
        kinds = {kind for (kind,) in rows("SELECT kind FROM state")}
        events = [(type, json.loads(body)) for type, body in rows("SELECT type, body FROM events")]
    # A thread's value is of the kind `KIND in THREAD`, and a mask of `KIND outside`.
    kept = {kind.partition(" ")[0] for kind in kinds} | {k[k.rfind(" ") :] for k in kinds}
    told = {type for type, _ in events} | {
        (form.get("data") or {}).get("kind")
        for _, event in events
        for form in event.values()
        if isinstance(form, dict)
    }
    declared = names("Kinds").keys() | names("Types").keys()
    return [
        *(f"the table {name}" for name in empty),
        *(f"the state {kind}" for kind in sorted(_declared_state() - kept - NEVER_LEFT)),
        *(f"the event {kind}" for kind in sorted(declared - told - NEVER_STORED)),
    ]
