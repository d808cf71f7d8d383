"""Someone at the page in Firefox, with a real mouse and keyboard."""

import asyncio
import json
import os

from tests.browser.person import ECHO_SECONDS
from tests.support.waiting import until

ENTER = "\ue007"
CONTROLS = "button, summary, label.tick"
FIELDS = "input, textarea, select"

# Of those that a mouse can reach, the one with the shortest name that begins so.
_FIND = """(selector, name) => {
    const nameOf = (each) => (each.ariaLabel ?? (each.labels?.[0] ?? each).textContent).trim();
    const found = [...document.querySelectorAll(selector)]
        .filter((each) => nameOf(each).startsWith(name) && each.checkVisibility())
        .sort((a, b) => nameOf(a).length - nameOf(b).length);
    return found.find((each) => {
        each.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = each.getBoundingClientRect();
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        return !each.disabled && each.contains(onTop);
    });
}"""
_CLICK = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]


class Window:
    """It shares no storage with the others."""

    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    @classmethod
    async def open(cls, browser, url):
        user = await browser.ask("browser.createUserContext")
        made = await browser.ask("browsingContext.create", type="window", **user)
        window = cls(browser, made["context"])
        await window._ask("browsingContext.setViewport", viewport={"width": 1366, "height": 768})
        await window._ask("browsingContext.navigate", url=url, wait="complete")
        return window

    async def _ask(self, method, **params):
        return await self._browser.ask(method, context=self._context, **params)

    async def run(self, function, *arguments):
        """It gives a plain value or an element."""
        reply = await self._browser.ask(
            "script.evaluate",
            expression=f"({function})(...{json.dumps(arguments)})",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        result = reply["result"]
        return {"sharedId": result["sharedId"]} if "sharedId" in result else result.get("value")

    async def wait_for(self, function, *arguments):
        try:
            return await until(lambda: self.run(function, *arguments))
        except TimeoutError:
            shown = await self.run("() => document.body.innerText")
            raise AssertionError(f"Waited in vain for {arguments} in:\n{shown}") from None

    async def sees(self, words, place="#lines"):
        has = "(place, words) => document.querySelector(place)?.textContent.includes(words)"
        await self.wait_for(has, place, words)

    async def everything(self):
        return await self.run("() => document.documentElement.outerHTML")

    async def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        await self._ask("input.performActions", actions=[source])
        await self._ask("input.releaseActions")

    async def _move_to(self, selector, name, x=0, y=0):
        origin = {"type": "element", "element": await self.wait_for(_FIND, selector, name)}
        return {"type": "pointerMove", "origin": origin, "x": x, "y": y}

    async def press(self, name, place="body", *, times=1):
        """On purpose, so never as the second half of the press before."""
        await asyncio.sleep(ECHO_SECONDS)
        move = await self._move_to(f"{place} :is({CONTROLS})", name)
        await self._act("pointer", [move, *_CLICK * times])

    async def drag(self, selector, start, end):
        """The places are counted from its middle."""
        first, last = [await self._move_to(selector, "", *place) for place in (start, end)]
        await self._act("pointer", [first, _CLICK[0], last, _CLICK[1]])

    async def type(self, label, keys, place="body"):
        await self._act("pointer", [await self._move_to(f"{place} :is({FIELDS})", label), *_CLICK])
        await self.keys(keys)

    async def keys(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        await self._act("key", strokes)

    async def say(self, line):
        await self.type("Message", line + ENTER)

    async def choose_file(self, selector, path):
        element = await self.wait_for("(selector) => document.querySelector(selector)", selector)
        await self._ask("input.setFiles", element=element, files=[os.fspath(path)])

    async def reload(self):
        await self._ask("browsingContext.reload", wait="complete")
