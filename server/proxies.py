"""Believes only what the configured number of proxies say, for pages and sockets alike."""

import re
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from core.hints import hint

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}
# Some proxies add the visitor's port, and then put an IPv6 address in brackets.
_WRAPPED_ADDRESS = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


class TrustedProxies:
    """Each proxy appends the address it saw. Anything further left is the client's own word."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Daphne takes this from any client's header, and Django would start every link with it.
        scope = {**scope, "root_path": ""}
        if proxies := settings.OLDMAID_TRUSTED_PROXIES:
            scope |= _forwarded(scope, proxies)
        elif _values(scope, b"x-forwarded-for"):
            hint(
                "A request says that it came through a proxy. If one stands in front of this site, "
                "set OLDMAID_TRUSTED_PROXIES=1, or all visitors share one address's limits."
            )
        await self.application(scope, receive, send)


def _forwarded(scope: dict[str, Any], proxies: int) -> dict[str, Any]:
    forwarded: dict[str, Any] = {}
    schemes, addresses = _values(scope, b"x-forwarded-proto"), _values(scope, b"x-forwarded-for")
    if schemes and schemes[-1].lower() in _SECURE_SCHEMES.values():
        forwarded["scheme"] = _SECURE_SCHEMES[scope["type"]]
    elif addresses and not schemes and settings.SECURE_SSL_REDIRECT:
        hint("The proxy must send X-Forwarded-Proto, or every page is redirected to itself.")
    try:
        forwarded["client"] = (_bare(addresses[-proxies]), 0)
    except (IndexError, ValueError):
        # With neither header, this is a monitor that has come straight to the process.
        if addresses or schemes:
            hint(
                "No visitor's address is where OLDMAID_TRUSTED_PROXIES points in X-Forwarded-For: "
                "%s. Have each proxy add to that header, and set the variable to their number.",
                ", ".join(addresses),
            )
    return forwarded


def _bare(address: str) -> str:
    wrapped = _WRAPPED_ADDRESS.fullmatch(address)
    return str(ip_address(wrapped[1] or wrapped[2] if wrapped else address))


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [value.strip() for line in lines for value in line.split(",")]
