"""A table that only chats and rolls sees little else, and has the rest one tap away."""

import pytest
from playwright.async_api import expect

from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.venue import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIRST = ["Numbers", "Hidden modifiers", "Monsters", "Ask for a roll"]
LAST = ["Scenarios", "Random tables", "Characters", "Room settings"]


def folds(person):
    return person.side.locator("summary:not(details details *)")


async def test_the_rest_is_folded_until_it_is_asked_for_or_used(venue, axe):  # noqa: F811
    leader, player, _ = await venue.crypt()
    gm = await venue.seated(leader, simple=True)
    extras = [gm.button(name) for name in ("Waiting", "Search this room", "By sides")]
    extras.append(gm.page.get_by_label("What do you play?"))
    await expect(gm.button("Start a fight")).to_be_visible()
    await expect(gm.button("Choose a game")).to_be_visible()
    for each in (*extras, folds(gm)):
        await expect(each).to_have_count(0)
    await gm.press("GM")
    await expect(folds(gm)).to_have_text([*FIRST, *LAST])

    await gm.double(gm.button("More tools"))
    await expect(folds(gm)).to_contain_text(["Rests", "Awards", "Exploring", "Unseal the dice"])
    await gm.page.reload()
    await expect(folds(gm)).to_contain_text(["Cards and clocks"])
    await gm.press("Table")
    await expect(folds(gm)).to_have_text(["Handouts and notes", "Split the party", "Fair dice"])
    for each in extras:
        await expect(each).to_be_visible()
    await gm.press("Fewer tools")
    await expect(folds(gm)).to_have_count(0)

    for line in ("*npc add orc hp=9", "*reveal orc"):
        await leader(line)
    await expect(gm.side.get_by_role("button", name="By sides")).to_be_visible()

    await leader("*ask gm 1d6")
    await gm.page.reload()
    await expect(gm.page.locator("#rail").get_by_role("button", name="Waiting")).to_be_visible()

    alice = await venue.seated(player, simple=True, device=PHONE)
    await alice.press("Table")
    await expect(alice.button("More tools")).to_be_visible()
    await alice.page.evaluate(axe)
    await check(alice)
    await leader("*set game 5e")
    await expect(folds(alice)).to_have_text(["Handouts and notes", "Fair dice"])
    await expect(alice.button("More tools")).to_have_count(0)
