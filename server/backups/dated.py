"""A folder of dated copies. Each holds the database and the secret key, and so is a data folder."""

import shutil
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.core.management import CommandError

from server.backups import keys
from server.backups.database import back_up, migrations_in, site_backed_up_in

DATABASE = "oldmaid.sqlite3"
_NAME, _ANY_NAME = "%Y-%m-%dT%H%M%SZ", "????-??-??T??????Z"


def add_dated_copy(database: Path, secret_key: str, folder: Path, keep: int) -> Path:
    """Only once the new copy is checked are the oldest cleared out, to leave `keep` in all."""
    return _add(database, secret_key, folder, lambda copy: _copies_like(copy)[keep - 1 :])


def add_copy_before_upgrade(database: Path, secret_key: str, folder: Path) -> Path:
    """It replaces only a copy with the same migrations.

    So an upgrade that fails halfway, and is tried again and again, neither fills the disk nor
    clears out the copy from before it began.
    """

    def superseded(copy: Path) -> list[Path]:
        applied = migrations_in(copy / DATABASE)
        return [old for old in _copies_like(copy) if migrations_in(old / DATABASE) == applied]

    return _add(database, secret_key, folder, superseded)


def _add(
    database: Path, secret_key: str, folder: Path, superseded: Callable[[Path], list[Path]]
) -> Path:
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".backup-") as scratch:
            draft = Path(scratch, "copy")
            draft.mkdir(mode=0o700)
            back_up(database, secret_key, draft / DATABASE)
            keys.write(secret_key, draft / keys.FILE_NAME)
            copy = draft.rename(unused_name(folder))
        # The new copy is never a candidate, even if the clock has been set back.
        for old in superseded(copy):
            shutil.rmtree(old)
    except OSError as error:
        raise CommandError(f"Cannot keep copies in {folder}: {error.strerror}.") from None
    return copy


def unused_name(folder: Path) -> Path:
    moment = datetime.now(UTC)
    while (copy := folder / moment.strftime(_NAME)).exists():
        moment += timedelta(seconds=1)
    return copy


def _copies_like(copy: Path) -> list[Path]:
    """The same site's other copies, latest first, but for any renamed, linked or added to."""
    site = site_backed_up_in(copy / DATABASE)
    return [
        other
        for other in sorted(copy.parent.glob(_ANY_NAME), reverse=True)
        if other != copy
        and not other.is_symlink()
        and {file.name for file in other.glob("*")} == {DATABASE, keys.FILE_NAME}
        and site_backed_up_in(other / DATABASE) == site
    ]
