"""The file that gives the scripts their words."""

import re

import pytest

from games.wording.browser import script_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def address(client):
    page = client.post("/rooms/", follow=True).text
    return re.search(r'<script defer src="(/words/[^"]+)"', page)[1]


def test_a_browser_keeps_the_words_for_good(client, address):
    reply = client.get(address)
    assert re.fullmatch(r"/words/en-gb\.[0-9a-f]{12}\.js", address)
    assert reply["Content-Type"] == "text/javascript; charset=utf-8"
    assert reply["Cache-Control"] == "private, max-age=31536000, immutable"
    assert '"inSentence": "the 7 of hearts"' in reply.text


def test_words_of_another_version_are_not_found(client):
    assert client.get("/words/en-gb.000000000000.js").status_code == 404


def test_the_words_leave_out_those_of_the_admin():
    """Django ships the admin's in German, so they are there to be taken by mistake."""
    source = script_for("de").source.decode()
    assert "django.gettext =" in source
    assert "Available %s" not in source


def test_a_language_that_the_site_lacks_is_not_found(client):
    assert client.get("/words/tlh.000000000000.js").status_code == 404
