"""Reloads, lost answers and a lost network on a phone, where a pane or a dialog covers the log."""

import pytest
from playwright.async_api import expect

from tests.browser.storage import go_offline
from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.venue import PHONE
from tests.support.pictures import noise, saved

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_pane_and_a_dialog_say_what_waits_for_the_network(venue, axe):  # noqa: F811
    clients = await venue.crypt()
    await clients.alice("/char new Oda hp=9")
    alice = await venue.seated(clients.alice, device=PHONE)
    await alice.page.evaluate(axe)
    strips = alice.page.get_by_text("Reconnecting").filter(visible=True)
    await go_offline(alice)
    await expect(strips).to_have_count(1)

    await alice.press("Sheet")
    await expect(strips).to_have_text("Reconnecting… What you send meanwhile is kept.")
    await alice.side.get_by_placeholder("Amount").fill("2")
    await alice.press("Wound")
    await expect(strips).to_have_text("Reconnecting… 1 thing waits to be sent.")
    await expect(strips).to_be_in_viewport(ratio=1)
    await check(alice)

    await alice.press("Rooms")
    await alice.press("Open a room")
    await alice.dialog.get_by_label("The room's name").fill("tavern")
    await alice.confirm()
    await expect(alice.dialog).to_contain_text("2 things wait to be sent.")
    await check(alice)
    await alice.reconnect()
    await expect(alice.page.get_by_role("heading", name="Here begins tavern")).to_be_visible()
    await expect(strips).to_have_count(0)


async def test_a_new_room_leaves_the_old_one_read_and_its_lines_behind(venue):
    clients = await venue.crypt()
    gm = await venue.seated(clients.gm, device=PHONE)
    await gm.say("/roll 1d6")
    await gm.sees("rolls 1d6")
    await clients.alice("Good night!")
    await expect(gm.log.get_by_text("Good night!")).to_be_in_viewport()
    await gm.say("/create tavern")
    await expect(gm.page.get_by_role("heading", name="Here begins tavern")).to_be_visible()
    rooms = (await clients.gm("/rooms"))["data"]["rooms"]
    assert [room["unread"] for room in rooms if room["name"] == "crypt"] == [0]

    await gm.box.press("ArrowUp")
    await expect(gm.box).to_have_value("")
    await gm.say("/join crypt")
    await gm.sees("Good night!")
    await gm.box.press("ArrowUp")
    await expect(gm.box).to_have_value("/create tavern")


async def test_the_search_for_a_monster_outlasts_a_reload_and_a_lost_network(venue):
    gm = await venue.seated((await venue.crypt()).gm, device=PHONE)
    name, found = gm.side.get_by_placeholder("Search, or name"), gm.side.get_by_label("Found")
    await gm.press("GM")
    await gm.unfold("Add a monster")
    await name.fill("gobl")
    await gm.page.reload()
    await gm.press("GM")
    await expect(found).to_contain_text("Goblin")

    await go_offline(gm)
    await name.fill("skel")
    await expect(found).to_be_empty()
    await gm.reconnect()
    await gm.tap(found.get_by_role("button", name="Skeleton"))
    await gm.tap(gm.dialog.get_by_role("button", name="Add, hidden"))
    await expect(name).to_have_value("")
    await expect(found).to_have_count(0)


async def test_a_picture_whose_answer_was_lost_is_not_stored_again(venue):
    clients = await venue.crypt()
    await clients.gm("/handout add Letter\nCome at midnight.")
    gm = await venue.seated(clients.gm, device=PHONE)
    png, uploads = saved(noise()), gm.side.get_by_role("list", name="Uploads")

    async def lose_the_answer(route):
        await route.fetch(post_data=png)
        await route.abort()

    async def send(name, fate=None):
        if fate:
            await gm.page.route("**/uploads/*", fate, times=1)
        file = {"name": name, "mimeType": "image/png", "buffer": png}
        await gm.page.locator("#side, #dialog").locator("[type=file]").last.set_input_files(file)

    async def pictures():
        rows = (await clients.gm("/handouts"))["data"]["handouts"]
        return {row["title"]: row["picture"]["id"] for row in rows if row["picture"]}

    async def try_again(title):
        await gm.press("Try again")
        await expect(uploads).to_have_count(0)
        await expect(gm.side.get_by_role("heading", name=title, exact=True)).to_be_visible()

    await gm.press("Notes")
    await send("Cave.png", lose_the_answer)
    await try_again("Cave")
    assert set(await pictures()) == {"Cave"}

    # One that never arrived is not mistaken for a later file of its name.
    await gm.press("All handouts")
    await send("Mill.png", lambda route: route.abort())
    await expect(gm.button("Try again")).to_be_visible()
    await send("Mill.png")
    await gm.press("All handouts")
    await try_again("Mill")
    assert set(await pictures()) == {"Cave", "Mill", "Mill 2"}

    await gm.press("All handouts")
    await gm.tap(gm.side.get_by_role("button", name="Letter"))
    await gm.press("More")
    await send("Seal.png", lose_the_answer)
    await expect(gm.button("Try again")).to_be_visible()
    stored = await pictures()
    await try_again("Letter")
    assert "Letter" in stored
    assert await pictures() == stored
    assert all("Failed to load resource" in fault for fault in gm.faults)
    gm.faults.clear()
