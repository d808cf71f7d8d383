"""A newcomer at a bare client finds the way, also after a slip."""


async def test_the_first_help_is_short_and_leads_to_every_command(crypt):
    first, full = await crypt.alice("/help"), await crypt.alice("/help ALL")
    assert first["data"] == full["data"]
    words = set(first["text"].split())
    assert {"/roll", "/ri", "/rh", "*mod"} <= words and not {"/thread", "/state"} & words
    lines = [line.strip() for line in first["text"].splitlines()]
    assert len(lines) <= 10
    [topics] = [line.removeprefix("Topics: ") for line in lines if line.startswith("Topics: ")]
    for topic in topics.split(", "):
        words |= set((await crypt.alice(f"/help {topic}"))["text"].split())
    assert {each["name"].split()[0] for each in first["data"]["commands"]} <= words


async def test_the_help_on_fights_starts_with_the_plain_rolls(server):
    lines = (await (await server.json())("/help all"))["text"].splitlines()
    [fight] = [line.split()[1:] for line in lines if line.strip().startswith("Fight:")]
    assert set(fight[:3]) == {"/rh", "/ri", "/use"}


async def test_one_who_only_wants_to_read_a_handout_is_shown_the_way(server):
    await server.crypt()
    carol = await server.text()
    await carol("/register carol a long password")
    assert "/help handout lists" in (await carol("/handout abbot"))[-1]
    assert "/handout show" in (await carol("/help handout"))[-1]
