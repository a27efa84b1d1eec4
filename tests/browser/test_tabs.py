"""A tab carries nothing from one test to the next."""

import pytest

from tests.support.browser import DESKTOP, close
from tests.support.waiting import eventually

TRACES = """[document.cookie, localStorage.left, sessionStorage.left, history.length,
    innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]"""


def test_a_used_tab_is_as_a_new_one(site, tabs):
    with tabs.borrow(site.url, cold=True) as used:
        used.goto("/rules/")
        new = used.evaluate(TRACES)
        used.evaluate("document.cookie = localStorage.left = sessionStorage.left = 'a=b'")
        used.goto("/badges/")
        used.set_viewport_size(DESKTOP)
        used.emulate_media(color_scheme="dark")
    with tabs.borrow(site.url) as page:
        page.goto("/rules/")
        assert page is used
        assert page.evaluate(TRACES) == new


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page.add_init_script("window.left = 1"),
        lambda page: page.clock.install(time=0),
        lambda page: page.context.new_page(),
    ],
    ids=["script", "clock", "second tab"],
)
def test_a_tab_that_cannot_be_wiped_is_closed(site, tabs, change):
    with tabs.borrow(site.url) as page:
        page.goto("/rules/")
        change(page)
    assert page.is_closed()


@pytest.mark.parametrize(
    ("file", "fail", "counts"),
    [
        ("art/logo.*", lambda route: route.abort(), False),
        ("art/logo.*", lambda route: route.fulfill(status=404), True),
        ("css/pages/site.*", lambda route: route.abort(), True),
    ],
    ids=["icon cut off", "icon missing", "styles cut off"],
)
def test_a_failed_fetch_is_a_problem_unless_an_icon_was_cut_off(site, tabs, file, fail, counts):
    with tabs.borrow(site.url) as page:
        page.route(f"**/static/{file}", fail)
        with page.expect_console_message(lambda message: message.type == "error"):
            page.goto("/rules/")
        assert bool(page.problems) == counts


@pytest.mark.parametrize("script", ["new Image().src = url", "location = url"])
def test_another_origin_is_a_problem(site, tabs, script):
    with tabs.borrow(site.url) as page:
        page.goto("/rules/")
        elsewhere = site.url.replace("127.0.0.1", "localhost")
        page.evaluate(f"(url) => {{ {script} }}", f"{elsewhere}/robots.txt")
        eventually(lambda: page.wait_for_timeout(10) or elsewhere in str(page.problems))
        close(page)
