from typing import Any

from django.core.management import BaseCommand

from games.registries import FOLLOWERS, REBUILDS


class Command(BaseCommand):
    help = "Delete all statistics, badges and rankings, and derive them again from the records."

    def handle(self, *args: Any, **options: Any) -> None:
        for follower in FOLLOWERS:
            self.stdout.write(f"Rebuilt the {follower.name} of {follower.rebuild()} account(s).")
        for rebuild in REBUILDS:
            self.stdout.write(rebuild())
