"""The words of a notice. Unless it is to quote, it names only the room and the kind."""

from collections import Counter
from urllib.parse import urlencode

from mcm.core.model.events import text_of, unmarked
from mcm.core.model.text import cut_short
from mcm.core.social.calls import Call
from mcm.hub.notify.courier import Letter
from mcm.hub.notify.finding import MOST_CALLS, News

MOST_ROOMS = 5
MOST_QUOTES = 3
LONGEST_QUOTE = 200

_PRESSING_FIRST: tuple[Call, ...] = ("turn", "request", "whisper", "mention")


def letter(news: list[News], *, quote: bool) -> Letter:
    """`news` is oldest first. The link leads to the oldest of the most pressing kind."""
    ranked = sorted(news, key=lambda each: _PRESSING_FIRST.index(each.call))
    rooms: dict[str, Counter[Call]] = {}
    for each in ranked:
        rooms.setdefault(each.standing.room, Counter())[each.call] += 1
    title, *others = (f"{_listed(calls)} in {room}" for room, calls in rooms.items())
    lines = [f"Also {words}" for words in others[: MOST_ROOMS - 1]]
    if len(rooms) > MOST_ROOMS:
        lines.append("More waits in other rooms")
    if quote:
        lines += map(_quoted, news[-MOST_QUOTES:])
    first = ranked[0]
    link = "#" + urlencode({"room": first.standing.room, "line": first.event.id})
    name, title = first.standing.member.name, title[0].upper() + title[1:]
    return Letter(name, title, tuple(lines), link, first.standing.room)


def trial(name: str) -> Letter:
    return Letter(name, "A test from MCM", ("Your notices will come here.",), "", "a test")


def _listed(calls: Counter[Call]) -> str:
    *first, last = (_counted(call, count) for call, count in calls.items())
    return f"{', '.join(first)} and {last}" if first else last


def _counted(call: Call, count: int) -> str:
    if call == "turn":
        return "your turn"
    if count == 1:
        return f"a {call}"
    return f"{count}{'+' * (count == MOST_CALLS)} {call}s"


def _quoted(news: News) -> str:
    """The member's own form, less what only leaders may read: a notice is read in passing."""
    form = news.form
    text = form.text[: form.secret_at or None]
    line = " ".join(text_of(news.event, unmarked(form.type, text)).split())
    return cut_short(line, LONGEST_QUOTE)
