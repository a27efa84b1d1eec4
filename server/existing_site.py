"""Which site the settings lead to, and whether it is there or a mistyped folder's stray."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from accounts.models import Player
from core import environment
from server import settings_file

TABLE_OF_EVERY_SITE = Player._meta.db_table


def exists() -> bool:
    # Connecting to SQLite would make the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).is_file():
        return False
    return TABLE_OF_EVERY_SITE in connection.introspection.table_names()


def description() -> str:
    """Which site a command acts on, and where it learnt that. It holds no password."""
    database = connection.settings_dict
    place = str(database["NAME"])
    if connection.vendor != "sqlite":
        server = ":".join(str(part) for part in (database["HOST"], database["PORT"]) if part)
        place = f"the database {place} on {server or 'this machine'}"
    if settings.OLDMAID_PUBLIC_URL:
        place = f"{settings.OLDMAID_PUBLIC_URL}, in {place}"
    read = "settings" if settings_file.is_in_force() else "no settings"
    return f"Site: {place} ({read} from {settings_file.path()})"


def not_found(database: Path | str) -> str:
    """Says where the site was looked for, and what to do."""
    if environment.text("DATABASE_URL"):
        place, cure = f"the database {database}", "Set DATABASE_URL to the site's database"
    else:
        place, cure = str(Path(database).parent), "Set OLDMAID_DATA_DIR to the site's data folder"
    return (
        f"There is no Old Maid site in {place}. "
        f"{cure} or OLDMAID_ENV_FILE to its settings file, "
        "or run `oldmaid migrate` to start a new site there."
    )
