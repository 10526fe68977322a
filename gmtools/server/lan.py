"""Finds this computer's network addresses for `serve --lan`, allows them, and prints one."""

import os
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno

# Home routers favour the first range, while VPNs and containers favour the other two.
_LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def find_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return rank_addresses(ip for ip in found if isinstance(ip, str))


def rank_addresses(found: Iterable[str]) -> list[str]:
    """Return the addresses that another device could reach, with the likeliest first."""
    usable = [ip for ip in map(IPv4Address, found) if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: [ip not in network for network in _LIKELIEST_FIRST])
    return [str(ip) for ip in usable]


def allow_hosts(lan_addresses: list[str], port: int) -> None:
    """Put the addresses in the environment. Call it before Django reads its settings."""
    if lan_addresses:
        name = socket.gethostname()
        hosts = [os.environ.get("GMTOOLS_HOSTS", ""), *lan_addresses, name, f"{name}.local"]
        os.environ["GMTOOLS_HOSTS"] = " ".join(hosts)
        os.environ.setdefault("GMTOOLS_ADDRESS", f"http://{lan_addresses[0]}:{port}")


def print_address(lan_addresses: list[str]) -> None:
    if not (address := os.environ.get("GMTOOLS_ADDRESS")):
        print("This computer is on no network, so phones cannot reach it.", file=sys.stderr)
        return
    print(f"Phones on this network can open {address}")
    # Half blocks make the code square and small, where the terminal has them.
    segno.make(address, micro=False).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    if others := [each for each in lan_addresses if f"//{each}:" not in address]:
        print(f"If they cannot, set GMTOOLS_ADDRESS to use one of: {', '.join(others)}")
