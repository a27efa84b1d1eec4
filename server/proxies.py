"""Believes only what the configured number of proxies say, for pages and sockets alike."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


class TrustedProxies:
    """Each proxy appends the address it saw. Anything further left is the client's own word."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Daphne takes this from any client's header, and Django would start every link with it.
        scope = {**scope, "root_path": ""}
        if proxies := settings.OLDMAID_TRUSTED_PROXIES:
            scope |= _forwarded(scope, proxies)
        await self.application(scope, receive, send)


def _forwarded(scope: dict[str, Any], proxies: int) -> dict[str, Any]:
    forwarded: dict[str, Any] = {}
    if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        forwarded["scheme"] = _SECURE_SCHEMES[scope["type"]]
    try:
        client = ip_address(_values(scope, b"x-forwarded-for")[-proxies])
    except (IndexError, ValueError):
        return forwarded
    return {**forwarded, "client": (str(client), 0)}


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [value.strip() for line in lines for value in line.split(",")]
