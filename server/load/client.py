"""A table of guests, each with a cookie and a socket."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from ipaddress import IPv4Address
from typing import Any, NamedTuple

import msgspec
from django.core.management import CommandError
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

State = dict[str, Any]
PATIENCE_SECONDS = 60
_SEATED_AT_ONCE = 4
# The range that is set aside for benchmarks.
_FIRST_ADDRESS = IPv4Address("198.18.0.1")


class Guest(NamedTuple):
    path: str
    """Of the table that they sit at."""
    headers: dict[str, str]

    def dial(self, url: str) -> connect:
        return connect(
            f"ws{url.removeprefix('http')}/ws{self.path}",
            origin=Origin(url),
            additional_headers=self.headers,
            proxy=None,
            ping_interval=None,
        )


class LoadTable:
    def __init__(self, guests: list[Guest], sockets: list[ClientConnection]) -> None:
        self.guests, self.sockets = guests, sockets
        self.state: State = {"version": -1}

    async def send(self, seat: int, kind: str, **fields: object) -> None:
        await self.sockets[seat].send(msgspec.json.encode({"type": kind, **fields}), text=True)

    async def changed(self) -> State:
        """The next version of the state, once every seat has it."""
        wanted = self.state["version"] + 1
        async with asyncio.timeout(PATIENCE_SECONDS):
            for socket in self.sockets:
                while (frame := msgspec.json.decode(await socket.recv())).get(
                    "version", 0
                ) < wanted:
                    if frame["type"] == "error":
                        raise CommandError(f"The site refused a move: {frame['message']}")
                self.state = frame
        return self.state

    async def do(self, seat: int, kind: str, **fields: object) -> State:
        await self.send(seat, kind, **fields)
        return await self.changed()

    async def deal(self) -> None:
        while self.state["phase"] != "playing":
            await self.do(0, "start")


@asynccontextmanager
async def seated(
    url: str, tables: int, seats: int, form: str = "", *, proxied: bool = False
) -> AsyncIterator[list[LoadTable]]:
    """With `proxied`, each table says that it comes from an address of its own."""
    turnstile = asyncio.Semaphore(_SEATED_AT_ONCE)

    async def seat_one_table(sockets: AsyncExitStack, number: int) -> LoadTable:
        async with turnstile:
            proxy = {"X-Forwarded-For": str(_FIRST_ADDRESS + number)} if proxied else {}
            guests = [await asyncio.to_thread(_post_as_new_guest, url, proxy, "/rooms/", form)]
            for _ in range(seats - 1):
                join = f"{guests[0].path}join/"
                guests.append(await asyncio.to_thread(_post_as_new_guest, url, proxy, join, ""))
            table = LoadTable(
                guests, [await sockets.enter_async_context(guest.dial(url)) for guest in guests]
            )
            await table.changed()
            return table

    async with AsyncExitStack() as sockets:
        yield await asyncio.gather(*(seat_one_table(sockets, number) for number in range(tables)))


def percentiles(milliseconds: Sequence[float]) -> str:
    ranked = sorted(milliseconds)
    p50, p99 = (ranked[int(len(ranked) * share)] for share in (0.5, 0.99))
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {ranked[-1]:.0f} ms"


def _post_as_new_guest(url: str, proxy: dict[str, str], path: str, form: str) -> Guest:
    token = secrets.token_hex(16)
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
        **proxy,
    }
    connection = HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE_SECONDS)
    try:
        connection.request("POST", path, form, headers)
        reply = connection.getresponse()
    finally:
        connection.close()
    if reply.status != 302:
        raise CommandError(f"POST {path} gave {reply.status}. Is OLDMAID_RATE_LIMITS off?")
    cookies = SimpleCookie(
        "; ".join(c.split(";")[0] for c in reply.headers.get_all("Set-Cookie", []))
    )
    session = f"sessionid={cookies['sessionid'].value}"
    return Guest(reply.headers["Location"], {"Cookie": session, **proxy})
