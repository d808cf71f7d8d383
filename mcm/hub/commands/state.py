"""A room as it stands: who is in it, and its panels."""

from functools import partial
from heapq import nsmallest
from itertools import islice
from typing import Literal

from mcm.core.engine.commands import Needs
from mcm.core.engine.hooks import PANELS, Panel
from mcm.core.engine.panels import look_from, scene_for, snapshot
from mcm.core.engine.turn import DONE, Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Data, Reply, Viewer, answer
from mcm.core.model.names import fold
from mcm.core.model.threads import MAIN, Thread
from mcm.core.social.thread_access import ThreadName, check_not_closed, enter, find_thread
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import MemberRow, MembersPanel, YouPanel
from mcm.hub.commands.rooms import rooms
from mcm.hub.rooms.feed import Feed
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.panel_cache import PanelCache, View, as_sent
from mcm.hub.rooms.panel_feeds import ONLINE, PanelFeeds
from mcm.hub.rooms.presence import Presence

__all__ = ["rooms"]

MOST_NAMES = 500


@rooms.hub_command("/who", needs=Needs.ROOM, example="/who")
async def who(context: CommandContext, presence: Presence) -> Reply:
    """List the room's members, and who is here now."""
    online = presence.online(context.live)
    data = await context.ask(lambda turn: _roster(turn, online))
    lines = [f"{context.live.name} has {data['count']} member{'s' * (data['count'] != 1)}:"]
    for row in data["members"]:
        notes = [word for word in ("leader", "muted") if row.get(word)]
        lines.append(f"{row['name']} ({', '.join([*notes, 'here' if row['online'] else 'away'])})")
    return answer("\n".join(lines), data)


def _roster(turn: Turn, online: set[str]) -> MembersPanel:
    """Leaders first, and within each role those who are here."""
    roster = turn.roster
    here = filter(None, map(turn.member, nsmallest(MOST_NAMES, online)))
    listed = dict.fromkeys([*roster.leaders(), *here, *islice(roster, MOST_NAMES)])
    members = sorted(listed, key=lambda m: (not m.leader, m.id not in online, fold(m.name)))
    rows: list[MemberRow] = [
        {"name": each.name, "leader": each.leader, "muted": each.muted, "online": each.id in online}
        for each in members[:MOST_NAMES]
    ]
    return {"members": rows, "count": len(roster)}


@rooms.hub_command("/state", needs=Needs.ROOM, heading="For programs", example="/state")
async def show_state(
    context: CommandContext,
    presence: Presence,
    players: Literal["players"] | None = None,
    *,
    thread: ThreadName | None = None,
    follow: bool | None = None,
) -> Reply:
    """For clients: the room as it stands, as data. `players` asks for a player's view.

    With follow=on, each later change to that view is sent as a patch. The fight and the like are
    those of the thread that you name, or else of the one that your lines go to.
    """
    live, subscription = context.live, context.subscription
    if follow and not context.session.for_programs:
        raise Refusal("Patches are data, so follow=on needs a JSON connection.")
    if follow is not None:
        live.stop_panels(subscription)
    panels, online = context.world.rules.provided(PANELS), presence.online(live)

    def look(turn: Turn) -> tuple[bool, Data]:
        nonlocal thread
        me, asked = turn.player, context.parsed.request.thread
        if thread is None and asked is not None:
            found = find_thread(turn.viewer, asked)
            thread = found.name if found else MAIN
        scene = scene_for(turn.viewer, thread or subscription.thread)
        look_from(turn, scene, as_player=me.leader and bool(players))
        viewer = Viewer(me.id, me.leader and not players)
        members = Panel("members", lambda turn: _roster(turn, online))
        return viewer.leader, snapshot(turn, viewer, [*panels, _YOU, members])

    as_leader, data = await context.ask(look)
    if follow and subscription.active:
        # The reply is sent before the loop next turns, and so before any patch.
        feeds = _feeds_of(live, presence)
        feeds.add(Feed(subscription, bool(players), View(as_leader, as_sent(data)), thread))
        live.note_presence()
    return answer(f"The room's state is in this reply's data: {', '.join(sorted(data))}.", data)


def _you(turn: Turn) -> YouPanel:
    me = turn.player
    you = YouPanel(name=me.name, leader=me.leader, muted=me.muted)
    if turn.thread:
        you["thread"] = turn.thread.name
    return you


_YOU = Panel("you", _you)


def _feeds_of(live: LiveRoom, presence: Presence) -> PanelFeeds:
    def members(turn: Turn) -> MembersPanel:
        turn.room.note_scan(ONLINE[0])
        return _roster(turn, presence.online(live))

    if live.panels is None:
        panels = [*live.world.rules.provided(PANELS), _YOU, Panel("members", members)]
        new_cache = partial(PanelCache, live.world, live.room, panels)
        live.panels = PanelFeeds(live.room, new_cache, live.is_committed)
    return live.panels


@rooms.hub_command("/typing", needs=Needs.ACCOUNT, heading="For programs", example="/typing")
async def typing(context: CommandContext, presence: Presence) -> Reply:
    """For clients: tell those who will read your chat that you are typing it."""
    live, me, name = context.live, context.account, context.thread

    def look(turn: Turn) -> tuple[bool, Thread | None]:
        may_talk = not turn.player.muted
        try:
            enter(turn, name)
            check_not_closed(turn.thread)
        except Refusal:  # Clients send this unasked. The line itself will be refused.
            may_talk = False
        return may_talk, turn.thread

    may_talk, thread = await context.ask(look)
    if may_talk:
        presence.typing(live, me.id, thread.name if thread else None)
    return DONE
