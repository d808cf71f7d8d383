"""What other tools' forms roll, what is said of them, and which of them are refused."""

import re
from pathlib import Path

import pytest

from mcm.dice import (
    DiceError,
    Unanswered,
    describe,
    doubled,
    parse,
    parse_several,
    plain_range,
    roll,
    to_data,
)
from mcm.dice.attributes import stat_meant
from mcm.dice.odds.exact import exact
from mcm.dice.totals import whole_totals
from tests.dice.promises import NAMES, result_or_refusal
from tests.dice.sources import Scripted


def refusal_of(text):
    with pytest.raises(DiceError) as refusal:
        parse_several(text, NAMES.get)
    assert result_or_refusal(text) is None
    return refusal.value


@pytest.mark.parametrize(
    ("typed", "draws", "line"),
    [
        ("4d6km1", (4, 1, 6, 2), "4d6km1 (keeping the middle): ~4~,~1~,~6~,2=2"),
        ("3d6p1", (1, 4, 1), "3d6p1 (dropping what shows 1): ~1~,4,~1~=4"),
        ("2d6ra6", (6, 6, 6), "2d6ra6 (adding one die if any shows 6): 6!,6,6=18"),
        ("1d6!!p", (6, 6, 3), "1d6!!p (compounding and penetrating on 6): 13(6!+5!+2)=13"),
        ("3d6rol2", (3, 5, 1, 6, 2), "3d6rol2 (rerolling the lowest 2 once): 3→6,5,1→2=13"),
        ("2d6u", (4, 4, 4, 1), "2d6u (rerolling doubles of 1 to 6 until clear): 4,4→4→1=5"),
        ("2d6uo", (4, 4, 4), "2d6uo (rerolling doubles of 1 to 6 once): 4,4→4=8"),
        ("2d6odd", (3, 4), "2d6odd (counting odd faces): 3✓,4=1"),
        ("1d20cf1+2", (1,), "1d20cf1+2 (marking 1 as a fumble): 1✗+2=3"),
        (
            "2d6 t4ds6",
            (6, 4),
            "2d6>=4ds>=6 (counting 4 or more, adding one for 6 or more): 6✓✓,4✓=3",
        ),
        (
            "2d6cs>3df",
            (3, 3),
            "2d6cs>3df (counting 4 or more, taking one off for 3 or less): 3✗,3✗=-2",
        ),
        ("+d20", (7,), "+d20 (one die, not advantage): 7"),
        ("-d20+9", (7,), "-d20+9 (one die taken away, not disadvantage): -7+9=2"),
    ],
)
def test_a_roll_says_how_it_was_read(typed, draws, line):
    source = Scripted(*draws)
    assert describe(roll(parse(typed), source)) == line
    assert not source.left


def test_a_double_success_is_in_the_data():
    die = to_data(roll(parse("1d6 t4ds6"), Scripted(6)))["dice"][0]
    assert die == {"sides": 6, "value": 6, "success": True, "double": True}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+d20+5", "type 1d20 adv"),
        ("3 -d20", "type 3 1d20 dis"),
        ("2d6ro<2+@{strength_mod}", "take in the number"),
        ("3d6 fitd", "is a comment here"),
        ("8d6 / 2 ! half", "keeps the fraction"),
        ("1d20 &{tracker}", "/ri"),
        ("6d10 t7 b1", "Botches"),
    ],
)
def test_what_the_text_does_not_show_is_noted(typed, said):
    assert said in " ".join(parse(typed, NAMES.get).notes)


AMBIGUOUS = """
4d6 i1  4d10 f1 t8 c  4d6 k3 + 2d6 * 3  (Hit) 1d6+2*3  4d6e6 k3  4d6r2 k3  4d6! k3  4d6 k3! x
4d6 e6 ie6  4d6 r1 r2  4d6 t6ds4  4d6 ds6  4dF t1  2d6 k2 l  2d12 k1 dheart  2d6 !>5  2d6 ! k1
(1d4) 2d6  (1,5)  (4d6,)kh3  (1,2,3)kh1kl1  (1,2,3)ph1ph2  4d6p1ph1  4d6p1k3  4d6p7  4d6k>6
{1d20+1d4}>15  {4d6!+3d8}k4  {4d6-1d8}k2  {2d6*2}k1  7d6u  4d6k3u  4d6u!  6d6df1  6d6cs>3df>5
(1d6-3)%2  1d6%0  2d6d%2  2**3**2  -1d6**2  4**0.5  2**-1  1d6**65  2**1d6!  4dF.1kh2  1d20p1 adv
/gmroll 1d20  /w gm 1d20  /me 1d20  1d20+@{target|ac}  1d20;;1d6  &{template:x} {{a=b}}  both+1
1d6;1d6;1d6;1d6;1d6;1d6;1d6;1d6;1d6;1d6;1d6  600d6;600d6  {999d6+1d8}k1  %{selected|init}
1d20+?{Bonus} bonus=1 spare=2  1d20+?{Bonus}+5 bonus=1#  2 both bonus=1  both+1 bonus=1
"""


