"""What does recomputing the leaderboards cost, and does it hold up the deadlines?

    python -m benchmarks.recompute [--sizes 10000 100000] [--tables 30] [--seconds 30]

Exits 1 if a match costs more CPU time on the larger site, or if a deadline is over a second late.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from websockets import ConnectionClosed

from benchmarks.seeding import seed, throwaway_site
from config.load.client import Table, percentiles, seated

ROUNDS = 5
NOISE = 1.25
LATEST_MS = 1000
SERVER_SETTINGS = {
    "OLDMAID_TURN_SECONDS": "1",
    "OLDMAID_LEADERBOARD_SECONDS": "1",
    "OLDMAID_RATE_LIMITS": "off",
}


def timed(job: Callable[[], object]) -> tuple[float, float]:
    """The least CPU time and wall-clock time, in milliseconds."""
    cpu, wall = [], []
    for _ in range(ROUNDS):
        cpu_before, wall_before = time.process_time(), time.perf_counter()
        job()
        cpu.append(1000 * (time.process_time() - cpu_before))
        wall.append(1000 * (time.perf_counter() - wall_before))
    return min(cpu), min(wall)


def mark_badges_as_read() -> None:
    """Reading them would take minutes, and the sweep looks only at how many have been read."""
    from badges import awards, catalogue
    from badges.models import Progress

    Progress.objects.all().delete()
    Progress.objects.bulk_create(
        Progress(
            player=player,
            catalogue=catalogue.fingerprint(),
            matches_read=player.participations.count(),
        )
        for player in awards.behind()
    )


def measure_jobs(matches: int) -> float:
    """Print a row of the table, and return the recompute's CPU time for each match."""
    from badges import awards
    from leaderboard import editions

    def skip() -> None:
        if editions.refresh():
            sys.exit("Nothing had changed, but the boards were recomputed.")

    seed(matches)
    mark_badges_as_read()
    figures = [timed(job) for job in (editions.recompute, skip, awards.sweep)]
    cells = " | ".join(f"{cpu:.0f} ({wall:.0f})" for cpu, wall in figures)
    print(f"| {matches:,} | {cells} |", flush=True)
    return figures[0][0] / matches


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-c", "from config.cli import main; main()", "serve", "--port", "0"]
    environment = {**os.environ, **SERVER_SETTINGS}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(
                r"http://[\d.:]+", server.stdout.readline() if server.stdout else ""
            )
            if address is None:
                sys.exit("The site did not start.")
            yield address[0]
        finally:
            server.terminate()


async def let_turns_run_out(table: Table, lateness: list[float]) -> None:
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
        print("CPU time (wall clock), ms\n")
        print("| Matches | Recompute | Skipped recompute | Idle badge sweep |\n|---|---|---|---|")
        small, large = (measure_jobs(matches) for matches in options.sizes)
        print(f"\nOn the larger site a match costs {large / small:.2f} times as much.")
        with serving() as url:
            worst = asyncio.run(measure_deadlines(url, options.tables, options.seconds))
        print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    sys.exit(0 if large <= NOISE * small and worst <= LATEST_MS else 1)


if __name__ == "__main__":
    main()
