"""Holds a stranger's records to what a server could have stored, as far as others rely on it."""

import re
from io import BytesIO

import msgspec

from mcm.core.engine.turn import World
from mcm.core.model.account_ids import is_id
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event
from mcm.core.model.kinds import declared_kind
from mcm.core.model.members import MEMBERS, Member
from mcm.core.model.names import fold, known_name
from mcm.core.model.room import Changes, Room
from mcm.core.model.state import DECODERS, LONGEST_KEY
from mcm.core.model.threads import threads_in
from mcm.core.rolls.seals import RETIRED, SEALS, hash_of
from mcm.personalities.handouts.state import HANDOUTS
from mcm.pictures.parts import TILE_PIXELS
from mcm.server.handouts.limits import PIXELS, SIDE
from mcm.server.moving.file import damaged
from mcm.server.moving.limits import check
from mcm.server.moving.records import Chunk, Value
from mcm.store.files import CHUNK_BYTES
from mcm.store.rows import UNREADABLE, decode_event

PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")

_LAST_TIME = 253_402_214_400_000
"""Near the end of the year 9999, past which a date can't be printed."""
_STEERING = re.compile(r"\\\\|\\u00(?:0[7eEfF]|1[bB]|[89][0-9a-fA-F])|[\x80-\x9f]")
_TILE = re.compile(r"\d+,\d+")


def harmless(json: str) -> str:
    """Without the characters that steer a terminal. No server stores any."""
    if json.isascii() and "\\u" not in json:
        return json
    return _STEERING.sub(lambda found: found[0] if found[0] == "\\\\" else "\ufffd", json)


def check_value(value: Value) -> None:
    decoders = DECODERS.get(declared_kind(value.kind), [msgspec.json.decode])
    for decode in decoders if len(value.key) <= LONGEST_KEY else ():
        try:
            decode(value.json)
            return
        except UNREADABLE:
            pass
    raise Refusal(
        f"A value of the kind {value.kind[:60]!r} can't be read. Either the file is damaged, or "
        "it is from a newer MCM or another version of a plug-in."
    )


def checked_members(room: Room) -> list[Member]:
    """By name, with the leaders first."""
    members = MEMBERS.all(Changes(room))
    for key, member in members.items():
        if key != member.id or not is_id(key) or not _is_name(member.name):
            raise damaged("a member has a name or an id that no account can have")
    if len({fold(member.name) for member in members.values()}) < len(members):
        raise damaged("two members have one name")
    return sorted(members.values(), key=lambda each: (each.gone, not each.leader, fold(each.name)))


def check_state(room: Room, world: World) -> None:
    reading = Changes(room)
    for seal in (*SEALS.all(reading).values(), *RETIRED.all(reading).values()):
        if not re.fullmatch("[0-9a-f]{64}", seal.key) or hash_of(seal.key) != seal.hash:
            raise damaged("a dice key does not match its hash")
    for name, thread in threads_in(room).items():
        ends = [
            end or 0 for stays in thread.stays.values() for s in stays for end in (s.after, s.until)
        ]
        is_sound = name == thread.name and name.isprintable() and all(thread.stays.values())
        if not is_sound or not all(0 <= each <= room.last_id for each in (thread.after, *ends)):
            raise damaged("a thread does not fit the log")
    for handout in HANDOUTS.all(reading).values():
        if picture := handout.picture:
            # The type goes out as a header, and the size says how much memory a map takes.
            if picture.type not in PICTURE_TYPES or min(picture.width, picture.height) < 1:
                raise damaged("a handout's picture is no picture")
            check(world.limits, SIDE, max(picture.width, picture.height))
            check(world.limits, PIXELS, picture.width * picture.height)


def checked_event(json: str, after: int, head: int) -> Event:
    try:
        event = decode_event(json)
    except UNREADABLE:
        raise damaged("a line of its log can't be read") from None
    if not after < event.id <= head:
        raise damaged("its log is out of order")
    if not 0 <= event.time < _LAST_TIME or not event.type.isprintable():
        raise damaged("a line of its log has a time or a type that can't be")
    if event.thread is not None and not event.thread.isprintable():
        raise damaged("a line of its log is in no thread that can be")
    return event


def check_chunk(chunk: Chunk) -> None:
    """Tiles are the only bytes that the server itself decodes."""
    if len(chunk.content) > CHUNK_BYTES:
        raise damaged("a piece of a picture is too large")
    if chunk.number == 0 and _TILE.fullmatch(chunk.part) and not _is_tile(chunk.content):
        raise damaged("a tile of a picture is no tile")


def _is_tile(content: bytes) -> bool:
    from PIL.PngImagePlugin import PngImageFile  # Slow to load, and most rooms have no picture.

    try:
        return max(PngImageFile(BytesIO(content)).size) <= TILE_PIXELS  # It unpacks no pixel.
    except (OSError, SyntaxError, ValueError):
        return False


def _is_name(name: str) -> bool:
    try:
        return known_name(name) == name
    except Refusal:
        return False
