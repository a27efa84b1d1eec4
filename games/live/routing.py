"""The way in for sockets: the origin is checked, then the cookies are read."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from core import hints
from games.live.room_consumer import RoomConsumer


async def _refuse_handshake(scope: Any, receive: Any, send: Any) -> None:
    """Channels' own denier would subscribe to the channel layer for every socket it refuses."""
    await receive()
    await send({"type": "websocket.close"})


# Typed loosely, because Django's stubs allow only views in a route.
_room: Any = RoomConsumer.as_asgi()
_deny: Any = _refuse_handshake
ROOMS = re_path(r"^ws/r/(?P<code>[A-Za-z0-9]{1,32})/(?P<screen>screen/)?$", _room)


def sockets_for(*routes: Any) -> Any:
    """An ASGI application that lets this site's own pages through to these routes."""
    routed: Any = CookieMiddleware(URLRouter([*routes, re_path(r"", _deny)]))

    async def sockets(scope: Any, receive: Any, send: Any) -> None:
        await (routed if _comes_from_this_site(scope) else _deny)(scope, receive, send)

    return sockets


def _comes_from_this_site(scope: dict[str, Any]) -> bool:
    """Compares whole origins. Channels' own check would let in another port of the same host."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    if origin and origin == settings.OLDMAID_PUBLIC_URL:
        return True
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        hints.unknown_host(host)
        return False
    if origin != f"{scheme}://{host}":
        # A socket with no origin is no browser's, and no setting would let it in.
        if origin:
            hints.unknown_origin(origin)
        return False
    return True
