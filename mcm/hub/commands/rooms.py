"""Opening, joining and leaving rooms."""

from typing import Literal

from mcm.core.engine.arguments import EventId, KnownName, Name
from mcm.core.engine.built_ins import PREFIX
from mcm.core.engine.commands import Needs
from mcm.core.engine.personality import SETTINGS
from mcm.core.engine.turn import Turn, World
from mcm.core.model.events import Reply, answer
from mcm.core.model.members import INVITE
from mcm.core.rolls.veil import CLAMP
from mcm.core.social import membership
from mcm.core.social.settings import GAME, game_named
from mcm.core.social.thread_access import ThreadName
from mcm.hub import config
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import JoinReply
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.joining import Joiner
from mcm.hub.commands.recap import Recaps
from mcm.hub.commands.room_list import rooms_of
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.store import accounts, editing, marks, receipts
from mcm.store import rooms as stored_rooms
from mcm.store.database import Connection

rooms = HubCommands("rooms", "Find a room")


def _key_of(world: World, name: str) -> str:
    """Where a built-in's setting is stored, even if a plug-in has taken its name."""
    known = world.rules.settings
    return (known.get(PREFIX + name) or known[name]).stored_under + name


async def _join_created(context: CommandContext, joiner: Joiner, created: Reply) -> None:
    await joiner.join(context, (created.data or {})["room"])


@rooms.hub_command(
    "/create", needs=Needs.ACCOUNT, example="/create crypt private", if_resent=_join_created
)
async def create(
    context: CommandContext,
    joiner: Joiner,
    room: Name,
    private: Literal["private", "public"] | None,
    *,
    clamp: bool = False,
    adds: Literal["score", "modifier", "game"] | None = None,
    game: str | None = None,
) -> Reply:
    """Open a room, join it and lead it. A private one takes an invite code to join.

    clamp=on keeps hidden modifiers from giving outcomes that the dice could not. adds= is the
    setting checks.adds, and game= the game that it plays.
    """
    world, founder = context.world, context.account

    def save(connection: Connection) -> Reply:
        accounts.check_exists(connection, founder.id)
        count = stored_rooms.count_created_by(connection, founder.id)
        world.limits.check(config.ROOMS_CREATED, count + 1, "The host can remove old ones.")
        turn = editing.create_room(connection, world, room, founder, private == "private")
        chosen = {CLAMP.name: "on"} if clamp else {}
        if adds:
            chosen[_key_of(world, "checks.adds")] = adds
        if game:
            chosen[_key_of(world, GAME.name)] = game_named(turn, game).id
        if chosen:
            with editing.editing(connection, world, room) as setting_up:
                for key, value in chosen.items():
                    SETTINGS.put(setting_up, key, value)
        code = INVITE.get(turn)
        invite = f"/join {room} {code}" if code else f"/join {room}"
        data = JoinReply(room=room, leader=True)
        if code:
            data["code"] = code
        reply = answer(f"You lead {room}. Friends join with: {invite}", data)
        receipts.add(connection, context.receipts_for(reply))
        return reply

    reply = await context.store.write(save)
    context.rooms.opened(room)
    await joiner.join(context, room, since=0)
    return reply


@rooms.hub_command("/join", "/j", needs=Needs.ACCOUNT, example="/join crypt")
async def join(
    context: CommandContext,
    joiner: Joiner,
    recaps: Recaps,
    room: KnownName,
    code: str | None,
    *,
    since: EventId | None = None,
    returning: bool = False,
) -> Reply:
    """Go to a room. With since=ID, first get every later event; since=0 is from the start.

    A client that reconnects gives returning=on, which never makes the account a member anew.
    """
    skipped = None
    if since and not context.session.for_programs:
        skipped = await recaps.passed_over(context.account.id, room, since)
    reply = await joiner.join(context, room, code, since=since, returning=returning)
    if skipped:
        context.session.notify(skipped)
    return reply


@rooms.hub_command("/part", "/leave", needs=Needs.ROOM, example="/part")
async def part(context: CommandContext) -> Reply:
    """Stop being a member of this room. Your record and characters wait for your return."""
    return await context.decide(membership.part)


@rooms.hub_command("/rooms", needs=Needs.ACCOUNT, example="/rooms")
async def list_rooms(context: CommandContext, read_marks: ReadMarks) -> Reply:
    """List your rooms with their unread lines, and then the open ones."""
    context.session.mark_shown_as_read()
    return await rooms_of(context, read_marks)


@rooms.hub_command(
    "/read",
    needs=Needs.ROOM,
    heading="For programs",
    example="/read 1798171234567890",
    only_decides=True,
)
async def mark_read(
    context: CommandContext, id: EventId, *, thread: ThreadName | None = None
) -> Reply:
    """Mark this room as read up to an event's id: all its threads, or one, or `main`."""
    if id > context.live.head:
        await context.ask(_check_membership)  # Another node may have written it.
    # /rooms shows the mark, so it may rest only on an event that the member can see.
    read_id = await context.log.newest_id(id, thread)
    mark = marks.Mark(context.account.id, context.live.id, read_id, thread=thread)
    return await context.decide(_check_membership, keyed=False, mark=mark)


def _check_membership(turn: Turn) -> None:
    _ = turn.player
