import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.personalities.creatures import stacks_of, with_more
from mcm.testing import Table


def carried(table, name):
    return {row["name"]: row["count"] for row in table.gm(f"/inventory {name}").data["items"]}


def stat(table, name, id):
    rows = table.gm(f"/char find {name}").data["stats"]
    return next((row["value"] for row in rows if row["id"] == id), None)


@pytest.mark.parametrize(
    "line",
    [
        "/give Ilsa Grey silk rope",
        '/give "Ilsa Grey" “silk rope”',
        "/give bob SILK ROPE",
        "/give ils rope",
        "/give to Ilsa the silk rope",
        "/give silk rope to Ilsa Grey",
        "/give who=Brakka Ilsa 1 sil",
    ],
)
def test_an_item_is_given_however_it_is_said(party, line):
    party.alice("/inventory add silk rope")
    assert party.alice(line).code is None
    assert (carried(party, "Brakka"), carried(party, "Ilsa")) == ({"dagger": 1}, {"silk rope": 1})


def test_only_the_two_and_the_leaders_hear_of_a_gift(party):
    carol = party.seat("carol")
    party.forget()
    party.alice("/give Ilsa dagger")
    told = ["[info] Brakka (alice) gives dagger to Ilsa Grey (bob), and with it the action dagger."]
    assert party.alice.heard == party.bob.heard == party.gm.heard == told
    assert carol.heard == []


def test_a_weapon_takes_its_action_along(party):
    party.alice("/give Ilsa dagger")
    assert party.bob("/use dagger ogre").code is None
    assert party.alice("/use dagger ogre").code is not None
    assert party.alice("/use shortbow ogre").code is None


def test_the_giver_keeps_the_action_of_a_weapon_that_they_have_another_of(party):
    party.alice("/inventory add dagger")
    party.bob("/action add dagger attack=+9 damage=1d4")
    party.alice("/give Ilsa dagger")
    assert party.alice("/use dagger ogre").code is None
    assert party.bob("/use dagger ogre").code is None
    assert any("(+9" in line for line in party.bob.heard)


def test_a_wands_charges_go_with_it(party):
    party.alice("/counter add charges 3")
    party.alice("/action add wand damage=1d4 uses=charges")
    party.alice("/inventory add wand")
    party.alice("/use wand ogre")
    party.alice("/give Ilsa wand")
    assert party.bob("/use wand ogre").code is None
    assert "charges 1." in party.bob("/counter").text
    assert "charges 1" not in party.alice("/counter").text


def test_a_longer_name_has_the_weapons_action_but_a_scroll_has_no_spell(party):
    party.alice("/action add burst save=dex dc=15 damage=8d6")
    for item in ("elven shortbow +1", "scroll of burst"):
        party.alice(f"/inventory add {item}")
    rows = party.alice("/inventory").data["items"]
    assert [row["actions"] for row in rows] == [["dagger"], ["shortbow"], []]


def test_counts(party):
    for line in (
        "add 20 arrows",
        "add arrow",
        "add arrows x4",
        "drop 2 Arrows",
        "add 10 foot pole",
    ):
        assert party.alice(f"/inventory {line}").code is None
    party.alice("/give Ilsa 3 arrows")
    assert (
        party.alice("/inventory").text == "[info] Brakka carries dagger; arrows ×20; 10 foot pole."
    )
    assert "arrows ×20" in party.alice("/char").text
    party.alice("/give Ilsa all arrows")
    party.alice("/give Ilsa 10 foot pole")
    assert carried(party, "Brakka") == {"dagger": 1}
    assert carried(party, "Ilsa") == {"arrows": 23, "10 foot pole": 1}


@given(
    st.lists(st.tuples(st.sampled_from(["torch", "3 wishes", "50 ft rope"]), st.integers(-9, 12)))
)
def test_nothing_is_made_or_lost_by_counting(changes):
    inventory, due = (), {}
    for name, more in changes:
        if more and due.get(name, 0) + more >= 0:
            inventory, due[name] = with_more(inventory, name, more), due.get(name, 0) + more
    counted = {each.name: each.count for each in stacks_of(inventory).values()}
    assert counted == {name: count for name, count in due.items() if count}


@pytest.mark.parametrize("what", ["10 gold", "gold 10", "gold=10", "10gp", "10 GP"])
def test_gold_goes_by_amount_and_the_room_is_told(party, what):
    carol = party.seat("carol")
    party.alice(f"/give Ilsa {what}")
    assert (stat(party, "Brakka", "gold"), stat(party, "Ilsa", "gold")) == (15, 10)
    assert carol.heard[-1] == "[info] Brakka (alice) gives 10 gold to Ilsa Grey (bob)."


