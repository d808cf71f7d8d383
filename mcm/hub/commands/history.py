"""Reading back through a room."""

import re
from collections.abc import AsyncIterator
from typing import Annotated

from mcm.core.engine.arguments import Argument, EventId, between, whole_number
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import HANDLE_LENGTH, Event, Form, Reply
from mcm.core.model.members import MEMBERS
from mcm.core.model.room import Changes
from mcm.core.model.text import quoted
from mcm.core.social.edits import no_such_line
from mcm.core.social.thread_access import ThreadName, as_option
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.paging import Page, Stop
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.store import log, unread

history = HubCommands("history", "Look back")

MOST_LINES = 200
UNREAD = "unread"
"""It has a handle's length, so the line that has it for one needs its #."""
HANDLE = re.compile(f"#?[0-9a-z]{{{HANDLE_LENGTH}}}")


def _place(turn: Turn, word: str) -> int | str:
    """An id, which need not be a line's, or else a handle, or `UNREAD`."""
    if word.isdecimal():
        return whole_number(word, 0)
    if HANDLE.fullmatch(word.lower()):
        return word.lower()
    raise Refusal(f"{quoted(word)} names no line. Give an id, or a handle like #k3x9a1.")


Place = Annotated[int | str, Argument(_place, "line")]


@history.hub_command("/history", needs=Needs.ROOM, example="/history 50")
async def show_history(
    context: CommandContext,
    read_marks: ReadMarks,
    n: Annotated[int, between(1, 1_000_000)] = 20,
    *,
    before: EventId | None = None,
    after: Place | None = None,
    around: Place | None = None,
    thread: ThreadName | None = None,
) -> Reply:
    """Show earlier lines, up to 200 at a time, each with the handle that names it.

    after= shows the lines that follow one, and around= a line among its neighbours.
    Each takes a handle or an id, or `unread` for where you stopped reading.
    thread= keeps to one thread, or to `main`.
    """
    if sum(each is not None for each in (before, after, around)) > 1:
        raise Refusal("Give only one of before=, after= and around=.")
    room, most = context.live.name, min(n, MOST_LINES)
    page = Page(room, most)
    heading = f"History of {room}, thread {thread}:" if thread else f"History of {room}:"
    again = f"/history {most}{as_option(thread)}"

    def lines(
        after: int = 0, until: int | None = None, *, back: bool = False
    ) -> AsyncIterator[tuple[Event, Form]]:
        return context.log.events(after, until, newest_first=back, thread=thread)

    place = around if after is None else after
    if place is None:
        await page.fill(lines(until=None if before is None else before - 1, back=True))
        return page.reply(heading, "There is nothing earlier.", f"For earlier lines: {again}")
    stop = None
    if around is not None or place == UNREAD:
        stop = await _where_reading_stopped(context, read_marks, thread)
    if stop and place == UNREAD:
        start = stop.read
    else:
        start = place if isinstance(place, int) else await line_at(context, place)
    if around is None:
        page.more = later = await page.fill(lines(start))
        earlier = await anext(lines(until=start, back=True), None) is not None
        if_empty = "Nothing is unread." if stop else "There is nothing later."
    else:
        earlier = await page.fill(lines(until=start, back=True), share=0.5)
        later = await page.fill(lines(start))
        page.more, if_empty = earlier or later, "There is nothing here yet."
    return page.both_ways(heading, if_empty, again, earlier, later, stop)


async def _where_reading_stopped(
    context: CommandContext, read_marks: ReadMarks, thread: str | None
) -> Stop:
    live, viewer = context.live, context.subscription.viewer
    head, member = live.head, MEMBERS.get(Changes(live.room), viewer.id)
    progress = (await read_marks.of(viewer.id))[live.id].at_least(member.since if member else 0)
    names = None if thread is None else [thread]
    counts = await context.store.read(unread.by_thread, live.id, head, viewer, progress, 1, names)
    first = min((each.first for each in counts.values() if each.lines), default=None)
    # The answer may rest only on events that the member can see.
    until = head if first is None else first - 1
    last = await anext(context.log.events(until=until, newest_first=True, thread=thread), None)
    return Stop(last[0].id if last else 0, first)


async def line_at(context: CommandContext, place: int | str) -> int:
    """The id of a line that the member can see."""
    live, read = context.live, context.store.read
    if isinstance(place, int):
        found = await read(log.by_ids, live.id, [place])
    else:
        found = await read(log.by_handle, live.id, place.removeprefix("#"), live.head)
    for event in found:
        if event.id <= live.head and context.subscription.see(event):
            return event.id
    raise no_such_line()
