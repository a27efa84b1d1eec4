import asyncio
import json
import os
import subprocess
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks import page_costs
from benchmarks.idle import used_by
from benchmarks.page_costs.browser import Browser
from benchmarks.peer.arguments import OWN_OLDMAID, count, executable
from benchmarks.peer.processes import LOOPBACK, free_port, listening, running
from server.load.client import LoadTable, seated

PAGES = {
    "Home": "/",
    "A table": "{table}",
    "The ladder": "/ladder/",
    "The leaderboard": "/leaderboard/",
    "The ratings": "/leaderboard/?mode=blind&period=all",
    "History": "/matches/",
    "A profile": "/players/regular/",
}
GROWTH = {"Home, 1,000 duels": ("/", "duellist"), "`/tables/`, 200 tables": ("/tables/", "host")}
WARM_UP, PER_ROUND = 5, 30
CROWD, BETWEEN_MOVES_SECONDS = 200, 0.05

Visit = tuple[str, str]
"""Who asks, and for which path."""


@dataclass(frozen=True)
class Build:
    port: int
    pid: int
    table: str
    cookies: dict[str, dict[str, str]]

    def cpu(self) -> float:
        return used_by(self.pid)[0]


def fill(program: Path, data: str) -> str:
    """`program` is in a checkout's `.venv/bin`."""
    command = [str(program.with_name("python")), "-P", str(Path(__file__).with_name("fill.py"))]
    settings = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "OLDMAID_RATE_LIMITS": "off",
        "PYTHONPATH": str(program.parents[2]),
    }
    return subprocess.check_output(command, env=_environment(data) | settings, text=True)


@contextmanager
def serving(programs: Sequence[Path]) -> Iterator[list[Build]]:
    """Each on a filled site of its own, with every setting at its default."""
    with ExitStack() as stack, ThreadPoolExecutor() as at_once:
        folders = [stack.enter_context(TemporaryDirectory()) for _ in programs]
        builds = []
        for program, data, filled in zip(
            programs, folders, list(at_once.map(fill, programs, folders)), strict=True
        ):
            command = [program, "serve", "--port", port := free_port()]
            server = running(command, partial(listening, port), env=_environment(data))
            builds.append(Build(port, stack.enter_context(server), **json.loads(filled)))
        yield builds


def _environment(data: str) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "OLDMAID_DATA_DIR": data, "OLDMAID_ENV_FILE": os.devnull}


async def cpu_ms(builds: list[Build], visits: list[Visit], rounds: int) -> dict[Visit, list[float]]:
    """For each visit, each build's. They take turns, so that the machine's moods fall on all."""
    used: dict[Visit, list[float]] = defaultdict(lambda: [0.0] * len(builds))
    for warming, requests in [(True, WARM_UP), *[(False, PER_ROUND)] * rounds]:
        for who, path in visits:
            for number, build in enumerate(builds):
                async with Browser(build.port, build.cookies.get(who)) as browser:
                    before = build.cpu()
                    for _ in range(requests):
                        await browser.get(path.format(table=build.table))
                    if not warming:
                        used[who, path][number] += build.cpu() - before
    return {key: [1000 * it / (rounds * PER_ROUND) for it in each] for key, each in used.items()}


async def pages(builds: list[Build], rounds: int) -> None:
    visits = {
        f"{name}, for {label}": (who, path)
        for who, label in (("account", "an account"), ("newcomer", "a newcomer"))
        for name, path in PAGES.items()
    }
    used = await cpu_ms(builds, list(visits.values()), rounds)
    for label, visit in visits.items():
        _row(f"{label}, ms", used[visit])
    for who in ("account", "newcomer"):
        own = [each for (asker, _), each in used.items() if asker == who]
        _row(f"**Mean, {who}, ms**", [mean(column) for column in zip(*own, strict=True)])


async def growth(builds: list[Build], rounds: int) -> None:
    for label, (path, who) in GROWTH.items():
        visits = [(f"new {who}", path), (f"old {who}", path)]
        new, old = (await cpu_ms(builds, visits, rounds)).values()
        _row(f"{label}, ms", old)
        _row("The same for a new player, ms", new)
        _row("**Times a new player's**", [a / b for a, b in zip(old, new, strict=True)])


async def crowd(builds: list[Build], rounds: int) -> None:
    """At most four rounds, or the limit on new entrants from one address would refuse some."""
    results = [[await _one_crowd(build) for build in builds] for _ in range(min(rounds, 4))]
    labels = (f"**{CROWD} enter a tournament, s**", "**The slowest move, s**", "CPU meanwhile, s")
    for figure, label in enumerate(labels):
        _row(label, [median(it[figure] for it in own) for own in zip(*results, strict=True)])


async def _one_crowd(build: Build) -> tuple[float, float, float]:
    async def enter(number: int) -> None:
        async with Browser(build.port) as guest:
            await guest.get(door)
            await guest.get(await guest.post(f"{door}join/", name=f"Entrant {number}"))

    async with Browser(build.port) as organiser:
        await organiser.get("/")
        door = await organiser.post("/tournaments/")
    async with seated(f"http://{LOOPBACK}:{build.port}", tables=1, seats=2) as (table,):
        began, before = time.monotonic(), build.cpu()
        entering = asyncio.gather(*map(enter, range(CROWD)))
        slowest = asyncio.create_task(_slowest_move(table, entering))
        await entering
        seconds, cpu = time.monotonic() - began, build.cpu() - before
        return seconds, await slowest, cpu


async def _slowest_move(table: LoadTable, until: asyncio.Future[list[None]]) -> float:
    slowest = 0.0
    while not until.done():
        state, sent = table.state, time.monotonic()
        if state["phase"] == "playing":
            await table.do(state["turn"], "draw", match=state["match"], move=state["move"], index=0)
        else:
            await table.do(0, "start")
        slowest = max(slowest, time.monotonic() - sent)
        await asyncio.sleep(BETWEEN_MOVES_SECONDS)
    return slowest


def _row(label: str, figures: list[float]) -> None:
    ratio = [figures[0] / figures[1]] if figures[1:] else []
    print(f"| {label} |", *(f"{each:.2f} |" for each in figures + ratio), flush=True)


def main() -> None:
    parts = {each.__name__: each for each in (pages, growth, crowd)}
    parser = ArgumentParser(prog="python -m benchmarks.page_costs", description=page_costs.__doc__)
    parser.add_argument("--against", type=executable, help="Another checkout's `oldmaid`.")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=count, default=3)
    options = parser.parse_args()
    with serving([OWN_OLDMAID, *filter(None, [options.against])]) as builds:
        columns = ["This build", "The other", "Ratio"] if options.against else ["This build"]
        print("| |", *(f"{each} |" for each in columns))
        print("|---" * (1 + len(columns)) + "|")
        for name in [options.only] if options.only else parts:
            asyncio.run(parts[name](builds, options.rounds))


if __name__ == "__main__":
    main()
