"""A short scene of each game from a file, by taps on a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.party import stats_of
from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.tools import ROOT
from tests.browser.venue import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

OF_OTHER_GAMES = re.compile(r"THAC0|\bRests?\b|Armour|\bAC\b|3d6 in order|D&D|Point-buy|Spell")


class Table:
    """The GM and Alice on phones, in one room that goes from game to game."""

    def __init__(self, venue, clients, gm, alice):
        self.dice = venue.server.next_dice
        self.clients, self.gm, self.alice = clients, gm, alice

    async def play(self, game):
        await self.clients.gm(f"*set game {game}")
        await self.alice.press("Sheet")

    async def keep(self, name):
        await self.alice.fill("Keep this character", {"Name": name}, "Keep")
        await expect(self.alice.side.get_by_role("heading", name=name)).to_be_visible()

    async def build(self, name, *values):
        await self.alice.press("Build one")
        for value in values:
            await self.alice.press(value)
        await expect(self.alice.side.get_by_role("status")).to_have_text("All is shared out.")
        await self.look()
        await self.keep(name)

    async def shows(self, outcome):
        """Under the sheet, where she tapped."""
        await expect(self.alice.page.locator("#peek .outcome b").first).to_have_text(outcome)

    async def look(self, person=None):
        await check(person or self.alice)

    async def end(self, name, *, has_armour=False):
        if not has_armour:
            for person in (self.alice, self.gm):
                await expect(person.side).not_to_contain_text(OF_OTHER_GAMES, use_inner_text=True)
        await self.clients.alice(f"/char retire {name}")


async def pick(person, group, value):
    await person.dialog.get_by_role("group", name=group).get_by_label(value, exact=True).check()


async def free(table):
    alice = table.alice
    await alice.press("Enter one")
    await expect(alice.dialog.get_by_role("spinbutton", include_hidden=True)).to_have_count(0)
    await alice.fill("Enter a character", {"Name": "Mira"}, "Make it")
    await alice.press("Add to the sheet")
    await alice.press("A stat, such as gold")
    await alice.fill("A stat for Mira", {"Stat": "wits", "Number": "3"}, "Add")
    await expect(alice.button("Wits 3")).to_be_visible()
    await table.look()
    assert await stats_of(table.clients.alice, "Mira") == {"wits": 3}
    await alice.press("Chat")
    table.dice(3, 4)
    await alice.press("2d6")
    await expect(alice.log.locator(".outcome b").last).to_have_text("7")
    await expect(alice.button("Test…")).to_have_count(0)
    await table.end("Mira")


async def coc(table):
    alice, gm = table.alice, table.gm
    table.dice(*[4] * 24)
    await alice.press("Roll one")
    await table.keep("Harvey")
    await table.look()
    table.dice(8, 1)
    await alice.press("Spot hidden 25")
    await table.shows("Failure")
    await table.look()
    table.dice(1, 4)
    await alice.tap(alice.page.locator("#peek").get_by_role("button", name="Pushed roll"))
    await table.shows("Extreme")
    await expect(alice.page.locator(".follow-ups button")).to_have_count(0)

    table.dice(3, 8)
    await alice.press("Stealth 20")
    await alice.tap(alice.page.locator("#peek").get_by_role("button", name="Spending Luck"))
    await table.shows("Success")
    await expect(alice.button("Luck 52")).to_be_attached()

    await alice.press("Test Sanity")
    await pick(alice, "Bonus", "1")
    await expect(alice.dialog.get_by_role("row", name="Critical")).to_contain_text("1.9%")
    await table.look()
    table.dice(9, 8, 5, 4)
    await alice.fill("Sanity 60", {"Loss": "1/1d6"}, "Roll")
    await expect(alice.side.locator(".kept-stats")).to_contain_text("56")

    await gm.unfold("Ask for a roll")
    await gm.fill("Ask for a roll", {"Test": "listen"}, "Ask")
    await table.look(gm)
    await gm.unfold("Ask for a roll")
    await alice.press("Chat")
    await alice.press("More ways to roll Listen test")
    await pick(alice, "Penalty", "1")
    table.dice(1, 2, 3)
    await alice.press("Roll")
    await alice.sees("Listen (20, penalty 1): success")
    await expect(gm.log.locator(".behind").last.locator(".die")).to_have_count(3)
    await expect(alice.log.locator(".behind")).to_have_count(0)
    await table.clients.gm("*unask all")
    await table.look()
    await table.end("Harvey")


async def pf2e(table):
    alice, gm = table.alice, table.gm
    await alice.press("Enter one")
    await alice.unfold("Numbers")
    await alice.fill(
        "Enter a character",
        {"Name": "Kyra", "WIS": "4", "Hit points": "18", "Armour class": "16"},
        "Make it",
    )
    await alice.press("Tap for options and odds")
    await table.look()
    await alice.press("Will +4")
    table.dice(20)
    await alice.fill("Will +4", {"Difficulty": "18"}, "Roll")
    await table.shows("Critical success")
    await table.look()
    await alice.press("Tap to roll")

    await gm.unfold("Add a monster")
    brute = {"Name": "brute", "Hit points": "30", "Armour class": "17", "Attack": "12"}
    await gm.fill("Add a monster", brute, "Add, hidden")
    await gm.press("Reveal brute")
    await gm.confirm()
    await table.look(gm)
    await gm.unfold("Add a monster")
    await alice.press("Chat")
    await alice.press("Test…")
    table.dice(12)
    blow = {"Test": "attack", "With": "", "Score": "7", "Target": "brute1"}
    await alice.fill("Make a test", blow, "Roll")
    await expect(alice.log.locator(".outcome b").last).to_have_text("Hit")
    await table.clients.gm("*npc remove brute1")
    await table.end("Kyra", has_armour=True)


async def pbta(table):
    alice, gm = table.alice, table.gm
    await table.build("Vega", "Cool +2", "Hard +1", "Hot +1", "Weird -1")
    await gm.unfold("Add a modifier")
    curse = {"For": await key_of(gm, "alice"), "On": "cool", "By": "2", "Why": "the maelstrom"}
    await gm.fill("Add a modifier", curse, "Add in secret")
    await expect(gm.side).to_contain_text("Cool worse by")
    await table.look(gm)
    await gm.unfold("Add a modifier")
    table.dice(4, 5)
    await alice.press("Cool +2")
    await table.shows("Partial")
    await alice.press("Add one to Harm")
    await expect(alice.side.get_by_role("img", name="Harm: 1 of 6")).to_be_visible()
    await table.look()
    assert "maelstrom" not in "".join(alice.received)

    await gm.press("Chat")
    await gm.sees("maelstrom")
    await table.look(gm)
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await expect(gm.log.locator(".behind")).to_have_count(0)
    assert "maelstrom" not in await gm.everything()
    await gm.tap(gm.page.get_by_role("switch", name="Hide secrets"))
    await gm.press("GM")
    await table.end("Vega")


async def key_of(gm, name):
    options = gm.side.get_by_label("For", exact=True).locator("option", has_text=name)
    return await options.first.get_attribute("value")


async def blades(table):
    alice = table.alice
    await table.build("Silver", "Prowl 2", "Finesse 2", "Sway 2", "Hunt 1")
    await table.look()
    table.dice(6, 6)
    await alice.press("Prowl 2")
    await table.shows("Critical")
    table.dice(2, 4)
    await alice.press("Prowess 2")
    await expect(alice.side.get_by_role("img", name="Stress: 2 of 9")).to_be_attached()
    await table.look()
    await table.end("Silver")


async def savage(table):
    alice, gm = table.alice, table.gm
    await table.build("Red", "Agility d10", "Smarts d6", "Vigor d6")
    await alice.press("Raise Wounds")
    await expect(alice.side.locator(".kept-stats li").first).to_contain_text("1")
    await table.look()
    table.dice(10, 3, 2)
    await alice.press("Agility d10")
    await table.shows("Raise")
    await table.look()

    await gm.unfold("Add a monster")
    await gm.side.get_by_role("form", name="Add a monster").get_by_label("Name").fill("raider")
    await gm.unfold("Stats and skills")
    await gm.fill("Add a monster", {"Shooting": "6"}, "Add, hidden")
    await gm.press("Reveal raider")
    await gm.confirm()
    await gm.tap(gm.side.get_by_title("All of raider1"))
    await gm.press("A test for raider1")
    await gm.dialog.get_by_label("With").select_option("shooting")
    await expect(gm.dialog.get_by_role("row", name="Success")).to_contain_text("%")
    await table.look(gm)
    table.dice(5)
    await gm.press("Roll")
    await gm.sees("raider1 tests Shooting (d6, wild 0")
    await gm.press("Table")
    await gm.tap(gm.side.get_by_role("button", name="Start a fight"))
    await alice.press("Chat")
    table.dice(44)
    await alice.tap(alice.page.locator("#prompts").get_by_role("button", name="Draw a card"))
    await expect(alice.log.locator(".dealt")).to_contain_text("Q♠")
    await table.look()
    await gm.tap(gm.side.get_by_role("button", name="Deal to the rest"))
    await expect(gm.side.get_by_role("img", name="queen of spades")).to_be_visible()
    await alice.press("Table")
    raider = alice.side.locator(".order li", has_text="raider1")
    await expect(raider.locator(".playing-card")).to_have_text(re.compile("[♣♦♥♠★]"))
    await table.look(gm)
    await table.clients.gm("*fight end")
    await gm.press("GM")
    await table.end("Red")


async def fate(table):
    alice = table.alice
    await table.clients.alice("/char new Zird lore=4 will=3")
    await alice.press("Spend one of Fate points")
    await alice.press("Chat")
    await alice.press("Test…")
    table.dice(3, 3, 2, 1)
    await alice.fill("Make a test", {"With": "lore", "Difficulty": "2"}, "Roll")
    await expect(alice.log.locator(".outcome").last).to_have_text(re.compile("Style.*shifts.3"))
    await table.look()
    await alice.press("Sheet")
    await table.look()
    await table.end("Zird")


async def seat(venue, axe):  # noqa: F811
    clients = await venue.crypt()
    gm = await venue.seated(clients.gm, device=PHONE)
    alice = await venue.seated(clients.alice, device=PHONE)
    for person in (gm, alice):
        await person.page.evaluate(axe)
    await gm.press("GM")
    return Table(venue, clients, gm, alice)


async def test_a_scene_of_each_game_by_taps(axe, venue):  # noqa: F811
    table = await seat(venue, axe)
    for scene in (free, coc, pf2e, pbta, blades, savage, fate):
        await table.play(scene.__name__)
        await scene(table)


async def test_a_gm_brings_a_file_mends_it_and_the_table_plays_it(axe, venue):  # noqa: F811
    table = await seat(venue, axe)
    gm, alice = table.gm, table.alice
    file = ROOT / "examples/games/pushed-pools.toml"
    faulty = file.read_text().replace('dice = "1d10"', "dice = 1d10")
    await gm.unfold("Room settings", "Your own games")
    await gm.press("Paste or write one")
    pasted = {"Name": "pools", "The game's file": f"\n\n{faulty}"}
    await gm.fill("A game's file", pasted, "Save and play it")
    await gm.tap(gm.dialog.get_by_role("button", name=re.compile(r"^Line \d+")))
    box = gm.dialog.get_by_role("textbox", name="The game's file")
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert await box.evaluate(selected) == "dice = 1d10"
    await expect(gm.dialog.get_by_label("Name")).to_have_value("pools")
    await table.look(gm)
    await gm.page.keyboard.press("Escape")
    await gm.press("Paste or write one")
    await expect(box).to_have_value(re.compile("dice = 1d10"))
    await gm.dialog.get_by_label("Pick a file").set_input_files(file)
    await expect(box).to_have_value(file.read_text())
    await gm.press("Save and play it")
    await expect(gm.dialog).to_be_hidden()

    await alice.press("Sheet")
    await table.build("Ash", "Strength 5", "Agility 5")
    table.dice(1, 2, 3, 4, 5)
    await alice.press("Melee 0")
    await table.shows("Failure")
    await table.look()
    table.dice(6, 6, 1, 2)
    await alice.tap(alice.page.locator("#peek").get_by_role("button", name="Push"))
    await table.shows("Great success")
    await expect(alice.side.get_by_role("img", name="Strain: 2 of 10")).to_be_attached()

    await alice.press("Tap for options and odds")
    await alice.press("Force 0")
    await alice.fill("Force 0", {"Second stat": "wits"}, "Roll")
    await alice.sees("Wits 2")

    await gm.press("Start from a copy")
    await table.look(gm)
    await gm.press("Moves on 2d6 pbta")
    await expect(box).to_have_value(re.compile("weird"))
    house_rule = (await box.input_value()).replace("weird", "grit")
    dropped = """text => {
        const data = new DataTransfer();
        data.items.add(new File([text], "house.toml"));
        return data;
    }"""
    await box.dispatch_event(
        "drop", {"dataTransfer": await gm.page.evaluate_handle(dropped, house_rule)}
    )
    await expect(box).to_have_value(house_rule)
    await gm.press("Save and play it")
    await expect(gm.button("Change our-pbta")).to_be_visible()
    await table.look(gm)
    await alice.press("Chat")
    await expect(alice.button("Grit")).to_be_attached()
    await alice.press("Grit")
    table.dice(5, 5)
    await alice.fill("Grit", {"Score": "1"}, "Roll")
    await alice.sees("Grit (+1): 11, success")

    await gm.press("Rooms")
    await gm.press("Open a room")
    await gm.dialog.get_by_label("Game").select_option("fate")
    await expect(gm.dialog).to_contain_text("Fudge dice and a skill")
    await table.look(gm)
    await gm.fill("Open a room", {"The room's name": "tower"}, "Open the room")
    await expect(gm.button("4dF")).to_be_visible()
