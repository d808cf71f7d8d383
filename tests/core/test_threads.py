"""Naming threads, their players, and the hearers of a whisper."""

import pytest

from mcm.core.model.ids import SLOT, next_room_id, next_secret_id, next_walled_id
from mcm.plugin import WHISPERED, Personality
from mcm.testing import Table


@pytest.fixture
def table():
    table = Table()
    table.carol = table.seat("carol")
    table.bob('/char new "Brother Tuck" dnd str=9 con=9 int=9 wis=9 dex=9 cha=9')
    table.forget()
    return table


def rows(seat):
    return {row["name"]: row for row in seat.panels()["threads"]["threads"]}


@pytest.mark.parametrize(
    "players",
    ["alice bob", "alice,bob", "Alice, and BOB", "brother tuck @alice", '"Brother Tuck"; alice,'],
)
def test_players_are_listed_in_any_usual_way(table, players):
    assert table.gm(f"*thread open cellar {players}").code is None
    assert rows(table.alice)["cellar"]["members"] == ["alice", "bob"]
    assert rows(table.carol) == {}


@pytest.mark.parametrize(
    "words",
    ["main", "rnain", "MAIN alice", '"a] <gm> b"', "cellar nobody", "the cellar", "x ,", "x" * 33],
)
def test_a_bad_opening_opens_nothing(table, words):
    assert table.gm(f"*thread open {words}").code
    assert rows(table.gm) == {}


def test_a_name_of_several_words_needs_quotes_only_once(table):
    table.gm('*thread open "Tuck’s  Dream" alice')
    table.gm("*thread add tuck's dream Brother Tuck")
    table.bob("/thread #tuck's dream")
    table.bob("Where am I?")
    assert table.alice.heard[-1] == "[thread Tuck's Dream] <bob> Where am I?"


def test_reopening_never_makes_a_private_thread_public(table):
    for line in ("open cellar alice", "close cellar", "open cellar"):
        assert table.gm(f"*thread {line}").code is None
    assert rows(table.bob) == {}
    table.gm("*thread close cellar")
    assert table.gm("*thread open cellar all").code
    table.forget()
    table.gm("*thread open cellar bob")
    assert (table.alice.heard, rows(table.bob)["cellar"]["members"]) == ([], ["bob"])


@pytest.mark.parametrize(
    "names", ["alice,bob", "@alice,Brother Tuck", "Brother Tuck,ALICE,bob", '"Brother Tuck",alice']
)
def test_a_whisper_goes_to_several_and_rolls_once(table, names):
    assert table.gm(f"/w {names} run, now [[1d6]]").code is None
    whisper, roll = table.alice.events
    assert table.bob.events == [whisper, roll]
    assert (sorted(whisper.data["recipients"]), table.carol.heard) == (["alice", "bob"], [])
    assert whisper.data["body"] == "run, now [[1d6]]"


@pytest.mark.parametrize(
    "line",
    [
        "/w alice, bob is the traitor",
        "/w alice bob,carol are traitors",
        "/w alice,nobody hi",
        "/w alice,carol, bob lies",
        "w alice,carol bob lies",
    ],
)
def test_no_comma_lets_another_overhear(table, line):
    table.gm(line)
    assert table.bob.heard == table.carol.heard == []


def test_a_plug_in_hears_of_each_recipient():
    told, listener = [], Personality("listener", "Listen")
    listener.provides(WHISPERED)(lambda turn, member, words: told.append((member.name, words)))
    table = Table(listener)
    table.gm("/w alice,bob run")
    table.gm("/w alice stay")
    assert told == [("alice", "run"), ("bob", "run"), ("alice", "stay")]
    assert table.alice.events[-1].data == {"to": "alice", "body": "stay"}


def test_a_whisper_names_its_thread_only_to_those_in_it(table):
    table.gm("*thread open cellar alice")
    table.alice("/thread cellar")
    table.alice("/w gm here")
    table.alice("/w gm,bob there [[1d6]]")
    assert [each.thread for each in table.gm.events[1:]] == ["cellar", None, None]
    assert len(table.bob.events) == 2


def test_a_players_name_alone_does_not_open_a_thread_for_all(table):
    assert table.gm("*thread open alice").code == "held_back"
    assert table.gm("*thread open alice").code is None


@pytest.mark.parametrize("now", range(5 * SLOT, 6 * SLOT, 37))
def test_a_private_thread_moves_no_id_and_shows_no_secret(now):
    def secret(last):
        return next_secret_id(last, now, for_parties=False)

    first = next_walled_id(0, now)
    assert next_walled_id(secret(secret(0)), now) == first
    assert next_walled_id(secret(secret(first)), now) == next_walled_id(first, now)
    last = 0
    for _ in range(80):
        last = next_walled_id(last, now)
    assert next_room_id(last, now) == 6 * SLOT
