"""Notices that a connection has failed to choose a thread, so that its next lines are refused."""

from msgspec.structs import replace

from mcm.core.model.events import Reply
from mcm.core.social.thread_access import known_threads
from mcm.core.social.thread_slips import UNTIL_CHOSEN, looks_like_a_move
from mcm.hub.rooms.subscription import Subscription
from mcm.hub.sessions.backlog import Backlog
from mcm.hub.sessions.parsed_line import ParsedLine

_MAY_BE_A_MOVE = ("/thread", "/threads", "/join")


def note_refusal(
    subscription: Subscription, parsed: ParsedLine, refusal: Reply, behind: Backlog | None
) -> Reply:
    """The refusal, which says so if it leaves the connection astray."""
    request, command, viewer = parsed.request, parsed.command, subscription.viewer
    if request.thread is not None or (command and command.name not in _MAY_BE_A_MOVE):
        return refusal
    names = [each.name for each in known_threads(viewer)]
    # A player who knows of no thread has none to mean, unless they have typed ahead.
    has_talked = behind is not None and any(map(_is_talk, behind.lines))
    if not ((names or viewer.leader or has_talked) and looks_like_a_move(request.line, names)):
        return refusal
    subscription.astray = True
    return replace(refusal, text=f"{refusal.text}\n    {UNTIL_CHOSEN}")


def _is_talk(parsed: ParsedLine) -> bool:
    return parsed.command is None and parsed.reply is None and not parsed.unknown
