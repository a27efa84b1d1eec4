"""Proxies, monitors and containers know the site by other addresses. Each works, or is explained.

Every request here goes to loopback, and only names another host.
"""

import pytest
from asgiref.sync import async_to_sync
from django.http.request import validate_host
from django.test import Client
from websockets.exceptions import InvalidStatus

from config import environment
from core import hints
from games.live.routing import sockets_for
from server.proxies import TrustedProxies
from tests.support.waiting import eventually

PROXY = "127.0.0.1"


@pytest.fixture(autouse=True)
def _nothing_said_yet(monkeypatch):
    monkeypatch.setattr(hints, "_quiet_until", {})


def through_proxies(kind="http", **headers):
    """The address and the scheme that the site takes a request to have."""
    seen = {}

    async def site(scope, receive, send):
        seen.update(scope)

    sent = [(f"x-forwarded-{n.strip('_')}".encode(), v.encode()) for n, v in headers.items()]
    scope = {"type": kind, "scheme": "plain", "client": (PROXY, 1), "headers": sent}
    async_to_sync(TrustedProxies(site))(scope, None, None)
    return seen["client"][0], seen["scheme"]


@pytest.mark.parametrize(
    ("header", "proxies", "visitor"),
    [
        ("203.0.113.9", 1, "203.0.113.9"),
        ("203.0.113.9:51234", 1, "203.0.113.9"),
        ("2001:db8::1:443", 1, "2001:db8::1:443"),
        ("[2001:db8::1]", 1, "2001:db8::1"),
        ("[2001:db8::1]:51234", 1, "2001:db8::1"),
        ("198.51.100.1:1, 203.0.113.9:2,[2001:db8::1]:3", 2, "203.0.113.9"),
    ],
)
def test_a_forwarded_address_may_have_a_port(settings, caplog, header, proxies, visitor):
    settings.OLDMAID_TRUSTED_PROXIES = proxies
    assert through_proxies(for_=header)[0] == visitor
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("proxies", "headers"),
    [
        (0, {"for_": "203.0.113.9"}),
        (2, {"for_": "203.0.113.9"}),
        (1, {"for_": "unknown"}),
        (1, {"for_": "203.0.113.9:port"}),
        (1, {"proto": "https"}),
    ],
)
def test_the_log_says_when_visitors_share_the_proxys_address(settings, caplog, proxies, headers):
    settings.OLDMAID_TRUSTED_PROXIES = proxies
    assert through_proxies(**headers)[0] == PROXY
    assert ["OLDMAID_TRUSTED_PROXIES" in line for line in caplog.messages] == [True]


@pytest.mark.parametrize("proto", ["https", "HTTPS", "wss"])
def test_each_way_of_saying_that_a_socket_came_over_tls(settings, proto):
    settings.OLDMAID_TRUSTED_PROXIES = 1
    assert through_proxies("websocket", for_="203.0.113.9", proto=proto)[1] == "wss"


def test_the_log_explains_an_endless_redirect_and_is_silent_for_a_monitor(settings, caplog):
    settings.OLDMAID_TRUSTED_PROXIES, settings.SECURE_SSL_REDIRECT = 1, True
    through_proxies()
    through_proxies(for_="203.0.113.9", proto="http")
    assert caplog.messages == []
    through_proxies(for_="203.0.113.9")
    assert ["X-Forwarded-Proto" in line for line in caplog.messages] == [True]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("origin", "advice"),
    [("https://cards.example", "OLDMAID_PUBLIC_URL"), ("null", "Referrer-Policy")],
)
def test_a_form_from_an_unknown_address_is_not_called_stale(caplog, origin, advice):
    reply = Client(enforce_csrf_checks=True).post("/rooms/", headers={"Origin": origin})
    assert (reply.status_code, "stale" in reply.text) == (403, False)
    assert "its log says which setting to change" in reply.text
    assert [advice in line for line in caplog.messages] == [True]


@pytest.mark.django_db
def test_a_stale_form_is_no_fault_of_the_set_up(caplog):
    reply = Client(enforce_csrf_checks=True).post(
        "/rooms/", headers={"Origin": "http://testserver"}
    )
    assert ("gone stale" in reply.text, caplog.messages) == (True, [])


def test_a_socket_for_an_unknown_host_is_explained(caplog):
    sent = []

    async def receive():
        return {"type": "websocket.connect"}

    async def send(message):
        sent.append(message["type"])

    headers = [(b"host", b"cards.example"), (b"origin", b"http://cards.example")]
    async_to_sync(sockets_for())({"type": "websocket", "headers": headers}, receive, send)
    assert sent == ["websocket.close"]
    assert ["ALLOWED_HOSTS" in line for line in caplog.messages] == [True]


def test_strangers_cannot_fill_the_log(caplog, monkeypatch):
    for now in (0, 1, hints.QUIET_SECONDS - 1, hints.QUIET_SECONDS):
        with monkeypatch.context() as patch:
            patch.setattr(hints.time, "monotonic", lambda now=now: now)
            hints.unknown_host(f"{now}\n" + "x" * 9000)
    assert [line.partition("\\n")[0][-3:] for line in caplog.messages] == [" '0", "'60"]
    assert all(len(line) < 300 and "\n" not in line for line in caplog.messages)


@pytest.mark.parametrize(
    ("variables", "allowed", "refused"),
    [
        ({}, ["192.168.1.20", "10.0.0.0", "pi.local"], ["192.168.1.20.example", "local.example"]),
        ({"ALLOWED_HOSTS": "cards.example"}, ["cards.example"], ["192.0.2.1", "127.0.0.1"]),
        ({"OLDMAID_PUBLIC_URL": "https://a.example"}, ["a.example", "127.0.0.1"], ["pi.local"]),
        ({"OLDMAID_PUBLIC_URL": "http://[2001:db8::1]:8000"}, ["[2001:db8::1]"], ["pi.local"]),
    ],
)
def test_which_hosts_are_allowed(monkeypatch, variables, allowed, refused):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    patterns = environment.allowed_hosts()
    assert [host for host in allowed + refused if validate_host(host, patterns)] == allowed


@pytest.mark.django_db
def test_metrics_without_a_token_is_missing_at_any_address(client):
    assert client.get("/metrics", headers={"Host": "web1:8000"}).status_code == 404


def test_a_real_site_with_one_allowed_host_and_no_public_url(own_site):
    site = own_site(ALLOWED_HOSTS="cards.example", OLDMAID_METRICS_TOKEN="token")
    eventually(site.is_healthy)
    assert site.metrics()["oldmaid_sockets"] == 0
    printed = len(site.output)

    assert site.visitor().get("/").status_code == 400
    behind_a_proxy = {"Host": "cards.example", "Origin": "https://cards.example"}
    assert site.visitor().http.post("/rooms/", headers=behind_a_proxy).status_code == 403

    host, form = site.output[printed:].splitlines()
    assert all(part in host for part in (f"'127.0.0.1:{site.port}'", "ALLOWED_HOSTS"))
    assert all(part in form for part in ("'https://cards.example'", "OLDMAID_PUBLIC_URL"))


def test_a_real_socket_behind_a_proxy_with_no_public_url(own_site):
    visitor = (site := own_site()).visitor()
    with pytest.raises(InvalidStatus, match="403"):
        visitor.dial(visitor.open_room(), origin="https://cards.example")
    assert "'https://cards.example'. If that is this site, set OLDMAID_PUBLIC_URL" in site.output
