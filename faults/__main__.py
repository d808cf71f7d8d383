"""`python -m faults`: exits with 1 if any promise was broken."""

import argparse
import asyncio
import signal
import sys
import time
from itertools import cycle, islice

from faults.bad_clients import PESTS, endure
from faults.mishaps import KILLS, MISHAPS, Mishap
from faults.plants import PLANTS
from faults.run import run
from tests.support.postgres import postgres_folder

PARTS = ("mixed", "kills", "pests")
MOST_SHOWN = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m faults", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--engine", choices=list(MISHAPS), help="one engine, instead of both")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3, help="of each mishap (%(default)s)")
    parser.add_argument("--kills", type=int, default=200, help="on each engine (%(default)s)")
    parser.add_argument(
        "--plant", action="append", choices=PLANTS, help="break SQLite's server on purpose"
    )
    args = parser.parse_args()
    parts = [args.only] if args.only else ["mixed"] if args.plant else PARTS
    engines = ["sqlite"] if args.plant else [args.engine] if args.engine else list(MISHAPS)
    if "postgresql" in engines and parts != ["pests"] and not postgres_folder():
        parser.error("PostgreSQL is not installed. Install it, or give --engine sqlite")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server is left behind.
    passed = []
    for part in parts:
        if part == "pests":
            passed.append(_pests())
            continue
        for engine in engines:
            kills = list(islice(cycle(KILLS), args.kills))
            mishaps = MISHAPS[engine] * args.rounds if part == "mixed" else kills
            passed.append(_mishaps(engine, mishaps, args.seed, args.plant or []))
    return int(not all(passed))


def _mishaps(engine: str, mishaps: list[Mishap], seed: int, plants: list[str]) -> bool:
    print(f"{engine}: {len(mishaps)} mishaps, seed {seed}", flush=True)
    started = time.monotonic()
    outcome = asyncio.run(run(engine, mishaps, seed, *plants))
    weather = outcome.weather
    counts = ", ".join(f"{name} {count:,}" for name, count in sorted(weather.counts.items()))
    print(f"  {time.monotonic() - started:.0f} s: {counts}")
    for kind, count in sorted(weather.cut_by_kills.items()):
        stored = weather.stored_unanswered[kind]
        print(f"  in flight at a kill: {kind} {count:,}, of which {stored:,} proved to be stored")
    return _verdict(outcome.findings)


def _pests() -> bool:
    findings = []
    for name in PESTS:
        result = asyncio.run(endure(name))
        print(f"{name}: {result}", flush=True)
        findings += result.findings
    return _verdict(findings)


def _verdict(findings: list[str]) -> bool:
    for finding in findings[:MOST_SHOWN]:
        print(f"  {finding}")
    print(f"  FAILED, with {len(findings)} findings" if findings else "  passed", flush=True)
    return not findings


if __name__ == "__main__":
    sys.exit(main())
