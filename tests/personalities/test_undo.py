"""*undo at a table. The log and the store are in tests/hub/test_undo.py."""

import json
import random

import pytest

from mcm.core.model.state import UNDOABLE
from mcm.core.undo.journal import DEEDS, JOURNAL
from mcm.plugin import Line, Personality, Turn
from mcm.testing import Table

SHEET = "/char new Brakka str=16 con=14 int=8 wis=10 dex=12 cha=9 hp=30 level=3 hit_die=10 xp=0"
SCENE = [
    ("gm", "*set game 5e"),
    ("alice", SHEET),
    ("alice", "/counter add ki 3 rest=short"),
    ("alice", "/action add sword attack=+5 damage=1d8+3 uses=ki"),
    ("alice", "/inventory add rope"),
    ("bob", "/hp =20/20"),
    ("gm", "*npc add goblin count=3 hp=20 ac=12"),
    ("gm", "*npc add ogre hp=50"),
    ("gm", "*reveal goblin"),
]
DEEDS_IN_ORDER = [
    ("gm", "*damage alice 12"),
    ("bob", "/heal alice 3"),
    ("alice", "/damage goblin1 99"),
    ("alice", "/use sword goblin2"),
    ("gm", "*effect goblin2 prone for 2 rounds"),
    ("alice", "/counter ki -1"),
    ("alice", "/char edit str=18 xp+=300"),
    ("alice", "/give bob rope"),
    ("gm", "*award all xp=50"),
    ("gm", "*mod alice attack worse 2 hex for 1 round"),
    ("gm", "*UN bob +1"),
    ("gm", "*reveal ogre"),
    ("gm", "*hide goblin3"),
    ("gm", "*npc remove goblin2"),
    ("gm", "*time +1h"),
    ("gm", "*rest"),
    ("gm", "*fight start"),
    ("gm", "*ri"),
    ("gm", "*next"),
    ("gm", "*fight end"),
]


def play(table, lines):
    for who, line in lines:
        reply = getattr(table, who)(line)
        assert reply.code is None, (line, reply.text)


def set_up(table):
    play(table, SCENE)
    for kind in (JOURNAL.kind, DEEDS.kind):
        table.room.state.pop(kind)
    table.room.memory.forget()
    table.forget()
    return table


@pytest.fixture
def table():
    return set_up(Table())


def on_the_table(table):
    return {
        kind: {key: json.loads(value) for key, value in values.items()}
        for kind, values in table.room.state.items()
        if values and kind in UNDOABLE and UNDOABLE[kind].undoable != "forward"
    }


def hp(seat):
    return seat("/hp").data["hp"]


def test_every_kind_of_deed_is_taken_back_whole(table):
    states = []
    for deed in DEEDS_IN_ORDER:
        states.append(on_the_table(table))
        play(table, [deed])
        assert on_the_table(table) != states[-1], deed
    for deed, state in reversed(list(zip(DEEDS_IN_ORDER, states, strict=True))):
        assert table.gm("*undo").data["undone"], deed
        assert on_the_table(table) == state, deed
    assert table.gm("*undo").code == "not_found"


@pytest.mark.parametrize("seed", range(5))
def test_deeds_and_undoing_in_any_order(table, seed):
    rng, states = random.Random(seed), []
    lines = [*DEEDS_IN_ORDER, *[("gm", "*next")] * 8, ("alice", "/rest short 1"), ("bob", "/done")]
    for _ in range(120):
        if states and rng.random() < 0.35:
            assert table.gm("*undo").data["undone"]
            assert on_the_table(table) == states.pop()
            continue
        before, top = on_the_table(table), table.gm.panels()["undo"]["next"]
        who, line = rng.choice(lines)
        getattr(table, who)(line)
        if table.gm.panels()["undo"]["next"] != top:
            states = [*states[-19:], before]
        else:
            assert on_the_table(table) == before, line


