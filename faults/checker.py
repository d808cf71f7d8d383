"""Holds what the players sent and saw against what the database has."""

import re
from collections import defaultdict
from collections.abc import Iterator

from faults.diaries import Diary, exactly_once
from faults.fights import UNSEEN
from faults.stored import Stored
from mcm.core.model.events import Facts, Viewer, text_of, view
from mcm.core.model.threads import MAIN
from mcm.personalities.dnd.records import RECORDS

_MARK = re.compile(r"move \w+-\d+;")
"""What the players write into their own posts and comments."""
_SECRET = re.compile("|".join([r"\[secret\]", '"secret":(?!false)', "hidden", *UNSEEN]))


def check(diaries: list[Diary], stored: Stored) -> Iterator[str]:
    """One room's findings, each starting with its kind."""
    for diary in diaries:
        yield from _exactly_once(diary, stored)
        yield from _in_their_threads(diary, stored)
        yield from _saw_the_log(diary, stored)
        yield from _saw_no_secret(diary, diaries, stored)
        yield from dict.fromkeys(diary.findings)
        if diary.leader:
            yield from _state_follows(diary, stored)
    yield from _dice_used_once(stored)


def mark_of(data: Facts) -> str | None:
    match data:
        case {"kind": "init", "modifier": modifier}:
            return f"init {modifier}"
        case {"kind": "hit", "thac0": thac0, "bonus": bonus}:
            return f"hit {thac0} {bonus}"
        case {"kind": "record", "name": name, "hidden_init": hidden}:
            return f"record {name} {hidden}"
    written = _MARK.match(data.get("body") or data.get("comment") or "")
    return written[0] if written else None


def _exactly_once(diary: Diary, stored: Stored) -> Iterator[str]:
    forms = [e.everyone or e.theirs or e.leaders for e in stored.events if e.sender == diary.name]
    kept = [mark for form in forms if form and (mark := mark_of(form.data or {}))]
    return exactly_once(diary.name, [each for each in diary.sent if each.kind == "talk"], kept)


def _in_their_threads(diary: Diary, stored: Stored) -> Iterator[str]:
    meant = {each.mark: each.thread for each in diary.sent if _MARK.match(each.mark)}
    for event in stored.events:
        mark = event.everyone and mark_of(event.everyone.data or {})
        if mark in meant and meant[mark] != (thread := event.thread or MAIN):
            yield f"astray: {diary.name}'s {mark!r} was for {meant[mark]}, and is in {thread}"


def _saw_the_log(diary: Diary, stored: Stored) -> Iterator[str]:
    """If each saw the stored order, then all saw one order."""
    viewer = Viewer(stored.account_ids[diary.name], diary.leader, stored.threads)
    told = [(e.id, text_of(e, form.text)) for e in stored.events if (form := view(e, viewer))]
    # A line may have been undone since it was seen.
    due, seen = (
        [(id, text.replace("] (undone) ", "] ")) for id, text in each]
        for each in (told, diary.seen)
    )
    unstored, missed = set(seen) - set(due), set(due) - set(seen)
    yield from (f"unstored: {diary.name} saw {text[:80]!r}" for _, text in unstored)
    yield from (f"missed: {diary.name} never saw {text[:80]!r}" for _, text in missed)
    if not (unstored or missed or seen == due):
        yield f"order: {diary.name} saw a line twice, or out of turn"


def _saw_no_secret(diary: Diary, diaries: list[Diary], stored: Stored) -> Iterator[str]:
    """Judged from the bytes and from what was typed, since `view` itself might be wrong."""
    walled = [each for each in stored.threads if each not in diary.threads]
    others = {
        sent.mark
        for other in diaries
        for sent in other.sent
        if (sent.whispered_to and diary.name not in (other.name, sent.whispered_to))
        or sent.thread not in (MAIN, *diary.threads)
    }
    for frame in diary.frames:
        overheard = not others.isdisjoint(_MARK.findall(frame)) or any(n in frame for n in walled)
        if overheard or (not diary.leader and _SECRET.search(frame)):
            yield f"secret: {diary.name} received {frame[:200]}"


def _state_follows(leader: Diary, stored: Stored) -> Iterator[str]:
    settings = [sent.line.split() for sent in leader.sent if sent.line.startswith("*UN ")]
    last = {name: int(amount) for _, name, amount in settings}
    records = stored.all(RECORDS)
    hidden = {
        who: records[id].hidden_init for who, id in stored.account_ids.items() if id in records
    }
    if last != hidden:
        yield f"state: the hidden modifiers are {hidden}, but were last set to {last}"


def _dice_used_once(stored: Stored) -> Iterator[str]:
    numbers = defaultdict(list)
    for event in stored.events:
        if event.seal:
            numbers[event.seal.key].append(event.seal.n)
    for key, used in numbers.items():
        if used != list(range(1, len(used) + 1)):
            yield f"dice: the rolls of key {key} skip or repeat a number"