@pytest.mark.parametrize("text", AMBIGUOUS.strip().replace("\n", "  ").split("  "))
def test_a_form_without_one_meaning_is_refused(text):
    refusal_of(text)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("4d6! d1", []),
        ("1d20 1d6", ["1d20+1d6"]),
        ("2*(3d6<=12)", ["2*(3d6 <=12)"]),
        ("3d6<=12 under", ["(3d6)<=12 under"]),
        ("2d6x10+", []),
        ("2 d6", ["2d6", "2 1d6"]),
    ],
)
def test_a_hint_keeps_the_rest_of_the_roll_or_is_not_given(typed, offered):
    assert list(refusal_of(typed).instead.values()) == offered


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("1d20+5; sword;", [("1d20+5", ""), ("1d8+14", "slashing")]),
        ("1d20 ! hit; (Cut) 1d8[a;b] # c; d", [("1d20", "hit"), ("1d8[a;b]", "Cut c; d")]),
        ("both bonus=4", [("1d20+4", "hit"), ("1d8+2", "")]),
        (
            "&{template:default} {{name=Axe}} {{To hit=[[1d20+5]]}} {{Harm=[[1d12[cut]]] now}}",
            [("1d20+5", "To hit"), ("1d12[cut]", "Harm")],
        ),
    ],
)
def test_a_line_may_make_several_rolls(typed, rolls):
    assert [(each.text, each.comment) for each in parse_several(typed, NAMES.get)] == rolls
    with pytest.raises(DiceError, match="2 rolls, and one goes here"):
        parse(typed, NAMES.get)


def test_what_is_read_again_is_limited():
    assert parse("(" * 30 + "1,1" + ",1)" * 30).dice_count == 0
    assert "nested too deep" in str(refusal_of("(" * 30 + "1," * 400 + "1" + ",1)" * 30))


def test_a_default_is_offered_and_never_taken():
    typed = "?{Arm|Long sword,1d8|Axe,1d12}+?{Bonus?|2}+?{Bonus}"
    asking = refusal_of(typed)
    assert isinstance(asking, Unanswered)
    assert asking.questions == [
        {"key": "arm", "prompt": "Arm", "default": "Long sword", "choices": ["Long sword", "Axe"]},
        {"key": "bonus", "prompt": "Bonus?", "default": "2", "choices": []},
        {"key": "bonus_3", "prompt": "Bonus", "default": "", "choices": []},
    ]
    assert parse(asking.example).text == "1d8+2+1"
    assert refusal_of(f"{asking.example} arm=club").questions == asking.questions[:1]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("@{pb}", "@prof"),
        ("@{wisdom_save_bonus}", "@wis_save"),
        ("@{selected|sleight_of_hand_bonus}", "@sleight_of_hand"),
        ("@{strength_bonus}", "@strength_bonus"),
        ("@{hp|max}", "@max_hp"),
        ("@{oda|dexterity}", "@oda|dex"),
        ("@abilities.con.save.value", "@con_save"),
        ("@skills.per.total", "@persuasion"),
        ("@skills.prc.mod", "@skills_prc_mod"),
        ("@attributes.hp.value", "@hp"),
        ("@classes.rogue.levels", "@classes_rogue_levels"),
    ],
)
def test_an_attribute_stands_for_a_stat(theirs, ours):
    assert stat_meant(theirs) == ours


@pytest.mark.parametrize("text", ["3d6u", "2d6ra6", "2d6rol1", "3d6p1", "3d6km1", "1d6!!p"])
def test_doubling_rolls_the_same_dice_twice(text):
    assert exact(doubled(parse(text))).mean == pytest.approx(2 * exact(parse(text)).mean)


@pytest.mark.parametrize("text", ["3d6p1", "4d6km2", "2d6!!p", "1d10%3", "1d4**2", "3d6 t4ds6"])
def test_the_bound_on_probes_gets_the_true_chances(text):
    totals, _ = whole_totals(parse(text))
    mean = sum(total * chance for total, chance in totals.items())
    assert mean == pytest.approx(exact(parse(text)).mean, abs=1e-5)


@pytest.mark.parametrize("text", ["3d6u", "2d6ra6", "2d6rol1", "3d6p1kh2", "{1d6,1d8}p1"])
def test_or_it_gets_none_and_the_roll_is_not_plain(text):
    assert whole_totals(parse(text))[0] == {}
    with pytest.raises(DiceError, match="can't be veiled"):
        plain_range(parse(text))


def test_the_manual_s_table_of_rewritten_forms_is_true():
    manual = (Path(__file__).parents[2] / "docs/playing/other-tools.md").read_text(encoding="utf-8")
    rows = manual.partition("It is rolled as |")[2].partition("\n\n")[0].splitlines()[2:]
    assert len(rows) > 10
    for row in rows:
        typed, rolled = (re.findall("`(.+?)`", cell) for cell in row.split("|")[2:4])
        assert [parse(each).text for each in typed] == rolled


def test_a_count_before_a_hash_is_told_that_it_repeats_nothing():
    assert "To repeat a roll" in parse("3#1d20").notes[0]
    assert parse("3 # three apples").notes == parse("1d6#1d20").notes == ()
