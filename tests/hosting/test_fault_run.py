"""The fault run's short form, and proof that its checker can fail."""

import asyncio
import copy
import sys

import pytest
from msgspec import json
from msgspec.structs import replace

from faults import bad_clients, checker, fights, pictures
from faults.mishaps import MISHAPS, cut_connections, freeze_postgresql
from faults.run import FIGHTING, run
from mcm.personalities.fights.state import FIGHT
from mcm.personalities.handouts.state import HANDOUTS
from tests.support.needs import need
from tests.support.postgres import postgres_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="left out: needs Linux")


def kinds(findings):
    return {finding.partition(":")[0] for finding in findings}


@pytest.mark.parametrize("engine", MISHAPS)
async def test_one_of_each_mishap_breaks_no_promise(engine):
    need(engine == "sqlite" or postgres_folder(), "PostgreSQL")
    # That one takes long, and test_outages.py has its like.
    mishaps = [mishap for mishap in MISHAPS[engine] if mishap is not freeze_postgresql]
    outcome = await run(engine, mishaps, seed=1)
    assert outcome.findings == []
    counts = outcome.weather.counts
    assert counts["acknowledged"] > 200
    happened = ("resends", "unavailable", "notices", "fight commands", "uploads", "patches")
    assert [name for name in happened if not counts[name]] == []
    assert counts["panels compared"] >= 4


async def cuts_and_then_calm(game):
    """A new connection starts from fresh panels, so patches pile up only in the calm."""
    for _ in range(3):
        await cut_connections(game)
    await game.play_on(80)


async def until_all_was_tried(game):
    """No mishap, but enough play for each plant to tell."""

    counts, lines = game.weather.counts, [player.diary.sent for player in game.players]

    def looks():
        return counts["pictures fetched"] + counts["pictures refused"]

    while counts["uploads"] < 3:  # A new one, its replacement, and another new one.
        await game.want_upload()
        await game.until("the upload", lambda: game.weather.upload == "none")
    await game.until("an undo", lambda: any(s.line == "*undo" for sent in lines for s in sent))
    enough = looks() + 15
    await game.until("looks at pictures", lambda: looks() > enough)


@pytest.mark.parametrize(
    "planted",
    [
        {"lost-writes": "lost", "lost-patches": "panel", "leak": "secret"},
        {"forgotten-keys": "repeated", "open-wall": "secret"},
        {"double-blows": "fight: ogre", "free-arrows": "arrows is", "lost-notices": "untold"}
        | {"kept-bytes": "orphan", "lost-tiles": "torn", "open-handouts": "unshared"},
    ],
    ids=lambda planted: " ".join(planted),
)
async def test_the_checker_catches_faults_planted_in_the_server(planted):
    """Those of one run can't set off each other's findings."""
    play = until_all_was_tried if "kept-bytes" in planted else cuts_and_then_calm
    outcome = await run("sqlite", [play], 1, *planted)
    openings = "\n".join(finding[:40] for finding in outcome.findings)
    assert [name for name, sign in planted.items() if sign not in openings] == []


@pytest.fixture(scope="module")
def clean_run():
    outcome = asyncio.run(run("sqlite", [until_all_was_tried], seed=1))
    assert outcome.findings == []
    return outcome


def swap_two_lines(diaries, stored):
    diaries[1].seen[-2:] = diaries[1].seen[:-3:-1]


def see_a_line_twice(diaries, stored):
    diaries[1].seen.append(diaries[1].seen[-1])


def miss_a_line(diaries, stored):
    del diaries[1].seen[-3]


def see_a_phantom(diaries, stored):
    diaries[1].seen.append((2**52, "<bob> never stored"))


def overhear(diaries, stored):
    diaries[1].sent[0].whispered_to = diaries[2].name
    diaries[1].sent[0].mark = "move alice-99999;"
    diaries[0].frames.append('{"text": "[whisper] alice to bob: move alice-99999;"}')


def go_astray(diaries, stored):
    next(s for each in diaries for s in each.sent if s.thread != "main").thread = "main"


def forget_a_modifier(diaries, stored):
    del stored.state["dnd.record"]


def reuse_a_die(diaries, stored):
    roll = next(event for event in stored.events if event.seal)
    stored.events.append(replace(roll, id=2**52))


@pytest.mark.parametrize(
    ("tamper", "kind"),
    [
        (swap_two_lines, "order"),
        (see_a_line_twice, "order"),
        (miss_a_line, "missed"),
        (see_a_phantom, "unstored"),
        (overhear, "secret"),
        (go_astray, "astray"),
        (forget_a_modifier, "state"),
        (reuse_a_die, "dice"),
    ],
)
def test_the_checker_catches_a_tampered_record(clean_run, tamper, kind):
    diaries, stored = copy.deepcopy((clean_run.diaries["crypt"], clean_run.stored["crypt"]))
    tamper(diaries, stored)
    assert kind in kinds(checker.check(diaries, stored))


def of_kind(stored, kind, field="kind"):
    """The places in the log of the events whose data has that field."""
    datas = [(event.everyone and event.everyone.data) or {} for event in stored.events]
    return [n for n, data in enumerate(datas) if data.get("kind") == kind and field in data]


def strike_twice(stored):
    at = of_kind(stored, "hit")[0]
    stored.events.insert(at, stored.events[at])


def hit_for_nothing(stored):
    del stored.events[of_kind(stored, "damage", "action")[0]]


def skip_a_round(stored):
    [fight] = stored.all(FIGHT).values()
    stored.state[FIGHT.kind][""] = json.encode(replace(fight, round=fight.round + 1)).decode()


def forget_what_was_undone(stored):
    stored.events[:] = [replace(event, undone=False) for event in stored.events]


@pytest.mark.parametrize(
    ("tamper", "sign"),
    [
        (strike_twice, "repeated: "),
        (hit_for_nothing, "has hit=True, and did []"),
        (skip_a_round, "fight: round is"),
        (forget_what_was_undone, "the undoings do not agree"),
    ],
)
def test_the_checker_catches_a_tampered_fight(clean_run, tamper, sign):
    stored = copy.deepcopy(clean_run.stored[FIGHTING])
    tamper(stored)
    assert sign in "\n".join(fights.check(clean_run.diaries[FIGHTING], stored))


def test_the_checker_catches_a_picture_that_is_lost_or_stored_anew(clean_run):
    room = next(room for room, all in clean_run.handouts.items() if any(h.picture for h in all))
    handouts, stored = copy.deepcopy((clean_run.handouts[room], clean_run.stored[room]))
    next(each for each in handouts if each.picture).picture_id = "another"
    assert kinds(pictures.check(handouts, stored)) == {"picture"}
    del stored.state[HANDOUTS.kind]
    assert kinds(pictures.check(clean_run.handouts[room], stored)) == {"picture", "orphan"}


@pytest.mark.parametrize("pest", ["flood", "never-reads"])
async def test_a_table_plays_beside_a_pest(pest):
    result = await bad_clients.endure(pest, seconds=1.5)
    assert result.findings == []
    assert result.waits
