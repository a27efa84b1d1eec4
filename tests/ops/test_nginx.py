"""The documented HTTPS set-up, through a real nginx."""

import re
import secrets
import socket

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.manual import follow
from tests.support.nginx import Nginx
from tests.support.site import Site
from tests.support.visitor import Visitor, play_out, start

pytestmark = [pytest.mark.cluster, pytest.mark.drill]


@pytest.fixture(scope="module")
def nginx(site_settings, tmp_path_factory):
    """Of its two web processes, the first is down."""
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    settings = site_settings(OLDMAID_PUBLIC_URL=nginx.url, OLDMAID_TRUSTED_PROXIES=1)
    with socket.socket() as deaf, Site(**settings) as nginx.site:
        deaf.bind(("127.0.0.1", 0))
        with nginx.in_front_of(deaf.getsockname()[1], nginx.site.port):
            yield nginx


@pytest.fixture
def visitor(nginx):
    with Visitor(nginx.url, verify=nginx.trust) as visitor:
        yield visitor


def test_the_deployment_checks_are_clean(tmp_path):
    follow("HTTPS", tmp_path, OLDMAID_DATA_DIR=tmp_path, SECRET_KEY=secrets.token_urlsafe(50))


def test_a_match_is_played_over_tls(nginx, visitor):
    code = visitor.open_room()
    with Visitor(nginx.url, verify=nginx.trust) as friend:
        friend.join(code)
        sockets = [each.connect(code, ssl=nginx.trust) for each in (visitor, friend)]
        start(sockets)
        ended = play_out(sockets)
    assert visitor.get(f"/matches/{ended['match']}.json").json()["result"]["reason"] == "old_maid"
    assert f"{nginx.url}/r/{code}/" in visitor.get(f"/r/{code}/").text


def test_browsers_are_held_to_https(nginx, visitor):
    visitor.open_room()
    assert {cookie.name: cookie.secure for cookie in visitor.http.cookies.jar} == {
        "browser": True,
        "csrftoken": True,
        "sessionid": True,
    }
    assert "max-age=31536000" in visitor.get("/").headers["strict-transport-security"]
    plain = visitor.get(f"http://127.0.0.1:{nginx.plain_port}/rules/")
    assert (plain.status_code, plain.headers["location"]) == (301, "https://127.0.0.1/rules/")


def test_only_monitors_may_use_plain_http_behind_the_proxy(nginx):
    direct = nginx.site.visitor()
    sent_on = direct.get("/")
    assert (sent_on.status_code, sent_on.headers["location"]) == (301, f"{nginx.url}/")
    assert direct.get("/healthz").status_code == 200


def test_static_files_arrive_compressed_and_cached(visitor):
    stylesheet = visitor.get(re.search(r'"(/static/[^"]+\.css)"', visitor.get("/").text)[1])
    assert stylesheet.headers["content-encoding"] in ("br", "gzip")
    assert "immutable" in stylesheet.headers["cache-control"]


def test_the_site_sees_the_visitors_address_and_not_one_they_claim(nginx):
    claims = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
    with Visitor(nginx.url, claims, verify=nginx.trust) as visitor:
        code = visitor.open_room()
        visitor.connect(code, ssl=nginx.trust, local_addr=("127.0.0.2", 0))
        script = f"print(Connection.objects.get(room='{code}').address)"
        assert nginx.site.run("shell", "-v0", "-c", script).stdout == "127.0.0.2\n"


def test_a_socket_from_another_origin_is_refused(nginx, visitor):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.dial(visitor.open_room(), ssl=nginx.trust, origin="https://elsewhere.example")
