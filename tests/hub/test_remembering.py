"""What a room remembers is always what it would work out afresh, and is nobody's secret."""

import random
from collections import Counter

import pytest

from mcm.core.engine.panels import look_from, scene_for, snapshot
from mcm.core.engine.turn import Turn
from mcm.core.model.events import Viewer
from mcm.core.model.members import Account
from mcm.core.model.memory import Memo
from mcm.core.model.threads import MAIN, threads_in
from mcm.hub.rooms.panel_cache import PanelCache, as_sent
from mcm.plugin import PANELS, Outline, Personality, remembered
from mcm.store import appends
from mcm.store.failures import StoreError
from mcm.testing import Table
from tests.twin.script import scenes_by_file, shuffled_script

FILES = ("monsters", "split_party", "things", "undo")


class NeverKept(dict):
    """In place of a room's memos, so that each is worked out whenever it is asked for."""

    def __setitem__(self, key, memo):
        pass


def check_against_a_copy(world, room, cache, rng):
    """Only some at a time, so that others stay in doubt through several changes."""
    bare = room.copy()
    bare.memory.memos = NeverKept()
    for key, memo in list(room.memory.memos.items()):
        if rng.random() < 0.1:
            memo.bring_up_to_date(room)
            memo.renew(bare, fresh := Memo())
            assert memo.value == fresh.value, key
    member = rng.choice(Turn(world, bare, None).members())
    thread, as_player = rng.choice([MAIN, *threads_in(bare)]), rng.random() < 0.3
    turn = Turn(world, bare, Account(member.id, member.name))
    look_from(turn, scene_for(turn.viewer, thread), as_player=as_player and member.leader)
    viewer = Viewer(member.id, member.leader and not as_player)
    expected = as_sent(snapshot(turn, viewer, world.rules.provided(PANELS)))
    assert as_sent(cache.view(member.id, as_player=as_player, thread=thread).panels) == expected


async def test_through_undo_threads_failed_commits_and_another_node(hubs, sqlite, monkeypatch):
    rng = random.Random(1)
    here, there = await hubs.start(sqlite), await hubs.start(sqlite)
    clients = (await here.crypt())._asdict() | {"carol": await here.player("carol", "crypt")}
    for name in ("bob", "carol"):
        clients[name] = await there.again(clients[name], "crypt")
    lives = [await server.hub.rooms.get("crypt") for server in (here, there)]
    caches = [
        PanelCache(each.world, each.room, each.world.rules.provided(PANELS)) for each in lives
    ]

    def fail(connection, written):
        raise StoreError("no")

    files, done = scenes_by_file(), Counter()
    for step in shuffled_script(1, [scene for name in FILES for scene in files[name]]):
        if step.actor not in clients:
            continue
        if rng.random() < 0.05:
            with monkeypatch.context() as patch:
                patch.setattr(appends, "write_unless_stale", fail)
                done[(await clients[step.actor].attempt(step.line)).get("code")] += 1
        if (await clients[step.actor].attempt(step.line))["type"] == "ok":
            done[step.line.partition(" ")[0]] += 1
        live, cache = rng.choice(list(zip(lives, caches, strict=True)))
        check_against_a_copy(live.world, live.room, cache, rng)
    assert done["unavailable"] and done["*undo"] and done["*thread"] and done["*next"]


@pytest.fixture
def runes():
    """A table with a plug-in whose `calls` count how often each function really ran."""
    personality = Personality("runes", "Runes")
    state = personality.state("rune", int, undoable=True, shown="on reveal")
    calls = Counter()

    @personality.command("/rune", example="/rune a 1")
    def carve(turn: Turn, name: str, power: int) -> None:
        """Carve a rune, or with 0 rub it out."""
        state.put(turn, name, power) if power else state.remove(turn, name)

    @remembered
    def is_strong(turn, name):
        calls[name] += 1
        return state.get(turn, name) > 5

    @remembered
    def strong(turn):
        calls["all"] += 1
        return [name for name in state.keys(turn) if is_strong(turn, name)]

    table = Table(personality)
    table.state, table.calls, table.strong = state, calls, strong
    table.turn = lambda seat: Turn(table.world, table.room, seat.account)
    for line in ("/rune a 1", "/rune b 9"):
        table.gm(line)
    return table


def test_only_what_read_a_change_is_worked_out_again(runes):
    def after(line):
        runes.calls.clear()
        assert runes.gm(line).code is None
        return runes.strong(runes.turn(runes.alice)), dict(runes.calls)

    assert after("Hello") == (["b"], {"all": 1, "a": 1, "b": 1})
    assert after("/roll 1d6") == (["b"], {})
    assert after("/rune a 2") == (["b"], {"a": 1})
    assert after("/rune a 7") == (["a", "b"], {"a": 1, "all": 1})
    assert after("*undo") == (["b"], {"a": 1, "all": 1})
    assert after("/rune b 0") == ([], {"all": 1})


def test_what_a_private_thread_did_is_not_remembered_for_an_outsider(runes):
    for line in ("*thread open cellar bob", "/thread cellar", "/rune a 8", "/rune c 8"):
        assert runes.gm(line).code is None
    powers = Outline(runes.state, int)
    for _ in range(2):
        assert runes.strong(runes.turn(runes.bob)) == ["a", "b", "c"]
        assert powers.all(runes.turn(runes.gm)) == {"a": 8, "b": 9, "c": 8}
        assert runes.strong(runes.turn(runes.alice)) == ["b"]
        assert powers.all(runes.turn(runes.alice)) == {"a": 1, "b": 9}
    listing = runes.turn(runes.gm)
    powers.all(listing)
    listing.lens.make_known()
    assert not listing.changes


@pytest.mark.parametrize(
    "ask",
    [
        lambda turn: turn.player.name,
        lambda turn: turn.notes.get("mood"),
        lambda turn: turn.token(8),
        lambda turn: turn.tell_room("Hello") or turn.events[-1].id,
    ],
    ids=["sender", "notes", "chance", "event"],
)
def test_an_answer_that_rests_on_more_than_the_state_is_not_kept(runes, ask):
    kept, first, second = remembered(ask), runes.turn(runes.gm), runes.turn(runes.alice)
    first.notes["mood"] = "grim"
    assert kept(first) != kept(second)


def test_a_failure_reaches_the_caller_and_does_not_outlast_its_cause(runes):
    halved = remembered(lambda turn: runes.state.get(turn, "c") // 2)
    with pytest.raises(TypeError):
        halved(runes.turn(runes.gm))
    runes.gm("/rune c 8")
    assert halved(runes.turn(runes.gm)) == 4


def test_memos_of_what_is_gone_do_not_pile_up(runes):
    for number in range(1500):
        turn = runes.turn(runes.gm)
        runes.state.put(turn, f"r{number}", 9)
        assert runes.strong(turn) == ["b", f"r{number}"]
        runes.state.remove(turn, f"r{number}")
    assert len(runes.room.memory.memos) < 700


def test_a_mapping_that_only_changes_its_order_is_renewed(runes):
    def by_power(turn):
        powers = runes.state.all(turn)
        return dict.fromkeys(sorted(powers, key=powers.get))

    ranked = remembered(by_power)
    assert list(ranked(runes.turn(runes.gm))) == ["a", "b"]
    runes.gm("/rune a 12")
    assert list(ranked(runes.turn(runes.gm))) == ["b", "a"]
