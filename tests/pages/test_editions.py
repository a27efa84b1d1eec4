"""What is asked for again, and what is refused, once the site has been upgraded."""

import re
from unittest.mock import AsyncMock

import pytest
from asgiref.sync import async_to_sync
from websockets.exceptions import ConnectionClosed

from server.editions import CurrentPagesOnly

A_BROWSERS = {"User-Agent": "Mozilla/5.0 (iPhone)", "Pragma": "no-cache"}
KEPT = {"private", "max-age=31536000", "immutable"}


def edition_of(visitor):
    return re.search(r'data-edition="(\w+)"', visitor.get("/").text)[1]


@pytest.mark.parametrize(
    ("headers", "query", "welcome"),
    [
        (A_BROWSERS, "?edition={current}", True),
        (A_BROWSERS, "?edition=0123456789ab", False),
        (A_BROWSERS, "", False),
        ({}, "", True),
        ({"User-Agent": A_BROWSERS["User-Agent"]}, "", True),
    ],
    ids=["today's page", "an older page", "a page of 1.0.0", "a program", "one in disguise"],
)
def test_only_an_older_page_is_told_to_reload(site, headers, query, welcome):
    visitor = site.visitor(headers=headers)
    socket = visitor.dial(visitor.open_room(), query=query.format(current=edition_of(visitor)))
    if welcome:
        assert socket.next("state")["you"] == 0
    else:
        with pytest.raises(ConnectionClosed) as closed:
            socket.read()
        assert closed.value.rcvd.code == 4410


def test_a_site_whose_files_have_no_hashes_lets_its_own_pages_in():
    headers = [(name.lower().encode(), value.encode()) for name, value in A_BROWSERS.items()]
    scope = {"type": "websocket", "query_string": b"edition=", "headers": headers}
    async_to_sync(CurrentPagesOnly(site := AsyncMock()).__call__)(scope, AsyncMock(), AsyncMock())
    site.assert_awaited_once()


def test_an_older_pages_request_changes_nothing(site):
    visitor = site.visitor()
    edition = edition_of(visitor)
    visitor.http.headers["X-Edition"] = "0123456789ab"
    assert visitor.post("/rooms/").status_code == 412
    assert "sessionid" not in visitor.http.cookies
    visitor.http.headers["X-Edition"] = edition
    assert visitor.post("/rooms/").status_code == 302


def versioned_on(page):
    return set(re.findall(r'"(/[^"]+\?v=\w+)"', page.text))


@pytest.mark.django_db
def test_the_manifest_the_worker_and_a_qr_code_are_kept_for_good(client):
    addresses = versioned_on(client.post("/rooms/", follow=True))
    assert len(addresses) == 3
    for address in addresses:
        reply = client.get(address)
        assert set(reply["Cache-Control"].split(", ")) == KEPT
        assert "Cookie" not in reply.get("Vary", "")
        assert "no-cache" in client.get(f"{address}0")["Cache-Control"]


@pytest.mark.django_db
def test_each_has_a_new_address_when_it_would_differ(client, settings):
    table = client.post("/rooms/").url
    before = versioned_on(client.get(table))

    def changed(**request):
        now = versioned_on(client.get(table, **request))
        return {each.partition("?")[0].split("/")[-1] for each in now - before}

    of_the_app = {"manifest.webmanifest", "service-worker.js"}
    assert changed(headers={"Accept-Language": "pl"}) == of_the_app
    assert changed(secure=True) == {"qr.svg"}
    settings.OLDMAID_SITE_NAME = "Tea Club"
    assert changed() == of_the_app
