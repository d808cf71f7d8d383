"""Whose connection it is, behind any trusted proxies."""

from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

REMEMBERED = 256


class Addresses:
    def __init__(self, trusted_proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._trusted_proxies = trusted_proxies
        self.of_peer = lru_cache(REMEMBERED)(self._of_peer)

    def _of_peer(self, peer: str) -> str | None:
        """What a peer's connections are counted under. None for a trusted proxy."""
        parsed = _parsed(peer)
        if parsed is None:
            return peer
        if any(parsed in network for network in self._trusted_proxies):
            return None
        # One IPv6 subscriber has a whole /64.
        return str(parsed if parsed.version == 4 else ip_network((parsed, 64), strict=False))

    def of_client(self, peer: str, forwarded_for: str) -> str:
        """The nearest hop that is not a trusted proxy. Earlier ones are the client's own word."""
        hops = [_without_port(hop.strip()) for hop in forwarded_for.split(",")]
        for hop in (peer, *reversed(hops)):
            if address := self.of_peer(hop[:64]):
                return address
        return peer


def _without_port(hop: str) -> str:
    """Some proxies add the client's port, which would make each connection an address."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address)
    except ValueError:
        return None
    return (parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None) or parsed
