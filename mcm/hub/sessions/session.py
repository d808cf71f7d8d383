"""One client's conversation: its lines run one at a time, in the order sent."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import DONE, World
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply, Viewer, error, refused
from mcm.core.model.members import Account
from mcm.core.model.names import fold
from mcm.core.model.room import Changes
from mcm.core.model.threads import MAIN
from mcm.hub import config, wire
from mcm.hub.gateway import Closing, Outlet
from mcm.hub.notices import ConnectionData
from mcm.hub.rooms.commits import CommitLoop
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.pending_turn import PendingTurn
from mcm.hub.rooms.presence import Presence
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.hub.rooms.subscription import Subscription
from mcm.hub.sessions.backlog import Backlog
from mcm.hub.sessions.bill import Bill
from mcm.hub.sessions.intake import Intake
from mcm.hub.sessions.parsed_line import ParsedLine
from mcm.hub.sessions.rates import Rates
from mcm.hub.sessions.straying import note_refusal
from mcm.hub.tasks import Tasks

_STOPPING = error("The server is stopping. Reconnect and send that again.", "unavailable")


@dataclass(frozen=True, slots=True)
class SessionParts:
    """What every session is handed. There is one for all, to keep an idle session small."""

    world: World
    rates: Rates
    commits: CommitLoop
    presence: Presence
    read_marks: ReadMarks
    tasks: Tasks
    run_hub_command: Callable[["Session", ParsedLine], Coroutine[Any, Any, Reply]]
    on_ended: Callable[["Session"], None]


class Session:
    __slots__ = (
        "_advancing",
        "_backlog",
        "_ended",
        "_held_back",
        "_intake",
        "_last_line",
        "_parts",
        "_running",
        "account",
        "address",
        "bill",
        "claim_code",
        "invited",
        "live",
        "outlet",
        "sign_in_by",
        "subscription",
        "token_hash",
    )

    def __init__(self, parts: SessionParts, outlet: Outlet, address: str) -> None:
        self._parts = parts
        self.outlet = outlet
        self.address = address
        self.account: Account | None = None
        self.token_hash = ""
        self.live: LiveRoom | None = None
        self.subscription: Subscription | None = None
        self.invited = False
        self.claim_code: str | None = None
        self.sign_in_by = time.monotonic() + parts.world.limits[config.SIGN_IN_SECONDS]
        self.bill = Bill(parts.rates, address) if parts.rates.on else None
        self._intake = Intake(parts.world, outlet.format.for_programs)
        self._backlog: Backlog | None = None
        self._running: ParsedLine | None = None
        self._advancing = False
        self._ended = False
        self._held_back: str | None = None
        self._last_line = 0
        """The hash of the last that went through; its words may be long, or a password."""

    @property
    def for_programs(self) -> bool:
        return self.outlet.format.for_programs

    @property
    def client(self) -> str:
        """What a later connection has in common with this one: its token, or being plain text."""
        return self.token_hash[:12] if self.for_programs else ""

    def notify(self, notice: wire.Notice) -> None:
        self.outlet.send(self.outlet.format.notice(notice))

    def receive(self, message: bytes | None) -> None:
        parsed = self._intake.read(message)
        is_free = not (self._running or self._backlog or self.outlet.backlogged)
        if is_free and not (self.bill and self._delay(parsed)):
            self._start(parsed)
            return
        backlog = self._backlog = self._backlog or Backlog(self.outlet)
        bill = self.bill
        may_drop = not (parsed.is_filler or parsed.in_doubt)
        if bill and may_drop and bill.is_too_many(self.account, backlog.commands):
            backlog.overflow()
            most = self._parts.world.limits[config.WAITING_LINES]
            text = (
                f"Too fast: {most} lines are already waiting, so that one was dropped. Slow down."
            )
            self._answer(parsed, error(text, "rate_limited"))
        else:
            backlog.add(parsed)
            self.advance()

    def advance(self) -> None:
        """Start the next waiting line, if the last has been answered and the rate allows."""
        if self._advancing:
            return
        self._advancing = True
        while (backlog := self._backlog) and not (self._running or backlog.resting):
            if self.outlet.backlogged:
                break
            if (frame := backlog.lines[0].unread) is not None:
                backlog.replace_first(self._intake.read_late(frame))
            if delay := self._delay(backlog.lines[0]):
                backlog.resting = True
                asyncio.get_running_loop().call_later(delay, self._wake, backlog)
                break
            parsed = backlog.take()
            if not backlog.lines:
                self._backlog = None
            self._start(parsed)
        self._advancing = False
        if not self.outlet.is_open:
            self._end_if_idle()

    def _wake(self, backlog: Backlog) -> None:
        backlog.resting = False
        self.advance()

    def _delay(self, parsed: ParsedLine) -> float:
        """Pay for the line and return 0, or return the seconds until it can be paid for."""
        if self.bill is None:
            return 0
        return self.bill.take_turn(self.account, filler=parsed.is_filler)

    def _start(self, parsed: ParsedLine) -> None:
        if parsed.unknown:
            rules = self._parts.world.rules
            book = rules.book_of(Changes(self.live.room)) if self.live else rules.general
            parsed.reply = refused(rules.unknown(parsed.request.line, book))
        elif parsed.in_doubt:
            self._settle(parsed)
            return
        if parsed.reply is not None or self._parts.tasks.stopping:
            self._answer(parsed, parsed.reply or _STOPPING)
            return
        self._running = parsed
        command, request, live, account = parsed.command, parsed.request, self.live, self.account
        if request.line == self._held_back:
            parsed.insisted = True
        if (command and command.hub_needs) or not (
            live and account and (request.room is None or self._is_in(request.room))
        ):
            self._parts.tasks.spawn(self._run_hub_command(parsed))
            return
        subscription, bill = self.subscription, self.bill
        assert subscription is not None
        if command:
            parsed.repeated = hash(request.line) == self._last_line
            parsed.in_text = not self.for_programs
        if request.thread is not None:
            parsed.thread = request.thread
        elif subscription.astray or subscription.thread != MAIN:
            parsed.thread, parsed.is_astray = subscription.thread, subscription.astray
        pending = PendingTurn(account, parsed.run, self._finish)
        if request.key:
            pending.key, pending.line_hash = (account.id, request.key), parsed.line_hash()
        if bill is None:
            self._parts.commits.submit(live, pending)
            return
        started = time.thread_time()
        self.submit(live, pending)
        bill.seconds += time.thread_time() - started

    def _settle(self, parsed: ParsedLine) -> None:
        """Learn the room's newest game in a turn that changes nothing, then start the line."""
        rules, live, account = self._parts.world.rules, self.live, self.account
        if not (live and account) or self._parts.tasks.stopping:
            self._start(self._intake.settle(parsed, rules.outside))
            return
        books = [rules.book_of(Changes(live.room))]

        def go_on(_: Reply) -> None:
            self._running = None
            self._start(self._intake.settle(parsed, books[-1]))
            self.advance()

        self._running = parsed
        self.submit(live, PendingTurn(account, lambda t: books.append(rules.book_of(t)), go_on))

    async def _run_hub_command(self, parsed: ParsedLine) -> None:
        work = self._parts.run_hub_command(self, parsed)
        self._finish(await (self.bill.timing(work) if self.bill else work))

    def submit(self, live: LiveRoom, pending: PendingTurn) -> None:
        if self.bill:
            self.bill.cover(pending)
        self._parts.commits.submit(live, pending)

    def _finish(self, reply: Reply) -> None:
        parsed, self._running = self._running, None
        assert parsed is not None
        if self.bill:
            self.bill.settle(self.account)
        line = parsed.request.line
        if reply.code == "held_back":
            self._held_back = line
        elif parsed.command is None or not self._may_be_unasked(parsed):
            self._held_back = None
            if not reply.code:
                self._last_line = hash(line)
        if reply is not DONE or parsed.request.ref is not None:
            self._answer(parsed, reply)
        if self._backlog or not self.outlet.is_open:
            self.advance()

    def _may_be_unasked(self, parsed: ParsedLine) -> bool:
        """Programs send some lines by themselves, which must not come between two of a person's."""
        is_the_hubs = parsed.command is not None and parsed.command.hub_needs is not None
        return self.for_programs and is_the_hubs and parsed.request.line != self._held_back

    def _answer(self, parsed: ParsedLine, reply: Reply) -> None:
        if reply.code:
            if reply.code in ("unknown_command", "held_back") and self.for_programs:
                reply = self._intake.warn_of_paste(parsed, reply)
            if self.subscription:
                reply = note_refusal(self.subscription, parsed, reply, self._backlog)
        if reply.text or parsed.request.ref is not None:
            self.outlet.send(self.outlet.format.reply(reply, parsed.request.ref))

    def _is_in(self, room: str | None) -> bool:
        return room is None or (self.live is not None and fold(room) == fold(self.live.name))

    def check_ready(self, needs: Needs, room: str | None) -> None:
        if needs is not Needs.NOTHING and self.account is None:
            raise Refusal(
                "Sign in first: /register NAME PASSWORD or /login NAME PASSWORD.", "not_signed_in"
            )
        if not self._is_in(room):
            raise Refusal(
                "This connection is not in the room that the line was meant for. /join it first.",
                "denied",
            )
        if needs is Needs.ROOM and self.subscription is None:
            raise Refusal("You are in no room. Use /join ROOM; /rooms lists them.", "denied")

    def subscribe(self, live: LiveRoom, name: str, viewer: Viewer) -> Subscription:
        """The old one ends after the new one starts, so that a rejoin is no absence."""
        old = self.subscription
        on_end = partial(self._on_unsubscribed, live)
        self.live = live
        self.subscription = Subscription(live.name, name, viewer, self.outlet, on_end)
        live.subscriptions.append(self.subscription)
        if old:
            old.end()
        return self.subscription

    def _on_unsubscribed(self, live: LiveRoom, subscription: Subscription) -> None:
        if self.subscription is subscription:
            self.live = self.subscription = None
        live.unsubscribe(subscription)
        self._parts.presence.left(live, subscription.viewer.id)

    def close_if_overdue(self) -> None:
        if time.monotonic() > self.sign_in_by and not self._running and self.outlet.is_open:
            text = "Nobody signed in, so this connection is closing."
            self.notify(wire.notice(text, ConnectionData(kind="no_sign_in")))
            self.outlet.close(Closing.NO_SIGN_IN)

    def on_proof(self, event_id: int) -> None:
        if self.subscription and self.subscription.take_proof(event_id):
            self._mark_read(event_id)

    def mark_shown_as_read(self) -> None:
        """For when a text client shows in some other way that it is still there."""
        if self.subscription and self.subscription.shown and self.outlet.is_open:
            self._mark_read(self.subscription.shown)

    def on_goodbye(self) -> None:
        self.mark_shown_as_read()

    def _mark_read(self, event_id: int) -> None:
        if self.account and self.live:
            self._parts.read_marks.move(self.account.id, self.live.id, event_id)

    def _end_if_idle(self) -> None:
        """Lines that arrived before the close are still run."""
        if not (self._running or self._backlog or self._ended):
            self._ended = True
            self._parts.on_ended(self)
            self.outlet.on_ended()
