import sys
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_migrate

from server import existing_site
from server.backups.dated import add_copy_before_upgrade


class ServerConfig(AppConfig):
    name = "server"

    def ready(self) -> None:
        # It is sent once for each app that has models, and any one of them will do.
        pre_migrate.connect(_guard_database, sender=apps.get_app_config("accounts"))


def _guard_database(plan: list[Any], **signal: Any) -> None:
    """Going back to the last release needs the database as that release left it."""
    existing_site.refuse_newer_database()
    if plan and (file := existing_site.sqlite_file()) and existing_site.exists():
        folder = settings.OLDMAID_DATA_DIR / "before-upgrade"
        copy = add_copy_before_upgrade(file, settings.SECRET_KEY, folder)
        sys.stderr.write(f"Backed up to {copy} before migrating.\n")
