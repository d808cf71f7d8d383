"""A request and a response, as the routes see them."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

from msgspec import Struct

Header = tuple[str, str]


class HttpRequest(Struct):
    method: str
    path: str
    query: str
    headers: dict[str, str]
    """By their names in lower case. The values of a repeated one are joined by commas."""
    address: str = ""
    """The client's, behind any trusted proxies."""
    body: AsyncIterator[bytes] | None = None
    """Of a PUT or POST, as it arrives. Its reader sets the time limit. If the request is cut
    short, it raises `ConnectionError`."""

    def header(self, name: str) -> str:
        return self.headers.get(name.lower(), "")

    @property
    def wants_a_websocket(self) -> bool:
        return self.method == "GET" and "websocket" in self.header("Upgrade").lower()


@dataclass(frozen=True, slots=True)
class Stream:
    """A body that is too long to hold, and is read as the client takes it."""

    size: int
    chunks: AsyncIterator[bytes]


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: HTTPStatus
    headers: list[Header]
    body: bytes = b""
    stream: Stream | None = None


Respond = Callable[[HttpRequest], Awaitable[HttpResponse]]


@dataclass(frozen=True, slots=True)
class Route:
    """Answers the paths that start so."""

    prefix: str
    methods: tuple[str, ...]
    respond: Respond


def plain(status: HTTPStatus, text: str, *more: Header) -> HttpResponse:
    headers = [("Content-Type", "text/plain; charset=utf-8"), ("Cache-Control", "no-cache"), *more]
    return HttpResponse(status, headers, f"{text.rstrip()}\n".encode())
