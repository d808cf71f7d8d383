import pytest


@pytest.fixture
def party(table):
    table.alice("/char new Hob")
    table.alice("/char new Bridla xp=100")
    table.bob("/char new Osric")
    table.forget()
    return table


def gains(table, stat):
    return {row["name"]: row["gains"][stat] for row in table.bob.events[-1].data["awards"]}


def win(table, *monsters):
    for monster in monsters:
        assert table.gm(f"*npc add {monster}").code is None
    for line in ("*reveal all", "*fight start"):
        table.gm(line)
    for monster in monsters:
        table.gm(f"*damage {monster.split()[0]} 999")
    table.gm("*fight end")


def test_an_award_is_one_event_with_whole_shares(party):
    party.gm("*set game 5e")
    party.forget()
    party.gm("*award all XP=1,000 gold=10 split")
    assert party.bob.heard == [
        "[info] gm awards 1000 XP and 10 gold, split 3 ways.\n"
        "    Bridla (alice): +333 XP (now 433), +3 gold (now 3)\n"
        "    Hob: +333 XP (now 333), +3 gold (now 3)\n"
        "    Osric (bob): +333 XP (now 333), +3 gold (now 3)\n"
        "    Left over: 1 XP and 1 gold."
    ]
    assert "433" in party.alice("/char").text
    party.gm("*undo")
    assert "433" not in party.alice("/char").text


def test_without_split_each_gets_it_all(party):
    party.gm("*award Brid, bob renown=2 gold=-5")
    assert gains(party, "renown") == {"alice": 2, "bob": 2}
    assert gains(party, "gold") == {"alice": -5, "bob": -5}


@pytest.mark.parametrize(
    "line", ["all 300 XP and 10gp", "all xp+=300 gold=+10", "xp=300 gp=10 ALL"]
)
def test_amounts_are_read_as_people_write_them(party, line):
    party.gm(f"*award {line}")
    assert (gains(party, "xp")["bob"], gains(party, "gold")["bob"]) == (300, 10)


def test_five_characters_and_a_retainer_share_2750_gold(party):
    for name in ("carol", "dave", "erin"):
        party.seat(name)(f"/char new {name}ric")
    party.gm("*award party gold=2750 split")
    assert sorted(gains(party, "gold").values()) == [250] + [500] * 5


def test_a_henchman_takes_a_full_share_of_xp_and_keeps_half(party):
    party.bob("/char edit xp_bonus=10")
    party.alice("/char edit Hob share=100")
    party.gm("*award party split xp=gold gold=600")
    assert gains(party, "xp") == {"alice": 200, "Hob": 100, "bob": 220}
    assert gains(party, "gold") == {"alice": 200, "Hob": 200, "bob": 200}


def test_the_last_fight_needs_no_number(party):
    win(party, "orc count=3 hd=1", "spider hd=2*", "chief hp=9 xp=5")
    assert "3 × orc (30 XP)" in "".join(party.gm.heard)
    assert "XP" not in "".join(party.bob.heard)
    assert party.gm.panels()["referee"] == {"xp_fight": 60, "xp_fights": 60}
    party.gm("*award alice bob xp=fight")
    assert gains(party, "xp") == {"alice": 30, "bob": 30}
    assert party.gm("*award alice bob xp=fight").code == "held_back"
    party.gm("*undo")
    assert party.gm.panels()["referee"] == {"xp_fight": 60, "xp_fights": 60}


def test_an_adventures_fights_and_gold_are_awarded_together(party):
    win(party, "orc hp=1 xp=10")
    win(party, "ogre hp=1 xp=130")
    party.gm("*award alice bob gold=100 xp=fights+gold split")
    assert gains(party, "xp") == {"alice": 120, "bob": 120}
    assert "comes to nothing" in party.gm("*award alice xp=fights").text


def test_the_fled_and_the_cleared_away_count_and_the_unseen_do_not(party):
    for line in (
        "*npc add orc count=4 hp=1 xp=10 morale=2",
        "*reveal orc 3",
        "*fight start",
        "*damage orc1 5",
        "*npc remove orc1",
        "*morale orc2",
        "*damage orc#1 5",
    ):
        assert party.gm(line).code is None, line
    assert "still on" in party.gm("*award bob xp=fight").text
    party.gm("*fight end")
    party.gm("*award bob xp=fight")
    assert gains(party, "xp") == {"bob": 20}


def test_loot_is_for_its_receiver_and_the_leaders(party):
    party.gm('*award Hob item="silver key; 3 torches"')
    assert party.alice.heard == party.gm.heard == ["[info] Hob gets: silver key; torches ×3."]
    assert party.bob.heard == []
    party.gm("*award Hob gold=1 item=ruby")
    assert "ruby" not in str(party.bob.events)
    assert "ruby" in party.alice("/inventory Hob").text


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("*award xp=5", "Say who"),
        ("*award party", "Say what"),
        ("*award alice nobody xp=5", "Nobody here"),
        ("*award party xp=5 gold=lots", "gold"),
        ("*award party xp=1.5", "whole number"),
        ("*award party xp=5 exp=5", "twice"),
        ("*award party hp=5", "/heal"),
        ("*award party item=ruby split", "can't be split"),
        ("*award bob alice xp=1000000", "Nobody got anything"),
        ("*award party xp=fight", "comes to nothing"),
        ("*award rat xp=5", "for characters"),
    ],
)
def test_a_bad_award_gives_nobody_anything(party, line, says):
    party.gm("*npc add rat hp=1")
    before = party.bob("/char").text
    reply = party.gm(line)
    assert reply.code
    assert says in reply.text
    assert party.bob("/char").text == before
    assert party.alice.heard == []


def test_a_stat_may_be_named_self(table):
    table.alice("/char new Ada self=2")
    table.gm("*award alice self=3")
    assert "+3 self (now 5)" in table.bob.heard[-1]
    table.alice("/char edit self=none")
    assert "no more self" in table.bob.heard[-1]
