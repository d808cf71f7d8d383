"""One WebSocket connection: sends requests, and sorts what comes back."""

import asyncio
import itertools
import logging
import ssl
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from mcm.client import proxies
from mcm.client.address import hinted
from mcm.client.messages import ConnectionFailed, Event, Refused, Reply

# A server hangs up on a larger frame, and would again each time that it was resent.
LARGEST_REQUEST = 1024 * 1024
LARGEST_FRAME = 16 * 1024 * 1024

_SUBPROTOCOL = Subprotocol("mcm.v1")

# At DEBUG, websockets logs every frame, and so passwords.
_logger = logging.getLogger("mcm.client")
_logger.setLevel(logging.INFO)


class Dropped(Exception):
    """The connection ended, so the request may or may not have taken effect."""


class Link:
    def __init__(self, socket: ClientConnection, deliver: Callable[[Event], None]) -> None:
        self._socket = socket
        self.deliver = deliver
        self._refs = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        self.asked_to_move = asyncio.Event()
        self.follows_panels = False
        self.reading = asyncio.create_task(self._read())
        """Ends with the connection."""

    @classmethod
    async def open(
        cls,
        url: str,
        room: str | None,
        deliver: Callable[[Event], None],
        tls: ssl.SSLContext | None,
    ) -> Self:
        options: dict[str, Any] = {"ssl": tls} if tls else {}
        proxy = None
        try:
            proxy = proxies.proxy_for(url)
            socket = await connect(
                hinted(url, room),
                subprotocols=[_SUBPROTOCOL],
                compression=None,
                max_size=LARGEST_FRAME,
                close_timeout=2,
                ping_interval=10,
                logger=_logger,
                proxy=proxy,
                **options,
            )
        except ConnectionFailed:
            raise
        except (OSError, ValueError, WebSocketException) as fault:
            why = _explained(fault) if proxy is None else _explained_with(proxy, fault)
            raise ConnectionFailed(f"Can't connect to {url}: {why}") from None
        if socket.subprotocol != _SUBPROTOCOL:
            await socket.close()
            raise ConnectionFailed(f"{url} is not an MCM server. Check the address.")
        return cls(socket, deliver)

    async def ask(
        self, line: str, key: str | None = None, room: str | None = None, thread: str | None = None
    ) -> Reply:
        ref = next(self._refs)
        frame = _frame({"line": line, "ref": ref, "key": key, "room": room, "thread": thread})
        if self.reading.done():
            raise Dropped
        answered = self._waiting[ref] = asyncio.get_running_loop().create_future()
        try:
            with suppress(ConnectionClosed):
                await self._socket.send(frame, text=True)
            answer = await answered
        finally:
            del self._waiting[ref]
        if answer is None:
            raise Dropped
        if answer["type"] == "error":
            raise Refused(answer.get("code", ""), answer.get("text", ""), answer.get("data"))
        return Reply(answer.get("text", ""), answer.get("data") or {}, answer.get("leaders", False))

    async def while_open(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, but give it up if the connection ends first."""
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task, self.reading], return_when=asyncio.FIRST_COMPLETED)
        finally:
            task.cancel()
            await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    async def close(self) -> None:
        await self._socket.close()
        await asyncio.wait([self.reading])

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in self._socket:
                    self._sort(frame)
        finally:
            for answered in self._waiting.values():
                if not answered.done():
                    answered.set_result(None)

    def _sort(self, frame: str | bytes) -> None:
        try:
            message = msgspec.json.decode(frame, type=dict[str, Any])
            event = msgspec.convert(message, Event)
            ref = msgspec.convert(message.get("ref", 0), int)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise ConnectionFailed("The server sent something that is not MCM's JSON.") from None
        if event.type == "move" and event.id is None:
            self.asked_to_move.set()
        elif event.type not in ("ok", "error") or not ref:
            self.deliver(event)
        elif (answered := self._waiting.get(ref)) and not answered.done():
            answered.set_result(message)


def _frame(request: dict[str, str | int | None]) -> bytes:
    try:
        frame = msgspec.json.encode({k: v for k, v in request.items() if v is not None})
    except UnicodeEncodeError:
        raise Refused("bad_argument", "[error] That line is not valid Unicode.") from None
    if len(frame) > LARGEST_REQUEST:
        raise Refused("too_large", "[error] That is far too long for one line. Send it in parts.")
    return frame


def _explained_with(proxy: str, fault: Exception) -> str:
    if isinstance(fault, ssl.SSLCertVerificationError | InvalidStatus):
        why = _explained(fault)
    else:
        why = f"{str(fault.__cause__ or fault).rstrip('.') or 'no answer came'}."
    return f"{why} That was by the proxy {proxies.without_password(proxy)}. {proxies.SETTINGS}"


def _explained(fault: Exception) -> str:
    match fault:
        case ConnectionRefusedError():
            return "nothing is listening there. Check the address, and that `mcm serve` is running."
        case TimeoutError():
            return "it does not answer. Check the address and your network."
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({fault.verify_message})."
        case ssl.SSLError():
            return "it does not speak TLS. Try ws:// in place of wss://."
        case InvalidStatus():
            return f"it answered {fault.response.status_code}. Check the address, or try later."
    return f"{str(fault).rstrip('.') or 'it hung up'}. Check the address, and ws:// or wss://."
