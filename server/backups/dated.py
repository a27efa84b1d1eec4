"""A folder of dated copies. Each holds the database and the secret key, and so is a data folder."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from server.backups import keys
from server.backups.database import back_up, migrations_in, site_backed_up_in

DATABASE = "oldmaid.sqlite3"
_NAME, _ANY_NAME = "%Y-%m-%dT%H%M%SZ", "????-??-??T??????Z"


def add_dated_copy(database: Path, secret_key: str, folder: Path, keep: int | None) -> Path:
    """Only once the new copy is checked are the oldest cleared out, to leave `keep` in all."""
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".backup-") as scratch:
            (draft := Path(scratch, "copy")).mkdir(mode=0o700)
            back_up(database, secret_key, draft / DATABASE)
            keys.write(secret_key, draft)
            copy = draft.rename(unused_name(folder))
        for old in _others_like(copy)[keep - 1 :] if keep else ():
            shutil.rmtree(old)
    except OSError as error:
        raise CommandError(f"Cannot keep copies in {folder}: {error.strerror}.") from None
    return copy


def add_copy_before_upgrade(database: Path, secret_key: str, folder: Path) -> Path:
    """It replaces only a copy with the same migrations, so a failing upgrade keeps the first."""
    copy = add_dated_copy(database, secret_key, folder, keep=None)
    applied = migrations_in(copy / DATABASE)
    for old in _others_like(copy):
        if migrations_in(old / DATABASE) == applied:
            shutil.rmtree(old)
    return copy


def unused_name(folder: Path) -> Path:
    moment = datetime.now(UTC)
    while (copy := folder / moment.strftime(_NAME)).exists():
        moment += timedelta(seconds=1)
    return copy


def _others_like(copy: Path) -> list[Path]:
    """The same site's other copies, latest first, but for any renamed, linked or added to."""
    site = site_backed_up_in(copy / DATABASE)
    return [
        other
        for other in sorted(set(copy.parent.glob(_ANY_NAME)) - {copy}, reverse=True)
        if not other.is_symlink()
        and {file.name for file in other.glob("*")} == {DATABASE, keys.FILE_NAME}
        and site_backed_up_in(other / DATABASE) == site
    ]
