"""A server's WebSocket address, from what people type or paste."""

import re
from urllib.parse import parse_qsl, quote, urlsplit

from mcm.client.messages import ConnectionFailed
from mcm.core.model.names import fold

DEFAULT_PORT = 8765
DEFAULT_URL = f"ws://127.0.0.1:{DEFAULT_PORT}"

_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}


def link_fields(typed: str) -> dict[str, str]:
    """What a link to the page asks for: `join` and `code`, `claim` or `reset`."""
    fields = parse_qsl(typed.strip().partition("#")[2])
    return {name: re.split(r"[\s.,;:!?)]", value)[0] for name, value in fields}


def hinted(address: str, room: str | None) -> str:
    """With the hint by which a proxy picks the room's node. An empty one says that we can move."""
    return f"{address}{'&' if '?' in address else '?'}room={quote(fold(room or ''))}"


def socket_url(typed: str) -> str:
    """Takes the page's address or `host[:port]` too. A link's query and fragment are dropped."""
    typed = typed.strip()
    is_bare = "://" not in typed
    try:
        parts = urlsplit(f"ws://{typed}" if is_bare else typed)
        scheme, host, port = _SCHEMES[parts.scheme], parts.hostname, parts.port
    except (KeyError, ValueError):
        host = None
    if not host or parts.username:
        raise ConnectionFailed(f"That is not a server's address. Give one like {DEFAULT_URL}.")
    place = parts.netloc.lower() + (f":{DEFAULT_PORT}" if is_bare and port is None else "")
    return f"{scheme}://{place}{parts.path.removesuffix('/') and parts.path}"
