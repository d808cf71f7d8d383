"""One evening in Firefox, from the first account to the check of the dice."""

import pytest
from PIL import Image

from tests.browser.firefox import firefox
from tests.browser.firefox_window import ENTER, Window
from tests.support.clients import PASSWORD
from tests.support.hubs import Hubs

pytestmark = pytest.mark.asyncio(loop_scope="session")

SECRETS = ("cursed axe", "hidden -1", "a vampire")
CARDS = "() => [...document.querySelectorAll('#lines .card')].map((c) => c.textContent).join()"
IS_GREEN = """(green) => {
    const canvas = document.querySelector("#map canvas");
    const middle = canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
    return canvas?.closest("[aria-busy=false]") != null && middle.data[1] > 170 === green;
}"""


async def newcomer(browser, url, name):
    window = await Window.open(browser, url)
    await window.type("Pick a name", name)
    await window.type("Pick a password", PASSWORD + ENTER)
    return window


async def open_the_table(browser, url):
    gm = await newcomer(browser, url, "gm")
    await gm.type("The room's name", "crypt")
    await gm.press("Open the room", times=2)
    await gm.press("Invite players", "#log")
    link = await gm.wait_for("() => document.querySelector('dialog input')?.value")
    await gm.press("Close", "dialog")
    return gm, await newcomer(browser, link, "alice")


async def talk_and_roll(gm, alice):
    await alice.say("Is **anyone** there?")
    await gm.sees("anyone", "#lines strong")
    await gm.say("*UH alice -1")
    await gm.sees("hidden THAC0 modifier")
    await alice.say("/rh 16")
    await alice.sees("alice attacks")
    await gm.sees("hidden -1")
    await alice.press("Dice")
    await alice.press("Add a d6", times=2)
    await alice.press("Roll", times=2)
    await gm.sees("alice rolls 2d6")
    await alice.press("Dice")


async def fight(gm, alice):
    await gm.say("*set game 5e")
    await alice.sees("game is now 5e")
    await alice.say("/char new Brakka hp=20 ac=16")
    await alice.say("/action add axe attack=+7 damage=1d12")
    await gm.press("GM")
    await gm.press("Add a monster")
    await gm.type("Name", "gob", "#side")
    await gm.press("Goblin", "#side")
    await gm.press("Add, hidden", "dialog", times=2)
    await gm.say('*mod alice attack worse 2 "cursed axe"')
    await gm.say("*reveal all")
    await gm.press("Start a fight", "#prompts")
    await alice.press("Roll initiative", times=2)
    await gm.sees("Brakka (alice) rolls initiative")
    await gm.say("*place alice 40")
    await gm.press("Begin")
    await alice.press("axe", "#prompts")
    await alice.press("Goblin1", "dialog", times=2)
    await gm.sees("cursed axe -2")
    await gm.press("Undo", "#actions")
    await gm.press("Undo", "dialog")
    await alice.sees("attacks Goblin1", "#lines .undone")
    await alice.press("Done")
    await gm.sees("Goblin1 to act", "#prompts")
    await gm.press("Table")
    await gm.press("End the fight")
    await gm.press("End the fight", "dialog")
    await alice.sees("The fight is over.")


async def hand_out_a_letter(gm, alice):
    await gm.press("Handouts and notes")
    await gm.press("Write one")
    await gm.type("Title", "Letter")
    await gm.type("Text", "Come at midnight.")
    await gm.press("Secret part", times=2)
    await gm.keys("He is a vampire.")
    await gm.press("Save", "#side")
    await gm.press("Share", "#side")
    await gm.press("Share with everyone")
    await gm.sees("He is a vampire.", "#side")
    await alice.press("Letter", "#lines")
    await alice.sees("Come at midnight.", "#side")


async def lift_some_fog(gm, alice, picture):
    Image.new("RGB", (1200, 800), (40, 200, 80)).save(picture)
    await gm.press("All handouts")
    await gm.choose_file("#side input[type=file]", picture)
    await gm.press("Cover with fog")
    await gm.press("Share with all")
    await alice.press("Map", "#actions")
    await alice.wait_for(IS_GREEN, False)
    await gm.press("Reveal", "#map")
    await gm.drag("#map-view", (-60, 0), (60, 0))
    await alice.wait_for(IS_GREEN, True)
    for window in (gm, alice):
        await window.press("Close the map")


async def come_back(alice):
    await alice.type("Message", "Half a thought")
    await alice.reload()
    await alice.sees("Is anyone there?")
    await alice.type("Message", ENTER)
    await alice.sees("Half a thought")


async def check_the_dice(gm, alice):
    await gm.press("GM")
    await gm.press("Unseal the dice")
    await gm.press("Unseal the open dice")
    await alice.press("Check the dice", "#lines")
    await alice.sees("The checked roll was fair", "dialog .verdict h3")


async def test_an_evening_in_firefox(tmp_path):
    async with Hubs() as hubs, firefox(tmp_path / "profile") as browser:
        server = await hubs.start(str(tmp_path / "accounts.sqlite"), real_dice=True)
        gm, alice = await open_the_table(browser, f"http{server.url.removeprefix('ws')}/")
        await talk_and_roll(gm, alice)
        await fight(gm, alice)
        await hand_out_a_letter(gm, alice)
        await lift_some_fog(gm, alice, tmp_path / "Cave.png")
        await come_back(alice)
        await check_the_dice(gm, alice)

        for_the_gm, for_alice = await gm.everything(), await alice.everything()
        assert "cursed axe" in for_the_gm
        assert [secret for secret in SECRETS if secret in for_alice] == []
        cards = await alice.run(CARDS)
        for doubled in ("rolls 2d6", "rolls initiative", "attacks Goblin1"):
            assert cards.count(doubled) == 1, cards
        assert browser.faults == []
