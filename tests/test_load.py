"""The load command works. What it measures is for benchmarks, and is not judged here."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.server import serve

from server.load import reconnect
from server.load.client import Guest, send
from tests.support.site import ROOT, oldmaid
from tests.support.waiting import PATIENCE


@pytest.mark.drill
def test_it_plays_matches_on_a_site_of_its_own_and_reports_memory(tmp_path):
    ran = oldmaid("load", "play", "--tables", 2, "--seconds", 1, OLDMAID_DATA_DIR=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert len(re.findall(r"moves/s.* MB", ran.stdout)) == 10
    assert re.search(r" [1-9]\d* moves/s", ran.stdout)
    assert not (tmp_path / "oldmaid.sqlite3").exists()


@pytest.mark.drill
def test_it_kills_its_site_and_times_the_sockets_return(tmp_path):
    ran = oldmaid("load", "reconnect", "--tables", 3, OLDMAID_DATA_DIR=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert re.search(
        r"12 sockets were all back [\d.]+ s after their process was killed", ran.stdout
    )
    assert "Turns lost: 0" in ran.stdout


@pytest.mark.drill
def test_a_site_that_it_did_not_start_only_has_its_sockets_cut(site):
    ran = site.run("load", "reconnect", "--tables", 2, "--url", site.url)
    assert re.search(r"8 sockets were all back [\d.]+ s after they were cut off", ran.stdout)
    assert site.is_healthy()


@pytest.mark.parametrize(
    "name",
    [
        *("CONNECT_MS", "LONGEST_CONNECT_MS", "FIRST_RETRY_MS", "LONGEST_RETRY_MS"),
        *("THROTTLED", "THROTTLED_RETRY_MS"),
    ],
)
def test_its_sockets_try_again_as_a_page_does(name):
    page = (ROOT / "static/js/table/connection.js").read_text()
    assert int(re.search(rf"const {name} = ([\d_]+);", page)[1]) == getattr(reconnect, name)


def test_a_socket_that_it_gives_up_on_is_closed(monkeypatch):
    monkeypatch.setattr(reconnect, "CONNECT_MS", 200)

    async def come_back_to_a_slow_site():
        one_has_closed = asyncio.Event()

        async def answer(socket):
            if one_has_closed.is_set():
                await send(socket, "state", you=0, move=1, log=[])
            await socket.wait_closed()
            one_has_closed.set()

        async with serve(answer, "127.0.0.1", 0) as site, AsyncExitStack() as opened:
            url = f"http://127.0.0.1:{site.sockets[0].getsockname()[1]}"
            returning = reconnect._come_back(Guest("/r/BCDFGH/", {}), url, opened)
            return await asyncio.wait_for(returning, PATIENCE)

    _, lost_a_turn = asyncio.run(come_back_to_a_slow_site())
    assert not lost_a_turn


@pytest.mark.drill
def test_it_loads_nothing_beyond_this_machine(tmp_path):
    ran = oldmaid("load", "play", "--url", "not-an-address", OLDMAID_DATA_DIR=tmp_path)
    assert (ran.returncode, "on this machine" in ran.stderr) == (2, True)
