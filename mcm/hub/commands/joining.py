"""Puts a connection in a room, with what it missed."""

from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, Viewer
from mcm.core.model.members import MEMBERS, TOPIC, Member
from mcm.core.model.room import LOBBY
from mcm.core.model.threads import MAIN
from mcm.core.social import membership
from mcm.core.social.thread_access import known_threads
from mcm.core.social.thread_places import place_of
from mcm.core.social.thread_rows import whereabouts
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import JoinReply
from mcm.hub.rooms.presence import Presence
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.store import accounts, listing, marks, unread


class Joiner:
    def __init__(self, presence: Presence, read_marks: ReadMarks) -> None:
        self._presence = presence
        self._read_marks = read_marks

    async def join(
        self,
        context: CommandContext,
        room: str,
        code: str | None = None,
        *,
        since: int | None = None,
        returning: bool = False,
    ) -> Reply:
        session, me = context.session, context.account
        session.mark_shown_as_read()
        progress = None if session.for_programs else await self._read_marks.of(me.id)
        live = await context.rooms.get(room)  # Last, so that it can't go idle before its turn.
        if me.id not in live.room.state.get(MEMBERS.kind, ()):
            # A removed account stays signed in for a moment, and must not leave a member behind.
            await context.store.read(accounts.check_exists, me.id)
        staying = session.subscription if session.live is live else None
        paused_at = live.head
        if staying:
            staying.following = False  # Or what comes meanwhile would be replayed as well.
        member: Member
        viewer: Viewer
        newcomer, head_before, thread = False, 0, staying.thread if staying else MAIN
        # A program that joins afresh starts in the main room, as it expects.
        resumes = not staying and bool(returning or since or not session.for_programs)

        def enter(turn: Turn) -> None:
            nonlocal member, viewer, newcomer, head_before, thread
            head_before = turn.room.last_id
            if returning:
                membership.check_still_member(turn)
            newcomer = membership.join(turn, code)
            member, viewer, about = turn.player, turn.viewer, TOPIC.get(turn) or ""
            topic = f"\nTopic: {about}" if about else ""
            role = " You lead it." if member.leader else ""
            data = JoinReply(room=live.name, leader=member.leader, topic=about)
            if resumes:
                thread = place_of(turn, session.client)
            if thread != MAIN:
                data["thread"] = thread
            if thread != MAIN or (known_threads(viewer) and not session.for_programs):
                topic += f"\n{whereabouts(turn, thread)}"
            turn.reply(f"You are in {live.name}.{role}{topic}", data)

        def subscribe() -> None:
            if session.account is None:
                return
            was_here = session.live is live
            subscription = session.subscribe(live, member.name, viewer)
            subscription.thread = thread
            if not was_here:
                self._presence.arrived(live, subscription, newcomer=newcomer)

        visit = marks.Mark(me.id, live.id, visited=context.world.chance.clock.steady())
        try:
            reply = await context.decide(
                enter, live=live, keyed=False, mark=visit, on_commit=subscribe
            )
            read = None
            if since is None and staying:
                since = paused_at
            elif since is None and progress is not None:
                read = progress[live.id].at_least(member.since)
                since = read.main
                if viewer.threads:
                    since = await context.store.read(unread.start, live.id, live.head, viewer, read)
            elif since is None:
                since = head_before
            await context.log.replay_and_follow(since, head_before, read)
        finally:
            if session.subscription and not session.subscription.following:
                session.subscription.end()  # Going live now would leave a gap.
        leads = context.subscription.viewer.leader
        return Reply(reply.text, {**(reply.data or {}), "leader": leads})

    async def return_to_last_room(self, context: CommandContext) -> Reply:
        places = await context.store.read_together(listing.places, context.account.id)
        if last := listing.last_visited(places):
            try:
                return await self.join(context, last)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    raise
        reply = await self.join(context, LOBBY)
        return Reply(f"{reply.text} /rooms lists the tables, and /create ROOM opens your own.")
