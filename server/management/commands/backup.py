from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from server.backups.database import back_up
from server.backups.dated import add_dated_copy
from server.existing_site import sqlite_file


class Command(BaseCommand):
    help = "Write a checked copy of the SQLite database and the secret key, while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A new file, or an earlier backup to replace.")
        parser.add_argument("--keep", type=int, help="FILE is a folder of this many dated copies.")

    def handle(self, *args: Any, file: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("Give --keep a number of copies, 1 or more.")
        if not (database := sqlite_file()):
            raise CommandError("On PostgreSQL, use pg_dump, as docs/operating.md shows.")
        if keep:
            file = add_dated_copy(database, settings.SECRET_KEY, file, keep)
        else:
            back_up(database, settings.SECRET_KEY, file)
        self.stdout.write(f"Backed up to {file}.")
