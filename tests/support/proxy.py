"""The shipped Caddyfile, run for real in front of some nodes."""

import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.clients import Reachable
from tests.support.needs import need
from tests.support.postgres import free_port
from tests.support.waiting import until, until_health

ROOT = Path(__file__).parents[2]


class Proxy(Reachable):
    """Caddy with its own authority, for a loopback address: it asks nobody for a certificate."""

    def __init__(self, nodes, folder, scheme):
        super().__init__()
        self.url = f"{scheme}://127.0.0.1:{free_port()}"
        self.trust = None
        self.authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        self.process = subprocess.Popen(
            [need(shutil.which("caddy"), "Caddy"), "run", "--config", ROOT / "deploy/Caddyfile"],
            env={
                "MCM_SITE": self.url.replace("ws", "http", 1),
                "MCM_NODES": " ".join(node.url.removeprefix("ws://") for node in nodes),
                "MCM_BIND": "127.0.0.1",
                "MCM_HTTP_PORT": str(free_port()),
                **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            },
        )

    async def connect(self, **options):
        return await super().connect(ssl=self.trust, **options)

    async def ready(self):
        if self.url.startswith("wss"):
            await until(lambda: self.authority.exists() and self.authority.stat().st_size)
            self.trust = ssl.create_default_context(cafile=self.authority)
        await until_health(self, 200, self.trust)


@asynccontextmanager
async def proxy_for(nodes, folder, scheme="wss"):
    proxy = Proxy(nodes, folder, scheme)
    try:
        await proxy.ready()
        yield proxy
    finally:
        proxy.hang_up()
        proxy.process.kill()
        proxy.process.wait()


def seats_on(node, room):
    """Who has a connection to this room on a node of this process."""
    rooms = [live for live in node.hub.rooms.by_id.values() if live.name == room]
    return sorted(each.name for live in rooms for each in live.subscriptions)


async def until_gathered(node, room):
    """Until the node has heard that the room's last player has left the others."""
    live = await node.hub.rooms.get(room)
    await until(lambda: not node.hub.presence.is_shared(live.id))


async def node_for(room, proxy, nodes):
    """Where the proxy sends this hint. None, if that is not one of these nodes."""
    before = {node: set(node.hub._sessions) for node in nodes}
    client = await proxy.json(hint=room)
    found = [
        node
        for node in nodes
        if any(each.outlet.hint == room for each in node.hub._sessions - before[node])
    ]
    await client.socket.close()
    return found[0] if found else None


async def room_on(node, proxy, nodes):
    """A name for a room that the proxy sends to this one of the nodes."""
    for number in range(100):
        if await node_for(f"table{number}", proxy, nodes) is node:
            return f"table{number}"
    raise AssertionError("the proxy gives that node no rooms")
