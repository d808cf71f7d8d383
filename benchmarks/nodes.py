"""One node against two, on PostgreSQL and behind the shipped proxy.

The nodes share the server's core. PostgreSQL and Caddy share the generator's. So lines a second
say little, and the CPU time for each line shows what a second node costs.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import psutil

from benchmarks.database import check_stored
from benchmarks.loadgen import Generator, Reading, connected
from benchmarks.postgres import Cluster, running_cluster
from benchmarks.profiling import profiled
from benchmarks.proxy import proxy_for
from benchmarks.report import Readings, Result, Target
from benchmarks.rig import Rig
from benchmarks.servers import CHAT, TAKE_SEATS, Site
from benchmarks.traffic import TABLES, warm_up

HINTS = ["--path=/?format=json&room=r{room}"]
DIRECT, ONE, HINTED, SPREAD = "one, no proxy", "one node", "two, with hints", "two, no hints"
LAYOUTS: dict[str, tuple[int, list[str]]] = {
    DIRECT: (1, HINTS),
    ONE: (1, HINTS),
    HINTED: (2, HINTS),
    SPREAD: (2, []),
}
TARGET = Target(1.3, 1.1, lower_is_better=True)
COLUMNS = {
    "messages_per_s": "lines/s",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "node_us": "nodes, µs a line",
    "postgres_us": "PostgreSQL",
    "proxy_us": "Caddy",
    "busiest": "busiest node's share",
}


@dataclass(frozen=True)
class Layout:
    url: str
    nodes: Sequence[int]
    others: Mapping[str, Sequence[int]]
    """The pids whose CPU time goes in each further column."""
    generator: Generator

    def measure(self) -> Reading:
        groups = [*self.others.values(), *([pid] for pid in self.nodes)]
        before = list(map(_cpu_seconds, groups))
        reading = self.generator.measure()
        scale = 1e6 / reading["sent"]
        used = [(_cpu_seconds(pids) - at) * scale for pids, at in zip(groups, before, strict=True)]
        by_node = used[len(self.others) :]
        reading.update(zip(self.others, used, strict=False))
        return reading | {"node_us": sum(by_node), "busiest": max(by_node) / sum(by_node)}


def nodes(rig: Rig) -> Result:
    """Tables on PostgreSQL, behind the shipped proxy: one node against two that share its core."""
    readings: Readings = {name: [] for name in LAYOUTS}
    with running_cluster(rig) as cluster:
        with ExitStack() as stack:
            layouts = {name: _start(stack, rig, name, cluster) for name in LAYOUTS}
            for layout in layouts.values():
                warm_up(layout.generator)
            with profiled(rig, layouts[HINTED].nodes[0]):
                for name in rig.turns(list(layouts)):
                    readings[name].append(layouts[name].measure())
        for layout in layouts.values():
            check_stored(layout.url, "say", layout.generator.sent)
    result = Result(readings, COLUMNS)
    result.compare("two nodes' CPU a line, against one", "node_us", HINTED, ONE, TARGET)
    result.compare("the same, against one with no proxy", "node_us", HINTED, DIRECT)
    result.compare("with no hints, against one", "node_us", SPREAD, ONE)
    return result


def _start(stack: ExitStack, rig: Rig, name: str, cluster: Cluster) -> Layout:
    count, hints = LAYOUTS[name]
    site = Site(rig, TABLES, cluster.new_database())
    servers = [stack.enter_context(site.serving()) for _ in range(count)]
    proxy = None if name == DIRECT else stack.enter_context(proxy_for(rig, servers))
    options = [f"--port={(proxy or servers[0]).port}", *site.options, *TAKE_SEATS, *hints, *CHAT]
    generator = stack.enter_context(connected(rig, name, options))
    others = {"postgres_us": [cluster.pid], "proxy_us": [proxy.pid] if proxy else []}
    return Layout(site.url, [server.pid for server in servers], others, generator)


def _cpu_seconds(pids: Sequence[int]) -> float:
    """CPU time of these processes and their children, living or ended."""
    total = 0.0
    for parent in map(psutil.Process, pids):
        for process in [parent, *parent.children()]:
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
    return total
