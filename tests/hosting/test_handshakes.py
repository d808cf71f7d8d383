"""The short cuts that open a WebSocket take only what the libraries take, and read it alike."""

import h11
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol

from mcm.gateways.http.heads import lone_upgrade, request_of
from mcm.gateways.websocket.accepting import acceptance, fault_in

BROWSER = (
    b"GET /?format=json&room=crypt HTTP/1.1\r\nHost: mcm.example\r\nConnection: Upgrade\r\n"
    b"User-Agent: Mozilla/5.0 (X11; Linux x86_64)\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    b"Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
    b"Sec-WebSocket-Protocol: mcm.v1\r\n\r\n"
)
PIECES = [
    *(bytes([each]) for each in b" \t\r\n:,=x\x00\x7f\xe9"),
    b"",
    b"\r\n",
    b"\r\nHost: other",
    b"\r\nContent-Length: 3",
    b"\r\nTransfer-Encoding: chunked",
]
changes = st.tuples(st.integers(0, len(BROWSER)), st.integers(0, 25), st.sampled_from(PIECES))


def check_against_the_libraries(data, request):
    http = h11.Connection(h11.SERVER)
    http.receive_data(data)
    head = http.next_event()
    assert request == request_of(head.method.decode(), head.target, head.headers)
    assert isinstance(http.next_event(), h11.EndOfMessage)
    assert http.trailing_data[0] == b""
    answer = ServerProtocol().accept(Request(request.path, Headers(request.headers)))
    refusal = fault_in(request)
    assert (refusal.status if refusal else 101) == answer.status_code
    if not refusal:
        proof = answer.headers["Sec-WebSocket-Accept"]
        assert f"Accept: {proof}\r\n".encode() in acceptance(request, with_subprotocol=True)


@pytest.mark.parametrize("connection", [b"Upgrade", b"keep-alive, Upgrade"])
def test_what_browsers_send_takes_the_short_cut(connection):
    data = BROWSER.replace(b"Connection: Upgrade", b"Connection: " + connection)
    request = lone_upgrade(data)
    assert (request.query, fault_in(request)) == ("format=json&room=crypt", None)
    check_against_the_libraries(data, request)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(changes, min_size=1, max_size=2))
def test_a_changed_request_is_left_to_the_libraries_or_read_as_they_read_it(made):
    data = BROWSER
    for at, cut, piece in made:
        data = data[:at] + piece + data[at + cut :]
    if request := lone_upgrade(data):
        check_against_the_libraries(data, request)


@pytest.mark.parametrize(
    "more", [b"Host: other", b"Content-Length: 3", b"Expect: 100-continue", b" folded", b"A:b"]
)
def test_anything_unusual_is_left_to_h11(more):
    assert lone_upgrade(BROWSER[:-2] + more + b"\r\n\r\n") is None
    assert lone_upgrade(BROWSER + more) is None
