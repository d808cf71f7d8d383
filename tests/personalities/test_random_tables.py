from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.cli.main import main
from mcm.plugin import Refusal
from mcm.testing import Table
from tests.personalities.tables.promises import read_table

EXAMPLES = Path(__file__).parents[2] / "examples" / "tables"
RANGED = ["1d6", "1-3: Rats, hungry", "4-5: Bats", "6: Ogre"]
WEIGHTED = ["3x Rats, hungry", "2x Bats", "1x Ogre"]


@pytest.mark.parametrize(
    "source",
    [
        "1-3 Rats, hungry\n4-5 Bats\n6 Ogre",
        "d6\n\n# vermin\n01–03: Rats, hungry\r\n6. Ogre\r\n4 - 5) Bats",
        "D6 Encounter\n1 to 3 Rats, hungry\n4..5 - Bats\n6+ Ogre",
        '1-3,"Rats, hungry"\n4-5,Bats\n6,Ogre',
        "1-3,Rats, hungry\n4-5,Bats\n6,Ogre",
        '\ufeffsep=;\nCellar;\n;\nRoll;Result\n1-3;"Rats,\nhungry"\n4-5;Bats\n6.0;Ogre\n;',
        "Result\tNotes\td6\nRats, hungry\tsecret\t1-3\nBats\t\t4-5\nOgre\t\t6",
        ',min,max,name\n,1,3,"Rats, hungry"\n,4,5,Bats\n,6,,Ogre',
        "| d6 | What |\n|:--|---|\n| 1-3 | Rats, hungry |\n| 4-5 | Bats |\n| 6 | Ogre |",
        "Wurf;Ergebnis\n1-3;Rats, hungry\n4-5;Bats\n6;Ogre",
    ],
)
def test_ranges_are_read_as_people_write_them(source):
    assert read_table(source).lines == RANGED


@pytest.mark.parametrize(
    "source",
    [
        "3x Rats, hungry\n2× Bats\nOgre",
        "- 3x Rats, hungry\n- 2x Bats\n- 0x Dragon\n- Ogre",
        'weight,text\n3,"Rats, hungry"\n2,Bats\n1,Ogre',
        "```csv\nWeight,Monster\n3E+00,\x1b[32mRats, hungry\x1b[0m\n２,Bats\n1,Ogre\n6,Total\n```",
        "Monster;Chance\nRats, hungry;1,5\nBats;1\nOgre;0,5",
    ],
)
def test_weights_are_read_as_people_write_them(source):
    assert read_table(source).lines == WEIGHTED


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("a wolf\n3 goblins\n2d4 rats", ["1x a wolf", "1x 3 goblins", "1x 2d4 rats"]),
        ("d2\nheads\ntails", ["1d2", "1: heads", "2: tails"]),
        ("d%\n01-95 dull\n96-00 odd", ["1d100", "1-95: dull", "96-100: odd"]),
        ("d66\n11-36 low\n41-66 high", ["d66", "11-36: low", "41-66: high"]),
        ("1-65 low\n66 high", ["1d(66)", "1-65: low", "66: high"]),
        ("1d3-2\n-1 ill\n0-1 well", ["1d3-2", "-1: ill", "0-1: well"]),
        ("d4\n1-3 3 goblins\n4 2x rope", ["1d4", "1-3: 3 goblins", "4: 2x rope"]),
    ],
)
def test_what_is_shown_reads_back_to_the_same(source, lines):
    assert read_table(source).lines == lines
    assert read_table("\n".join(lines)).lines == lines


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("1-2 a\n\n5-6 b", "Line 3: There is a gap before it: add an entry for 3-4."),
        ("d8\n1-2 a\n3-6 b", "Line 3: There is a gap after it: add an entry for 7-8."),
        ("# c\n1-3 a\n3-6 b", "Line 3: 3 overlaps line 2."),
        ("d4\n1-3 a\n4-6 b", "Line 3: 1d4 never gives 6."),
        ("2-6 a\n7-12 b", "Line 1: The numbers run from 2 to 12"),
        ("1 a\n3-2 b", "Line 2: The range 3-2 runs backwards."),
        ("1 a\n2 b\nc", "Line 3: This entry has no number."),
        ("roll,result\n3-Jan,a\n4,b", "Line 2: .* made a date of it"),
        ("roll,result\n1,a\n2,", "Line 3: This entry has no text."),
        ('weight,result\n1,"a\n2,b', 'Line 2: A " opens here'),
        ("weight,result\n1,a\n-2,b", 'Line 3: "-2" is not a weight.'),
        ("weight;result\n1,000;a", "Line 2: 1,000 can be read in two ways."),
        ("a\n[[2d]] rats", "Line 2: The number of sides"),
        ("a\n[[2d4 rats", r"Line 2: A \[\[ is never closed."),
        ("2d6,Encounter", "The table has no entries."),
        ("# nothing", "The table has no entries."),
        ("a\n" * 1001, "A table can have 1,000 entries."),
    ],
)
def test_a_fault_is_refused_by_its_line(source, fault):
    with pytest.raises(Refusal, match=f"^{fault}"):
        read_table(source)


def test_a_column_of_notes_is_kept_from_players_and_the_leader_is_told(table):
    table.gm("*table add inn\nd1,Guest,Notes\n1,A monk,really the assassin")
    assert 'columns for leaders only: "Notes"' in table.gm.heard[0]
    table.alice("/table roll inn")
    assert table.alice.events[0].data["result"] == "A monk"


