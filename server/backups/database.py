"""One consistent, checked copy of the SQLite database and the secret key, while the site runs."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import CommandError

from server import existing_site
from server.backups import keys

_TEXT_COLUMNS = """
    SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.type LIKE 'text'
"""


def back_up(database: Path, secret_key: str, file: Path) -> None:
    live, target = database.resolve(), file.expanduser().resolve()
    if not live.is_file():
        raise existing_site.not_found(database)
    try:
        # Made beside the target and then renamed, so that a failure spares the last good backup.
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            (draft := Path(folder, "draft")).touch(mode=0o600)
            with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
                # In one step, and so in one read transaction, which under WAL holds up no writer.
                source.backup(copy)
                check_and_close_journal(copy)
                if not site_backed_up_in(draft):
                    raise existing_site.not_found(database)
                keys.put_in(copy, secret_key)
            _require_replaceable(target, live, draft)
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot copy {live}: {error}.") from None
    except sqlite3.Error as error:
        raise CommandError(
            f"{live} is damaged ({error}). No copy was made, and the earlier ones are kept. "
            "Stop the site, and give the latest of them to `oldmaid restore`."
        ) from None


def check_and_close_journal(copy: sqlite3.Connection) -> None:
    """SQLite copies a damaged page without complaint, so every copy is read through."""
    copy.executescript("PRAGMA fullfsync=ON; PRAGMA journal_mode=DELETE")
    (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    # SQLite checks how pages are linked, and so misses a blank one at the end of a long text.
    for table, column in copy.execute(_TEXT_COLUMNS).fetchall():
        blank = f'SELECT 1 FROM "{table}" WHERE instr(CAST("{column}" AS BLOB), zeroblob(4))'
        if copy.execute(blank).fetchone():
            raise sqlite3.DatabaseError(f"part of {table}.{column} is blank")


def site_backed_up_in(file: Path) -> str | None:
    """The microsecond of a site's first migration, which all its copies keep. None for no site."""
    with suppress(sqlite3.DatabaseError, IndexError):
        if file.is_file() and _ask(file, f"PRAGMA table_info({existing_site.TABLE_OF_EVERY_SITE})"):
            return str(_ask(file, "SELECT applied FROM django_migrations ORDER BY id")[0])
    return None


def migrations_in(file: Path) -> set[tuple[str, str]]:
    return set(_ask(file, "SELECT app, name FROM django_migrations"))


def with_journals(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def _ask(file: Path, query: str) -> list[Any]:
    """As immutable, SQLite neither changes the file nor makes any beside it."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


def _require_replaceable(target: Path, live: Path, draft: Path) -> None:
    site = site_backed_up_in(target)
    if target in with_journals(live) or (target.exists() and target.samefile(live)):
        problem = "is the live database"
    elif any(file.exists() for file in with_journals(target)[1:]):
        problem = "is a database that is in use"
    elif site and site != site_backed_up_in(draft):
        problem = "is the backup of a different site"
    # An empty file, such as `mktemp` makes, may be replaced.
    elif not site and target.exists() and (target.stat().st_size or not target.is_file()):
        problem = "is not an earlier backup"
    else:
        return
    raise CommandError(f"{target} {problem}, so it stays. To back up {live}, name another file.")
