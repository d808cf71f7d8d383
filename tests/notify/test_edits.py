"""A mention that an edit adds is told like any other, and once."""

import pytest


@pytest.mark.parametrize("name", ["@Alice", "Bridla", "@all"])
async def test_a_mention_that_an_edit_adds_is_told_once(told, name):
    await told.alice("/char new Bridla hp=9")
    inbox = await told.subscribe(told.alice, options="page=https://mcm.example.org/")
    await told.gm("Look out")
    line = (await told.alice.news())[-1]["id"]
    await told.settled()
    await told.gm(f"/edit last Look out, {name}")
    notice = await inbox.next()
    assert "A mention in crypt" in notice.text
    assert notice.link.endswith(f"line={line}")
    await told.gm(f"/edit last Look out behind you, {name}")
    await told.settled()
    assert len(inbox.tries) == 1


async def test_a_post_and_its_quick_edit_are_one_mention(told):
    inbox = await told.subscribe(told.alice)
    with told.in_one_burst():
        await told.gm("Look out, @all")
        await told.gm("/edit last Look out, alice")
        await told.collected()
    assert (await inbox.next()).text == "For alice: A mention in crypt"
    await told.settled()
    assert len(inbox.tries) == 1


async def test_an_edit_in_a_private_thread_calls_no_outsider(told):
    inbox = await told.subscribe(told.alice)
    await told.gm("*thread open cellar bob")
    await told.bob("Somebody is a spy", thread="cellar")
    await told.bob("/edit last alice is a spy", thread="cellar")
    await told.settled()
    assert inbox.tries == []
