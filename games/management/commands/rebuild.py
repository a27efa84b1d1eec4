from typing import Any

from django.core.management import BaseCommand

from games.models import Match
from games.services import statistics
from games.signals import rebuild_requested


class Command(BaseCommand):
    help = "Delete all statistics, badges and rankings, and derive them again from the records."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt the statistics of {statistics.rebuild()} account(s).")
        for _, report in rebuild_requested.send(Match):
            if report:
                self.stdout.write(report)
