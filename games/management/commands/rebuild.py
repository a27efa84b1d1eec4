from typing import Any

from django.core.management import BaseCommand, CommandError

from games.registries import FOLLOWERS, REBUILDS


class Command(BaseCommand):
    help = "Delete all statistics, badges and rankings, and derive them again from the records."

    def handle(self, *args: Any, **options: Any) -> None:
        failures = 0
        for follower in FOLLOWERS:
            done, failed = follower.rebuild()
            failures += failed
            self.stdout.write(f"Rebuilt the {follower.name} of {done} account(s).")
        for rebuild in REBUILDS:
            self.stdout.write(rebuild())
        if failures:
            raise CommandError("Some accounts could not be counted. The log above names them.")
