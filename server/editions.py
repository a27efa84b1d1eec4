"""Refuses the scripts of a page that was opened before an upgrade, so that it loads itself again.

static/js/lib/edition.js is the page's half.
"""

from importlib import metadata
from typing import Any
from urllib.parse import parse_qs

from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils.translation import get_language

from accounts.club import site_name
from core.caching import version_of
from games.live.audience import Close

_OUT_OF_DATE = 412
_RELEASE = metadata.version("oldmaid")


def current() -> str:
    """Changes with any static file. A storage that hashes none has a single edition."""
    return str(getattr(staticfiles_storage, "manifest_hash", ""))


def app_version() -> str:
    """Of the manifest and the service worker, for this reader."""
    return version_of(_RELEASE, current(), str(get_language()), site_name())


class CurrentPagesOnly:
    """A program names no edition, and is let through."""

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if _edition_of(scope) in (None, current()):
            await self._application(scope, receive, send)
        elif scope["type"] == "http":
            await send({"type": "http.response.start", "status": _OUT_OF_DATE, "headers": []})
            await send({"type": "http.response.body"})
        else:
            await receive()
            # A page cannot read why a handshake failed, but it can read a close code.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": int(Close.EXPIRED)})


def _edition_of(scope: dict[str, Any]) -> str | None:
    headers: dict[bytes, bytes] = dict(scope["headers"])
    if scope["type"] == "http":
        return headers.get(b"x-edition", b"").decode("latin-1") or None
    query: bytes = scope["query_string"]
    if named := parse_qs(query.decode("latin-1"), keep_blank_values=True).get("edition"):
        return named[0]
    # The pages of 1.0.0 name none. Unlike a library, a browser sends Pragma with each handshake.
    is_browser = b"pragma" in headers and headers.get(b"user-agent", b"").startswith(b"Mozilla/")
    return "1.0.0" if is_browser else None
