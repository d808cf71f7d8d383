"""Writes one room to a file."""

import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from mcm.core.engine.turn import World
from mcm.core.model.errors import Refusal
from mcm.core.model.members import INVITE, MEMBERS
from mcm.core.model.stored_files import FILES
from mcm.core.rolls.seals import SEALS
from mcm.core.rolls.shuffles import reseal
from mcm.core.social.thread_places import PLACES
from mcm.server.moving import file
from mcm.server.moving.matching import PASSING
from mcm.server.moving.records import Chunk, Heading, Logged, ReadMark, Record, Value
from mcm.store import departures, library, rooms, rows
from mcm.store.database import Connection, Database
from mcm.store.editing import editing

Progress = Callable[[int, int], None]

STAYS_BEHIND = (INVITE.kind, PLACES.kind, PASSING.kind)
"""The kinds of state that are about one server's sign-ins and accounts."""


@dataclass
class Exported:
    room: str
    members: int
    events: int = 0
    unreadable: int = 0


def export_room(
    database: Database, world: World, name: str, target: Path, progress: Progress
) -> Exported:
    """The file appears whole or not at all, and only once no key in it rolls dice any more."""
    with tempfile.TemporaryDirectory(prefix=".mcm-export-", dir=target.parent) as folder:
        unfinished = Path(folder) / target.name
        unfinished.touch(0o600)
        with departures.one_moment(database) as connection, unfinished.open("wb") as output:
            stored = _ready_to_leave(connection, name)
            exported = Exported(stored.room.name, len(stored.room.state.get(MEMBERS.kind, ())))
            file.write(output, _records(connection, world, stored, exported, progress))
            output.flush()
            os.fsync(output.fileno())
        # Or the copy could publish the keys, and with them the next rolls of this room.
        with database.writing() as connection, editing(connection, world, name) as turn:
            if SEALS.count(turn):
                reseal(turn)
        unfinished.replace(target)
    return exported


def _ready_to_leave(connection: Connection, name: str) -> rooms.StoredRoom:
    stored = rooms.named(connection, name)
    if stored.room.state.get(PASSING.kind):
        raise Refusal(f"A member is half matched. Finish that first: mcm rooms match {name}")
    return stored


def _records(
    connection: Connection,
    world: World,
    stored: rooms.StoredRoom,
    exported: Exported,
    progress: Progress,
) -> Iterator[Record]:
    room = stored.room
    plug_ins = [each.name for each in world.rules.personalities if not each.built_in]
    sources = [each.name for each in library.sources(connection)]
    yield Heading(room.name, version("mcm"), room.last_id, plug_ins, sources)
    for kind, values in room.state.items():
        if kind not in STAYS_BEHIND:
            yield from (Value(kind, key, value) for key, value in values.items())
    for mark in departures.marks(connection, stored.id):
        if mark.account_id in room.state.get(MEMBERS.kind, ()):
            yield ReadMark(mark.account_id, mark.thread, mark.read_id)
    done, total = 0, departures.size(connection, stored.id) or 1
    for event_id, body in departures.events(connection, stored.id):
        if rows.event(stored.id, event_id, body):
            exported.events += 1
            progress(done := done + len(body), total)
            yield Logged(body)
        else:
            exported.unreadable += 1
    for key, part, number, content in departures.chunks(connection, stored.id):
        progress(done := done + len(content), total)
        if key in room.state.get(FILES.kind, ()):
            yield Chunk(key, part, number, content)
    progress(total, total)
