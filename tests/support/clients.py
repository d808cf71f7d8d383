"""Test clients on real sockets. They never sleep: they wait for replies."""

import asyncio
import itertools
import json
from typing import NamedTuple

from websockets.asyncio.client import connect

from tests.support.frames import watch

PASSWORD = "a long password"
PATIENCE = 30


class JsonClient:
    """`await client(line)` returns the `ok`; events that came before it are in `events`."""

    def __init__(self, socket):
        self.socket = socket
        self.events = []
        self.frames = []
        """Every frame as it came, replies too."""
        self.name = self.token = None
        self._refs = itertools.count()

    async def receive(self):
        frame = await asyncio.wait_for(self.socket.recv(), PATIENCE)
        self.frames.append(frame)
        watch.check(frame.encode())
        message = json.loads(frame)
        if message["type"] not in ("ok", "error"):
            self.events.append(message)
        return message

    async def send(self, line, **fields):
        """Send without waiting, and return the ref."""
        ref = f"r{next(self._refs)}"
        await self.socket.send(json.dumps({"line": line, "ref": ref, **fields}))
        return ref

    async def reply_to(self, ref):
        return await self.until(lambda message: message.get("ref") == ref)

    async def until(self, wanted):
        while not wanted(message := await self.receive()):
            pass
        return message

    async def attempt(self, line, **fields):
        """The reply, be it `ok` or `error`."""
        return await self.reply_to(await self.send(line, **fields))

    async def __call__(self, line, **fields):
        reply = await self.attempt(line, **fields)
        assert reply["type"] == "ok", (line, reply)
        return reply

    async def refused(self, line, code=None, **fields):
        reply = await self.attempt(line, **fields)
        assert reply["type"] == "error", (line, reply)
        assert code in (None, reply["code"]), (line, reply)
        return reply

    async def news(self):
        """The stored events since the last call, including all that is committed by now."""
        await self.attempt("/read 0")
        events, self.events = self.events, []
        return [event for event in events if "id" in event]

    async def heard(self):
        return [event["text"] for event in await self.news()]


class TextClient:
    """`await client(line)` returns all that arrived up to and including the line's answer."""

    _SYNC = "/help logout"

    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    async def receive(self):
        self.frames.append(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        return self.frames[-1]

    async def __call__(self, *lines):
        for line in (*lines, self._SYNC):
            await self.socket.send(line)
        heard = []
        while not (frame := await self.receive()).startswith("[info] /logout\n"):
            heard.append(frame)
        return heard


class Crypt(NamedTuple):
    gm: JsonClient
    alice: JsonClient
    bob: JsonClient


class Reachable:
    """Ways to connect to the server at `url`."""

    url: str

    def __init__(self):
        self.sockets = []

    async def connect(self, hint=None, **options):
        options = {"max_size": None, "max_queue": None, "proxy": None, "close_timeout": 1} | options
        url = self.url if hint is None else f"{self.url}/?room={hint}"
        self.sockets.append(await connect(url, **options))
        return self.sockets[-1]

    async def json(self, **options):
        client = JsonClient(await self.connect(subprotocols=["mcm.v1"], **options))
        assert (await client.receive())["type"] == "hello"
        client.events.clear()
        return client

    async def text(self, **options):
        client = TextClient(await self.connect(**options))
        await client.receive()
        return client

    async def player(self, name, room=None, **options):
        """A new account, signed in over JSON."""
        client = await self.json(**options)
        client.name = name
        client.token = (await client(f"/register {name} {PASSWORD}"))["data"]["token"]
        if room:
            await client(f"/join {room}")
        return client

    async def again(self, earlier, join=None):
        """Another connection of the same sign-in. `join` is what follows /join."""
        client = await self.json()
        client.name, client.token = earlier.name, earlier.token
        await client(f"/resume {earlier.token}")
        if join:
            await client(f"/join {join}")
        return client

    async def crypt(self):
        gm = await self.player("gm")
        await gm("/create crypt")
        crypt = Crypt(gm, await self.player("alice", "crypt"), await self.player("bob", "crypt"))
        for client in crypt:
            await client.news()
        return crypt

    def hang_up(self):
        for socket in self.sockets:
            socket.transport.abort()
