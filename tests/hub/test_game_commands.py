"""A command that belongs to a game is looked up by the game that the room has in that turn."""

import json

import pytest

from mcm.core.engine.rulebook import PersonalityError
from mcm.plugin import Personality, Turn
from mcm.server.world import build_world
from mcm.testing import Table
from tests.docs import reference
from tests.support.spells import spells
from tests.twin.script import both, secretly
from tests.twin.worlds import play_twins


def with_command(name, word, **how):
    personality = Personality(name, name)

    @personality.command(word, example=word, **how)
    def answer(turn: Turn) -> None:
        """Names its personality."""
        turn.reply(name)

    return personality


@pytest.fixture
async def server(hubs, sqlite):
    return await hubs.start(sqlite, personalities=[spells])


async def at_once(client, *lines):
    refs = [await client.send(line) for line in lines]
    return [await client.reply_to(ref) for ref in refs]


def test_two_games_read_one_word_each_in_its_way():
    table = Table(spells)
    table.gm("*set game 5e")
    assert "Use /chant LEVEL" in table.alice("/chant heal").text
    table.alice("/C 3")
    table.gm("*set game runequest")
    table.alice("/chant heal")
    assert table.bob.heard[1::2] == ["[info] slot 3", "[info] spell heal"]


def test_another_game_is_told_which_has_it_and_how_to_choose_that():
    table = Table(spells)
    refusal = table.alice("/chant 3")
    assert refusal.code == "unknown_command"
    assert "/chant belongs to the game 5e or runequest or tnt" in refusal.text
    assert "*set game 5e" in refusal.text
    assert table.gm("*grimoire\nthe butler did it*").code == "unknown_command"
    assert table.bob.heard == []


def test_a_games_command_stands_in_for_a_general_one_in_that_game_alone():
    table = Table(with_command("own", "/ri", games="tnt"), with_command("old", "/x", games="dnd"))
    assert table.alice("/x").text == "[info] old", "a room with no game has the commands of dnd"
    assert table.alice("/ri").text != "[info] own"
    table.gm("*set game tnt")
    assert table.alice("/ri").text == "[info] own"
    table.bob("/mcm:ri")
    assert "bob joins in" in table.bob.heard[-1]


def test_plug_ins_clash_only_within_a_game():
    one = with_command("one", "/x", games=("5e", "tnt"))
    Table(one, with_command("two", "/x", games="rq"), with_command("three", "/x"))
    with pytest.raises(PersonalityError, match="one and two both claim the command /x in the game"):
        Table(one, with_command("two", "/X", games="t"))
    with pytest.raises(PersonalityError, match="one and two both claim the command /x"):
        Table(with_command("one", "/x"), with_command("two", "/x"))


def test_a_game_that_is_not_installed_is_reported():
    rules = build_world(more=[with_command("one", "/x", games="5ee")]).rules
    assert rules.notes == ["/x of one is for 5ee: no such game."]


def test_suggestions_and_the_guard_against_slips_follow_the_game():
    table = Table(spells)
    assert "/conjure" not in table.alice("/conjur 2").text
    assert table.gm("hex alice 2").code is None
    assert table.gm("!hex alice 2").code == "held_back"
    table.gm("*set game 5e")
    assert "Did you mean /conjure" in table.alice("/conjur 2").text
    assert table.gm("hex alice 2").code == "held_back"
    assert table.gm("mcm:w alice the hilt feels cold").code == "held_back"


async def test_a_change_of_game_counts_for_the_very_next_line(server):
    gm, alice, _ = await server.crypt()
    lines = ["*set game 5e", "/chant 3", "*set game rq", "/chant 3", "*set game d", "/chant 3"]
    *_, last = await at_once(gm, *lines)
    assert "belongs to the game" in last["text"]
    assert (await alice.heard())[1:4:2] == ["[info] slot 3", "[info] spell 3"]


async def test_a_change_of_game_on_another_node_counts(hubs, postgresql):
    one = await hubs.start(postgresql, personalities=[spells])
    two = await hubs.start(postgresql, personalities=[spells])
    gm, alice, _ = await one.crypt()
    far = await two.again(alice, "crypt")
    for _ in range(3):
        await gm("*set game 5e")
        assert (await far.refused("/chant heal"))["code"] == "bad_argument"
        await gm("*set game tnt")
        assert (await far("/odds"))["text"] == "[info] Never good."
        await far("/chant heal")


