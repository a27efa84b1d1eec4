"""Refuses a request that does not know the site by its own address, and says what to set."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware import common
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import render

from core import hints
from core.stale_forms import stale_form

# A monitor asks by whatever address reaches the process, and these make no use of it.
_FOR_MONITORS = ("/healthz", "/metrics")


class CommonMiddleware(common.CommonMiddleware):
    """Django's is the one that checks the Host header, and logs a traceback for a wrong one."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        if request.path_info in _FOR_MONITORS:
            return None
        try:
            return super().process_request(request)
        except DisallowedHost:
            hints.unknown_host(request.headers.get("Host", ""))
            return render(request, "400.html", {"wrong_address": True}, status=400)


def refused_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's view for a form that fails the CSRF check."""
    origin = request.headers.get("Origin", "")
    if reason != REASON_BAD_ORIGIN % origin:
        return stale_form(request)
    hints.unknown_origin(origin)
    return render(request, "403_csrf.html", {"wrong_address": True}, status=403)
