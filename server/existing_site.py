"""Tells a site's database from a missing one, and from the stray that a mistyped folder leaves."""

from pathlib import Path

from django.db import connection

from accounts.models import Player
from core import environment

TABLE_OF_EVERY_SITE = Player._meta.db_table


def exists() -> bool:
    # Connecting to SQLite would make the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).is_file():
        return False
    return TABLE_OF_EVERY_SITE in connection.introspection.table_names()


def not_found(database: Path | str) -> str:
    """Says where the site was looked for, and what to do."""
    if environment.text("DATABASE_URL"):
        place, cure = f"the database {database}", "Set DATABASE_URL to the site's database"
    else:
        place, cure = str(Path(database).parent), "Set OLDMAID_DATA_DIR to the site's data folder"
    return (
        f"There is no Old Maid site in {place}. "
        f"{cure}, or run `oldmaid migrate` to start a new site there."
    )
