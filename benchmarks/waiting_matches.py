"""What slow matches cost while they wait. benchmarks/README.md has the method.

Exits 1 if idle CPU, or the CPU for home, is over twice that of an empty site.
"""

import os
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial

import httpx
from django.conf import settings
from django.db import transaction
from django.test import Client, override_settings

from benchmarks.idle import SETTLING_SECONDS, used_by
from benchmarks.peer.arguments import count
from benchmarks.seeding import throwaway_site
from benchmarks.serving import serving
from games.table import seating
from games.table.kinds import Public
from games.table.state import Moment, Person, Table
from server.load import site
from server.load.site import Site

MOST_SLOWDOWN, MATCHES_EACH = 2, 5
IDLE_SECONDS, ROUNDS, PAGES_PER_ROUND = 120, 10, 30
# So that every notice is still waiting when the run ends.
NOTICE_SECONDS = 3600


def seed(matches: int) -> dict[str, str]:
    """Deal that many, between accounts who all take notices. Returns one's session cookie."""
    from accounts.models import Player, User
    from games.services import open_seats, records, rooms, store
    from notices.models import Subscription

    size = matches * 2 // MATCHES_EACH
    users = User.objects.bulk_create(User(username=f"player{n}") for n in range(size))
    players = Player.objects.bulk_create(
        Player(user=user, name=user.username, alias="snug-owl", avatar="owl") for user in users
    )
    Subscription.objects.bulk_create(Subscription(player=it, language="en-gb") for it in players)
    people, half = [records.person_of(player) for player in players], size // 2
    with transaction.atomic(), override_settings(OLDMAID_NOTICE_SECONDS=NOTICE_SECONDS):
        for number in range(matches):
            pair = people[number % half], people[half + (number + number // half) % half]
            store.change(rooms.create(Table(open_seats.OPTIONS, Public())), partial(_seat, pair))
    client = Client()
    client.force_login(users[0])
    return {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}


def _seat(pair: tuple[Person, Person], table: Table, moment: Moment) -> Table:
    return seating.join(seating.join(table, pair[0], moment), pair[1], moment)


def idle_shares(sites: list[Site]) -> list[float]:
    time.sleep(SETTLING_SECONDS)
    before = [_cpu(each) for each in sites]
    time.sleep(IDLE_SECONDS)
    return [(_cpu(each) - then) / IDLE_SECONDS for each, then in zip(sites, before, strict=True)]


def home_ms(visits: list[tuple[Site, httpx.Client]]) -> list[float]:
    """By turns, so that whatever else the machine is doing falls on all alike."""
    used = [0.0] * len(visits)
    for _ in range(ROUNDS):
        for number, (each, browser) in enumerate(visits):
            browser.get("/")
            before = _cpu(each)
            for _ in range(PAGES_PER_ROUND):
                browser.get("/").raise_for_status()
            used[number] += _cpu(each) - before
    return [1000 * seconds / (ROUNDS * PAGES_PER_ROUND) for seconds in used]


def _cpu(running: Site) -> float:
    assert running.pid is not None
    return used_by(running.pid)[0]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.waiting_matches", description=__doc__)
    parser.add_argument("--matches", type=count, default=10_000)
    matches = parser.parse_args().matches
    with throwaway_site(), ExitStack() as stack:
        signed_in = seed(matches)
        empty = stack.enter_context(site.throwaway_site())
        full = stack.enter_context(serving(OLDMAID_ENV_FILE=os.devnull))
        idle = idle_shares([empty, full])

        def visit(at: Site, cookies: dict[str, str] | None = None) -> tuple[Site, httpx.Client]:
            browser = httpx.Client(base_url=at.url, trust_env=False, cookies=cookies)
            return at, stack.enter_context(browser)

        visits = [visit(empty), visit(full), visit(empty), visit(full, signed_in)]
        _sign_up(visits[2][1])
        if "Their turn" not in (page := visits[3][1].get("/").text) and "Your turn" not in page:
            sys.exit("Home does not show the player's matches.")
        home = home_ms(visits)
    rows = {
        "Idle, % of a core": [100 * share for share in idle],
        "Home for a newcomer, ms": home[:2],
        "Home for an account, ms": home[2:],
    }
    print(f"| CPU | Empty site | {matches:,} matches | Ratio |\n|---|---|---|---|")
    for label, (before, after) in rows.items():
        print(f"| {label} | {before:.1f} | {after:.1f} | {after / before:.2f} |")
    sys.exit(any(after > MOST_SLOWDOWN * before for before, after in rows.values()))


def _sign_up(browser: httpx.Client) -> None:
    token = browser.get("/").cookies["csrftoken"]
    fields = dict.fromkeys(("password1", "password2"), "a queen in the hand")
    fields |= {"username": "regular", "csrfmiddlewaretoken": token}
    if not browser.post("/accounts/signup/", data=fields).is_redirect:
        sys.exit("The empty site made no account.")


if __name__ == "__main__":
    main()
