"""A room in memory: it decides requests at once, and delivers them once they are committed."""

import math
from collections.abc import Iterable, Mapping

import msgspec

from mcm.core.engine.turn import Turn, World
from mcm.core.model.events import Event, Reply
from mcm.core.model.members import MEMBERS
from mcm.core.model.room import Overrun, Slot
from mcm.core.model.threads import THREADS, decoded_threads, threads_in
from mcm.hub import wire
from mcm.hub.faults import reply_to
from mcm.hub.gateway import Closing
from mcm.hub.rooms.delivery import deliver, see_off
from mcm.hub.rooms.panel_feeds import ONLINE, PanelFeeds
from mcm.hub.rooms.pending_turn import PendingTurn, first_reply
from mcm.hub.rooms.subscription import Subscription
from mcm.store.appends import Append
from mcm.store.receipts import Key, Receipt
from mcm.store.rooms import News, StoredRoom

NO_RECEIPTS: Mapping[Key, Receipt] = {}

_THREADS = (THREADS.kind, "")
_decode_reply = msgspec.json.Decoder(Reply).decode


class LiveRoom:
    def __init__(self, world: World, stored: StoredRoom) -> None:
        self.world = world
        self.id = stored.id
        self.name = stored.room.name
        self.room = stored.room
        """The state with every decided request applied, committed or not."""
        self.version = stored.version
        self.head = stored.room.last_id
        """The id of the last event that is committed and delivered."""
        self.heard_of = stored.version
        """The highest version that another node is known to have written."""
        self.subscriptions: list[Subscription] = []
        self.waiting: list[PendingTurn] = []
        self.append = Append(self.id)
        """What the waiting requests will write."""
        self.committing: list[PendingTurn] = []
        self.catching_up = False
        """While set, requests wait undecided."""
        self.held: list[PendingTurn] | None = None
        """While a long turn is played aside, the requests that came after it."""
        self.panels: PanelFeeds | None = None
        """Only while somebody follows them."""

    @property
    def busy(self) -> bool:
        return bool(self.waiting or self.committing or self.catching_up or self.held is not None)

    def is_committed(self) -> bool:
        """Whether the state in memory is all stored."""
        return not (self.waiting or self.committing)

    def has_stored_state(self) -> bool:
        """Chat, questions and read marks may be on their way, since they change no state."""
        return not any(each.turn for each in self.waiting + self.committing)

    def decide(
        self,
        pending: PendingTurn,
        allowance: float = math.inf,
        used: Mapping[Key, Receipt] = NO_RECEIPTS,
    ) -> Receipt | None:
        """Play the request against the state in memory. Return the receipt that it will store.

        If it needs more work than the allowance, nothing has changed when `Overrun` is raised.
        """
        key = pending.key
        if key is not None:
            if key in used:
                pending.reply = first_reply(used[key], pending.line_hash)
                return None
            self.append.keys.append(key)
        turn = Turn(self.world, self.room, pending.account)
        self.room.allowance = allowance
        try:
            pending.play(turn)
            if turn.response.data:
                _decode_reply(wire.encode(turn.response))  # It must be fit to send and to keep.
            pending.stored_bytes = self.append.add(turn)
        except Overrun:
            turn.undo()
            if key is not None:
                self.append.keys.pop()
            raise
        except Exception as fault:
            turn.undo()
            pending.reply = reply_to(fault)
            return None
        finally:
            self.room.allowance = math.inf
        pending.events, pending.reply = turn.events, turn.response
        if turn.changes:
            pending.turn = turn
        if pending.mark:
            self.append.marks.append(pending.mark)
        if key is None or not (turn.events or turn.changes):
            return None
        receipt = Receipt(key, pending.line_hash, turn.response, self.world.chance.now() // 1000)
        self.append.receipts.append(receipt)
        return receipt

    def start_commit(self) -> Append:
        append, self.append = self.append, Append(self.id)
        self.committing, self.waiting = self.waiting, []
        append.version = self.version
        if self.panels:
            self.panels.note(append.changes)
            self.panels.take_views()
        return append

    def finish_commit(self, append: Append) -> None:
        """Show what is now stored, and answer the askers."""
        self.version += append.changes_room
        if self.panels:
            self.panels.send()
        requests = self.committing
        shown = 0
        for position, pending in enumerate(requests):
            # A change of role holds from its own turn on, so what came before goes out first.
            if pending.turn and _changes_roles(pending.turn.changes):
                self._show(requests[shown:position])
                self._show([pending], self._give_roles(pending.turn.changes))
                shown = position + 1
        self._show(requests[shown:] if shown else requests)
        self.committing = []

    def take_back(self) -> None:
        """Undo every uncommitted decision. The requests wait again, undecided."""
        self.waiting[:0] = self.committing
        self.committing = []
        self.append = Append(self.id)
        if self.panels:
            self.panels.start_over()
        for pending in reversed(self.waiting):
            if pending.turn is not None:
                pending.turn.undo()
            pending.turn, pending.events, pending.stored_bytes = None, (), 0
        self.room.last_id = self.head

    def fail(self, reply: Reply) -> None:
        self.take_back()
        requests, self.waiting = self.waiting, []
        self.catching_up = False
        for pending in requests:
            pending.answer(reply)

    def learn(self, news: News) -> None:
        """Take in what others have committed. Nothing may be decided at this point."""
        if news.state_is_whole:
            self.room.clear()
        for slot, value in news.state.items():
            self.room.write(slot, value)
        self.version = news.version
        if news.state_is_whole or _changes_roles(news.state):
            members, threads = self.room.state.get(MEMBERS.kind, {}), threads_in(self.room)
            for subscription in list(self.subscriptions):
                subscription.take_threads(threads)
                if not subscription.take_role(members.get(subscription.viewer.id)):
                    see_off(subscription, news.events or [])
        if panels := self.panels:
            if news.state_is_whole:
                panels.start_over()
            panels.note(news.state)
            panels.take_views()
            panels.send()
        if news.events is None:
            self.ask_all_to_resume()
        if news.events:
            deliver(self.subscriptions, news.events)
        self.head = self.room.last_id = news.head

    def unsubscribe(self, subscription: Subscription) -> None:
        self.subscriptions.remove(subscription)
        self.stop_panels(subscription)

    def stop_panels(self, subscription: Subscription) -> None:
        if self.panels:
            self.panels.remove(subscription)
            if self.panels.is_empty:
                self.panels = None

    def note_presence(self) -> None:
        if self.panels:
            self.panels.note([ONLINE])
            self.panels.update_soon()

    def ask_all_to_resume(self) -> None:
        for subscription in list(self.subscriptions):
            subscription.outlet.close(Closing.MUST_RESUME)

    def _give_roles(self, changes: Mapping[Slot, str | None]) -> list[Subscription]:
        """Return the subscriptions that lose their place."""
        if _THREADS in changes:
            threads = decoded_threads(changes[_THREADS])
            for subscription in self.subscriptions:
                subscription.take_threads(threads)
        members = {key: value for (kind, key), value in changes.items() if kind == MEMBERS.kind}
        affected = [each for each in self.subscriptions if each.viewer.id in members]
        return [each for each in affected if not each.take_role(members[each.viewer.id])]

    def _show(self, requests: list[PendingTurn], leaving: Iterable[Subscription] = ()) -> None:
        events: list[Event] = []
        for pending in requests:
            events += pending.events
        if events:
            self.head = events[-1].id
            deliver(self.subscriptions, events)
        for subscription in leaving:
            subscription.remove()
        for pending in requests:
            pending.answer(pending.reply)


def _changes_roles(changes: Mapping[Slot, str | None]) -> bool:
    return _THREADS in changes or any(kind == MEMBERS.kind for kind, _ in changes)
