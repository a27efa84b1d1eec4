"""A folder of dated copies. Each holds the database and the secret key, and so is a data folder."""

import os
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.core.management import CommandError

from server.backups.database import back_up, site_backed_up_in

_DATABASE, _KEY = "oldmaid.sqlite3", "secret_key"
_NAME, _ANY_NAME = "%Y-%m-%dT%H%M%SZ", "????-??-??T??????Z"


def add_dated_copy(database: Path, secret_key: str, folder: Path, keep: int) -> Path:
    """Only once the new copy is whole are the oldest cleared out, to leave `keep` in all."""
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".backup-") as scratch:
            draft = Path(scratch, "copy")
            draft.mkdir(mode=0o700)
            back_up(database, draft / _DATABASE)
            _write_key(secret_key, draft / _KEY)
            copy = draft.rename(_unused_name(folder))
        # The new copy is never a candidate, even if the clock has been set back.
        for old in sorted(_copies_like(copy), reverse=True)[keep - 1 :]:
            shutil.rmtree(old)
    except OSError as error:
        raise CommandError(f"Cannot keep copies in {folder}: {error.strerror}.") from None
    return copy


def _write_key(key: str, file: Path) -> None:
    file.touch(mode=0o600)
    with file.open("w") as stream:
        stream.write(key)
        stream.flush()
        os.fsync(stream)


def _unused_name(folder: Path) -> Path:
    moment = datetime.now(UTC)
    while (copy := folder / moment.strftime(_NAME)).exists():
        moment += timedelta(seconds=1)
    return copy


def _copies_like(copy: Path) -> list[Path]:
    """The same site's other copies, but for any that someone has renamed, linked or added to."""
    site = site_backed_up_in(copy / _DATABASE)
    return [
        other
        for other in copy.parent.glob(_ANY_NAME)
        if other != copy
        and not other.is_symlink()
        and {file.name for file in other.glob("*")} == {_DATABASE, _KEY}
        and site_backed_up_in(other / _DATABASE) == site
    ]
