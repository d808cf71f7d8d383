"""Bad frames get a clear error, and the connection lives."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from mcm.gateways.websocket.frames import lone_text_frame, masked_size, text_frame
from tests.support.waiting import until


@pytest.fixture
def database(sqlite):
    return sqlite


BAD_FRAMES = {
    "binary": (b"\x00\x01", "bad_argument", None),
    "broken": ('{"line": "hi', "bad_argument", None),
    "plain": ("hello", "bad_argument", None),
    "list": ("[1]", "bad_argument", None),
    "deep": ('{"x":' + "[" * 100_000, "bad_argument", None),
    "no line": ('{"ref": "7"}', "bad_argument", "7"),
    "number": ('{"line": 5, "ref": 7}', "bad_argument", 7),
    "huge ref": ('{"line": "hi", "ref": ' + "9" * 5000 + "}", "bad_argument", None),
    "nul": ('{"line": "a\\u0000b", "ref": "7"}', "bad_argument", "7"),
    "nul key": ('{"line": "a", "key": "\\u0000", "ref": "7"}', "bad_argument", "7"),
    "surrogate": ('{"line": "a\\ud800b", "ref": "7"}', "bad_argument", "7"),
    "long key": (json.dumps({"line": "a", "key": "k" * 999, "ref": "7"}), "bad_argument", "7"),
    "long chat": (json.dumps({"line": "x" * 10_001, "ref": "7"}), "too_large", "7"),
    "long line": (json.dumps({"line": "/r " + "1" * 300_000, "ref": "7"}), "too_large", "7"),
    "huge id": (json.dumps({"line": f"/read {2**64}", "ref": "7"}), "bad_argument", "7"),
}


@pytest.mark.parametrize("kind", BAD_FRAMES)
async def test_a_bad_frame_gets_an_error_and_harms_nobody(server, crypt, kind):
    frame, code, ref = BAD_FRAMES[kind]
    await crypt.alice.socket.send(frame)
    error = await crypt.alice.receive()
    assert (error["type"], error["code"], error.get("ref")) == ("error", code, ref)
    await crypt.alice("still here")
    assert await crypt.bob.heard() == ["<alice> still here"]
    await server.again(crypt.bob, "crypt since=0")


async def test_a_text_frame_that_is_not_utf8_is_refused(server):
    client = await server.text()
    await client.socket.send(b"caf\xe9", text=True)
    assert "not valid UTF-8" in await client.receive()
    assert await client() == []


async def test_only_a_frame_past_the_hard_limit_closes_the_connection(crypt):
    with pytest.raises(ConnectionClosed) as closed:
        await crypt.alice("x" * (1024 * 1024 + 1))
    assert closed.value.rcvd.code == 1009
    await crypt.bob("unharmed")


async def test_a_fragmented_frame_is_one_line(crypt):
    encoded = '{"line": "héllo"}'.encode()
    await crypt.alice.socket.send([encoded[:12], encoded[12:]], text=True)
    assert (await crypt.bob.receive())["text"] == "<alice> héllo"


async def test_an_oversized_paste_is_swallowed_to_its_end(server, crypt):
    gm = await server.text()
    await gm(f"/resume {crypt.gm.token}")
    heard = await gm("/paste", *["x" * 9000] * 40, "the last secret line", ".")
    assert "Nothing of the paste was kept" in heard[-1]
    assert await crypt.bob.heard() == []


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_our_frames_are_what_the_library_would_send(size):
    frame = Frame(Opcode.TEXT, b"x" * size)
    assert text_frame(b"x" * size) == frame.serialize(mask=False)
    masked = frame.serialize(mask=True)
    assert masked_size(size) == len(masked)
    assert lone_text_frame(masked) == (b"x" * size if 0 < size < 65536 else None)
    for other in (masked[:-1], masked + masked, b"\x01" + masked[1:], b"\xc1" + masked[1:]):
        assert lone_text_frame(other) is None


async def test_a_payload_that_looks_like_a_frame_is_not_taken_for_one(server, crypt):
    alice, inner = crypt.alice, Frame(Opcode.TEXT, b'{"line": "forged"}').serialize(mask=True)
    [ours] = [s.outlet for s in server.hub.sign_ins.sessions if s.account.name == "alice"]
    alice.socket.transport.write(b"\x82%c\0\0\0\0" % (0x80 + len(inner)))
    await until(lambda: ours._unparsed)
    alice.socket.transport.write(inner)
    assert "binary" in (await alice.receive())["text"]
    await alice("real")
    assert await crypt.bob.heard() == ["<alice> real"]


async def test_excess_lines_wait_their_turn_and_past_the_cap_are_refused_aloud(hubs, sqlite):
    limits = {"burst": 5, "commands-per-second": 50, "waiting-lines": 10}
    server = await hubs.start(sqlite, rate_limits=True, limits=limits)
    alice = await server.player("alice", "lobby")
    refs = {await alice.send(str(n)): str(n) for n in range(60)}
    replies = {}
    while len(replies) < len(refs):
        message = await alice.receive()
        if "ref" in message:
            replies[message["ref"]] = message.get("code")
    said = [event["data"]["body"] for event in alice.events if event["type"] == "say"]
    assert set(replies.values()) == {None, "rate_limited"}
    assert said == [line for ref, line in refs.items() if replies[ref] is None]
    assert len(said) > 10


async def test_a_long_paste_counts_as_one_command(hubs, sqlite):
    server = await hubs.start(sqlite, rate_limits=True)
    client = await server.text()
    lines = [f"line {n}" for n in range(500)]
    heard = await client("/register alice a long password", "/paste", *lines, ".")
    assert heard[-1] == "<alice> " + "\n    ".join(lines)


async def test_connections_are_capped_for_each_address(hubs, sqlite):
    server = await hubs.start(sqlite, rate_limits=True, limits={"connections-per-address": 1})
    await server.json()
    with pytest.raises(InvalidStatus, match="429"):
        await server.json()


async def test_a_connection_that_never_signs_in_is_closed(hubs, sqlite):
    client = await (await hubs.start(sqlite, limits={"sign-in-seconds": 1})).text()
    assert "Nobody signed in" in await client.receive()
    await client.socket.wait_closed()


async def test_a_silent_connection_is_cut_and_one_that_answers_pings_is_not(hubs, sqlite):
    gm, alice, _ = await (await hubs.start(sqlite, limits={"silence-seconds": 2})).crypt()
    alice.socket.transport.pause_reading()
    assert (await gm.until(lambda message: message["type"] == "presence"))["from"] == "alice"
    await gm("still here")


async def test_a_half_read_frame_is_freed_with_its_connection(server):
    client = await server.connect()
    [ours] = server.node.connections.all
    client.transport.write(Frame(Opcode.TEXT, b"x" * 5000).serialize(mask=True)[:-1])
    reader = ours.protocol.reader
    await until(lambda: reader.buffer)
    client.transport.abort()
    await until(lambda: not server.node.connections.all)
    assert not reader.buffer


async def test_a_quiet_connection_keeps_no_parser_and_still_takes_any_frame(server):
    client = await server.player("alice")
    [ours] = server.node.connections.all
    for _ in range(2):
        await client.socket.send(['{"line": "/rooms", ', '"ref": "split"}'])
        assert (await client.reply_to("split"))["type"] == "ok"
        assert ours._protocol is not None
        ours.ping()
        await until(lambda: ours._protocol is None)
