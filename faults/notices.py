"""Members with an ntfy topic mark nothing as read, so each whisper to them is owed a notice."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

from sqlalchemy import select

from faults.diaries import Diary
from faults.stage import PATIENCE_SECONDS
from faults.stored import Stored
from mcm.store import outbox, tables
from mcm.store.database import Database
from tests.support.services import HOST, Inbox

OPTIONS = ("--notify-host", HOST, "--limit", "notice-quiet-seconds=1,notice-wait-seconds=1")

_COUNT = re.compile(r"(?i)\b(a|\d+\+?) whispers? in ")
_QUOTED = re.compile(r"^(\w+) to (\w+): ", re.MULTILINE)


def subscribing(inbox: Inbox) -> str:
    return f"/notify add {inbox.url} quote=on page=https://mcm.example.org/"


async def until_all_are_sent(location: str) -> None:
    """Or until patience ends, when the check finds what was not."""

    def is_any_left() -> bool:
        with closing(Database(location)) as database, database.reading() as connection:
            is_behind = outbox.behind(connection)
            return bool(is_behind or connection.execute(select(tables.outbox).limit(1)).first())

    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await asyncio.to_thread(is_any_left):
                await asyncio.sleep(0.2)


def check(diary: Diary, stored: Stored, inbox: Inbox, most_repeats: int) -> Iterator[str]:
    """A notice links to its first whisper and counts the rest, which tells which ones it is for.

    A node that stops between sending one and storing that it did can't help repeating it.
    """
    me = stored.account_ids[diary.name]
    owed = [e.id for e in stored.events if e.type == "whisper" and me in e.parties[1:]]
    told: Counter[int] = Counter()
    repeats = 0
    for notice in inbox.taken:
        first, counted = int(notice.link.rpartition("=")[2]), _COUNT.search(notice.text)
        strangers = {to for _, to in _QUOTED.findall(notice.text)} - {diary.name}
        if strangers or not counted or first not in owed:
            yield f"secret: {diary.name} was sent the notice {notice.text[:200]!r}"
            continue
        start, count = owed.index(first), counted[1].lower().replace("a", "1")
        end = start + int(count.rstrip("+"))
        repeats += first in told
        told.update(owed[0 if count.endswith("+") else start : end])
    if untold := [each for each in owed if each not in told]:
        yield f"untold: {diary.name} got no notice of {len(untold)} of {len(owed)} whispers"
    if repeats > most_repeats:
        yield f"retold: {diary.name} got {repeats} notices again, after {most_repeats} stops"
