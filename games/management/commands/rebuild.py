from typing import Any

from django.core.management import BaseCommand, CommandError

from games.registries import FOLLOWERS, REBUILDS


class Command(BaseCommand):
    help = "Derive statistics, badges and rankings again from the records. No badge is taken away."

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
