"""The history, replay and profile pages, of matches that were played on a real site."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support import usernames
from tests.support.browser import SMALL_PHONE, assert_sound
from tests.support.visitor import play_out, start

LONG_NAME = "W" * 24
CUT_SHORT = """() => [...document.querySelectorAll("main bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth + 1).map((name) => name.textContent)"""


def finish_match(visitor, bots, **options):
    """Play against bots to the end, and return the record."""
    socket = visitor.connect(visitor.open_room(**options))
    for _ in range(bots):
        socket.do("add_bot")
    start([socket])
    return visitor.get(f"/matches/{play_out([socket])['match']}.json").json()


@pytest.fixture
def page_of(site, new_page):
    def open_as(visitor, address, **options):
        page = new_page(site, **options)
        cookies = visitor.http.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
        page.goto(address)
        return page

    return open_as


def cards_in(locator):
    return locator.locator(".slot").evaluate_all("slots => slots.map(slot => slot.dataset.card)")


def test_from_empty_pages_to_a_history_and_a_profile(site, page_of):
    username = usernames.unused("Wilhelminade")
    ana = site.visitor().sign_up(username)
    page = page_of(ana, "/matches/", timezone_id="Asia/Kathmandu")
    for address in ("/matches/", f"/players/{username}/"):
        page.goto(address)
        expect(page.get_by_role("heading", name="No matches yet")).to_be_visible()
        assert_sound(page)

    record = finish_match(ana, 1, bluff="on")
    page.goto("/matches/")
    there = datetime.fromisoformat(record["finished_at"]).astimezone(ZoneInfo("Asia/Kathmandu"))
    expect(page.locator("time")).to_contain_text(f"{there:%H:%M}")
    assert_sound(page)

    page.get_by_label("Played with").select_option("people")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("link", name="Show all matches").click()
    page.locator("main").get_by_role("link", name="Your profile").click()
    expect(page.get_by_role("img", name="A chart of wins")).to_be_visible()
    page.get_by_text("The chart as a table").click()
    expect(page.get_by_role("columnheader", name="Against chance")).to_be_visible()
    assert_sound(page)


@pytest.mark.walk
def test_a_replay_steps_by_button_key_and_slider_and_plays(site, page_of):
    ana = site.visitor()
    record = finish_match(ana, 1, bluff="on")
    draws = record["draws"]
    page = page_of(ana, "/matches/", reduced_motion="no-preference")
    page.clock.install(time=0)
    page.get_by_role("link", name="watch the replay").click()
    position, places = page.locator("#position"), page.locator(".place")
    expect(position).to_have_text("The deal")
    assert [set(cards_in(place)) for place in places.all()] == list(map(set, record["deal"]))

    page.get_by_role("button", name="Next step").click()
    for draw in draws:
        page.keyboard.press("ArrowRight")
        fan = page.locator("#spotlight .slot").evaluate_all(
            "slots => slots.map(slot => [slot.dataset.card, slot.textContent])"
        )
        assert [card for card, _ in fan] == draw["fan"]
        assert "taken" in fan[draw["index"]][1]
        raised = next((at for at, (_, said) in enumerate(fan) if "raised" in said), None)
        assert raised == draw["raised"]

    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text("is left with the Old Maid")
    assert cards_in(places) == cards_in(places.nth(record["result"]["loser"])) == ["QS"]
    expect(page.locator("#playhead")).to_have_attribute("x1", re.compile(r"^100"))

    page.get_by_role("slider").fill("2")
    expect(position).to_have_text(f"Draw 1 of {len(draws)}")
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Back to the deal").click()
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(10_000)
    expect(position).to_have_text("First pairs")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(2_000 * (len(draws) + 2))
    expect(position).to_have_text("The end")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize(("name", "screens"), [("Grandma Josephine ", 1), (LONG_NAME[1:], 1.25)])
def test_eight_whole_names_fit_a_phone_and_the_buttons_keep_still(site, page_of, name, screens):
    # Every name is long, so one stands in each sentence whoever is dealt the Old Maid.
    ana, *others = (site.visitor() for _ in range(8))
    code = ana.open_room(rules="jijinuki", name=f"{name}8")
    for number, other in enumerate(others):
        other.join(code, name=f"{name}{number}")
    socket, *rest = (visitor.connect(code) for visitor in (ana, *others))
    match = start([socket, *rest])["match"]
    socket.do("forfeit")
    page = page_of(ana, f"/matches/{match}/", viewport=SMALL_PHONE)
    expect(page.locator(".place")).to_have_count(8)
    boxes = []
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
        boxes.append(page.locator("#stage").bounding_box())
    assert boxes == [boxes[0]] * 3
    assert boxes[0]["height"] <= screens * SMALL_PHONE["height"]
    assert page.evaluate(CUT_SHORT) == []
    expect(page.get_by_text("It checks out.")).to_be_visible()
    assert_sound(page)
    page.goto("/matches/")
    assert page.evaluate(CUT_SHORT) == []
    assert_sound(page)


def test_the_deal_is_checked_in_the_browser_without_its_crypto(site, page_of):
    ana = site.visitor()
    record = finish_match(ana, 1, rules="pictures")
    address, first, second = f"/matches/{record['id']}/", *record["deal"][0][:2]
    page = page_of(ana, "/matches/")
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(address)
    expect(page.get_by_text("It checks out.")).to_be_visible()

    genuine = ana.get(address).text
    for before, after, verdict in (
        (record["seed"], "00" * 32, "The seed does not fit the commitment."),
        (f'"hands": [["{first}", "{second}"', f'"hands": [["{second}", "{first}"', "other hands"),
    ):
        altered = genuine.replace(before, after)
        page.route(
            f"**{address}",
            lambda route, _, body=altered: route.fulfill(body=body, content_type="text/html"),
        )
        page.reload()
        expect(page.get_by_text(verdict)).to_be_visible()
        expect(page.get_by_text("It checks out.")).to_be_hidden()
