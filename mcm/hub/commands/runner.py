"""Runs a line that can't go straight to its room: a hub command, or one that is to be refused."""

from collections.abc import Iterable
from contextlib import suppress

from mcm.core.engine.commands import Command, Needs
from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply
from mcm.core.model.room import Room
from mcm.hub.async_store import AsyncStore
from mcm.hub.commands.context import NOBODY, Answered, CommandContext
from mcm.hub.commands.declaring import HubCommand
from mcm.hub.faults import reply_to
from mcm.hub.rooms.pending_turn import first_reply
from mcm.hub.rooms.registry import RoomRegistry
from mcm.hub.sessions.parsed_line import ParsedLine
from mcm.hub.sessions.session import Session
from mcm.store import receipts


class CommandRunner:
    def __init__(
        self, world: World, store: AsyncStore, rooms: RoomRegistry, parts: Iterable[object]
    ) -> None:
        self._world = world
        self._store = store
        self._rooms = rooms
        by_type = {type(part): part for part in parts}
        self._parts_for: dict[object, list[object]] = {
            command.function: [by_type[each] for each in command.parts]
            for command in world.rules.commands
            if isinstance(command, HubCommand)
        }

    async def run(self, session: Session, parsed: ParsedLine) -> Reply:
        context = CommandContext(self._world, self._store, self._rooms, session, parsed)
        try:
            return await self._earlier_reply(context) or await self._run_once(context)
        except Answered as answered:
            return answered.reply
        except Exception as fault:
            return reply_to(fault)

    async def _run_once(self, context: CommandContext) -> Reply:
        try:
            return await self._run_command(context)
        except Refusal:
            # A twin with the same key may have got in first, and be the cause.
            if earlier := await self._earlier_reply(context):
                return earlier
            raise

    async def _run_command(self, context: CommandContext) -> Reply:
        session, command, typed = context.session, context.parsed.command, context.parsed.typed
        needs = command.hub_needs if command and command.hub_needs else Needs.ROOM
        # A room's own command comes here only to be refused, or to be answered from its key.
        session.check_ready(needs, context.parsed.request.room)
        assert command is not None
        if needs is Needs.ROOM:
            arguments, options = await self._bind_as_member(context, command)
        else:
            arguments, options = command.bind(Turn(self._world, Room(""), NOBODY), typed)
        subscription = session.subscription if needs is Needs.ROOM else None
        was_leader = subscription is not None and subscription.viewer.leader
        parts = self._parts_for[command.function]
        reply: Reply = await command.function(context, *parts, *arguments, **options)
        # A long answer may have been begun with a role that is gone by now.
        if subscription and was_leader and not subscription.viewer.leader and reply.data:
            raise Refusal("You no longer lead this room. Ask again.", "not_leader")
        return reply

    async def _bind_as_member(
        self, context: CommandContext, command: Command
    ) -> tuple[list[object], dict[str, object]]:
        def bind(turn: Turn) -> tuple[list[object], dict[str, object]]:
            _ = turn.player
            return command.bind(turn, context.parsed.typed)

        if isinstance(command, HubCommand) and command.only_decides:
            with suppress(Refusal):  # It may rest on uncommitted state, so it has to be confirmed.
                return bind(Turn(self._world, context.live.room, context.account))
        return await context.ask(bind)

    async def _earlier_reply(self, context: CommandContext) -> Reply | None:
        if context.key is None:
            return None
        receipt = (await self._store.read(receipts.find, [context.key])).get(context.key)
        if receipt is None:
            return None
        reply, command = first_reply(receipt, context.parsed.line_hash()), context.parsed.command
        if isinstance(command, HubCommand) and command.if_resent and not reply.code:
            await command.if_resent(context, *self._parts_for[command.function], reply)
        return reply
