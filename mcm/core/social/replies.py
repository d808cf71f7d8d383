"""Replies, which quote a line and go to those who could see it, or to fewer."""

from msgspec.structs import replace

from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Form, view
from mcm.core.model.members import muted_here
from mcm.core.model.threads import MAIN
from mcm.core.social.chat import chat, checked_post, post, quote_of
from mcm.core.social.edits import no_such_line, rewrite
from mcm.core.social.thread_access import check_not_closed, enter, keep_to_readers_of
from mcm.core.social.whispers import send_whisper

MOST_REPLIES = chat.limit("replies", 200, "replies that you can see to one line")


def reply(turn: Turn, event: Event, followers: list[Event], words: str, sent_to: str) -> None:
    """`followers` are as for `edit`. `sent_to` is the thread that the sender's lines go to."""
    me, viewer = turn.player, turn.viewer
    form = view(event, viewer)
    if form is None:
        raise no_such_line()
    if form.type in ("edit", "delete") or "deleted" in (form.data or {}):
        raise Refusal("That line has been deleted, or only tells of a change.", "not_found")
    if me.muted:
        raise muted_here()
    # Counting the others would tell how many a private thread has made.
    visible = sum(each.id != event.last_edit and bool(view(each, viewer)) for each in followers)
    turn.check_limit(MOST_REPLIES, visible + 1, "Say it without the quote.")
    _enter_narrower(turn, event, sent_to)
    first = len(turn.events)
    if public := _public_form(event, form):
        post(turn, words, {"reply": quote_of(event, public)}, calling=event.author)
    else:
        _whisper_back(turn, event, words)
    # So that the quote can follow an edit or a deletion.
    rewrite(turn, replace(event, replies=(*event.replies, turn.events[first].id)))


def _enter_narrower(turn: Turn, event: Event, sent_to: str) -> None:
    """The line's thread, unless the sender is in another and the whole room can read the line."""
    enter(turn, sent_to)
    own = turn.thread
    if own is None or own.name == event.thread:
        enter(turn, event.thread or MAIN)
        keep_to_readers_of(turn, event)
    elif not turn.viewer.as_onlooker().is_let_in(event):
        raise Refusal(
            f"That line is in the private thread {event.thread}, and your lines go to {own.name}. "
            f"Nothing was said. To reply: /thread {event.thread}",
            "denied",
        )
    check_not_closed(turn.thread)


def _public_form(event: Event, form: Form) -> Form | None:
    """What all saw, if that is the line which the sender means. A kept roll is not its notice."""
    adds_only = form is event.leaders and event.held is None and not event.parties
    return event.everyone if form is event.everyone or adds_only else None


def _whisper_back(turn: Turn, event: Event, words: str) -> None:
    """Each party saw the same form, and the leaders saw at least as much if they saw any."""
    me, threads = turn.player, turn.viewer.threads
    saw = [
        member
        for member in map(turn.member, dict.fromkeys(event.parties))
        if member and view(event, member.among(threads))
    ]
    and_leaders = event.leaders is not None
    others = [each for each in saw if each.id != me.id and not (and_leaders and each.leader)]
    if not (others or and_leaders or set(event.parties) == {me.id}):
        raise Refusal("Nobody else who saw that line is in the room now.", "not_found")
    shown = event.theirs if others or not me.leader else event.leaders or event.theirs
    assert shown is not None
    send_whisper(
        turn,
        others if others or and_leaders else [me],
        {"body": checked_post(turn, words), "reply": quote_of(event, shown)},
        and_leaders=and_leaders,
    )
