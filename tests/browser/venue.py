"""A real server, and people who come to it with browsers of their own."""

import os
from contextlib import AsyncExitStack

from playwright.async_api import expect

from tests.browser.person import Person
from tests.browser.relay import Relay
from tests.support.hubs import Hubs

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}

_START_AFRESH = """kept => {
    localStorage.clear();
    sessionStorage.clear();
    for (const [name, value] of Object.entries(kept))
        if (value) localStorage[`mcm.${name}`] = JSON.stringify(value);
}"""


class Venue(AsyncExitStack):
    def __init__(self, windows, folder):
        super().__init__()
        self.windows = windows
        self.database = os.fspath(folder / "accounts.sqlite")
        self.people = []

    async def open(self, **config):
        hubs = await self.enter_async_context(Hubs())
        self.server = await hubs.start(self.database, **config)
        self.port = int(self.server.url.rpartition(":")[2])
        for person in self.people:
            person.network.server_port = self.port
        return self.server

    async def crypt(self, **config):
        """gm, alice and bob in a room, on plain connections."""
        return await (await self.open(**config)).crypt()

    async def visitor(
        self, fragment="", *, device=DESKTOP, token=None, fake_clock=False, kept=(), simple=False
    ):
        """Unless `simple`, they have pressed More tools on an earlier visit."""
        network = await Relay(self.port).start()
        self.push_async_callback(network.stop)
        page = await self.enter_async_context(self.windows.borrow(device, fake_clock=fake_clock))
        await page.goto(network.url + "icon.svg")
        await page.evaluate(_START_AFRESH, {"more-tools": not simple, **dict(kept, token=token)})
        person = Person(page, network)
        self.callback(person.stop_listening)
        self.people.append(person)
        await page.goto(network.url + fragment)
        return person

    async def new_tab(self, person, fragment=""):
        """Another tab of the same browser."""
        page = await person.page.context.new_page()
        self.push_async_callback(page.close)
        tab = Person(page, person.network)
        self.people.append(tab)
        await page.goto(person.network.url + fragment)
        return tab

    async def seated(self, client, *, new_to_notices=False, **options):
        """A browser that is signed in as `client` is, and in the crypt."""
        kept = {} if new_to_notices else {f"notices.offer.{client.name}": "made"}
        person = await self.visitor("#join=crypt", token=client.token, kept=kept, **options)
        await expect(person.box).to_be_visible()
        return person
