"""A long download from a real server, which keeps pace with whoever reads it."""

import asyncio
import json
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPChannel

from server.daphne import pacing
from tests.support.environment import ON_POSTGRES
from tests.support.site import Site
from tests.support.visitor import play_out, start
from tests.support.waiting import PATIENCE

JSON = "/accounts/data.json"
MORE_THAN_THE_SYSTEM_BUFFERS = 10_000_000
MORE_THAN_THE_POOL = 13
# In batches, because PostgreSQL ends a transaction that waits 10 s for its next statement.
COPY_MATCH = """
from uuid import uuid4
from games.models import Match, Participant
match = Match.objects.get(public_id="{id}")
columns = "seat", "player_id", "bot", "lost", "finished_at", "local_date"
seats = list(match.participants.values(*columns))
fields = Match.objects.values().get(pk=match.pk) | {changes}
copies = [Match(**fields | dict(id=None, public_id=uuid4())) for _ in range({copies})]
Match.objects.bulk_create(copies, batch_size=100)
copied_seats = [Participant(match=copy, **seat) for copy in copies for seat in seats]
Participant.objects.bulk_create(copied_seats, batch_size=100)
"""


@pytest.fixture(scope="module")
def site(site_settings):
    with Site(**site_settings()) as site:
        yield site


def play_a_match(visitor):
    table = visitor.connect(visitor.open_room(name="Ana", bluff="on"))
    for _ in range(3):
        table.do("add_bot")
    start([table])
    return visitor.get(f"/matches/{play_out([table])['match']}.json")


def copy(site, reply, copies, **changes):
    script = COPY_MATCH.format(id=reply.json()["id"], copies=copies, changes=changes)
    assert (result := site.run("shell", "-c", script)).returncode == 0, result.stderr


def slow_line(visitor):
    small_buffer = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)]
    return httpx.Client(
        base_url=visitor.url,
        cookies=visitor.http.cookies,
        headers={"Accept-Encoding": "identity"},
        transport=httpx.HTTPTransport(socket_options=small_buffer),
        timeout=PATIENCE,
    )


@pytest.mark.drill
def test_a_download_waits_for_its_reader_and_holds_no_connection_meanwhile(site):
    ana = site.visitor()
    record = play_a_match(ana)
    copies = MORE_THAN_THE_SYSTEM_BUFFERS // len(record.content)
    copy(site, record, copies)

    with slow_line(ana) as line, ExitStack() as downloads:
        stalled, *_ = [
            downloads.enter_context(line.stream("GET", JSON))
            for _ in range(MORE_THAN_THE_POOL if ON_POSTGRES else 1)
        ]
        brisk = ana.get(JSON)
        ana.open_room(name="Renamed")
        matches = json.loads(stalled.read())["matches"]

    assert brisk.headers["Content-Encoding"] == "gzip"
    assert len(brisk.json()["matches"]) == len(matches) == 1 + copies
    assert [matches[end]["seats"][0]["name"] for end in (0, -1)] == ["Ana", "Renamed"]
    assert site.is_healthy()
    assert "Traceback" not in site.output


def test_asking_for_the_headers_alone_leaves_no_body_on_the_line(site):
    ana = site.visitor()
    ana.open_room()
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE) as line:
        line.sendall(
            f"HEAD {JSON} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Cookie: sessionid={ana.http.cookies['sessionid']}\r\n\r\n".encode()
        )
        with line.makefile("rb") as reply:
            headers, _, body = reply.read().partition(b"\r\n\r\n")
    assert (headers.split()[1], body) == (b"200", b"")


def test_a_download_that_fails_half_way_is_not_passed_off_as_whole(own_site):
    site = own_site()
    ana = site.visitor()
    copy(site, play_a_match(ana), 1, record={})
    with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
        ana.get(JSON)


@pytest.mark.parametrize("reads_again", [True, False])
def test_only_a_client_that_reads_nothing_for_too_long_is_dropped(monkeypatch, reads_again):
    monkeypatch.setattr(pacing, "LONGEST_WAIT_SECONDS", PATIENCE if reads_again else 0)
    channel, transport = HTTPChannel(), StringTransport()
    channel.makeConnection(transport)

    async def fill_the_buffer():
        async with pacing.paced(SimpleNamespace(channel=channel)):
            transport.producer.pauseProducing()
            if reads_again:
                asyncio.get_running_loop().call_soon(transport.producer.resumeProducing)

    asyncio.run(fill_the_buffer())
    assert transport.disconnected != reads_again
