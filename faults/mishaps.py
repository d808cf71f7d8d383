"""The things that go wrong. Each mends what it broke; the servers must do the rest themselves."""

import asyncio
import random
import resource
import signal
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import psycopg

from faults.player import Player
from faults.stage import PATIENCE_SECONDS, Node, Stage
from faults.visit import SILENT_SECONDS
from faults.weather import Weather
from mcm.hub import async_store
from mcm.store.notify import APPLICATION_NAME
from tests.support.waiting import health

FULL_DISK_BYTES = 32 * 1024


class Stuck(Exception):
    """Something that had to happen did not."""


@dataclass
class Game:
    stage: Stage
    players: list[Player]
    weather: Weather
    chance: random.Random

    async def until(self, what: str, condition: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not condition():
                    if not all(node.process.is_alive() for node in self.stage.nodes):
                        raise Stuck(f"stuck: a node ended while waiting for {what}")
                    await asyncio.sleep(0.002)
        except TimeoutError:
            raise Stuck(f"stuck: waited {PATIENCE_SECONDS} seconds for {what}") from None

    async def play_on(self, commands: int, *only: Node) -> None:
        nodes = only or self.stage.nodes
        goal = commands + sum(node.acknowledged for node in nodes)
        await self.until("play to go on", lambda: sum(n.acknowledged for n in nodes) >= goal)

    async def busy_node(self) -> Node:
        """A node that is serving players, at a moment when it owes one of them an answer."""
        node = self.chance.choice(self.stage.nodes)
        await self.play_on(self.chance.randint(3, 20), node)
        await asyncio.sleep(self.chance.uniform(0, 0.02))
        await self.until("a request", lambda: node.owed.total() > 0)
        return node

    async def node_that_owes(self, kind: str) -> Node:
        nodes = self.stage.nodes
        await self.until(f"the next {kind}", lambda: any(node.owed[kind] for node in nodes))
        return self.chance.choice([node for node in nodes if node.owed[kind]])

    async def want_upload(self) -> None:
        """It starts with some player's next move."""
        await self.until("an upload to end", lambda: self.weather.upload == "none")
        self.weather.upload = "wanted"

    async def expect_outage(self) -> None:
        counts = self.weather.counts
        goal = counts["unavailable"] + 5
        await self.until("`unavailable`", lambda: counts["unavailable"] >= goal)
        await self.expect_ill_health()

    async def expect_ill_health(self) -> None:
        for node in self.stage.nodes:
            for _ in range(100):
                if await health(node) == 503:
                    break
                await asyncio.sleep(0.05)
            else:
                raise Stuck("stuck: /healthz did not fail with the database")


async def kill(game: Game) -> None:
    await _restart(await game.busy_node())


async def kill_in_a_fight(game: Game) -> None:
    await game.play_on(game.chance.randint(1, 12))
    node = await game.node_that_owes("fight")
    await asyncio.sleep(game.chance.uniform(0, 0.004))
    await _restart(node)


async def kill_in_an_upload(game: Game) -> None:
    """As the bytes arrive, as they are unpacked or, most often, as they are stored."""
    await game.want_upload()
    node = await game.node_that_owes("upload")
    before = node.work_of_children()
    if game.chance.random() < 0.3:
        await asyncio.sleep(game.chance.uniform(0, 0.08))
    else:
        await game.until(
            "unpacking to end", lambda: node.work_of_children() > before or not node.owed["upload"]
        )
        await asyncio.sleep(game.chance.uniform(0, 0.015))
    await _restart(node)
    await game.until("the upload to end", lambda: game.weather.upload == "none")


async def kill_late(game: Game) -> None:
    """Once the node has lived long enough for what it does by the clock, such as notices."""
    await asyncio.sleep(game.chance.uniform(2, 3.5))
    await kill(game)


async def _restart(node: Node) -> None:
    await node.kill()
    await node.start()


async def freeze(game: Game) -> None:
    """For longer than the players wait, so that they resend what the node still holds."""
    node = await game.busy_node()
    node.signal(signal.SIGSTOP)
    await asyncio.sleep(SILENT_SECONDS + game.chance.uniform(0.5, 2))
    node.signal(signal.SIGCONT)


async def crash_postgresql(game: Game) -> None:
    cluster = game.stage.cluster
    assert cluster is not None
    await game.busy_node()
    await asyncio.to_thread(cluster.stop, "immediate")
    await game.expect_outage()
    await asyncio.to_thread(cluster.start)


async def freeze_postgresql(game: Game) -> None:
    """For longer than the nodes wait, so that they give up on commits that may still land."""
    cluster = game.stage.cluster
    assert cluster is not None
    await game.busy_node()
    cluster.signal(signal.SIGSTOP)
    try:
        await asyncio.gather(
            game.expect_ill_health(), asyncio.sleep(async_store.PATIENCE_SECONDS + 2)
        )
    finally:
        cluster.signal(signal.SIGCONT)


async def drop_wake_ups(game: Game) -> None:
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = %s"
    dropped = 0
    async with await psycopg.AsyncConnection.connect(game.stage.database, autocommit=True) as admin:
        for _ in range(40):
            dropped += (await admin.execute(cut, [APPLICATION_NAME])).rowcount
            await asyncio.sleep(0.05)
    if not dropped:
        raise Stuck("stuck: no node was listening for wake-ups")


async def cut_connections(game: Game) -> None:
    usual, game.weather.cut_chance = game.weather.cut_chance, 0.5
    await game.play_on(40)
    game.weather.cut_chance = usual


async def stall_reader(game: Game) -> None:
    player = game.chance.choice(game.players)
    player.reading.clear()
    game.weather.long_lines = True
    await game.play_on(200)
    game.weather.long_lines = False
    player.reading.set()


async def fill_disk(game: Game) -> None:
    """A limit on the size of one process's files, which leaves the machine's disk alone."""
    pid = (await game.busy_node()).process.pid
    assert pid is not None
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (FULL_DISK_BYTES, usual[1]))
    await game.expect_outage()
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


Mishap = Callable[[Game], Awaitable[None]]

KILLS: list[Mishap] = [
    *[
        kill_in_a_fight,
        kill,
        kill_in_a_fight,
        kill_in_an_upload,
        kill_in_a_fight,
        kill,
        kill_in_a_fight,
        kill,
    ]
    * 4,
    kill_late,
]
"""A run of kills takes them in turn."""

STOPS: list[Mishap] = [*KILLS, freeze, crash_postgresql, freeze_postgresql, fill_disk]
"""Those that can keep a node from storing that it has sent a notice."""

_ANYWHERE: list[Mishap] = [
    kill,
    kill_in_a_fight,
    kill_in_an_upload,
    freeze,
    cut_connections,
    stall_reader,
]
MISHAPS: dict[str, list[Mishap]] = {
    "sqlite": [*_ANYWHERE, fill_disk],
    "postgresql": [*_ANYWHERE, crash_postgresql, freeze_postgresql, drop_wake_ups],
}
