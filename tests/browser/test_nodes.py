"""The page behind the shipped proxy and two nodes."""

import pytest
from playwright.async_api import expect

from mcm.hub.rooms import gathering
from tests.support.hubs import Hubs
from tests.support.proxy import proxy_for, room_on, seats_on, until_gathered

pytestmark = pytest.mark.asyncio(loop_scope="session")

_WATCH = """async () => {
    const { state, watch } = await import(
        new URL("core/state.js", document.querySelector("script[type=module]").src));
    window.connections = [];
    watch(["connection"], () => connections.push(state.connection));
}"""


async def test_the_page_follows_its_room_to_another_node_unseen(
    venue, postgresql, tmp_path, monkeypatch
):
    monkeypatch.setattr(gathering, "SETTLE_SECONDS", 3600)
    hubs = await venue.enter_async_context(Hubs())
    nodes = [await hubs.start(postgresql) for _ in range(2)]
    proxy = await venue.enter_async_context(proxy_for(nodes, tmp_path, "ws"))
    venue.port = int(proxy.url.rpartition(":")[2])
    first, second = [await room_on(node, proxy, nodes) for node in nodes]
    gm = await nodes[1].player("gm")
    code = (await gm(f"/create {first} private"))["data"]["code"]
    await gm(f"/create {second}")

    token = (await nodes[0].player("alice")).token
    alice = await venue.visitor(f"#join={first.upper()}&code={code}", token=token)
    await expect(alice.box).to_be_visible()
    assert seats_on(nodes[0], first) == ["alice"]
    await alice.page.evaluate(_WATCH)
    opened = []
    alice.page.once("websocket", lambda socket: opened.append(socket.url))

    # She changes rooms, and both talk until her first connection has closed.
    await gm.news()
    await alice.say(f"/join {second}")
    await gm.until(lambda message: message.get("from") == "alice")
    await expect(alice.log).to_contain_text(f"alice joined {second}")
    await gm.news()
    lines = []
    while seats_on(nodes[0], second):
        lines += [f"Ask {len(lines)}.", f"Answer {len(lines)}."]
        await gm(lines[-2])
        await alice.say(lines[-1])
        await gm.until(lambda message: message["type"] == "say" and message["from"] == "alice")
    assert seats_on(nodes[1], second) == ["alice", "gm"]
    await until_gathered(nodes[1], second)
    await gm("")
    assert "presence" not in [message["type"] for message in gm.events]
    await gm("*topic Moved in")
    await expect(alice.page.get_by_text("Moved in", exact=True).first).to_be_visible()
    shown = await alice.log.inner_text()
    assert lines
    assert [shown.count(line) for line in lines] == [1] * len(lines)
    assert set(await alice.page.evaluate("connections")) <= {"up"}

    alice.page.once("websocket", lambda socket: opened.append(socket.url))
    await alice.page.reload()
    await expect(alice.box).to_be_visible()
    assert not seats_on(nodes[0], second)
    assert [url.partition("?")[2] for url in opened] == [f"room={second}"] * 2
