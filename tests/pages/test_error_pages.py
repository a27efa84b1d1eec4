from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.template.loader import render_to_string
from django.test import Client
from django.utils.functional import SimpleLazyObject

from games.services import rooms
from server.outages import server_error

pytestmark = pytest.mark.django_db


def test_a_missing_page_offers_to_take_a_code(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert 'action="/join/"' in response.text


def test_an_unknown_code_is_handed_back_for_correcting(client):
    response = client.get("/r/ABCDEF/")
    assert response.status_code == 404
    assert 'value="ABCDEF"' in response.text


def test_an_expired_table_offers_a_new_one(client):
    link = client.post("/rooms/").url
    rooms.close(link.split("/")[2])
    response = client.get(link)
    assert response.status_code == 410
    assert "Start a new table" in response.text


def test_a_stale_form_says_to_reload():
    response = Client(enforce_csrf_checks=True).post("/rooms/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_request_for_another_host_gets_the_designed_page(client):
    response = client.get("/", headers={"Host": "elsewhere.invalid"})
    assert response.status_code == 400
    assert "We couldn’t make that out" in response.text


def test_a_crash_gets_the_designed_page():
    with patch("games.services.finder.open_tables", side_effect=RuntimeError("private detail")):
        response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "We’ve dropped the cards" in response.text
    assert "private detail" not in response.text


@pytest.mark.parametrize("template", ["400.html", "500.html", "503.html"])
def test_a_fault_page_never_asks_who_is_signed_in(rf, template):
    request = rf.get("/")
    request.user = SimpleLazyObject(lambda: pytest.fail("The database may be down."))
    assert "Go to the home page" in render_to_string(template, request=request)


@pytest.mark.parametrize(
    ("path", "said"), [("/r/BCDFGH/", True), ("/r/BCDFGH/join/", False), ("/t/BCDFGH/", False)]
)
def test_an_outage_speaks_of_a_seat_only_at_a_table(rf, path, said):
    try:
        raise OperationalError
    except OperationalError:
        response = server_error(rf.get(path))
    assert (response.status_code, "cards are saved" in response.text) == (503, said)


@pytest.mark.parametrize(("template", "key"), [("403.html", "exception"), ("429.html", "message")])
def test_a_refusal_gives_its_reason_as_text(template, key):
    assert "Not &lt;b&gt;now" in render_to_string(template, {key: "Not <b>now"})
