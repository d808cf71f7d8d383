"""Double clicks, reloads and a lost network, where the side panel stands beside the log."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.storage import go_offline
from tests.browser.venue import PHONE
from tests.support.pictures import noise, saved, upload

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def is_at(person, tab):
    await expect(person.button(tab)).to_have_attribute("aria-pressed", "true")


async def test_the_tab_beside_the_log_outlasts_a_reload_and_a_change_of_thread(venue):
    clients = await venue.crypt()
    await clients.gm("/handout add Letter\nCome at midnight.")
    await clients.gm("*thread open cellar alice")
    gm = await venue.seated(clients.gm)
    for tab in ("Notes", "GM"):
        await gm.press(tab)
        await gm.page.reload()
        await is_at(gm, tab)
    await gm.tap(gm.page.locator("#threads").get_by_role("button", name="cellar"))
    await gm.sees("opened this private thread")
    await is_at(gm, "GM")

    await gm.page.set_viewport_size(PHONE["viewport"])
    await gm.page.reload()
    await gm.sees("opened this private thread")
    await is_at(gm, "Chat")


async def test_a_handout_survives_a_double_click_and_a_picture_waits_for_the_network(venue):
    gm = await venue.seated((await venue.crypt()).gm)
    await expect(gm.button("Open a thread")).to_be_hidden()
    await gm.unfold("Handouts and notes")
    await gm.press("Write one")
    await gm.button("Secret part").dblclick()
    assert (await gm.side.get_by_label("Text").input_value()).count(":::secret") == 1

    await gm.press("All handouts")
    await go_offline(gm)
    picture = {"name": "Cave.png", "mimeType": "image/png", "buffer": saved(noise())}
    await gm.side.locator("input[type=file]").set_input_files(picture)
    await expect(gm.side.get_by_role("list", name="Uploads")).to_contain_text("Waiting")
    await gm.reconnect()
    await expect(gm.side.get_by_role("heading", name="Cave")).to_be_visible()


async def test_the_buttons_under_a_picture_stay_put_while_it_comes(venue):
    clients = await venue.crypt()
    await upload(venue.server, clients.gm, "Cave", saved(noise()))
    gm = await venue.seated(clients.gm)
    held = asyncio.Queue()
    await gm.page.route("**/files/*", lambda route: held.put_nowait(route), times=1)
    await gm.press("Notes")
    await gm.tap(gm.side.get_by_role("button", name="Cave"))
    cover = gm.button("Cover with fog")
    at_first = await cover.bounding_box()
    await (await held.get()).continue_()
    await expect(gm.side.locator("img")).to_have_js_property("naturalWidth", 300)
    assert await cover.bounding_box() == pytest.approx(at_first, abs=1)
