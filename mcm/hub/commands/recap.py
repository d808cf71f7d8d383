"""Coming back: what waits for a player in all their rooms."""

from functools import partial
from typing import NamedTuple

from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import World
from mcm.core.model.events import Event, Reply, Viewer, answer
from mcm.core.model.names import fold
from mcm.core.social.reminders import Pending, note_seen
from mcm.hub import wire
from mcm.hub.async_store import AsyncStore
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import RecapRoom
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.history import Place, line_at
from mcm.hub.commands.recap_entries import HOW_TO_LOOK, entry, in_words, posts_of, worded
from mcm.hub.faults import log_fault
from mcm.hub.rooms import reminding
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.hub.rooms.registry import RoomRegistry
from mcm.store import calls, log, standings
from mcm.store.calls import Post
from mcm.store.database import StoreError
from mcm.store.standings import Standing
from mcm.store.unread import MOST_UNREAD

coming_back = HubCommands("recap", "Look back")

MOST_ROOMS = coming_back.limit("recap-rooms", 100, "rooms in a recap")
SEARCHED = coming_back.limit("recap-posts", 20_000, "unread lines searched for mentions")
LOOKED_BACK = coming_back.limit(
    "recap-events", 1000, "unread public events searched for mentions as a crowd signs in"
)
MOST_REMEMBERED = 5000
_UNANSWERED = Pending([], -1)


class _Known(NamedTuple):
    """One member's last recap of one room. It holds until the room or a read mark changes."""

    standing: Standing
    pending: Pending
    posts: list[Post]
    entry: RecapRoom | None

    def still_holds_for(self, viewer: Viewer, state: Pending) -> bool:
        """Whether a new search of the same posts would find the same."""
        return viewer == self.standing.viewer and state.rewrites == self.pending.rewrites


class Recaps:
    def __init__(
        self, world: World, store: AsyncStore, rooms: RoomRegistry, read_marks: ReadMarks
    ) -> None:
        self._world = world
        self._store = store
        self._rooms = rooms
        self._read_marks = read_marks
        self._known: dict[tuple[str, int], _Known] = {}
        self._as_stored = partial(reminding.as_stored, world)

    async def notice(self, account_id: str, *, in_a_crowd: bool = False) -> wire.Notice | None:
        """For a sign-in, which a recap that fails must not fail."""
        try:
            rooms = await self.gather(account_id, in_a_crowd=in_a_crowd)
        except Exception as fault:
            if not isinstance(fault, StoreError):
                log_fault(fault)
            return None
        return wire.notice(*worded(rooms)) if rooms else None

    async def passed_over(self, account_id: str, room: str, since: int) -> wire.Notice | None:
        """The whispers and mentions that a text client skips, since its mark will pass them."""
        rooms = await self.gather(account_id)
        here = (
            post for each in rooms if fold(each["room"]) == fold(room) for post in posts_of(each)
        )
        lines = [f"  {in_words(post)}" for post in here if post["id"] <= since]
        heading = "These were for you, before that:"
        return wire.notice("\n".join([heading, *lines, HOW_TO_LOOK])) if lines else None

    async def gather(self, account_id: str, *, in_a_crowd: bool = False) -> list[RecapRoom]:
        """The rooms in which something waits. None is loaded, and only new posts are searched.

        A crowd's recaps don't look as far back, so they are not remembered.
        """
        await self._read_marks.save()
        listed = await self._store.read_together(standings.of_each, account_id)
        listed = listed[: self._world.limits[MOST_ROOMS]]
        known = {e.room_id: k for e in listed if (k := self._known.get((account_id, e.room_id)))}
        changed = [e for e in listed if e.room_id not in known or known[e.room_id].standing != e]
        if changed:
            for fresh in await self._renewed(changed, known, in_a_crowd):
                known[fresh.standing.room_id] = fresh
        for room_id, each in () if in_a_crowd else known.items():
            self._remember((account_id, room_id), each)
        return [waits for each in listed if (waits := known[each.room_id].entry)]

    def _remember(self, key: tuple[str, int], known: _Known) -> None:
        self._known.pop(key, None)
        if known.pending is not _UNANSWERED:
            self._known[key] = known
        if len(self._known) > MOST_REMEMBERED:
            del self._known[next(iter(self._known))]

    async def _renewed(
        self, changed: list[Standing], known: dict[int, _Known], in_a_crowd: bool
    ) -> list[_Known]:
        states = await self._pending(changed)
        earlier: list[list[Post]] = []
        spans: list[log.Span] = []
        for standing, state in zip(changed, states, strict=True):
            posts, after, last = [], standing.unread_after, known.get(standing.room_id)
            if last and last.still_holds_for(standing.viewer, state):
                posts, after = last.posts, max(after, last.standing.head)
            earlier.append(posts)
            spans.append((standing.room_id, after, standing.head))
        newest = await self._store.read_all_together(log.short_spans, spans)
        renewed = []
        for number, standing in enumerate(changed):
            found = await self._posts(standing, spans[number][1], newest[number], in_a_crowd)
            posts = _unread(standing, earlier[number] + found)[-MOST_UNREAD:]
            waits = await self._entry(standing, states[number], posts)
            renewed.append(_Known(standing, states[number], posts, waits))
        return renewed

    async def _pending(self, changed: list[Standing]) -> list[Pending]:
        states: dict[int, Pending | None] = {
            each.room_id: reminding.as_held(self._world, live, each)
            for each in changed
            if (live := self._rooms.by_id.get(each.room_id))
        }
        if rest := [each for each in changed if states.get(each.room_id) is None]:
            stored = await self._store.read_all_together(self._as_stored, rest)
            states.update(zip([each.room_id for each in rest], stored, strict=True))
        return [states[each.room_id] or _UNANSWERED for each in changed]

    async def _posts(
        self, standing: Standing, after: int, events: list[Event] | None, in_a_crowd: bool
    ) -> list[Post]:
        """`events` are all that come after `after`, if those are few."""
        most = self._world.limits[LOOKED_BACK if in_a_crowd else SEARCHED]
        if events is not None and len(events) <= most:
            return calls.posts_among(events, standing)
        if in_a_crowd:
            unread = await self._store.read_together(calls.posts_for_many, (standing, most))
            return [post for post in unread if post.id > after]
        return await self._store.read(calls.posts_for_one, standing, after, most)

    async def _entry(
        self, standing: Standing, state: Pending, posts: list[Post]
    ) -> RecapRoom | None:
        ids = [post.id for post in posts if post.id not in standing.seen]
        return (
            await self._store.read(entry, standing, state, ids) if ids or state.reminders else None
        )


@coming_back.hub_command("/recap", needs=Needs.ACCOUNT, example="/recap")
async def recap(context: CommandContext, recaps: Recaps) -> Reply:
    """List what waits for you in all your rooms: turns, requests, whispers and mentions."""
    return answer(*worded(await recaps.gather(context.account.id)))


@coming_back.hub_command("/seen", needs=Needs.ROOM, heading="For programs", example="/seen #k3x9a1")
async def seen(context: CommandContext, line: Place) -> Reply:
    """Take a whisper or a mention off your recap, and leave the lines before it unread."""
    event_id = await line_at(context, line)
    return await context.decide(lambda turn: note_seen(turn, event_id))


def _unread(standing: Standing, posts: list[Post]) -> list[Post]:
    return [post for post in posts if post.id > standing.progress.of(post.thread)]
