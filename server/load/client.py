"""A table of guests, each with a cookie and a socket."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from ipaddress import IPv4Address
from typing import Any, NamedTuple

import msgspec
from django.core.management import CommandError
from websockets.asyncio.client import ClientConnection, connect

State = dict[str, Any]
PATIENCE_SECONDS = 60
_SEATED_AT_ONCE = 4
# The range that is set aside for benchmarks.
_FIRST_ADDRESS = IPv4Address("198.18.0.1")
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Guest(NamedTuple):
    table_path: str
    headers: dict[str, str]

    def dial(self, url: str) -> connect:
        return connect(
            f"{url.replace('http', 'ws', 1)}/ws{self.table_path}",
            additional_headers={"Origin": url, **self.headers},
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        )


@dataclass
class LoadTable:
    guests: list[Guest]
    sockets: list[ClientConnection]
    state: State = field(default_factory=lambda: {"version": -1})

    async def changed(self) -> State:
        """The next version of the state, once every seat has it."""
        wanted = self.state["version"] + 1
        async with asyncio.timeout(PATIENCE_SECONDS):
            for socket in self.sockets:
                while (frame := await receive(socket)).get("version", 0) < wanted:
                    if frame["type"] == "error":
                        raise CommandError(f"The site refused a move: {frame['message']}")
                self.state = frame
        return self.state

    async def do(self, seat: int, kind: str, **fields: object) -> State:
        await send(self.sockets[seat], kind, **fields)
        return await self.changed()

    async def deal(self) -> None:
        while self.state["phase"] != "playing":
            await self.do(0, "start")


async def send(socket: ClientConnection, kind: str, **fields: object) -> None:
    await socket.send(msgspec.json.encode({"type": kind, **fields}), text=True)


async def receive(socket: ClientConnection) -> State:
    return msgspec.json.decode(await socket.recv(), type=State)


@asynccontextmanager
async def seated(
    url: str, tables: int, seats: int, form: str = "", *, proxied: bool = False
) -> AsyncIterator[list[LoadTable]]:
    """With `proxied`, each table says that it comes from an address of its own."""
    turnstile = asyncio.Semaphore(_SEATED_AT_ONCE)

    async def seat_one_table(number: int) -> LoadTable:
        proxy = {"X-Forwarded-For": str(_FIRST_ADDRESS + number)} if proxied else {}
        async with turnstile:
            host = await asyncio.to_thread(_post_as_new_guest, url, proxy, "/rooms/", form)
            join = (_post_as_new_guest, url, proxy, f"{host.table_path}join/", "")
            guests = [host, *[await asyncio.to_thread(*join) for _ in range(seats - 1)]]
            sockets = [await opened.enter_async_context(guest.dial(url)) for guest in guests]
            await (table := LoadTable(guests, sockets)).changed()
        return table

    async with AsyncExitStack() as opened:
        yield await asyncio.gather(*map(seat_one_table, range(tables)))


def percentiles(milliseconds: Sequence[float]) -> str:
    ranked = sorted(milliseconds)
    p50, p99 = (ranked[int(len(ranked) * share)] for share in (0.5, 0.99))
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {ranked[-1]:.0f} ms"


def _post_as_new_guest(url: str, proxy: dict[str, str], path: str, form: str) -> Guest:
    token = secrets.token_hex(16)
    csrf = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE_SECONDS)) as site:
        site.request("POST", path, form, _FORM | proxy | csrf)
        reply = site.getresponse()
    if reply.status != 302 or not (session := re.search(r"sessionid=\w+", str(reply.headers))):
        raise CommandError(f"POST {path} gave {reply.status}. Is OLDMAID_RATE_LIMITS off?")
    return Guest(reply.headers["Location"], {"Cookie": session[0], **proxy})
