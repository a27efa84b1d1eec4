"""The part of the Content-Security-Policy that depends on how the site was reached."""

from contextlib import suppress
from dataclasses import replace

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class SocketPolicyMiddleware(CSPMiddleware):
    """Names the socket's address, because Safari before 16 does not count `ws:` as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if report_only:
            return parts
        sources = ["'self'", *_socket_origins(request)]
        return replace(parts, update={"connect-src": sources, **(parts.update or {})})


def _socket_origins(request: HttpRequest) -> list[str]:
    origins = {settings.OLDMAID_PUBLIC_URL}
    with suppress(DisallowedHost):
        origins.add(f"{request.scheme}://{request.get_host()}")
    # A policy has no way to spell an IPv6 address.
    return sorted(each.replace("http", "ws", 1) for each in origins if each and "[" not in each)