@pytest.mark.parametrize("rate_limits", [False, True])
async def test_the_game_decides_whether_a_paste_follows(hubs, sqlite, rate_limits):
    server = await hubs.start(sqlite, personalities=[spells], rate_limits=rate_limits)
    gm, alice, _ = await server.crypt()
    body = [f"secret {n}" for n in range(100)]
    pasting = ["*set game 5e", "*grimoire", *body, "."]
    await at_once(gm, *pasting, "*set game tnt", "*grimoire", "hello")
    assert (await alice.heard())[-2:] == ["[info] shut None", "<gm> hello"]
    assert any("noted secret 0" in each and "secret 99" in each for each in await gm.heard())
    *_, end = await at_once(gm, "*set game rq", "*grimoire", *body, ".")
    assert "belongs to the game 5e or tnt" in end["text"]
    await alice.news()
    assert "secret" not in json.dumps([each for each in alice.frames if '"id"' in each][-6:])


async def test_a_paste_is_not_handed_to_another_games_command(server):
    gm, alice, _ = await server.crypt()
    await gm("*set game 5e")
    await at_once(gm, "*grimoire", "the butler did it")
    await (await server.again(gm, "crypt"))("*set game tnt")
    await gm.refused(".", "stale")
    assert "butler" not in "".join(await alice.heard())


async def test_a_resent_paste_is_kept_once(server):
    gm, _, _ = await server.crypt()
    await gm("*set game 5e")
    for _ in range(2):
        await gm("*grimoire", key="k")
        await gm("once\n.")
    assert (await gm.heard()).count("[secret] noted once") == 1


async def test_a_game_may_stand_in_for_a_command_of_the_hubs(server):
    gm, _, _ = await server.crypt()
    replies = await at_once(gm, "/odds 1d6", "*set game tnt", "/odds", "/mcm:odds 1d6")
    assert replies[2]["text"] == "[info] Never good."
    assert replies[0]["text"] == replies[3]["text"] != replies[2]["text"]


async def test_help_is_of_the_rooms_game(server):
    gm, _, _ = await server.crypt()
    before = await gm("/help all")
    assert "/chant" not in [each["name"] for each in before["data"]["commands"]]
    assert "/chant (5e), /chant (runequest, tnt)" in before["text"]
    assert "Only with *set game 5e." in (await gm("/help chant"))["text"]
    await gm("*set game 5e")
    data = (await gm("/help"))["data"]
    [cast] = [each for each in data["commands"] if each["name"] == "/chant"]
    assert (data["game"], cast["games"], cast["usage"]) == ("5e", ["5e"], "/chant LEVEL")
    assert {each["group"] for each in data["commands"]} == {each["name"] for each in data["groups"]}
    assert "SPELL" not in (await gm("/help chant"))["text"]


def test_the_reference_has_each_games_command():
    page = reference.commands(build_world(more=[spells]).rules)
    assert "| `/chant LEVEL`, `/c` | Only in 5e. Cast a spell from a slot." in page
    assert "| `/chant SPELL` | Only in runequest, tnt. Cast" in page


async def test_the_twin_game_counts_each_games_command_apart(hubs, tmp_path):
    script = [both("gm", "*set game 5e"), secretly("*hex alice 2"), both("alice", "/chant 3")]
    played = await play_twins(hubs, tmp_path, 0, script, clamp=True, personalities=[spells])
    assert {"/chant (5e)", "*hex (5e)"} <= set(played)
    assert "/chant (runequest, tnt)" not in played


def test_a_request_is_for_the_command_of_the_game_that_it_was_made_in():
    table = Table(spells)
    assert "belongs to the game" in table.gm("*ask alice /conjure 2").text
    table.gm("*set game 5e")
    for _ in range(2):
        assert table.gm("*ask alice dc=7 /conjure 2").code is None
    table.next_dice(3, 4)
    table.alice("/answer")
    assert table.gm.heard[-1] == "[secret] alice's 7 against 7: success."
    table.gm("*set game tnt")
    assert table.alice("/answer").code == "stale"
    table.alice("/conjure imp")
    assert table.bob.heard[-1] == "[info] comes imp"


def test_the_built_ins_requests_and_buttons_get_past_a_games_own_words():
    table = Table(with_command("own", "/roll", games="tnt"), with_command("x", "/ri", games="tnt"))
    table.gm("*set game tnt")
    assert table.alice.panels()["actions"]["actions"][0]["line"] == "/mcm:ri"
    table.gm("*ask alice /mcm:roll 1d20")
    assert table.alice("/roll").text == "[info] own"
    table.next_dice(11)
    table.alice("/r 1d20+1")
    assert table.bob.heard[-1].endswith("12")
    assert table.alice("/answer").code == "not_found"
