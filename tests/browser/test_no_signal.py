"""The installed app in a tunnel, and what its service worker leaves alone."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.support.browser import STANDALONE, assert_sound
from tests.support.home_page import choose_company
from tests.support.tunnel import tunnel_to
from tests.support.waiting import eventually

STORED = """async () => {
  const stored = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const answer = await cache.match(request);
      stored[`${name} ${new URL(request.url).pathname}`] = await answer.text();
    }
  }
  return stored;
}"""


@pytest.fixture
def tunnel(site):
    with tunnel_to(site) as tunnel:
        yield tunnel


@pytest.fixture
def open_app(tunnel, new_page):
    pages = []

    def open_it(**options):
        pages.append(page := new_page(tunnel, **options))
        page.add_init_script(STANDALONE)
        page.goto("/")
        eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        return page

    yield open_it
    for page in pages:
        page.goto("about:blank")
        page.problems[:] = [each for each in page.problems if "Failed to load" not in each]


def heading(page):
    return page.get_by_role("heading", level=1)


@pytest.mark.walk
def test_a_page_of_our_own_waits_for_the_signal_and_goes_back(tunnel, open_app):
    page = open_app()
    page.devtools.send("Network.clearBrowserCache")
    tunnel.cut = True

    shown = page.goto("/rules/?from=tunnel#questions")

    expect(heading(page)).to_have_text("No signal")
    assert "default-src 'self'" in shown.headers["content-security-policy"]
    assert page.locator("main img").evaluate("mascot => mascot.naturalWidth") > 0
    expect(page.locator(".empty-state")).to_have_css("text-align", "center")
    tunnel.cut = False
    expect(page.locator("#questions")).to_be_visible()
    assert page.url == f"{tunnel.url}/rules/?from=tunnel#questions"


def test_it_keeps_waiting_while_a_proxy_says_that_the_site_is_down(tunnel, open_app):
    page = open_app()
    tunnel.cut = True
    page.goto("/rules/")
    tunnel.cut, tunnel.status = False, 502
    tunnel.asked.clear()

    def has_asked_again():
        page.evaluate("dispatchEvent(new Event('online'))")
        return tunnel.asked.count("HEAD /manifest.webmanifest") > 2

    eventually(has_asked_again)
    expect(heading(page)).to_have_text("No signal")
    assert "GET /rules/" not in tunnel.asked
    tunnel.status = None
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#questions")).to_be_visible()


def test_a_new_language_replaces_the_stored_page_and_nothing_private_is_kept(tunnel, open_app):
    page = open_app()
    page.get_by_label("Your name").fill("Wilhelmina")
    choose_company(page, "friends").click()
    page.wait_for_url("**/r/*/")
    page.goto("/")
    page.problems.clear()  # The tunnel carries no socket.
    page.locator(".site-footer [name=language][value=ar]").dispatch_event("click")
    expect(page.locator("html")).to_have_attribute("lang", "ar")

    def only_arabic_is_stored():
        stored = page.evaluate(STORED)
        pages = [text for name, text in stored.items() if " /static/" not in name]
        return len(pages) == 1 and '<html lang="ar"' in pages[0] and stored

    stored = "".join(eventually(only_arabic_is_stored).values())
    assert "Wilhelmina" not in stored
    assert "csrf" not in stored
    # Only a new edition takes over from a worker that is in use.
    waits = "navigator.serviceWorker.ready.then(({waiting}) => Boolean(waiting))"
    eventually(lambda: page.evaluate(waits))
    tunnel.cut = True
    page.goto("/")
    expect(page.locator("#retry")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")


def test_messages_downloads_errors_and_forms_are_left_alone(tunnel, open_app):
    page = open_app()
    page.request.post("/rooms/", form={"csrfmiddlewaretoken": token_on(page)})
    page.goto("/accounts/devices/")
    tunnel.asked.clear()

    page.get_by_text("Sign the others out").click()
    page.get_by_role("button", name="Yes, sign them out").click()
    expect(page.locator(".messages")).to_be_visible()
    assert tunnel.asked.count("GET /accounts/devices/") == 1

    page.goto("/privacy/")
    with page.expect_download() as download:
        page.locator("a[href$='.xlsx']").click()
    assert download.value.failure() is None
    assert tunnel.asked.count("GET /accounts/matches.xlsx") == 1

    assert page.goto("/nowhere/").status == 404
    tunnel.status = 502
    assert page.goto("/rules/").status == 502

    tunnel.status = None
    page.goto("/")
    tunnel.cut = True
    page.get_by_role("button", name="Duel Pip").click()
    eventually(lambda: page.wait_for_timeout(0) or page.url.startswith("chrome-error:"))


def token_on(page):
    return page.locator("#start [name^=csrf]").input_value()


def test_the_browser_still_asks_for_a_proxys_password(tunnel, open_app):
    page = open_app(http_credentials={"username": "club", "password": "secret"})
    tunnel.authorization = f"Basic {b64encode(b'club:secret').decode()}"

    assert page.goto("/rules/").status == 200

    tunnel.authorization = "Basic other"
    assert page.goto("/privacy/").status == 401


def test_a_visit_in_a_browsers_tab_starts_no_worker(tunnel, new_page):
    page = new_page(tunnel)
    page.goto("/offline/", wait_until="networkidle")
    assert_sound(page)
    page.get_by_role("button", name="Try again").click()
    page.wait_for_url(f"{tunnel.url}/", wait_until="networkidle")
    assert not [each for each in tunnel.asked if "/service-worker.js" in each]
    page.goto("about:blank")
