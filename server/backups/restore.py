"""Makes a backup the site's data. Nothing is moved until the copy has been checked."""

import fcntl
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError

from core import environment
from server import releases
from server.backups import dated, keys
from server.backups.database import (
    check_integrity,
    is_damage,
    journal_files_of,
    migrations_in,
    site_backed_up_in,
)

SET_ASIDE_IN = "before-restore"


def restore(copy: Path, database: Path, data_dir: Path, present_key: str) -> Path | None:
    """Returns the folder that holds what was there before, if there was a database."""
    live, key_file = database.resolve(), data_dir / keys.FILE_NAME
    source = _database_of(copy.expanduser().resolve(), live)
    try:
        with (
            _unused(live),
            tempfile.TemporaryDirectory(dir=live.parent, prefix=".restore-") as scratch,
        ):
            draft, new_key_file = Path(scratch, dated.DATABASE), Path(scratch, keys.FILE_NAME)
            keys.write(_prepare(source, draft, present_key), new_key_file)
            aside = _set_aside(live, present_key, data_dir / SET_ASIDE_IN)
            shutil.move(new_key_file, key_file)
            draft.replace(live)
    except OSError as error:
        raise CommandError(f"Cannot restore {source}: {error}.") from None
    except sqlite3.Error as error:
        problem = "is damaged, or is no backup" if is_damage(error) else "cannot be checked"
        raise CommandError(f"{source} {problem} ({error}). Nothing was changed.") from None
    return aside


def _database_of(copy: Path, live: Path) -> Path:
    source = copy / dated.DATABASE if copy.is_dir() else copy
    try:
        source.open("rb").close()
    except OSError as error:
        raise CommandError(
            f"Cannot read {source}: {error.strerror}. "
            "Name a file that `oldmaid backup` wrote, or one dated copy's folder."
        ) from None
    if live.exists() and source.samefile(live):
        raise CommandError(f"{source} is the live database. Name a backup.")
    return source


@contextmanager
def _unused(live: Path) -> Iterator[None]:
    """In WAL mode, SQLite holds a lock on the file for as long as it has it open."""
    if not live.exists():
        yield
        return
    with live.open("r+b") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise CommandError(f"{live} is in use. Stop the site, then try again.") from None
        yield


def _prepare(source: Path, draft: Path, present_key: str) -> str:
    """Writes the checked database to `draft`. Returns the copy's key, or else the present one."""
    draft.touch(mode=0o600)
    shutil.copyfile(source, draft)
    # A folder that was set aside may have its latest moves in a journal.
    for journal, beside_draft in zip(*map(journal_files_of, (source, draft)), strict=True):
        if journal.exists():
            shutil.copyfile(journal, beside_draft)
    with closing(sqlite3.connect(draft)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
        check_integrity(database)
        inside = keys.take_from(database)
    if not site_backed_up_in(draft):
        raise CommandError(f"{source} holds no Old Maid site. Nothing was changed.")
    releases.refuse_newer(migrations_in(draft), source)
    key = inside or _key_beside(source) or present_key
    with closing(sqlite3.connect(draft)) as database:
        keys.warn_unless_it_fits(database, environment.text("SECRET_KEY") or key)
    return key


def _set_aside(live: Path, key: str, folder: Path) -> Path | None:
    """As a dated copy, so that restoring it undoes this restore."""
    folder.mkdir(mode=0o700, exist_ok=True)
    (aside := dated.unused_name(folder)).mkdir(mode=0o700)
    keys.write(key, aside / keys.FILE_NAME)
    kept = aside / dated.DATABASE
    moves = zip([live, *journal_files_of(live)], [kept, *journal_files_of(kept)], strict=True)
    for file, new_place in moves:
        if file.exists():
            shutil.move(file, new_place)
    return aside if kept.exists() else None


def _key_beside(source: Path) -> str:
    """A data folder has it in `secret_key`, and a 1.0.0 `backup.sqlite3` in `backup.secret_key`."""
    in_a_folder = source.name == dated.DATABASE
    file = source.with_name(keys.FILE_NAME if in_a_folder else f"{source.stem}.{keys.FILE_NAME}")
    return file.read_text().strip() if file.exists() else ""
