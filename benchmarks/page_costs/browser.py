"""A client light enough that 200 of them leave the cores to the site."""

import asyncio
from contextlib import AbstractAsyncContextManager
from typing import Self
from urllib.parse import urlencode

from benchmarks.peer.processes import LOOPBACK


class Browser(AbstractAsyncContextManager["Browser"]):
    """Keeps one connection and its cookies, and takes gzip. Raises on an unexpected status."""

    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self._port, self._cookies = port, dict(cookies or {})

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection(LOOPBACK, self._port)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._writer.close()

    async def get(self, path: str) -> None:
        await self._ask("GET", path, "", expected=200)

    async def post(self, path: str, **fields: str) -> str:
        """Returns where it is sent next."""
        form = urlencode(fields | {"csrfmiddlewaretoken": self._cookies["csrftoken"]})
        return (await self._ask("POST", path, form, expected=302))["location"]

    async def _ask(self, method: str, path: str, form: str, expected: int) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        self._writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}:{self._port}\r\nCookie: {cookies}\r\n"
            "Accept-Encoding: gzip, deflate, br\r\nAccept-Language: en-GB,en;q=0.9\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(form)}\r\n\r\n{form}".encode()
        )
        status, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().splitlines()
        if int(status.split()[1]) != expected:
            raise RuntimeError(f"{method} {path} gave {status}")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                key, _, kept = value.partition(";")[0].partition("=")
                self._cookies[key] = kept
        await self._reader.readexactly(int(headers["content-length"]))
        return headers
