"""A server that is down or a disk that is full is no bug: visitors get a 503, the log one line."""

import errno
import logging
import re
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator

from django import db
from django.conf import settings
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from server.existing_site import sqlite_file

QUIET_SECONDS = 10
_NEXT_TO_NO_SPACE = 64 * 1024
_POSTGRES_DISK_FULL = "53100"
_UNUSABLE = (db.DatabaseError, db.OperationalError, db.ProgrammingError, MigrationSchemaMissing)


def server_error(request: HttpRequest) -> HttpResponse:
    """A handler and not middleware, which would miss what other middleware raises."""
    if isinstance(sys.exception(), db.InterfaceError | db.OperationalError):
        return outage_page(request)
    return defaults.server_error(request)


def outage_page(request: HttpRequest) -> HttpResponse:
    page = render_to_string("503.html", {"at_a_table": re.fullmatch(r"/r/\w+/", request.path)})
    return HttpResponse(page, status=503, headers={"Retry-After": "5"})


def advice_on(error: Exception) -> str | None:
    """For the operator whose command has failed. None, unless the disk or database is to blame."""
    if disk := _full_disk_behind(error):
        return f"The disk is full. Free some space on {disk}, then try again."
    reason = str(error).partition("\n")[0]
    if file := sqlite_file():
        cure = "Use `oldmaid restore`, or correct OLDMAID_DATA_DIR"
    elif "permission denied" in reason:
        cure = "Make DATABASE_URL's user its owner"
    else:
        cure = "Start it, or correct DATABASE_URL"
    advice = f"{file or 'The database'} cannot be used ({reason}). {cure}."
    return advice if type(error) in _UNUSABLE else None


class OutageFilter(logging.Filter):
    """Every request and tick meets an outage. Logs it without the traceback, now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._next_mention: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        raised = record.exc_info[1] if record.exc_info else None
        errors = (each for each in (raised, *(record.args or ())) if isinstance(each, Exception))
        outage = next(filter(None, map(_outage_behind, errors)), None)
        if outage is None:
            # A 503 with no error behind it is /healthz answering a monitor.
            return raised is not None or getattr(record, "status_code", None) != 503
        if time.monotonic() < self._next_mention.get(outage[0], 0):
            return False
        self._next_mention[outage[0]] = time.monotonic() + QUIET_SECONDS
        record.msg, record.args, record.exc_info, record.exc_text = "%s: %s", outage, None, None
        return True


def sqlite_disk_is_full() -> bool:
    folder = (file := sqlite_file()) and file.parent
    return bool(folder and folder.is_dir() and shutil.disk_usage(folder).free < _NEXT_TO_NO_SPACE)


def _full_disk_behind(error: BaseException) -> str | None:
    for cause in _causes(error):
        if getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL:
            return "PostgreSQL's disk"
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return f"the disk of {settings.OLDMAID_DATA_DIR}"
        # With no room for its -wal and -shm files, SQLite says only that it cannot open or write.
        if isinstance(cause, sqlite3.Error) and ("is full" in str(cause) or sqlite_disk_is_full()):
            return f"the disk of {sqlite_file()}"
    return None


def _outage_behind(error: BaseException) -> tuple[str, str] | None:
    # Imported late: every command loads this module, and most start sooner without these.
    import psycopg
    import redis

    if disk := _full_disk_behind(error):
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
