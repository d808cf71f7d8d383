"""Tests that follow another, such as a push."""

import pytest

from tests.support.games import PUSHED_POOLS, heard, ok, playing, rolled


def test_a_push_counts_a_lasting_effect_once():
    table = playing("pools", PUSHED_POOLS)
    ok(table.gm("*effect alice keen bonus=1 on=check"))
    rolled(table, "/test 2", 3, 3, 3)
    assert rolled(table, "/test push", 3, 3, 3)[1]["faces"] == [[[3]] * 3]


def test_a_push_keeps_help_that_was_used_up_and_takes_new_help():
    table = playing("pools", PUSHED_POOLS)
    ok(table.gm("*effect alice helped bonus=1 on=check once"))
    rolled(table, "/test 2", 3, 3, 3)
    ok(table.gm("*effect alice helped bonus=1 on=check once"))
    assert rolled(table, "/test push", 3, 3, 3, 3)[1]["faces"] == [[[3]] * 4]


def test_a_push_dodges_no_curse_on_the_test_before_it():
    table = playing("coc")
    ok(table.gm("*mod alice skill worse 10"))
    rolled(table, "/test 60", 6, 5)
    data, secret = rolled(table, "/test push", 6, 5)
    assert (data["outcome"], secret["hidden"]) == ("failure", -10)


@pytest.mark.parametrize("between", ["/rh", "/char new Bo luck=90"])
def test_nothing_follows_after_an_attack_or_for_another_character(between):
    table = playing("coc")
    ok(table.alice("/char new Ada luck=50"))
    rolled(table, "/test 60", 7, 5)
    ok(table.alice(between))
    for line in ("/test push", "/test spend"):
        assert "was not the last test" in table.alice(line).text


def test_a_private_thread_has_its_own_last_test_and_outsiders_hear_nothing():
    table = playing("coc")
    ok(table.alice("/char new Ada luck=50"))
    ok(table.gm("*thread open cellar alice"))
    ok(table.alice("/thread cellar"))
    before = table.bob.panels()
    assert heard(table, table.alice, "/test 60", 7, 5) == []
    ok(table.alice("/thread main"))
    assert "was not the last test" in table.alice("/test spend").text
    ok(table.alice("/thread cellar"))
    assert heard(table, table.alice, "/test spend") == []
    assert "(50 to 45)" in table.alice.heard[-1]
    assert table.bob.panels() == before


@pytest.mark.parametrize(("skill", "faces"), [(60, (10, 10)), (49, (10, 6))])
def test_a_fumble_is_not_pushed(skill, faces):
    table = playing("coc")
    data, _ = rolled(table, f"/test {skill}", *faces)
    assert (data["outcome"], data.get("next")) == ("fumble", None)
    assert "unless you fumbled" in table.alice("/test push").text


@pytest.mark.parametrize("skill", ["dodge", "brawl", "handgun", "rifle"])
def test_a_combat_skill_is_paid_for_but_not_pushed(skill):
    table = playing("coc")
    ok(table.alice("/char new Ada dex=50 luck=50"))
    ok(table.gm("*mod alice skill worse 1"))
    data, secret = rolled(table, f"/test {skill}", 4, 1)
    assert (data["next"], secret["hidden"]) == (["spend"], -1)
    assert "was not the last test" in table.alice("/test push").text
    ok(table.alice("/test spend"))


def test_the_button_of_an_earlier_result_follows_no_later_test():
    table = playing("pools", PUSHED_POOLS)
    old, new = (rolled(table, "/test 2", 3, 3)[0]["at"] for _ in range(2))
    assert table.alice(f"/test push at={old}").code == "stale"
    assert rolled(table, f"/test push at={new}", 3, 3)[0]["test"] == "push"


def test_each_test_of_a_chain_has_its_own_mark_and_an_undo_puts_it_back():
    again = '[test.again]\nlike = "push"\nfollows = ["pool", "push"]\n'
    table = playing("pools", f"{PUSHED_POOLS}\n{again}")
    ok(table.alice("/char new Ada"))
    at = rolled(table, "/test 2", 3, 3)[0]["at"]
    later = rolled(table, f"/test push at={at}", 1, 3)[0]["at"]  # The 1 costs a strain.
    assert table.alice(f"/test again at={at}").code == "stale"
    ok(table.gm("*undo"))
    assert table.alice(f"/test again at={later}").code == "stale"
    assert rolled(table, f"/test again at={at}", 3, 3)[0]["test"] == "again"
