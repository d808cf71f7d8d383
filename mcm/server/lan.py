"""Where others on this machine's networks can reach it. It lists interfaces, and sends nothing."""

import re
from collections.abc import Iterable
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from mcm.hub.config import Config

EVERY_ADDRESS = ("0.0.0.0", "::")

_INTERNAL = re.compile(
    r"(?i)docker|br-[0-9a-f]{12}|virbr|lx[cd]br|incusbr|podman|cni|flannel|vboxnet|vmnet|"
    r".*(host-only|vmware virtual ethernet)"
)
_VIRTUAL = re.compile(r"(?i)bridge\d|vnic|.*(hyper-v|virtual adapter)")
_VPN = re.compile(
    r"(?i)u?tun|tap|wg|ppp|ipsec|zt|ham\d|feth|nordlynx|"
    r".*(vpn|tailscale|wireguard|wintun|zerotier|hamachi|anyconnect|pangp)"
)
_OVERLAYS = IPv4Network("100.64.0.0/10")
_HOMES = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Kind(IntEnum):
    """The likeliest to reach friends comes first."""

    NETWORK = 0
    VPN = 1
    VIRTUAL = 2


class Address(NamedTuple):
    ip: IPv4Address
    interface: str
    kind: Kind


def addresses() -> list[Address]:
    import ifaddr

    adapters = ifaddr.get_adapters()
    return best_first(
        (adapter.nice_name, each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    )


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[Address]:
    """From names and IPv4 addresses. What leads only to this machine's own guests is left out."""
    found = [(name, IPv4Address(ip)) for name, ip in interfaces if not _INTERNAL.match(name)]
    usable = [
        Address(ip, name, _kind_of(name, ip))
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]
    return sorted(usable, key=lambda each: (each.kind, [each.ip not in net for net in _HOMES]))


def _kind_of(name: str, ip: IPv4Address) -> Kind:
    if _VPN.match(name) or ip in _OVERLAYS:
        return Kind.VPN
    return Kind.VIRTUAL if _VIRTUAL.match(name) else Kind.NETWORK


def host_and_port(host: object, port: int) -> str:
    return f"[{host}]:{port}" if ":" in str(host) else f"{host}:{port}"


def page_at(config: Config, host: object) -> str:
    return f"http{'s' * bool(config.tls_cert)}://{host_and_port(host, config.port)}/"


def page_for_friends(config: Config) -> str | None:
    """Looked up each time, since a laptop moves. Only for --lan: else this may be a container."""
    if config.host not in EVERY_ADDRESS:
        return page_at(config, config.host)
    return next((page_at(config, each.ip) for each in addresses()), None)
