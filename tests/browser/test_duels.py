"""A duel's table, from the home page on."""

import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE, assert_sound
from tests.support.duel_page import (
    CARDS,
    OFFER,
    STAGE_CARDS,
    code_of,
    fix_results,
    play_unseen,
    wanted,
)
from tests.support.table_page import (
    SHORT_PHONE,
    SMALL_LANDSCAPE,
    button,
    expect_view,
    layout_faults,
    listen,
    middle_of,
    tap,
)
from tests.support.waiting import eventually

SIZES = (SHORT_PHONE, SMALL_LANDSCAPE, DESKTOP, SMALL_PHONE, PHONE)


def begin(site, new_page, name="Duel Pip", **options):
    page = new_page(site, **options)
    page.goto("/")
    page.get_by_role("button", name=name).click()
    return page


def assert_fits(page):
    for size in SIZES:
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size
        expect(page.locator("#duel-score")).to_be_in_viewport(ratio=1)
        expect(page.locator("#stage .fan--wrapped button")).to_have_count(0)


def expect_score(page, won, lives):
    said = f"Wins: {won} of 5. Lives: {lives}."
    expect(page.locator("#duel-score")).to_have_accessible_name(said)


def sent(page, kind):
    return [frame for frame in page.wire.sent if frame["type"] == kind]


def choose_by_ear(page, heard, cards, *, calm):
    """Points along the fan until Pip is heard to be calm, or not, then presses the button."""

    def answers():
        return [each for each in heard() if re.match(r"Card \d:", each)]

    expect(page.locator(cards).first).to_be_focused()
    for place in range(1, 8):
        known = len(answers())
        page.keyboard.press("Enter")
        (look,) = eventually(lambda known=known: answers()[known:])
        assert look.startswith(f"Card {place}: Pip ")
        if look.endswith("stays calm.") == calm:
            break
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    return place


def point_her_out(page, *, rightly):
    """Pip is calm over every card but the Old Maid."""
    for card in page.locator(STAGE_CARDS).all():
        card.click()
        expect(card.locator(".look-mark")).to_be_visible()
        if ("calm" in card.get_attribute("aria-label")) != rightly:
            break
    button(page, "That’s her!").click()


@pytest.mark.walk
def test_pip_is_beaten_by_keyboard_from_what_is_spoken(site, new_page):
    page = begin(site, new_page, viewport=SMALL_PHONE, wired=True)
    said = page.locator("#announcements")
    wanted(page)
    heard = listen(page)
    page.locator(CARDS).first.press("Home")
    while wanted(page) != "over":
        place = choose_by_ear(page, heard, CARDS, calm=True)
        expect(page.locator("#take")).to_be_hidden()
        draws = said.locator("p", has_text="You took")
        expect(draws.last).to_contain_text(f"It was card {place}.")

    expect(page.locator("#result-title")).to_be_focused()
    expect(said).to_contain_text("4 more wins to go. 3 lives left.")
    assert {frame["auto"] for frame in sent(page, "offer")} == {True}
    for beside_the_point in (".invitation", "#seats", ".result__sign-up", ".between__leave"):
        expect(page.locator(beside_the_point)).to_be_hidden()
    expect(button(page, "Next match")).to_be_in_viewport(ratio=1)
    assert_sound(page)

    button(page, "Call a showdown").press("Enter")
    for number in (1, 2, 3):
        expect(said).to_contain_text(f"Fan {number} of 3: where is the Old Maid?")
        place = choose_by_ear(page, heard, STAGE_CARDS, calm=False)
        expect(said).to_contain_text(f"Found her! She was card {place}.")
    expect(page.locator("#result-title")).to_be_focused()
    expect(said).to_contain_text("You win the duel!Three in a row: the star is yours!")


