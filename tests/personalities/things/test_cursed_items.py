import pytest

from mcm.core.engine.hooks import PANELS, Panel
from mcm.hub.rooms.panel_cache import PanelCache

CURSE = '*mod Brakka attack worse 2 "thirst" item=dagger'


def row(table):
    return table.gm.panels()["modifiers"]["modifiers"][0]


def test_a_cursed_dagger_curses_its_own_attacks_for_whoever_wields_it(party, hidden):
    party.gm(CURSE)
    assert "It is with Brakka, and of their actions it reaches only dagger." in party.gm.heard[-1]
    assert hidden(party.alice, "/use dagger ogre", 15) == [-2, 0]
    assert hidden(party.alice, "/use shortbow ogre", 15) == [0, 0]
    assert hidden(party.alice, "/rh ogre") == [-2]
    party.alice("/give Ilsa dagger")
    assert "passes to Ilsa Grey" in party.gm.heard[-1]
    assert hidden(party.bob, "/use dagger ogre", 15) == [-2, 0]
    assert hidden(party.alice, "/rh ogre") == [0]


def test_a_ring_curses_every_roll_of_its_tag(party, hidden):
    party.alice("/inventory add gold ring")
    party.gm("*mod attack -1 item=ring")
    party.gm("*mod alice save -3 item=dagger")
    assert hidden(party.alice, "/use shortbow ogre", 15) + hidden(party.alice, "/save") == [
        -1,
        0,
        -3,
    ]


def test_with_an_action_too_it_is_that_action_or_else_the_items_own(party, hidden):
    party.gm("*mod Brakka damage -1 item=dagger action=shortbow")
    assert hidden(party.alice, "/use shortbow ogre", 15) == [0, -1]
    assert hidden(party.alice, "/use dagger ogre", 15) == [0, 0]
    party.alice("/give Ilsa dagger")
    assert hidden(party.bob, "/use dagger ogre", 15) == [0, -1]


@pytest.mark.parametrize("loss", ["/inventory drop dagger", "/char retire Brakka"])
def test_it_rests_while_nobody_holds_it_and_wakes_in_new_hands(party, hidden, loss):
    party.bob("/inventory add dagger")
    party.gm(CURSE + " for 2 rounds")
    party.alice(loss)
    assert any("rests until somebody picks it up" in line for line in party.gm.heard)
    party.gm("*fight start")
    party.gm("*fight end")
    party.bob("/give Old Rolf dagger")
    assert (row(party)["resting"], row(party)["target"], row(party)["rounds"]) == (
        True,
        "nobody",
        2,
    )
    assert hidden(party.alice, "/rh") + hidden(party.alice, "/rh who=Old Rolf") == [0, 0]
    party.bob("/inventory add a Dagger")
    assert "wakes in the hands of Ilsa Grey, who has no action dagger yet" in party.gm.heard[-1]
    assert hidden(party.bob, "/rh") == [-2]


@pytest.mark.parametrize(
    "finding",
    [
        "/give Ilsa black blade",
        "/inventory add Black Blade who=Ilsa",
        "*characters import\nname,str,con,int,wis,dex,cha,items\nIlsa Grey,9,9,9,9,9,9,black blade",
    ],
)
def test_loot_is_cursed_before_anybody_has_it(party, hidden, finding):
    party.gm('*mod save worse 2 item="black blade"')
    assert "rests until somebody picks one up" in party.gm.heard[-1]
    assert party.gm(finding).code is None
    assert hidden(party.bob, "/save") == [-2]


def test_of_two_with_one_name_the_cursed_one_goes_last(party):
    party.gm(CURSE)
    party.alice("/inventory add dagger")
    party.alice("/give Ilsa dagger")
    assert "stays with Brakka" in party.gm.heard[-1]
    assert "Whose dagger? Name one of" in party.gm("*mod save -1 item=dagger").text
    party.bob("/give Brakka dagger")
    party.alice("/give Old Rolf 2 daggers")
    assert row(party)["target"] == "Old Rolf"


