"""Writes docs/commands.md, docs/limits.md and the page's types from declarations: `make docs`."""

from pathlib import Path

from mcm.hub.commands.help import by_heading
from mcm.server.schema import protocol_schema
from mcm.server.typescript import typescript
from mcm.server.world import build_world

DOCS = Path(__file__).parents[2] / "docs"
PAGE_TYPES = DOCS.parent / "mcm" / "web" / "protocol.d.ts"
NOTE = "<!-- Made from the declarations by `make docs`. -->"


def cell(text):
    return text.replace("|", "\\|").replace("\n", " ⏎ ")


def prose(text):
    """Escape the stars of leaders' commands, outside code."""
    parts = cell(text).split("`")
    parts[::2] = [part.replace("*", "\\*").replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts)


def commands(rules):
    lines = [
        "# Commands",
        NOTE,
        "A `/command` is for anyone and a `*command` for the room's leaders. `[…]` is optional.\n"
        "`/help COMMAND` gives the same in the room.",
    ]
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
    parts = [
        "# Limits",
        NOTE,
        "Change one with `mcm serve --limit NAME=N`, or several with `MCM_LIMIT=a=1,b=2`.\n"
        "`--no-rate-limits` lifts the rates and the caps for each address, but not the sizes.\n"
        "[Dice](playing/dice.md) have fixed limits of their own.",
        "Every line counts against its sender's rate, refused or not. One that takes over 20 ms\n"
        "counts once more for each 20 ms, and a line of a paste counts 1/200. Before signing in,\n"
        "an address also gets one line a second for each connection that it may have. The budgets\n"
        "of stored bytes come back evenly through the day. Each node counts for itself, in memory.",
        "\n".join(rows),
    ]
    return "\n\n".join(parts) + "\n"


def pages():
    rules = build_world().rules
    return {DOCS / "commands.md": commands(rules), DOCS / "limits.md": limits(rules)}


def page_types():
    return typescript(protocol_schema(plug_ins=False))


if __name__ == "__main__":
    for path, text in {**pages(), PAGE_TYPES: page_types()}.items():
        path.write_text(text, encoding="utf-8")
