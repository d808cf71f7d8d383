"""Remakes docs/images from one moment of a fight: python -m tests.browser.screenshots"""

import asyncio
import io
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.browser.tools import ROOT, chromium
from tests.browser.venue import PHONE, Venue

FOLDER = ROOT / "docs/images"
HEIGHT = 760
# Whenever the pictures are made, their lines show a time between eight and nine in the evening.
_HOURS_TO_EVENING = (20 - datetime.now(UTC).hour + 11) % 24 - 11
LOOK = {"device_scale_factor": 1.5, "timezone_id": f"Etc/GMT{-_HOURS_TO_EVENING:+}"}
DESK = LOOK | {"viewport": {"width": 1320, "height": HEIGHT}}
# Too narrow for the list of rooms, which leaves the rest larger in the README.
SCREEN = LOOK | {"viewport": {"width": 1100, "height": HEIGHT}}
HAND = PHONE | LOOK | {"viewport": {"width": 375, "height": HEIGHT}, "color_scheme": "dark"}

# Who sends what, and the dice that it gets. Without the curse, the last blow would hit.
SCENE = [
    ("gm", "*topic The Drowned Bell, Fridays at eight"),
    ("gm", "*set game 5e"),
    ("alice", "/char new Brakka str=18 dex=10 con=14 int=8 wis=12 cha=13 hp=28 ac=18 level=3"),
    ("alice", "/action add longsword attack=+6 damage=1d8+4[slashing]"),
    ("bob", "/char new Mira str=8 dex=14 con=12 int=17 wis=12 cha=10 hp=17 ac=12 level=3"),
    ("bob", '/action add "fire bolt" attack=+5 damage=1d10[fire] ranged'),
    ("gm", "*npc add goblin count=2"),
    ("gm", "*npc add wight"),
    ("gm", "*set veil.clamp on"),
    ("gm", '*mod Brakka attack worse 2 "cursed sword"'),
    ("gm", "*reveal goblin"),
    ("gm", "*fight start"),
    ("gm", "*place bob 18"),
    ("gm", "*place alice 14"),
    ("gm", "*place goblin 9"),
    ("gm", "*next", 3),
    ("bob", "/use fire bolt goblin1", 14, 5),
    ("bob", "/done"),
    ("gm", "*narrate Somewhere under the black water, a bell begins to ring."),
    ("gm", '*as "Goblin Chief" Leave the sword, and you may keep your boots.'),
    ("alice", "I like these boots *and* this sword."),
    ("alice", "/use longsword goblin2", 10),
    ("bob", "/me eyes that blade with some doubt"),
]

_HIDE_THE_CUT_LINE = """log => {
    const top = log.getBoundingClientRect().top;
    for (const line of document.getElementById("lines").children)
        if (line.getBoundingClientRect().top < top) line.style.visibility = "hidden";
}"""


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        async with chromium() as windows, Venue(windows, Path(scratch)) as venue:
            crypt = await venue.crypt()
            for seat, line, *dice in SCENE:
                venue.server.next_dice(*dice)
                await getattr(crypt, seat)(line)
            # Otherwise each page would open at its first unread line.
            newest = (await crypt.gm("/history 1"))["data"]["events"][-1]["id"]
            for client in crypt:
                await client(f"/read {newest}")

            gm = await venue.seated(crypt.gm, device=SCREEN)
            await gm.press("GM")
            await expect(gm.side).to_contain_text("cursed sword")
            await save(gm, "gm.png")
            await save(await venue.seated(crypt.alice, device=HAND), "phone.png")
            await save(await venue.seated(crypt.alice, device=DESK), "player.png")


async def save(person, name):
    await person.sees("some doubt")
    await person.page.get_by_role("log").evaluate(_HIDE_THE_CUT_LINE)
    await person.box.blur()
    await person.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(await person.page.screenshot())).convert("RGB")
    # The page has few colours, so a palette loses nothing that one sees and most of the bytes.
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
