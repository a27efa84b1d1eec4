"""What this machine is called. Interfaces are only listed: nothing is sent anywhere."""

import socket
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("br-", "docker", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet")

LOCAL_NAMES = (".local", *(f".{last_number}" for last_number in range(256)))
"""Any .local name and any IPv4 address. Django's host patterns match only by suffix.

From inside a container, or behind a forwarded port, the address that people type cannot be seen.
Nobody on the internet can own a name that ends like this, and so point it at a home network.
"""


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone is likeliest to reach first."""
    found = [
        (adapter.name.startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, ip.is_link_local, not str(ip).startswith("192.168."), not ip.is_private, str(ip))
        for virtual, ip in found
        if not ip.is_loopback
    )
    return [address for *_, address in ranked]
