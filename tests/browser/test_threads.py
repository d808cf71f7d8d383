"""Threads, replies and whispers to several, as a play-by-post group uses them."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.battle import aim_at, prepare, press_in, prompt, tick
from tests.browser.split import (
    answer,
    audience,
    go_to,
    is_in,
    lands_in,
    places_of,
    send,
    split,
    tab,
)
from tests.browser.tapping import turn_to
from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.venue import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_split_party_fights_in_private_by_taps(axe, venue):  # noqa: F811
    crypt = await prepare(venue)
    gm, alice, bob = [await venue.seated(each, device=PHONE) for each in crypt]
    for person in (gm, alice):
        await person.page.evaluate(axe)
    await expect(gm.page.locator("#threads, #audience")).to_have_text(["", ""])
    await bob.sees("goblin")
    outside = await bob.page.locator("#stage").inner_text()

    await turn_to(gm, "Table", "Split the party")
    await gm.press("Open a thread")
    await gm.dialog.get_by_label("Name").fill("old cellar")
    await tick(gm, "alice")
    await expect(gm.dialog).to_contain_text("only alice and the GM will know")
    await check(gm)
    await gm.press("Open it")
    await is_in(gm, "old cellar")
    await expect(audience(gm)).to_contain_text("old cellar: only alice and the GM")
    await send(gm, "Something stirs.")
    await expect(tab(alice, "old cellar")).to_contain_text("2 unread")

    await crypt.gm("*npc add grimlock hp=30")
    await turn_to(gm, "GM")
    await gm.press("Bring monsters here…")
    await tick(gm, "grimlock")
    await gm.press("Bring them")
    await gm.tap(gm.side.get_by_role("button", name="Reveal").first)
    await gm.confirm()
    await turn_to(gm, "Chat")
    await gm.press("Start a fight")
    await expect(tab(alice, "old cellar")).to_contain_text("Asked")
    await expect(prompt(alice).get_by_role("button")).to_have_count(0)
    await go_to(alice, "old cellar")
    venue.server.next_dice(19)
    await alice.press("Roll initiative")
    await alice.sees("19")
    await go_to(alice, "Main room")
    venue.server.next_dice(2)
    await gm.press("Begin")
    await expect(tab(alice, "old cellar")).to_contain_text("Your turn")
    await expect(alice.page).to_have_title(re.compile("Your turn in old cellar"))
    await go_to(alice, "old cellar")
    venue.server.next_dice(15, 6)
    await alice.tap(prompt(alice).get_by_role("button", name="longsword"))
    await aim_at(alice, "grimlock")
    await gm.sees("longsword")
    await expect(alice.log.locator(".withheld")).to_have_count(0)
    await expect(alice.log).not_to_contain_text("[thread")
    await check(alice)
    await alice.press("Done")
    await expect(prompt(gm)).to_contain_text("grimlock")
    await go_to(gm, "Main room")
    await expect(gm.button("Start a fight")).to_be_visible()

    await send(gm, "Meanwhile, upstairs.")
    await bob.sees("Meanwhile, upstairs.")
    for secret in ("old cellar", "grimlock", "Something stirs"):
        assert secret not in await bob.everything() + "".join(bob.received)
    assert "initiative" not in (await bob.page.locator("#stage").inner_text()).replace(outside, "")

    await go_to(gm, "old cellar")
    await gm.box.fill("a draft about the grimlock")
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await crypt.alice("/thread old cellar")
    await crypt.alice("It stirs again.")
    await crypt.bob("Anyone there?")
    for _ in ("live", "reloaded"):
        await gm.sees("Anyone there?")
        await expect(gm.page.locator("#threads, #audience")).to_have_text(["", ""])
        await turn_to(gm, "Table")
        for secret in ("old cellar", "grimlock", "Something stirs"):
            assert secret not in await gm.everything()
        await gm.page.reload()
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await is_in(gm, "old cellar")

    await gm.page.evaluate(axe)
    await gm.tap(gm.page.get_by_role("button", name="All threads"))
    await check(gm)
    await press_in(gm, gm.dialog, "Manage the thread old cellar")
    await gm.press("Add bob")
    await go_to(bob, "old cellar")
    await bob.sees("added bob")
    await expect(bob.log).not_to_contain_text("Something stirs.")
    await check(gm)
    await gm.press("Take out bob")
    await expect(audience(bob)).to_contain_text("You are no longer in old cellar")
    await gm.press("Reveal it…")
    await expect(gm.dialog).to_contain_text("all that was said and rolled there")
    await gm.confirm()
    await bob.sees("Something stirs.")
    await expect(audience(bob)).to_contain_text("old cellar: everyone")
    await expect(prompt(bob)).to_contain_text("grimlock")

    await go_to(bob, "Main room")
    await gm.tap(gm.page.get_by_role("button", name="All threads"))
    await press_in(gm, gm.dialog, "Manage the thread old cellar")
    await gm.press("Close it")
    await expect(tab(bob, "old cellar")).to_have_count(0)
    await bob.tap(bob.page.get_by_role("button", name="All threads"))
    await bob.tap(bob.dialog.get_by_role("button", name="old cellar"))
    await bob.sees("closed this thread")
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.say("/thread old cellar")
    await gm.sees("Something stirs.")
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.tap(gm.page.get_by_role("button", name="All threads"))
    await press_in(gm, gm.dialog, "Manage the thread old cellar")
    await gm.press("Reopen it")
    await expect(audience(bob)).to_contain_text("old cellar: everyone")


async def test_each_thread_has_its_own_mark_place_and_typing_and_links_lead_there(venue):
    gm, player, other = await split(venue)
    await gm("/thread cellar")
    for n in range(60):
        await gm(f"step {n} down\nand on")
    await gm("alice, a rusty key")
    found = (await gm("/history 1"))["data"]["events"][0]["id"]
    alice, bob = await venue.seated(player), await venue.seated(other)
    await expect(tab(alice, "cellar")).to_contain_text("@ 62 unread")

    await go_to(alice, "cellar")
    await expect(alice.log.locator(".new-mark")).to_be_in_viewport()
    middle = alice.log.get_by_text("step 20 down")
    await middle.evaluate("line => line.scrollIntoView()")
    await expect(alice.log.get_by_text("step 0 down")).not_to_be_in_viewport()
    before = await middle.bounding_box()
    await go_to(alice, "Main room")
    await expect(tab(alice, "cellar")).to_contain_text(re.compile(r" [45]\d unread"))
    await go_to(alice, "cellar")
    await expect(middle).to_be_in_viewport()
    assert (await middle.bounding_box())["y"] == pytest.approx(before["y"], abs=45)

    await go_to(bob, "ooc")
    await bob.box.press_sequentially("brb in five")
    await other("and aloud")
    await expect(tab(alice, "Main room")).to_contain_text("1 unread")
    await expect(alice.page.locator("#typing")).to_be_empty()
    await go_to(alice, "ooc")
    await bob.box.press("Enter")
    await alice.sees("brb in five")
    await bob.box.press_sequentially("back now")
    await expect(alice.page.locator("#typing")).to_have_text("bob is typing…")

    async def leads_to_the_key():
        await is_in(alice, "cellar")
        await expect(alice.log.locator(".sought")).to_contain_text("a rusty key")
        await go_to(alice, "Main room")

    await alice.press("1 waiting for you")
    await alice.tap(alice.dialog.get_by_role("button", name="a rusty key"))
    await leads_to_the_key()
    await alice.say("/search rusty")
    await alice.tap(alice.dialog.get_by_role("button", name="a rusty key"))
    await leads_to_the_key()
    link = f"{alice.network.url}#room=crypt&line={found}"
    await alice.page.goto(link)
    await leads_to_the_key()
    await alice.page.goto("about:blank")
    await alice.page.goto(link)
    await leads_to_the_key()


async def test_replies_and_whispers_say_who_will_read_them(axe, venue):  # noqa: F811
    gm, player, other = await venue.crypt()
    alice, bob = await venue.seated(player, device=PHONE), await venue.seated(other)
    await alice.page.evaluate(axe)
    await gm("The door is ajar.")
    await answer(alice, "The door is ajar.")
    await alice.box.fill("/w bob careful")
    await alice.press("Send")
    await expect(alice.page.locator("#hints")).to_contain_text("A reply can't be a command")
    await alice.box.fill("I push it.")
    await alice.page.reload()
    await alice.page.evaluate(axe)
    await expect(audience(alice)).to_have_text("gm The door is ajar.crypt: everyone")
    await alice.press("Send")
    quote = bob.log.locator(".quote")
    await expect(quote).to_have_text("gm The door is ajar.")
    await gm("/edit last The door is shut.")
    await expect(quote).to_have_text("gm The door is shut.")
    await bob.tap(quote)
    await expect(bob.log.locator(".sought")).to_contain_text("The door is shut.")
    await gm("/delete last")
    await expect(quote).to_have_text("gm (deleted)")

    await player("/roll 1d20")
    await bob.sees("1d20")
    for key in ("Alt+ArrowUp", "ArrowUp", "ArrowDown", "Enter"):
        await (bob.box.press if "Alt" in key else bob.page.keyboard.press)(key)
    await bob.page.keyboard.type("Nice roll.\n")
    await expect(alice.log.locator(".quote").last).to_contain_text("1d20")
    await bob.box.fill("/reply push")
    await bob.box.press("Tab")
    await expect(bob.box).to_have_value(re.compile(r"/reply \d+ "))
    await bob.box.fill("/w alice,g")
    await bob.box.press("Tab")
    await expect(audience(bob)).to_contain_text("Whisper: only you, alice and gm")
    await bob.box.fill("")

    await gm("*thread open cellar alice")
    await go_to(alice, "cellar")
    await alice.box.fill("run!")
    await press_in(alice, audience(alice), "Whisper")
    await tick(alice, "bob", "gm")
    await press_in(alice, alice.dialog, "Whisper")
    await expect(audience(alice)).to_contain_text("Whisper: only you, bob and gm")
    await alice.press("Send")
    await expect(alice.page.locator("#toast")).to_contain_text("Your whisper is in the main room")
    await answer(bob, "run!")
    await expect(audience(bob)).to_contain_text("Whisper: only you, alice and gm")
    await bob.box.fill("where to?")
    await bob.box.press("Escape")
    await expect(bob.box).to_have_value("")
    await bob.press("Put back")
    await bob.box.press("Enter")
    await lands_in(gm, "where to?", "main")
    assert (await gm("/history 1"))["data"]["events"][0]["type"] == "whisper"

    await alice.tap(alice.page.locator("#toast p"))
    await go_to(alice, "cellar")
    await send(alice, "Before bob came.")
    await alice.sees("Before bob came.")
    await gm("*thread add cellar bob")
    await expect(audience(alice)).to_contain_text("only you, bob and the GM")
    await answer(alice, "Before bob came.")
    await expect(audience(alice)).to_contain_text("only you and the GM")
    await send(alice, "Don't tell him.")
    await lands_in(gm, "Don't tell him.", "cellar")
    assert await places_of(other, "Don't tell him.") == []
    await answer(alice, "Don't tell him.")
    await expect(audience(alice)).to_contain_text("only you and the GM")
    await check(alice)
