"""Whole matches in Firefox and in WebKit, the engine of every browser on an iPhone."""

import pytest
from more_itertools import map_reduce
from selenium.webdriver import Keys

from tests.support import other_browsers
from tests.support.browser import PHONE
from tests.support.contestants import Contest
from tests.support.duel_page import CARDS, STAGE_CARDS, WANTED
from tests.support.family_page import CURTAIN, NEXT_TO_TAP, RESULT, UNFOUND
from tests.support.table_page import LAYOUT_FAULTS, OFFERABLE, TAKEABLE, actor, play_to_the_end
from tests.support.tunnel import tunnel_to
from tests.support.visitor import start
from tests.support.waiting import eventually

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request):
    with getattr(other_browsers, request.param)(PHONE) as window:
        yield window


def assert_laid_out(window, control):
    window.wait_for(control)
    window.wait_for_stillness()
    assert window.driver.execute_script(f"return ({LAYOUT_FAULTS})()") == []


def label_of(window, selector):
    return window.wait_for(selector)[0].get_attribute("aria-label")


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


def test_a_watcher_reports_a_player_from_the_menu(site, window):
    (host,) = site.table(seats=1)
    window.driver.get(f"{site.url}/r/{host.code}/")
    window.wait_for("[data-link=live]")
    window.record_problems()
    for control in ("#open-menu", "#ask-report", "[name=reason]", "#report button"):
        window.click(control)

    assert window.wait_for("#report-answer h3")[0].text == "Thank you for telling us"
    assert window.problems == []


def test_a_duels_first_match_ends_with_its_notebook_and_a_showdown(site, window):
    window.driver.get(site.url)
    window.click(".ways__lead")
    window.wait_for("[data-link=live]")
    window.record_problems()
    while eventually(lambda: window.driver.execute_script(f"return {WANTED}")) != "over":
        assert_laid_out(window, CARDS)
        for place in (1, 2):
            window.click(f"{CARDS}:nth-child({place})")
            if "calm" in label_of(window, f"{CARDS}:nth-child({place}):has(.look-mark)"):
                break
        window.click("#take")

    assert window.wait_for("#pages h3")[0].text == "Match 1: won"
    window.click("#call")
    window.wait_for(STAGE_CARDS)
    window.wait_for_stillness()
    window.click(STAGE_CARDS)
    window.click("#accuse")
    window.wait_for(".turned.is-maid")
    assert window.problems == []


def test_a_child_finds_pairs_behind_the_curtain_of_a_shared_tablet(site, window):
    window.driver.get(site.url)
    window.click("[href^='/start/friends/']")
    window.click(".luck-or-bluff .choice:first-of-type")
    window.click("#start > .button--primary")
    window.wait_for("[data-link=live] .invitation")
    window.record_problems()
    window.click("#family summary")
    window.wait_for("#local-name")[0].send_keys("Mia", Keys.ENTER)
    window.click("#family .picture-help__seat + .picture-help__seat input")
    window.click("#take-suggestion")
    eventually(lambda: not window.shown("#suggestion"))
    window.click("#start [data-if=can-start]")

    while (
        wanted := eventually(lambda: window.driver.execute_script(f"return {NEXT_TO_TAP}"))
    ) != RESULT:
        if wanted == UNFOUND:
            faces = window.shown(f"{UNFOUND} svg")
            by_picture = map_reduce(faces, lambda face: face.get_attribute("aria-label"))
            for twin in max(by_picture.values(), key=len):
                twin.find_element("xpath", "..").click()
        elif wanted == CURTAIN:
            window.click("#lift")
            eventually(lambda: not window.shown(CURTAIN))
        else:
            window.wait_for_stillness()
            window.click(TAKEABLE)

    assert window.wait_for("#result-title")[0].text.endswith("gets the silly bonnet!")
    assert window.problems == []


def test_an_entrant_is_taken_to_their_table_and_back(site, window):
    with Contest(site) as contest:
        window.driver.get(f"{site.url}/t/{contest.code}/")
        window.wait_for("[data-phase=entry]")
        window.click("#entering button")
        window.wait_for("[data-link=live] .standing--you")
        window.record_problems()
        for each in contest.enter("Ben", "Cy", "Di"):
            each.willing.clear()
        contest.press("start")
        window.wait_for("[data-view=playing]")
        contest.press("end-table", table=window.driver.current_url.split("/")[4])
        contest.press("pause")
        window.wait_for("#your-standing")
        assert window.problems == []


def test_the_service_worker_has_a_page_for_a_tunnel_that_goes_back_by_itself(site, window):
    with tunnel_to(site) as tunnel:
        window.driver.get(tunnel.url)
        window.driver.execute_script("dispatchEvent(new Event('appinstalled'))")
        is_ready = "return Boolean(navigator.serviceWorker.controller)"
        eventually(lambda: window.driver.execute_script(is_ready), what="the worker")

        tunnel.cut = True
        window.driver.get(f"{tunnel.url}/rules/")
        window.wait_for("#retry")
        tunnel.cut = False

        window.wait_for("#questions")
        assert window.driver.current_url == f"{tunnel.url}/rules/"
        assert tunnel.asked.count("GET /rules/") == 1
        window.driver.get("about:blank")
