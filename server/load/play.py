"""Tables of four play match after match, each move as soon as all have seen the last."""

import asyncio
import time
from collections.abc import Callable

from server.load.client import LoadTable, percentiles, seated
from server.load.site import Site

REPORTS = 10


async def run(site: Site, tables: int, report: Callable[[str], None], seconds: float) -> None:
    latencies: list[float] = []
    async with seated(site.url, tables, seats=4) as everyone:
        began = time.monotonic()
        playing = asyncio.gather(*(_play(table, began + seconds, latencies) for table in everyone))
        for part in range(1, REPORTS + 1):
            elapsed = seconds * part / REPORTS
            await asyncio.wait([playing], timeout=began + elapsed - time.monotonic())
            figures = [f"{len(latencies) * REPORTS / seconds:.0f} moves/s"]
            if latencies:
                figures.append(percentiles(latencies))
            if megabytes := site.megabytes():
                figures.append(f"{megabytes:.1f} MB")
            report(f"{elapsed:5.0f} s: {', '.join(figures)}")
            latencies.clear()
        await playing
        report(f"{sum(table.state['matches'] for table in everyone)} matches finished.")


async def _play(table: LoadTable, until: float, latencies: list[float]) -> None:
    while time.monotonic() < until:
        await table.deal()
        state, sent = table.state, time.perf_counter()
        await table.do(state["turn"], "draw", match=state["match"], move=state["move"], index=0)
        latencies.append((time.perf_counter() - sent) * 1000)
