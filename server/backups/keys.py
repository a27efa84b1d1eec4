"""The secret key of a backup. Without it everyone is signed out, and guests lose their matches."""

import logging
import os
import sqlite3
from pathlib import Path

from django.core import signing

from accounts.sessions import SessionStore

logger = logging.getLogger(__name__)
FILE_NAME = "secret_key"


def put_in(copy: sqlite3.Connection, key: str) -> None:
    # A backup that was put back by hand has brought its table along.
    take_from(copy)
    copy.execute("CREATE TABLE backup_secret_key AS SELECT ? AS secret_key", [key])
    warn_unless_it_fits(copy, key)


def take_from(copy: sqlite3.Connection) -> str:
    """Empty if the copy holds none."""
    copy.execute("CREATE TABLE IF NOT EXISTS backup_secret_key (secret_key)")
    found = copy.execute("SELECT secret_key FROM backup_secret_key").fetchall()
    copy.execute("DROP TABLE backup_secret_key")
    return str(found[0][0]) if found else ""


def write(key: str, folder: Path) -> Path:
    (file := folder / FILE_NAME).touch(mode=0o600)
    with file.open("wb", buffering=0) as stream:
        stream.write(key.encode())
        os.fsync(stream)
    return file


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
