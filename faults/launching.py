"""Starts a node's process. Nearly all of a start is Python's imports, so a restart spares them.

It is forked from a process that has imported MCM's modules and has done nothing else: it has
opened no database, and holds no room, thread or connection.
"""

import gc
import multiprocessing
import os
import socket
import sys
from importlib.metadata import entry_points
from multiprocessing.process import BaseProcess

from faults.plants import plant_in_code

_MODULES = [
    "faults.launching",
    "mcm.cli.main",
    "mcm.cli.serve",
    # A node imports these when it first needs them.
    "alembic.command",
    "anyio._backends._asyncio",
    "httpcore",
    "mcm.gateways.notify.posting",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvloop",
    *(each.module for each in entry_points(group="mcm.personalities")),
]


def launch(
    arguments: tuple[str, ...], out: socket.socket, log: str, plants: tuple[str, ...], *, cold: bool
) -> BaseProcess:
    """If `cold`, as a host does it: with a new interpreter."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(_MODULES)
    process = forks.Process(target=_serve, args=(arguments, out, log, plants, cold), daemon=True)
    process.start()
    return process


def _serve(
    arguments: tuple[str, ...], out: socket.socket, log: str, plants: tuple[str, ...], cold: bool
) -> None:
    os.dup2(out.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    if cold:
        os.execv(sys.executable, [sys.executable, "-m", "mcm", *arguments])
    from mcm.cli.main import main

    # The old one still takes itself for the file or terminal that it was opened on.
    sys.stdout = os.fdopen(1, "w", closefd=False)
    gc.freeze()  # Or the first collection would copy every page that the fork shares.
    plant_in_code(plants)
    sys.exit(main(list(arguments)))
