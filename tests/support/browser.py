"""Real Chromium, and the checks that every page must pass."""

import os
import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.waiting import PATIENCE, program

SMALL_PHONE = {"width": 320, "height": 568}
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
# No test can install an app, so this is what a page sees in one.
STANDALONE = """{
  const real = matchMedia;
  window.matchMedia = (query) => real(query.replace("(display-mode: standalone)", "all"));
}"""
_WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_RUN_AXE = """async (options) => (await axe.run(options)).violations.flatMap(({id, nodes}) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""
# The shell has no browser window around the page, and so is quicker.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Each context gets a window, and even a headless one loads its address bar's pop-ups as web pages,
# which costs more than the page under test. Chromium heeds only the last --disable-features, so
# this repeats those of Playwright's that the tests rely on.
_UNWANTED_FEATURES = (
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "RenderDocument",
    "Translate",
)
_FLAGS = [
    "--disable-gpu",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    # Two processes fewer for every request and every frame to pass through.
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    # A page lives for a second or two: too short for optimised code or frequent collections to pay.
    "--js-flags=--max-opt=1 --min-semi-space-size=32 --no-flush-bytecode",
]
# With no memory for tiles, pages are laid out, animated and hit as ever, but never drawn.
_NO_PIXELS = "--force-gpu-mem-available-mb=0"
# Full Chromium fetches these for its window, and logs ERR_FAILED if the page is left meanwhile.
_FOR_THE_WINDOW = re.compile(r"/static/(art/logo\.|icons/)|/favicon\.ico$|\.webmanifest\?")


@contextmanager
def chromium(*, pixels=True):
    """Without `pixels` it is quicker, and its screenshots are blank."""
    flags = _FLAGS if pixels else [*_FLAGS, _NO_PIXELS]
    names = filter(None, (os.environ.get("OLDMAID_TEST_CHROMIUM"), *_NAMES))
    path = program(*names, install="apt-get install chromium-headless-shell")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def new_page(browser, url, **options):
    """A page with cookies of its own. `page.problems` gathers what must never happen on any."""
    defaults = {"base_url": url, "viewport": PHONE, "reduced_motion": "reduce"}
    page = browser.new_context(**defaults | options).new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.devtools = page.context.new_cdp_session(page)
    page.problems, page.tapped_at = [], None

    def on_console(message):
        source = message.location.get("url", "")
        if "net::ERR_FAILED" in message.text and _FOR_THE_WINDOW.search(source):
            return
        # Chromium also logs the status of a page that is meant to be an error page.
        if message.type == "error" and source != page.url:
            page.problems.append(f"console: {message.text} at {source}")
        elif "Content Security Policy" in message.text:
            page.problems.append(f"policy: {message.text}")

    def on_navigation(frame):
        # Anything else from another origin breaks the policy, which the console reports.
        if frame.url.startswith("http") and not frame.url.startswith(url):
            page.problems.append(f"another origin: {frame.url}")

    page.on("console", on_console)
    page.on("framenavigated", on_navigation)
    page.on("pageerror", lambda error: page.problems.append(f"script: {error}"))
    return page


def close(page):
    """With its context. `page.close()` never returns if it meets a navigation in Chromium."""
    page.context.close()


def assert_accessible(page, themes=("dark", "light")):
    """No WCAG 2.2 AA violation in either theme."""
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        # The themes differ only in colour, so the other rules need to run only once.
        rules = _COLOUR_RULES if theme == "dark" else _WCAG_AA
        assert_axe_passes(page, rules, f"in the {theme} theme")


def assert_axe_passes(page, rules, how):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate(_RUN_AXE, options)
    assert violations == [], f"{page.url}, {how}:\n" + "\n".join(violations)


def assert_no_sideways_scroll(page):
    overflow = page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} px"


def assert_sound(page):
    """Accessible, no wider than the smallest phone, and nothing has gone wrong so far."""
    size = page.viewport_size
    page.set_viewport_size(SMALL_PHONE)
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.set_viewport_size(size)
    assert page.problems == []
