"""Caddy on loopback, with the Caddyfile that the Compose file uses but with no TLS."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from benchmarks.rig import HERE, Rig, free_port, spawn
from benchmarks.servers import Server
from benchmarks.toolchain import find_program

CADDYFILE = HERE.parent / "deploy" / "Caddyfile"


@contextmanager
def proxy_for(rig: Rig, nodes: Sequence[Server]) -> Iterator[Server]:
    """It shares the generator's core."""
    caddy = find_program("caddy", "install Caddy, or pass `--skip nodes`")
    port, folder = free_port(), rig.new_folder()
    settings = {
        "MCM_SITE": f"http://127.0.0.1:{port}",
        "MCM_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        "MCM_BIND": "127.0.0.1",
        "MCM_HTTP_PORT": port,
        "XDG_DATA_HOME": folder,
        "XDG_CONFIG_HOME": folder,
    }
    assigned = [f"{name}={value}" for name, value in settings.items()]
    command = ["env", *assigned, caddy, "run", "--config", str(CADDYFILE)]
    with spawn(rig, "Caddy", command, rig.generator_core) as child:
        while not _is_listening(port):
            if child.process.poll() is not None:
                child.read_line()  # It raises, with the log.
            time.sleep(0.05)
        yield Server(child.process.pid, port)


def _is_listening(port: int) -> bool:
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
