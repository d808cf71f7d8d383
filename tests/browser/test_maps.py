"""A GM at a desk paints the fog, and a player on a phone explores."""

import re
from urllib.parse import unquote

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.venue import PHONE
from tests.support.pictures import saved, upload

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZE, GREEN = (4000, 3000), (40, 200, 80)
SHADE = """(canvas, [x, y]) => {
    const density = canvas.width / canvas.clientWidth;
    const [, green] = canvas.getContext("2d").getImageData(x * density, y * density, 1, 1).data;
    return green > 170 ? "open" : green > 60 ? "veiled" : "covered";
}"""


class Viewer:
    """Places are in the picture's pixels, and hold while the whole map is in view."""

    def __init__(self, person):
        self.person, self.page, self.tiles = person, person.page, []
        self.view = person.page.get_by_role("application", name="The map")

    def note(self, request):
        self.tiles += re.findall(r"part=(\d,\d+,\d+)", unquote(request.url))

    async def spot(self, x, y):
        box = await self.view.bounding_box()
        scale = min(box["width"] / SIZE[0], box["height"] / SIZE[1])
        return (
            box["x"] + box["width"] / 2 + (x - SIZE[0] / 2) * scale,
            box["y"] + box["height"] / 2 + (y - SIZE[1] / 2) * scale,
        )

    async def drag(self, first, *others):
        await self.page.mouse.move(*await self.spot(*first))
        await self.page.mouse.down()
        for place in others:
            await self.page.mouse.move(*await self.spot(*place), steps=3)
        await self.page.mouse.up()

    async def touch(self, *moments):
        """Each moment has a place for each finger."""
        session = await self.page.context.new_cdp_session(self.page)
        spots = [[await self.spot(*place) for place in moment] for moment in moments]
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*spots, []], strict=True):
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await session.detach()

    async def shows(self, shade, *place):
        await expect(self.view).to_have_attribute("aria-busy", "false")
        (x, y), box = await self.spot(*place), await self.view.bounding_box()
        at = [x - box["x"], y - box["y"]]
        ready = f"(at) => ({SHADE})(document.querySelector('#map canvas'), at) === '{shade}'"
        await self.page.wait_for_function(ready, arg=at)
        await expect(self.view).to_have_attribute("aria-busy", "false")

    def marker(self, name):
        return self.view.get_by_label(re.compile(f"^{name}, at"))

    async def place_of(self, name, near):
        """It waits for that hundred of pixels."""
        x, y = (f"{each // 100}\\d\\d" for each in near)
        await expect(self.marker(name)).to_have_attribute("aria-label", re.compile(f"at {x}, {y}"))


async def at_the_map(venue, client, *, whole=True, **options):
    viewer = Viewer(await venue.seated(client, **options))
    viewer.page.on("request", note := lambda request: viewer.note(request))
    venue.callback(viewer.page.remove_listener, "request", note)
    await viewer.person.press("Map")
    if whole:
        await viewer.person.press("Show the whole map")
    return viewer


async def test_an_evening_in_the_cave(venue, axe):  # noqa: F811
    clients = await venue.crypt()
    await upload(venue.server, clients.gm, "Cave", saved(Image.new("RGB", SIZE, GREEN)))
    for line in ("*map cover Cave", "*npc add ogre hp=9"):
        await clients.gm(line)
    gm = await at_the_map(venue, clients.gm)
    await gm.shows("veiled", 1000, 1000)
    await gm.person.press("Share with all")
    alice = await at_the_map(venue, clients.alice, device=PHONE)
    await alice.shows("covered", 1000, 1000)
    assert alice.tiles == []

    await gm.person.press("Reveal")
    await gm.drag((500, 1000), (1500, 1000), (1500, 1500))
    await alice.shows("open", 1000, 1000)
    await gm.shows("open", 1500, 1400)
    assert alice.tiles == ["3,0,0"]
    await gm.person.press("Box")
    await gm.drag((2500, 500), (3500, 1500))
    await alice.shows("open", 3000, 1000)
    assert alice.tiles == ["3,0,0", "3,1,0"]
    await gm.person.double(gm.person.button("Undo the last stroke"))
    await alice.shows("covered", 3000, 1000)
    await alice.shows("open", 1000, 1000)

    await gm.person.press("Markers")
    await gm.person.tap(gm.person.dialog.get_by_role("button", name="ogre"))
    await gm.drag((1050, 1050))
    await gm.place_of("ogre", (1050, 1050))
    await alice.person.press("Markers")
    await alice.person.tap(alice.person.dialog.get_by_role("button", name="alice"))
    await alice.touch([(550, 550)])
    await gm.place_of("alice", (550, 550))
    await alice.touch([(550, 550)], [(1500, 2000)], [(2050, 2250)])
    await gm.place_of("alice", (2050, 2250))
    assert "ogre" not in await alice.person.everything()
    for viewer in (gm, alice):
        await viewer.page.evaluate(axe)
        await check(viewer.person)

    switch = gm.page.get_by_role("switch", name="Hide secrets")
    for control in (gm.person.button("See it as players do"), switch):
        await gm.person.tap(control)
        await gm.shows("covered", 3000, 2000)
        await expect(gm.marker("ogre")).to_have_count(0)
        await gm.person.tap(control)
        await gm.shows("veiled", 3000, 2000)
    await clients.gm("*reveal ogre")
    await gm.marker("ogre1").focus()
    await gm.page.keyboard.press("ArrowRight")
    await alice.place_of("ogre1", (1450, 1050))

    # By keyboard, with no connection.
    await gm.person.press("Reveal")
    gm.person.network.cut()
    await gm.view.focus()
    for key in ("Enter", *["ArrowRight"] * 2, *["ArrowUp"] * 2, "Enter", "0"):
        await gm.page.keyboard.press(key)
    await gm.person.reconnect()
    await alice.shows("open", 2200, 1300)

    alice.tiles.clear()
    await alice.touch([(900, 1000), (1100, 1000)], [(100, 1000), (1900, 1000)])
    await expect(alice.view).to_have_attribute("aria-busy", "false")
    assert {tile[0] for tile in alice.tiles} <= {"0", "1", "2"} and alice.tiles
    where = await alice.marker("ogre1").bounding_box()
    await alice.page.reload()
    await expect(alice.view).to_have_attribute("aria-busy", "false")
    assert await alice.marker("ogre1").bounding_box() == pytest.approx(where, abs=2)
    await alice.person.say("/roll 1d20")
    await expect(alice.person.log.get_by_text("1d20").first).to_be_in_viewport()
    await clients.gm("/handout unshare Cave")
    await expect(alice.view).to_be_hidden()


