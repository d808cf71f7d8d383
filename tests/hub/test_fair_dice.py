"""/seal, *unseal, /luck and `mcm verify`, with real sealed dice."""

import asyncio
import copy
import hashlib
import json
import random
import re
from pathlib import Path

import pytest

from mcm.core.model.errors import Refusal
from mcm.core.rolls import unveiling
from mcm.core.rolls.seals import SealedDice
from mcm.hub.commands import fair_dice
from mcm.transcripts.reading import read_export
from mcm.transcripts.verifying import verify
from tests.support.processes import mcm
from tests.twin.script import scenes_by_file

OPEN_ROLLS = [
    "1d20",
    "4d6kh3 # strength",
    "3d6!+2",
    "3 2d10r1",
    "4dF",
    "d66",
    "1d20+5 adv",
    "1d7/2",
]


async def export_of(client):
    return json.loads((await client("/export json"))["data"]["content"])["events"]


def report_on(events):
    return verify(read_export(json.dumps(events), "export"))


@pytest.fixture
async def real(hubs, sqlite):
    return await hubs.start(sqlite, real_dice=True)


@pytest.fixture
async def played(real):
    """Bob's export of a game that has been unsealed."""
    gm, alice, bob = await real.crypt()
    await gm("*UN alice +3")
    for line in (*(f"/roll {dice}" for dice in OPEN_ROLLS), "/ri", "/ri 2", "/rh +1"):
        await alice(line)
    await gm("*unseal veiled crypt")
    return await export_of(bob)


def rolls(events, kind):
    return [event for event in events if event.get("seal", {}).get("kind") == kind]


def of_kind(events, kind):
    return [event for event in events if event.get("data", {}).get("kind") == kind]


