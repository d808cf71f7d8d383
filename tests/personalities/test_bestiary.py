"""A room's bestiary, and monsters that need no numbers."""

import json

import pytest

from mcm.personalities.statblocks import read_file
from mcm.server.library.stocking import shelves_of
from mcm.testing import Table
from tests.personalities.statblocks.blocks import BOG_IMP, CINDER_HOUND, MIRE_DRAKE


@pytest.fixture
def table():
    table = Table()
    table.gm("*set game 5e")
    table.alice("/char new Brakka hp=90 ac=15 dex=10 con=10")
    table.forget()
    return table


def stock(table, *texts):
    table.world.library.shelves = shelves_of(map(read_file, texts))


def monsters(table):
    return table.gm.panels()["monsters"]["monsters"]


def test_one_paste_and_the_monster_fights(table):
    said = table.gm(f"*bestiary add\n{MIRE_DRAKE}").text
    assert "Bite: attack=+7 damage=2d10+4[piercing]+1d6[fire]" in said
    assert "Kept as text only: Wallow" in said
    table.gm("*npc add mire drake count=2 as=shape")
    assert table.bob.heard == []
    table.gm("*reveal drake 1")
    table.next_dice(8, 5, 5, 2, 7, 1)
    table.gm("*use shape1 multiattack Brakka")
    assert table.alice("/hp").data["hp"] == 90 - (5 + 5 + 4 + 2)
    table.next_dice(*[3] * 10, 15)
    table.gm("*use shape1 marsh fire Brakka")
    assert table.alice("/hp").data["hp"] == 74 - 15
    assert table.gm("*use shape1 marsh fire Brakka").code
    table.alice("/damage shape1 20 fire")
    table.alice("/damage shape1 20 slashing")
    assert [each["hp"] for each in monsters(table)] == [104, 114]
    assert not any(word in " ".join(table.bob.heard) for word in ("drake", "DC", "114"))


def test_a_check_keeps_nothing(table):
    data = table.gm(f"*bestiary check\n{MIRE_DRAKE}{CINDER_HOUND}").data
    assert [each["name"] for each in data["monsters"]] == ["Mire Drake", "Cinder Hound"]
    assert [a["name"] for a in data["monsters"][0]["actions"] if a["text_only"]] == ["Wallow"]
    assert table.gm("*bestiary show mire drake").code == "not_found"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"*bestiary add\n{BOG_IMP}", "Bog imp"),
        (f"*bestiary add {BOG_IMP}", "Bog imp"),
        (f"*bestiary add {MIRE_DRAKE}", "Mire Drake"),
        (f"*bestiary add Old Sooty\n{MIRE_DRAKE}", "Old Sooty"),
        (f"*bestiary add {json.dumps({'name': 'Newt', 'hit_points': 3}, indent=1)}", "Newt"),
    ],
    ids=["below", "a line", "a block", "renamed", "json"],
)
def test_a_paste_may_start_on_the_commands_line(table, line, name):
    assert [each["name"] for each in table.gm(line).data["monsters"]] == [name]


def test_what_is_no_stat_block_stores_nothing(table):
    before = table.room.copy().state
    assert "No stat block" in table.gm("*bestiary add\nname,str\nOda,16").text
    assert table.room.state == before


def test_the_starter_set_needs_no_numbers(table):
    table.gm("*npc add goblins count=4")
    assert [(m["kind"].lower(), m["hp"], m["ac"]) for m in monsters(table)] == [
        ("goblin", 7, 15)
    ] * 4
    table.gm("*npc remove all")
    table.gm("*set game dnd")
    table.next_dice(8, 2)
    table.gm("*npc add goblin count=2")
    assert [(each["hp"], each["ac"]) for each in monsters(table)] == [(7, 6), (1, 6)]


