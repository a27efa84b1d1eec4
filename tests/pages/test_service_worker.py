import json
import re

import pytest

pytestmark = pytest.mark.django_db


def told_to_the_worker(reply):
    return json.loads(re.search(r"site = (.*);", reply.text)[1])


def test_the_worker_and_its_page_are_the_same_for_everyone_who_shares_a_language(client):
    def read():
        return [client.get(path).text for path in ("/service-worker.js", "/offline/")]

    for_a_stranger = read()
    client.post("/rooms/", {"name": "Wilhelmina"})
    assert read() == for_a_stranger


def test_fetching_them_leaves_a_message_for_the_next_page(client):
    client.post("/rooms/")
    client.post("/accounts/devices/sign-out/")
    client.get("/service-worker.js")
    client.get("/offline/")
    assert 'class="messages"' in client.get("/").text


def test_a_browser_is_given_a_new_worker_only_when_its_page_has_changed(client, settings):
    first = client.get("/service-worker.js")
    assert set(first["Cache-Control"].split(", ")) == {"private", "no-cache"}
    known = {"If-None-Match": first["ETag"]}
    assert client.get("/service-worker.js", headers=known).status_code == 304

    in_polish = client.get("/service-worker.js", headers=known | {"Accept-Language": "pl"})
    settings.OLDMAID_SITE_NAME = "Tea Club"
    renamed = client.get("/service-worker.js", headers=known)

    told = [told_to_the_worker(each) for each in (first, in_polish, renamed)]
    assert [len({each[field] for each in told}) for field in ("version", "cache")] == [3, 1]
