"""The system's Firefox, which Playwright can't drive, over WebDriver BiDi."""

import asyncio
import itertools
import json
import os
import re
import shutil
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.support.needs import need
from tests.support.waiting import until

_NAMES = ("firefox-esr", "firefox")
# It has no business with any host but the test's server, which it reaches by number.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
    # With no screen it would say that it has no mouse. 6 is a fine pointer that can hover.
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
}


class FirefoxRefused(Exception):
    pass


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._numbers = itertools.count()
        self.faults = []
        """The errors of every window's scripts and console."""

    async def ask(self, method, **params):
        """One at a time."""
        number = next(self._numbers)
        await self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv())).get("id") != number:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        if message["type"] == "error":
            raise FirefoxRefused(f"{method}: {message['message']}")
        return message["result"]


@asynccontextmanager
async def firefox(folder):
    path = need(next(filter(None, map(shutil.which, _NAMES)), None), "Firefox")
    folder.mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items()]
    (folder / "user.js").write_text("\n".join(lines))
    output = folder / "output.txt"
    flags = ("--headless", "--no-remote", "--remote-debugging-port=0", "--profile", folder)
    with output.open("w") as file:
        process = await asyncio.create_subprocess_exec(
            path, *flags, stdout=file, stderr=file, env={**os.environ, "HOME": os.fspath(folder)}
        )
    try:
        listening = await until(lambda: re.search(r"listening on (ws://\S+)\n", output.read_text()))
        address = f"{listening[1]}/session"
        async with connect(address, max_size=None, ping_interval=None, proxy=None) as socket:
            browser = Firefox(socket)
            await browser.ask("session.new", capabilities={})
            await browser.ask("session.subscribe", events=["log.entryAdded"])
            yield browser
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
