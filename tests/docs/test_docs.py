"""Keeps the docs true: the references, the examples, the links and the public names."""

import re

import pytest

import mcm.plugin
import mcm.testing
from mcm.server.world import build_world
from tests.docs.reference import DOCS, pages
from tests.docs.sessions import play, seated, sessions_in

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
RULES = build_world().rules


def read(page):
    return page.read_text(encoding="utf-8")


def test_the_references_are_current():
    for path, text in pages().items():
        assert read(path) == text, f"{path.name} is out of date: run make docs"


@pytest.mark.parametrize("command", RULES.commands, ids=lambda command: command.label)
def test_an_example_is_a_use_of_its_command(table, command):
    game = next(iter(command.games), "default")
    table.gm(f"*set game {game}")
    found, typed = RULES.read(command.example, RULES.book(game))
    assert found is command
    if command.signature.takes_body:
        typed += "\nbody"
    try:
        command.bind(table.gm._turn(), typed)
    except mcm.plugin.Refusal as refusal:
        # An example may name a monster or a character that this table lacks.
        assert refusal.code == "not_found", refusal.text


@pytest.mark.parametrize("page", [p for p in PAGES if sessions_in(read(p))], ids=lambda p: p.name)
async def test_the_sample_sessions_play_as_shown(hubs, sqlite, page):
    server, sessions = await hubs.start(sqlite), sessions_in(read(page))
    players = await seated(server, sessions)
    for session in sessions:
        await play(server, players, session)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    text = re.sub(r"```.*?```", "", read(page), flags=re.S)
    for one, other in re.findall(
        r'\]\((?!https?:|#)([^)#]+)|src="([^"]+)"', re.sub("`.*?`", "", text)
    ):
        assert (page.parent / (one or other)).exists(), one or other
    known = {name.split()[0].lower() for command in RULES.commands for name in command.names}
    assert (
        set(re.findall(r"`(\*[a-z]+)[ `]", text.lower())) - known - {"*command", "*word", "*words"}
        == set()
    )


@pytest.mark.parametrize("module", [mcm.plugin, mcm.testing])
def test_every_public_name_is_documented(module):
    page = read(DOCS / "building/personalities.md")
    assert [name for name in module.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_the_plug_in_in_the_guide_passes_its_own_test():
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", read(DOCS / "building/personalities.md"), re.S)
    )
    names = {}
    exec(code, names)
    [test] = [value for name, value in names.items() if name.startswith("test_")]
    test()
