"""A line's turn at a room, from its arrival until it is answered."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from mcm.core.engine.turn import DONE, Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Reply
from mcm.core.model.members import Account
from mcm.hub.faults import reply_to
from mcm.store.marks import Mark
from mcm.store.receipts import Key, Receipt


class PendingTurn(Struct, eq=False):
    """One go at a room. `play` may be run again, if the room turns out to have moved on."""

    account: Account
    play: Callable[[Turn], None]
    done: Callable[[Reply], None] | None
    key: Key | None = None
    line_hash: str = ""
    mark: Mark | None = None
    events: Sequence[Event] = ()
    turn: Turn | None = None
    """Kept only if it changed the room's state, which may have to be taken back."""
    reply: Reply = DONE
    seconds_aside: float | None = None
    """The CPU time of its turn, if that was too long for the event loop."""
    stored_bytes: int = 0
    """What its turn writes in events and state: 0 if it is refused or taken back."""

    def answer(self, reply: Reply) -> None:
        """Only the first answer counts."""
        done, self.done = self.done, None
        if done:
            done(reply)


def first_reply(receipt: Receipt, line_hash: str) -> Reply:
    if receipt.line_hash == line_hash:
        return receipt.reply
    return reply_to(Refusal("That key was used for another line. Give each request its own key."))
