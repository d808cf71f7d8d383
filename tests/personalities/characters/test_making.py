import pytest

from mcm.testing import Table

BRIDLA = "/char new Bridla dnd str=11 con=12 int=15 wis=6 dex=11 cha=16"


def sheet(seat):
    return seat.panels()["sheet"]


def stats(seat):
    return {stat["id"]: stat["value"] for stat in sheet(seat)["character"]["stats"]}


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("r", "str con siz int pow dex cha"),
        ("D", "str con int wis dex cha"),
        ("Tunnels & Trolls", "str con iq lk dex cha"),
    ],
)
def test_3d6_are_rolled_in_order(table, game, order):
    table.next_dice(*[face for n in range(7) for face in (1, 1 + n // 6, 1 + min(n, 5))])
    table.alice(f"/char roll {game}")
    table.alice("/char keep Joleen")
    assert list(stats(table.alice).items()) == list(zip(order.split(), range(3, 10), strict=False))


def test_every_die_is_shown_and_sealed_whatever_is_hidden(table):
    table.gm("*mod alice str worse 3")
    table.next_dice(2, 5, 4, *[1] * 15)
    table.alice("/char roll dnd")
    [event] = table.bob.events
    assert event.text.startswith("[roll] alice rolls a D&D character, try 1: STR 11, CON 3,")
    assert "2,5,4=11; 1,1,1=3" in event.text
    assert (event.seal.kind, event.seal.n) == ("open", 1)


def test_tries_are_counted_until_one_is_kept(table):
    for line in ("/char roll d", "/char drop", "/char roll t", "/char keep Ann", "/char roll d"):
        table.alice(line)
    assert "try 2" in table.bob.heard[1]
    assert "rolled on try 2" in table.bob.heard[2]
    assert "try 1" in table.bob.heard[3]


def test_with_no_game_the_games_are_listed_until_the_room_has_one(table):
    assert {"dnd", "runequest", "tnt"} <= set(table.alice("/char roll").data["games"])
    assert table.bob.heard == []
    table.gm("*set game r")
    assert table.alice("/char roll").data["game"] == "runequest"


def test_rolled_scores_cannot_be_set(table):
    rolled = table.alice("/char roll d").data
    assert table.alice("/char set str 18").code == "bad_argument"
    assert sheet(table.alice)["draft"] == rolled


def test_a_worksheet_is_kept_only_when_full_and_exact(table):
    assert "*points" in table.alice("/char buy d").text
    table.gm("*points 60")
    opened = table.alice("/char buy d").text
    assert "3. INT  0" in opened
    assert "TOTAL POINTS 0 of 60, 60 left" in opened
    for line in ("1 18", "CON 18", "3 14", "Wisdom 10"):
        table.alice(f"/char set {line}")
    assert "Still at 0: DEX, CHA" in table.alice("/char keep Ann").text
    table.alice("/char set dex 3")
    assert "66 of 60, 6 too many" in table.alice("/char set cha=3").text
    assert "Take 6 off" in table.alice("/char keep Ann").text
    table.alice("/char set 1 11")
    assert "Spend 1 more" in table.alice("/char keep Ann").text
    table.alice("/char set 1 12")
    assert table.alice("/char keep Ann").code is None
    assert stats(table.alice) == {"str": 12, "con": 18, "int": 14, "wis": 10, "dex": 3, "cha": 3}
    assert sheet(table.alice)["draft"] is None


@pytest.mark.parametrize("line", ["1 2", "1 19", "7 10", "siz 10", "1", "1 ten", "² 10"])
def test_a_bad_worksheet_line_changes_nothing_and_0_starts_over(table, line):
    table.gm("*points 60")
    table.alice("/char buy d")
    table.alice("/char set 1 9")
    assert table.alice(f"/char set {line}").code == "bad_argument"
    assert sheet(table.alice)["draft"]["spent"] == 9
    assert table.alice("/char set 0").data["spent"] == 0


def test_a_budget_must_be_one_that_can_be_spent(table):
    assert table.alice("*points 60").code == "not_leader"
    assert "18 to 126" in table.gm("*points 500").text
    table.gm("*points 120")
    assert "18 to 108" in table.alice("/char buy d").text
    table.gm("*points 0")
    assert sheet(table.alice)["budget"] is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (BRIDLA.replace("dnd", "gurps"), 'the game "gurps"'),
        (BRIDLA.replace("=6", "=six"), 'WIS: "six" is not a whole number'),
        (BRIDLA + " strength=3", "STR is given twice"),
        (BRIDLA + " owner=3", "reserved"),
        (BRIDLA.replace("Bridla", "=SUM(A1)"), "can't name a character"),
        (BRIDLA.replace("Bridla", "Player"), "reserved"),
        (BRIDLA.replace("Bridla", "Bridlа"), "mixes writing systems"),
        (BRIDLA.replace("Bridla", "ﷺ" * 30), "at most 40"),
    ],
)
def test_a_bad_new_character_is_refused_with_the_cause(table, line, cause):
    table.gm("*set game dnd")
    assert cause in table.alice(line).text
    assert sheet(table.alice)["mine"] == []


def test_a_taken_name_keeps_the_draft(table):
    table.alice(BRIDLA)
    table.bob("/char roll d")
    assert "already has a Bridla" in table.bob("/char keep BRIDLA").text
    assert table.bob("/char keep Brother O'Malley").code is None


def test_a_character_reads_in_another_games_terms(table):
    table.alice(f"{BRIDLA} stealth=4")
    assert table.alice("/char tnt").text.endswith("IQ 15, LK 6, DEX 11, CHA 16, stealth 4")
    assert "SIZ (none), INT 15, POW 6" in table.bob("/char find bridla runequest").text


def test_the_finder_offers_near_names(table):
    table.alice(BRIDLA)
    assert (
        table.bob("/char find Bridle").text == "[error] I don't know Bridle. Did you mean Bridla?"
    )
    assert table.bob("/char find Zork").code == "not_found"


def test_the_file_comes_in_pages(table):
    for n in range(12):
        table.alice(BRIDLA.replace("Bridla", f"Clone{n:02}"))
    assert "/char list 2" in table.bob("/char list").text
    assert [c["name"] for c in table.bob("/char list 2").data["characters"]] == [
        "Clone10",
        "Clone11",
    ]
    assert table.bob("/char list 3").code == "not_found"


def test_owners_edit_in_the_open_and_others_cannot(table):
    table.alice(BRIDLA)
    table.alice("/char set stealth 4")
    table.alice("/char edit str=12 stealth=none")
    table.gm("/char edit Bridla cha=3")
    assert table.bob.heard[1:] == [
        "[info] alice changes Bridla: stealth 4 (new).",
        "[info] alice changes Bridla: STR 12 (was 11), no more stealth.",
        "[info] gm changes Bridla: CHA 3 (was 16).",
    ]
    for line in ("edit Bridla str=3", "retire Bridla", "play Bridla", "rename Rat who=Bridla"):
        assert table.bob(f"/char {line}").code == "denied"
    assert table.alice("/char edit str=none").code == "bad_argument"
    assert "no + or -" in table.alice("/char edit str=+1").text


def test_switching_renaming_giving_and_retiring(table):
    table.alice(BRIDLA)
    table.alice(BRIDLA.replace("Bridla", "Rokana"))
    table.alice("/char play bridla")
    table.alice("/char rename Bridla the Bold")
    assert sheet(table.alice)["character"]["name"] == "Bridla the Bold"
    table.gm("*characters give bob Bridla the Bold")
    assert (sheet(table.alice)["character"], sheet(table.alice)["mine"]) == (None, ["Rokana"])
    assert stats(table.bob)["cha"] == 16
    table.bob("/char retire Bridla the Bold")
    assert sheet(table.bob)["character"] is None


def test_stats_work_in_dice(table):
    table.alice(f"{BRIDLA} stealth=-2")
    table.next_dice(10)
    table.alice("/roll 1d20+@STR+@luck-@stealth")
    assert table.bob.events[-1].data["total"] == 29


def test_an_inventory_is_for_its_owner_and_the_leaders(table):
    table.alice(BRIDLA)
    for line in ("add rope", "add rope", "add a key", "drop A KEY"):
        table.alice(f"/inventory {line}")
    assert table.gm("/inventory Bridla").text == "[info] Bridla carries rope ×2."
    assert table.bob("/inventory Bridla").code == "denied"
    replies = [table.bob("/char find Bridla"), table.bob("/char list")]
    assert "rope" not in repr([replies, table.bob.events])


@pytest.mark.parametrize(
    ("limit", "value", "line"),
    [
        ("characters", 1, BRIDLA.replace("Bridla", "Other")),
        ("characters-each", 1, BRIDLA.replace("Bridla", "Other")),
        ("stats", 6, "/char edit stealth=1"),
        ("items", 1, "/inventory add more"),
        ("note-characters", 3, "/char note long"),
    ],
)
def test_limits(limit, value, line):
    table = Table(limits={limit: value})
    table.alice(BRIDLA)
    assert table.alice("/inventory add rope").code is None
    assert table.alice(line).code == "too_large"


@pytest.mark.parametrize("line", ["*UH Bridla 1", "*UH @bridla 1", "*mute BRIDLA"])
def test_a_character_named_for_a_member_is_traced_to_its_owner(table, line):
    table.alice(BRIDLA)
    assert table.gm(line).code is None
    assert "alice" in table.gm.heard[-1]
    table.gm("*unmute alice")
    table.alice(BRIDLA.replace("Bridla", "Another"))
    refusal = table.gm(line)
    assert refusal.code == "not_found"
    assert "Bridla is alice's character; name alice instead." in refusal.text
    assert "/who lists them." in table.gm("*UH Zork 1").text


@pytest.mark.parametrize("change", ["str=14 dex=9", "Bridla str=14", "str =14", "str= 14"])
def test_with_no_draft_a_stat_is_set_in_the_words_of_an_edit(table, change):
    table.alice(BRIDLA)
    assert table.alice(f"/char set {change}").code is None
    assert stats(table.alice)["str"] == 14
    assert stats(table.alice)["dex"] == (9 if "dex" in change else 11)