def test_it_is_looted_from_a_monster_and_rests_if_that_is_taken_away(party, hidden):
    party.gm(CURSE)
    party.gm("/give ogre1 dagger who=Brakka")
    assert hidden(party.gm, "*use ogre1 dagger Ilsa", 2) == [-2]
    party.gm("*npc remove ogre1")
    assert row(party)["resting"]
    party.gm("/give Ilsa dagger")
    assert row(party)["target"] == "Ilsa Grey"


def test_it_passes_to_the_first_character_of_its_holder(party, hidden):
    carol = party.seat("carol")
    party.gm(CURSE)
    party.gm("*mod nobody attack -9 item=dagger")
    party.alice("/give carol dagger")
    assert hidden(carol, "/rh") == [-2]
    carol("/char new Wren")
    assert (row(party)["target"], hidden(carol, "/rh")) == ("Wren", [-2])


def test_undoing_a_gift_takes_the_curse_back_unseen(party, hidden):
    party.gm(CURSE)
    party.alice("/give Ilsa dagger")
    party.gm("*undo")
    assert "thirst" not in repr([party.alice.events, party.bob.events])
    assert hidden(party.alice, "/use dagger ogre", 2) == [-2]


@pytest.mark.parametrize("order", [1, -1])
def test_a_story_hands_out_one_cursed_item(party, hidden, order):
    actions = ['action item.add id="jade ring"', 'action mod.add tag=save worse=2 item="jade ring"']
    party.gm("\n".join(["*scenario add ring", *actions[::order], 'text "Found."']))
    for _ in range(2):
        assert party.gm("*scenario start ring alice").code is None
    party.alice("/give Ilsa 2 jade rings")
    assert hidden(party.bob, "/save") + hidden(party.alice, "/save") == [-2, 0]


def test_a_story_curses_the_character_or_one_action(party, hidden):
    party.gm("*scenario add hex\naction mod.add tag=attack worse=2 as=character action=dagger")
    party.gm("*scenario start hex alice")
    assert (row(party)["belongs"], row(party)["action"]) == ("character", "dagger")


def test_the_panel_has_what_a_form_picks_from(party):
    party.gm(CURSE)
    party.gm("*mod ogre ac +1")
    party.gm("*mod remove 2")
    panel = party.gm.panels()["modifiers"]
    assert {"belongs": "item", "item": "dagger", "target": "Brakka"}.items() <= row(party).items()
    assert [(each["belongs"], each["ended"]) for each in panel["finished"]] == [("kind", "removed")]
    assert {"ac", "dex_save", "heal"} <= set(panel["tags"])
    brakka, *others = panel["party"]
    assert (brakka["member"], brakka["items"]) == ("alice", ["dagger"])
    assert brakka["actions"][0] == {"name": "dagger", "tags": ["attack", "thac0", "damage"]}
    assert [(each["name"], each["played"]) for each in others] == [
        ("Ilsa Grey", True),
        ("Old Rolf", False),
    ]


def test_a_wound_does_not_build_the_panel_again_and_a_gift_does(party):
    party.gm(CURSE)
    [panel] = [each for each in party.world.rules.provided(PANELS) if each.name == "modifiers"]
    builds = []
    counted = Panel("modifiers", None, lambda turn: builds.append(1) or panel.for_leaders(turn))
    cache = PanelCache(party.world, party.room, [counted])

    def outdates(seat, line):
        cache.view("id-gm", as_player=False)
        builds.clear()
        assert seat(line).code is None
        cache.view("id-gm", as_player=False)
        return bool(builds)

    assert not outdates(party.gm, "*damage Brakka 5")
    assert not outdates(party.alice, "/use dagger ogre")
    for line in ("/inventory add rope", "/char edit sanity=5", "/give Ilsa dagger"):
        assert outdates(party.alice, line)
        assert (
            cache.view("id-gm", as_player=False).panels["modifiers"]
            == party.gm.panels()["modifiers"]
        )


def test_leaders_hear_that_a_dropped_weapons_action_is_free_of_its_curse(party):
    party.gm(CURSE)
    party.alice("/inventory drop dagger")
    assert party.gm.heard[-1].endswith("Brakka can still use dagger, which it no longer reaches.")
    assert party.alice.heard == ["[info] alice takes dagger out of Brakka's inventory."]
