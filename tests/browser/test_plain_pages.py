"""Home, the rules and the notices pass the checks that every page must.

Each test tours its pages in one tab: a new tab for each would take three times as long.
"""

from django.template.loader import render_to_string

from games.engine.rulesets import RULESETS
from tests.support.browser import SMALL_PHONE, assert_sound

PATHS = ["/", "/rules/", *(f"/rules/{each}/" for each in RULESETS), "/nowhere/", "/r/ABCDEF/"]
NOTICES = ["400", "403", "403_csrf", "429", "500", "503", "games/expired_room"]


def test_every_page_is_sound(site, new_page):
    page = new_page(site, viewport=SMALL_PHONE)
    for path in PATHS:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert_sound(page)


def test_every_notice_is_sound(site, new_page):
    """These are hard to provoke, so each stands in for a real reply, under its real policy."""
    context = {"code": "ABCDEF", "csrf_token": "token"}
    bodies = {
        f"{site.url}/try/{name}": render_to_string(f"{name}.html", context) for name in NOTICES
    }
    page = new_page(site, viewport=SMALL_PHONE)
    page.route(
        "**/try/**",
        lambda route: route.fulfill(response=route.fetch(), body=bodies[route.request.url]),
    )
    for url, body in bodies.items():
        page.goto(url)
        assert f"<title>{page.title()}</title>" in body
        assert_sound(page)
