"""Finds the IP addresses at which other devices can reach this computer, without contacting anything."""

import socket
from ipaddress import ip_address

import psutil

# These listen on every interface. A socket on :: accepts IPv4 too, which is listed first for its shorter addresses.
WILDCARD_HOSTS = {"0.0.0.0": [socket.AF_INET], "::": [socket.AF_INET, socket.AF_INET6]}


def host_for_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_reachable(ip: str) -> bool:
    """A link-local address does not count. An interface makes one up itself, even when it has no network."""
    return not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)


def reachable_ips(host: str) -> dict[str, str]:
    """Map each IP address of a server that listens on one of WILDCARD_HOSTS to the name of its network interface."""
    interfaces = psutil.net_if_addrs()
    connected = [name for name, state in psutil.net_if_stats().items() if state.isup]
    return {
        each.address: name
        for family in WILDCARD_HOSTS[host]
        for name in connected
        for each in interfaces.get(name, [])
        if each.family == family and _is_reachable(each.address)
    }
