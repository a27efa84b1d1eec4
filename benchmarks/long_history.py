"""What do the downloads and the profile of a player with 5,000 matches cost everyone else?

python -m benchmarks.long_history [--rounds 3]
"""

import argparse
import asyncio
import io
import os
import secrets
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

import httpx
from django.core.management import call_command
from django.test import Client

from benchmarks.seeding import REGULAR, REGULAR_MATCHES, seed, throwaway_site
from benchmarks.serving import serving
from server.load.client import PATIENCE_SECONDS, LoadTable, seated
from server.load.site import Site

SECONDS_BETWEEN_MOVES = 0.02
SLOW_BYTES_A_SECOND = 1_000_000
PASSWORD = secrets.token_urlsafe()

Errand = Callable[[httpx.Client], float]
"""Does something as the regular, and returns how many seconds they waited for it."""


class Cost(NamedTuple):
    seconds: float
    megabytes_before: float
    megabytes_at_most: float
    slowest_move_ms: float


def nothing(browser: httpx.Client) -> float:
    time.sleep(3)
    return 0


def fetch(path: str, browser: httpx.Client) -> float:
    return browser.get(path).raise_for_status().elapsed.total_seconds()


def fetch_slowly(path: str, browser: httpx.Client) -> float:
    with browser.stream("GET", path, headers={"Accept-Encoding": "identity"}) as reply:
        for chunk in reply.raise_for_status().iter_raw():
            time.sleep(len(chunk) / SLOW_BYTES_A_SECOND)
    return reply.elapsed.total_seconds()


def fetch_after_a_merge(path: str, browser: httpx.Client) -> float:
    """Sign in as a guest with an old match, which has all the regular's matches counted again."""
    from accounts.identity import GUEST_KEY, guest_mark
    from accounts.models import Player
    from games.models import Participant

    guest = Player.objects.create(name="Old phone", alias="jolly-fox", avatar="fox")
    elsewhere = Participant.objects.exclude(match__participants__player__user__username=REGULAR)
    oldest = elsewhere.filter(bot="", player__user=None).order_by("finished_at").values("pk")[:1]
    Participant.objects.filter(pk__in=oldest).update(player=guest)
    session = Client().session
    session[GUEST_KEY] = guest_mark(guest)
    session.save()
    browser.cookies = httpx.Cookies({"sessionid": str(session.session_key)})
    sign_in(browser)
    return fetch(path, browser)


def sign_in(browser: httpx.Client) -> None:
    token = browser.get("/accounts/login/").cookies["csrftoken"]
    form = {"login": REGULAR, "password": PASSWORD, "csrfmiddlewaretoken": token}
    if not browser.post("/accounts/login/", data=form).is_redirect:
        raise SystemExit("The regular could not sign in.")


ERRANDS: dict[str, Errand] = {
    "Nothing": nothing,
    "JSON download": partial(fetch, "/accounts/data.json"),
    "JSON download, slowly and uncompressed": partial(fetch_slowly, "/accounts/data.json"),
    "CSV download": partial(fetch, "/accounts/matches.csv"),
    "Profile, after a merge": partial(fetch_after_a_merge, f"/players/{REGULAR}/"),
    "Profile's JSON, after a merge": partial(fetch_after_a_merge, f"/players/{REGULAR}.json"),
}


async def play_until(done: "asyncio.Task[float]", table: LoadTable) -> float:
    """Returns the longest that a move took to reach both seats, in milliseconds."""
    slowest = 0.0
    while not done.done():
        await table.deal()
        state, sent = table.state, time.perf_counter()
        await table.do(state["turn"], "draw", match=state["match"], move=state["move"], index=0)
        slowest = max(slowest, 1000 * (time.perf_counter() - sent))
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)
    return slowest


async def watch_memory_until(done: "asyncio.Task[float]", site: Site) -> float:
    most = 0.0
    while not done.done():
        await asyncio.sleep(0.1)
        most = max(most, await asyncio.to_thread(site.megabytes) or 0)
    return most


async def cost_of(errand: Errand, site: Site) -> Cost:
    with httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS, trust_env=False) as browser:
        sign_in(browser)
        async with seated(site.url, tables=1, seats=2) as (table,):
            before = site.megabytes() or 0
            done = asyncio.create_task(asyncio.to_thread(errand, browser))
            seconds, most, slowest = await asyncio.gather(
                done, watch_memory_until(done, site), play_until(done, table)
            )
    return Cost(seconds, before, most, slowest)


def measure(errand: Errand) -> Cost:
    """On a process of its own, since one seldom gives memory back, and with nothing to count."""
    from games.registries import FOLLOWERS

    for follower in FOLLOWERS:
        while follower.behind().exists():
            follower.sweep()
    with serving() as site:
        return asyncio.run(cost_of(errand, site))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with throwaway_site():
        user = seed(2 * REGULAR_MATCHES).user
        assert user is not None
        user.set_password(PASSWORD)
        user.save()
        call_command("rebuild", stdout=io.StringIO())
        print("| Meanwhile | Takes | Resident memory | Slowest move |\n|---|---|---|---|")
        for label, errand in ERRANDS.items():
            costs = [measure(errand) for _ in range(options.rounds)]
            seconds, before, most, slowest = map(median, zip(*costs, strict=True))
            memory = f"{before:.0f} → {most:.0f} MB"
            print(f"| {label} | {seconds:.2f} s | {memory} | {slowest:.0f} ms |", flush=True)
        print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
