import struct
from urllib.robotparser import RobotFileParser

import pytest


def test_the_manifest_and_its_icons_load(site):
    visitor = site.visitor()
    assert 'rel="manifest" href="/manifest.webmanifest?v=' in visitor.get("/").text
    manifest = visitor.get("/manifest.webmanifest").json()

    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", visitor.get(icon["src"]).content[16:24])
        assert icon["sizes"] == f"{width}x{height}"


@pytest.mark.parametrize("path", ["/favicon.ico", "/apple-touch-icon.png"])
def test_icons_that_browsers_ask_for_by_name_load(site, path):
    reply = site.visitor().get(path, follow_redirects=True)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "image/png")


def test_crawlers_may_preview_an_invitation_but_not_read_matches(site):
    robots = RobotFileParser()
    robots.parse(site.visitor().get("/robots.txt").text.splitlines())
    assert robots.can_fetch("*", "/rules/")
    assert robots.can_fetch("*", "/r/ABCDEF/")
    assert robots.can_fetch("*", "/t/ABCDEF/")
    assert not robots.can_fetch("*", "/matches/")