def test_each_hears_of_it_in_the_words_that_they_had(table):
    table.gm("*damage alice 4")
    ids = {seat: [e.id for e in seat.events] for seat in (table.gm, table.alice, table.bob)}
    table.forget()
    reply = table.gm("*undo")
    assert table.bob.heard == [
        "[info] gm undid: Brakka (alice) takes 4 damage. Brakka (alice) is hurt."
    ]
    assert table.alice.heard == [f"{table.bob.heard[0]} Brakka (alice) has 26 of 30 hit points."]
    assert "26 of 30" in reply.text
    assert reply.text.endswith("There is nothing more to undo.")
    assert {seat: seat.events[0].data["targets"] for seat in ids} == ids


@pytest.mark.parametrize("line", ["*mod alice attack worse 2 hex", "*damage ogre 5", "*UN bob +1"])
def test_undoing_a_secret_is_secret(table, line):
    table.gm(line)
    assert table.gm.panels()["undo"]["next"]["secret"]
    assert table.gm("*undo").data["undone"]
    assert table.alice.heard == table.bob.heard == []
    assert "undo" not in table.alice.panels()


def test_only_leaders_undo(table):
    table.gm("*damage alice 4")
    assert table.alice("*undo").code == "not_leader"
    assert hp(table.alice) == 26


def test_a_miss_is_what_is_undone_and_not_the_hit_before_it(table):
    table.gm("*damage alice 4")
    table.next_dice(2)
    table.bob("/rh +0 goblin1")
    reply = table.gm("*undo")
    assert "It had changed nothing.\n" in reply.text
    assert "takes 4 damage" in reply.data["next"]["what"]
    assert hp(table.alice) == 26


PREPARATION = [
    ("alice", "hello"),
    ("alice", "/roll 1d20"),
    ("alice", "/check str 10"),
    ("alice", "/action add bow attack=+3 damage=1d6"),
    ("alice", "/action remove sword"),
    ("alice", "/counter add arrows 20"),
    ("alice", "/char note Owes the ferryman."),
    ("alice", "/macro add stab 1d4"),
    ("alice", "/char new Rolf str=9 con=9 int=9 wis=9 dex=9 cha=9"),
    ("alice", "/char play Brakka"),
    ("bob", "/action add club attack=+1 damage=1d4"),
    ("gm", "*set veil.clamp on"),
    ("gm", "*ask bob /roll 1d6"),
]


def test_preparation_and_talk_are_not_undone_and_outlive_an_undo(table):
    twin = set_up(Table())
    play(table, [("alice", "/counter ki -2"), ("gm", "*damage alice bob 4"), *PREPARATION])
    play(twin, PREPARATION)
    assert table.gm.panels()["undo"]["steps"] == 2
    assert table.gm("*undo").data["undone"]
    assert table.gm("*undo").data["undone"]
    assert on_the_table(table) == on_the_table(twin)


def test_a_first_effect_is_taken_off_one_who_has_prepared_since(table):
    carol = table.seat("carol")
    table.gm("*effect carol prone")
    carol("/counter add luck 3")
    assert table.gm("*undo").data["undone"]
    assert "luck 3" in carol("/counter").text
    assert "prone" not in str(table.room.state["characters.sheetless"])


def test_talk_and_plain_rolls_write_nothing_to_the_journal(table):
    play(table, [("alice", "hello"), ("alice", "/roll 1d20"), ("bob", "/rv 1d20 save")])
    assert JOURNAL.kind not in table.room.state


@pytest.mark.parametrize(
    "since",
    [
        ["/char rename Bree"],
        ["/char retire Brakka", "/char retire Brakka", f"{SHEET.replace('30', '26')} max_hp=30"],
    ],
)
def test_a_deed_that_clashes_stays_whole_and_is_passed_over(table, since):
    table.gm("*effect goblin1 prone")
    table.gm("*damage bob alice 4")
    for line in since:
        table.alice(line)
    before = on_the_table(table)
    table.forget()
    reply = table.gm("*undo")
    assert not reply.data["undone"]
    assert "because Brakka has since been renamed" in reply.text
    assert (on_the_table(table), table.bob.heard) == (before, [])
    assert "prone" in table.gm("*undo").data["what"]


def test_a_counter_made_anew_clashes_and_nothing_is_done_by_halves(table):
    table.next_dice(15, 4)
    table.alice("/use sword goblin1")
    table.alice("/counter add ki 5 rest=short")
    before = on_the_table(table)
    assert "because Brakka has been changed in another way since" in table.gm("*undo").text
    assert on_the_table(table) == before


