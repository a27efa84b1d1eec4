from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from server.backups.restore import restore


class Command(BaseCommand):
    help = "With the site stopped, make a backup its data. What was there is set aside."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("copy", type=Path, help="A backup file, or one dated copy's folder.")

    def handle(self, *args: Any, copy: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This site is on PostgreSQL. Use pg_restore, as docs/operating.md shows."
            )
        database = Path(connection.settings_dict["NAME"])
        aside = restore(copy, database, settings.OLDMAID_DATA_DIR, settings.SECRET_KEY)
        self.stdout.write(f"Restored {copy}.")
        if aside:
            self.stdout.write(f"What was there is now in {aside}.")
