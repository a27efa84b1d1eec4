"""A server that is down or a disk that is full is no bug: visitors get a 503, the log one line."""

import errno
import logging
import os
import re
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

QUIET_SECONDS = 10
_NEXT_TO_NO_SPACE = 64 * 1024
_POSTGRES_DISK_FULL = "53100"
_TABLE = re.compile(r"/r/\w+/")


def server_error(request: HttpRequest) -> HttpResponse:
    """A handler and not middleware, which would miss what other middleware raises."""
    if isinstance(sys.exception(), InterfaceError | OperationalError):
        return outage_page(request)
    return defaults.server_error(request)


def outage_page(request: HttpRequest) -> HttpResponse:
    page = render_to_string("503.html", {"at_a_table": _TABLE.fullmatch(request.path)})
    return HttpResponse(page, status=503, headers={"Retry-After": "5"})


class OutageFilter(logging.Filter):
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
            # A 503 with no error behind it is /healthz answering a monitor.
            return raised is not None or getattr(record, "status_code", None) != 503
        problem, now = outage[0], time.monotonic()
        if now < self._next_mention.get(problem, 0):
            return False
        self._next_mention[problem] = now + QUIET_SECONDS
        record.msg, record.args = "%s: %s", outage
        record.exc_info = record.exc_text = None
        return True


def full_disk_behind(error: BaseException) -> str | None:
    """If this error comes of a full disk, where to free some space."""
    for cause in _causes(error):
        if getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL:
            return "PostgreSQL's disk"
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return f"the disk of {settings.OLDMAID_DATA_DIR}"
        if isinstance(cause, sqlite3.OperationalError) and _lacks_space(cause):
            return f"the disk of {_sqlite_folder()}"
    return None


def sqlite_disk_is_full() -> bool:
    if connection.vendor != "sqlite" or not _sqlite_folder().is_dir():
        return False
    return shutil.disk_usage(_sqlite_folder()).free < _NEXT_TO_NO_SPACE


def sqlite_is_read_only() -> bool:
    """As when the system finds a fault in a memory card."""
    return connection.vendor == "sqlite" and not os.access(_sqlite_folder(), os.W_OK)


def _lacks_space(error: sqlite3.OperationalError) -> bool:
    kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # With no room for its -wal and -shm files, SQLite says only that it cannot open or write.
    vague = kind in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    return kind == sqlite3.SQLITE_FULL or (vague and sqlite_disk_is_full())


def _sqlite_folder() -> Path:
    return Path(connection.settings_dict["NAME"]).parent


def _outage_behind(error: BaseException) -> tuple[str, str] | None:
    # Imported late: every command loads this module, and most start sooner without these.
    import psycopg
    import redis

    if disk := full_disk_behind(error):
        return "The disk is full", f"nothing can be saved until there is space on {disk}."
    for cause in _causes(error):
        reason = str(cause).partition("\n")[0]
        if isinstance(cause, psycopg.errors.LockNotAvailable):
            return "PostgreSQL is held up", reason
        # No SQLSTATE means that the server did not answer; 08 and 57P, that it is going away.
        if isinstance(cause, psycopg.OperationalError):
            if (cause.sqlstate or "08").startswith(("08", "57P")):
                return "PostgreSQL cannot be reached", reason
        elif isinstance(cause, redis.ConnectionError | redis.TimeoutError):
            return "Redis cannot be reached", reason
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
