"""Answers that a browser need never ask for again."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

_A_YEAR = 365 * 24 * 60 * 60


def version_of(*facts: str) -> str:
    """For an address whose answer depends on these alone."""
    return sha256(repr(facts).encode()).hexdigest()[:12]


def kept_for_good(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Only for an address that changes whenever its answer would."""
    # Or else it would vary on the cookies, and be fetched again whenever one changes.
    request.session.accessed = False
    # Private, because any response may renew the session's cookie.
    patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    return response


def kept_if_current(request: HttpRequest, response: HttpResponse, version: str) -> HttpResponse:
    """For good if its address names this version. Otherwise the browser asks each time."""
    if request.GET.get("v") == version:
        return kept_for_good(request, response)
    patch_cache_control(response, private=True, no_cache=True)
    return response
