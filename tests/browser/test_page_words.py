"""The page shows nothing that is meant for a terminal, and offers nothing that can't be done."""

import pytest
from playwright.async_api import expect

from tests.browser.battle import prompt

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_answers_hits_and_calls_are_in_the_page_s_words(venue):
    leader, player, _ = await venue.crypt()
    await player("/roll 1d6")
    await player("/me waves at gm")
    await player("gm, is it <b> or not?")
    await leader("/create study")
    gm = await venue.visitor("#join=study", token=leader.token, kept={"notices.offer.gm": "made"})
    await gm.tap(gm.page.locator("#rail").get_by_role("button", name="Waiting"))
    await expect(gm.dialog.locator(".words")).to_have_text(
        ["alice waves at gm", "alice: gm, is it <b> or not?"]
    )

    # A link to another room takes the dialog away, or its buttons would act there.
    await gm.page.evaluate("location.hash = 'join=crypt'")
    await expect(gm.page.locator("#bar h1")).to_have_text("crypt")
    await expect(gm.dialog).to_be_hidden()

    await gm.say("/search sealed")
    await expect(gm.dialog.locator(".words").first).to_contain_text("sealed")
    for found in await gm.dialog.locator(".words").all_inner_texts():
        assert found.endswith("."), found
    await gm.press("Close")

    await gm.press("Start a fight")
    await expect(prompt(gm).get_by_role("button")).to_have_text(["Roll for the rest"])
    await gm.tap(prompt(gm).get_by_role("button", name="Roll for the rest"))
    await expect(prompt(gm).get_by_role("button")).to_have_text(["Begin"])
    await leader("/join crypt")
    await leader("*place alice bob out")
    await expect(prompt(gm)).to_have_text("Round 1 Nobody in sight can act")

    await gm.press("GM")
    await gm.unfold("Exploring", "Wandering monsters")
    await leader("*wander on")
    await gm.tap(gm.side.get_by_role("switch", name="Check for wandering monsters"))
    await gm.sees("This place is safe, so there are no checks.")
    for command in ("/ri", "*ri", "*next", "*wander"):
        assert command not in await gm.log.inner_text()


async def test_a_roll_that_is_held_back_can_be_made_from_the_tray(venue):
    _, player, _ = await venue.crypt()
    alice = await venue.seated(player)
    await alice.press("Dice")
    await alice.fill("Dice tray", {"Dice": "1d6 # see https://ntfy.sh/our-table"}, "Roll")
    await expect(alice.page.locator("#tray")).to_contain_text("Held back")
    await alice.press("Do it anyway")
    await expect(alice.log.locator(".card")).to_contain_text("our-table")
    await expect(alice.page.locator("#tray")).not_to_contain_text("Held back")
