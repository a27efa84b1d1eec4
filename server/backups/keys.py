"""The secret key of a backup. Without it everyone is signed out, and guests lose their matches."""

import logging
import os
import sqlite3
from pathlib import Path

from django.core import signing

from accounts.sessions import SessionStore

logger = logging.getLogger(__name__)

FILE_NAME = "secret_key"
_TABLE = "backup_secret_key"


def put_in(copy: sqlite3.Connection, key: str) -> None:
    # A backup that was put back by hand has brought its table along.
    take_from(copy)
    with copy:
        copy.execute(f"CREATE TABLE {_TABLE} AS SELECT ? AS secret_key", [key])


def take_from(copy: sqlite3.Connection) -> str:
    """Empty if the copy holds none."""
    if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_TABLE]).fetchone():
        return ""
    (key,) = copy.execute(f"SELECT secret_key FROM {_TABLE}").fetchone() or [""]
    copy.execute(f"DROP TABLE {_TABLE}")
    return str(key)


def write(key: str, file: Path) -> None:
    file.touch(mode=0o600)
    with file.open("w") as stream:
        stream.write(key)
        stream.flush()
        os.fsync(stream)


def warn_unless_it_fits(copy: sqlite3.Connection, key: str) -> None:
    """Only a warning, because the operator may have changed the key on purpose."""
    latest = "SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"
    for (session,) in copy.execute(latest).fetchall():
        try:
            signing.Signer(key=key, salt=SessionStore().key_salt).unsign(session)
        except signing.BadSignature:
            logger.warning(
                "This secret key did not sign the copy's latest session, so with it everyone is "
                "signed out. Unless you meant to change it, set SECRET_KEY to the site's own."
            )
