"""`mcm library`."""

import argparse
import json
import sys
from pathlib import Path

from mcm.cli.options import Commands, add_command, add_group, opened, read_file
from mcm.cli.progress import progress_bar
from mcm.core.model.errors import Refusal
from mcm.core.model.text import clean
from mcm.personalities import statblocks
from mcm.personalities.statblocks.reports import reading_as_data, reading_in_words, remarks_on

LARGEST_FILE = 64 * 1024 * 1024
LONGEST_NAME = 60
LONGEST_CREDIT = 500


def register(commands: Commands) -> None:
    actions = add_group(commands, "library", "Give monsters and spells to every room.")
    parser = add_command(actions, "add", add)
    parser.add_argument(
        "file", metavar="FILE", help="stat blocks or JSON; - for standard input; or the word srd"
    )
    parser.add_argument("--name", help="what to call this source (the file's name)")
    parser.add_argument("--credit", default="", help="whose it is, to be shown by /library")
    parser = add_command(actions, "check", check, database=False)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a list for programs")
    add_command(actions, "list", list_sources)
    add_command(actions, "remove", remove).add_argument("source", metavar="SOURCE")


def add(args: argparse.Namespace) -> None:
    """Add a file's monsters and spells, or download 5e's System Reference Document."""
    from mcm.server.library import srd, stocking  # SQLAlchemy is slow to load for a mere check.

    name = _one_line(args.name or Path(args.file).stem, LONGEST_NAME, "--name")
    credit = _one_line(args.credit, LONGEST_CREDIT, "--credit")
    if args.file.lower() == srd.NAME:
        with progress_bar("Downloading") as progress:
            shelves = srd.fetch(progress)
        name = name if args.name else srd.NAME
        credit, remarks = credit or srd.CREDIT, [srd.CREDIT]
    else:
        reading = _read(args.file)
        name = "pasted" if name in ("", "-") else name
        shelves, remarks = stocking.shelves_of([reading]), remarks_on(reading)
    with opened(args, create=True) as (database, world), database.writing() as connection:
        done = stocking.stock(connection, world.limits, name, credit, shelves)
    print(clean("\n".join([done, *remarks])))


def check(args: argparse.Namespace) -> None:
    """Print what a file's monsters and spells are read as. Nothing is kept."""
    reading = _read(args.file)
    if args.json:
        print(json.dumps(reading_as_data(reading), ensure_ascii=False, indent=1))
        sys.stderr.write("".join(f"{each}\n" for each in reading.remarks))
    else:
        print(clean(reading_in_words(reading)))


def list_sources(args: argparse.Namespace) -> None:
    """List the library's sources. Of two monsters with one name, the lower source's counts."""
    from mcm.server.library import stocking
    from mcm.store import library

    with opened(args) as (database, _), database.reading() as connection:
        print(stocking.in_words(library.sources(connection)))


def remove(args: argparse.Namespace) -> None:
    """Take a source's monsters and spells out of the library."""
    from mcm.server.library import stocking

    with opened(args) as (database, _), database.writing() as connection:
        print(stocking.take_out(connection, args.source))


def _read(file: str) -> statblocks.Reading:
    text = read_file(file, LARGEST_FILE)
    try:
        return statblocks.read_file(text)
    except Refusal as refusal:
        raise Refusal(f"{file}: {refusal.text}") from None


def _one_line(words: str, longest: int, option: str) -> str:
    line = " ".join(clean(words).split())
    if len(line) > longest:
        raise Refusal(f"Give a {option} of at most {longest} characters.")
    return line
