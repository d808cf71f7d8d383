"""Decides whether an HTTP request may become a WebSocket, and hands that to the hub."""

import re
import sys
from collections import Counter
from collections.abc import Collection
from http import HTTPStatus
from urllib.parse import parse_qsl

from mcm.core.model.names import LONGEST_FOLDED
from mcm.gateways.http.messages import HttpRequest, HttpResponse, plain
from mcm.gateways.tcp.connections import Connections, TcpConnection
from mcm.gateways.websocket.accepting import acceptance, fault_in
from mcm.gateways.websocket.connection import WebSocket
from mcm.gateways.websocket.frames import text_frame
from mcm.hub.config import PER_ADDRESS
from mcm.hub.gateway import Entrance
from mcm.hub.wire import SUBPROTOCOL, Format

TEXT = Format(text_frame, for_programs=False)
JSON = Format(text_frame, for_programs=True)

_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


class WebSocketGateway:
    def __init__(self, hub: Entrance, connections: Connections, origins: Collection[str]) -> None:
        self._hub = hub
        self._connections = connections
        self._origins = origins
        self._by_address: Counter[str] = Counter()
        self._on_leaving = self._leave  # Bound once, for all connections.

    def upgrade(
        self, http: TcpConnection, request: HttpRequest, unread: bytes
    ) -> HttpResponse | None:
        """Take the connection over, or return the refusal."""
        address = request.address
        if refusal := self._refusal(request, address) or fault_in(request):
            return refusal
        offered = SUBPROTOCOL in map(str.strip, request.header("Sec-WebSocket-Protocol").split(","))
        asks_for_json, hint = _read_query(request.query)
        is_json = offered or asks_for_json
        socket = WebSocket(self._connections, JSON if is_json else TEXT, self._on_leaving)
        socket.site = _site_of(http, request)
        socket.hint = hint if is_json else None
        self._connections.hand_over(http, socket)
        # It goes in one write with the greeting.
        socket.send(acceptance(request, with_subprotocol=offered))
        self._by_address[address] += 1
        socket.inlet = self._hub.admit(socket, address)
        if unread:
            socket.parse(unread)
        return None

    def _leave(self, address: str) -> None:
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    def _refusal(self, request: HttpRequest, address: str) -> HttpResponse | None:
        connections = self._connections
        if request.path != "/":
            return plain(HTTPStatus.NOT_FOUND, "The WebSocket is at /.")
        if self._hub.stopping:
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping. Try again.")
        if not self._origin_is_allowed(request):
            connections.drops.count("origin", address)
            why = "This page's origin may not connect. The host can allow it with --origin."
            return plain(HTTPStatus.FORBIDDEN, why)
        most = connections.limits[PER_ADDRESS]
        if connections.rate_limits and self._by_address[address] >= most:
            connections.drops.count("address", address)
            why = f"The limit is {most} {PER_ADDRESS.help}. Close one first."
            return plain(HTTPStatus.TOO_MANY_REQUESTS, why)
        return None

    def _origin_is_allowed(self, request: HttpRequest) -> bool:
        """Bots and terminals send no Origin; a browser must be on our own page or a named one."""
        origin, host = request.header("Origin").lower(), request.header("Host").lower()
        return origin in ("", f"http://{host}", f"https://{host}", *self._origins)


def _read_query(query: str) -> tuple[bool, str | None]:
    """Whether it asks for JSON, and the room that it hints at."""
    given = parse_qsl(query, keep_blank_values=True)
    formats = [value.lower() for name, value in given if value and name.lower() == "format"]
    rooms = [value for name, value in given if name == "room"]
    return formats == ["json"], sys.intern(rooms[0][: LONGEST_FOLDED + 1]) if rooms else None


def _site_of(http: TcpConnection, request: HttpRequest) -> str:
    """These headers are only told back to their sender, so they need no trusted proxy."""

    def first(name: str) -> str:
        return request.header(name).partition(",")[0].strip().lower()

    host = first("X-Forwarded-Host") or first("Host")
    is_secure = (
        http.transport.get_extra_info("sslcontext") is not None
        or first("X-Forwarded-Proto") in ("https", "wss")
        or first("Origin") == f"https://{host}"
    )
    return sys.intern(f"http{'s' * is_secure}://{host}") if _HOST.fullmatch(host) else ""
