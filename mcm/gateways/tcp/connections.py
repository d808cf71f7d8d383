"""A node's connections: gathered writes, deadlines, keepalive and the cap on unsent bytes."""

from __future__ import annotations

import asyncio
from collections import Counter
from typing import cast

from mcm.core.model.limits import Limits
from mcm.gateways.tcp.addresses import Addresses
from mcm.gateways.tcp.drops import Drops, Reason
from mcm.hub import config
from mcm.hub.faults import log_fault

# Small, so that one flooding connection can't hold the event loop for long.
READ_BYTES = 16 * 1024
# A browser opens several connections at once to fetch the page.
CONNECTIONS_PER_WEBSOCKET = 4
BACKLOG_BYTES = 64 * 1024


class TcpConnection(asyncio.BufferedProtocol):
    """What a connection has, whatever it speaks."""

    __slots__ = ("_holds", "backlogged", "connections", "deadline", "heard_at", "peer", "transport")

    transport: asyncio.Transport

    def __init__(self, connections: Connections) -> None:
        self.connections = connections
        self.peer = ""
        self.backlogged = False
        self.heard_at = connections.now
        self.deadline: float | None = None
        """When the connection is cut, if it has not opened or closed by then."""
        self._holds = 0

    @property
    def address(self) -> str:
        return self.peer

    @property
    def is_signed_in(self) -> bool:
        return False

    @property
    def is_held(self) -> bool:
        return self._holds > 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.take_transport(cast(asyncio.Transport, transport))
        self.connections.add(self)

    def take_transport(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        transport.set_write_buffer_limits(BACKLOG_BYTES)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]

    def connection_lost(self, exc: Exception | None) -> None:
        self.connections.discard(self)
        self.resume_writing()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self.connections.read_buffer

    def pause_writing(self) -> None:
        self.backlogged = True
        self.connections.note_backlog(self)

    def resume_writing(self) -> None:
        self.backlogged = False
        self.connections.note_backlog(self)

    def hold(self) -> None:
        """Stop reading until `release`, so that TCP slows the sender down."""
        self._holds += 1
        if self._holds == 1 and not self.transport.is_closing():
            self.transport.pause_reading()

    def release(self) -> None:
        self._holds -= 1
        self.heard_at = self.connections.now
        if not self._holds and not self.transport.is_closing():
            self.transport.resume_reading()

    def half_close(self) -> None:
        """Closing outright would reset a peer that is still sending, before it read our reason."""
        try:
            if self.transport.can_write_eof():
                self.transport.write_eof()
            else:
                self.transport.close()
        except OSError:
            self.abort()

    def abort(self) -> None:
        self.transport.abort()

    def on_deadline(self) -> None:
        self.connections.drop(self, "deadline")

    def take(self, data: bytes) -> None:
        """Deal with what was put in `Connections.reads`."""

    def flush(self) -> None:
        """Write what was gathered since it was put in `Connections.unflushed`."""

    def ping(self) -> None:
        """Ask a quiet peer for a sign of life."""