def test_a_henchman_and_a_member_with_no_sheet_carry_things(party):
    carol = party.seat("carol")
    party.alice("/give Old Rolf dagger")
    party.alice("/give carol dagger who=Old Rolf")
    assert carol("/inventory").text == "[info] carol carries dagger."
    assert carol("/use dagger ogre").code is None


def test_a_leader_loots_a_monster_and_hands_out_what_nobody_had(party):
    party.gm("/inventory add 2 iron keys who=ogre1")
    party.gm("/give ogre1 50 gold")
    assert party.alice.heard == []
    for line in ("Ilsa iron key who=ogre1", "Ilsa all gold who=ogre1", "Ilsa 2 potions"):
        assert party.gm(f"/give {line}").code is None
    assert carried(party, "Ilsa") == {"iron keys": 1, "potions": 2}
    assert (carried(party, "ogre1"), stat(party, "Ilsa", "gold")) == ({"iron keys": 1}, 50)
    assert not any("key" in line for line in party.alice.heard)


def test_a_hidden_thief_is_not_named(party):
    party.gm("*npc add lurker hp=5")
    for line in ("lurker dagger who=Brakka", "lurker 5 gold who=Brakka", "Ilsa dagger who=lurker"):
        assert party.gm(f"/give {line}").code is None
    assert "lurker" not in repr([party.alice.events, party.bob.events])
    assert party.alice.heard[0] == "[info] gm takes dagger out of Brakka's inventory."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/give Ilsa", "The item is missing"),
        ("/give Zork dagger", "Nobody here is named"),
        ("/give Ilsa daggre", "Did you mean dagger?"),
        ("/give Ilsa 2 daggers", "has only 1"),
        ("/give Ilsa 0 daggers", "no count"),
        ("/give Ilsa -1 dagger", "has no"),
        ("/give Ilsa 26 gold", "has only 25 gold"),
        ("/give Ilsa -5 gold", "from 1"),
        ("/give Ilsa 2.5 gold", "whole number"),
        ("/give Ilsa gold", "Say how much"),
        ("/give Ilsa 5 hp", "nothing that can be handed over"),
        ("/give Ilsa 1 str", "nothing that can be handed over"),
        ("/give Brakka dagger", "Name somebody else"),
        ("/give Brakka rope who=Ilsa", "not yours"),
        ("/give Brakka rope who=ogre1", "not yours"),
        ("/give ogre1 dagger", "Only a leader"),
        ("/inventory ogre1", "not yours"),
        ("/inventory drop 2 daggers", "has only 1"),
        ("/inventory add 1d6 arrows", "no count"),
        ("/inventory add 2000000 arrows", "The limit is"),
        ("/inventory add", "can't name an item"),
    ],
)
def test_a_bad_line_names_its_cause_and_moves_nothing(party, line, cause):
    before = party.room.copy().state
    assert cause in party.alice(line).text
    assert {k: v for k, v in party.room.state.items() if v} == {
        k: v for k, v in before.items() if v
    }


def test_a_start_that_two_items_have_is_refused(party):
    party.alice("/inventory add dark cloak")
    assert "dagger; dark cloak" in party.alice("/give Ilsa da").text


def test_a_gift_that_does_not_fit_stays_with_the_giver():
    table = Table(limits={"items": 1})
    table.alice("/inventory add rope")
    table.bob("/inventory add 500 arrows")
    assert table.alice("/give bob rope").code == "too_large"
    assert carried(table, "alice") == {"rope": 1}


def test_giving_away_a_step_of_a_multiattack_does_not_stop_new_actions(party):
    party.alice("/action add flurry steps=dagger,shortbow")
    party.alice("/give bob dagger")
    assert party.alice("/action add club attack=+1 damage=1d4").code is None
    assert "has a step dagger" in party.alice("/use flurry ogre").text


def test_a_wands_charges_count_against_the_takers_limit(party):
    for seat in (party.alice, party.bob):
        seat("/action add wand damage=1d4 uses=charges")
    party.alice("/counter add charges 3")
    party.alice("/inventory add wand")
    for number in range(30):
        party.bob(f"/counter add pouch{number} 1")
    assert "/counter remove one first" in party.alice("/give bob wand").text
