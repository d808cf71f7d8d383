"""The prompt of a fight, the order, and what a tap on a fighter can do."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.battle import battle, open_fighter, prepare, press_in, prompt, tick
from tests.browser.test_access import axe, check  # noqa: F401
from tests.browser.venue import DESKTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


def row(person, name):
    return person.side.locator(".order li", has_text=name)


async def offers(person, *names):
    await expect(prompt(person).get_by_role("button")).to_have_text(list(names))


async def test_the_gm_s_prompt_leads_from_the_start_to_the_end(venue):
    leader, player, late = await prepare(venue)
    gm, bob = await venue.seated(leader, device=PHONE), await venue.seated(late, device=PHONE)
    await offers(bob)
    await gm.press("Start a fight")
    await offers(gm, "Roll for the rest")
    venue.server.next_dice(5)
    await player("/ri")
    await offers(gm, "Roll for the rest", "Begin")
    await expect(prompt(gm)).to_contain_text("Mira Vale to roll")
    venue.server.next_dice(10, 10)
    for line in ("*place dragon 19", "*place goblin 1"):
        await leader(line)
    await gm.press("Begin")
    await expect(prompt(bob)).to_contain_text("red dragon1 to act")
    await offers(bob, "Roll initiative", "±")
    await bob.press("Roll initiative with…")
    await tick(bob, "Advantage")
    await press_in(bob, bob.dialog, "Roll")
    await bob.sees("advantage")

    await leader("/hp dragon =0")
    for person in (gm, bob):
        await expect(prompt(person)).to_contain_text("The turn is over")
    await offers(bob)
    await offers(gm, "Next turn")
    await leader("*damage goblin 7")
    await offers(gm, "End the fight", "Next turn")
    await gm.press("End the fight")
    await gm.confirm()
    await offers(gm)


async def test_a_fight_by_sides_shows_them_and_who_is_done(venue):
    leader, player, _ = await venue.crypt()
    for line in ("*npc add orc hp=9 morale=2", "*reveal orc"):
        await leader(line)
    gm, alice = await venue.seated(leader), await venue.seated(player)
    venue.server.next_dice(5, 2)
    await press_in(gm, prompt(gm), "By sides")
    await offers(gm, "Begin")
    await press_in(gm, prompt(gm), "Begin")
    await alice.press("Done")
    await expect(alice.side.locator(".order .label")).to_have_text(
        ["The party: 5", "The other side: 2"]
    )
    await expect(row(gm, "alice")).to_contain_text("done")
    await expect(prompt(alice)).to_contain_text("bob to act")
    await press_in(gm, prompt(gm), "Next turn")
    await offers(gm, "Next turn", "Strike")
    venue.server.next_dice(6, 6)
    await leader("*morale orc")
    await offers(gm, "End the fight", "Next turn")


async def test_the_dying_owe_a_save_and_a_friend_steadies_them(venue):
    gm, player, friend = await battle(venue, turns=0)
    for line in ("/hp alice =0", "*next"):
        await gm(line)
    alice, bob = await venue.seated(player, device=PHONE), await venue.seated(friend)
    await expect(row(bob, "Brakka")).to_contain_text("owes a death save")
    venue.server.next_dice(1)
    await alice.press("Roll a death save")
    await offers(alice, "Done")
    await expect(row(bob, "Brakka").get_by_label("Death saves: 0 made, 2 failed")).to_be_visible()
    await open_fighter(bob, "Brakka")
    await expect(bob.dialog.get_by_role("button", name="Damage")).to_have_count(0)
    await expect(bob.dialog).not_to_contain_text(re.compile("hp|Set hit points|Place in"))
    await bob.press("With a kit")
    await expect(row(bob, "Brakka")).to_contain_text("stable")
    await open_fighter(bob, "Brakka")
    await bob.fill("Wound or heal", {"Dice or a number": "5"}, "Heal")
    await expect(alice.button("Your hit points: 5/44")).to_be_visible()


async def test_a_player_with_no_sheet_keeps_their_own_hit_points(venue):
    gm, player, _ = await venue.crypt()
    alice = await venue.seated(player)
    await expect(alice.page.locator("#actions button")).to_have_text(
        ["Dice", "Initiative", "Attack", "Save", "d20"]
    )
    await gm("*fight start")
    await open_fighter(alice, "alice")
    await alice.fill("Hit points and armour", {"Hit points": "7/9", "Armour class": "5"}, "Set")
    await gm("*fight end")
    for amount, way, before in [("3", "Temporary", "7/9"), ("5", "Damage", "7/9 +3")]:
        await alice.press(f"Your hit points: {before}")
        await alice.fill("Wound or heal", {"Dice or a number": amount}, way)
    await alice.press("Your hit points: 5/9")
    await alice.fill("Wound or heal", {"Dice or a number": "1d4"}, "Temporary")
    await expect(alice.dialog.locator(".refusal").first).to_contain_text("whole number")


async def test_effects_go_on_and_come_off(venue):
    leader, _, player = await battle(venue)
    gm, bob = await venue.seated(leader), await venue.seated(player)
    await open_fighter(gm, "red dragon1")
    await gm.unfold("Effect or condition", "What it does, and what ends it")
    values = {"Condition": "restrained", "Rounds": "2", "A save ends it": "str"}
    await gm.fill("Effect", values, "Put it on")
    await expect(gm.dialog).to_contain_text("That save needs its DC")
    await gm.fill("Effect", {"DC": "23"}, "Put it on")
    await expect(row(bob, "red dragon1").locator(".badge")).to_have_text("restrained 2 rounds")

    await open_fighter(bob, "Brakka")
    await bob.unfold("Effect or condition", "What it does, and what ends it")
    await tick(bob, "Attacks", "Saves", "I concentrate")
    await bob.fill("Effect", {"Or a name": "goblin <b> for 3 rounds", "Bonus": "1d4"}, "Put it on")
    await expect(row(gm, "Brakka").locator(".badge")).to_have_text("goblin <b> for 3 rounds")
    await bob.sees("+1d4 on attack, save")
    await open_fighter(bob, "Mira Vale")
    await bob.press("End concentrating on goblin <b> for 3 rounds")
    await open_fighter(bob, "red dragon1")
    await expect(bob.dialog).not_to_contain_text("23")
    await bob.press("End restrained")
    await expect(gm.side.locator(".badge")).to_have_count(0)


async def test_on_a_phone_the_gm_sees_a_trap_s_result_without_leaving_the_pane(venue):
    leader, player, _ = await battle(venue)
    gm = await venue.seated(leader, device=PHONE)
    peek = gm.page.get_by_role("region", name="What happened")
    await gm.press("Table")
    await gm.press("Trap or ruling")
    await gm.press("Party")
    await gm.unfold("They may save")
    venue.server.next_dice(5, 5, 15, 2)
    values = {"Dice or a number": "2d6", "Type": "fire", "Save": "dex", "DC": "13"}
    await gm.fill("Wound or heal", values, "Damage")
    await expect(peek).to_contain_text("alice 39/44 (−5) · bob 12/22 (−10)")
    await expect(peek).to_be_in_viewport(ratio=1)
    await player("Ouch")
    await open_fighter(gm, "goblin3")
    await expect(peek).not_to_contain_text("Ouch")
    await gm.unfold("Place in the order")
    await gm.fill("Place in the order", {"Initiative, highest first": "17"}, "Place")
    await expect(peek).to_have_text("Moved in the order: goblin3.")
    await expect(gm.side.locator(".order bdi").nth(1)).to_have_text("goblin3")
    await open_fighter(gm, "Mira Vale")
    await gm.unfold("Place in the order")
    await gm.press("Leave out")
    await expect(gm.side.locator(".left-out")).to_contain_text("bob")
    await gm.press("Put the result away")
    await expect(peek).to_be_hidden()


async def test_a_shared_screen_shows_nothing_of_the_monsters(venue):
    leader, _, _ = await battle(venue, turns=2)
    for line in ("*npc add wraith hp=77", "*action add wraith drain attack=+6 damage=4d8"):
        await leader(line)
    for line in ("*place wraith 12", "*next"):
        await leader(line)
    gm = await venue.seated(leader, device=PHONE)
    await gm.press("drain")
    await gm.tap(gm.dialog.get_by_role("button", name="Brakka"))
    await expect(gm.log.locator(".deed.withheld")).to_contain_text("wraith attacks")
    await gm.press("Table")
    await open_fighter(gm, "red dragon1")
    await gm.fill("Wound or heal", {"Dice or a number": "26", "Type": "fire"}, "Damage")
    await expect(gm.page.locator("#peek")).to_contain_text("87/100")
    await gm.page.get_by_role("switch", name="Hide secrets").click()
    await offers(gm, "Next turn")
    await gm.press("Table")
    await open_fighter(gm, "red dragon1")
    await expect(gm.dialog.locator(".vitals")).to_have_text("hurt")
    page = await gm.everything()
    secrets = ("wraith", "drain", "87/", "multiattack", "resisted", "44/44", "AC 18")
    assert [each for each in secrets if each in page] == []


@pytest.mark.parametrize(
    ("scheme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["360", "wide"]
)
async def test_axe_finds_nothing_in_a_fight(axe, venue, scheme, device):  # noqa: F811
    leader, alice, bob = await battle(venue, turns=3)
    await bob("/cast bless party")
    await alice("/use longsword dragon x2")
    for line in ("*undo", "*npc add wraith hp=9", "*use dragon breath party", "/hp bob =0"):
        await leader(line)
    gm = await venue.seated(leader, device=device)
    await gm.page.evaluate("theme => { document.documentElement.dataset.theme = theme }", scheme)
    await gm.page.evaluate(axe)

    async def check_unfolded():
        await gm.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        await check(gm)

    await expect(gm.log.locator(".undone")).to_be_attached()
    await check_unfolded()
    await gm.press("bite")
    await check_unfolded()
    await gm.press("Close")
    await gm.press("Table")
    await open_fighter(gm, "Mira Vale")
    await check_unfolded()
    await gm.fill("Wound or heal", {"Dice or a number": "1"}, "Heal")
    await expect(gm.dialog).to_be_hidden()
    await check_unfolded()
