"""Tabs that serve one test after another. A used one opens a page in a third of the time."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from playwright.sync_api import Error

from tests.support.browser import PHONE, close, new_page
from tests.support.table_page import Wire

# Calls whose effect would outlast the test. A tab that has had one is closed, and not used again.
_SCRIPTING = ("add_init_script", "expose_binding", "expose_function", "route", "route_web_socket")
_LASTING = (*_SCRIPTING, "on", "once", "set_default_timeout", "set_extra_http_headers")
_LASTING_ON_A_CONTEXT = (*_LASTING, "grant_permissions", "new_cdp_session", "set_offline")
_LASTING_ON_A_CLOCK = ("install", "pause_at", "set_fixed_time", "set_system_time")


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare = defaultdict(list)

    @contextmanager
    def borrow(self, url, *, cold=False, wired=False, **options):
        """A page with no cookies, storage or history. Only a `cold` one has an empty cache.

        A `wired` one has a Wire as `page.wire`. `options` are those of Playwright's new_context.
        """
        viewport = options.pop("viewport", PHONE)
        motion = options.pop("reduced_motion", "reduce")
        spare = self._spare[url, wired, repr(options)]
        page = spare.pop() if spare and not cold else new_page(self._browser, url, **options)
        page.set_viewport_size(viewport)
        colours = options.get("color_scheme", "light")
        page.emulate_media(color_scheme=colours, reduced_motion=motion, forced_colors="none")
        page.problems, page.tapped_at = [], None
        if wired:
            page.wire = Wire(page)

        with _watching_for_lasting_changes(page) as spies:
            yield page

        if not any(spy.called for spy in spies) and _wipe(page, url):
            spare.append(page)
        else:
            close(page)


@contextmanager
def _watching_for_lasting_changes(page):
    watched = [
        (page, _LASTING),
        (page.context, _LASTING_ON_A_CONTEXT),
        (page.clock, _LASTING_ON_A_CLOCK),
    ]
    with ExitStack() as patches:
        yield [
            patches.enter_context(patch.object(owner, name, wraps=getattr(owner, name)))
            for owner, names in watched
            for name in names
        ]


def _wipe(page, origin):
    """Whether it worked. It does not if the page is closed, is leaving, or has opened another."""
    if page.context.pages != [page]:
        return False
    try:
        page.evaluate("sessionStorage.clear()")
        # What it reports while it is being left is no longer the test's concern.
        page.problems = []
        page.goto("about:blank")
    except Error:
        return False
    page.mouse.move(-1, -1)
    page.context.clear_cookies()
    page.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    page.devtools.send("Page.resetNavigationHistory")
    return True
