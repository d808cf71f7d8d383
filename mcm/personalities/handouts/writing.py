"""The commands that make, change and remove a handout."""

from msgspec.structs import replace

from mcm.personalities.handouts.keeping import (
    discard,
    drop_picture,
    keep,
    new_handout,
    set_text,
    tidied,
)
from mcm.personalities.handouts.state import BODY_BYTES, LEADERS, Handout, personality, text_of
from mcm.personalities.handouts.telling import tell_readers
from mcm.personalities.handouts.titles import FirstTitle, Title, check_free, find_own, line_for
from mcm.personalities.handouts.views import answer, confirm
from mcm.personalities.stale import check_at
from mcm.plugin import Body, Refusal, Turn

_LEFT_OPEN = "\nA secret part had no closing ::: , so it runs to the end."


@personality.command(
    "/handout add",
    "/handout new",
    "/handout create",
    "/handouts add",
    example="/handout add The duke's letter\nCome at *midnight*.\n:::secret\nIt is forged.\n:::",
    secret=True,
    room_wide=True,
    first=True,
    body_limit=BODY_BYTES,
)
def add(turn: Turn, title: Title, body: Body) -> None:
    """Write a page of Markdown. It is yours alone, or the leaders', until you share it.

    Lines between `:::secret` and `:::` stay with its author and the leaders even then.
    """
    handout = set_text(turn, new_handout(turn, title), body)
    confirm(turn, handout, added(turn, handout) + left_open(turn, handout, body))


@personality.command(
    "/handout edit",
    "/handouts edit",
    example="/handout edit The duke's letter\nCome at *dawn*.",
    secret=True,
    room_wide=True,
    body_limit=BODY_BYTES,
)
def edit(turn: Turn, title: Title, body: Body, *, at: str | None = None) -> None:
    """Replace a handout's text. Its readers are told, unless only a secret part has changed.

    With the `at=` that /handout show gave, it is refused if someone has changed the text since.
    """
    old = _unchanged(turn, title, at)
    handout = set_text(turn, old, body)
    text = f'Saved "{handout.title}".{left_open(turn, handout, body)}'
    if at is None and old.editor not in ("", turn.player.name) and handout.at != old.at:
        back = line_for(turn, "revert", handout)
        text += f" That replaced what {old.editor} last saved, which {back} brings back."
    confirm(turn, handout, text)


@personality.command(
    "/handout append",
    "/handouts append",
    example="/handout append The duke's letter\nPS: Bring rope.",
    secret=True,
    room_wide=True,
    body_limit=BODY_BYTES,
)
def append(turn: Turn, title: Title, body: Body) -> None:
    """Add a paragraph to the end of a handout, as in a journal."""
    old = find_own(turn, title)
    body = f"{text_of(turn, old).body}\n\n{tidied(body)}"
    handout = set_text(turn, old, body)
    confirm(turn, handout, f'Added to "{handout.title}".{left_open(turn, handout, body)}')


@personality.command(
    "/handout clear", example="/handout clear The duke's letter", secret=True, room_wide=True
)
def clear(turn: Turn, title: Title, *, at: str | None = None) -> None:
    """Take the text out of a handout, and keep its picture. /handout revert brings it back."""
    handout = set_text(turn, _unchanged(turn, title, at), "")
    confirm(turn, handout, f'"{handout.title}" has no text now.')


@personality.command(
    "/handout revert", example="/handout revert The duke's letter", secret=True, room_wide=True
)
def revert(turn: Turn, title: Title, *, at: str | None = None) -> None:
    """Bring back a handout's text from before its last change. A second time undoes that."""
    handout = _unchanged(turn, title, at)
    earlier = text_of(turn, handout).earlier
    if earlier is None:
        raise Refusal(f'"{handout.title}" has no earlier text.', "not_found")
    handout = set_text(turn, handout, earlier)
    confirm(turn, handout, f'"{handout.title}" has its earlier text again.')


@personality.command(
    "/handout rename",
    example='/handout rename "The duke\'s letter" A letter',
    secret=True,
    room_wide=True,
)
def rename(turn: Turn, title: FirstTitle, new_title: Title) -> None:
    """Give a handout another title."""
    old = find_own(turn, title)
    check_free(turn, new_title, but=old)
    handout = keep(turn, replace(old, title=new_title))
    if handout != old:
        tell_readers(turn, handout, "renamed", f'renames {{}}, which was "{old.title}"')
    confirm(turn, handout, f'"{old.title}" is now "{handout.title}".')


@personality.command(
    "/handout remove",
    "/handout delete",
    example="/handout remove A letter",
    secret=True,
    room_wide=True,
)
def remove(turn: Turn, title: Title, *, at: str | None = None) -> None:
    """Remove a handout and its picture, for good."""
    handout = _unchanged(turn, title, at)
    discard(turn, handout)
    tell_readers(turn, handout, "removed", "removes {}")
    answer(turn, handout, f'Removed "{handout.title}".')


@personality.command(
    "/handout detach",
    example="/handout detach Crypt map",
    secret=True,
    room_wide=True,
)
def detach(turn: Turn, title: Title) -> None:
    """Take the picture out of a handout, for good, and keep its text."""
    old = find_own(turn, title)
    if old.picture is None:
        raise Refusal(f'"{old.title}" has no picture.', "not_found")
    handout = keep(turn, drop_picture(turn, old))
    tell_readers(turn, handout, "picture", "takes the picture out of {}")
    answer(turn, handout, f'"{handout.title}" has no picture now.')


def added(turn: Turn, handout: Handout) -> str:
    who = "the leaders" if handout.owner == LEADERS else "you"
    share = line_for(turn, "share", handout)
    return f'Added "{handout.title}", which only {who} can see. To show it: {share} all'


def left_open(turn: Turn, handout: Handout, body: str) -> str:
    return _LEFT_OPEN * (text_of(turn, handout).body != tidied(body))


def _unchanged(turn: Turn, title: str, at: str | None) -> Handout:
    handout = find_own(turn, title)
    check_at(at, handout.at, f'{handout.editor} has changed "{handout.title}" since you opened it.')
    return handout
