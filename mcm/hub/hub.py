"""Joins the hub's parts, handing each what it needs. Nothing inside the hub imports this."""

from contextlib import suppress
from functools import partial

from mcm.core.engine.turn import World
from mcm.hub import wire
from mcm.hub.async_store import AsyncStore
from mcm.hub.commands.guessing import Guesses
from mcm.hub.commands.joining import Joiner
from mcm.hub.commands.recap import Recaps
from mcm.hub.commands.recap_queue import RecapQueue
from mcm.hub.commands.runner import CommandRunner
from mcm.hub.commands.welcome import Welcome
from mcm.hub.config import Config
from mcm.hub.gateway import Closing, Inlet, Outlet
from mcm.hub.health import Health
from mcm.hub.notices import ConnectionData, HelloData
from mcm.hub.notify.courier import Courier
from mcm.hub.notify.sending import Notifier
from mcm.hub.rooms import gathering
from mcm.hub.rooms.indexer import Indexer
from mcm.hub.rooms.peers import Peers
from mcm.hub.rooms.presence import Presence
from mcm.hub.rooms.read_marks import ReadMarks
from mcm.hub.rooms.registry import RoomRegistry
from mcm.hub.sessions.rates import Rates
from mcm.hub.sessions.session import Session, SessionParts
from mcm.hub.sessions.sign_ins import SignIns
from mcm.hub.sharing import FairSlots
from mcm.hub.tasks import Tasks, until
from mcm.store import accounts, arrivals, receipts
from mcm.store.database import Database, StoreError

POLL_SECONDS = 0.5
TIDY_SECONDS = 60
STOP_SECONDS = 10
ODDS_AT_ONCE = 2

_WAYS_IN = {
    "open": "Type /register NAME PASSWORD if you are new, or /login NAME PASSWORD.",
    "invite": "Type /login NAME PASSWORD. Newcomers need an invite: see /help invited.",
    "closed": "Type /login NAME PASSWORD. The host makes the accounts here.",
}


class Hub:
    def __init__(self, config: Config, world: World, database: Database, courier: Courier) -> None:
        self.config = config
        self.world = world
        self.tasks = tasks = Tasks()
        self.store = store = AsyncStore(database)
        self.health = Health(store)
        self.rates = rates = Rates(world.limits, config.rate_limits)
        self.rooms = rooms = RoomRegistry(world, store, tasks.spawn)
        self.read_marks = ReadMarks(store)
        self.peers = Peers(database, rooms, world.chance.clock)
        self.presence = Presence(world.limits, rooms, self.peers.tell, tasks)
        self.sign_ins = SignIns(world, store)
        self.indexer = Indexer(rooms, store)
        self.notifier = Notifier(world, store, tasks, courier, config.notify_hosts)
        self._sessions: set[Session] = set()
        self._greeting = wire.notice(
            f"Welcome to MCM. {_WAYS_IN[config.registration]} /help lists the commands.",
            HelloData(protocol=1, registration=config.registration),
            type="hello",
        )
        self._for_sessions = SessionParts(
            world,
            rates,
            rooms.commits,
            self.presence,
            self.read_marks,
            tasks,
            self._command_runner().run,
            self._forget,
        )

    def _command_runner(self) -> CommandRunner:
        joiner = Joiner(self.presence, self.read_marks)
        recaps = Recaps(self.world, self.store, self.rooms, self.read_marks)
        guesses = Guesses(self.rates)
        welcome = Welcome(self.sign_ins, joiner, RecapQueue(recaps, self.tasks), guesses)
        on_request = [self.config, self.sign_ins, self.presence, self.read_marks, self.indexer]
        on_request += [joiner, recaps, guesses, welcome, FairSlots(ODDS_AT_ONCE)]
        on_request += [self.notifier, self.rates]
        return CommandRunner(self.world, self.store, self.rooms, on_request)

    @property
    def stopping(self) -> bool:
        return self.tasks.stopping

    def admit(self, outlet: Outlet, address: str) -> Inlet:
        session = Session(self._for_sessions, outlet, address)
        self._sessions.add(session)
        session.notify(self._greeting)
        return session

    async def ailment(self, *, must_store: bool) -> str | None:
        if self.stopping:
            return "The server is stopping."
        is_well = await (self.health.check() if must_store else self.health.can_serve())
        return None if is_well else self.health.verdict()

    def start(self) -> None:
        every = self.tasks.every
        for poll in (self.rooms.poll, self.sign_ins.poll, self.read_marks.save):
            every(POLL_SECONDS, poll)
        for chore in (self._close_overdue, self.indexer.work, self.health.look_for_recovery):
            every(1, chore)
        every(TIDY_SECONDS, self._tidy)
        self.notifier.start()
        if not self.store.database.path:
            self.rooms.commits.observers.append(partial(self.peers.committed, self.presence))
            self.tasks.keep_running(self.peers.keep_in_touch(self.presence))
            every(1, lambda: self.peers.forget_silent(self.presence))
            every(gathering.ROUND_SECONDS, gathering.Gathering(self.rooms, self.peers).ask_to_move)

    async def say_farewell(self) -> None:
        """Finish what is under way, then tell every client to reconnect."""
        self.tasks.stopping = True
        await until(lambda: not any(live.busy for live in self.rooms.by_id.values()), STOP_SECONDS)
        await until(lambda: self.tasks.idle, 2)
        farewell = wire.notice(
            "The server is stopping. Reconnect in a moment.", ConnectionData(kind="restart")
        )
        for session in list(self._sessions):
            session.notify(farewell)
            session.outlet.close(Closing.STOPPING)

    async def close(self) -> None:
        await self.tasks.cancel()
        with suppress(StoreError):
            await self.read_marks.save()
        self.sign_ins.close()
        await self.store.close()

    def _forget(self, session: Session) -> None:
        self.sign_ins.end(session)
        self._sessions.discard(session)

    def _close_overdue(self) -> None:
        for session in self._sessions - self.sign_ins.sessions:
            session.close_if_overdue()

    async def _tidy(self) -> None:
        self.rates.tidy()
        await self.store.write(receipts.remove_expired, self.sign_ins.now)
        await self.store.write(accounts.revoke_expired, self.sign_ins.now)
        while await self.store.write(arrivals.sweep_some):
            pass