def test_a_tap_only_points_and_three_are_answered_even_through_a_reload(site, new_page):
    page = begin(site, new_page, wired=True, has_touch=True)
    cards, marks = page.locator(CARDS), page.locator(".look-mark")
    wanted(page)
    expect(page.locator("#coach")).to_contain_text("Tap a card")
    expect(cards.locator(".pointer--cue")).to_be_visible()
    expect(button(page, "Point first")).to_be_disabled()

    tap(page, middle_of(cards.nth(0)))
    tap(page, middle_of(cards.nth(0)), after=0.1)
    expect(page.locator("#rivals [data-look]")).to_be_visible()
    expect(page.locator("#answers-left")).to_have_text("2 looks left")
    for place in (1, 2):
        tap(page, middle_of(cards.nth(place)))
        expect(marks).to_have_count(place + 1)
    assert_fits(page)
    assert_sound(page)

    page.reload()
    expect(marks).to_have_count(3)
    # A tap that is stamped near the load would be taken for half of a double tap.
    tap(page, middle_of(cards.nth(5)), at=time.time() + 1)
    expect(page.locator("#rivals .bust")).to_have_attribute("data-look", "poker")
    expect(page.locator("#announcements")).to_contain_text("Card 6: Pip gives no more away")
    expect(marks).to_have_count(3)
    assert sent(page, "draw") == []

    tap(page, middle_of(button(page, "Take card 6")))
    expect(page.locator("#announcements")).to_contain_text(
        re.compile(r"You took [^.]*\. It was card 6\.")
    )


def test_the_page_draws_for_a_player_who_holds_her_but_leaves_them_the_offer(site, new_page):
    page = begin(site, new_page, wired=True)
    fix_results(page, site, "W")
    button(page, "Next match").click()
    expect(page.locator(OFFER)).to_be_visible()
    assert sent(page, "offer") == []
    expect_score(page, won=1, lives=3)
    assert_fits(page)
    button(page, "Notebook").click()
    expect(page.get_by_role("radio", name="What Pip took")).to_be_checked()
    assert_sound(page)
    page.keyboard.press("Escape")

    # Whichever weakness Pip has, the second card is left alone while the first is raised.
    for key in ("Shift+End", "Shift+Home", "Shift+ArrowRight"):
        page.locator("#own-fan .is-maid").press(key)
    expect(page.locator("#own-fan button").nth(1)).to_contain_class("is-maid")
    page.locator("#own-fan button").first.click()
    heard = listen(page)
    page.click(OFFER)

    eventually(lambda: any(each.startswith("Drawn for you. You took") for each in heard()))
    assert wanted(page) == "offer"
    assert sent(page, "draw") == []
    assert "Time ran out" not in page.inner_text("#announcements")


