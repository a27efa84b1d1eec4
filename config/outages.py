"""A database or Redis that is down is no bug: visitors get a 503, and the log gets one line."""

import logging
import sys
import time

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

QUIET_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    """A handler and not middleware, which would miss what other middleware raises."""
    if isinstance(sys.exception(), InterfaceError | OperationalError):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return defaults.server_error(request)


class Terse(logging.Filter):
    """Every request and tick meets an outage. Logs it without the traceback, now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._next_mention: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        arguments = record.args if isinstance(record.args, tuple) else ()
        raised = record.exc_info[1] if record.exc_info else None
        errors = (each for each in (raised, *arguments) if isinstance(each, Exception))
        outage = next(filter(None, map(_outage_behind, errors)), None)
        if outage is None:
            return True
        service, now = outage[0], time.monotonic()
        if now < self._next_mention.get(service, 0):
            return False
        self._next_mention[service] = now + QUIET_SECONDS
        record.msg, record.args = "%s cannot be reached: %s", outage
        record.exc_info = record.exc_text = None
        return True


def _outage_behind(error: BaseException | None) -> tuple[str, str] | None:
    # Imported late: every command loads this module, and most start sooner without these.
    import psycopg
    import redis

    while error is not None:
        reason = str(error).partition("\n")[0]
        # No SQLSTATE means that the server did not answer; 08 and 57P, that it is going away.
        if isinstance(error, psycopg.OperationalError):
            if (error.sqlstate or "08").startswith(("08", "57P")):
                return "PostgreSQL", reason
        elif isinstance(error, redis.ConnectionError | redis.TimeoutError):
            return "Redis", reason
        error = error.__cause__ or error.__context__
    return None
