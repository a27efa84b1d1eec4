"""Any page may renew the session's cookie, so a proxy must keep none for other visitors."""

from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "lifetime"),
    [
        ("/favicon.ico", "max-age=86400"),
        ("/apple-touch-icon.png", "max-age=86400"),
        ("/robots.txt", "max-age=86400"),
        ("/manifest.webmanifest", "no-cache"),
    ],
)
def test_a_file_that_renews_the_cookie_is_private(client, time_machine, path, lifetime):
    client.post("/rooms/")
    time_machine.move_to(timezone.now() + timedelta(days=1))
    reply = client.get(path)
    assert "sessionid" in reply.cookies
    assert set(reply["Cache-Control"].split(", ")) == {"private", lifetime}
