"""`mcm export`."""

import argparse
import sys

from mcm.cli.options import Commands, add_command, opened
from mcm.core.model.events import Viewer, seen, view
from mcm.core.model.room import LOBBY
from mcm.core.model.threads import threads_in
from mcm.core.social.thread_access import find_thread
from mcm.store import log, rooms
from mcm.store.editing import looking
from mcm.transcripts.formats import FORMATS, format_named

BATCH = 1024


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", export)
    parser.add_argument("--room", default=LOBBY, help="the room (default: the lobby)")
    parser.add_argument(
        "--as",
        dest="member",
        metavar="NAME",
        help="this member's view, whispers and secrets included (default: the players' view)",
    )
    parser.add_argument("--thread", metavar="NAME", help="only this thread, or main")
    parser.add_argument("--format", default="text", help=f"{', '.join(FORMATS)} (default: text)")


def export(args: argparse.Namespace) -> None:
    """Print a room's whole log as text, Markdown, HTML or JSON."""
    kind = FORMATS[format_named(args.format)]
    with opened(args) as (database, world), database.reading() as connection:
        turn = looking(connection, world, args.room)
        room_id = rooms.id_of(connection, args.room) or 0
        member = turn.member_named(args.member) if args.member is not None else None
        threads, name = threads_in(turn.room), turn.room.name
        viewer = member.among(threads) if member else Viewer("", False, threads)
        thread = None if args.thread is None else find_thread(viewer, args.thread)
        transcript = kind(name, member.name if member else None)
        sys.stdout.write(transcript.opening())
        after, last, more = 0, 0, True
        while more:
            batch, more = log.read(connection, room_id, after, turn.room.last_id, BATCH)
            connection.rollback()  # A slow reader of the output must not hold a transaction open.
            for event in batch:
                is_wanted = args.thread is None or event.thread == (thread and thread.name)
                form = view(event, viewer) if is_wanted else None
                if form and (piece := transcript.entry(seen(name, event, form), last)):
                    sys.stdout.write(piece)
                    last = event.time
                after = event.id
        sys.stdout.write(transcript.closing())
    print(f"Exported {transcript.title}.", file=sys.stderr)