PIECES = [*'0136-+,;|\t"x#% \n\n', "d6", "00", "roll", "weight", "min", "rat", "[[", "]]", "t a"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_a_table_that_rolls_or_is_refused(source):
    table = Table()
    if table.gm(f"*table add any\n{source}").code is None:
        assert table.alice("/table roll any").code is None


@pytest.fixture
def road(table):
    table.gm("*table add gems\n" + (EXAMPLES / "gems.txt").read_text("utf-8"))
    table.gm("*table add Road\n" + (EXAMPLES / "road.csv").read_text("utf-8"))
    assert table.alice.heard == []
    table.forget()
    return table


def test_players_get_the_result_and_leaders_the_working(road):
    road.next_dice(6, 6, 9, 4)
    road.alice("/table roll road")
    result = "A dropped purse with a ruby worth 400 gold"
    line = f'[roll] alice rolls on the table Road: "{result}"'
    assert road.bob.heard == road.alice.heard == [line]
    assert road.bob.events[0].data == {"kind": "table", "table": "Road", "result": result}
    assert road.bob.events[0].secret is None
    assert road.gm.heard == [f"{line}\n[secret] road 2d6: 12; gems 1d9: 9; 1d6*100: 400"]


def test_each_face_of_a_weighted_table_gives_its_entry(table):
    table.gm("*table add pests\n3x rats\nogre\n2x bats")
    table.next_dice(*range(1, 7))
    for _ in range(6):
        table.alice("/table roll pests")
    results = [event.data["result"] for event in table.bob.events]
    assert results == ["rats", "rats", "rats", "ogre", "bats", "bats"]


def test_a_closed_table_and_what_it_nests_stay_unread(road):
    assert road.alice("/table show road").code == "denied"
    assert road.alice("/tables").data == {"tables": [{"name": "Road", "open": False}]}
    road.alice("/table roll gem")
    assert "gems" not in str(road.alice.heard)


def test_an_open_table_can_be_read_and_shows_its_die(road):
    road.gm("*table open road")
    assert "3-5: [[2d4]] bandits, asking a toll" in road.alice("/table show road").text
    road.next_dice(3, 4)
    road.alice("/table roll road")
    assert road.bob.heard[-1] == '[roll] alice rolls on the table Road (2d6: 7): "An empty road"'
    road.gm("*table close road")
    assert road.alice("/table show road").code == "denied"


def test_a_hidden_table_is_as_good_as_absent(table):
    absent = table.alice("/table roll doom")
    table.gm("*table add doom hidden\nfire")
    assert table.alice("/table roll doom") == absent
    table.gm("*table roll doom")
    assert table.gm("/table roll doom").code == "held_back"
    assert table.bob.heard == []
    table.gm("/table roll doom")
    assert table.bob.heard == ['[roll] gm rolls on a table: "fire"']


def test_replacing_a_table_keeps_it_hidden(table):
    table.gm("*table add doom hidden\nfire")
    table.gm("*table add doom\nflood")
    assert table.alice("/table roll doom").code == "not_found"


def test_a_players_macro_cannot_reach_into_a_table(table):
    table.gm("/macro add gold 1d6")
    assert table.gm("*table add loot\n[[gold]]").code == "bad_argument"


def test_a_circle_is_refused_by_line_and_the_old_table_stays(road):
    refusal = road.gm("*table add gems\nagate\n[[1t[road]]]").text
    assert "Line 2: Tables go round in a circle: gems → road → gems." in refusal
    assert "moonstone" in road.gm("/table show gems").text


def test_a_nested_table_must_be_there_and_stay(road):
    assert 'Line 1: There is no table "jems"' in road.gm("*table add x\n[[table jems]]").text
    assert "rolled on by Road" in road.gm("*table remove gems").text


def test_growth_is_refused_also_when_an_inner_table_causes_it(table):
    table.gm("*table add inner\nrat")
    assert table.gm("*table add outer\n" + "[[table inner]]" * 20).code is None
    refusal = table.gm("*table add inner\n" + "[[1d6]]" * 5)
    assert refusal.code == "too_large"
    assert "In the table outer" in refusal.text


def test_running_out_of_draws_tells_a_player_nothing_of_the_entry(table):
    table.gm("*table add storm\n[[1d6!]]")
    table.next_dice(1, *[6] * 10_000)
    assert table.alice("/table roll storm").text.endswith("one roll may. Roll again.")


async def test_the_command_line_adds_a_file_to_a_running_room(hubs, sqlite, tmp_path, capsys):
    server = await hubs.start(sqlite)
    gm, alice = await server.player("gm"), await server.player("alice")
    await gm("/create crypt")
    await alice("/join crypt")
    file = tmp_path / "one.csv"
    file.write_bytes("Weight;Result\r\n2;Côte\r\n".encode("utf-16"))
    assert main(["table", "add", "one", str(file), "--room", "crypt", "--database", sqlite]) == 0
    assert "crypt: Added the table one: 1 entry" in capsys.readouterr().out
    await alice("/table roll one")
    assert alice.events[-1]["data"]["result"] == "Côte"


def test_the_command_line_checks_a_file(capsys):
    assert main(["table", "check", str(EXAMPLES / "weather.csv")]) == 0
    assert capsys.readouterr().out.splitlines()[:2] == ["# 4 entries, by weight", "10x Clear skies"]
