from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from server.backups.restore import restore
from server.existing_site import sqlite_file


class Command(BaseCommand):
    help = "With the site stopped, make a backup its data. What was there is set aside."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("copy", type=Path, help="A backup file, or one dated copy's folder.")

    def handle(self, *args: Any, copy: Path, **options: Any) -> None:
        if not (database := sqlite_file()):
            raise CommandError("On PostgreSQL, use pg_restore, as docs/operating.md shows.")
        aside = restore(copy, database, settings.OLDMAID_DATA_DIR, settings.SECRET_KEY)
        self.stdout.write(f"Restored {copy}.")
        if aside:
            self.stdout.write(f"What was there is now in {aside}.")
