"""What a hub command is handed: its line, its sender, and ways into the rooms and the store."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn, World
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply
from mcm.core.model.members import Account
from mcm.hub.async_store import AsyncStore
from mcm.hub.rooms.live_room import LiveRoom
from mcm.hub.rooms.pending_turn import PendingTurn
from mcm.hub.rooms.reading import LogReader
from mcm.hub.rooms.registry import RoomRegistry
from mcm.hub.rooms.subscription import Subscription
from mcm.hub.sessions.parsed_line import ParsedLine
from mcm.hub.sessions.session import Session
from mcm.hub.sharing import on_a_thread
from mcm.store import receipts
from mcm.store.marks import Mark

T = TypeVar("T")

NOBODY = Account("nobody", "")


class Answered(Refusal):
    """A turn's error, which is already worded."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.text, reply.code or "")
        self.reply = reply


class CommandContext:
    def __init__(
        self,
        world: World,
        store: AsyncStore,
        rooms: RoomRegistry,
        session: Session,
        parsed: ParsedLine,
    ) -> None:
        self.world = world
        self.store = store
        self.rooms = rooms
        self.session = session
        self.parsed = parsed
        self.insisted = parsed.insisted
        """This very line was held back just before."""
        account, key = session.account, parsed.request.key
        self.key = (account.id, key) if account and key else None

    @property
    def account(self) -> Account:
        self.session.check_ready(Needs.ACCOUNT, None)
        assert self.session.account is not None
        return self.session.account

    @property
    def subscription(self) -> Subscription:
        self.session.check_ready(Needs.ROOM, None)
        assert self.session.subscription is not None
        return self.session.subscription

    @property
    def live(self) -> LiveRoom:
        """The connection's room."""
        self.session.check_ready(Needs.ROOM, None)
        assert self.session.live is not None
        return self.session.live

    @property
    def thread(self) -> str:
        """The thread that the line was sent to, as typed, or `main`. It may not exist.

        A hub command's turns are in the main room unless it hands this to `thread_access.enter`.
        """
        asked = self.parsed.request.thread
        return self.subscription.thread if asked is None else asked

    @property
    def is_astray(self) -> bool:
        """The line names no thread, and the connection has just failed to choose one."""
        return self.subscription.astray and self.parsed.request.thread is None

    @property
    def log(self) -> LogReader:
        return LogReader(self.store, self.live, self.subscription)

    @property
    def now(self) -> int:
        """Unix milliseconds."""
        return self.world.chance.now() // 1000

    def receipts_for(self, reply: Reply) -> list[receipts.Receipt]:
        """What a command that writes by itself stores with its change, for a keyed line."""
        if self.key is None:
            return []
        return [receipts.Receipt(self.key, self.parsed.line_hash(), reply, self.now)]

    async def compute(self, work: Callable[[], T]) -> T:
        """Do work that is too long for the loop on a thread, at the sender's cost."""
        result, seconds = await on_a_thread(work)
        if self.session.bill:
            self.session.bill.seconds += seconds
        return result

    async def decide(
        self,
        play: Callable[[Turn], None],
        *,
        live: LiveRoom | None = None,
        keyed: bool = True,
        mark: Mark | None = None,
        on_commit: Callable[[], None] | None = None,
    ) -> Reply:
        """Take a turn in a room, by default the connection's, and wait for its commit.

        `play` may run more than once. With `keyed`, the turn's reply is kept under the line's
        key. `on_commit` runs before anything later in the room is delivered.
        """
        outcome: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

        def done(reply: Reply) -> None:
            if on_commit and not reply.code:
                on_commit()
            if not outcome.cancelled():
                outcome.set_result(reply)

        key = self.key if keyed else None
        line_hash = self.parsed.line_hash() if key else ""
        pending = PendingTurn(self.session.account or NOBODY, play, done, key, line_hash, mark)
        self.session.submit(live or self.live, pending)
        reply = await outcome
        if reply.code:
            raise Answered(reply)
        return reply

    async def ask(self, question: Callable[[Turn], T], *, live: LiveRoom | None = None) -> T:
        """Read a room's state, once it is sure that the state is committed and the newest."""
        answers: list[T] = []
        await self.decide(lambda turn: answers.append(question(turn)), live=live, keyed=False)
        return answers[-1]
