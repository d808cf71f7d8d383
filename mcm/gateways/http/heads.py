"""The head of a request: from h11, or by a short cut for the one that opens a WebSocket."""

import re
from collections.abc import Iterable

from mcm.gateways.http.messages import HttpRequest

# Far stricter than HTTP. Whatever it does not take goes to h11, to which tests hold it.
_PLAIN_GET = re.compile(
    rb"GET (/[!-~]*+) HTTP/1\.1\r\n((?:[-A-Za-z0-9]++: [!-~][ -~]*+(?<! )\r\n)++)\r\n"
)
_OF_A_BODY = frozenset(("content-length", "transfer-encoding", "expect"))


def request_of(method: str, target: bytes, fields: Iterable[tuple[bytes, bytes]]) -> HttpRequest:
    """The names are in lower case."""
    headers: dict[str, list[str]] = {}
    for name, value in fields:
        headers.setdefault(name.decode(), []).append(value.decode("latin-1"))
    path, _, query = target.decode("latin-1").partition("?")
    return HttpRequest(method, path, query, {name: ",".join(all) for name, all in headers.items()})


def lone_upgrade(data: bytes) -> HttpRequest | None:
    """The request, if the data is exactly one that asks for a WebSocket in the plainest way."""
    found = _PLAIN_GET.fullmatch(data)
    if found is None:
        return None
    lines = [line.partition(": ") for line in found[2].decode().splitlines()]
    headers = {name.lower(): value for name, _, value in lines}
    if len(headers) < len(lines) or "host" not in headers or not _OF_A_BODY.isdisjoint(headers):
        return None
    path, _, query = found[1].decode().partition("?")
    request = HttpRequest("GET", path, query, headers)
    return request if request.wants_a_websocket else None
