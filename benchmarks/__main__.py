"""Measures MCM beside the relays that one would otherwise build on."""

import argparse
import json
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Collection
from dataclasses import asdict
from pathlib import Path

from benchmarks import crowds, growth, machine, nodes, toolchain, traffic
from benchmarks.action import action
from benchmarks.crowded import crowded
from benchmarks.library import library
from benchmarks.maps import maps
from benchmarks.moving import moving
from benchmarks.play.measure import play
from benchmarks.report import Result, print_result, print_summary
from benchmarks.rig import BenchmarkError, Rig
from benchmarks.servers import PEER_SERVERS
from benchmarks.threads import threads
from benchmarks.worst.games import games
from benchmarks.worst.measure import worst

WITH_PEERS = [traffic.tables, traffic.busy, traffic.hall, traffic.steady, crowds.idle]
MCM_ALONE = [
    play,
    traffic.veiled,
    growth.growth,
    threads,
    moving,
    crowds.resume,
    crowds.resume_pages,
    nodes.nodes,
    worst,
    action,
    crowded,
    games,
    library,
    maps,
]
MEASURES: dict[str, Callable[[Rig], Result]] = {m.__name__: m for m in WITH_PEERS + MCM_ALONE}
PROFILABLE = [
    "tables",
    "busy",
    "hall",
    "steady",
    "play",
    "veiled",
    "resume",
    "resume_pages",
    "nodes",
]
SERVERS = ["mcm", *PEER_SERVERS]


def names_from(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = [name.strip() for name in text.lower().split(",")]
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(known)}")
        return list(dict.fromkeys(names))

    return parse


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:13}{measure.__doc__}" for name, measure in MEASURES.items())
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog=f"measures:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--only", type=names_from(MEASURES), metavar="A,B", help="measures to take (all)")
    add("--skip", type=names_from(MEASURES), metavar="A,B", default=[], help="measures to omit")
    add("--servers", type=names_from(SERVERS), metavar="A,B", help=f"({','.join(SERVERS)})")
    add("--before", type=Path, metavar="MCM", help="another version's mcm command, to compare")
    add("--rounds", type=int, default=5, metavar="N", help="turns for each server (5)")
    add("--seconds", type=float, default=1, metavar="S", help="length of a turn (1)")
    add("--json", type=Path, metavar="FILE", help="also write every reading and figure here")
    add("--profile", type=Path, metavar="FILE", help="profile MCM: text, or by name .svg or .json")
    add("--folder", type=Path, default=Path("/var/tmp"), help="for the databases (/var/tmp)")
    chosen = parser.parse_args()

    chosen.servers = chosen.servers or (["mcm"] if chosen.profile else SERVERS)
    chosen.only = [
        name
        for name in chosen.only or MEASURES
        if name not in chosen.skip and ("mcm" in chosen.servers or MEASURES[name] in WITH_PEERS)
    ]
    if not chosen.only:
        parser.error("no measure is left to take")
    if not (1 <= chosen.rounds <= 100 and 0.1 <= chosen.seconds <= 60):
        parser.error("--rounds runs from 1 to 100, and --seconds from 0.1 to 60")
    if chosen.profile and (len(chosen.only) > 1 or chosen.only[0] not in PROFILABLE):
        parser.error(f"--profile needs --only with one of {', '.join(PROFILABLE)}")
    if chosen.profile and chosen.servers != ["mcm"]:
        parser.error("--profile runs MCM alone: leave out --servers")
    for file in filter(None, [chosen.json, chosen.profile]):
        if not file.parent.is_dir():
            parser.error(f"there is no folder {file.parent}")
    if not chosen.folder.is_dir():
        parser.error(f"there is no folder {chosen.folder}")
    return chosen


def prepare(chosen: argparse.Namespace) -> None:
    machine.raise_file_limit()
    toolchain.build_loadgen()
    if any(MEASURES[name] in WITH_PEERS for name in chosen.only):
        if {"socketio", "ws"} & set(chosen.servers):
            toolchain.install_node_peers()
        if "python-socketio" in chosen.servers:
            toolchain.require_modules("socketio", "aiohttp")


def take_measures(chosen: argparse.Namespace, folder: Path) -> bool:
    """Returns whether every check passed. A figure short of its target is no failed check."""
    described = machine.describe(folder)
    print("; ".join(f"{name}: {value}" for name, value in described.items()))
    print(f"Medians of {chosen.rounds} rounds of {chosen.seconds:g} s")
    server_core, generator_core = machine.claim_cores()
    rig = Rig(
        servers=tuple(chosen.servers),
        rounds=chosen.rounds,
        seconds=chosen.seconds,
        folder=folder,
        server_core=server_core,
        generator_core=generator_core,
        profile=chosen.profile,
        before=chosen.before,
    )
    results: dict[str, Result] = {}
    failures: dict[str, str] = {}
    for name in chosen.only:
        print(f"\n{name}: {MEASURES[name].__doc__}", flush=True)
        began = time.monotonic()
        try:
            results[name] = MEASURES[name](rig)
        except BenchmarkError as error:
            failures[name] = str(error)
            print(f"  FAILED. {error}")
        else:
            print_result(results[name])
            print(f"  Checks passed; took {time.monotonic() - began:.0f} s.")
    print_summary(results)
    if chosen.json:
        record = {
            "machine": described,
            "rounds": rig.rounds,
            "seconds": rig.seconds,
            "measures": {name: asdict(result) for name, result in results.items()},
            "failures": failures,
        }
        chosen.json.write_text(json.dumps(record, indent=2) + "\n")
    if failures:
        print(f"\nFailed: {', '.join(failures)}", file=sys.stderr)
    return not failures


def main() -> int:
    chosen = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no server outlives us
    try:
        prepare(chosen)
        with tempfile.TemporaryDirectory(prefix="mcm-bench-", dir=chosen.folder) as folder:
            return 0 if take_measures(chosen, Path(folder).resolve()) else 1
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
