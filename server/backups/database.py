"""One consistent, checked copy of the SQLite database and the secret key, while the site runs."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.core.management import CommandError

from server import existing_site
from server.backups import keys

_JOURNAL_SUFFIXES = ("-wal", "-shm", "-journal")
_TEXT_COLUMNS = """
    SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.type LIKE 'text'
"""


def back_up(database: Path, secret_key: str, file: Path) -> None:
    live, target = database.resolve(), file.expanduser().resolve()
    try:
        site = _identity(live.as_uri()) if live.is_file() else None
        if site is None:
            raise CommandError(existing_site.not_found(database))
        _require_idle(target, live)
        if target.exists():
            _require_earlier_backup(target, live, site)
        # Made beside the target and then renamed, so that a failure spares the last good backup.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            _copy(live, secret_key, draft)
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise CommandError(
                f"{live} is damaged ({error}). No copy was made, and the earlier ones are kept. "
                "Stop the site, and give the latest of them to `oldmaid restore`."
            ) from None
        raise CommandError(f"Cannot copy {live}: {error}.") from None


def check_integrity(database: sqlite3.Connection) -> None:
    """SQLite copies a damaged page without complaint, so every copy is read through."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    # SQLite checks how pages are linked, and so misses a blank one at the end of a long text.
    for table, column in database.execute(_TEXT_COLUMNS).fetchall():
        blank = f'SELECT 1 FROM "{table}" WHERE instr(CAST("{column}" AS BLOB), zeroblob(4))'
        if database.execute(blank).fetchone():
            raise sqlite3.DatabaseError(f"part of {table}.{column} is blank")


def is_damage(error: sqlite3.Error) -> bool:
    """A full disk or a lock is an OperationalError."""
    return not isinstance(error, sqlite3.OperationalError)


def site_backed_up_in(file: Path) -> str | None:
    if file.is_file():
        with suppress(sqlite3.DatabaseError):
            return _identity(_untouched(file))
    return None


def migrations_in(file: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(_untouched(file), uri=True)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


def journal_files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in _JOURNAL_SUFFIXES]


def _untouched(file: Path) -> str:
    """As immutable, SQLite neither changes the file nor makes any beside it."""
    return f"{file.as_uri()}?immutable=1"


def _require_idle(target: Path, live: Path) -> None:
    if target in journal_files_of(live) or (target.exists() and target.samefile(live)):
        raise CommandError(f"{target} is the live database. Name another file.")
    if any(file.exists() for file in journal_files_of(target)):
        raise CommandError(f"{target} is a database that is in use. Name another file.")


def _require_earlier_backup(target: Path, live: Path, site: str) -> None:
    """An empty file, such as `mktemp` makes, may be replaced too."""
    if target.is_file() and not target.stat().st_size:
        return
    backed_up = site_backed_up_in(target)
    if backed_up is None:
        raise CommandError(f"{target} is not an earlier backup, so it stays. Name another file.")
    if backed_up != site:
        raise CommandError(
            f"{target} is the backup of a different site from {live}, so it stays. "
            "Set OLDMAID_DATA_DIR to that site's data folder, or name another file."
        )


def _identity(uri: str) -> str | None:
    """The microsecond of a site's first migration, which all its copies keep. None for no site."""
    with closing(sqlite3.connect(uri, uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not tables >= {existing_site.TABLE_OF_EVERY_SITE, "django_migrations"}:
            return None
        first = database.execute("SELECT applied FROM django_migrations ORDER BY id").fetchone()
    return str(first[0]) if first else None


def _copy(live: Path, secret_key: str, draft: Path) -> None:
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA fullfsync=ON")
        # In one step, and so in one read transaction, which under WAL holds up no writer.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        check_integrity(copy)
        keys.put_in(copy, secret_key)
        keys.warn_unless_it_fits(copy, secret_key)
