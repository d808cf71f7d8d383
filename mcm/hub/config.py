"""What a host can choose, and the hub's own limits."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from typing import Literal

from mcm.core.engine.personality import Personality
from mcm.store.database import DEFAULT_DATABASE

KIB = 1024
MIB = 1024 * KIB


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 8765
    lan: bool = False
    """Whether friends are given this machine's address on its network."""
    database: str = DEFAULT_DATABASE
    rate_limits: bool = True
    limits: dict[str, int] = field(default_factory=dict)
    registration: Literal["open", "invite", "closed"] = "open"
    origins: tuple[str, ...] = ()
    """Pages that may connect, besides the one served here."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    tls_cert: str | None = None
    tls_key: str | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    notify_hosts: tuple[str, ...] = ()
    """Hosts that may be sent notices, besides the known services. One may name its port."""


connections = Personality("connections", "Connections")
_limit = connections.limit

LINE_BYTES = _limit("line-bytes", 256 * KIB, "bytes in a line or a pasted body")
FRAME_BYTES = _limit("frame-bytes", MIB, "bytes in a frame before the connection is closed")
BURST = _limit("burst", 30, "lines at once from an account, or a connection not signed in")
COMMAND_RATE = _limit("commands-per-second", 5, "lines a second after a burst")
STORED_BYTES = _limit("stored-bytes", 32 * MIB, "bytes stored in a day by an account")
ADDRESS_BYTES = _limit("address-bytes", 256 * MIB, "bytes stored in a day from an address")
WAITING_LINES = _limit("waiting-lines", 100, "lines waiting their turn on a connection")
FAILED_SIGN_INS = _limit("failed-sign-ins", 10, "failed sign-ins a minute from an address")
NEW_ACCOUNTS = _limit("new-accounts", 60, "new accounts an hour from an address")
PER_ADDRESS = _limit("connections-per-address", 64, "connections from an address")
HANDSHAKE_SECONDS = _limit("handshake-seconds", 10, "seconds to open or close a connection")
SIGN_IN_SECONDS = _limit("sign-in-seconds", 300, "seconds to sign in")
SILENCE_SECONDS = _limit("silence-seconds", 60, "seconds without an answer to pings")
UNSENT_BYTES = _limit("unsent-bytes", MIB, "unsent bytes for a connection")
ALL_UNSENT_BYTES = _limit("all-unsent-bytes", 256 * MIB, "unsent bytes for all connections")
STRANGER_BYTES = _limit("stranger-bytes", 32 * MIB, "bytes from all connections not signed in")
PRESENCE_ROOM = _limit(
    "presence-room", 50, "connections in a room that shows who is online and typing"
)
ROOMS_CREATED = _limit("rooms", 50, "rooms opened by an account")
ROOMS_LISTED = _limit("rooms-listed", 200, "rooms in the answer to /rooms")
TOKEN_DAYS = _limit("token-days", 90, "days that a sign-in lasts")
NOTICE_PLACES = _limit("notice-places", 10, "browsers and webhooks that an account is told at")
NOTICE_TESTS = _limit("notice-tests", 20, "test notices an hour from an account")
NOTICE_QUIET = _limit("notice-quiet-seconds", 8, "quiet seconds after which a notice goes")
NOTICE_WAIT = _limit("notice-wait-seconds", 20, "seconds that a notice waits for a burst to end")
