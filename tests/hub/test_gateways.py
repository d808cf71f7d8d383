"""The hub knows no transport: here a room is played through a gateway that has no socket."""

import asyncio
import json

import pytest

from mcm.hub.gateway import Closing
from mcm.hub.wire import Format
from tests.support.clients import PASSWORD
from tests.support.waiting import until

TEXT, JSON = (Format(lambda message: message + b"\0", for_programs=each) for each in (False, True))


class MemoryOutlet:
    def __init__(self, hub, format):
        self.format, self.is_open, self.backlogged = format, True, False
        self.heard, self.closed_because, self.has_ended = [], None, False
        self.inlet = hub.admit(self, "memory")

    def send(self, messages):
        self.heard += messages.decode().split("\0")[:-1]

    async def drain(self):
        pass

    def ask_for_proof(self, event_id):
        asyncio.get_running_loop().call_soon(self.inlet.on_proof, event_id)

    def hold(self):
        pass

    release = hold

    def close(self, why):
        self.is_open, self.closed_because = False, why
        asyncio.get_running_loop().call_soon(self.inlet.advance)

    def on_ended(self):
        self.has_ended = True

    async def play(self, *lines, until_heard):
        for line in lines:
            is_json = self.format.for_programs
            self.inlet.receive((json.dumps({"line": line}) if is_json else line).encode())
        await until(lambda: any(until_heard in message for message in self.heard))


@pytest.fixture
def database(sqlite):
    return sqlite


async def test_a_room_is_shared_by_two_gateways(server, crypt):
    carol, dan = MemoryOutlet(server.hub, TEXT), MemoryOutlet(server.hub, JSON)
    await carol.play(f"/register carol {PASSWORD}", "/join crypt", until_heard="You are in crypt")
    await dan.play(f"/register dan {PASSWORD}", "/join crypt", until_heard="You are in crypt")
    await crypt.gm('*mod carol save worse 2 "cursed ring"')
    await crypt.gm.news()
    server.next_dice(10)
    await carol.play("/rv 1d20 save", until_heard="veiled")
    line = "[roll] carol rolls 1d20 veiled (save): 8"
    assert carol.heard[-1] == json.loads(dan.heard[-1])["text"] == line
    assert await crypt.gm.heard() == [f"{line}\n[secret] d20 10, hidden -2 (cursed ring -2)"]
    assert "cursed" not in "".join(carol.heard + dan.heard)


async def test_proof_of_arrival_moves_a_read_mark_and_a_stop_closes_the_outlet(server, crypt):
    bob = MemoryOutlet(server.hub, TEXT)
    await bob.play(f"/resume {crypt.bob.token}", until_heard="You are in crypt")
    await crypt.gm("The door opens.")
    await bob.play(until_heard="The door opens.")
    assert (await crypt.bob("/rooms"))["data"]["rooms"][0]["unread"] == 0
    await server.stop()
    assert (bob.closed_because, bob.has_ended) == (Closing.STOPPING, True)
