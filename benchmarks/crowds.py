"""10,000 clients: what they cost while idle, and how fast they all come back."""

from dataclasses import replace
from pathlib import Path

from benchmarks.database import check_stored, newest_ids
from benchmarks.loadgen import Crowd, Reading, connected, measure_once
from benchmarks.profiling import profiled
from benchmarks.report import Figure, Readings, Result, Target
from benchmarks.rig import Rig
from benchmarks.servers import CHAT, PEER_SERVERS, SIGN_IN, TAKE_SEATS, Site, listening, step

CROWD = Crowd(rooms=2000, size=5)
PAGES = Crowd(rooms=200, size=5)
"""Fewer, since 1.0.0 takes minutes over 10,000 pages."""
MISSED_LINES = 5
MOST_STORMS = 3

# What each kind of client sends after its /resume. The terminal is such a program.
PROGRAM = ["/join r{room} since={value2}"]
PAGE = [
    "/rooms",
    "/join r{room} returning=on since={value2}",
    "/state follow=on",
    "/mcm:help",
    "/rooms",
    "",
    "/recap",
]
PAGE_OF_1_0_0 = ["/help", "/rooms", "/join r{room} since={value2}", "/state", "/rooms", ""]


def idle(rig: Rig) -> Result:
    """Resident memory for each of 10,000 idle signed-in connections, in rooms of 5."""
    columns = {
        "rss_kib_per_client": "KiB a connection",
        "rss_before_mib": "MiB before",
        "rss_mib": "MiB after",
    }
    result = Result({name: [_idle_reading(rig, name)] for name in rig.servers}, columns)
    if "mcm" in result.readings:
        each = result.readings["mcm"][0]["rss_kib_per_client"]
        target = Target(10, 7, lower_is_better=True)
        result.figures.append(Figure("memory a connection", each, " KiB", target))
    return result


def resume(rig: Rig) -> Result:
    """10,000 programs come back at once to a restarted server, each having missed 5 lines."""
    return _storms(rig, CROWD, PROGRAM, PROGRAM)


def resume_pages(rig: Rig) -> Result:
    """The same for 1,000 pages, which also fetch their rooms, panels and commands."""
    return _storms(rig, PAGES, PAGE, PAGE_OF_1_0_0)


def _storms(rig: Rig, crowd: Crowd, lines: list[str], lines_before: list[str]) -> Result:
    storms = {"mcm": _prepare_storm(rig, crowd, lines)}
    if rig.before:
        storms["before"] = _prepare_storm(rig, crowd, lines_before, rig.before)
    readings: Readings = {name: [] for name in storms}
    for name in replace(rig, rounds=min(rig.rounds, MOST_STORMS)).turns(list(storms)):
        site, options = storms[name]
        watching = rig if name == "mcm" else replace(rig, profile=None)
        with site.serving() as server, profiled(watching, server.pid):
            reading = measure_once(rig, name, [*server.options, *options])
        readings[name].append(reading | {"clients_per_s": len(site.tokens) / reading["seconds"]})
    columns = {
        "seconds": "s until all are back",
        "p50_ms": "p50 ms",
        "p99_ms": "p99 ms",
        "clients_per_s": "clients/s",
        "server_cpu": "server CPU",
        "rss_mib": "MiB after",
    }
    result = Result(readings, columns)
    target = Target(0.5, 0.2, lower_is_better=True)
    result.compare("time against before", "seconds", "mcm", "before", target)
    return result


def _prepare_storm(
    rig: Rig, crowd: Crowd, lines: list[str], mcm: Path | None = None
) -> tuple[Site, list[str]]:
    site = Site(rig, crowd, mcm=mcm)
    values = rig.new_folder() / "tokens-and-ids"
    values.write_text(_miss_lines(rig, site, crowd))
    steps = [word for number, line in enumerate(lines) for word in step(line, str(number))]
    storm = [f"--values={values}", f"--storm={MISSED_LINES}"]
    return site, [*crowd.options, *storm, *SIGN_IN, *steps]


def _idle_reading(rig: Rig, name: str) -> Reading:
    if peer := PEER_SERVERS.get(name):
        serving = listening(rig, name, peer.command)
        options = [*CROWD.options, *peer.dialect]
    else:
        site = Site(rig, CROWD)
        serving = site.serving()
        options = [*site.options, *TAKE_SEATS]
    with serving as server:
        return measure_once(rig, name, [*server.options, *options, "--idle", "--seconds=1"])


def _miss_lines(rig: Rig, site: Site, crowd: Crowd) -> str:
    """Fills the rooms. Returns a line for each client: its token and the last id that it saw."""
    with site.serving() as server:
        options = [*server.options, *site.options, *TAKE_SEATS, *CHAT, f"--lines={MISSED_LINES}"]
        with connected(rig, "mcm", options) as generator:
            generator.measure()
            seen = newest_ids(site.url)
            generator.measure()
    check_stored(site.url, "say", 2 * MISSED_LINES * crowd.rooms)
    return "".join(
        f"{token} {seen[f'r{number // crowd.size}']}\n" for number, token in enumerate(site.tokens)
    )
