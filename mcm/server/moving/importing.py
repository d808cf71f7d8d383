"""Makes a room of a campaign's file, all of it or nothing."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain
from typing import BinaryIO

from msgspec.structs import replace

from mcm.core.engine.turn import Turn, World
from mcm.core.model.account_ids import new_id, swapper
from mcm.core.model.clock import SECOND
from mcm.core.model.errors import Refusal
from mcm.core.model.members import OPERATOR
from mcm.core.model.names import checked_name
from mcm.core.model.room import Room
from mcm.core.model.stored_files import FILES
from mcm.core.model.threads import MAIN, threads_in
from mcm.core.rolls.shuffles import reseal
from mcm.core.social.membership import MOST_MEMBERS
from mcm.server.moving import checking
from mcm.server.moving.exporting import STAYS_BEHIND, Progress
from mcm.server.moving.file import NEWER, Reader, damaged
from mcm.server.moving.limits import DAYS_AHEAD, STATE_BYTES, check
from mcm.server.moving.records import Chunk, Heading, Logged, ReadMark, Record, Value
from mcm.server.moving.seating import Seating, swapped_state, take_seats
from mcm.store import appends, arrivals, marks, rooms, times
from mcm.store.database import Connection, Database, Rejected
from mcm.store.threads import filed_under

DAY = 24 * 60 * 60 * SECOND
_BYTES_A_VALUE = 100
"""What any value takes in memory, besides its own text."""


class Campaign:
    """A file whose state has been read and checked. The rest is read as it is stored."""

    def __init__(self, file: BinaryIO, world: World) -> None:
        self.reader = Reader(file, world.limits)
        records = self.reader.records()
        heading = next(records, None)
        if not isinstance(heading, Heading):
            raise damaged("it has no heading")
        if _numbers(heading.release) > _numbers(version("mcm")):
            raise Refusal(f"The file is from a newer release, MCM {heading.release}. {NEWER}")
        check(world.limits, DAYS_AHEAD, (heading.head - world.chance.now()) // DAY)
        self.heading = heading
        self.room = Room(heading.room, last_id=heading.head)
        self.rest = self._read_state(records, world)
        self.members = checking.checked_members(self.room)
        check(world.limits, MOST_MEMBERS, len(self.members))
        checking.check_state(self.room, world)

    def _read_state(self, records: Iterator[Record], world: World) -> Iterator[Record]:
        size = 0
        for record in records:
            if not isinstance(record, Value):
                return chain([record], records)
            size += _BYTES_A_VALUE + len(record.kind) + len(record.key) + len(record.json)
            check(world.limits, STATE_BYTES, size)
            value = replace(record, json=checking.harmless(record.json))
            checking.check_value(value)
            if value.kind not in STAYS_BEHIND:
                self.room.write((value.kind, value.key), value.json)
        return records


def free_name(connection: Connection, name: str) -> str:
    try:
        name = checked_name(name)
    except Refusal as refusal:
        raise Refusal(f"The room can't have that name. {refusal.text} Use --as NAME.") from None
    if taken := rooms.looking_like(connection, name):
        clash = f"There is already a room {taken}" + f", which looks like {name}" * (taken != name)
        raise Refusal(f"{clash}. Give the campaign another name with --as NAME.", "denied")
    return name


def import_room(
    database: Database,
    world: World,
    campaign: Campaign,
    name: str,
    seating: Seating,
    progress: Progress,
) -> list[str]:
    """Return the way in to each account that was made."""
    # Even on the server that it came from, no id in the file is taken for an account's.
    ids = {each.id: new_id() for each in campaign.members}
    ids |= {old: seat.account_id for old, seat in seating.seats.items() if seat.account_id}
    room = Room(name, swapped_state(campaign.room, ids, seating), campaign.heading.head)
    founder = next((ids[each.id] for each in campaign.members if each.founder), "")
    arrivals.sweep(database)
    arrival = arrivals.Arrival(database)
    try:
        read = _store_the_rest(campaign, room, ids, arrival, progress)
        with arrival.opening(room, founder) as (connection, stored):
            turn = Turn(world, room, OPERATOR)
            ways_in = take_seats(connection, turn, seating, ids)
            marks.move(connection, read)
            arrivals.notice_nothing_until(connection, stored.id, [*ids.values()], room.last_id)
            # The same file may be imported elsewhere too, and its keys published there.
            reseal(turn)
            append = appends.Append(stored.id, stored.version)
            append.add(turn)
            appends.write(connection, [append])
            _move_clock_past(connection, world, campaign.heading.head)
    except BaseException as fault:
        arrival.give_up()
        if isinstance(fault, Rejected):
            raise damaged("it holds a record twice, or one that no database takes") from None
        raise
    return ways_in


def _store_the_rest(
    campaign: Campaign,
    room: Room,
    ids: dict[str, str],
    arrival: arrivals.Arrival,
    progress: Progress,
) -> list[marks.Mark]:
    """Return the read marks, which must wait for the room."""
    swap = swapper(ids)
    threads, head, last = threads_in(room), room.last_id, 0
    threads_begin = min((each.after for each in threads.values()), default=head)
    read: dict[tuple[str, str | None], marks.Mark] = {}
    for record in campaign.rest:
        if isinstance(record, Logged):
            body = swap(checking.harmless(record.json))
            event = checking.checked_event(body, last, head)
            last = event.id
            arrival.add_event(last, event.type, body, filed_under(event, last > threads_begin))
        elif isinstance(record, Chunk) and swap(record.key) in room.state.get(FILES.kind, ()):
            checking.check_chunk(record)
            arrival.add_chunk(swap(record.key), (record.part, record.number, record.content))
        elif isinstance(record, ReadMark) and record.member in ids:
            if record.thread in (None, MAIN, *threads):
                who, until = ids[record.member], min(record.read_id, head)
                mark = marks.Mark(who, arrival.room_id, until, thread=record.thread)
                read[who, record.thread] = mark
        else:
            raise damaged("a record belongs to nothing in it")
        progress(campaign.reader.done, campaign.reader.size)
    return list(read.values())


def _move_clock_past(connection: Connection, world: World, head: int) -> None:
    """While a room's ids are ahead of the clock, they count its secret events."""
    noted = times.noted(connection) or world.chance.clock.readings()
    if head > max(noted.steady, world.chance.clock.steady()):
        times.note(connection, replace(noted, steady=head + SECOND))


def _numbers(release: str) -> list[int]:
    return [int(each) for each in re.findall(r"[0-9]+", release)[:3]]
