"""1,000 notices fall due at once, and a tenth of their endpoints hang.

Are the rest sent within a minute, and are live tables' deadlines any later meanwhile?
benchmarks/README.md has the method. It exits 1 if a notice misses its minute.
"""

import asyncio
import random
import sys
import time
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from benchmarks.peer.arguments import count
from benchmarks.seeding import throwaway_site
from benchmarks.serving import serving
from server.load.client import LoadTable, percentiles, seated
from tests.support.push import HANG, daytime_zone, push_service

NOTICES, ONE_HANGS_IN, TARGET_SECONDS = 1000, 10, 60
LIVE_TABLES, TURN_SECONDS = 50, 2
WINDOW_SECONDS = 25
# Past the wait for the last endpoint that hangs.
SETTLING_SECONDS = 11


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.notices", description=__doc__)
    parser.add_argument("--rounds", type=count, default=3)
    rounds = parser.parse_args().rounds
    with throwaway_site(), push_service() as service:
        devices = [service.device() for _ in range(NOTICES)]
        for device in devices[::ONE_HANGS_IN]:
            device.answer = HANG
        turns = deal_slow_matches(devices)
        settings = {"OLDMAID_PUSH_ORIGINS": service.origin, "OLDMAID_TURN_SECONDS": TURN_SECONDS}
        with serving(**{name: str(value) for name, value in settings.items()}) as site:
            sound = [each for each in devices if each.answer != HANG]
            met = asyncio.run(measure(site.url, turns, sound, rounds))
    sys.exit(0 if met else 1)


def deal_slow_matches(devices: list[Any]) -> list[tuple[int, str]]:
    """One for each device. Returns the subscription of whoever is awaited, and the table's code."""
    from accounts import devices as browsers
    from accounts import players
    from games.services import open_seats, rooms
    from notices import occasions
    from notices.models import Subscription

    turns: list[tuple[int, str]] = []
    with transaction.atomic():
        while len(turns) < len(devices):
            pair = players.create_guest(), players.create_guest()
            room = rooms.join(rooms.open_room(pair[0], open_seats.OPTIONS).code, pair[1])
            if seat := occasions.awaited(room.table):
                (player,) = [each for each in pair if each.pk == seat.player]
                players.change(player, time_zone=daytime_zone())
                browsers.note("phone", player, user_agent="")
                sent = devices[len(turns)].subscription
                subscription = Subscription.objects.create(
                    player=player,
                    browser="phone",
                    language="en-gb",
                    site_url="http://127.0.0.1",
                    endpoint=sent["endpoint"],
                    **sent["keys"],
                )
                turns.append((subscription.pk, room.code))
    return turns


def make_due(turns: list[tuple[int, str]]) -> float:
    """In place of any that are left. Returns when they fall due, which is after this has ended."""
    from notices.models import Kind, Notice

    now = timezone.now()
    due_at = now + timedelta(seconds=2)
    Notice.objects.all().delete()
    fields = {"kind": Kind.TURN, "version": 0, "due_at": due_at, "scheduled_at": now}
    Notice.objects.bulk_create(
        Notice(subscription_id=subscription, room_id=code, **fields) for subscription, code in turns
    )
    return due_at.timestamp()


async def measure(url: str, turns: list[tuple[int, str]], sound: list[Any], rounds: int) -> bool:
    lags: list[float] = []
    pooled: dict[str, list[float]] = {"without": [], "with": []}
    met = True
    async with seated(url, LIVE_TABLES, seats=2) as tables, asyncio.TaskGroup() as group:
        playing = [group.create_task(miss_every_other_turn(table, lags)) for table in tables]
        for number in range(1, rounds + 1):
            await asyncio.to_thread(make_due, [])
            await asyncio.sleep(SETTLING_SECONDS)
            for name, due in (("without", []), ("with", turns)):
                due_at = await asyncio.to_thread(make_due, due)
                await asyncio.sleep(due_at - time.time())
                lags.clear()
                await asyncio.sleep(WINDOW_SECONDS)
                pooled[name] += lags
                print(f"Round {number}, deadlines {name} notices: {percentiles(lags)}")
            met &= await report_arrivals(sound, due_at)
        for task in playing:
            task.cancel()
    for name, late_by in pooled.items():
        print(f"All {len(late_by)} deadlines {name} notices: {percentiles(late_by)}")
    return met


async def report_arrivals(sound: list[Any], due_at: float) -> bool:
    while time.time() < due_at + TARGET_SECONDS:
        if all(each.pushes for each in sound):
            break
        await asyncio.sleep(1)
    waits = [each.pushes[0].at - due_at for each in sound if each.pushes]
    repeats = sum(len(each.pushes) > 1 for each in sound)
    last = max(waits, default=0)
    print(f"{len(waits)} of {len(sound)} arrived, the last after {last:.1f} s; {repeats} twice.")
    for each in sound:
        each.pushes.clear()
    return len(waits) == len(sound) and last <= TARGET_SECONDS


async def miss_every_other_turn(table: LoadTable, lags: list[float]) -> None:
    """The draws between come after a random wait, or deadlines would keep step with the sweep."""
    while True:
        await table.deal()
        await asyncio.sleep(random.random())
        state = table.state
        state = await table.do(
            state["turn"], "draw", match=state["match"], move=state["move"], index=0
        )
        if state["phase"] == "playing":
            after = await table.changed()
            lags.append((after["clock_started"] or after["now"]) - state["deadline"])


if __name__ == "__main__":
    main()