def test_a_line_with_its_own_hit_points_takes_nothing_from_the_starter_set(table):
    table.gm("*npc add skeleton hp=20")
    table.gm("*npc add Rattle from=skeleton hp=5 ac=18")
    rattle, skeleton = monsters(table)
    assert (skeleton["actions"], skeleton["vulnerable"], skeleton["ac"]) == ([], [], 10)
    assert (rattle["kind"], rattle["max_hp"], rattle["ac"]) == ("Rattle", 5, 18)
    assert rattle["vulnerable"] == ["bludgeoning"]


def test_the_room_goes_before_the_library_and_that_before_the_starter_set(table):
    stock(table, CINDER_HOUND.replace("Cinder Hound", "Goblin"))
    table.gm("*npc add goblin")
    table.gm(f"*bestiary add goblin\n{MIRE_DRAKE}")
    table.gm("*npc add goblin hp=3")
    table.gm("*npc add goblin from=none hp=4")
    table.gm("*bestiary remove Goblin")
    table.gm("*npc add goblin")
    assert [(m["max_hp"], m["ac"]) for m in monsters(table)] == [
        (45, 15),
        (3, 17),
        (4, 10),
        (45, 15),
    ]
    assert table.gm("*bestiary remove goblin").code == "not_found"


def test_searching_and_starts_of_names(table):
    names = ("Mire Drake, Young", "Mire Drake", "Drakeling", "Mandrake")
    stock(table, *(MIRE_DRAKE.replace("Mire Drake", each) for each in names))
    found = table.gm("*bestiary list DRAKE").data["monsters"]
    assert [each["name"] for each in found] == ["Drakeling", "Mire Drake", "Mire Drake Young"]
    assert "mire drake, mire drake young" in table.gm("*npc add mire").text
    assert "Did you mean mandrake?" in table.gm("*npc add mandrak3").text
    table.gm("*npc add young mire")
    assert [each["kind"] for each in monsters(table)] == ["Mire Drake Young"]
    assert "hp=2d8" in table.gm("*npc add xyzzy").text


def test_corrections(table):
    stock(table, MIRE_DRAKE)
    table.gm("*bestiary edit Mire Drake ac=12 resist+=poison hp=60")
    table.gm("*bestiary action mire drake wallow heal=2d6 self")
    table.gm("*bestiary action mire drake Tail Barb none")
    assert "lack its step" in table.gm("*bestiary action mire drake claw none").text
    (drake,) = table.gm("*bestiary show mire drake").data["monsters"]
    assert (drake["source"], drake["ac"], drake["hp"]) == ("room", 12, 60)
    assert drake["resist"][-1] == "poison"
    actions = {each["name"]: each for each in drake["actions"]}
    assert "Tail Barb" not in actions
    assert actions["Wallow"]["notation"] == "heal=2d6 self"
    assert "into the mud" in actions["Wallow"]["text"]


def test_quotes_end_a_name_and_a_long_one_goes_by_what_is_listed(table):
    names = ("Imp", "Imp Boss", "Imp of the Northernmost Frozen Marshlands of Old")
    for name in names:
        table.gm(f"*bestiary add {name}\n{BOG_IMP}")
    (imp,) = table.gm('*bestiary action "imp" "boss strike" damage=1d4').data["monsters"]
    assert (imp["name"], imp["actions"][-1]["name"]) == ("Imp", "boss strike")
    listed = table.gm("*bestiary list").data["monsters"][-1]["name"]
    assert listed != names[-1]
    assert table.gm(f'*bestiary edit "{listed}" ac=3').data["monsters"][0]["ac"] == 3
    table.gm(f"*bestiary remove {listed}")
    assert len(table.gm("*bestiary list").data["monsters"]) == 2


def test_a_monster_of_the_other_game_is_turned_and_the_gm_is_told(table):
    table.gm(f"*bestiary add\n{BOG_IMP}\n{MIRE_DRAKE}")
    table.gm("*npc add bog imp")
    assert "turned into this game's" in table.gm.heard[-1]
    (imp,) = monsters(table)
    assert (imp["ac"], imp["actions"][1]["notation"]) == (12, "attack=+2 damage=1d4")
    table.gm("*set game dnd")
    table.gm("*npc add mire drake")
    assert (monsters(table)[1]["ac"], monsters(table)[1]["thac0"]) == (2, 19)


