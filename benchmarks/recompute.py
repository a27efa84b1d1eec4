"""What does recomputing the leaderboards cost, and does it hold up the deadlines?

    python -m benchmarks.recompute [--sizes 10000 100000] [--tables 30] [--seconds 30]

Exits 1 if a match costs a quarter more CPU time on the larger site, or a deadline is a second late.
"""

import argparse
import asyncio
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

from django.core.management import call_command
from django.db import connection
from websockets import ConnectionClosed

from benchmarks.seeding import seed, throwaway_site
from benchmarks.serving import serving
from server.load.client import LoadTable, percentiles, seated

ROUNDS = 5
NOISE = 1.25
LATEST_MS = 1000
SERVER_SETTINGS = {"OLDMAID_TURN_SECONDS": "1", "OLDMAID_LEADERBOARD_SECONDS": "1"}


def use_database(name: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = name


def timed(job: Callable[[], object]) -> tuple[float, float]:
    """CPU time and wall-clock time, in milliseconds."""
    cpu, wall = time.process_time(), time.perf_counter()
    job()
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def mark_badges_as_read() -> None:
    """Reading them would take minutes, and the sweep looks only at how many have been read."""
    from badges import catalogue
    from badges.awards import BadgeFollower
    from badges.models import Progress

    Progress.objects.all().delete()
    Progress.objects.bulk_create(
        Progress(
            player=player,
            catalogue=catalogue.fingerprint(),
            matches_read=player.participations.count(),
        )
        for player in BadgeFollower.behind()
    )


def measure_jobs(small: int, large: int) -> float:
    """Print a table, and return how many times as much CPU time a match costs on the larger site.

    The larger is left as the site's own database.
    """
    from badges.awards import BadgeFollower
    from leaderboard import editions

    def skip() -> None:
        # Once may be right: every few minutes, one of the matches becomes 30 days old.
        if editions.refresh() and editions.refresh():
            sys.exit("Nothing had changed, but the boards were recomputed.")

    own = Path(connection.settings_dict["NAME"])
    databases = {small: own.with_name("small.sqlite3"), large: own}
    for matches, name in databases.items():
        use_database(name)
        call_command("migrate", verbosity=0)
        seed(matches)
        mark_badges_as_read()
        editions.recompute()

    jobs = (editions.recompute, skip, BadgeFollower.sweep)
    cpu, wall = defaultdict(list), defaultdict(list)
    # By turns, so that whatever else the machine is doing falls on both alike.
    for matches in (small, large) * ROUNDS:
        use_database(databases[matches])
        for job in jobs:
            used, took = timed(job)
            cpu[matches, job].append(used)
            wall[matches, job].append(took)

    print("Median CPU time (wall clock), ms\n")
    print("| Matches | Recompute | Skipped recompute | Idle badge sweep |\n|---|---|---|---|")
    for size in databases:
        cells = (f"{median(cpu[size, job]):.0f} ({median(wall[size, job]):.0f})" for job in jobs)
        print(f"| {size:,} | {' | '.join(cells)} |")
    before, after = (median(cpu[size, editions.recompute]) / size for size in databases)
    return after / before


async def let_turns_run_out(table: LoadTable, lateness: list[float]) -> None:
    """Note how long after each deadline both seats had seen its automatic draw, in milliseconds."""
    with suppress(ConnectionClosed):
        while True:
            await table.deal()
            deadline = table.state["deadline"]
            await table.changed()
            lateness.append(time.time() * 1000 - deadline)


def nothing(until: float) -> str:
    time.sleep(until - time.time())
    return "Nothing to recompute"


def recomputes(until: float) -> str:
    """Spoil each edition's fingerprint as it appears, so that every tick has to recompute."""
    from leaderboard.models import Edition

    spoilt = 0
    while time.time() < until:
        if edition := Edition.objects.exclude(fingerprint="").first():
            spoilt += Edition.objects.filter(pk=edition.pk).update(fingerprint="")
        time.sleep(0.1)
    return f"{spoilt - 1} recomputes, back to back"


def new_badge(until: float) -> str:
    from badges.models import Progress

    Progress.objects.update(catalogue="")
    time.sleep(until - time.time())
    read = sum(Progress.objects.exclude(catalogue="").values_list("matches_read", flat=True))
    return f"A new badge: {read:,} seats read again"


async def measure_deadlines(url: str, tables: int, seconds: float) -> float:
    """Print a table, and return the worst lateness."""
    print("\n| Meanwhile | Deadlines | Late by |\n|---|---|---|")
    lateness: list[float] = []
    # The tasks outlast their sockets, because one that nobody reads is slow to close.
    async with asyncio.TaskGroup() as group, seated(url, tables, 2) as everyone:
        for table in everyone:
            group.create_task(let_turns_run_out(table, lateness))
        for meanwhile in (nothing, recomputes, new_badge):
            first = len(lateness)
            label = await asyncio.to_thread(meanwhile, time.time() + seconds)
            late = lateness[first:]
            print(f"| {label} | {len(late)} | {percentiles(late)} |", flush=True)
        return max(lateness)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000], metavar="MATCHES")
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    with throwaway_site():
        ratio = measure_jobs(*options.sizes)
        print(f"\nOn the larger site a match costs {ratio:.2f} times as much.")
        with serving(**SERVER_SETTINGS) as site:
            worst = asyncio.run(measure_deadlines(site.url, options.tables, options.seconds))
        print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    sys.exit(0 if ratio <= NOISE and worst <= LATEST_MS else 1)


if __name__ == "__main__":
    main()
