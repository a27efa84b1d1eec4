"""The `oldmaid` command: Django's own, with bad settings reported as a sentence."""

import os
import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from errno import ENOSPC
from importlib import import_module, metadata

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing

from server import settings_file

_RUN_UNTIL_STOPPED = {"serve", "web", "worker", "beat"}
_NEED_A_SITE = {
    "account_unsetmultipleprimaryemails",
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "flush",
    "loaddata",
    "rebuild",
    "remove_stale_contenttypes",
}
_NAME_THEIR_SITE = {
    *_RUN_UNTIL_STOPPED,
    *_NEED_A_SITE,
    *("backup", "dbshell", "migrate", "restore", "shell"),
}


class _Commands(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        asks_for_help = self.argv[1] == "help" or not {"-h", "--help"}.isdisjoint(self.argv)
        if subcommand in _NEED_A_SITE and not asks_for_help:
            _require_site()
        if subcommand in _NAME_THEIR_SITE and not asks_for_help and not _asks_for_quiet(self.argv):
            _name_site()
        return super().fetch_command(subcommand)


def run(*, own_settings: str) -> None:
    if _RUN_UNTIL_STOPPED.isdisjoint(sys.argv[1:2]):
        _execute(own_settings)
        return
    # Daphne and Celery take these signals over, but one may come while they are still starting.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _execute(own_settings)


def _execute(own_settings: str) -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"{metadata.version('oldmaid')}\n")
        return
    try:
        _load_settings(own_settings)
    except ImproperlyConfigured as problem:
        sys.exit(f"Old Maid cannot start: {settings_file.with_its_line(str(problem))}")
    try:
        _Commands(sys.argv).execute()
    except (MigrationSchemaMissing, OperationalError, ProgrammingError, OSError) as error:
        if "--traceback" in sys.argv or (isinstance(error, OSError) and error.errno != ENOSPC):
            raise
        # Not at the top: it needs the apps, which are only loaded by now.
        from server.start_up import database_complaint

        sys.exit(database_complaint(error))


def _require_site() -> None:
    # Not at the top: they need the apps, which are only loaded by now.
    from server import existing_site, releases
    from server.start_up import database_needed

    try:
        with database_needed():
            if found := existing_site.exists():
                releases.refuse_newer_database()
    except CommandError as complaint:
        sys.exit(str(complaint))
    if not found:
        sys.exit(existing_site.not_found(connection.settings_dict["NAME"]))


def _name_site() -> None:
    # Not at the top: it needs the apps, which are only loaded by now.
    from server import existing_site

    # Standard output may be a dump, or the address that a script is waiting for.
    sys.stderr.write(f"{existing_site.description()}\n")


def _asks_for_quiet(arguments: list[str]) -> bool:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-v", "--verbosity", nargs="?")
    return bool(parser.parse_known_args(arguments)[0].verbosity == "0")


def _load_settings(own_settings: str) -> None:
    name = os.environ.setdefault("DJANGO_SETTINGS_MODULE", own_settings)
    try:
        ours = hasattr(import_module(name), "OLDMAID_DATA_DIR")
    except ModuleNotFoundError:
        if name == own_settings:
            raise
        ours = False
    if not ours:
        raise ImproperlyConfigured(
            f"unset DJANGO_SETTINGS_MODULE, since {name} does not hold this site's settings."
        )
