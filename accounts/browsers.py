"""A browser's id. It has a cookie of its own, so that it outlasts every sign-in and sign-out."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

COOKIE = "browser"
SESSION_KEY = "browser"
_TO_SEND = "BROWSER_COOKIE"


def id_of(request: HttpRequest) -> str:
    """Empty until someone has played in it."""
    return str(request.session.get(SESSION_KEY) or request.META.get(_TO_SEND) or in_cookie(request))


def in_cookie(request: HttpRequest) -> str:
    return request.get_signed_cookie(COOKIE, default="") or ""


def ensure_id(request: HttpRequest) -> str:
    """Made now if need be. The answer starts the cookie's year again."""
    give_id(request, browser := id_of(request) or secrets.token_hex(8))
    return browser


def give_id(request: HttpRequest, browser: str) -> None:
    request.META[_TO_SEND] = browser


def send_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    if browser := request.META.get(_TO_SEND):
        response.set_signed_cookie(
            COOKIE,
            browser,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
