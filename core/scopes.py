"""What a socket's handshake says about its browser."""

from typing import Any

from django.http import HttpRequest
from django.utils import translation

from core.limits import network_of


def address_of(scope: Any) -> str:
    return network_of(scope["client"][0] if scope.get("client") else "")


def language_of(scope: Any) -> str:
    """The one that LocaleMiddleware chooses for the same browser's pages."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
