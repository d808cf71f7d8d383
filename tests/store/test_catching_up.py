"""Reading many rooms' news at once gives what reading each alone does."""

from mcm.store import rooms
from mcm.store.catching_up import Known, news_of_all
from mcm.store.log import SHORT_SPAN


async def test_news_of_many_rooms_is_the_same_as_of_each(server):
    gm = await server.player("gm")
    scripts = {
        "still": [],
        "talk": ["One.", "Two."],
        "topic": ["*topic Rats", "/roll 1d6"],
        "removal": ["/macro add hit 1d20", "/macro remove hit"],
        "busy": ["Again."] * (SHORT_SPAN + 1),
        "long": ["ab " * 1000],
    }
    asked = [Known(10**6, 1, 0)]
    for name, lines in scripts.items():
        await gm(f"/create {name}")
        live = await server.hub.rooms.get(name)
        for line in [*lines, ""]:
            asked.append(Known(live.id, live.version, live.head))
            await gm(line)
    asked.append(asked[-1]._replace(version=10**6))
    store = server.hub.store
    alone = [await store.read(rooms.news, *known, lock=False) for known in asked]
    assert await store.read(news_of_all, asked) == alone
    assert any(each.state_is_whole for each in alone[1:-1])
    assert any(each.state and not each.state_is_whole for each in alone[1:])
