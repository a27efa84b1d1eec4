"""Which site the settings lead to, and whether it is there and this release can open it."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from core import environment
from server import settings_file

TABLE_OF_EVERY_SITE = "accounts_player"


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def exists() -> bool:
    # Connecting to SQLite would make the file.
    if (file := sqlite_file()) and not file.is_file():
        return False
    return TABLE_OF_EVERY_SITE in connection.introspection.table_names()


def require() -> None:
    if not exists():
        raise not_found(connection.settings_dict["NAME"])
    refuse_newer_database()


def description() -> str:
    """Which site a command acts on, and where it learnt that. It holds no password."""
    database = connection.settings_dict
    server = ":".join(str(part) for part in (database["HOST"], database["PORT"]) if part)
    place = sqlite_file() or f"the database {database['NAME']} on {server or 'this machine'}"
    url = settings.OLDMAID_PUBLIC_URL and f"{settings.OLDMAID_PUBLIC_URL}, in "
    read = "settings" if settings_file.lines_in_force else "no settings"
    return f"Site: {url}{place} ({read} from {settings_file.path()})"


def not_found(database: Path | str) -> CommandError:
    if environment.text("DATABASE_URL"):
        place, cure = f"the database {database}", "DATABASE_URL to the site's database"
    else:
        place, cure = str(Path(database).parent), "OLDMAID_DATA_DIR to the site's data folder"
    return CommandError(
        f"There is no Old Maid site in {place}. Set {cure} or OLDMAID_ENV_FILE to its settings "
        "file, or run `oldmaid migrate` to start a new site there."
    )


def refuse_newer_database() -> None:
    refuse_newer(MigrationRecorder(connection).applied_migrations(), "The database")


def refuse_newer(applied: Iterable[tuple[str, str]], holder: Path | str) -> None:
    known = MigrationLoader(None).disk_migrations
    squashed = {key for migration in known.values() for key in migration.replaces}
    if unknown := set(applied) - set(known) - squashed:
        raise CommandError(
            f"{holder} was written by a newer release than this one, "
            f"{metadata.version('oldmaid')}: it has the migration {'.'.join(min(unknown))}. "
            "Install that release, or restore a backup from before the upgrade."
        )
