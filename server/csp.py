"""Names the socket's address in the policy. Safari before 16 does not count `ws:` as 'self'."""

from contextlib import suppress
from typing import Any

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost


class SocketPolicyMiddleware(CSPMiddleware):
    def get_policy_parts(self, request: Any, response: Any, report_only: bool = False) -> Any:
        parts = super().get_policy_parts(request, response, report_only)
        origins = {settings.OLDMAID_PUBLIC_URL}
        with suppress(DisallowedHost):
            origins.add(f"{request.scheme}://{request.get_host()}")
        # A policy has no way to spell an IPv6 address.
        sockets = [each.replace("http", "ws", 1) for each in origins if each and "[" not in each]
        if not report_only:
            parts.update = {"connect-src": ["'self'", *sorted(sockets)], **(parts.update or {})}
        return parts
