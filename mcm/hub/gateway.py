"""All that the hub and a gateway know of each other.

A gateway hands the hub an `Outlet` for each client, and gets an `Inlet` back.
"""

from enum import Enum, auto
from typing import Protocol

from mcm.core.model.members import Account
from mcm.hub.wire import Format


class Closing(Enum):
    """Why the hub ends a connection."""

    NO_SIGN_IN = auto()
    STOPPING = auto()
    MUST_RESUME = auto()


class Outlet(Protocol):
    """The way to one client."""

    format: Format
    site: str
    """Where this client reached the server, such as `https://example.org`, for links."""
    hint: str | None
    """The room that the client named to the proxy, or None if it can't be asked to move."""
    is_open: bool
    backlogged: bool
    """The client is behind with its reading, so its lines wait until `Inlet.advance`."""

    def send(self, messages: bytes) -> None:
        """Queue what `format` made, one message or several joined."""

    async def drain(self) -> None:
        """Wait until the client has taken most of what was sent, or is gone."""

    def ask_for_proof(self, event_id: int) -> None:
        """Call `Inlet.on_proof` once it is sure that all sent so far has arrived."""

    def hold(self) -> None:
        """Take no more lines from the client until `release`."""

    def release(self) -> None: ...

    def close(self, why: Closing) -> None: ...

    def on_ended(self) -> None:
        """The connection is closed and its last line has run."""


class Inlet(Protocol):
    """The way from one client."""

    address: str
    account: Account | None

    def receive(self, message: bytes | None) -> None:
        """One message, or None for one that is not text."""

    def on_proof(self, event_id: int) -> None: ...

    def on_goodbye(self) -> None:
        """The client is leaving of its own will, so it has read all that was sent."""

    def advance(self) -> None:
        """Call it when the outlet has closed, or is no longer backlogged."""


class Entrance(Protocol):
    """The hub, as a gateway sees it."""

    @property
    def stopping(self) -> bool: ...

    def admit(self, outlet: Outlet, address: str) -> Inlet:
        """Start a conversation. `address` is what the client's rates are counted under."""

    async def ailment(self, *, must_store: bool) -> str | None:
        """Why this node can't serve, in words that anyone may read."""
