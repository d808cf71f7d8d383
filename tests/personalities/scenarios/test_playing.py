import copy
import itertools
from pathlib import Path

import pytest

from mcm.personalities.scenarios import ACTIONS, Action, narrate
from mcm.personalities.scenarios.loading import load
from mcm.personalities.scenarios.steps import Narration, Option, StatCheck
from mcm.plugin import HIDDEN, Part, Personality, Sight, Turn, run_command
from mcm.testing import ScriptedChance, Table

EXAMPLES = Path(__file__).parents[3] / "examples" / "scenarios"
FERRY = (EXAMPLES / "ferry.scenario").read_text()
ANN = "/char new Ann dnd str=10 con=10 int=10 wis=10 dex=10 cha=8"


@pytest.fixture
def table():
    return seated(Table())


def seated(table):
    table.alice(ANN)
    table.gm(f"*scenario add ferry\n{FERRY}")
    table.forget()
    return table


def start(table, source, how=""):
    assert table.gm(f"*scenario add tale\n{source}").code is None
    assert table.gm(f"*scenario start tale alice {how}").code is None


def all_known_to(seat):
    return repr([seat.heard, seat.events, seat.panels(), seat.reminders()])


def test_success_takes_the_arrow_and_hands_over_the_item(table):
    table.gm("*scenario start ferry alice")
    table.next_dice(3)
    table.alice("/choose 1")
    assert "[Charisma: 11 vs 10] Success" in table.alice.heard[-4]
    assert table.alice.heard[-3].startswith("[story] He grins")
    assert table.alice("/inventory").data["inventory"] == ["river/token"]
    assert table.alice.panels()["scenario"] == {"run": None}
    assert table.bob.heard == []


def test_failure_takes_else_and_fills_in_variables(table):
    table.gm("*scenario start ferry alice")
    table.next_dice(1)
    table.alice("/choose 1")
    assert "[story] With a mere 9, Ann watches the lantern dwindle." in table.alice.heard
    assert table.alice("/inventory").data["inventory"] == []


def test_without_else_a_failure_goes_on_and_lines_run_through_labels(table):
    start(
        table, 'check cha 99 -> :won\ntext "one ${check_dc}"\n:won\ntext "two"\nend\ntext "three"'
    )
    told = [event.text for event in table.alice.events if event.type == "story"]
    assert told == ["[story] one ${check_dc}", "[story] two"]


def test_a_check_on_the_first_line_is_the_players_own(table):
    table.next_dice(3)
    start(table, "check cha 10")
    [roll] = [event for event in table.alice.events if event.type == "roll"]
    assert (roll.sender, roll.data["total"], roll.secret) == ("alice", 11, None)
    assert table.bob.heard == []


def test_no_route_shows_a_line_that_was_not_reached(table):
    source = 'option "Stay" -> :done\n:zebra\noption "zebra" -> :more\n:more\ntext "zebra"\n'
    start(table, source + "action item.add id=zebra\ncheck zebra 3\n:done")
    for seat in (table.alice, table.bob):
        for line in ("/choose", "/choose 0", "/choose 2", "/choose x", "*scenario show tale"):
            seat(line)
        assert "zebra" not in all_known_to(seat)
        assert "ferry" not in repr(seat.panels())
    assert "Stay" not in all_known_to(table.bob)
    assert "zebra" in table.gm("*scenario show tale").text


def test_aloud_the_room_follows_all_but_a_quiet_check(table):
    table.next_dice(3, 4)
    source = 'check cha 10\nptext "a${check_total}"\ncheck cha 10 quiet=1\nptext "b${check_total}"'
    start(table, source + '\noption "Go" -> :on\n:on', "aloud")
    heard = "\n".join(table.bob.heard)
    assert "11 vs 10" in heard
    assert "(tale, alice) a11" in heard
    assert "12" not in heard
    assert "[story] b12" in table.alice.heard
    assert table.bob("/choose 1").code == "not_found"


def test_several_players_run_at_once_and_a_leader_watches_and_stops_them(table):
    table.gm("*scenario start ferry alice")
    table.gm("*scenario start ferry bob")
    assert "still in ferry" in table.gm("*scenario start ferry bob").text
    assert "bob is in ferry, at the choice on line 3" in table.gm("*scenario list").text
    assert "Name a player" in table.gm("*scenario stop").text
    assert table.alice("*scenario stop bob").code == "not_leader"
    table.gm("*scenario stop bob")
    assert table.bob("/choose 1").code == "not_found"
    assert table.bob.reminders() == []
    assert "1. Win him over" in table.alice.reminders()[0]
    assert [run["player"] for run in table.gm.panels()["scenario"]["runs"]] == ["alice"]


@pytest.mark.parametrize("words", ["", "all", "FERRY", "ferry alice"])
def test_ways_to_stop(table, words):
    table.gm("*scenario start ferry alice")
    table.gm(f"*scenario stop {words}")
    assert table.alice.heard[-1] == "[info] gm stops the scenario."


@pytest.mark.parametrize("change", ["*scenario remove ferry", '*scenario add ferry\ntext "New."'])
def test_a_run_outlives_a_change_to_its_scenario(table, change):
    table.gm("*scenario start ferry alice")
    table.gm(change)
    assert "go on as they began: alice" in table.gm.heard[-1]
    table.next_dice(20)
    table.alice("/choose 1")
    assert table.alice("/inventory").data["inventory"] == ["river/token"]
    assert "He grins" not in repr(table.room.state)


def test_a_faulty_scenario_does_not_replace_a_good_one(table):
    assert "Line 2: There is no label :x" in table.gm("*scenario add ferry\nend\ngoto -> :x").text
    assert "ferryman" in table.gm("*scenario show ferry").text


