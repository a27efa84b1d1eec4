from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from server.backups.database import back_up
from server.backups.dated import add_dated_copy


class Command(BaseCommand):
    help = "Write a checked copy of the SQLite database and the secret key, while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A new file, or an earlier backup to replace.")
        parser.add_argument(
            "--keep",
            type=int,
            metavar="N",
            help="Take FILE as a folder: add a dated copy, and keep N of them.",
        )

    def handle(self, *args: Any, file: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("Give --keep a number of copies, 1 or more.")
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site is on PostgreSQL. Use pg_dump, as docs/operating.md shows."
            )
        database = Path(connection.settings_dict["NAME"])
        if keep:
            file = add_dated_copy(database, settings.SECRET_KEY, file, keep)
        else:
            back_up(database, settings.SECRET_KEY, file)
        self.stdout.write(f"Backed up to {file}.")
