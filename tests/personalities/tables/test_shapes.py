"""Each case of shapes.txt reads right, or is refused by its cause."""

import base64
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcm.personalities.tables.dice import read_table_dice
from mcm.personalities.tables.reading import read_file
from mcm.personalities.tables.shapes import keys
from mcm.personalities.tables.shapes.found import Choices
from mcm.plugin import Refusal
from tests.personalities.tables.cases import CASES
from tests.personalities.tables.promises import read_table, table_or_refusal

READ = [case for case in CASES if not case.expected[0].startswith("!")]
REFUSED = [case for case in CASES if case not in READ]
WORKBOOK = Path(__file__).parents[1] / "spreadsheets" / "saved" / "tables.xlsx"


def lines_of(table):
    return [line.strip() for line in table.noted_lines]


@pytest.mark.parametrize("case", READ, ids=lambda case: case.name)
def test_a_shape_is_read(case):
    for source in (case.source, "\ufeff" + case.source.replace("\n", "  \r\n")):
        reading = read_file(source, case.choices)
        assert lines_of(reading.whole()) == [each for each in case.expected if each[0] != "?"]
        doubts = [each[2:] for each in case.expected if each[0] == "?"]
        assert bool(reading.doubts) == bool(doubts), reading.doubts
        assert all(each in " ".join(reading.doubts) for each in doubts)


@pytest.mark.parametrize("case", READ, ids=lambda case: case.name)
def test_what_a_leader_is_shown_pastes_back_with_its_notes(case):
    table = read_file(case.source, case.choices).whole()
    again = read_file("\n".join(table.noted_lines), Choices()).whole()
    assert lines_of(again) == lines_of(table)


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case.name)
def test_a_refusal_names_its_cause(case):
    with pytest.raises(Refusal) as refusal:
        read_file(case.source, case.choices).whole()
    assert case.expected[0][2:] in refusal.value.text


@pytest.mark.parametrize(
    ("sheet", "lines"),
    [
        (
            "marsh",
            "1d6 / 1: Eels / GM: they guard a ring / 2: Herons / 3: Herons / 4-6: Old Meg / "
            "GM: secretly the queen",
        ),
        ("weather", "25x Fog / 75x Rain / 100x Sun"),
        ("dated", "1d100 / 1-4: A button / 5-10: A comb / 11-50: A key / 51-100: Lint"),
    ],
)
def test_each_sheet_of_a_workbook_is_offered(sheet, lines):
    reading = read_file(base64.b64encode(WORKBOOK.read_bytes()).decode(), Choices(table=sheet))
    assert reading.titles == ["Marsh", "Weather", "Dated"]
    assert lines_of(reading.whole()) == lines.split(" / ")
    assert bool(reading.doubts) == (sheet == "dated")


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("a" * 2_000_001, "2,000,000 bytes"),
        ("a\n" * 20_001, "20,000 lines"),
        (("a" * 1999 + "\n") * 101, "200,000 characters"),
        ('{"a":' * 41 + "1" + "}" * 41, "nested 40 deep"),
        ("d2 Side...\nheads\ntails\n" * 501, "500 tables"),
        ("roll,result" + ",x" * 500 + "\n1,a", "500 columns"),
    ],
    ids=lambda each: each[:16],
)
def test_a_limit_is_named(source, limit):
    with pytest.raises(Refusal, match=limit) as refusal:
        read_table(source)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize(
    ("written", "sides", "shift"),
    [("d20", [20], 0), ("3d6-2", [6, 6, 6], -2), ("d8 + 2d4", [8, 4, 4], 0), ("2W6+1", [6, 6], 1)],
)
def test_chances_are_those_of_counting_every_throw(written, sides, shift):
    totals = [sum(throw) + shift for throw in product(*(range(1, n + 1) for n in sides))]
    dice = read_table_dice(written)
    assert list(dice.faces) == sorted(set(totals))
    for low in range(-3, 23):
        ways = sum(low <= total <= low + 2 for total in totals)
        assert dice.chance(low, low + 2) == Fraction(ways, len(totals))


def test_a_sign_that_stands_for_a_phrase_is_never_unfolded(monkeypatch):
    monkeypatch.setattr(keys, "normalized", None)
    cell = "\ufdfa" * 39
    table = read_table(f"d2,result,notes\n1,{cell},{cell}\n2,{cell},")
    assert [entry.text for entry in table.entries] == [cell, cell]


LINES = sorted({line for case in CASES for line in case.source.split("\n")})


@given(st.lists(st.sampled_from(LINES), max_size=12).map("\n".join))
def test_lines_of_any_shapes_make_a_sound_table_or_a_refusal(source):
    table_or_refusal(source)