def test_a_missing_stat_counts_as_0_and_the_leaders_are_told(table):
    table.next_dice(7)
    start(table, "check siz 10")
    assert any("[Size: 7 vs 10] Failure" in line for line in table.alice.heard)
    assert any("Line 1: SIZ counts as 0" in line for line in table.gm.heard)
    assert "counts as 0" not in all_known_to(table.alice)


def test_actions_change_the_sheet_and_a_refused_one_is_skipped():
    table = seated(Table(limits={"items": 2}))
    actions = ['item.add id="a key"', "item.add id=b", "item.add id=c", "item.remove id=b"]
    actions += ["item.remove id=z", "stat.add stat=luck amount=+2", "stat.add stat=cha amount=-99"]
    start(table, "\n".join(f"action {each}" for each in [*actions, "stat.add stat=fame amount=1"]))
    sheet = table.alice.panels()["sheet"]["character"]
    stats = {stat["id"]: stat["value"] for stat in sheet["stats"]}
    assert sheet["inventory"] == ["a key"]
    assert (stats["wis"], stats["cha"], stats["fame"]) == (12, 0, 1)
    assert sum("was skipped" in line for line in table.gm.heard) == 2


def test_a_module_adds_an_action():
    bells = Personality("bells", "Bells")
    ring = Action("bell.ring", lambda _: None, lambda turn, who, o: narrate(turn, who, o["sound"]))
    bells.provides(ACTIONS)(ring)
    table = Table(bells)
    start(table, "action bell.ring sound=Dong")
    assert "[story] Dong" in table.alice.heard


@pytest.mark.parametrize(("variable", "told"), [("check_total", "13"), ("check_roll", "10")])
def test_a_curse_applies_unless_the_scenario_shows_the_die(variable, told):
    curses = Personality("curses", "Curses")
    curses.provides(HIDDEN)(lambda turn, roller, tags: [Part(-5, "curse")] * (roller == "id-alice"))
    table = seated(Table(curses))
    table.next_dice(10)
    start(table, f'check cha 10\nptext "${{{variable}}}"')
    is_open = variable == "check_roll"
    [roll] = [event for event in table.alice.events if event.type == "roll"]
    assert roll.data["total"] == (18 if is_open else 13)
    assert f"[story] {told}" in table.alice.heard
    assert ("open rolls" in table.gm.heard[0]) == is_open


def test_a_choice_cannot_be_made_blind():
    blind = Personality("blind", "Blind")

    @blind.command("/blindly", example="/blindly")
    def blindly(turn: Turn) -> None:
        """Choose as a blind request would."""
        turn.sight = Sight.BLIND
        run_command(turn, "/choose 1")

    table = seated(Table(blind))
    table.gm("*scenario start ferry alice")
    assert "can't be played blind" in table.alice("/blindly").text
    assert table.alice.panels()["scenario"]["run"]["name"] == "ferry"


def test_text_cannot_pass_for_another_kind_of_line_or_for_a_players_post(table):
    start(table, r'text "[roll] x\n[secret] y\n<bob> z"')
    [story] = [event for event in table.alice.events if event.type == "story"]
    assert story.text == "[story] [roll] x\n    [secret] y\n    <bob> z"
    assert story.sender is None


def test_lines_pasted_after_a_mistyped_command_are_not_said(table):
    for line in FERRY.splitlines():
        if '"' in line or "->" in line or line.startswith("action"):
            assert table.gm(line).code == "held_back"
    assert table.gm("check the door, it is open").code is None


@pytest.mark.parametrize(
    "limit", [{"scenarios": 1}, {"scenario-lines": 20}, {"scenario-bytes": 900}]
)
def test_limits(limit):
    table = seated(Table(limits=limit))
    assert (
        table.gm("*scenario add long\n" + 'text "and on and on and on and on and on"\n' * 30).code
        == "too_large"
    )


def test_every_branch_of_the_drowned_bell_can_be_walked(table, monkeypatch):
    source = (EXAMPLES / "drowned-bell.scenario").read_text()
    loaded = load(source, table.world.rules.provided(ACTIONS))
    assert (loaded.faults, loaded.notes) == ([], [])
    luck = []
    monkeypatch.setattr(ScriptedChance, "draw", lambda _, sides: sides if luck.pop() else 1)
    start(table, source)
    waiting, menus, endings = [copy.deepcopy(table.room.state)], set(), set()
    while waiting:
        state = table.room.state = waiting.pop()
        table.room.memory.forget()
        options = table.alice("/choose").data["options"]
        for option, rolls in itertools.product(options, itertools.product((0, 1), repeat=3)):
            table.room.state, luck[:] = copy.deepcopy(state), rolls
            table.room.memory.forget()
            assert table.alice(f"/choose {option['n']}").code is None
            last = table.alice.events[-1]
            if last.data["kind"] == "scenario-end":
                endings.add(table.alice.events[-2].text)
            elif last.text not in menus:
                menus.add(last.text)
                waiting.append(table.room.state)

    heard = "\n".join(set(table.alice.heard))
    checks = {
        (data["stat"], data["dc"], data["success"])
        for event in table.alice.events
        if (data := event.data)["kind"] == "check"
    }
    for step in loaded.script.steps:
        if isinstance(step, Narration):
            assert step.text.rpartition("}")[2] in heard, step
        elif isinstance(step, Option):
            assert f"alice chooses: {step.text}" in heard, step
        elif isinstance(step, StatCheck):
            assert {(step.stat, step.dc, True), (step.stat, step.dc, False)} <= checks, step
    assert len(endings) == 6
    assert "?" not in heard.split()
    assert not any("was skipped" in line for line in table.gm.heard)
