"""A newcomer at a bare client finds the way, also after a slip."""


async def test_the_help_on_fights_starts_with_the_plain_rolls(server):
    lines = (await (await server.json())("/help"))["text"].splitlines()
    [fight] = [line.split()[1:] for line in lines if line.strip().startswith("Fight:")]
    assert set(fight[:3]) == {"/rh", "/ri", "/use"}


async def test_one_who_only_wants_to_read_a_handout_is_shown_the_way(server):
    await server.crypt()
    carol = await server.text()
    await carol("/register carol a long password")
    assert "/help handout lists" in (await carol("/handout abbot"))[-1]
    assert "/handout show" in (await carol("/help handout"))[-1]
