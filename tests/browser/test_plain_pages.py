"""Home, the rules and the notices pass the checks that every page must."""

import pytest
from django.template.loader import render_to_string

from games.engine.rulesets import RULESETS
from tests.support.browser import assert_sound

PATHS = ["/", "/rules/", *(f"/rules/{each}/" for each in RULESETS), "/nowhere/", "/r/ABCDEF/"]
NOTICES = ["400", "403", "403_csrf", "429", "500", "503", "games/expired_room"]


@pytest.mark.parametrize("path", PATHS)
def test_a_page_is_sound(site, new_page, path):
    page = new_page(site)
    page.goto(path)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert_sound(page)


@pytest.mark.parametrize("name", NOTICES)
def test_a_notice_is_sound(site, new_page, name):
    """These are hard to provoke, so each stands in for a real reply, under its real policy."""
    html = render_to_string(f"{name}.html", {"code": "ABCDEF", "csrf_token": "token"})
    page = new_page(site)
    page.route("**/nowhere/", lambda route: route.fulfill(response=route.fetch(), body=html))
    page.goto("/nowhere/")
    assert f"<title>{page.title()}</title>" in html
    assert_sound(page)
