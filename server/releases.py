"""Guards the database when the release that opens it is not the one that wrote it."""

import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from server import existing_site
from server.backups.dated import add_copy_before_upgrade

BACKUPS_IN = "before-upgrade"


def refuse_newer(applied: Iterable[tuple[str, str]], holder: Path | str) -> None:
    known = MigrationLoader(None).disk_migrations
    replaced = {key for migration in known.values() for key in migration.replaces}
    if unknown := set(applied) - set(known) - replaced:
        raise CommandError(
            f"{holder} was written by a newer release than this one, "
            f"{metadata.version('oldmaid')}: it has the migration {'.'.join(min(unknown))}. "
            "Install that release, or restore a backup from before the upgrade."
        )


def refuse_newer_database() -> None:
    refuse_newer(MigrationRecorder(connection).applied_migrations(), "The database")


def before_migrating(plan: list[Any], **signal: Any) -> None:
    """Receives `pre_migrate`. Going back to the last release needs the database as it left it."""
    refuse_newer_database()
    if plan and connection.vendor == "sqlite" and existing_site.exists():
        database = Path(connection.settings_dict["NAME"])
        folder = settings.OLDMAID_DATA_DIR / BACKUPS_IN
        copy = add_copy_before_upgrade(database, settings.SECRET_KEY, folder)
        sys.stderr.write(f"Backed up to {copy} before migrating.\n")
