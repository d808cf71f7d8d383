"""Taking a room's log away."""

from typing import Annotated, Literal

from mcm.core.engine.arguments import Argument, EventId
from mcm.core.engine.commands import Needs
from mcm.core.model.events import Reply, answer, seen, view
from mcm.core.social.thread_access import ThreadName, as_option
from mcm.hub import wire
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import ExportReply
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.paging import PAGE_BYTES
from mcm.transcripts.formats import FORMATS, format_named

exporting = HubCommands("export", "Look back")

_INDENT_BYTES = 4

Format = Annotated[
    str, Argument(lambda turn, word: format_named(word), "choice", choices=tuple(FORMATS))
]


@exporting.hub_command("/export", needs=Needs.ROOM, example="/export markdown players")
async def export(
    context: CommandContext,
    format: Format = "text",
    players: Literal["players", "whispers"] | None = None,
    *,
    after: EventId = 0,
    thread: ThreadName | None = None,
) -> Reply:
    """Get the room's whole log as you saw it, in pages to be joined.

    With `players` it holds only what the whole room saw, and is safe to publish. With `whispers`
    it holds your own whispers too, and nothing else that is private or for leaders. thread= keeps
    to one thread, or to `main`.
    """
    room = context.live.name
    transcript = FORMATS[format](room, None if players == "players" else context.account.name)
    pieces = [] if after else [transcript.opening()]
    size, last, more = sum(map(len, pieces)), after, False
    before = await anext(context.log.events(until=after, newest_first=True, thread=thread), None)
    last_time = before[0].time if before else 0
    async for event, own_form in context.log.events(after, thread=thread):
        form = view(event, context.subscription.viewer.as_onlooker()) if players else own_form
        if (
            players == "whispers"
            and event.leaders is None
            and not (event.walled and event.everyone)
        ):
            form = own_form  # Whatever else is private has a form for the leaders.
        if form and (piece := transcript.entry(seen(room, event, form), last_time)):
            size += len(wire.encode(piece)) + _INDENT_BYTES * piece.count("\n")
            if more := size > PAGE_BYTES and last != after:
                break
            pieces.append(piece)
            last, last_time = event.id, event.time
    content = "".join(pieces) + ("" if more else transcript.closing())
    words = " ".join(filter(None, ["/export", format, players, f"after={last}{as_option(thread)}"]))
    ending = f"For the next page: {words}" if more else "That is the end of the export."
    data = ExportReply(format=format, content=content, more=more, after=last if more else None)
    # A text connection gets no data, and a JSON one should not get the page twice.
    shown = (
        ending
        if context.session.for_programs
        else f"Export of {room}:\n{content.strip(chr(10))}\n{ending}"
    )
    return answer(shown, data)
