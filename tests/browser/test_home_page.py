import re

import pytest
from playwright.sync_api import expect

from accounts.made_up_names import key_in
from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE, assert_sound
from tests.support.busy_home import MANY, fill_the_lists
from tests.support.home_page import answer, choose_company
from tests.support.languages import TRANSLATED
from tests.support.table_page import become
from tests.support.visitor import PASSWORD

HEIGHT = "document.documentElement.scrollHeight"


@pytest.fixture
def home(site, new_page):
    page = new_page(site)
    page.goto("/")
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def state_at_table(site, page):
    """The state of the table that the page has gone to, as a watcher sees it."""
    page.wait_for_url(re.compile(r"/r/\w+/$"), wait_until="commit")
    return site.visitor().connect(page.url.split("/")[-2]).state


def rows_from_here_on(page):
    """Follows a list to its last page."""
    page.wait_for_load_state()
    rows, onward = page.locator(".table-row").count(), page.locator("[rel=next]")
    if not onward.count():
        return rows
    page.goto(onward.evaluate("link => link.href"))
    return rows + rows_from_here_on(page)


def test_the_three_things_to_do_fit_a_phones_first_screen(home):
    for name in ("Duel Pip", "Join"):
        expect(home.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    for name in ("Play with bots", "With friends", "With anyone"):
        expect(home.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(home.get_by_label("Your name")).not_to_be_empty()
    expect(home.get_by_label("Time for a turn")).to_be_hidden()


def test_home_is_two_screens_at_most_in_every_language_however_much_waits(own_site, new_page):
    town = own_site()
    regular = town.visitor()
    fill_the_lists(town, regular)
    newcomer, returner = new_page(town), new_page(town)
    become(returner, regular)
    returner.goto("/")
    heights = {"with the stake": returner.evaluate(HEIGHT)}
    expect(returner.locator(".stake")).to_be_visible()

    for language in ("en-gb", *TRANSLATED):
        for who, page in (("newcomer", newcomer), ("returner", returner)):
            page.context.request.post("/language/", form={"language": language})
            page.goto("/")
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator(".listed li")).to_have_count(2)
            heights[f"{who} in {language}"] = page.evaluate(HEIGHT)
        expect(newcomer.locator("#code")).to_be_in_viewport(ratio=1)
        expect(returner.locator(".waiting .table-row").last).to_be_in_viewport(ratio=1)

    assert max(heights.values()) <= 2 * PHONE["height"], heights
    assert_sound(returner)
    for rest, rows in (("#your-turns", 2 * MANY), ("#my-tournaments", MANY), ("#listed", MANY)):
        returner.goto("/")
        with returner.expect_navigation():
            returner.click(f"{rest} + a")
        assert rows_from_here_on(returner) >= rows


@pytest.mark.parametrize(("choice", "bluff"), [(None, True), ("Luck", False)])
@pytest.mark.parametrize("company", ["friends", "bots", "anyone"])
def test_a_new_table_asks_luck_or_bluff_without_javascript(site, new_page, company, choice, bluff):
    page = new_page(site, java_script_enabled=False)
    page.goto("/")
    start = choose_company(page, company)
    for part in (page.get_by_role("group", name="Luck or bluff?"), start):
        expect(part).to_be_in_viewport(ratio=1)
    if choice:
        answer(page, choice)
    start.click()
    assert state_at_table(site, page)["bluff"] is bluff


def test_the_bots_level_is_offered_only_for_bluff_play(site, home):
    deal = choose_company(home, "bots")
    home.locator("summary", has_text="Options").click()
    level = home.get_by_label("Bots", exact=True)
    answer(home, "Luck")
    expect(level).to_be_hidden()
    home.keyboard.press("ArrowRight")
    level.select_option("sharp")
    assert_sound(home)

    deal.click()
    assert {seat["level"] for seat in state_at_table(site, home)["seats"]} == {None, "sharp"}


def test_the_other_decks_are_folded_away(site, home):
    start = choose_company(home, "friends")
    expect(home.locator(".decks strong:visible")).to_have_text(["Standard", "Pictures"])
    home.get_by_text("Other decks").click()
    answer(home, "Babanuki")
    assert_sound(home)

    start.click()
    state = state_at_table(site, home)
    assert (state["phase"], state["rules"], state["bluff"]) == ("lobby", "babanuki", True)


def test_two_taps_deal_bluff_play_under_the_typed_name(site, home):
    home.get_by_label("Your name").fill("Ana")
    choose_company(home, "bots").click()
    state = state_at_table(site, home)
    assert state["bluff"]
    assert state["phase"] != "lobby"
    assert [seat["name"] for seat in state["seats"] if not seat["bot"]] == ["Ana"]


def test_the_fan_to_try_tells_the_truth_and_goes_again_by_keyboard(home):
    home.goto("/rules/")
    card = home.locator(".demo__card").first
    card.press("Enter")
    expect(home.get_by_role("button", name="the Old Maid. Try again")).to_have_count(1)
    caught = card.locator("use[href$='#card-maid']").count() == 1
    expect(home.locator("[data-speech]")).to_contain_text("The Old Maid!" if caught else "Safe")
    expect(home.locator("[data-score]")).to_contain_text("You 0" if caught else "You 1")

    home.keyboard.press("Enter")
    expect(home.get_by_role("button", name=re.compile("Take card ., raised"))).to_have_count(1)
    expect(card).to_be_focused()


@pytest.mark.walk
def test_an_open_table_can_be_joined_and_is_then_a_link_away(site, home):
    (host,) = site.table(seats=1, public="on")
    choose_company(home, "anyone")
    home.locator(f"form[action='/r/{host.code}/join/']").get_by_role("button").click()
    assert len(state_at_table(site, home)["seats"]) == 2

    home.goto("/")
    own = home.get_by_role("region", name="Back to your table").locator("li a")
    expect(own).to_have_attribute("href", f"/r/{host.code}/")


def test_two_strangers_who_press_find_a_table_meet_under_made_up_names(own_site, new_page):
    town = own_site()
    pages = [new_page(town), new_page(town)]
    for page in pages:
        page.goto("/")
        page.get_by_label("Your name").fill("Real Name")
        choose_company(page, "anyone").click()
        expect(page.locator("#search")).to_be_visible()

    for page in pages:
        expect(page.locator("#search-status")).to_contain_text("Dealing in")
    state = state_at_table(town, pages[0])
    assert (state["bluff"], state["public"]) == (True, True)
    # Both may have been given the same name, and the second is then numbered.
    first, second = (seat["name"] for seat in state["seats"])
    assert key_in(first)
    assert key_in(second) or second == f"{first} (2)"


def test_a_busy_page_with_a_mistyped_code_is_sound(site, home):
    site.table(seats=3, public="on", rules="black_peter", bluff="on")
    home.get_by_label("Your name").fill("<b>" + "W" * 20)
    choose_company(home, "friends").click()
    state_at_table(site, home)
    home.goto("/")
    home.get_by_label("Got a code?").fill("oops")
    press(home, "Join")

    expect(home.get_by_label("Got a code?")).to_have_value("oops")
    expect(home.get_by_role("alert")).to_contain_text("six letters and numbers")
    expect(home.get_by_role("link", name="<b>WWW")).to_be_visible()
    assert_sound(home)


def test_the_menu_works_on_the_smallest_phone_without_javascript(site, new_page):
    page = new_page(site, viewport=SMALL_PHONE, java_script_enabled=False)
    page.goto("/")
    rules = page.get_by_role("navigation", name="Site").get_by_role("link", name="Rules")
    expect(rules).to_be_hidden()
    press(page, "Menu")
    rules.click()
    expect(page).to_have_title("How to play · Old Maid")
    page.set_viewport_size(DESKTOP)
    expect(rules).to_be_visible()
    expect(rules).to_have_attribute("aria-current", "page")


def test_back_shows_the_name_that_was_typed_last(home):
    home.get_by_label("Your name").fill("Mia")
    choose_company(home, "bots")
    expect(home.get_by_label("Your name")).to_have_value("Mia")
    home.get_by_label("Your name").fill("Mimi")

    home.go_back()

    expect(home.get_by_label("Your name")).to_have_value("Mimi")


def test_the_typed_name_comes_along_when_joining_by_code(site, home):
    (host,) = site.table(1)
    home.get_by_label("Your name").fill("Mia")
    for code in ("mistyped", host.code):
        home.get_by_label("Got a code?").fill(code)
        home.get_by_role("button", name="Join", exact=True).click()
        home.wait_for_url(re.compile(code))
        expect(home.get_by_label("Your name")).to_have_value("Mia")
    assert home.url == f"{site.url}/r/{host.code}/"
    press(home, "Join the table")
    assert host.wait(lambda state: len(state["seats"]) == 2)["seats"][1]["name"] == "Mia"


def test_an_invitation_leads_back_to_its_table_after_signing_in_elsewhere(site, new_page):
    (host,) = site.table(1)
    site.visitor().sign_up("two_tabs")
    page = new_page(site)
    page.goto(f"/r/{host.code}/")
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/login/")
    other_tab.locator("[name=login]").fill("two_tabs")
    other_tab.locator("[name=password]").fill(PASSWORD)
    other_tab.keyboard.press("Enter")
    other_tab.wait_for_url("/")

    press(page, "Join the table")
    page.get_by_role("link", name="Back to the page").click()
    press(page, "Join the table")
    assert host.wait(lambda state: len(state["seats"]) == 2)["seats"][1]["name"] == "two_tabs"
