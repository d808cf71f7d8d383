"""Starts and stops a node."""

import asyncio
import errno
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from mcm.core.engine.turn import World
from mcm.core.model.errors import Refusal
from mcm.gateways.notify.courier import HttpCourier
from mcm.gateways.port import Port
from mcm.gateways.tcp.connections import Connections
from mcm.gateways.tcp.listener import listen
from mcm.hub.config import HANDSHAKE_SECONDS, Config
from mcm.hub.hub import POLL_SECONDS, Hub
from mcm.server.handouts.routes import PictureRoutes
from mcm.server.lan import host_and_port
from mcm.server.library.commands import refresh
from mcm.server.timekeeper import Timekeeper, set_clock
from mcm.server.watchdog import watching_for_hangs
from mcm.store import accounts, library, rooms
from mcm.store.backup import is_copy, reseal_if_copy
from mcm.store.database import Database
from mcm.store.editing import ensure_lobby
from mcm.store.failures import Full
from mcm.store.migrate import open_database

LOG_SECONDS = 10

logger = logging.getLogger("mcm.server")


@dataclass(frozen=True)
class Node:
    hub: Hub
    connections: Connections
    url: str
    claim_code: str | None
    """Set while the server has no admin."""
    metrics_url: str | None

    @property
    def page_url(self) -> str:
        claim = f"#claim={self.claim_code}" if self.claim_code else ""
        # Browsers refuse the addresses that mean "all".
        url = self.url.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
        return f"http{url.removeprefix('ws')}/{claim}"


@asynccontextmanager
async def serving(config: Config, world: World) -> AsyncIterator[Node]:
    """Serve until the block ends."""
    for note in world.rules.notes:
        logger.warning("%s", note)
    tls = _tls_context(config)
    # The port comes first, so that a second start by mistake leaves no new database behind.
    with _listening_socket(config) as listener, ExitStack() as exporter, watching_for_hangs():
        config = replace(config, port=listener.getsockname()[1])
        database, claim_code = await asyncio.to_thread(_prepare, config, world)
        hub = Hub(config, world, database, HttpCourier())
        port = Port(hub, config, world.limits, PictureRoutes(hub).all)
        try:
            metrics_url = None
            if config.metrics_port is not None:
                from mcm.server.metrics import exporting

                where = config.metrics_host
                metrics = exporting(hub, port.connections, where, config.metrics_port)
                real_port = exporter.enter_context(metrics)
                metrics_url = f"http://{host_and_port(where, real_port)}/metrics"
            stop_listening = await listen(
                listener, port.accept, tls, world.limits[HANDSHAKE_SECONDS]
            )
            hub.start()
            timekeeper = Timekeeper(world.chance.clock, hub.store)
            hub.tasks.every(1, port.connections.sweep)
            hub.tasks.every(LOG_SECONDS, port.connections.drops.log)
            hub.tasks.every(POLL_SECONDS, timekeeper.poll)
            hub.tasks.every(POLL_SECONDS, lambda: refresh(world.library, hub.store))
            url = f"{'wss' if tls else 'ws'}://{host_and_port(config.host, config.port)}"
            try:
                yield Node(hub, port.connections, url, claim_code, metrics_url)
            finally:
                logger.info("Stopping, with %d connections open.", len(port.connections.all))
                stop_listening()
                await timekeeper.close()
        finally:
            await hub.say_farewell()
            await port.close()
            await hub.close()


def _prepare(config: Config, world: World) -> tuple[Database, str | None]:
    """The database, ready to serve, and a claim code if it has no admin."""
    database = open_database(config.database)
    try:
        database.guard_file()
        with database.reading() as connection:
            set_clock(connection, world.chance.clock)
            world.library.shelves, world.library.edition = library.load(connection)
            must_write = is_copy(connection) or not rooms.exist(connection)
        try:
            with database.writing() as connection:
                if reseal_if_copy(connection, world):
                    logger.info("%s is a restored copy, so new dice keys start.", database.name)
                ensure_lobby(connection, world)
                code = world.chance.token(8)
                return database, code if accounts.offer_claim(connection, code) else None
        except Full as fault:
            if must_write:
                raise
            logger.error("%s", fault)
            return database, None
    except BaseException:
        database.close()
        raise


def _listening_socket(config: Config) -> socket.socket:
    where = f"{config.host}:{config.port}"
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server(
            (config.host, config.port), family=family, dualstack_ipv6=config.host == "::"
        )
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {config.port} is in use. Stop what is using it, or choose another --port."
            ) from None
        raise Refusal(f"Can't listen on {where}: {fault}. Check --host and --port.") from None
    # Connections inherit this; asyncio sets it only on sockets that name their protocol.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _tls_context(config: Config) -> ssl.SSLContext | None:
    if config.tls_cert is None:
        if config.tls_key:
            raise Refusal("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(config.tls_cert, config.tls_key)
    except OSError as fault:
        raise Refusal(
            f"Can't load the certificate {config.tls_cert}: {fault.strerror}. Give a PEM chain "
            "with --tls-cert and its key with --tls-key."
        ) from None
    return context
