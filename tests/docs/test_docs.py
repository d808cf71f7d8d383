"""Keeps the docs true: the references, the examples, the links and the public names."""

import doctest
import re

import pytest

import mcm.plugin
import mcm.testing
from mcm.server.world import build_world
from tests.docs.links import broken_links, links_in, target_of
from tests.docs.reference import DOCS, pages
from tests.docs.sessions import play, seated, sessions_in

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
RULES = build_world().rules


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(DOCS.parent).as_posix()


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


@pytest.mark.parametrize("page", [p for p in PAGES if sessions_in(read(p))], ids=name_of)
async def test_the_sample_sessions_play_as_shown(hubs, sqlite, page):
    server, sessions = await hubs.start(sqlite), sessions_in(read(page))
    players = await seated(server, sessions)
    for session in sessions:
        await play(server, players, session)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings_that_exist(page):
    assert broken_links(page) == []


def test_a_planted_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The GM's `*undo`\n\n## Twice\n\n## Twice\n\n```sh\n# comment\n```\n\n"
        "[a](#the-gms-undo) [b](page.md#twice-1) [c](https://example.org/#x) `[d](code.md)`\n"
        '[e](#comment) [f](page.md#gone) [g](gone.md) ![h](gone.png) <img src="lost.png">\n'
    )
    assert broken_links(page) == ["#comment", "page.md#gone", "gone.md", "gone.png", "lost.png"]


def test_every_page_is_in_the_index():
    index = DOCS / "README.md"
    listed = {target_of(index, link) for link in links_in(index)}
    assert [page for page in DOCS.rglob("*.md") if page.resolve() not in listed] == [index]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_commands_that_a_page_names_exist(page):
    text = re.sub(r"```.*?```", "", read(page), flags=re.S)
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


def test_the_example_in_the_architecture_runs_as_shown():
    [session] = re.findall(r"```pycon\n(.*?)```", read(DOCS / "building/architecture.md"), re.S)
    example = doctest.DocTestParser().get_doctest(session, {}, "architecture", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0
