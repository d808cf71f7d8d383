"""What the database holds of a room, once its nodes are gone."""

from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import select

from mcm.core.model.events import Event
from mcm.core.model.state import State
from mcm.core.model.threads import Threads, threads_in
from mcm.store import accounts, log, rooms, tables
from mcm.store.migrate import open_database

T = TypeVar("T")


@dataclass
class Stored:
    events: list[Event]
    account_ids: dict[str, str]
    state: dict[str, dict[str, str]]
    threads: Threads
    files: dict[str, dict[str, bytes]]
    """The parts of each."""

    def all(self, state: State[T]) -> dict[str, T]:
        return {key: state.decode(each) for key, each in self.state.get(state.kind, {}).items()}


def read_room(location: str, name: str) -> Stored:
    with closing(open_database(location)) as database, database.reading() as connection:
        room = rooms.load(connection, name)
        assert room is not None
        events: list[Event] = []
        more = True
        while more:
            batch, more = log.read(connection, room.id, events[-1].id if events else 0, 2**62, 999)
            events += batch
        ids = {account.name: account.id for account in accounts.everyone(connection)}
        files: dict[str, dict[str, bytes]] = {}
        chunks = select(tables.files).where(tables.files.c.room_id == room.id)
        for chunk in connection.execute(chunks.order_by(tables.files.c.number)):
            parts = files.setdefault(chunk.key, {})
            parts[chunk.part] = parts.get(chunk.part, b"") + chunk.content
    return Stored(events, ids, room.room.state, threads_in(room.room), files)
