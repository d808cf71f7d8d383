"""Chat and rolls at full speed and at a steady pace, with the servers taking turns."""

import math
import os
import signal
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Protocol

from benchmarks.database import check_stored
from benchmarks.loadgen import Crowd, Reading, connected
from benchmarks.profiling import profiled
from benchmarks.report import Readings, Result, Target
from benchmarks.rig import WARM_UP_SECONDS, BenchmarkError, Rig
from benchmarks.servers import CHAT, PEER_SERVERS, TAKE_SEATS, Site, listening, request, step

TABLES = Crowd(rooms=200, size=6)
NO_SLOWER = Target(1, 1.8)
"""Against another version. The aim is about what `ws` delivers, against 1.0.0."""
SIZE_TOLERANCE = 0.03
SETTLE_SECONDS = 0.1
COLUMNS = {
    "deliveries_per_s": "deliveries/s",
    "messages_per_s": "lines/s",
    "frame_bytes": "frame bytes",
    "server_cpu": "server CPU",
    "gen_cpu": "generator CPU",
}
LATENCY_COLUMNS = {"p50_ms": "p50 ms", "p99_ms": "p99 ms", "max_ms": "max ms"}


class Load(Protocol):
    def measure(self) -> Reading: ...


Loaded = tuple[Load, int]
"""A server's load, and its pid."""


@dataclass(frozen=True)
class Workload:
    crowd: Crowd
    options: Sequence[str]
    target: Target  # against Socket.IO
    key: str = "deliveries_per_s"
    against_before: Target | None = None


def tables(rig: Rig) -> Result:
    """200 rooms of 6, where everyone talks, with one line in flight a room."""
    return _against_peers(rig, Workload(TABLES, [], Target(1, 1.5), against_before=NO_SLOWER))


def busy(rig: Rig) -> Result:
    """The same tables, with six lines in flight a room."""
    workload = Workload(TABLES, ["--window=6"], Target(1.5, 2.5), against_before=NO_SLOWER)
    return _against_peers(rig, workload)


def hall(rig: Rig) -> Result:
    """One room of 1,000, with 10 talkers and 10 lines in flight."""
    options = ["--talkers=10", "--window=10"]
    return _against_peers(rig, Workload(Crowd(1, 1000), options, Target(4, 8)))


def steady(rig: Rig) -> Result:
    """Tables at 1,000 evenly spaced lines a second, for latency."""
    # Longer rounds, so that a pause that comes now and then falls within most of them.
    options = ["--rate=1000", f"--seconds={2 * rig.seconds}"]
    target = Target(2, 1, lower_is_better=True)
    return _against_peers(rig, Workload(TABLES, options, target, key="p99_ms"))


def veiled(rig: Rig) -> Result:
    """Tables where every line is a veiled /rh under a hidden modifier, against chat."""
    rolls = [f"--say={request('/rh')}", '--count="type":"roll"']
    for seat in range(TABLES.size):
        rolls += step(f"*UH t{{room}}s{seat} +1", f"curse{seat}", lead=True)
    with ExitStack() as stack:
        chatting = _mcm_under_load(stack, rig, TABLES, CHAT, "say")
        rolling = _mcm_under_load(stack, rig, TABLES, rolls, "roll")
        result = Result(interleave(rig, {"/rh": rolling, "chat": chatting}, "/rh"), COLUMNS)
    result.compare("/rh against chat", "deliveries_per_s", "/rh", "chat", Target(0.6, 0.8))
    return result


def warm_up(generator: Load) -> None:
    remaining = float(WARM_UP_SECONDS)
    while remaining > 0:
        remaining -= generator.measure()["seconds"]


def _against_peers(rig: Rig, workload: Workload) -> Result:
    loaded: dict[str, Loaded] = {}
    with ExitStack() as stack:
        for name in rig.servers:
            if peer := PEER_SERVERS.get(name):
                server = stack.enter_context(listening(rig, name, peer.command))
                load = [*server.options, *workload.crowd.options, *peer.dialect, *workload.options]
                loaded[name] = stack.enter_context(connected(rig, name, load)), server.pid
            else:
                load = [*CHAT, *workload.options]
                loaded[name] = _mcm_under_load(stack, rig, workload.crowd, load, "say")
        if rig.before:
            load = [*CHAT, *workload.options]
            loaded["before"] = _mcm_under_load(stack, rig, workload.crowd, load, "say", rig.before)
        result = Result(interleave(rig, loaded, "mcm"), COLUMNS | LATENCY_COLUMNS)
    _check_sizes(result.readings)
    for name in (*PEER_SERVERS, "before"):
        label = f"{result.columns[workload.key]} against {name}"
        target = {"socketio": workload.target, "before": workload.against_before}.get(name)
        result.compare(label, workload.key, "mcm", name, target)
    for name, rounds in result.readings.items():
        if median(reading["gen_cpu"] for reading in rounds) > 0.9:
            result.notes.append(f"The generator was the limit for {name}, which may be faster.")
        elif workload.key == "deliveries_per_s" and median(r["server_cpu"] for r in rounds) < 0.7:
            result.notes.append(f"{name} got under 70% of its core: is the machine or disk busy?")
    return result


def _mcm_under_load(
    stack: ExitStack,
    rig: Rig,
    crowd: Crowd,
    load: Sequence[str],
    event_type: str,
    mcm: Path | None = None,
) -> Loaded:
    """Once the server and its load have ended, counts what was stored."""

    def check(failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            check_stored(site.url, event_type, generator.sent)

    site = Site(rig, crowd, mcm=mcm)
    stack.push(check)
    server = stack.enter_context(site.serving())
    options = [*server.options, *site.options, *TAKE_SEATS, *load]
    generator = stack.enter_context(connected(rig, "mcm", options))
    return generator, server.pid


def interleave(rig: Rig, loaded: Mapping[str, Loaded], to_profile: str) -> Readings:
    for generator, _ in loaded.values():
        warm_up(generator)
    readings: Readings = {name: [] for name in loaded}
    with profiled(rig, loaded[to_profile][1] if to_profile in loaded else 0):
        for name in rig.turns(list(loaded)):
            with _frozen([pid for other, (_, pid) in loaded.items() if other != name]):
                readings[name].append(loaded[name][0].measure())
    return readings


@contextmanager
def _frozen(pids: Sequence[int]) -> Iterator[None]:
    """The servers share a core, and one's background work must not count against another."""
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)
        time.sleep(SETTLE_SECONDS)


def _check_sizes(readings: Readings) -> None:
    if "mcm" not in readings:
        return
    ours = readings["mcm"][0]["frame_bytes"]
    for name in readings.keys() & PEER_SERVERS.keys():
        theirs = readings[name][0]["frame_bytes"] - PEER_SERVERS[name].envelope
        if not math.isclose(ours, theirs, rel_tol=SIZE_TOLERANCE):
            raise BenchmarkError(
                f"MCM's events have {ours} bytes and those of {name} have {theirs}. "
                "Give the events in benchmarks/peers the fields that MCM sends."
            )