def test_twenty_deeds_deep(table):
    for _ in range(25):
        table.alice("/hp -1")
    while table.gm("*undo").code is None:
        pass
    assert hp(table.alice) == 25
    assert not table.room.state[DEEDS.kind]


def test_a_double_tap_undoes_once(table):
    play(table, [("alice", "/hp -1")] * 2)
    line = f"*undo at={table.gm.panels()['undo']['next']['at']}"
    assert [table.gm(line).code, table.gm(line).code] == [None, "stale"]
    table.alice("/hp -1")
    assert table.gm(line).code == "stale"
    assert hp(table.alice) == 28


def test_a_turn_goes_back_and_its_mark_goes_forward(table):
    play(table, [("gm", "*fight start"), ("gm", "*place alice 20"), ("gm", "*place bob 10")])
    marks = []
    for line in ("*next", "*next", "*undo"):
        table.gm(line)
        marks.append(table.bob.panels()["order"]["at"])
    assert len(set(marks)) == 3
    assert table.bob.heard[-1] == "[info] Round 1: Brakka (alice) acts."
    assert table.gm(f"*next at={marks[0]}").code == "stale"


def test_a_fight_returns_though_another_was_begun_and_undone(table):
    play(table, [("gm", line) for line in ("*fight start", "*fight end", "*fight start", "*undo")])
    assert table.gm("*undo").data["undone"]
    assert "already on" in table.gm("*fight start").text


def test_a_fireball_comes_back_with_its_slot_and_the_concentration_that_it_broke(table):
    burst = "/action add burst save=dex dc=30 damage=4d6[fire] half uses=ki"
    play(table, [("alice", burst), ("bob", "/concentrate bless"), ("gm", "*set saves.ask on")])
    states = []
    for deed in [("alice", "/use burst goblin1-3 bob"), ("bob", "/answer")]:
        states.append(on_the_table(table))
        play(table, [deed])
    assert hp(table.bob) < 20
    for state in reversed(states):
        assert table.gm("*undo").data["undone"]
        assert on_the_table(table) == state


def test_ids_are_not_used_again(table):
    table.gm("*mod alice attack worse 2 hex")
    table.gm("*undo")
    table.gm("*mod alice attack worse 2 hex")
    assert table.gm.events[-1].data["id"] == 2


def test_a_blow_to_a_long_sheet_is_kept_in_few_bytes(table):
    table.alice(f"/char note {'long ' * 190}")
    table.alice("/hp -1")
    [deed] = table.room.state[DEEDS.kind].values()
    assert len(deed) < 700


def test_the_journal_keeps_within_its_bytes():
    table = set_up(Table(limits={"undo-bytes": 3000}))
    for _ in range(20):
        table.alice("/hp -1")
    assert 2000 < sum(map(len, table.room.state[DEEDS.kind].values())) <= 3000
    table.gm("*npc add rat count=60 hp=1")
    assert "more than the 3,000 bytes" in table.gm("*undo").text
    assert table.gm("*undo").data["undone"]
    assert hp(table.alice) == 11


doom = Personality("doom", "Doom")
TRACK = doom.state("track", dict[str, list[int]], undoable=True)
OMENS = doom.state("omens", int)


@doom.command("/doom", example="/doom")
def advance(turn: Turn) -> None:
    """Advance the track, telling bob alone."""
    track = TRACK.get(turn) or {}
    TRACK.put(turn, "", {"steps": [*track.get("steps", []), 1]})
    OMENS.put(turn, "", (OMENS.get(turn) or 0) + 1)
    turn.tell_members([turn.member_named("bob")], Line("The end is near."))


def test_a_plug_in_joins_by_one_word():
    table = Table(doom)
    play(table, [("alice", "/doom")] * 2)
    table.forget()
    assert table.gm("*undo").data["what"] == "Something that alice did."
    assert (table.alice.heard, table.bob.heard) == ([], ["[info] gm undid: The end is near."])
    assert table.room.state[TRACK.kind] == {"": '{"steps":[1]}'}
    assert table.room.state[OMENS.kind] == {"": "2"}
