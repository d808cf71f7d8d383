"""Attacks, harm, forced saves and what follows a test, as a game's file has them."""

import pytest

from tests.support.games import ROOT, heard, ok, playing, rolled


def stats(seat):
    return {row["id"]: row["value"] for row in ok(seat("/char")).data["stats"]}


def hit_points(table, name):
    return next(row["hp"] for row in table.gm("/order").data["entries"] if row["name"] == name)


def with_monsters(game, sheet, *monsters):
    table = playing(game)
    ok(table.alice(f"/char new Red {sheet}"))
    for line in (*(f"*npc add {each}" for each in monsters), "*reveal all", "*fight start", "*ri"):
        ok(table.gm(line))
    return table


@pytest.mark.parametrize(
    ("before", "damage", "outcome", "wounds", "shaken"),
    [
        ("", 6, "unhurt", 0, 0),
        ("", 7, "shaken", 0, 1),
        ("", 10, "shaken", 0, 1),
        ("", 11, "wounded", 1, 1),
        ("", 15, "wounded", 2, 1),
        ("shaken=1", 6, "unhurt", 0, 1),
        ("shaken=1", 7, "wounded", 1, 1),
        ("shaken=1", 14, "wounded", 1, 1),
        ("wounds=3", 7, "shaken", 3, 1),
        ("wounds=3", 11, "incapacitated", 4, 0),
    ],
)
def test_damage_against_toughness(before, damage, outcome, wounds, shaken):
    table = playing("savage")
    ok(table.alice(f"/char new Red vigor=d8 protection=1 {before}"))
    start = stats(table.alice)
    assert f"is {outcome}" in heard(table, table.gm, f"*damage alice {damage}")[-1]
    assert table.bob.events[-1].data["outcome"] == outcome
    assert stats(table.alice) == start | {"wounds": wounds, "shaken": shaken}
    ok(table.gm("*undo"))
    assert stats(table.alice) == start


def test_a_brawl_with_an_extra_and_a_wild_card():
    table = with_monsters(
        "savage",
        "fighting=d8 shooting=d8 vigor=d6 spirit=d6",
        "thug fighting=d6",
        "boss fighting=d12 vigor=d8 hp=4 wild=1",
    )
    gm, alice = table.gm, table.alice
    ok(alice("/action add sword attack=@fighting damage=1d8!"))
    ok(alice("/action add colt attack=@shooting damage=2d6!"))
    assert "misses" in heard(table, alice, "/use sword boss1", 7, 1)[0]
    assert heard(table, alice, "/use colt boss1", 4, 1, 5, 5)[-2] == "[info] boss1 is wounded."
    assert hit_points(table, "boss1") == 3
    assert heard(table, alice, "/use sword thug1", 5, 1, 5)[-1] == "[info] thug1 is shaken."
    told = heard(table, alice, "/use sword thug1", 8, 1, 1, 2, 3)  # A raise adds a d6.
    assert "5 damage" in told[1] and told[-1] == "[info] thug1 is down."

    ok(gm("*mod boss check worse 1"))
    assert rolled(table, "*rh boss1 alice", 1, 6, 2, seat=gm)[0]["outcome"] == "success"
    assert "bob has no Toughness" in "".join([*heard(table, gm, "*damage bob 5"), *gm.heard])
    ok(gm("*damage alice 5"))
    assert heard(table, alice, "/test recover", 4, 1)[-1].endswith("has Shaken set to 0.")
    assert heard(table, alice, "/test fighting", 8, 5, 1)[0].endswith("raise (raises 2).")
    assert rolled(table, "/test opposed fighting", 5, 1)[0]["total"] == 5


@pytest.mark.parametrize("game", ["blades", "fate", "savage"])
def test_a_foe_needs_only_a_name(game):
    assert hit_points(with_monsters(game, "", "goblin"), "goblin1") == 1


def test_an_extra_has_no_wild_die_and_a_hidden_one_is_harmed_unseen():
    table = playing("savage")
    ok(table.gm("*npc add thug notice=d8"))
    assert heard(table, table.gm, "/test notice who=thug", 5) == []
    assert table.gm.events[-1].secret["faces"] == [[[5]], []]
    assert heard(table, table.gm, "*damage thug 5") == []
    assert "is shaken" in table.gm.heard[-1]


@pytest.mark.parametrize(
    ("game", "sheet", "counter", "left"),
    [
        ("pbta", "cool=1", "harm", 4),
        ("pbta", "hp=9", "harm", 0),
        ("fate", "", "physical stress", 3),
    ],
)
def test_damage_marks_a_counter(game, sheet, counter, left):
    table = playing(game)
    ok(table.alice(f"/char new Red {sheet}"))
    ok(table.gm("*damage alice 4"))
    mine = table.alice("/char").data
    assert next(row["left"] for row in mine["counters"] if row["name"] == counter) == left
    assert stats(table.alice).get("hp") == (5 if "hp" in sheet else None)


@pytest.mark.parametrize(("die", "taken"), [(20, 0), (12, 3), (11, 7), (3, 7), (2, 14)])
def test_a_basic_save_has_four_degrees(die, taken):
    table = with_monsters("pf2e", "dex=1 hp=30", "ogre hp=50 reflex=6")
    ok(table.alice("/action add blast save=reflex dc=18 damage=2d6 half"))
    told = heard(table, table.alice, "/use blast ogre1", 3, 4, die)
    assert hit_points(table, "ogre1") == 50 - taken
    assert not any("rolls a Reflex save" in line for line in told)