def test_a_showdown_outlasts_a_reload_and_a_miss_turns_the_fan_up(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "W")
    button(page, "Call a showdown").click()
    expect(page.locator("#showdown-status")).to_contain_text("Fan 1 of 3")
    point_her_out(page, rightly=True)
    expect(page.locator("#found")).to_have_accessible_name("Found: 1 of 3")

    page.reload()
    expect(page.locator("#showdown-status")).to_contain_text("Fan 2 of 3")
    expect(page.locator("#result")).to_be_hidden()
    for size in SIZES:
        page.set_viewport_size(size)
        for part in ("#showdown-face", f"{STAGE_CARDS}:last-child", "#accuse"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_sound(page)
    button(page, "Notebook").click()
    expect(page.locator("#pages h3")).to_have_text(["Match 1: won"])
    page.keyboard.press("Escape")
    point_her_out(page, rightly=False)

    expect(page.locator("#result-title")).to_have_text("That wasn’t her!")
    expect(page.locator(".missed-fan")).to_have_accessible_name(re.compile("but she was card"))
    expect(page.locator(".missed-fan .is-over")).to_have_count(7)
    expect_score(page, won=1, lives=2)
    assert_sound(page)


def test_the_last_life_is_not_risked_by_one_tap(site, new_page):
    page = begin(site, new_page, wired=True)
    fix_results(page, site, "LM")
    button(page, "Call a showdown").click()
    button(page, "Not yet").click()
    assert sent(page, "call") == []
    button(page, "Call a showdown").click()
    page.click("#confirm-call")
    expect(page.locator("#showdown")).to_be_visible()


def test_giving_up_asks_first_and_loses_no_match(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "WWW")
    button(page, "Next match").click()
    expect(page.locator(OFFER)).to_be_visible()
    button(page, "Menu").click()
    button(page, "Give up the duel").click()
    expect(page.locator("#forfeit")).to_contain_text("You lose the whole duel")
    page.click("#confirm-forfeit")

    expect(page.locator("#result-title")).to_have_text("You gave up at 3–0")
    expect(page.locator("#result")).not_to_contain_text("lost 1")
    expect_score(page, won=3, lives=3)
    button(page, "Try again").click()
    button(page, "Notebook").click()
    expect(page.locator("#pages h3").last).to_have_text("Match 1: won (earlier try)")


def test_an_onlooker_is_offered_the_ladder_and_no_seat(site, new_page):
    page, onlooker = begin(site, new_page), new_page(site)
    fix_results(page, site, "W")
    onlooker.goto(page.url)
    expect_view(onlooker, "finished")
    expect(onlooker.locator("#door-message")).to_contain_text("The seats here are reserved.")
    expect(button(onlooker, "Join the table")).to_be_hidden()
    onlooker.get_by_role("link", name="Climb the ladder").click()
    onlooker.wait_for_url("**/ladder/")


def test_a_won_duel_tells_the_habits_and_leads_to_whatever_is_next_by_now(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "WWLWWW")
    expect(page.locator("#result-title")).to_have_text("You win the duel!")
    expect(page.locator("#habits li")).to_have_count(2)
    expect(button(page, "Next match")).to_be_hidden()
    expect(button(page, "Next: Dot")).to_be_visible()
    assert_sound(page)

    token = page.locator("#onward-form [name=csrfmiddlewaretoken]").input_value()
    elsewhere = page.request.post("/ladder/duel/", form={"csrfmiddlewaretoken": token})
    play_unseen(site, elsewhere.url.split("/")[-2], "WS")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    old_table = page.url
    button(page, "Next: Biscuit").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Rung 3: Biscuit")

    page.goto(old_table)
    page.get_by_role("link", name="See the ladder").click()
    expect(page.locator(".rung--cleared", has_text="Pip")).to_contain_text("Won 5–1")
    expect(page.locator("[aria-current=step] h3")).to_contain_text("Biscuit")
    assert_sound(page)


def test_the_stranger_comes_by_the_browsers_date_and_leaves_a_text_to_share(site, new_page):
    zone = "Pacific/Kiritimati"
    dates = {datetime.now(ZoneInfo(zone)).date().isoformat()}
    page = begin(site, new_page, "Today’s stranger", timezone_id=zone)
    fix_results(page, site, "WLLM")
    dates.add(datetime.now(ZoneInfo(zone)).date().isoformat())
    data = page.request.get("/accounts/data.json").json()
    assert data["player"]["time_zone"] == zone
    assert data["duels"][0]["day"] in dates

    expect(page.locator("#result-title")).to_have_text("The Stranger wins the duel")
    expect(page.locator("#habits li").first).to_be_visible()
    button(page, "Share your result").click()
    expect(page.locator("#share-outcome")).not_to_be_empty()
    report = page.request.get(f"/duels/{code_of(page)}.json").json()
    assert page.locator("#share-text").input_value() == report["share"] != ""
    assert_sound(page)
    page.locator("#result a[href='/daily/']:visible").click()
    page.wait_for_url("**/daily/")
    assert_sound(page)


def test_a_daily_page_left_open_overnight_asks_again_for_the_day(site, new_page):
    page = new_page(site, timezone_id="UTC")
    page.clock.install(time="2027-03-01T23:50:00Z")
    page.goto("/daily/")
    page.evaluate("window.isFirstLoad = true")

    page.clock.fast_forward("05:00")
    assert page.evaluate("window.isFirstLoad")
    with page.expect_request("**/daily/"):
        page.clock.fast_forward("06:00")


def test_a_run_of_the_gauntlet_goes_from_table_to_table_until_a_duel_is_lost(site, new_page):
    page = new_page(site)
    page.goto("/gauntlet/")
    page.click("main form button")
    fix_results(page, site, "WS")
    button(page, "Next: stranger 2").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Gauntlet: stranger 2")
    fix_results(page, site, "LLL")
    expect(page.locator("#habits li").first).to_be_visible()
    page.get_by_role("link", name="See how your run went").click()
    page.wait_for_url("**/gauntlet/")
    assert_sound(page)


def test_a_duel_goes_on_from_its_last_result_on_another_evening(site, new_page):
    def next_day(frame):
        score = frame.get("score")
        return frame | {"score": score | {"evening_matches": 0}} if score else frame

    page = begin(site, new_page, wired=True)
    page.wire.alter = next_day
    fix_results(page, site, "W")
    button(page, "Next match").click()
    expect_view(page, "playing")
