"""The commands that choose who reads a handout, and what stands at the top of their list."""

import re
from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.handouts.comments import mind_before_sharing
from mcm.personalities.handouts.keeping import keep
from mcm.personalities.handouts.maps.pictures import before_sharing
from mcm.personalities.handouts.state import (
    LEADERS,
    MOST_READERS,
    OWN_PINS,
    Handout,
    personality,
    readable,
)
from mcm.personalities.handouts.telling import notice, tell_readers, tell_some
from mcm.personalities.handouts.titles import FirstTitle, Title, find, find_own, only, whose
from mcm.personalities.handouts.views import (
    answer,
    confirm,
    named_readers,
    shared_with,
)
from mcm.plugin import Argument, Member, Refusal, Turn

_FILLERS = ("with", "to", "from", "and", "&")
_WORD = re.compile(r'["“„]([^"“”]*)["”“]|([^\s,;]+)')
_LONGEST_NAME = 4
"""In words, of a character whose name has no quotes."""


def _members(turn: Turn, typed: str) -> list[Member]:
    """None are listed for `all`."""
    words = [quoted or bare for quoted, bare in _WORD.findall(typed)]
    turn.check_limit(MOST_READERS, len(words), "Share it with all.")
    words = [word for word in words if word.lower() not in _FILLERS or turn.find_member(word)]
    lone = words[0].lower() if len(words) == 1 else ""
    if lone in ("all", "everyone") and not turn.find_member(lone):
        return []
    if not words:
        raise Refusal("Name the players, or say all.")
    members = []
    while words:
        member, length = _first_named(turn, words)
        members.append(member)
        del words[:length]
    return list(dict.fromkeys(members))


def _first_named(turn: Turn, words: list[str]) -> tuple[Member, int]:
    for length in range(min(_LONGEST_NAME, len(words)), 1, -1):
        try:
            return turn.member_named(" ".join(words[:length])), length
        except Refusal:
            continue
    return turn.member_named(words[0]), 1


Players = Annotated[list[Member], Argument(_members, "text", rest=True)]


@personality.command(
    "/handout share",
    example="/handout share The duke's letter all",
    usage="TITLE all|PLAYERS",
    secret=True,
    room_wide=True,
)
def share(turn: Turn, title: FirstTitle, players: Players) -> None:
    """Let everyone read a handout, or these players too, and tell them.

    With `all`, whoever joins later has it as well. Secret parts are left out for players.
    """
    old = find_own(turn, title)
    mind_before_sharing(turn, old)
    warning = before_sharing(turn, old)
    if players and not old.for_all:
        ids = dict.fromkeys(each.id for each in [*named_readers(turn, old), *players])
        ids.pop(old.owner, None)
        turn.check_limit(MOST_READERS, len(ids), "Share it with all.")
        handout = keep(turn, replace(old, readers=tuple(ids)))
    else:
        handout = keep(turn, replace(old, for_all=True, readers=()))
    if players:
        tell_some(turn, handout, players, notice(turn, handout, "shared", "shares {}"))
    else:
        tell_readers(turn, handout, "shared", "shares {}")
    note = " Players don't get its secret parts." * (handout.at != handout.open_at)
    confirm(turn, handout, _who_reads(turn, handout) + note + warning)


@personality.command(
    "/handout unshare",
    example="/handout unshare The duke's letter",
    usage="TITLE [all|PLAYERS]",
    secret=True,
    room_wide=True,
)
def unshare(turn: Turn, title: FirstTitle, players: Players | None = None) -> None:
    """Take a handout back, from everyone or from these players. Their links to it stop working.

    A leader can also take back from everyone what a player has shared.
    """
    moderates = turn.player.leader and not players
    old = only(turn, find(turn, title)) if moderates else find_own(turn, title)
    if players:
        readers = turn.members() if old.for_all else named_readers(turn, old)
        readers = [each for each in readers if not old.is_kept_by(each)]
        left = tuple(each.id for each in readers if each not in players)
        turn.check_limit(MOST_READERS, len(left), "Take it back from all, then share it anew.")
        if losing := [each for each in readers if each in players]:
            tell_some(turn, old, losing, notice(turn, old, "unshared", "takes back {}"))
        gone = {each.id for each in players}
        left = left if old.for_all else tuple(each for each in old.readers if each not in gone)
    else:
        tell_readers(turn, old, "unshared", "takes back {}")
        left = ()
    handout = keep(turn, replace(old, for_all=False, readers=left))
    if handout.is_kept_by(turn.player):
        confirm(turn, handout, _who_reads(turn, handout))


@personality.command(
    "/handout pin", example="/handout pin The duke's letter", secret=True, room_wide=True
)
def pin(turn: Turn, title: Title) -> None:
    """Put a handout at the top of the list: for all its readers if it is yours or you lead."""
    _set_pin(turn, only(turn, find(turn, title)), True)


@personality.command(
    "/handout unpin", example="/handout unpin The duke's letter", secret=True, room_wide=True
)
def unpin(turn: Turn, title: Title) -> None:
    """Take a handout's pin out."""
    _set_pin(turn, only(turn, find(turn, title)), False)


def _set_pin(turn: Turn, handout: Handout, pinned: bool) -> None:
    known = {each.id for each in readable(turn)} - {handout.id}
    pins = [each for each in OWN_PINS.get(turn, turn.player_id) or () if each in known]
    if for_all := turn.player.leader or handout.is_kept_by(turn.player):
        keep(turn, replace(handout, pinned=pinned))
        if pinned and not handout.pinned:
            tell_readers(turn, handout, "pinned", "pins {}")
    elif pinned:
        pins.append(handout.id)
    elif handout.pinned:
        raise Refusal(f'"{handout.title}" is {whose(handout)}, and pinned for all.', "denied")
    if pins:
        OWN_PINS.put(turn, turn.player_id, tuple(pins))
    else:
        OWN_PINS.remove(turn, turn.player_id)
    text = f'{"Pinned" if pinned else "Unpinned"} "{handout.title}"{"" if for_all else " for you"}.'
    answer(turn, handout, text)


def _who_reads(turn: Turn, handout: Handout) -> str:
    shared = shared_with(turn, handout)
    if shared == "all":
        return f'Everyone can see "{handout.title}".'
    *others, last = [*shared, "the leaders" if handout.owner == LEADERS else "you"]
    who = f"{', '.join(others)} and {last}" if others else last
    return f'Only {who} can see "{handout.title}".'
