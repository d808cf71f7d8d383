"""What happens in a room, and the one function that says who sees what."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mcm.core.model.errors import ErrorData, Refusal
from mcm.core.model.text import clean, indented
from mcm.core.model.threads import NO_THREADS, Threads
from mcm.dice.ranks import ThrownPool

Data = dict[str, Any]
Facts = Mapping[str, Any]
"""Data that is only read: a plain dict, or one of a declared `TypedDict`."""

HANDLE_LENGTH = 6
HANDLE_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
UNDONE_MARK = "(undone) "


class Form(Struct, frozen=True, omit_defaults=True, gc=False):
    """An event as one audience gets it."""

    type: str
    text: str
    data: Facts | None = None
    secret: Facts | None = None
    secret_at: int = 0
    """Where the words for leaders alone start in `text`, if it has any."""


class Line(Struct, frozen=True, gc=False):
    """Words and data for a reader. The server puts `[type]` in front of the words."""

    text: str
    data: Facts | None = None

    def form(self, type: str) -> Form:
        if not (self.data is None or isinstance(self.data, dict)):
            raise TypeError("a line's data must be a dict")
        return Form(type, f"[{type}] {indented(self.text)}", self.data)


def unmarked(type: str, text: str) -> str:
    """A form's text without the mark that `Line.form` put in front."""
    return text.removeprefix(f"[{type}] ")


def speaker(sender: str, data: Facts) -> str:
    """Who a post says is talking."""
    return f"{data['voice']} ({sender})" if "voice" in data else sender


class SealMark(Struct, frozen=True, gc=False):
    """Says that a roll is number `n` of the sealed key whose hash starts with `key`."""

    kind: str
    key: str
    n: int


class Part(Struct, frozen=True, gc=False):
    """One hidden modifier's share in a roll."""

    amount: int
    reason: str


class Beside(Struct, frozen=True, gc=False):
    """Dice that were rolled with a veiled roll, and that nothing hidden touched."""

    dice: str
    total: int


class Veil(Struct, frozen=True, omit_defaults=True, gc=False):
    """What lay behind a veiled roll, kept for the day the veil is lifted."""

    dice: str
    die: int
    like: int
    """The die that comes nearest to the same outcome with nothing hidden."""
    parts: tuple[Part, ...] = ()
    unaided: str | None = None
    """The players' line as it would have read with nothing hidden, if that differs."""
    beside: tuple[Beside, ...] = ()
    thrown: list[ThrownPool] | None = None
    """Every die of a ranked test."""


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """A stored event. An audience whose form is None does not learn that it happened."""

    id: int
    time: int
    sender: str | None = None
    author: str | None = None
    """The sender's account id, since a removed account's name can be taken again."""
    everyone: Form | None = None
    leaders: Form | None = None
    parties: tuple[str, ...] = ()
    theirs: Form | None = None
    seal: SealMark | None = None
    veil: Veil | None = None
    held: Form | None = None
    """The players' form of a roll that was kept from them, for showing later."""
    shown: bool = False
    """Whether the held form has been published."""
    named: tuple[str, ...] = ()
    """The ids of members whom a post mentions other than by their own names. No client gets it.

    An edit has those whom it may have added to its post, in any way, or `@all`.
    """
    last_edit: int = 0
    """The id of the one edit event that still holds this post's words."""
    undone: bool = False
    thread: str | None = None
    """The name of its thread. There, `everyone` means everyone in the thread."""
    walled: bool = False
    """Its thread was private when it happened."""
    barred: tuple[str, ...] = ()
    """The ids of players in that thread who could not see the line that this rests on."""
    replies: tuple[int, ...] = ()
    """The ids of the posts that quote it."""

    @property
    def type(self) -> str:
        widest = self.everyone or self.theirs or self.leaders
        return widest.type if widest else ""


def as_undone(event: Event) -> Event:
    """With a mark after each form's `[type]`, so that every way of reading it shows that."""

    def marked(form: Form | None) -> Form | None:
        if form is None:
            return None
        at = form.text.find("] ") + 2
        text = form.text[:at] + UNDONE_MARK + form.text[at:]
        return replace(
            form, text=text, secret_at=form.secret_at and form.secret_at + len(UNDONE_MARK)
        )

    forms = {
        name: marked(getattr(event, name)) for name in ("everyone", "leaders", "theirs", "held")
    }
    return replace(event, undone=True, **forms)


def before_undoing(text: str) -> str:
    type, gap, words = text.partition("] ")
    return type + gap + words.removeprefix(UNDONE_MARK)


class Viewer(Struct, frozen=True, gc=False):
    id: str
    leader: bool
    threads: Threads = NO_THREADS
    """The room's. Without them, a player is outside every thread that has been private."""

    def is_let_in(self, event: Event) -> bool:
        """Whether the wall of a private thread lets them at the event."""
        if self.leader or not event.walled:
            return True
        thread = self.threads.get(event.thread or "")
        if thread is None or (thread.private and self.id in event.barred):
            return False
        return thread.shows(self.id, event.id)

    def as_onlooker(self) -> "Viewer":
        """One who sees what the whole room may now see, revealed threads too."""
        return Viewer("", False, self.threads)


