"""The servers that a run plays on: real `mcm serve` processes, on loopback and a new database."""

import asyncio
import os
import re
import signal
import socket
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

from faults.launching import launch
from tests.support.postgres import Cluster
from tests.support.processes import mcm

PATIENCE_SECONDS = 120


class Node:
    process: BaseProcess

    def __init__(self, database: str, log: Path, options: tuple[str, ...]) -> None:
        self._arguments = ("serve", "--host", "127.0.0.1", "--port", "0", "--database", database)
        self._arguments += options
        self.log = log
        self.url = ""
        """Empty while it is down."""
        self.starts = self.acknowledged = 0
        self.owed: Counter[str] = Counter()
        """The requests that it has yet to answer, by their kind."""
        self.plants: tuple[str, ...] = ()

    async def start(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            where = self._arguments, theirs, str(self.log), self.plants
            self.process = launch(*where, cold=not self.starts)
        reader, self._output = await asyncio.open_connection(sock=ours)
        line = await asyncio.wait_for(reader.readline(), PATIENCE_SECONDS)
        ready = re.search(r"ws://\S+", line.decode())
        if ready is None:
            raise RuntimeError(f"A node did not start:\n{self.log.read_text()[-2000:]}")
        self.url = ready[0]
        self.starts += 1

    async def kill(self) -> None:
        self.url = ""
        self.signal(signal.SIGKILL)
        while self.process.is_alive():
            await asyncio.sleep(0.002)
        self._output.close()

    def signal(self, number: int) -> None:
        if self.process.is_alive():
            assert self.process.pid is not None
            os.kill(self.process.pid, number)

    @contextmanager
    def owing(self, kind: str) -> Iterator[None]:
        self.owed[kind] += 1
        try:
            yield
        finally:
            self.owed[kind] -= 1

    def work_of_children(self) -> int:
        """Their page faults, which are counted as each ends. Here they only unpack pictures."""
        return int(Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[8])

    def megabytes(self, field: str) -> float:
        """`VmRSS` is the memory in use, and `VmHWM` the most that it has been."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024


@dataclass
class Stage:
    database: str
    cluster: Cluster | None
    nodes: list[Node]
    tokens: dict[str, str]

    @property
    def starts(self) -> int:
        return sum(node.starts for node in self.nodes)


@asynccontextmanager
async def staged(engine: str, names: list[str], *options: str) -> AsyncIterator[Stage]:
    """One node on SQLite or two on PostgreSQL, with an account for each name."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mcm-faults-")))
        cluster = stack.enter_context(Cluster(fsync=True)) if engine == "postgresql" else None
        database = cluster.new_database() if cluster else str(folder / "accounts.sqlite")
        added = mcm("accounts", "add", "--token", "--database", database, *names)
        tokens = dict(line.split() for line in added.stdout.splitlines())
        nodes = [Node(database, folder / f"{n}.log", options) for n in range(2 if cluster else 1)]
        for node in nodes:
            stack.push_async_callback(node.kill)
            await node.start()
        yield Stage(database, cluster, nodes, tokens)