async def test_a_laptop_keeps_its_log_and_shows_no_stale_fog_beside_the_map(venue):
    clients = await venue.crypt()
    await upload(venue.server, clients.gm, "Cave", saved(Image.new("RGB", SIZE, GREEN)))
    for line in ("*map cover Cave", "/handout share Cave all"):
        await clients.gm(line)
    gm = await at_the_map(venue, clients.gm, device={"viewport": {"width": 1366, "height": 768}})
    assert (await gm.page.locator("#log").bounding_box())["height"] > 230
    card = gm.person.log.locator(".handout-card")
    await expect(card.locator("handout-picture")).to_be_hidden()

    await gm.person.press("Notes")
    await gm.person.tap(gm.person.side.get_by_role("button", name="Cave").first)
    preview = gm.person.side.locator("handout-picture img")
    covered = await preview.get_attribute("src")
    await clients.gm("*map reveal Cave 0 0 900 900")
    await expect(preview).not_to_have_attribute("src", covered)
    await gm.person.press("Close the map")
    await expect(card.locator("img")).to_be_visible()


def links_asked(person):
    """By the map. A card in the log asks for the tree as well."""
    lines = [each["line"] for each in person.sent]
    return sum("/handout show" in line and "tree=on" not in line for line in lines)


async def test_a_link_is_renewed_before_it_runs_out(venue):
    clients = await venue.crypt()
    await upload(venue.server, clients.gm, "Cave", saved(Image.new("RGB", SIZE, GREEN)))
    await clients.gm("*map reveal Cave 0 0 900 900")
    await clients.gm("/handout share Cave all")
    alice = await at_the_map(venue, clients.alice, device=PHONE)
    await alice.shows("open", 500, 500)
    asked = links_asked(alice.person)
    await alice.page.evaluate(
        "now => { Date.now = () => now + 590_000 }", await alice.page.evaluate("Date.now()")
    )
    await clients.gm("*map reveal Cave all")
    await alice.shows("open", 3000, 2000)
    assert links_asked(alice.person) == asked + 1


async def test_a_phone_follows_what_is_explored_and_can_lie_on_its_side(venue):
    clients = await venue.crypt()
    await upload(venue.server, clients.gm, "Cave", saved(Image.new("RGB", SIZE, GREEN)))
    for line in (
        "*map reveal Cave 3100 2100 400 400",
        "/handout share Cave all",
        "/map mark Cave alice 3200 2300",
        "/map mark Cave bob 3400 2300",
    ):
        await clients.gm(line)
    alice = await at_the_map(venue, clients.alice, whole=False, device=PHONE)

    async def gap():
        await expect(alice.view).to_have_attribute("aria-busy", "false")
        left, right = [await alice.marker(name).bounding_box() for name in ("alice", "bob")]
        return right["x"] - left["x"]

    async def reveal(x):
        await clients.gm(f"*map reveal Cave {x} 2100 10 10")
        await clients.gm(f"/map mark Cave party {x} 2100")
        await alice.place_of("The party", (x, 2100))

    assert await gap() > 80
    await reveal(2100)
    await expect(alice.person.log.get_by_text("changes the fog on")).to_have_count(1)
    assert 30 < await gap() < 60
    await alice.person.press("Zoom in")
    chosen = await gap()
    await reveal(100)
    assert await gap() == chosen

    await alice.page.set_viewport_size({"width": 720, "height": 360})
    view, log = await alice.view.bounding_box(), await alice.person.log.bounding_box()
    assert view["height"] > 240 and log["height"] > 120 and view["x"] + view["width"] <= log["x"]
    await expect(alice.person.box).to_be_in_viewport(ratio=1)


async def test_a_shared_screen_has_no_map_that_only_the_gm_was_given(venue):
    clients = await venue.crypt()
    await upload(venue.server, clients.alice, "My heist", saved(Image.new("RGB", (90, 90), GREEN)))
    for line in ("/map mark My heist me 5 5", "/handout share My heist gm"):
        await clients.alice(line)
    gm = await at_the_map(venue, clients.gm)
    await expect(gm.marker("alice")).to_be_visible()
    await gm.person.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await expect(gm.view).to_be_hidden()
    await expect(gm.person.button("Map")).to_have_count(0)
    await expect(gm.page.locator("handout-picture img")).to_have_count(0)
    assert "heist" not in await gm.person.everything()
