import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

_SQLITE_HEADER = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-shm", "-journal")


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database to FILE, while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A new file, or an earlier backup to replace.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                'This site is on PostgreSQL. Use `pg_dump --format=custom "$DATABASE_URL"`.'
            )
        back_up(Path(connection.settings_dict["NAME"]), file)
        self.stdout.write(f"Backed up to {file}.")


def back_up(database: Path, file: Path) -> None:
    live, target = database.resolve(), file.expanduser().resolve()
    if not live.is_file() or not live.stat().st_size:
        raise CommandError(f"There is no database at {live}. Set OLDMAID_DATA_DIR to the site's.")
    try:
        _require_replaceable(target, live)
        # Made beside the target and then renamed, so that a failure spares the last good backup.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            _copy(live, draft)
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {live} to {file}: {error}.") from None


def _require_replaceable(target: Path, live: Path) -> None:
    if target in _companions_of(live) or (target.exists() and target.samefile(live)):
        raise CommandError(f"{target} is the live database. Name another file.")
    if any(file.exists() for file in _companions_of(target)):
        raise CommandError(f"{target} is a database that is in use. Name another file.")
    if target.exists() and not (target.is_file() and _is_database_or_empty(target)):
        raise CommandError(f"{target} is not an earlier backup, so it stays. Name another file.")


def _companions_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in _COMPANIONS]


def _is_database_or_empty(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(len(_SQLITE_HEADER)) in (_SQLITE_HEADER, b"")


def _copy(live: Path, draft: Path) -> None:
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
        # In one step, and so in one read transaction, which under WAL holds up no writer.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
