from contextlib import ExitStack

import pytest

from tests.support.browser import chromium
from tests.support.languages import TRANSLATED, pseudo
from tests.support.tabs import Tabs

_SLOW = (pytest.mark.drill, pytest.mark.translation)


@pytest.fixture(scope="package")
def browser():
    # Not for the whole session: Playwright's event loop blocks the ORM while it runs.
    with chromium(pixels=False) as browser:
        yield browser


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def new_page(tabs):
    """Opens a page on a site, as a new visitor. Any console error there fails the test."""
    reports = []
    with ExitStack() as borrowed:

        def open_page(site, **options):
            page = borrowed.enter_context(tabs.borrow(site.url, **options))
            reports.append(page.problems)
            return page

        yield open_page
    assert [problem for report in reports for problem in report] == []


@pytest.fixture(
    scope="module", params=[pseudo.CODE, *(pytest.param(code, marks=_SLOW) for code in TRANSLATED)]
)
def language(request):
    return request.param