class Connections:
    def __init__(self, addresses: Addresses, limits: Limits, rate_limits: bool) -> None:
        self.addresses = addresses
        self.limits = limits
        self.rate_limits = rate_limits
        self.loop = asyncio.get_running_loop()
        self.now = self.loop.time()
        """The time of the last sweep, which is near enough for timeouts."""
        self.read_buffer = memoryview(bytearray(READ_BYTES))
        self.all: set[TcpConnection] = set()
        self._by_peer: Counter[str] = Counter()
        self.reads: list[tuple[TcpConnection, bytes]] = []
        """Kept until all sockets are read, as frames are kept until all rooms have sent theirs.

        Python runs faster when the kernel's work does not empty the processor's caches in between.
        """
        self.unflushed: list[TcpConnection] = []
        self._backlogs: dict[TcpConnection, int] = {}
        self.unsent_bytes = 0
        self.drops = Drops()
        self._strangers: dict[TcpConnection, int] = {}
        self._stranger_bytes = 0

    def add(self, connection: TcpConnection) -> None:
        self.all.add(connection)
        self.start_deadline(connection)
        if self.rate_limits and (address := self.addresses.of_peer(connection.peer)):
            self._by_peer[address] += 1
            if self._by_peer[address] > CONNECTIONS_PER_WEBSOCKET * self.limits[config.PER_ADDRESS]:
                self.drop(connection, "address")

    def hand_over(self, old: TcpConnection, new: TcpConnection) -> None:
        """The same TCP connection goes on under another protocol."""
        self.all.discard(old)
        self.all.add(new)
        self._strangers[new] = self._strangers.pop(old, 0)
        new.take_transport(old.transport)
        old.transport.set_protocol(new)

    def discard(self, connection: TcpConnection) -> None:
        self.all.discard(connection)
        self._stranger_bytes -= self._strangers.pop(connection, 0)
        if self.rate_limits and (address := self.addresses.of_peer(connection.peer)):
            self._by_peer[address] -= 1
            if not self._by_peer[address]:
                del self._by_peer[address]

    def start_deadline(self, connection: TcpConnection) -> None:
        connection.deadline = self.loop.time() + self.limits[config.HANDSHAKE_SECONDS]

    def take_reads(self) -> None:
        reads, self.reads = self.reads, []
        for connection, data in reads:
            try:
                connection.take(data)
            except Exception as fault:
                log_fault(fault)
                connection.abort()

    def flush(self) -> None:
        connections, self.unflushed = self.unflushed, []
        for connection in connections:
            connection.flush()

    def may_queue(self, connection: TcpConnection, size: int) -> bool:
        """Whether a backlogged connection may have more. If not, it is dropped, and can resume."""
        if connection.transport.get_write_buffer_size() > self.limits[config.UNSENT_BYTES]:
            self.drop(connection, "slow")
        else:
            self.note_backlog(connection, size)
        return not connection.transport.is_closing()

    def note_backlog(self, connection: TcpConnection, coming: int = 0) -> None:
        self.unsent_bytes -= self._backlogs.pop(connection, 0)
        if not connection.backlogged:
            return
        self._backlogs[connection] = connection.transport.get_write_buffer_size() + coming
        self.unsent_bytes += self._backlogs[connection]
        while self.unsent_bytes > self.limits[config.ALL_UNSENT_BYTES]:
            slowest = max(self._backlogs, key=self._backlogs.__getitem__)
            self.unsent_bytes -= self._backlogs.pop(slowest)
            self.drop(slowest, "slow")

    def note_stranger(self, connection: TcpConnection, size: int) -> None:
        """Count what arrives before a sign-in. Past the cap for all, the heaviest sender goes.

        Half a frame, a long header, a paste or a waiting line may each be kept in memory.
        """
        self._strangers[connection] = self._strangers.get(connection, 0) + size
        self._stranger_bytes += size
        while self._stranger_bytes > self.limits[config.STRANGER_BYTES]:
            heaviest = max(self._strangers, key=self._strangers.__getitem__)
            self._stranger_bytes -= self._strangers.pop(heaviest)
            if not heaviest.is_signed_in:
                self.drop(heaviest, "heavy")

    def drop(self, connection: TcpConnection, reason: Reason) -> None:
        if not connection.transport.is_closing():
            self.drops.count(reason, connection.address)
        connection.abort()

    def sweep(self) -> None:
        """Cut connections that are past a deadline or silent, and ping the quiet ones."""
        before, now = self.now, self.loop.time()
        self.now = now
        silence = self.limits[config.SILENCE_SECONDS]
        for connection in list(self.all):
            if connection.deadline is not None:
                if now > connection.deadline:
                    connection.on_deadline()
            elif connection.is_held and not connection.backlogged:
                connection.heard_at = now  # We aren't reading, so its pongs can't be heard.
            elif before - connection.heard_at > silence:
                self.drop(connection, "silent")
            elif before - connection.heard_at <= silence / 2 < now - connection.heard_at:
                connection.ping()
            if connection in self._strangers and connection.is_signed_in:
                self._stranger_bytes -= self._strangers.pop(connection)