def test_the_documented_verifier_gives_the_documented_vector_and_the_servers_dice():
    page = (Path(__file__).parents[2] / "docs/building/verifier.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert set(re.findall(r"^import (\w+)", code, re.MULTILINE)) == {"hmac"}
    scope = {}
    exec(code, scope)
    vector = dict(re.findall(r"^\| (key|hash|block 0|block 1|faces) \| `(.+)` \|$", page, re.M))
    key = bytes.fromhex(vector["key"])
    assert hashlib.sha256(key).hexdigest() == vector["hash"]
    for block in (0, 1):
        digest = scope["hmac"].digest(key, f"7:{block}:5d6+2".encode(), "sha256")
        assert digest.hex() == vector[f"block {block}"]
    draw = scope["dice"](key, 7, "5d6+2")
    assert ",".join(str(draw(6)) for _ in range(5)) == vector["faces"]
    theirs, ours = scope["dice"](key, 1, "x"), SealedDice(vector["key"], 1, "x")
    for sides in (2, 20, 2**63 + 1) * 20:  # The last has half of its numbers thrown away.
        assert theirs(sides) == ours.draw(sides)


async def test_unsealing_publishes_the_open_key_and_no_secret(real):
    gm, alice, bob = await real.crypt()
    await gm("*UN alice +3")
    await alice("/roll 1d20")
    await alice("/ri")
    before = (await bob("/seal"))["data"]["hashes"]
    await alice.refused("*unseal", "not_leader")
    for _ in range(2):
        await gm("*unseal", key="resent")
    [published] = of_kind(await bob.news(), "unseal")
    key, count = published["data"]["key"], published["data"]["count"]
    assert (hashlib.sha256(bytes.fromhex(key)).hexdigest(), count) == (before["open"], 1)
    after = (await bob("/seal"))["data"]["hashes"]
    assert after["open"] != before["open"] and after["veiled"] == before["veiled"]
    assert "hidden" not in " ".join(bob.frames)
    report = report_on(await export_of(bob))
    assert (report.faults, report.counts["open"], report.counts["sealed"]) == ([], 1, 1)


async def test_lifting_takes_the_rooms_name_and_shows_each_die_and_modifier(hubs, database):
    server = await hubs.start(database)
    gm, alice, bob = await server.crypt()
    await gm("*UN alice +3")
    server.next_dice(5)
    await alice("/ri")
    await bob.news()
    for words in ("", "lobby"):
        assert "*unseal veiled crypt" in (await gm.refused(f"*unseal veiled {words}"))["text"]
    await alice.refused("*unseal veiled crypt", "not_leader")
    assert await bob.news() == []
    await gm("*unseal veiled CRYPT")
    [page] = of_kind(await bob.news(), "lifted")
    [roll] = page["data"]["rolls"]
    assert (roll["die"], roll["parts"]) == (5, [{"amount": 3, "reason": "record"}])
    assert "in the 8th" in roll["text"] and "in the 5th" in roll["unaided"]


async def test_an_honest_export_verifies_however_it_was_saved(played, tmp_path):
    report = report_on(played)
    assert (report.faults, report.counts["open"], report.counts["veiled"]) == ([], 8, 3)
    whole = json.dumps({"events": played})
    pages = [{"content": whole[:99], "more": True}, {"content": whole[99:], "more": False}]
    for text in (
        json.dumps(played, indent=2, sort_keys=True),
        "\n".join(map(json.dumps, played)),
        json.dumps(pages),
        "\n".join(json.dumps({"type": "ok", "data": page}) for page in pages),
    ):
        assert verify(read_export(text, "export")) == report
    with pytest.raises(Refusal, match="lacks its last pages"):
        read_export(json.dumps(pages[0]), "export")
    file = tmp_path / "saved by Notepad.json"
    file.write_text(json.dumps(played, indent=1), encoding="utf-16", newline="\r\n")
    assert "11 rolls matched" in mcm("verify", file).stdout


async def test_every_changed_missing_doubled_or_stripped_roll_is_named(played):
    def shift(data, field):
        data[field] = (data[field] or 0) + 1

    def change_outcome(events, roll):
        shift(roll["data"], next(f for f in ("total", "result", "ac") if f in roll["data"]))

    def change_text(events, roll):
        roll["text"] = re.sub(r"(\d)(\D*)$", r"\g<1>0\2", roll["text"])

    for kind in ("open", "veiled"):
        tamperings = [
            change_outcome,
            change_text,
            lambda events, roll: roll.pop("seal"),
            lambda events, roll: roll.pop("data"),
            lambda events, roll: events.insert(events.index(roll), roll),
            lambda events, roll: roll["seal"].update(key="0" * 16),
        ]
        if kind == "open":
            tamperings.append(lambda events, roll: shift(roll["data"]["dice"][0], "value"))
        for index in range(len(rolls(played, kind))):
            for tamper in tamperings:
                events = copy.deepcopy(played)
                roll = rolls(events, kind)[index]
                tamper(events, roll)
                assert str(roll["id"]) in report_on(events).faults[0], (kind, index, tamper)
            events = [each for each in played if each is not rolls(played, kind)[index]]
            [fault] = report_on(events).faults
            assert f"roll {index + 1} of key" in fault and "missing" in fault


@pytest.mark.parametrize(
    "tamper, fault",
    [
        (lambda e: e.append(e.pop(0)), "not announced before"),
        (lambda e: of_kind(e, "unseal")[0]["data"].update(key="0" * 64), "does not have the hash"),
        (lambda e: of_kind(e, "unseal")[0]["data"].update(count=7), "count of rolls"),
        (lambda e: of_kind(e, "unseal")[0]["data"].update(key=None), "damaged"),
        (lambda e: e.remove(of_kind(e, "lifted")[0]), "not what lay behind"),
        (lambda e: of_kind(e, "lifted")[0]["data"]["rolls"][0].update(die=11), "the key gives"),
        (lambda e: of_kind(e, "lifted")[0]["data"]["rolls"][0].update(hidden=0), "add up"),
        (
            lambda e: of_kind(e, "lifted")[0]["data"]["rolls"][0].update(hidden=0, parts=[]),
            "come to",
        ),
    ],
)
async def test_tampering_with_keys_and_lifted_rolls_is_caught(played, tamper, fault):
    tamper(played)
    assert fault in report_on(played).faults[0]


@pytest.mark.parametrize("text", ["", "hello", "[]", '{"events": [', "[" * 10**5, '[{"id": "x"}]'])
def test_a_file_that_is_no_export_is_refused_with_the_fix(text):
    with pytest.raises(Refusal, match="/export json"):
        read_export(text, "file")


async def test_retired_keys_are_published_too(real):
    gm, alice, bob = await real.crypt()
    for _ in range(2):
        await alice("/roll 1d20")
        await alice("/ri")
        await asyncio.to_thread(mcm, "rooms", "reseal", "--database", real.database)
    await gm("*unseal veiled crypt")
    for client in (gm, bob):
        report = report_on(await export_of(client))
        assert (report.faults, +report.counts) == ([], {"open": 2, "veiled": 2})


async def test_a_lifting_that_was_cut_short_is_finished_by_resending(hubs, real, monkeypatch):
    monkeypatch.setattr(fair_dice, "LIFTED_BYTES", 1)
    gm, alice, _ = await real.crypt()
    for _ in range(3):
        await alice("/ri")
    publish = unveiling.publish_page

    def fail_after_a_page(turn, lift, page):
        if lift.after:
            raise Refusal("The power fails.", "unavailable")
        publish(turn, lift, page)

    with monkeypatch.context() as broken:
        broken.setattr(unveiling, "publish_page", fail_after_a_page)
        await gm.refused("*unseal veiled crypt", key="k")
    await alice("/rh")
    assert report_on(await export_of(alice)).counts["sealed"] == 4
    await real.stop()
    restarted = await hubs.start(real.database, real_dice=True)
    gm = await restarted.again(gm, "crypt")
    for _ in range(2):
        await gm("*unseal veiled crypt", key="k")
    events = await export_of(gm)
    report = report_on(events)
    assert (report.faults, +report.counts) == ([], {"veiled": 3, "sealed": 1})
    assert len(of_kind(events, "lifted")) == 3


async def test_two_liftings_and_rolls_at_once_leave_a_sound_log(real, monkeypatch):
    monkeypatch.setattr(fair_dice, "LIFTED_BYTES", 1)
    gm, alice, _ = await real.crypt()
    twin = await real.again(gm, "crypt")

    async def keep_rolling():
        for _ in range(10):
            await alice("/ri")

    await keep_rolling()
    await asyncio.gather(
        gm("*unseal veiled crypt", key="k"), twin("*unseal veiled crypt", key="k"), keep_rolling()
    )
    events = await export_of(alice)
    report = report_on(events)
    assert (report.faults, report.counts["veiled"] + report.counts["sealed"]) == ([], 20)
    assert len(of_kind(events, "lifted")) == report.counts["veiled"]
    assert len(of_kind(events, "unseal")) == 2


async def test_luck_counts_each_face_of_the_open_rolls_alone(server, crypt):
    gm, alice, bob = crypt
    assert "Nobody has rolled" in (await bob("/luck"))["text"]
    server.next_dice(20, 1, *[4] * 12, 6, 2)
    await alice("/roll 2d20kh1+100")
    await bob("/roll 12d6")
    await gm("/roll 1d6!")
    await alice("/rh")
    await alice("/dice 9d20")
    players = {each["name"]: each for each in (await gm("/luck"))["data"]["players"]}
    assert players["alice"] == {
        "name": "alice",
        "rolls": 1,
        "dice": 2,
        "mean": 10.5,
        "expected": 10.5,
        "percentile": None,
        "d20": {"count": 2, "twenties": 1, "ones": 1},
    }
    assert players["bob"]["percentile"] == 84  # 6 over the mean, and the deviation is √35.
    assert (players["gm"]["dice"], players["gm"]["mean"]) == (2, 4)
    assert [each["name"] for each in (await gm("/luck bob"))["data"]["players"]] == ["bob"]


@pytest.mark.parametrize("clamp", ["on", "off"])
async def test_no_honest_roll_of_any_game_is_accused(real, clamp):
    clients = (await real.crypt())._asdict() | {"carol": await real.player("carol", "crypt")}
    gm, rng = clients["gm"], random.Random(clamp)
    await gm(f"*set veil.clamp {clamp}")
    for feature, scenes in scenes_by_file().items():
        for scene in scenes if feature not in ("hub", "post") else ():
            for step in scene(rng):
                await clients.get(step.actor, gm).attempt(step.line)
    await gm("*unseal veiled crypt")
    for name in ("gm", "bob"):
        arguments = ("--room", "crypt", "--as", name, "--format", "json")
        export = mcm("export", *arguments, "--database", real.database).stdout
        report = verify(read_export(export, name))
        assert report.faults == []
        assert report.counts["veiled"] > report.counts["by_word"] > 0
        assert report.counts["own_dice"] == report.counts["sealed"] == 0
