"""Django's sessions, for a browser that signs in or out while its other tabs are mid-request."""

from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import timezone

from core import sql


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so it must stay the same as Django's."""

    def load(self) -> dict[str, Any]:
        """Django's own, without the ORM: every socket that connects reads its session."""
        found = sql.rows(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            self.session_key,
            timezone.now(),
        )
        return self.decode(found[0][0]) if found else super().load()

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure to mean that the session has gone.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from error.__context__.__cause__
            raise


class SessionMiddleware(middleware.SessionMiddleware):
    """Signing in replaces the session, while other tabs may still be sending the old cookie.

    Django would fail their requests, or answer them by deleting the cookie: by then the new one.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            return response
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
