"""What a request's headers may and may not shape."""

import re

import pytest

from tests.accounts.support import link_in, sign_in, sign_up
from tests.support.matches import account
from tests.support.waiting import eventually

ELSEWHERE = {"Daphne-Root-Path": "/.//elsewhere.invalid", "X-Forwarded-Host": "elsewhere.invalid"}


def test_a_real_servers_links_and_redirects_ignore_them(site):
    visitor = site.visitor(headers=ELSEWHERE)
    assert "elsewhere" not in visitor.get("/").text
    assert re.fullmatch(r"/r/\w+/", visitor.post("/rooms/").headers["location"])
    assert visitor.connect(visitor.open_room()).state["you"] == 0
    printed = len(site.output)
    visitor.sign_up("mailed_to", email="mailed_to@mail.example")
    eventually(lambda: f"{site.url}/accounts/confirm-email/" in site.output[printed:])
    assert "elsewhere" not in site.output[printed:]


@pytest.mark.django_db
@pytest.mark.parametrize("public_url", ["", "https://oldmaid.example"])
def test_the_host_header_shapes_no_mailed_link(client, mailoutbox, settings, public_url):
    settings.ALLOWED_HOSTS, settings.OLDMAID_PUBLIC_URL = ["*"], public_url
    client.defaults["HTTP_HOST"] = "elsewhere.invalid"
    sign_up(client, "ana", email="ana@mail.example")
    client.post(link_in(mailoutbox[0].body))
    client.post("/accounts/password/reset/", {"email": "ana@mail.example"})
    origins = [link_in(letter.body).partition("/accounts/")[0] for letter in mailoutbox]
    assert origins == [public_url or "http://testserver"] * 2


@pytest.mark.django_db
def test_the_host_header_makes_no_redirect_safe(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    client.defaults["HTTP_HOST"] = "elsewhere.invalid"
    account("ana")
    assert sign_in(client, "ana", path="/accounts/login/?next=//elsewhere.invalid/").url == "/"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "public_url", "sockets"),
    [
        ("192.168.1.9:8000", "", " ws://192.168.1.9:8000"),
        ("[::1]:8000", "", ""),
        ("refused.invalid", "https://oldmaid.example", " wss://oldmaid.example"),
    ],
)
def test_the_policy_names_the_socket(client, settings, host, public_url, sockets):
    settings.ALLOWED_HOSTS, settings.OLDMAID_PUBLIC_URL = ["192.168.1.9", "[::1]"], public_url
    policy = client.get("/", headers={"Host": host})["Content-Security-Policy"]
    assert f"connect-src 'self'{sockets}" in policy.split("; ")
