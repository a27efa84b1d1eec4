"""Makes a backup the site's data. Nothing is moved until the copy has been checked."""

import fcntl
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from core import environment
from server import existing_site
from server.backups import database as backups
from server.backups import dated, keys


def restore(copy: Path, database: Path, data_dir: Path, present_key: str) -> Path | None:
    """Returns the folder that holds what was there before, if there was a database."""
    live, source = database.resolve(), _database_of(copy.expanduser().resolve())
    try:
        with ExitStack() as held, TemporaryDirectory(dir=live.parent, prefix=".restore-") as folder:
            if live.exists():
                if source.samefile(live):
                    raise CommandError(f"{source} is the live database. Name a backup.")
                # In WAL mode, SQLite holds a lock on the file for as long as it has it open.
                fcntl.lockf(held.enter_context(live.open("r+b")), fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft = Path(folder, dated.DATABASE)
            key_file = keys.write(_prepare(source, draft, present_key), draft.parent)
            aside = _set_aside(live, present_key, data_dir / "before-restore")
            shutil.move(key_file, data_dir / keys.FILE_NAME)
            draft.replace(live)
    except BlockingIOError:
        raise CommandError(f"{live} is in use. Stop the site, then try again.") from None
    except OSError as error:
        raise CommandError(f"Cannot restore {source}: {error}.") from None
    except sqlite3.Error as error:
        unreadable = isinstance(error, sqlite3.OperationalError)
        problem = "cannot be checked" if unreadable else "is damaged, or is no backup"
        raise CommandError(f"{source} {problem} ({error}). Nothing was changed.") from None
    return aside


def _database_of(copy: Path) -> Path:
    source = copy / dated.DATABASE if copy.is_dir() else copy
    try:
        source.open("rb").close()
    except OSError as error:
        raise CommandError(
            f"Cannot read {source}: {error.strerror}. "
            "Name a file that `oldmaid backup` wrote, or one dated copy's folder."
        ) from None
    return source


def _prepare(source: Path, draft: Path, present_key: str) -> str:
    """Writes the checked database to `draft`. Returns the copy's key, or else the present one."""
    draft.touch(mode=0o600)
    # A folder that was set aside may have its latest moves in a journal.
    _with_journals(shutil.copyfile, source, draft)
    with closing(sqlite3.connect(draft)) as database:
        backups.check_and_close_journal(database)
        if not backups.site_backed_up_in(draft):
            raise CommandError(f"{source} holds no Old Maid site. Nothing was changed.")
        existing_site.refuse_newer(backups.migrations_in(draft), source)
        key = keys.take_from(database) or _key_beside(source) or present_key
        keys.warn_unless_it_fits(database, environment.text("SECRET_KEY") or key)
    return key


def _set_aside(live: Path, key: str, folder: Path) -> Path | None:
    """As a dated copy, so that restoring it undoes this restore."""
    folder.mkdir(mode=0o700, exist_ok=True)
    (aside := dated.unused_name(folder)).mkdir(mode=0o700)
    keys.write(key, aside)
    _with_journals(shutil.move, live, aside / dated.DATABASE)
    return aside if (aside / dated.DATABASE).exists() else None


def _with_journals(transfer: Callable[[Path, Path], object], source: Path, target: Path) -> None:
    for file, new in zip(*map(backups.with_journals, (source, target)), strict=True):
        if file.exists():
            transfer(file, new)


def _key_beside(source: Path) -> str:
    """A data folder has it in `secret_key`, and a 1.0.0 `backup.sqlite3` in `backup.secret_key`."""
    in_a_folder = source.name == dated.DATABASE
    file = source.with_name(keys.FILE_NAME if in_a_folder else f"{source.stem}.{keys.FILE_NAME}")
    return file.read_text().strip() if file.exists() else ""
