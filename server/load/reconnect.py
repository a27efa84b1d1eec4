"""A crowd in mid-match loses its sockets all at once. How soon is everyone back?"""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

from django.core.management import CommandError
from websockets import ClientConnection, ConnectionClosed, InvalidHandshake

from server.load.client import Guest, percentiles, receive, seated, send
from server.load.site import Site

SETTINGS = {"OLDMAID_RATE_LIMITS": "on", "OLDMAID_TRUSTED_PROXIES": "1"}
TURN_SECONDS, LONGEST_SECONDS = 15, 300

# As in static/js/table/connection.js.
CONNECT_MS, LONGEST_CONNECT_MS, FIRST_RETRY_MS, LONGEST_RETRY_MS = 10_000, 40_000, 300, 4000
THROTTLED, THROTTLED_RETRY_MS = 4429, 10_000


async def run(site: Site, tables: int, report: Callable[[str], None]) -> None:
    form, url = f"turn_seconds={TURN_SECONDS}", site.url_after_crash or site.url
    async with seated(site.url, tables, 4, form, proxied=bool(site.crash)) as everyone:
        async with asyncio.TaskGroup() as dealing:
            # One after another, so that turns run out all through the crowd's return.
            for table in everyone:
                dealing.create_task(table.deal())
                await asyncio.sleep(min(0.012, (TURN_SECONDS - 3) / tables))
        lost_at, guests = time.monotonic(), [each for table in everyone for each in table.guests]
        async with asyncio.timeout(LONGEST_SECONDS), AsyncExitStack() as opened:
            returning = asyncio.gather(*(_come_back(guest, url, opened) for guest in guests))
            if site.crash:
                await asyncio.to_thread(site.crash)
            for socket in (each for table in everyone for each in table.sockets):
                socket.transport.abort()
            back_at, lost_turns = zip(*await returning, strict=True)
    waits = [(each - lost_at) * 1000 for each in back_at]
    how = "their process was killed" if site.crash else "they were cut off"
    report(f"{len(guests)} sockets were all back {max(waits) / 1000:.1f} s after {how}.")
    report(f"Back after: {percentiles(waits)}\nTurns lost: {sum(lost_turns)}")


async def _come_back(guest: Guest, url: str, opened: AsyncExitStack) -> tuple[float, bool]:
    """Tries again as a page does. Returns when it was back, and whether it lost a turn."""
    backoff_ms, rest_ms, patience_ms = FIRST_RETRY_MS, 0, CONNECT_MS
    while True:
        await asyncio.sleep((rest_ms + backoff_ms * random.uniform(0.5, 1)) / 1000)
        backoff_ms, rest_ms = min(LONGEST_RETRY_MS, 2 * backoff_ms), 0
        try:
            # A socket that is given up on is closed, or it would count against its player's limit.
            async with asyncio.timeout(patience_ms / 1000), AsyncExitStack() as attempt:
                attempt.callback((socket := await guest.dial(url)).transport.abort)
                outcome = await _take_first_turn(socket)
                opened.push_async_exit(attempt.pop_all())
                return outcome
        except ConnectionClosed as closed:
            rest_ms = THROTTLED_RETRY_MS if closed.rcvd and closed.rcvd.code == THROTTLED else 0
        except (OSError, InvalidHandshake) as error:
            if isinstance(error, TimeoutError):
                patience_ms = min(LONGEST_CONNECT_MS, 2 * patience_ms)
            # A page asks whether the site is up, and that is load too.
            with suppress(OSError):
                _, writer = await asyncio.open_connection(*urlsplit(url).netloc.split(":"))
                writer.write(b"GET /healthz HTTP/1.0\r\n\r\n")
                writer.close()


async def _take_first_turn(socket: ClientConnection) -> tuple[float, bool]:
    while (state := await receive(socket))["type"] != "state":
        pass
    back_at, you = time.monotonic(), state["you"]
    if you is None:
        raise CommandError("A socket came back without its seat.")
    if state["move"] == 0 and state["turn"] == you:
        await send(socket, "draw", match=state["match"], move=0, index=0)
        while not state.get("move"):
            state = await receive(socket)
    return back_at, any(draw["auto"] and draw["by"] == you for draw in state["log"])
