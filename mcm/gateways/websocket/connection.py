"""One open WebSocket, spoken through the Sans-I/O layer of `websockets`. It is the hub's outlet."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from mcm.gateways.tcp.connections import READ_BYTES, Connections, TcpConnection
from mcm.gateways.websocket.frames import lone_text_frame, masked_size
from mcm.hub.config import FRAME_BYTES
from mcm.hub.gateway import Closing, Inlet
from mcm.hub.wire import Format

FLOOD_FRAMES = 200
FLOOD_PAUSE_SECONDS = 0.25

_CLOSE_CODES = {
    Closing.NO_SIGN_IN: (1008, "no sign-in in time"),
    Closing.STOPPING: (1012, "server restarting; reconnect"),
    Closing.MUST_RESUME: (1013, "reconnect and resume"),
}
_SIGN_OF_LIFE = [Frame(Opcode.PONG, b"")]
"""What a connection that has long been quiet answers to our ping."""

# The library's debug log prints frames, and so passwords.
quiet = logging.getLogger("mcm.websockets")
quiet.setLevel(logging.WARNING)


class WebSocket(TcpConnection):
    __slots__ = (
        "_descriptor",
        "_drained",
        "_fragments",
        "_has_queued",
        "_on_leaving",
        "_outbox",
        "_protocol",
        "_unparsed",
        "format",
        "hint",
        "inlet",
        "is_open",
        "site",
    )

    def __init__(
        self, connections: Connections, format: Format, on_leaving: Callable[[str], None]
    ) -> None:
        super().__init__(connections)
        self.format = format
        self._protocol: ServerProtocol | None = None
        self.inlet: Inlet | None = None
        self.is_open = True
        self.site = ""
        self.hint: str | None = None
        self._on_leaving = on_leaving
        self._outbox: bytes | bytearray = b""
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._drained: asyncio.Future[None] | None = None
        self._descriptor = -1
        """For writing past the transport. -1 under TLS, and once the connection is lost."""
        self._has_queued = True
        """The transport may hold bytes that have to go first."""
        self._unparsed = 0
        """Bytes that the parser has taken and not yet given back as a frame."""

    @property
    def protocol(self) -> ServerProtocol:
        """Made when it is needed, since it would be a third of an idle connection's memory."""
        if self._protocol is None:
            most = self.connections.limits[FRAME_BYTES]
            self._protocol = ServerProtocol(state=State.OPEN, max_size=most, logger=quiet)
        return self._protocol

    def _drop_protocol(self) -> None:
        if self._protocol:
            # The parser is a cycle, so a half-read frame would otherwise wait for the collector.
            self._protocol.receive_eof()
            self._protocol.parser.close()
            self._protocol = None

    @property
    def address(self) -> str:
        return self.inlet.address if self.inlet else self.peer

    @property
    def is_signed_in(self) -> bool:
        return self.inlet is not None and self.inlet.account is not None

    def take_transport(self, transport: asyncio.Transport) -> None:
        super().take_transport(transport)
        if sys.platform != "win32" and transport.get_extra_info("ssl_object") is None:
            self._descriptor = transport.get_extra_info("socket").fileno()

    def connection_lost(self, exc: Exception | None) -> None:
        self.connections.take_reads()
        self._has_queued = True
        self._descriptor = -1  # The transport closes it next, and another socket may get it.
        self._drop_protocol()
        self._fragments = None
        self.is_open = False
        super().connection_lost(exc)

    def buffer_updated(self, nbytes: int) -> None:
        connections = self.connections
        if not connections.reads:
            connections.loop.call_soon(connections.take_reads)
        connections.reads.append((self, connections.read_buffer[:nbytes].tobytes()))
        if nbytes == READ_BYTES:
            connections.take_reads()  # More would follow at once, before a flood could be held.

    def take(self, data: bytes) -> None:
        inlet, self.heard_at = self.inlet, self.connections.now
        at_frame_start = self.is_open and not (self._unparsed or self._fragments)
        # Nearly every read is one whole line, which the library's parser takes far longer over.
        if at_frame_start and inlet and (line := lone_text_frame(data)):
            inlet.receive(line)
            if not inlet.account:
                self.connections.note_stranger(self, len(data))
        else:
            self.parse(data)

    def parse(self, data: bytes) -> None:
        protocol, nbytes = self.protocol, len(data)
        self._unparsed += nbytes * self.is_open
        protocol.receive_data(data)
        frames = protocol.events_received()
        for frame in frames:
            assert isinstance(frame, Frame)
            self._unparsed -= masked_size(len(frame.data))
            self._receive(frame)
        if not self.is_signed_in:
            self.connections.note_stranger(self, nbytes)
        if protocol.writes:
            self._send_protocol_data()
        if frames == _SIGN_OF_LIFE and self.is_open and not (self._unparsed or self._fragments):
            self._drop_protocol()
        if len(frames) > FLOOD_FRAMES and self.connections.rate_limits:
            self.hold()
            self.connections.loop.call_later(FLOOD_PAUSE_SECONDS, self.release)

    def _receive(self, frame: Frame) -> None:
        inlet, opcode, data = self.inlet, frame.opcode, frame.data
        if inlet is None or not self.is_open:
            return
        if opcode is Opcode.TEXT and frame.fin:
            inlet.receive(bytes(data))
        elif opcode is Opcode.PONG:
            if (payload := bytes(data)).isdigit():
                inlet.on_proof(int(payload))
        elif opcode is Opcode.CLOSE:
            inlet.on_goodbye()
        elif opcode is not Opcode.PING:
            first, message = self._fragments or (opcode, bytearray())
            message += data
            self._fragments = None if frame.fin else (first, message)
            if frame.fin:
                inlet.receive(bytes(message) if first is Opcode.TEXT else None)

    def send(self, messages: bytes) -> None:
        """Queue frames. All that is queued in one turn of the event loop goes in one write."""
        if not self._outbox:
            self._outbox = messages
            unflushed = self.connections.unflushed
            if not unflushed:
                self.connections.loop.call_soon(self.connections.flush)
            unflushed.append(self)
        elif isinstance(self._outbox, bytearray):
            self._outbox += messages
        else:
            self._outbox = bytearray(self._outbox + messages)

    def flush(self) -> None:
        data, self._outbox = self._outbox, b""
        if not (data and self.is_open):
            return
        if self._has_queued and (self._descriptor < 0 or self.transport.get_write_buffer_size()):
            self._queue(data)
            return
        self._has_queued = False
        try:
            sent = os.write(self._descriptor, data)
        except OSError:
            sent = 0  # The transport waits for room, or finds the fault.
        if sent < len(data):
            self._queue(data[sent:])

    def _queue(self, data: bytes | bytearray) -> None:
        if not self.backlogged or self.connections.may_queue(self, len(data)):
            self._has_queued = True
            self.transport.write(data)

    async def drain(self) -> None:
        """Wait until the peer has taken most of what was sent, or is gone."""
        self.flush()
        if self.backlogged:
            self._drained = self.connections.loop.create_future()
            await self._drained

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._drained and not self._drained.done():
            self._drained.set_result(None)
        self._advance_soon()

    def ask_for_proof(self, event_id: int) -> None:
        """A pong comes only after all that was sent before its ping."""
        self.ping(b"%d" % event_id)

    def ping(self, payload: bytes = b"") -> None:
        if self.is_open:
            self.send(Frame(Opcode.PING, payload).serialize(mask=False))

    def close(self, why: Closing) -> None:
        if self.is_open:
            self.protocol.send_close(*_CLOSE_CODES[why])
            self._send_protocol_data()

    def abort(self) -> None:
        self.is_open = False
        super().abort()

    def on_ended(self) -> None:
        self._on_leaving(self.address)
        self.inlet = None

    def _send_protocol_data(self) -> None:
        """Write the library's own bytes: pongs, the close, and b"" for the end."""
        self.flush()
        for data in self.protocol.data_to_send():
            if self.transport.is_closing():
                break
            if not data:
                self.half_close()
            else:
                self._queue(data)
        if self.protocol.close_expected() and self.is_open:
            self.connections.start_deadline(self)
            self.is_open = False
            self._advance_soon()

    def _advance_soon(self) -> None:
        """Not at once, because a room may be going through its subscriptions just now."""
        if self.inlet:
            self.connections.loop.call_soon(self.inlet.advance)
