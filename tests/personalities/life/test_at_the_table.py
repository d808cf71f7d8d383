"""The same rules, reached by the lines that a table types."""

import pytest

BLESS = "/action add bless effect=blessed bonus=1d4 on=attack,save rounds=10 concentration"
HOLD = "/action add hold save=wis dc=15 effect=paralyzed until=wis rounds=10 concentration"


@pytest.mark.parametrize(
    ("defence", "damage", "taken"),
    [
        ("resist=bludgeoning", "25-5 bludgeoning", 10),
        ("resist=all vulnerable=fire", "28-5 fire", 22),
        ("resist=fire", "27 fire half", 6),
        ("resist=nonmagical", "9[slashing]", 4),
        ("resist=nonmagical", "9[magical slashing]", 9),
        ('immune="nonmagical nonsilvered piercing"', "9[silvered piercing]", 9),
    ],
)
def test_a_monsters_defences(table, defence, damage, taken):
    table.play("gm", f"*npc edit orc1 {defence}")
    assert len(table.play("gm", f"*damage orc1 {damage}")) == 2
    assert table.hp("orc1") == 100 - taken


def test_a_spell_is_magical(table):
    table.play("gm", "*npc edit orc resist=nonmagical")
    table.play("alice", "/action add thorns damage=9[piercing] level=0", "/cast thorns orc1")
    table.play("alice", "/action add dart damage=9[piercing]", "/use dart orc2")
    assert (table.hp("orc1"), table.hp("orc2")) == (91, 96)


def test_a_sword_on_the_dying_is_two_failures_and_an_arrow_one(table):
    table.play("gm", "*npc edit orc1 ac=13", "/hp alice =0")
    table.play(
        "bob", "/action add bow attack=+5 damage=1 ranged", "/action add axe attack=+5 damage=1"
    )
    table.play("gm", "/use bow alice who=bob", dice=[15])
    assert table.row("alice")["failures"] == 1
    table.play("gm", "*deathsave alice reset", "/use axe alice who=bob", dice=[2, 15])
    assert table.row("alice")["failures"] == 2


def test_an_arrow_at_the_prone_has_disadvantage(table):
    table.play("alice", "/action add bow attack=+5 damage=1 ranged", "/effect orc1 prone")
    assert "disadvantage: orc1 prone" in table.play("alice", "/use bow orc1")[0]


def test_anyone_heals_the_dying_but_not_the_dead(table):
    table.play("gm", "/hp alice =0")
    assert table.play("bob", "/heal alice 4")[-1] == "alice is badly hurt."
    table.play("gm", "*damage alice 24")
    table.bob("/heal alice 4")
    assert table.row("alice")["life"] == "dead"


def test_a_spell_that_takes_on_nobody_is_not_kept_up(table):
    table.play("alice", HOLD, "/cast hold orc1", dice=[20])
    assert "concentration" not in table.row("alice")
    table.play("alice", "/cast hold orc1", dice=[2])
    assert table.row("orc1", "gm")["under"][0]["dc"] == 15
    assert table.row("alice")["concentration"] == "hold"


def test_the_save_to_keep_concentrating_can_be_asked_for(table):
    table.play("alice", BLESS, "/cast bless bob")
    table.play("gm", "*set saves.ask on")
    assert table.play("gm", "*damage alice 5")[-1] == (
        "alice: a CON save to keep concentrating is due. /answer rolls it."
    )
    assert table.row("bob")["effects"]
    assert table.play("alice", "/answer", dice=[9])[-1] == "bob: no longer blessed."


def test_a_late_answer_does_not_end_a_newer_spell(table):
    table.play("gm", "*set saves.ask on", "/concentrate fog who=alice", "*damage alice 5")
    table.play("alice", "/concentrate web", "/answer", dice=[2])
    assert table.row("alice")["concentration"] == "web"


def test_the_save_that_ends_an_effect_can_be_asked_for(table):
    table.play("gm", "*set saves.ask on", "*effect alice frightened until=wis:17", "*next")
    table.play("alice", "/done")
    assert "17" not in str((table.alice.heard, table.alice.panels()["requests"]))
    assert table.play("alice", "/answer", dice=[17])[-1] == "alice: no longer frightened."


def test_an_old_school_effect_ends_on_a_named_save(table):
    table.play("gm", "*fight end", "*set game dnd", "*npc remove all")
    table.play("alice", "/char new Ann saves=12,13,14,15,16")
    table.play(
        "gm", "*effect alice held until=paralysis", "*fight start", "*place alice 1", "*next"
    )
    assert "Ann (alice): no longer held." in table.play("alice", "/done", dice=[14])


@pytest.mark.parametrize(
    "words",
    [
        "raging bonus=2 on=melee_damage adv=str resist=bludgeoning,piercing,slashing for 1 minute",
        "raging resist=bludgeoning, piercing, slashing adv=str_check,str_save on=damage bonus=2",
    ],
)
def test_rage(table, words):
    table.play("alice", "/action add axe attack=+5 damage=1d12[slashing]", f"/effect me {words}")
    table.play("alice", "/use axe orc1", "/save str", dice=[15, 5])
    assert table.bob.events[-1].data["advantage"] == "adv"
    table.play("gm", "*damage alice 9 slashing")
    assert (table.hp("orc1"), table.hp("alice")) == (93, 16)


def test_a_modifier_that_the_sheet_states_is_the_one_that_is_rolled(table):
    table.play("alice", "/char new Ada dex=10 dex_mod=5")
    heard = table.play("alice", "/save dex", "/skill stealth", "/ability dex", dice=(3, 3, 3))
    assert [line.partition(" (+")[2] for line in heard] == ["5): 8."] * 3
