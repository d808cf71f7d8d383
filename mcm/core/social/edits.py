"""Changing a stored line: editing or deleting a post, and showing a roll that was kept back."""

from typing import cast

from msgspec.structs import replace

from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Form, handle, view
from mcm.core.model.members import muted_here
from mcm.core.model.state import State
from mcm.core.model.threads import MAIN
from mcm.core.rolls.data import RollData, ShownSecret
from mcm.core.social.chat import checked_post, is_post, members_named, post_form, quote_of
from mcm.core.social.data import ChangeData, PostData, Quote
from mcm.core.social.mentions import TO_ALL, words_added
from mcm.core.social.thread_access import (
    check_not_closed,
    enter,
    has_lost_a_reader,
    keep_to_readers_of,
)

REWRITES = State("rewrites", int)
"""How many turns have rewritten events. While it stands still, an event read earlier is current."""


def no_such_line() -> Refusal:
    """One answer for a line that never was and a line that the asker may not see."""
    return Refusal("There is no such line here. /history shows each line's handle.", "not_found")


def edit(turn: Turn, event: Event, followers: list[Event], words: str) -> None:
    """`followers` are the stored events that `followers_of` names."""
    form, data = _post(turn, event, "edited")
    me = turn.player
    if event.author != me.id:
        raise Refusal("You can edit only your own lines.", "denied")
    if me.muted:
        raise muted_here()
    if form.type == "story" and not me.leader:
        raise Refusal("Only the room's leader can edit narration.", "not_leader")
    _enter_beside(turn, event)
    check_not_closed(turn.thread)
    if has_lost_a_reader(turn.thread, event):
        turn.hold_back(
            "someone who has left the thread can still read that line, and would get the new "
            "words. To keep them from it, post them anew."
        )
    words = checked_post(turn, words)
    added = words_added(data["body"], words)
    data = {**data, "body": words, "edited": True}
    edited = post_form(form.type, me.name, data)
    # A quote here would outlast the deletion of its line.
    unquoted = cast(PostData, {name: each for name, each in data.items() if name != "reply"})
    text = f"[edit] {handle(event.id)} now reads: {post_form(form.type, me.name, unquoted).text}"
    notice = _follow(turn, event, Form("edit", text, ChangeData(target=event.id, body=words)))
    named = members_named(turn, words) if event.everyone else ()
    if event.everyone and "reply" in data:
        quoted = turn.find_member(data["reply"]["from"] or "")
        named += (quoted.id,) if quoted else ()
    if event.everyone:
        by_name = (member.id for member in map(turn.find_member, added) if member)
        called = {*by_name, *named, *added & {TO_ALL}} - {*event.named}
        turn.events[-1] = replace(notice, named=tuple(sorted(called)))
    _rewrite_post(turn, replace(event, last_edit=notice.id, named=named), edited, followers)


def delete(turn: Turn, event: Event, followers: list[Event]) -> None:
    form, data = _post(turn, event, "deleted")
    me = turn.player
    if event.author != me.id and not (me.leader and event.everyone):
        raise Refusal("You can delete only your own lines; a leader can, any public one.", "denied")
    _enter_beside(turn, event)
    kept = PostData(deleted=True, by=me.name)
    if "to" in data:
        kept["to"] = data["to"]
    if "recipients" in data:
        kept["recipients"] = data["recipients"]
    if "kind" in data:
        kept["kind"] = data["kind"]
    husk = post_form(form.type, event.sender or "", kept)
    whose = "their" if event.author == me.id else f"{event.sender}'s"
    text = f"[delete] {me.name} deleted {whose} line {handle(event.id)}."
    _follow(turn, event, Form("delete", text, ChangeData(target=event.id)))
    _rewrite_post(turn, replace(event, last_edit=0), husk, followers)


def show(turn: Turn, event: Event) -> None:
    """Publish the players' form of a roll. A veiled one stays veiled."""
    if not turn.player.leader:
        raise Refusal("Only the room's leader can use *show.", "not_leader")
    if event.held is None:
        raise Refusal("That is not a GM, blind or secret roll, so there is nothing to show.")
    if event.shown:
        raise Refusal("That roll has been shown already. For an earlier one, give its handle.")
    _enter_beside(turn, event)
    held = event.held
    shown = RollData(unsealed=True, roller=event.sender)
    if event.everyone:
        shown["target"] = event.id
    text = f"{held.text} (rolled earlier, unsealed; shown by {turn.player.name})"
    form = Form(held.type, text, {**(held.data or {}), **shown})
    # To players, the id of a roll that left no notice would tell when it was made.
    turn.emit(everyone=form, leaders=replace(form, secret=ShownSecret(shows=event.id)))
    rewrite(turn, replace(event, shown=True))


def _post(turn: Turn, event: Event, verb: str) -> tuple[Form, PostData]:
    form = view(event, turn.viewer)
    if form is None:
        raise no_such_line()
    if form.type == "roll":
        raise Refusal(f"A roll can't be {verb}, by anyone.", "denied")
    if form.data is None or not is_post(form):
        raise Refusal(f"Only chat, emotes, whispers and narration can be {verb}.", "denied")
    if "deleted" in form.data:
        raise Refusal("That line has been deleted.", "not_found")
    return form, cast(PostData, form.data)


def followers_of(event: Event) -> list[int]:
    """The ids of the later events that hold some of its words."""
    return [each for each in (event.last_edit, *event.replies) if each]


def _enter_beside(turn: Turn, event: Event) -> None:
    """What is said of a line goes to its thread, and there to those who could see it."""
    enter(turn, event.thread or MAIN)
    keep_to_readers_of(turn, event)


def _follow(turn: Turn, original: Event, form: Form) -> Event:
    to = _with_form(original, form)
    return turn.emit(everyone=to.everyone, leaders=to.leaders, parties=to.parties, theirs=to.theirs)


def _rewrite_post(turn: Turn, event: Event, form: Form, followers: list[Event]) -> None:
    rewrite(turn, _with_form(event, form))
    for follower in followers:
        if follower.id in event.replies:
            _quote_anew(turn, follower, quote_of(event, form))
        else:
            text = f"[edit] {event.sender} edited {handle(event.id)}, which changed again later."
            bare = Form("edit", text, ChangeData(target=event.id, superseded=True))
            rewrite(turn, _with_form(follower, bare))


def _quote_anew(turn: Turn, reply: Event, quote: Quote) -> None:
    form = reply.everyone or reply.theirs or reply.leaders
    if form and form.data and "reply" in form.data:
        data = cast(PostData, {**form.data, "reply": quote})
        rewrite(turn, _with_form(reply, post_form(form.type, reply.sender or "", data)))


def _with_form(event: Event, form: Form) -> Event:
    """A post reads the same to all who get it."""
    audiences = ("everyone", "leaders", "theirs")
    return replace(event, **{name: form for name in audiences if getattr(event, name)})


def rewrite(turn: Turn, event: Event) -> None:
    turn.rewrites += (event,)
    count_rewrite(turn)


def count_rewrite(turn: Turn) -> None:
    REWRITES.put(turn, "", (REWRITES.get(turn) or 0) + 1)