def test_a_monsters_save_keeps_its_dc_and_feels_a_curse():
    table = with_monsters("pf2e", "will=9 hp=30", "ogre hp=50")
    for line in (
        "*action add ogre roar save=will dc=23 effect=frightened",
        "*mod alice save worse 2",
        "*set saves.ask on",
        "*use ogre1 roar alice",
    ):
        ok(table.gm(line))
    assert heard(table, table.alice, "/answer", 15) == [
        "[roll] Red (alice) rolls a Will save (+9) against roar: failure.",
        "[info] Red (alice): frightened.",
    ]
    assert "23" not in repr([(each.text, each.data) for each in table.alice.events])
    assert "is no save" in table.alice("/action add glare save=stealth dc=9 damage=1").text


def test_luck_buys_a_near_miss_but_no_fumble_push_or_roll_of_luck():
    table = playing("coc")
    alice = table.alice
    ok(alice("/char new Red luck=40 pow=50 listen=60"))
    assert heard(table, alice, "/test listen", 7, 4)[0].endswith("failure (luck needed 4).")
    assert table.bob.events[0].data["next"] == ["push", "spend"]
    assert heard(table, alice, "/test spend") == [
        "[info] Red (alice) follows with Spending Luck: success.",
        "[info] Red (alice) loses 4 Luck (40 to 36).",
    ]
    assert alice("/test spend").code
    for line, faces in [
        ("listen", (10, 10)),
        ("listen", (10, 7)),
        ("push", (7, 4)),
        ("luck", (4, 9)),
        ("sanity", (6, 1)),
        ("listen", (3, 1)),
    ]:
        assert "needed" not in heard(table, alice, f"/test {line}", *faces)[0]
        assert alice("/test spend").code
    assert stats(alice)["lk"] == 36


def test_a_vow_is_sworn_and_momentum_burnt():
    table = playing("vows", (ROOT / "examples/games/iron-vows.toml").read_text(encoding="utf-8"))
    alice = table.alice
    ok(alice("/char new Kira edge=3 iron=1 momentum=7"))
    assert rolled(table, "/test edge", 4, 6, 6)[0]["outcome"] == "strong hit"
    assert "match 1" in table.bob.heard[0]
    assert alice("/test burn").code
    assert rolled(table, "/test edge +2", 6, 10, 9)[0]["outcome"] == "weak hit"
    assert rolled(table, "/test iron", 2, 3, 7)[0]["outcome"] == "miss"
    assert heard(table, alice, "/test burn")[0].endswith("Burning momentum: weak hit.")
    ok(table.gm("*damage alice 10"))
    assert (stats(alice)["health"], stats(alice)["momentum"]) == (0, -3)
    assert rolled(table, "/test edge", 3, 3, 4)[0]["total"] == 3
    assert rolled(table, "/test progress 7", 6, 7)[0]["outcome"] == "weak hit"


def test_a_pool_of_any_two_stats():
    file = """
        stats = ["dexterity", "wits"]
        skills = ["stealth"]
        [test.pool]
        dice = "(score + base)d10"
        outcomes = { success = "count(dice >= 6) > count(dice = 1)", failure = "otherwise" }
        better = "raises dice"
    """
    table = playing("dark", file)
    ok(table.alice("/char new Vic dexterity=2 wits=3 stealth=1"))
    for words in ("dexterity + stealth", "dexterity+stealth", "Dexterity Stealth"):
        assert "Dexterity (2, Stealth 1)" in heard(table, table.alice, f"/test {words}", 6, 7, 1)[0]
    ok(table.gm("*mod alice wits worse 1"))
    assert rolled(table, "/test stealth wits", 6, 7, 1)[1]["hidden"] == -1
    assert "takes one stat" in playing("pbta").alice("/test cool hard").text


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        *(
            (f'[test.a]\ndice = "2d6"\noutcomes = {{ hit = "{when}", miss = "else" }}', "compared")
            for when in ("7-9", "7–9", "10", "10+", "6 or less")
        ),
        ('stats = ["armor"]\nderived = { soak = "armor + 2" }', "such as protection"),
        ('[harm]\nafter = "woe += damage"', 'no stat or counter "woe"'),
        ('[harm]\nafter = "hp -= 1d6"', "rolls no dice"),
        (
            "[skills]\ns0 = 1\n"
            + "".join(f's{n + 1} = "s{n}"\n' for n in range(29))
            + '[test.a]\ndice = "1d6"\ntotal = "roll + s28 + s29"\nshow = "total"',
            "too many of the sheet's sums",
        ),
        ("[harm]", "Say what damage does"),
        ('[harm]\nafter = "hp = 0"', "change with += or -="),
        ("[monsters]\nteeth = 3", 'no stat "teeth"'),
        ("[monsters]\nhp = 0", "from 1 to"),
    ],
)
def test_a_writers_slip_is_named(file, fault):
    assert fault in playing("free").gm(f"*game add slip\n{file}").text


def test_a_target_may_be_named_like_an_option():
    table = with_monsters("savage", "fighting=d8", "thug fighting=d6")
    table.seat("blind")
    for line in ("/test attack @blind", "/test attack fighting @blind"):
        assert "attacks blind" in heard(table, table.alice, line, 3, 1)[0]
    assert "is nothing that can be tested" in table.alice("/test @blind").text
