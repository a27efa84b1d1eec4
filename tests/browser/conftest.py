from contextlib import ExitStack

import pytest

from tests.support.browser import chromium
from tests.support.languages import pseudo
from tests.support.tabs import Tabs

# The longest words, right to left, and no spaces. tests/test_catalogues.py reads every language.
_WALKED = [pseudo.CODE, *(pytest.param(it, marks=pytest.mark.drill) for it in ("de", "ar", "ja"))]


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


@pytest.fixture(scope="module", params=_WALKED)
def language(request):
    return request.param
