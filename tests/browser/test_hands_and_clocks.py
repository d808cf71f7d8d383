"""An evening with cards and clocks, played by tapping on phones."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_access import check
from tests.browser.tools import node_modules
from tests.browser.venue import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def on_phones(venue, *clients):
    people = [await venue.seated(client, device=PHONE) for client in clients]
    for person in people:
        await person.page.evaluate((node_modules() / "axe-core/axe.min.js").read_text())
    return people


def held(person):
    return person.page.get_by_role("group", name="Your cards").get_by_role("button")


async def test_cards_are_dealt_played_hidden_and_checked(venue):
    clients = await venue.crypt(real_dice=True)
    gm, bob = await on_phones(venue, clients.gm, clients.bob)
    await gm.press("GM")
    await gm.unfold("Cards and clocks")
    await gm.press("Add a deck")
    await gm.fill("Add a deck", {"Name": "poker"}, "Shuffle it")
    await gm.press("Deal…")
    await check(gm)
    await gm.fill("Deal", {"Cards each": "5"}, "Deal")
    await expect(held(bob)).to_have_count(5)
    await gm.double(gm.button("Turn a card"))
    await bob.sees("gm turns up")

    cards = (await clients.bob("/hand"))["data"]["cards"]
    for card in cards[:2]:
        await bob.press(card)
    await check(bob)
    await bob.double(bob.button("Play"))
    await expect(gm.page.get_by_role("list", name="On the table").get_by_role("img")).to_have_count(
        3
    )
    await bob.press(cards[2])
    await bob.press("Discard")
    await expect(held(bob)).to_have_count(2)
    await bob.press(cards[3])
    await bob.press("Pass…")
    await bob.tap(bob.dialog.get_by_role("button", name="gm"))
    await expect(gm.page.get_by_role("group", name="Deck poker")).to_contain_text("gm: 1 card")
    await gm.unfold("Shuffle, peek and more")
    await check(gm)
    for card in (cards[2], cards[4]):
        assert card not in "".join(gm.received)

    await gm.press("Peek…")
    await gm.fill("Peek", {"Look at": "bob's hand"}, "Peek")
    await expect(gm.dialog.get_by_role("img")).to_have_accessible_name(cards[4])
    await gm.press("Close")
    await bob.sees("gm looks at bob's 1 card")
    assert cards[3] in await gm.everything()
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.sees("bob passes gm 1 card of poker.")
    assert cards[3] not in await gm.everything()
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))

    await gm.press("GM")
    await gm.press("Add a deck")
    await gm.fill("Add a deck", {"Name": "plot", "Kind": "My own cards"}, "Shuffle it")
    await expect(gm.dialog).to_contain_text("List its cards.")
    own = {"One card on each line": "2x Run, <b>now</b>: Flee the scene, and lose nothing.\nRun"}
    await gm.fill("Add a deck", own, "Shuffle it")
    await bob.press("Draw from plot")
    await expect(held(bob)).to_have_count(2)
    await clients.gm("*deck add tarot tarot")
    await clients.gm("*deck turn tarot 4")
    await clients.bob("/draw plot 2")
    await expect(held(bob)).to_have_count(4)
    for place in range(3):
        await bob.tap(held(bob).nth(place))
    await check(bob)
    await bob.press("Play")
    await bob.sees("plays from plot: Run, <b>now</b>, Run, <b>now</b>, Run.")

    poker = gm.page.get_by_role("group", name="Deck poker")
    if not await poker.get_by_role("button", name="Unseal").is_visible():
        await gm.tap(poker.locator("summary"))
    await gm.tap(poker.get_by_role("button", name="Unseal"))
    await gm.confirm()
    await bob.press("Check the cards")
    await expect(bob.dialog.locator(".verdict.good h3")).to_have_text("No card was stacked")
    await expect(bob.dialog).to_contain_text("Deck plot, 4 moves: Still sealed.")
    await check(bob)
    await bob.press("Close")
    await bob.page.emulate_media(color_scheme="dark")
    await bob.page.set_viewport_size({"width": 1280, "height": 800})
    await clients.gm("*clock add Alarm 6")
    await clients.gm("*clock Alarm +2")
    await bob.sees("Alarm 2 of 6")
    await check(bob)


async def test_the_gm_taps_clocks_and_hides_one(venue):
    clients = await venue.crypt()
    gm, bob = await on_phones(venue, clients.gm, clients.bob)
    await bob.press("Table")
    await gm.press("GM")
    await gm.unfold("Cards and clocks")
    await gm.press("Add a clock")
    await gm.fill("Add a clock", {"Name": "Hidden door", "Segments": "4"}, "Add it")
    door = bob.page.get_by_role("group", name="Clock Hidden door")
    await gm.double(gm.page.locator("#side [data-segment='3']"))
    await expect(door).to_contain_text("3 of 4")
    await gm.press("One more on Hidden door")
    await expect(door).to_contain_text("4 of 4, full")

    await gm.press("Add a clock")
    await gm.dialog.get_by_label("Hidden", exact=True).check()
    await gm.fill("Add a clock", {"Name": "The ritual"}, "Add it")
    await gm.press("One more on The ritual")
    await expect(gm.page.get_by_role("group", name="Clock The ritual")).to_contain_text("1 of 6")
    await check(gm)
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.press("Table")
    await expect(gm.button("One more on Hidden door")).to_be_visible()
    assert "ritual" not in await gm.everything() + "".join(bob.received)
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.press("Table")
    await gm.press("Reveal The ritual")
    await gm.confirm()
    await expect(bob.page.get_by_role("group", name="Clock The ritual")).to_contain_text("1 of 6")
    await gm.press("Chat")
    await check(gm)
    await check(bob)


async def test_a_deck_comes_from_a_spreadsheet_and_each_pane_keeps_its_place(venue, tmp_path):
    clients = await venue.crypt()
    await clients.gm("*set game coc")
    [gm] = await on_phones(venue, clients.gm)
    await gm.press("GM")
    await gm.unfold("Add a modifier", "Exploring", "Cards and clocks")
    await expect(gm.side).to_contain_text("Better raises the score.")
    old_school = re.compile("Morale|Reaction|Wandering|THAC0")
    await expect(gm.side).not_to_contain_text(old_school, use_inner_text=True)
    await gm.press("Add a deck")
    file = tmp_path / "cards.csv"
    await gm.dialog.get_by_label("Kind").select_option("custom")
    file.write_bytes(b"")
    await gm.dialog.get_by_label("Read a file").set_input_files(file)
    await expect(gm.dialog).to_contain_text("cards.csv is empty.")
    file.write_bytes('Card;Qty;Effect\r\nÉpée;2;"Cut; run."\r\nOmen;3;\r\n'.encode("cp1252"))
    await gm.dialog.get_by_label("Read a file").set_input_files(file)
    await expect(gm.dialog.locator("textarea")).to_have_value(re.compile("Épée"))
    await gm.fill("Add a deck", {"Name": "plot"}, "Shuffle it")
    await gm.sees("2x Épée; 3x Omen")
    await expect(gm.side.get_by_role("heading", name="Cards")).to_be_in_viewport()
    await gm.press("GM")
    await expect(gm.button("Add a clock")).to_be_in_viewport()

    await clients.gm("*set game blades")
    assert "made with /char buy or /char new" in (await clients.gm("/help char new"))["text"]
    await gm.press("Sheet")
    await gm.press("Build one")
    await expect(gm.side.locator(".worksheet")).not_to_contain_text("/char")
    for value in ("Prowl 2", "Finesse 2", "Sway 2", "Hunt 1"):
        await gm.press(value)
    await gm.fill("Keep this character", {"Name": "Silver"}, "Keep")
    await expect(gm.side.get_by_role("heading", name="Silver")).to_be_in_viewport()
