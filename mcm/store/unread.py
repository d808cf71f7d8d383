"""What a member has not read yet, thread by thread."""

from collections.abc import Iterable
from typing import NamedTuple

from mcm.core.model.events import Event, Viewer, view
from mcm.core.model.threads import MAIN
from mcm.core.social.thread_access import known_threads
from mcm.store import log
from mcm.store.database import Connection
from mcm.store.marks import Progress
from mcm.store.threads import filed_under, stretches

MOST_UNREAD = 999


class Unread(NamedTuple):
    lines: int = 0
    """Others' events, up to the most that were asked for."""
    first: int = 0
    """The id of the first of them."""


def by_thread(
    connection: Connection,
    room_id: int,
    head: int,
    viewer: Viewer,
    progress: Progress,
    most: int = MOST_UNREAD,
    names: Iterable[str] | None = None,
) -> dict[str, Unread]:
    """For `main` and each thread that the viewer knows of, or for those named."""
    return {
        name: _count(connection, room_id, viewer, name, progress.of(name), head, most)
        for name in (_names(viewer) if names is None else names)
    }


def in_room(
    connection: Connection, room_id: int, head: int, viewer: Viewer, progress: Progress
) -> dict[str, Unread]:
    """As `by_thread`, but once the room's count is full, only each thread's first is sought."""
    counts: dict[str, Unread] = {}
    left = MOST_UNREAD
    for name in _names(viewer):
        counts |= by_thread(connection, room_id, head, viewer, progress, max(left, 1), [name])
        left -= counts[name].lines
    return counts


def lowest_mark(viewer: Viewer, progress: Progress) -> int:
    return min(map(progress.of, _names(viewer)))


def among(events: list[Event], head: int, viewer: Viewer, progress: Progress) -> dict[str, Unread]:
    """As `by_thread`, given all of the room's events past the `lowest_mark`."""
    news = [each for each in events if _is_news(each, viewer)]
    counts = {}
    for name in _names(viewer):
        ids = [
            each.id
            for after, until, filed in stretches(viewer, name, progress.of(name), head)
            for each in news
            if after < each.id <= until and filed in (None, filed_under(each, has_threads=True))
        ]
        counts[name] = Unread(len(ids), ids[0]) if ids else Unread()
    return counts


def _is_news(event: Event, viewer: Viewer) -> bool:
    return event.author != viewer.id and view(event, viewer) is not None


def _names(viewer: Viewer) -> list[str]:
    return [MAIN, *(each.name for each in known_threads(viewer))]


def all_read_until(progress: Progress, counts: dict[str, Unread]) -> int:
    """The main room's mark, or less if a thread has an unread line before it."""
    firsts = (each.first - 1 for name, each in counts.items() if each.lines and name != MAIN)
    return min([progress.main, *firsts])


def in_words(count: int) -> str:
    return f"{count}{'+' * (count == MOST_UNREAD)} unread"


def start(connection: Connection, room_id: int, head: int, viewer: Viewer, read: Progress) -> int:
    """An id up to which nothing is unread. With marks that moved together, it takes no query."""
    behind = [each.name for each in known_threads(viewer) if read.of(each.name) < read.main]
    return all_read_until(read, by_thread(connection, room_id, head, viewer, read, 1, behind))


def _count(
    connection: Connection,
    room_id: int,
    viewer: Viewer,
    name: str,
    after: int,
    head: int,
    most: int,
) -> Unread:
    ids: list[int] = []
    for past, until, filed in stretches(viewer, name, after, head):
        more = True
        while more and len(ids) < most:
            size = max(most - len(ids), 16)
            batch, more = log.read(connection, room_id, past, until, size, filed=filed)
            ids += [each.id for each in batch if _is_news(each, viewer)]
            past = batch[-1].id if batch else past
    return Unread(min(len(ids), most), ids[0]) if ids else Unread()