def test_a_room_with_no_game_is_told_which_to_set():
    table = Table()
    table.gm(f"*bestiary add\n{MIRE_DRAKE}")
    table.gm("*npc add mire drake")
    assert "*set game 5e" in table.gm.heard[-1]
    assert monsters(table)[0]["ac"] == 17


def test_the_gm_is_reminded_only_of_words_that_say_more(table):
    table.gm(f"*bestiary add\n{MIRE_DRAKE}")
    table.gm("*npc add mire drake")
    told = [each["name"] for each in monsters(table)[0]["actions"] if "text=" in each["notation"]]
    assert told == ["Tail Barb", "Marsh Fire", "Wallow", "Heave", "Stubborn", "Reek"]


def test_players_cannot_read_it(table):
    table.gm(f"*bestiary add\n{MIRE_DRAKE}")
    for line in ("*bestiary", "*bestiary show mire drake", "*npc add mire drake"):
        assert table.alice(line).code == "not_leader"
    assert "drake" not in json.dumps([table.alice.panels(), table.bob.heard]).lower()


def test_a_name_has_a_limit_and_may_grow_when_it_is_folded(table):
    assert table.gm(f"*bestiary add {'a' * 101}\n{MIRE_DRAKE}").code == "too_large"
    assert table.gm(f"*bestiary add {'ﷺ' * 90}\n{MIRE_DRAKE}").code is None


def test_the_limits():
    table = Table(limits={"bestiary": 2, "bestiary-paste": 2})
    three = [BOG_IMP.replace("Bog", each) for each in ("Bog", "Fen", "Ash")]
    assert table.gm("\n".join(["*bestiary add", *three])).code == "too_large"
    table.gm("\n".join(["*bestiary add", *three[:2]]))
    assert table.gm(f"*bestiary add\n{three[2]}").code == "too_large"
    assert table.gm(f"*bestiary add\n{three[0]}").data["replaces"] == ["Bog imp"]


async def test_a_modules_line_waits_for_no_paste_but_a_name_does(hubs, sqlite):
    server = await hubs.start(sqlite)
    gm = await server.text()
    await gm("/register gm correct horse battery", "/create crypt")
    assert "Claw: attack=+0" in (await gm(f"*bestiary add {BOG_IMP}"))[-1]
    assert "Old Sooty (5e" in (await gm("*bestiary add Old Sooty", MIRE_DRAKE, "."))[-1]
    first, _, rest = BOG_IMP.partition(" Att ")
    assert "Claw: attack=+0" in (await gm(f"*bestiary add {first}", f"Att {rest}", "."))[-1]


NEWT = {"name": "Newt", "hit_points": 5, "armor_class": 11}


@pytest.mark.parametrize("field", ["name", "size", "damage_immunities", "speed"])
def test_half_a_character_in_json_is_dropped(table, field):
    odd = "Ne\ud800\x1bwt"
    newt = NEWT | {field: {odd: 30} if field == "speed" else odd}
    reply = table.gm(f"*bestiary add\n{json.dumps(newt)}")
    assert reply.data["monsters"][0]["name"] == "Newt"
    assert "\\u001b" not in json.dumps(reply.data)


def test_defences_in_json_may_run_over_lines(table):
    newt = NEWT | {"damage_resistances": "fire,\ncold,\n"}
    reply = table.gm(f"*bestiary add\n{json.dumps(newt)}")
    assert reply.data["monsters"][0]["resist"] == ["fire", "cold"]


def test_a_monster_that_no_command_could_name_is_refused(table):
    reply = table.gm(f"*bestiary add\n{json.dumps(NEWT | {'name': '???'})}")
    assert "each with a name" in reply.text
