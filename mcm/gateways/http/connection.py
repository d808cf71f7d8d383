"""One connection that speaks HTTP/1.1, through h11, until it closes or becomes a WebSocket."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import cached_property
from http import HTTPStatus

import h11
from msgspec.structs import replace

from mcm.gateways.http.heads import lone_upgrade, request_of
from mcm.gateways.http.messages import HttpRequest, HttpResponse, Respond, Stream, plain
from mcm.gateways.tcp.connections import BACKLOG_BYTES, Connections, TcpConnection
from mcm.hub.config import SILENCE_SECONDS
from mcm.hub.faults import log_fault
from mcm.store.failures import StoreError

HEADER_BYTES = 64 * 1024
MOST_REQUESTS = 1000
"""On one connection. Then it is closed, and a client that has more opens another."""

_NO_SNIFFING = ("X-Content-Type-Options", "nosniff")

Upgrade = Callable[[TcpConnection, HttpRequest, bytes], HttpResponse | None]


class HttpConnection(TcpConnection):
    """Requests are answered one at a time, and none is read while an answer waits to be taken."""

    def __init__(self, connections: Connections, respond: Respond, upgrade: Upgrade) -> None:
        super().__init__(connections)
        self._respond = respond
        self._upgrade = upgrade
        self._is_fresh = True
        self._request: HttpRequest | None = None
        self._answering: asyncio.Task[None] | None = None
        self._answered = 0
        self._closing = False

    @cached_property
    def _http(self) -> h11.Connection:
        """Most connections become WebSockets with their first bytes, and never need it."""
        return h11.Connection(h11.SERVER, HEADER_BYTES)

    @cached_property
    def _stirred(self) -> asyncio.Event:
        """Set when bytes have come, have been taken, or no longer can."""
        return asyncio.Event()

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing:
            return
        if not self._answering:  # A body is read only as fast as its route deals with it.
            self.connections.note_stranger(self, nbytes)
        data = self.connections.read_buffer[:nbytes].tobytes()
        was_fresh, self._is_fresh = self._is_fresh, False
        if was_fresh and (request := lone_upgrade(data)):
            self._become_a_websocket(self._addressed(request), b"")
            return
        self._http.receive_data(data)
        self._stirred.set()
        self._read()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stirred.set()
        self.connections.loop.call_soon(self._read)

    def on_deadline(self) -> None:
        """A browser keeps its connections after the page has loaded, which is no fault."""
        if self._answered and not (self.backlogged or self.transport.is_closing()):
            self.transport.close()
        else:
            super().on_deadline()

    def _read(self) -> None:
        while not (self._answering or self.backlogged or self._closing):
            if self.transport.is_closing():
                return
            try:
                event = self._http.next_event()
            except h11.RemoteProtocolError as fault:
                status = HTTPStatus(fault.error_status_hint)
                self._send(plain(status, "That is not a request that I can read."), last=True)
                return
            if isinstance(event, h11.Request):
                request = request_of(event.method.decode(), event.target, event.headers)
                self._begin(self._addressed(request))
            elif isinstance(event, h11.EndOfMessage) and self._request:
                self._answer(self._request)
            elif not isinstance(event, h11.Data):
                return

    def _addressed(self, request: HttpRequest) -> HttpRequest:
        forwarded = request.header("X-Forwarded-For")
        request.address = self.connections.addresses.of_client(self.peer, forwarded)
        return request

    def _begin(self, request: HttpRequest) -> None:
        self._request = request
        if request.method not in ("GET", "HEAD"):
            self._answer(replace(request, body=self._body()))

    def _answer(self, request: HttpRequest) -> None:
        if request.wants_a_websocket:
            self._become_a_websocket(request, self._http.trailing_data[0])
        else:
            self.hold()
            self.deadline = None
            self._answering = asyncio.create_task(self._answer_when_ready(request))

    def _become_a_websocket(self, request: HttpRequest, unread: bytes) -> None:
        if refusal := self._upgrade(self, request, unread):
            self._send(refusal, last=True)
        self._closing = True

    async def _body(self) -> AsyncIterator[bytes]:
        if self._http.they_are_waiting_for_100_continue and not self.transport.is_closing():
            self._write(h11.InformationalResponse(status_code=100, headers=[]))
        while not self.transport.is_closing():
            try:
                event = self._http.next_event()
            except h11.RemoteProtocolError:
                break
            if isinstance(event, h11.EndOfMessage):
                return
            if isinstance(event, h11.Data):
                yield bytes(event.data)
                continue
            self.release()
            try:
                await self._until_stirred()
            finally:
                self.hold()
        raise ConnectionError

    async def _until_stirred(self) -> None:
        self._stirred.clear()
        await self._stirred.wait()

    async def _answer_when_ready(self, request: HttpRequest) -> None:
        try:
            response = await self._respond(request)
        except Exception as fault:
            log_fault(fault)
            response = plain(HTTPStatus.INTERNAL_SERVER_ERROR, "The host's log says what failed.")
        if not self.transport.is_closing():
            last = self._answered + 1 >= MOST_REQUESTS or self._http.their_state is h11.SEND_BODY
            if response.stream and request.method != "HEAD":
                await self._stream(response, response.stream, last=last)
            else:
                self._send(response, last=last)
        self._answering = None
        self.release()
        self._read()

    def _send(self, response: HttpResponse, *, last: bool) -> None:
        events: list[h11.Event] = [_head_of(response, last)]
        if response.body and not (self._request and self._request.method == "HEAD"):
            events.append(h11.Data(response.body))
        self._write(*events, h11.EndOfMessage())
        self._finish()

    async def _stream(self, response: HttpResponse, stream: Stream, *, last: bool) -> None:
        """If its source fails midway, only a cut connection can say so."""
        connections = self.connections
        try:
            self._write(_head_of(response, last))
            async for chunk in stream.chunks:
                for start in range(0, len(chunk), BACKLOG_BYTES):
                    self._write(h11.Data(chunk[start : start + BACKLOG_BYTES]))
                    self.deadline = connections.loop.time() + connections.limits[SILENCE_SECONDS]
                    while self.backlogged:
                        await self._until_stirred()
                if self.transport.is_closing():
                    return
            self._write(h11.EndOfMessage())
        except Exception as fault:
            if not isinstance(fault, StoreError | h11.LocalProtocolError):
                log_fault(fault)
            self.abort()
        else:
            self._finish()

    def _write(self, *events: h11.Event) -> None:
        data = b"".join(self._http.send(event) or b"" for event in events)
        if not self.transport.is_closing():
            self.transport.write(data)

    def _finish(self) -> None:
        self._request, self._answered = None, self._answered + 1
        self.connections.start_deadline(self)
        if self._http.our_state is h11.DONE and self._http.their_state is h11.DONE:
            self._http.start_next_cycle()
        else:
            self._closing = True
            self.half_close()


def _head_of(response: HttpResponse, last: bool) -> h11.Response:
    status = response.status
    headers = [*response.headers, _NO_SNIFFING, *[("Connection", "close")] * last]
    if status is not HTTPStatus.NOT_MODIFIED:
        size = response.stream.size if response.stream else len(response.body)
        headers.append(("Content-Length", str(size)))
    return h11.Response(status_code=status.value, reason=status.phrase, headers=headers)
