"""Whole matches in Firefox and in WebKit, the engine of every browser on an iPhone."""

import pytest

from tests.support import other_browsers
from tests.support.browser import PHONE
from tests.support.duel_page import players_turns
from tests.support.table_page import LAYOUT_FAULTS, OFFERABLE, TAKEABLE, actor, play_to_the_end
from tests.support.visitor import start

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request):
    with getattr(other_browsers, request.param)(PHONE) as window:
        yield window


def assert_laid_out(window, control):
    window.wait_for(control)
    window.wait_for_stillness()
    assert window.driver.execute_script(f"return ({LAYOUT_FAULTS})()") == []


def draw(window):
    assert_laid_out(window, TAKEABLE)
    window.click(TAKEABLE)


def offer(window):
    assert_laid_out(window, OFFERABLE)
    window.click("#shuffle")
    window.wait_for_stillness()
    window.click("#own-fan button")
    window.click(OFFERABLE)


@pytest.mark.parametrize("options", [{}, {"bluff": "on"}], ids=["blind", "bluff"])
def test_a_guest_joins_and_plays_a_match_with_no_script_error(site, window, options):
    (host,) = site.table(seats=1, rules="pictures", turn_seconds=120, **options)
    window.driver.get(f"{site.url}/r/{host.code}/")
    window.click("#door form button")
    window.wait_for("[data-link=live] .invitation")
    window.record_problems()
    start([host])

    def play_step(state):
        if actor(state) == state["you"]:
            host.move()
        elif state["step"] == "draw":
            draw(window)
        else:
            offer(window)
            assert host.wait(lambda each: each["step"] == "draw")["raised"] is not None

    end = play_to_the_end(host, play_step)

    assert end["result"]["reason"] == "old_maid"
    assert window.wait_for("#result-title")[0].text.endswith("the Old Maid!")
    assert window.problems == []


def test_a_duels_first_match_ends_with_its_notebook(site, window):
    window.driver.get(site.url)
    window.click(".start__lead")
    window.wait_for("[data-link=live]")
    window.record_problems()
    onlooker = site.visitor().connect(window.driver.current_url.split("/")[-2])
    for state in players_turns(onlooker):
        (draw if state["step"] == "draw" else offer)(window)

    assert window.wait_for("#pages h3")[0].text.startswith("Match 1")
    assert window.problems == []