ONLOOKER = Viewer("", leader=False)
"""Sees what the whole room saw as it happened, and nothing else."""


def view(event: Event, viewer: Viewer) -> Form | None:
    """What this member may see of the event. Every way of reading a room goes through here."""
    if event.walled and not viewer.is_let_in(event):
        return None
    if viewer.leader and event.leaders is not None:
        return event.leaders
    if viewer.id in event.parties:
        return event.theirs
    return event.everyone


def text_of(event: Event, text: str) -> str:
    """A form's text as it is sent."""
    return text if event.thread is None else thread_mark(event.thread) + text


def thread_mark(thread: str | None) -> str:
    """What starts the text of a thread's events. No user's words start a line, to forge it."""
    return "" if thread is None else f"[thread {thread}] "


class Behind(Struct, frozen=True, omit_defaults=True, gc=False):
    """The text of a leader's copy of a roll, in its two parts, and a veiled roll's dice."""

    players: str
    leaders: str
    dice: str | None = None
    sides: int | None = None
    """Given if `dice` is one die."""
    showable: bool = False
    """`*show` can publish it, and has not yet."""


class Seen(Struct, frozen=True, omit_defaults=True, gc=False, rename={"sender": "from"}):
    """A stored event as one viewer gets it in JSON."""

    type: str
    room: str
    id: int
    time: int
    text: str
    sender: str | None = None
    data: Facts | None = None
    secret: Facts | None = None
    seal: SealMark | None = None
    private: bool = False
    """Other players don't get this. Not set for a public roll that only adds a `secret`."""
    everyone: Form | None = None
    """What the room got, where a leader gets more than that of a public event."""
    behind: Behind | None = None
    undone: bool = False
    """A leader has taken back the deed that this was part of."""
    thread: str | None = None
    shared: bool = False
    """It is `private` only because its thread is: it was not kept from anyone there."""


def seen(room: str, event: Event, form: Form) -> Seen:
    """Dress the form that `view` chose for the wire."""
    if form is event.everyone and not (event.leaders or event.seal or event.undone or event.thread):
        return Seen(
            form.type, room, event.id, event.time, form.text, event.sender, form.data, form.secret
        )
    private = form is not event.everyone and (event.everyone is None or event.held is not None)
    adds_secrets = form is event.leaders and not private and form != event.everyone
    shown = Seen(
        form.type,
        room,
        event.id,
        event.time,
        form.text,
        event.sender,
        form.data,
        form.secret,
        event.seal,
        private,
        event.everyone if adds_secrets else None,
        _behind(event, form) if form.type == "roll" and form is event.leaders else None,
        event.undone,
    )
    return shown if event.thread is None else _in_its_thread(event, shown)


def _in_its_thread(event: Event, shown: Seen) -> Seen:
    everyone, behind = shown.everyone, shown.behind
    return replace(
        shown,
        thread=event.thread,
        text=text_of(event, shown.text),
        private=shown.private or event.walled,
        shared=event.walled and not shown.private,
        everyone=everyone and replace(everyone, text=text_of(event, everyone.text)),
        behind=behind and replace(behind, players=text_of(event, behind.players)),
    )


def _behind(event: Event, form: Form) -> Behind | None:
    text = form.text
    # 1.0.0 stored no mark. There the break is the first unindented line, which no user can write.
    at = form.secret_at or text.find("\n[secret] ") + 1
    if not 0 < at < len(text):
        return None
    dice = event.veil.dice if event.veil else None
    showable = event.held is not None and not event.shown
    return Behind(text[: at - 1], text[at:], dice, _sides_of(dice) if dice else None, showable)


@lru_cache(maxsize=256)
def _sides_of(dice: str) -> int | None:
    count, _, sides = dice.partition("d")
    return int(sides) if count in ("", "1") and sides.isdecimal() else None


class Reply(Struct, frozen=True, omit_defaults=True, gc=False):
    """The answer to one line, for its sender alone. With a `code` it is an error."""

    text: str = ""
    data: Facts | None = None
    code: str | None = None
    leaders: bool = False
    """It holds what players may not know."""


def answer(text: str, data: Facts | None = None) -> Reply:
    return Reply(f"[info] {indented(text)}", data)


def secret_answer(text: str, data: Facts | None = None) -> Reply:
    """For a leader, with something that players may not know."""
    return Reply(f"[secret] {indented(text)}", data, leaders=True)


def error(text: str, code: str) -> Reply:
    return refused(Refusal(text, code))


def refused(refusal: Refusal) -> Reply:
    data = ErrorData(cause=clean(refusal.cause))
    if refusal.argument:
        data["argument"] = refusal.argument
    return Reply(f"[error] {indented(refusal.text)}", {**data, **refusal.detail}, refusal.code)


def handle(event_id: int) -> str:
    """A short name for a line: the last base-36 digits of its id."""
    base = len(HANDLE_DIGITS)
    places = reversed(range(HANDLE_LENGTH))
    return "#" + "".join(HANDLE_DIGITS[event_id // base**place % base] for place in places)
