"""This computer's addresses on the local network."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Home routers favour the first range, while VPNs and containers favour the other two.
_LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return ranked(ip for ip in found if isinstance(ip, str))


def ranked(found: Iterable[str]) -> list[str]:
    """Those that another device could reach, with the likeliest first."""
    usable = [ip for ip in map(IPv4Address, found) if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: [ip not in network for network in _LIKELIEST_FIRST])
    return [str(ip) for ip in usable]
