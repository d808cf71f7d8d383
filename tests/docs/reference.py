"""Writes docs/commands.md, docs/limits.md and the page's types from declarations: `make docs`."""

from pathlib import Path

from mcm.hub.commands.help import by_heading
from mcm.server.schema import protocol_schema
from mcm.server.world import build_world
from tests.docs.typescript import typescript

DOCS = Path(__file__).parents[2] / "docs"
PAGE_TYPES = DOCS.parent / "mcm" / "web" / "protocol.d.ts"
NOTE = "<!-- Made from the declarations by `make docs`. -->"
ABOUT_COMMANDS = """\
This page lists every command. In a room, `/help COMMAND` gives the same words. Anyone may use a
`/command`, and only the room's leaders (its GMs) may use a `*command`.

- Replace a word in capitals, such as `NAME`, with your own. A part in `[…]` is optional, and `|`
  separates choices.
- Some commands take a *body*, which is the text on the lines below them. `⏎` marks a new line.
- A *handle*, such as `#k3x9a1`, names a line of the log. `/history` and `/search` show handles.
- In a [*veiled* roll](playing/players.md#open-and-veiled-rolls), only the leaders see the die.
- You never need to type `at=`. Buttons send it, so that a late or double tap does nothing."""
ABOUT_LIMITS = """\
These limits keep one person from slowing or filling the server. The host can change one with
`mcm serve --limit NAME=N`, or several with `MCM_LIMIT=a=1,b=2`. `--no-rate-limits` lifts the rates
and the caps for each network address, but not the sizes. [Dice](playing/dice.md#limits) have fixed
limits of their own.

Every line counts against its sender's rate, even if it is refused. A line that takes over 20 ms to
run counts once more for each 20 ms, and each line of a paste counts as 1/200 of a line. Before
signing in, an address may also send only one line a second for each connection that it is allowed.
A day's allowance of stored bytes comes back evenly through the day. Where a server has several
nodes, each keeps its own counts, in memory."""


def cell(text):
    return text.replace("|", "\\|").replace("\n", " ⏎ ")


def prose(text):
    """Escape the stars of leaders' commands, outside code."""
    parts = cell(text).split("`")
    parts[::2] = [part.replace("*", "\\*").replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts)


def commands(rules):
    lines = ["# Commands", NOTE, ABOUT_COMMANDS]
    for title, group in by_heading(rules.commands).items():
        rows = ["| Command | What it does | Example |", "|---|---|---|"]
        for command in group:
            aliases = "".join(f", `{name}`" for name in command.names[1:])
            only = [f"Only in {', '.join(command.games)}."] if command.games else []
            words = prose(" ".join([*only, command.summary, *command.details]))
            rows.append(
                f"| `{cell(command.usage)}`{aliases} | {words} | `{cell(command.example)}` |"
            )
        lines += [f"## {title}", "\n".join(rows)]
    rows = ["| Setting | Default | What it does |", "|---|---|---|"]
    for name, setting in sorted(rules.settings.items()):
        default = f"`{cell(setting.default)}`" if setting.default else ""
        rows.append(f"| `{name}` | {default} | {prose(setting.help)} |")
    return "\n\n".join([*lines, "## Settings for `*set`", "\n".join(rows)]) + "\n"


def limits(rules):
    rows = ["| Name | Default |", "|---|---|"]
    rows += [
        f"| `{name}` | {each.default:,} {prose(each.help)} |" for name, each in rules.limits.items()
    ]
    return "\n\n".join(["# Limits", NOTE, ABOUT_LIMITS, "\n".join(rows)]) + "\n"


def pages():
    rules = build_world().rules
    return {DOCS / "commands.md": commands(rules), DOCS / "limits.md": limits(rules)}


def page_types():
    return typescript(protocol_schema(plug_ins=False))


if __name__ == "__main__":
    for path, text in {**pages(), PAGE_TYPES: page_types()}.items():
        path.write_text(text, encoding="utf-8")
