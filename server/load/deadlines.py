"""Every table's turn runs out at the same moment. How late is each automatic draw?"""

import asyncio
import time
from collections.abc import Callable

from django.core.management import CommandError

from server.load.client import LoadTable, percentiles, seated
from server.load.site import Site

TURN_SECONDS = 15
_STEP_SECONDS = 0.004


async def run(site: Site, tables: int, report: Callable[[str], None]) -> None:
    async with seated(site.url, tables, 2, f"turn_seconds={TURN_SECONDS}") as everyone:
        due = time.time() + TURN_SECONDS + 2 * tables * _STEP_SECONDS + 1
        outcomes = await asyncio.gather(
            *(_time_one_deadline(table, place, due) for place, table in enumerate(everyone))
        )
    deadlines, served, seen = zip(*outcomes, strict=True)
    report(f"{tables} deadlines, falling within {max(deadlines) - min(deadlines)} ms: all served.")
    report(f"Drawn late by: {percentiles(served)}")
    report(f"Seen by both seats late by: {percentiles(seen)}")


async def _time_one_deadline(table: LoadTable, place: int, due: float) -> tuple[int, float, float]:
    # Tables cannot all be dealt in one instant, so each is paused for as long as lines it up.
    await asyncio.sleep(place * _STEP_SECONDS)
    await table.deal()
    await asyncio.sleep(place * _STEP_SECONDS)
    paused = await table.do(0, "pause")
    await asyncio.sleep(due - paused["paused"]["left"] / 1000 - time.time())
    deadline = (await table.do(0, "resume"))["deadline"]
    after = await table.changed()
    if not (after["last"] and after["last"]["auto"]):
        raise CommandError("A deadline was so late that its clock was restarted.")
    seen = time.time() * 1000 - deadline
    return deadline, (after["clock_started"] or after["now"]) - deadline, seen
