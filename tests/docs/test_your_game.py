"""The guide's game is built from its own steps, and played as it shows."""

import re

from tests.docs.reference import DOCS
from tests.docs.sessions import play, seated, sessions_in


async def test_the_guide_builds_a_game_that_plays_as_shown(hubs, sqlite):
    text = (DOCS / "running/your-game.md").read_text(encoding="utf-8")
    server, file = await hubs.start(sqlite), ""
    players, played = await seated(server, []), 0
    for dice, block in re.findall(r"(<!-- dice[^>]*>\n)?(```.*?```)", text, re.S):
        if block.startswith("```toml"):
            file += block.removeprefix("```toml").removesuffix("```")
            await players["gm"](f"*game add ghosts\n{file}")
        else:
            [session] = sessions_in(dice + block.replace("```", "```text", 1))
            await play(server, players, session)
            played += 1
    assert played == 2
