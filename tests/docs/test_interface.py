"""The built-in personalities use nothing that a plug-in's author can't read about."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from mcm import plugin
from mcm.core.engine.commands import Command
from mcm.core.engine.personality import Setting
from mcm.core.model.limits import Limit
from mcm.core.model.state import State
from mcm.hub.commands.help import HEADINGS
from mcm.server.world import build_world

ROOT = Path(__file__).parents[2]
SOURCES = sorted((ROOT / "mcm" / "personalities").rglob("*.py"))
GUIDE = (ROOT / "docs/building/personalities.md").read_text(encoding="utf-8")
DICE = (ROOT / "docs/building/dice-library.md").read_text(encoding="utf-8")


def named_in(page):
    """The words that stand in code."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", page, re.S))))


def members_of(tree):
    """What the classes in it define: methods, fields and what they assign to `self`."""
    found = set()
    for each in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        found |= {node.name for node in each.body if isinstance(node, ast.FunctionDef)}
        found |= {node.target.id for node in each.body if isinstance(node, ast.AnnAssign)}
        for node in ast.walk(each):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                found.add(node.attr)
    return found


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


HANDED = [each for each in vars(plugin).values() if inspect.isclass(each)]
HANDED = [each for each in HANDED if each.__module__.startswith("mcm.core.")]
HANDED += [Command, Setting, Limit, State, *plugin.Turn.__mro__[1:-1]]
OF_THE_CORE = {name for each in HANDED for name in members_of(ast.parse(inspect.getsource(each)))}
OF_OTHERS = {name for each in (str, list, dict, re.Match, re.Pattern) for name in dir(each)}
for each in [*SOURCES, *(ROOT / "mcm" / "dice").rglob("*.py")]:
    OF_OTHERS |= members_of(parsed(each))
OF_A_TURN = named_in(re.search(r"^\| `Turn` \|.*?\n\n", GUIDE, re.S | re.M)[0])
DOCUMENTED = named_in(GUIDE)
OF_A_PERSONALITY = set(re.findall(r"personality\.(\w+)\(", GUIDE))
OF_A_PERSONALITY |= named_in(re.search(r"^\| `Personality` \|.*?\n\n", GUIDE, re.S | re.M)[0])
PERSONALITIES = {
    name
    for path in SOURCES
    for name in re.findall(r"^(\w+) = Personality\(", path.read_text(encoding="utf-8"), re.M)
}


def undocumented(tree):
    turns = {"turn"} | {
        node.arg
        for node in ast.walk(tree)
        if isinstance(node, ast.arg) and node.annotation and ast.unparse(node.annotation) == "Turn"
    }
    dice = {
        each.asname or each.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == "mcm"
        for each in node.names
        if each.name == "dice"
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("mcm"))
        elif isinstance(node, ast.ImportFrom) and re.match(
            r"mcm\b(?!\.personalities)", node.module
        ):
            known = named_in(DICE) if node.module in ("mcm.dice", "mcm.dice.ranks") else set()
            known = {"dice"} if node.module == "mcm" else known
            known = DOCUMENTED & set(plugin.__all__) if node.module == "mcm.plugin" else known
            yield from (f"{node.module}.{n.name}" for n in node.names if n.name not in known)
        elif isinstance(node, ast.Attribute):
            if ast.unparse(node.value).rpartition(".")[2] in turns:
                if node.attr not in OF_A_TURN:
                    yield f"turn.{node.attr}"
            elif ast.unparse(node.value) == "personality" or (
                ast.unparse(node.value) in PERSONALITIES and node.attr in OF_THE_CORE
            ):
                if node.attr not in OF_A_PERSONALITY:
                    yield f"personality.{node.attr}"
            elif ast.unparse(node.value) in dice and node.attr not in named_in(DICE):
                yield f"mcm.dice.{node.attr}"
            elif node.attr in OF_THE_CORE - OF_OTHERS - DOCUMENTED:
                yield f".{node.attr}"


def test_the_built_ins_use_only_what_is_documented():
    found = {path.relative_to(ROOT): sorted(set(undocumented(parsed(path)))) for path in SOURCES}
    assert [f"{path}: {', '.join(names)}" for path, names in found.items() if names] == []


@pytest.mark.parametrize(
    "source",
    [
        "turn.emit(everyone=form)",
        "self.turn.account.id",
        "def f(trial: Turn): trial.events",
        "personality.commands.sort()",
        "command.signature",
        "from mcm.core.engine.turn import World",
        "from mcm.dice.parser import Parser",
        "import mcm.hub",
        "from mcm import dice as d; d.parser",
    ],
)
def test_a_planted_use_is_caught(source):
    assert list(undocumented(ast.parse(source)))


def test_help_lists_every_built_in_under_what_a_player_wants_to_do():
    assert {command.heading for command in build_world().rules.commands} == set(HEADINGS)
