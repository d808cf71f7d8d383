"""The commands that name a stored line: /reply, /edit, /delete and *show."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from mcm.core.engine.arguments import Argument, Text
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Form, Reply, handle
from mcm.core.model.names import fold
from mcm.core.model.threads import MAIN
from mcm.core.social import edits, replies
from mcm.core.social.chat import POST_TYPES, is_post
from mcm.core.social.edits import REWRITES
from mcm.core.social.thread_access import bare_name
from mcm.core.social.thread_slips import check_is_idle
from mcm.core.undo.journal import note_shown
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.commands.history import HANDLE, line_at
from mcm.store import log

second_thoughts = HubCommands("afterthoughts", "Talk")

LAST = "last"
_STALE = "rewritten"
"""Never sent. It is no code that a hook might refuse with, which would be tried for ever."""
_RECENT_LINES = 5
_RECENT_MILLISECONDS = 60_000


def _line_name(turn: Turn, word: str) -> str:
    word = word.lower()
    if word == LAST or HANDLE.fullmatch(word) or re.fullmatch("[0-9]{1,16}", word):
        return word
    # The word is not repeated: with the name left out, it is the start of the new text.
    raise Refusal("Name the line first: last, or the handle that /history shows, like #k3x9a1.")


LineName = Annotated[str, Argument(_line_name, "line")]


@second_thoughts.hub_command("/reply", needs=Needs.ROOM, example="/reply last So do I.")
async def reply(context: CommandContext, line: LineName, text: Text) -> Reply:
    """Answer a line and quote it. Only those who could see that line get the reply.

    LINE is the line's handle from /history, such as #k3x9a1, or `last` for the last thing that
    someone else said or rolled. A reply to a whisper is a whisper, and a reply to a thread's line
    goes to that thread.
    """
    event_id = await (_last_heard(context) if line == LAST else _named(context, line))
    thread, is_astray = context.thread, context.is_astray

    def answer(turn: Turn, event: Event, followers: list[Event]) -> None:
        replies.reply(turn, event, followers, text, thread)
        if is_astray:
            check_is_idle(turn)

    return await _change(context, event_id, answer)


@second_thoughts.hub_command("/edit", needs=Needs.ROOM, example="/edit last I open the east door.")
async def edit(context: CommandContext, line: LineName, text: Text) -> Reply:
    """Change one of your posts, which is then marked as edited. LINE is `last` or a handle."""
    event_id = await (_last_post(context) if line == LAST else _named(context, line))
    return await _change(context, event_id, partial(edits.edit, words=text))


@second_thoughts.hub_command("/delete", "/del", needs=Needs.ROOM, example="/delete last")
async def delete(context: CommandContext, line: LineName) -> Reply:
    """Delete one of your posts; a leader may delete anyone's. LINE is `last` or a handle.

    Rolls can't be deleted.
    """
    event_id = await (_last_post(context) if line == LAST else _named(context, line))
    return await _change(context, event_id, edits.delete)


@second_thoughts.hub_command(
    "*show", needs=Needs.ROOM, heading="Keep secrets", example="*show last"
)
async def show(context: CommandContext, line: LineName | None = None) -> Reply:
    """Show the room a GM, blind or secret roll.

    Alone, it shows the latest such roll, whoever made it. LINE is `last` for your own latest, or a
    roll's handle from /history.
    """
    if line is None or line == LAST:
        event_id = await _last_held_roll(context, context.account.id if line else None)
    else:
        event_id = await _named(context, line)
    return await _change(context, event_id, _show)


def _show(turn: Turn, event: Event, _followers: list[Event]) -> None:
    edits.show(turn, event)
    note_shown(turn, event.id)


async def _last_post(context: CommandContext) -> int:
    me = context.account.id
    async for event, form in context.log.events(
        newest_first=True, types=POST_TYPES, sieve=log.written_by(me)
    ):
        if event.author == me and _stands(form):
            if event.everyone and not _is_sent_to(context, event.thread):
                fix = f"If you mean it, name it: {handle(event.id)}"
                raise Refusal(f"Your last post is not in this thread. {fix}")
            return event.id
    raise Refusal("You have no post in this room. Rolls can't be changed.", "not_found")


def _is_sent_to(context: CommandContext, thread: str | None) -> bool:
    """From the main room, where a text client sees all threads, a line may mean any of them."""
    return fold(bare_name(context.thread)) in (MAIN, fold(thread or MAIN))


async def _last_heard(context: CommandContext) -> int:
    """A line that arrives just as one types must not turn a private answer into a public one."""
    heard: list[tuple[Event, Form]] = []
    async for event, form in context.log.events(newest_first=True, types=(*POST_TYPES, "roll")):
        is_here = _is_sent_to(context, event.thread) or form.type == "whisper"
        if is_here and event.author != context.account.id and "deleted" not in (form.data or {}):
            heard.append((event, form))
        if heard and (
            len(heard) == _RECENT_LINES or event.time < context.now - _RECENT_MILLISECONDS
        ):
            break
    if not heard:
        raise Refusal("Nobody else has said anything here yet.", "not_found")
    last = heard[0][0]
    for event, _ in heard[1:]:
        is_narrower = event.walled or not event.everyone
        differs = (event.thread, set(event.parties)) != (last.thread, set(last.parties))
        is_recent = event.time >= context.now - _RECENT_MILLISECONDS
        if is_narrower and differs and is_recent and not context.insisted:
            raise Refusal(
                f"Held back: the last line is {last.sender}'s {handle(last.id)}, which has other "
                f"readers than {event.sender}'s {handle(event.id)} just before. Name the one that "
                "you mean, or send the same line again.",
                "held_back",
            )
    return last.id


def _stands(form: Form) -> bool:
    return is_post(form) and "deleted" not in (form.data or {})


async def _last_held_roll(context: CommandContext, author: str | None) -> int:
    async for event, _ in context.log.events(newest_first=True, types=("roll",), sieve=log.HELD):
        # A monster's rolls are kept back unasked, so only a handle shows one, never a slip.
        is_monsters = event.veil and not (event.everyone or event.theirs)
        if event.held and not is_monsters and author in (None, event.author):
            return event.id
    if author:
        # With none of their own, they can only mean another's.
        return await _last_held_roll(context, None)
    raise Refusal("No roll has been kept back here. /gmroll, /blindroll and *roll do.", "not_found")


async def _named(context: CommandContext, name: str) -> int:
    return await line_at(context, name if HANDLE.fullmatch(name) else int(name))


async def _change(
    context: CommandContext, event_id: int, change: Callable[[Turn, Event, list[Event]], None]
) -> Reply:
    """Hand `change` the event and its followers as they stand in the turn that rewrites them."""
    room_id, read = context.live.id, context.store.read

    async def attempt() -> Reply:
        rewrites = await context.ask(REWRITES.get)
        [event] = await read(log.by_ids, room_id, [event_id])
        ids = edits.followers_of(event)
        followers = await read(log.by_ids, room_id, ids) if ids else []

        def play(turn: Turn) -> None:
            if REWRITES.get(turn) != rewrites:
                raise Refusal("Another line changed meanwhile.", _STALE)
            turn.insisted = context.insisted
            change(turn, event, followers)

        return await context.decide(play)

    # No cap on the tries, since running out would tell of edits to other people's whispers.
    while True:
        try:
            return await attempt()
        except Refusal as refusal:
            if refusal.code != _STALE:
                raise
