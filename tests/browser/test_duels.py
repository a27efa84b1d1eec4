"""The ladder and today's stranger, from the home page on."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE, assert_sound
from tests.support.duel_page import code_of, fix_results, play_a_match
from tests.support.table_page import (
    OFFERABLE,
    SHORT_PHONE,
    SMALL_LANDSCAPE,
    TAKEABLE,
    button,
    expect_view,
    layout_faults,
)

MOST_TAB_STOPS = 20
SIDES = ("theirs", "yours")


def begin(site, new_page, name="Duel Pip", **options):
    page = new_page(site, **options)
    page.goto("/")
    page.get_by_role("button", name=name).click()
    return page


def tab_and_enter(page, step):
    for _ in range(MOST_TAB_STOPS):
        if page.locator(f":is({TAKEABLE}, {OFFERABLE}):focus").count():
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach the {step}.")


@pytest.mark.walk
def test_a_first_match_by_keyboard_ends_with_its_fans_face_up(site, new_page):
    page = begin(site, new_page, viewport=SMALL_PHONE)
    expect(page.locator("#duel-score")).to_be_visible()
    play_a_match(page, site, tab_and_enter, expect(page.locator("#coach")).not_to_be_empty)
    (match,) = page.request.get(f"/duels/{code_of(page)}.json").json()["matches"]
    expect(page.locator("#pages h3")).to_have_count(1)
    maids = {side: sum(fan["maid"] is not None for fan in match[side]) for side in SIDES}
    for side in SIDES if maids["theirs"] else reversed(SIDES):
        expect(page.locator(".shown-fan")).to_have_count(len(match[side]))
        expect(page.locator(".shown-card.is-maid")).to_have_count(maids[side])
        page.locator(f"[name=side][value={side}]:checked").press("ArrowRight")
    for beside_the_point in (".invitation", "#seats", ".result__sign-up", ".between__leave"):
        expect(page.locator(beside_the_point)).to_be_hidden()
    expect(button(page, "Next match")).to_be_in_viewport(ratio=1)
    assert_sound(page)


def test_the_notebook_and_the_guess_are_at_hand_during_play(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "WL")
    button(page, "Next match").click()
    expect_view(page, "playing")
    expect(page.locator("#duel-score")).to_have_accessible_name("Won 1, lost 1")
    for size in (SHORT_PHONE, SMALL_LANDSCAPE, DESKTOP, SMALL_PHONE):
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size

    button(page, "Notebook").click()
    expect(page.locator("#pages h3")).to_have_text(["Match 2: lost", "Match 1: won"])
    page.locator("summary", has_text="Name the tell").click()
    page.locator("#choices input").first.check()
    assert_sound(page)
    button(page, "That’s the tell").click()
    expect(page.locator("#verdict")).to_be_focused()
    report = page.request.get(f"/duels/{code_of(page)}.json").json()
    verdict = "A star!" if report["star"] else "not the tell"
    expect(page.locator("#verdict")).to_contain_text(verdict, use_inner_text=True)
    expect(page.locator("#guessed")).to_have_text(report["choices"][0])


def test_the_largest_fan_fits_the_notebook(site, new_page):
    """It is dealt too seldom to wait for, so the report is padded."""
    cards = [f"{rank}S" for rank in "A23456789TJQK"]

    def padded(route):
        report = route.fetch().json()
        for match in report["matches"]:
            match["theirs"] = [{"cards": cards, "maid": 11, "raised": 12, "taken": 0}]
        route.fulfill(json=report)

    page = begin(site, new_page, viewport=SMALL_PHONE)
    page.route("**/duels/*.json", padded)
    fix_results(page, site, "W")
    expect(page.locator(".shown-card")).to_have_count(len(cards))
    assert_sound(page)


def test_a_guess_from_a_stale_tab_shows_the_one_that_was_made(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "L")
    token = page.locator("#guess [name=csrfmiddlewaretoken]").input_value()
    made = {"choice": 3, "csrfmiddlewaretoken": token}
    report = page.request.post(f"/duels/{code_of(page)}/tell/", form=made).json()
    page.locator("summary", has_text="Name the tell").click()
    page.locator("#choices input").first.check()
    button(page, "That’s the tell").click()
    expect(page.locator("#guessed")).to_have_text(report["choices"][3])
    assert ["409" in problem for problem in page.problems] == [True]
    page.problems.clear()


def test_an_onlooker_is_offered_no_seat(site, new_page):
    page, onlooker = begin(site, new_page), new_page(site)
    fix_results(page, site, "W")
    onlooker.goto(page.url)
    expect_view(onlooker, "finished")
    expect(onlooker.locator("#door-message")).to_contain_text("The seats here are reserved.")
    expect(button(onlooker, "Join the table")).to_be_hidden()


def test_a_won_duel_tells_the_habits_and_leads_up_the_ladder(site, new_page):
    page = begin(site, new_page)
    fix_results(page, site, "WWLWWW")
    expect(page.locator("#result-title")).to_have_text("You win the duel!")
    expect(page.locator("#habits li")).to_have_count(2)
    expect(button(page, "Next match")).to_be_hidden()
    assert_sound(page)
    button(page, "Next: Dot").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Rung 2: Dot")

    page.goto("/ladder/")
    expect(page.locator(".rung--cleared")).to_contain_text("Won 5–1")
    expect(page.locator("[aria-current=step] h3")).to_contain_text("Dot")
    assert_sound(page)


def test_the_stranger_comes_by_the_browsers_date_and_leaves_a_text_to_share(site, new_page):
    zone = "Pacific/Kiritimati"
    dates = {datetime.now(ZoneInfo(zone)).date().isoformat()}
    page = begin(site, new_page, "Today’s stranger", timezone_id=zone)
    fix_results(page, site, "WF")
    dates.add(datetime.now(ZoneInfo(zone)).date().isoformat())
    data = page.request.get("/accounts/data.json").json()
    assert data["player"]["time_zone"] == zone
    assert data["duels"][0]["day"] in dates

    expect(page.locator("#result-title")).to_have_text("You gave up against The Stranger")
    button(page, "Share your result").click()
    expect(page.locator("#share-outcome")).not_to_be_empty()
    assert "●○\nLost, with 1 win" in page.locator("#share-text").input_value()
    assert_sound(page)
    page.goto("/daily/")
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
