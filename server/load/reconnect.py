"""A crowd in mid-match loses its sockets all at once. How soon is everyone back?"""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from urllib.parse import urlsplit

import msgspec
from django.core.management import CommandError
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import ClientConnection

from server.load.client import Guest, LoadTable, State, percentiles, seated
from server.load.site import Site

SETTINGS = {"OLDMAID_RATE_LIMITS": "on", "OLDMAID_TRUSTED_PROXIES": "1"}
"""For a site that is started for this. Each table comes from an address of its own."""
SEATS = 4
TURN_SECONDS = 15
LONGEST_SECONDS = 300

# As in static/js/table/connection.js.
CONNECT_MS = 10_000
FIRST_RETRY_MS = 300
LONGEST_RETRY_MS = 4000
THROTTLED_RETRY_MS = 10_000
THROTTLED = 4429

# Clocks are started over this long, so that turns run out all through the crowd's return.
_DEALING_SECONDS_A_TABLE = 0.012


class _Page:
    """One seat's browser."""

    def __init__(self, guest: Guest, url: str) -> None:
        self._guest, self._url = guest, url
        self.tries = 0
        self.back_at = 0.0
        self.lost_turn = False

    async def come_back(self) -> ClientConnection:
        rest_ms = 0
        for failures in count():
            backoff_ms = min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2**failures)
            await asyncio.sleep((rest_ms + backoff_ms * random.uniform(0.5, 1)) / 1000)
            self.tries, rest_ms = self.tries + 1, 0
            try:
                async with asyncio.timeout(CONNECT_MS / 1000):
                    return await self._connect()
            except ConnectionClosed as closed:
                throttled = closed.rcvd and closed.rcvd.code == THROTTLED
                rest_ms = THROTTLED_RETRY_MS if throttled else 0
            except (OSError, InvalidHandshake):
                await self._check_site()
        raise AssertionError("count() never ends")

    async def _connect(self) -> ClientConnection:
        socket = await self._guest.dial(self._url)
        try:
            state = await _next_state(socket)
            self.back_at = time.monotonic()
            await self._take_first_turn(socket, state)
        except BaseException:
            socket.transport.abort()
            raise
        return socket

    async def _take_first_turn(self, socket: ClientConnection, state: State) -> None:
        if state["you"] is None:
            raise CommandError("A socket came back without its seat.")
        if state["move"] == 0 and state["turn"] == state["you"]:
            draw = {"type": "draw", "match": state["match"], "move": 0, "index": 0}
            await socket.send(msgspec.json.encode(draw), text=True)
            while state["move"] == 0:
                state = await _next_state(socket)
        self.lost_turn = any(draw["auto"] and draw["by"] == state["you"] for draw in state["log"])

    async def _check_site(self) -> None:
        """A page asks whether the site is up, and that is load too."""
        site = urlsplit(self._url)
        with suppress(OSError):
            _, writer = await asyncio.open_connection(site.hostname, site.port)
            writer.write(f"GET /healthz HTTP/1.0\r\nHost: {site.netloc}\r\n\r\n".encode())
            writer.close()


async def run(site: Site, tables: int, report: Callable[[str], None]) -> None:
    form = f"turn_seconds={TURN_SECONDS}"
    async with seated(site.url, tables, SEATS, form, proxied=bool(site.crash)) as everyone:
        pause = min(_DEALING_SECONDS_A_TABLE, (TURN_SECONDS - 3) / tables)
        await asyncio.gather(*(_deal(table, n * pause) for n, table in enumerate(everyone)))
        url = site.url_after_crash or site.url
        pages = [_Page(guest, url) for table in everyone for guest in table.guests]
        lost_at = time.monotonic()
        async with asyncio.timeout(LONGEST_SECONDS):
            returning = asyncio.gather(*(page.come_back() for page in pages))
            await _cut_off(site, everyone)
            sockets = await returning
        for socket in sockets:
            socket.transport.abort()
    waits = [(page.back_at - lost_at) * 1000 for page in pages]
    how = "their process was killed" if site.crash else "they were cut off"
    report(f"{len(pages)} sockets were all back {max(waits) / 1000:.1f} s after {how}.")
    report(f"Back after: {percentiles(waits)}, in {sum(page.tries for page in pages)} tries")
    report(f"Turns lost: {sum(page.lost_turn for page in pages)}")


async def _deal(table: LoadTable, delay: float) -> None:
    await asyncio.sleep(delay)
    await table.deal()


async def _cut_off(site: Site, everyone: list[LoadTable]) -> None:
    if site.crash:
        await asyncio.to_thread(site.crash)
    else:
        for table in everyone:
            for socket in table.sockets:
                socket.transport.abort()


async def _next_state(socket: ClientConnection) -> State:
    while (frame := msgspec.json.decode(await socket.recv()))["type"] != "state":
        pass
    return dict(frame)
