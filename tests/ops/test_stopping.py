"""Requests that are cut short, by their sender or by SIGTERM, leave nothing hanging."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.support.site import Site
from tests.support.waiting import eventually

pytestmark = [pytest.mark.cluster, pytest.mark.drill]
POLLERS = 8
# It has 12, and the site's own tasks may hold some.
MOST_OF_THE_POOL = 7
# By default, Daphne cancels a request ten seconds after its client has gone.
LONGER_THAN_DAPHNE_WAITS = 15


@pytest.mark.parametrize("path", ["/t/{code}.json", "/t/{code}/", "/healthz"])
def test_sigterm_stops_a_site_that_programs_are_polling(own_site, path):
    site = own_site()
    path = path.format(code=site.visitor().open_room("/tournaments/"))
    answered = threading.Barrier(POLLERS + 1)

    def poll(visitor):
        visitor.get(path)
        answered.wait()
        with suppress(httpx.TransportError):
            while True:
                visitor.get(path)

    with ThreadPoolExecutor(POLLERS) as pollers:
        for _ in range(POLLERS):
            pollers.submit(poll, site.visitor())
        answered.wait()
        site.visitor().get(path)
        try:
            assert site.stop() == 0
        finally:
            site.kill()
    assert "Traceback" not in site.output


SLOW_SITE = """
import time
from django.db import connection
from django.http import HttpResponse
from django.urls import path
from config.settings import *

def slow(request):
    connection.ensure_connection()
    print("A slow page has begun.", flush=True)
    time.sleep({seconds})
    print("A slow page has ended.", flush=True)
    return HttpResponse()

ROOT_URLCONF = "slow_urls"
"""
SLOW_URLS = """
from config.urls import *
from slow_site import slow
urlpatterns.append(path("slow", slow))
"""


def abandon_slow_pages(site):
    """Hangs up once each of them holds a connection."""
    begun = site.output.count("A slow page has begun.") + MOST_OF_THE_POOL
    with ExitStack() as clients:
        for _ in range(MOST_OF_THE_POOL):
            client = clients.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            client.sendall(b"GET /slow HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        eventually(lambda: site.output.count("A slow page has begun.") == begun)


def test_slow_pages_that_are_abandoned_give_their_connections_back(postgres, data_folder, tmp_path):
    (tmp_path / "slow_site.py").write_text(SLOW_SITE.format(seconds=LONGER_THAN_DAPHNE_WAITS))
    (tmp_path / "slow_urls.py").write_text(SLOW_URLS)
    database = postgres.new_database()
    settings = {"DJANGO_SETTINGS_MODULE": "slow_site", "PYTHONPATH": tmp_path}
    with Site(OLDMAID_DATA_DIR=data_folder(), DATABASE_URL=database, **settings) as site:
        eventually(site.is_healthy)
        abandon_slow_pages(site)
        eventually(lambda: site.output.count("A slow page has ended.") == MOST_OF_THE_POOL)
        eventually(site.is_healthy)
        # Had the first lot kept their connections, there would be too few left for these.
        abandon_slow_pages(site)
        site.kill()
