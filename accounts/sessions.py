"""Django's sessions, for a browser that signs in or out while its other tabs are mid-request."""

from collections.abc import Collection
from typing import Any, Self

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import timezone

from accounts import browsers
from core import sql


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so it must stay the same as Django's."""

    _read_ahead: str | None = None

    @classmethod
    def read_together(cls, keys: Collection[str | None]) -> list[Self]:
        """Those that are stored and have not expired, in one statement."""
        sessions = []
        for key, data in _stored_data(keys).items():
            sessions.append(session := cls(key))
            session._read_ahead = data
        return sessions

    def load(self) -> dict[str, Any]:
        data = self._read_ahead or _stored_data([self.session_key]).get(self.session_key)
        self._read_ahead = None
        # Django's own load forgets a key that is not stored.
        return super().load() if data is None else self.decode(data)

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure to mean that the session has gone.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from error.__context__.__cause__
            raise


def _stored_data(keys: Collection[str | None]) -> dict[str | None, str]:
    # PostgreSQL would refuse the whole statement for one key with a NUL in it.
    keys = [key for key in keys if key and key.isalnum()]
    select = "SELECT session_key, session_data FROM django_session WHERE expire_date > %s"
    return dict(sql.rows(f"{select} AND session_key IN {sql.marks(keys)}", timezone.now(), *keys))


class SessionMiddleware(middleware.SessionMiddleware):
    """Signing in replaces the session, while other tabs may still be sending the old cookie.

    Django would fail their requests, or answer them by deleting the cookie: by then the new one.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        browsers.send_cookie(request, response)
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            return response
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
