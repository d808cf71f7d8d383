"""The answer to a request for a WebSocket."""

import re
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.utils import accept_key

from mcm.gateways.http.messages import HttpRequest, HttpResponse, plain
from mcm.gateways.websocket.connection import quiet
from mcm.hub.wire import SUBPROTOCOL

_KEY = re.compile(r"[A-Za-z0-9+/]{22}==")


def fault_in(request: HttpRequest) -> HttpResponse | None:
    """The library's refusal. It is not asked about what browsers send, which it always takes."""
    header = request.headers.get
    if (
        header("connection", "").lower() in ("upgrade", "keep-alive, upgrade")
        and header("upgrade", "").lower() == "websocket"
        and header("sec-websocket-version") == "13"
        and header("sec-websocket-protocol", SUBPROTOCOL) == SUBPROTOCOL
        and _KEY.fullmatch(header("sec-websocket-key", ""))
    ):
        return None
    answer = ServerProtocol(logger=quiet).accept(Request(request.path, Headers(request.headers)))
    if answer.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
        return None
    upgrade = [("Upgrade", each) for each in answer.headers.get_all("Upgrade")]
    return plain(HTTPStatus(answer.status_code), bytes(answer.body).decode(), *upgrade)


def acceptance(request: HttpRequest, *, with_subprotocol: bool) -> bytes:
    """For a request that has no fault."""
    chosen = f"Sec-WebSocket-Protocol: {SUBPROTOCOL}\r\n" if with_subprotocol else ""
    return (
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Accept: {accept_key(request.headers['sec-websocket-key'])}\r\n{chosen}\r\n"
    ).encode()
