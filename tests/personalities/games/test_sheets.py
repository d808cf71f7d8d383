"""The shipped sheets, as the sources in docs/running/games.md have them."""

import pytest

from mcm.personalities.creatures import Creature
from mcm.personalities.games.attempts import on_sheet
from tests.personalities.games.test_outcomes import SHIPPED
from tests.support.games import ok, playing, rolled

BUILDS = {65: -1, 85: 0, 125: 1, 165: 2, 205: 3, 285: 4, 365: 5, 445: 6, 525: 7}


@pytest.mark.parametrize(("least", "build"), BUILDS.items())
def test_each_step_of_build(least, build):
    def build_at(both):
        return on_sheet(SHIPPED["coc"], Creature("", "", {"str": 30, "siz": both - 30}), "build")

    assert (build_at(least - 1), build_at(least)) == (build - 1, build)


@pytest.mark.parametrize(
    "skill", ["electronics", "faith", "focus", "hacking", "language", "psionics", "weird science"]
)
def test_a_savage_skill_can_be_tried_untrained(skill):
    table = playing("savage")
    ok(table.alice("/char new Red"))
    assert rolled(table, f"/test {skill}", 3, 5)[0]["outcome"] == "failure"
    assert rolled(table, f"/test {skill}", 4, 2, 1)[0]["outcome"] == "success"


def test_a_fate_character_has_academics():
    table = playing("fate")
    ok(table.alice("/char new Zird"))
    assert rolled(table, "/test academics", 3, 3, 2, 2)[0]["total"] == 2


def test_a_score_that_is_a_die_is_told_as_one_wherever_it_changes():
    table = playing("savage")
    ok(table.alice("/char new Red fighting=d8"))
    ok(table.alice("/char edit fighting=10 wounds=1"))
    assert "Fighting d10 (was d8), Wounds 1 (was 0)" in table.bob.heard[-1]
    assert "fighting d10 → d12" in table.gm("*characters import now\nname,fighting\nRed,d12").text
    ok(table.gm("*npc add orc fighting=8"))
    assert "fighting d8, wild 0, vigor d6" in table.gm("*npc show orc").text
