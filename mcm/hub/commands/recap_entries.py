"""One room's part of a recap, and the whole of it in words."""

from mcm.core.engine.hooks import Due
from mcm.core.model.events import Event, Form, handle, text_of, view
from mcm.core.model.text import cut_short
from mcm.core.model.threads import MAIN
from mcm.core.social.calls import Call, call
from mcm.core.social.reminders import Pending, Reminder
from mcm.hub import wire
from mcm.hub.commands.data import Mention, RecapData, RecapRoom, Waiting
from mcm.store import calls, log
from mcm.store.database import Connection
from mcm.store.standings import Standing

MOST_POSTS = 50
MOST_MENTIONS = 5
"""Of those posts, in the field that clients of 1.0.0 read."""
MOST_REMINDERS = 20
LONGEST_LINE = 160
MOST_BYTES = 200 * 1024
HOW_TO_LOOK = "In its room, /history around=HANDLE shows a line among its neighbours."


def entry(
    connection: Connection, standing: Standing, pending: Pending, ids: list[int]
) -> RecapRoom:
    """`ids` are those of the whispers and mentions that wait, oldest first."""
    due = [each for each in pending.reminders if isinstance(each.text, Due)]
    waiting = _duties(connection, standing, due[:MOST_REMINDERS])
    plain = [each for each in pending.reminders if not isinstance(each.text, Due)]
    notes = [
        _under(each.thread, _cut(each.text, 2 * LONGEST_LINE)) for each in plain[:MOST_REMINDERS]
    ]
    reminders = [*(_under(each.get("thread", MAIN), each["text"]) for each in waiting), *notes]
    mentions: list[Mention] = []
    latest = log.by_ids(connection, standing.room_id, ids[-MOST_POSTS:]) if ids else []
    for event in reversed(latest):
        form = view(event, standing.viewer)
        if form and (how := call(event, standing.member, standing.viewer)):
            waiting.append(_waiting(how, _cut(form.text), event.thread or MAIN, event))
            mentions.append(_mention(event, form))
    mentions = mentions[-MOST_MENTIONS:]
    return {
        "room": standing.room,
        "reminders": reminders,
        "mentions": mentions,
        "earlier": len(ids) - len(mentions),
        "waiting": waiting,
        "notes": notes,
    }


def _duties(connection: Connection, standing: Standing, due: list[Reminder]) -> list[Waiting]:
    found: list[Waiting] = []
    for text, thread in reversed(due):
        assert isinstance(text, Due)
        most = 1 if text.call == "turn" or text.announced else MOST_REMINDERS
        lines = calls.duties(connection, standing, thread, text, most)
        taken = {each.get("id") for each in found}
        fitting = (e for e in lines if e.id not in taken and _command(e, standing) == text.command)
        line = next(fitting, lines[0] if lines else None)
        found.insert(0, _waiting(text.call, _cut(text, 2 * LONGEST_LINE), thread, line))
    # A duty that is not kept for each thread is told in all. It belongs where its line is.
    told = {each["text"] for each in found if "id" in each}
    kept = []
    for each in found:
        if "id" in each or each["text"] not in told:
            kept.append(each)
            told.add(each["text"])
    return kept


def _command(event: Event, standing: Standing) -> object:
    form = view(event, standing.viewer)
    return form and (form.data or {}).get("command")


def _under(thread: str, words: str) -> str:
    return words if thread == MAIN else f"[thread {thread}] {words}"


def _waiting(how: Call, text: str, thread: str, event: Event | None) -> Waiting:
    one = Waiting(call=how, text=text)
    if event:
        one["id"], one["time"] = event.id, event.time
    if thread != MAIN:
        one["thread"] = thread
    return one


def _mention(event: Event, form: Form) -> Mention:
    text = text_of(event, _cut(form.text))
    return {"id": event.id, "type": form.type, "from": event.sender, "text": text}


def _cut(text: str, longest: int = LONGEST_LINE) -> str:
    return cut_short(" ".join(text.split()), longest)


def in_words(one: Waiting) -> str:
    words = _under(one.get("thread", MAIN), one["text"])
    return f"{handle(one['id'])} {words}" if "id" in one else words


def posts_of(room: RecapRoom) -> list[Waiting]:
    return [each for each in room["waiting"] if each["call"] in ("whisper", "mention")]


def worded(rooms: list[RecapRoom]) -> tuple[str, RecapData]:
    """Notes, such as another's turn, call on nobody, so they stand apart from what waits."""
    shown, size = [], 0
    for room in rooms:
        size += 2 * len(wire.encode(room))
        if size > MOST_BYTES:
            break
        shown.append(room)
    lines = [] if rooms else ["Nothing waits for you."]
    if waits := [line for room in shown for line in _what_waits(room)]:
        lines += ["Waiting for you:", *waits]
    for room in shown:
        if room["notes"]:
            lines += [f"At the table in {room['room']}:", *(f"  {note}" for note in room["notes"])]
    if len(shown) < len(rooms):
        lines.append("More waits in other rooms; /rooms lists them.")
    if any("id" in each for room in shown for each in room["waiting"]):
        lines.append(HOW_TO_LOOK)
    return "\n".join(lines), {"kind": "recap", "rooms": shown}


def _what_waits(room: RecapRoom) -> list[str]:
    posts = posts_of(room)
    lines = [f"  {in_words(each)}" for each in room["waiting"] if each not in posts]
    if unlisted := room["earlier"] + len(room["mentions"]) - len(posts):
        lines.append(f"  ({unlisted} earlier for you, and then these)")
    lines += [f"  {in_words(each)}" for each in posts]
    return [f"In {room['room']}:", *lines] if lines else []
