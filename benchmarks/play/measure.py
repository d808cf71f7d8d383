"""Actions a second at many tables, against 1.0.0 with its own page's traffic."""

import asyncio
import time
from collections.abc import Awaitable, Iterable
from contextlib import ExitStack

import psutil
import uvloop

from benchmarks.database import count_events
from benchmarks.loadgen import Crowd, Reading
from benchmarks.play.pages import FirstRelease, Page, Today
from benchmarks.play.script import one_round
from benchmarks.play.table import Table
from benchmarks.report import Result, Target
from benchmarks.rig import BenchmarkError, Rig, run
from benchmarks.servers import Server, Site
from benchmarks.traffic import Loaded, interleave

CROWD = Crowd(rooms=100, size=6)
PATIENCE_SECONDS = 60
COLUMNS = {
    "actions_per_s": "actions/s",
    "requests": "requests each",
    "kib": "KiB each",
    "server_ms": "server's ms each",
    "server_cpu": "server CPU",
    "gen_cpu": "generator CPU",
}


def play(rig: Rig) -> Result:
    """100 tables of 6 in a fight, whose clients send what the page sends."""
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner(loop_factory=uvloop.new_event_loop))
        loaded = {"mcm": _fighting(stack, runner, Site(rig, CROWD), Today)}
        if rig.before:
            site = Site(rig, CROWD, mcm=rig.before)
            page = FirstRelease if run([rig.before, "--version"]).split()[-1] == "1.0.0" else Today
            loaded["before"] = _fighting(stack, runner, site, page)
        result = Result(interleave(rig, loaded, "mcm"), COLUMNS)
    result.compare("actions/s against before", "actions_per_s", "mcm", "before", Target(3, 5))
    result.compare("CPU an action, before against now", "server_ms", "before", "mcm")
    for name, rounds in result.readings.items():
        if max(reading["gen_cpu"] for reading in rounds) > 0.9:
            result.notes.append(f"The generator was the limit for {name}, which may be faster.")
    return result


class Fights:
    """One server's tables, which play for a while each time that they are asked."""

    def __init__(
        self, runner: asyncio.Runner, site: Site, server: Server, page: type[Page]
    ) -> None:
        self._runner, self._site = runner, site
        self._server = psutil.Process(server.pid)
        self._tables = [
            Table(f"r{room}", _of_table(room, CROWD.names), page, server.port)
            for room in range(CROWD.rooms)
        ]
        self._actions = self._stored_at_first = 0

    def set_up(self) -> None:
        """Leaves the tables at different points of a round, so that any moment has its mix."""
        deeds = len(list(one_round(CROWD.names[1 : CROWD.size])))

        async def begin(number: int, table: Table) -> None:
            for _ in range(number * deeds // CROWD.rooms):
                await table.act()

        tables, tokens = list(enumerate(self._tables)), self._site.tokens
        self._run(table.set_up(_of_table(number, tokens)) for number, table in tables)
        self._stored_at_first = count_events(self._site.url)
        self._run(begin(number, table) for number, table in tables)

    def measure(self) -> Reading:
        seconds = 2 * self._site.rig.seconds  # A slow server's tables get a few deeds each.
        end = time.perf_counter() + seconds

        async def keep_playing(table: Table) -> None:
            while time.perf_counter() < end:
                await table.act()
                self._actions += 1

        before = self._totals()
        self._run(map(keep_playing, self._tables), seconds)
        spent = {name: total - before[name] for name, total in self._totals().items()}
        return {
            "seconds": spent["seconds"],
            "actions_per_s": spent["actions"] / spent["seconds"],
            "requests": spent["requests"] / spent["actions"],
            "kib": spent["bytes"] / spent["actions"] / 1024,
            "server_ms": 1000 * spent["server"] / spent["actions"],
            "server_cpu": spent["server"] / spent["seconds"],
            "gen_cpu": spent["generator"] / spent["seconds"],
        }

    def close(self) -> None:
        for table in self._tables:
            for seat in table.seats:
                seat.close()

    def check_stored(self) -> None:
        shown = sum(table.shown for table in self._tables)
        stored = count_events(self._site.url) - self._stored_at_first
        if stored != shown:
            raise BenchmarkError(f"The GMs got {shown} events, but {stored} were stored.")

    def _totals(self) -> Reading:
        seats = [seat for table in self._tables for seat in table.seats]
        return {
            "seconds": time.perf_counter(),
            "actions": self._actions,
            "requests": sum(seat.asked for seat in seats),
            "bytes": sum(seat.bytes for seat in seats),
            "server": sum(self._server.cpu_times()[:2]),
            "generator": time.process_time(),
        }

    def _run(self, work: Iterable[Awaitable[None]], seconds: float = 0) -> None:
        async def all_of_it() -> None:
            await asyncio.wait_for(asyncio.gather(*work), seconds + PATIENCE_SECONDS)

        try:
            self._runner.run(all_of_it())
        except TimeoutError:
            raise BenchmarkError("An event or an answer never came.") from None


def _of_table(number: int, everyones: list[str]) -> list[str]:
    return everyones[number * CROWD.size :][: CROWD.size]


def _fighting(stack: ExitStack, runner: asyncio.Runner, site: Site, page: type[Page]) -> Loaded:
    """Once the server has been killed, counts what it stored."""

    def check(failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            fights.check_stored()

    stack.push(check)
    server = stack.enter_context(site.serving())
    fights = Fights(runner, site, server, page)
    fights.set_up()
    stack.callback(fights.close)
    return fights, server.pid
