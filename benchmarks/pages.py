"""Do the history, profile and leaderboard pages slow down as the records pile up?

    python -m benchmarks.pages [--sizes 10000 100000] [--rounds 15]

Exits 1 if a page makes more queries on the larger site, or takes over twice the CPU time there.
"""

import argparse
import io
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.seeding import REGULAR, seed, throwaway_site

MOST_SLOWDOWN = 2
OCCASIONAL = "player1"
# A page number past the end gives the last page.
PAGES = {
    "History, first page": (REGULAR, "/matches/"),
    "History, last page": (REGULAR, "/matches/?page=99999"),
    "History, filtered": (REGULAR, "/matches/?rules=standard&result=won&company=people"),
    "History, filtered, last page": (REGULAR, "/matches/?company=people&page=99999"),
    "History, occasional player": (OCCASIONAL, "/matches/"),
    "Profile": (REGULAR, f"/players/{REGULAR}/"),
    "Profile, JSON": (REGULAR, f"/players/{REGULAR}.json"),
    "Profile, occasional player": (OCCASIONAL, f"/players/{OCCASIONAL}/"),
    "Leaderboard": (REGULAR, "/leaderboard/?mode=blind&period=all"),
    "Leaderboard, JSON": (REGULAR, "/leaderboard.json?period=all"),
}


@dataclass
class Samples:
    queries: int = 0
    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)


class Site:
    """One database, with everything derived, and a signed-in client for each player."""

    def __init__(self, matches: int) -> None:
        from accounts.models import User

        self.matches = matches
        self.samples: dict[str, Samples] = defaultdict(Samples)
        self.connect()
        call_command("migrate", verbosity=0)
        seed(matches)
        started = time.process_time()
        call_command("rebuild", stdout=io.StringIO())
        print(f"{matches:,} matches: rebuilt in {time.process_time() - started:.0f} s of CPU time")
        self.clients = {name: Client(SERVER_NAME="localhost") for name in (REGULAR, OCCASIONAL)}
        for name, client in self.clients.items():
            user = User.objects.get(username=name)
            client.force_login(user)
            print(f"  {name} has played {user.player.participations.count():,}", flush=True)

    def connect(self) -> None:
        connection.close()
        connection.settings_dict["NAME"] = settings.OLDMAID_DATA_DIR / f"{self.matches}.sqlite3"

    def measure(self) -> None:
        """Fetch each page twice: to warm it and count its queries, then against the clock."""
        self.connect()
        for label, (username, address) in PAGES.items():
            client, samples = self.clients[username], self.samples[label]
            with CaptureQueriesContext(connection) as queries:
                status = client.get(address).status_code
            if status != 200:
                sys.exit(f"{address} answered {status}.")
            samples.queries = len(queries)
            cpu, wall = time.process_time(), time.perf_counter()
            client.get(address)
            samples.cpu.append(1000 * (time.process_time() - cpu))
            samples.wall.append(1000 * (time.perf_counter() - wall))


def report(small: Site, large: Site) -> bool:
    """Print the medians as a table, and say whether every page kept within the bounds."""
    print(f"\nAt {small.matches:,} → {large.matches:,} matches\n")
    print("| Page | Queries | CPU, ms | Ratio | Wall clock, ms |\n|---|---|---|---|---|")
    sound = True
    for label in PAGES:
        before, after = small.samples[label], large.samples[label]
        ratio = median(after.cpu) / median(before.cpu)
        sound &= before.queries == after.queries and ratio <= MOST_SLOWDOWN
        print(
            f"| {label} | {before.queries} → {after.queries} "
            f"| {median(before.cpu):.1f} → {median(after.cpu):.1f} | {ratio:.2f} "
            f"| {median(before.wall):.1f} → {median(after.wall):.1f} |"
        )
    return sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000], metavar="MATCHES")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    with throwaway_site():
        call_command("collectstatic", interactive=False, verbosity=0)
        sites = [Site(matches) for matches in options.sizes]
        # By turns, so that whatever else the machine is doing falls on both alike.
        for _ in range(options.rounds):
            for site in sites:
                site.measure()
        sys.exit(0 if report(*sites) else 1)


if __name__ == "__main__":
    main()
