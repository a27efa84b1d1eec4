"""After a few blind matches, the result suggests bluff play."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_sound
from tests.support.home_page import answer
from tests.support.table_page import button, seat_guests, sit, visit

SUGGESTION = "#bluff-suggestion"


def finish_matches(host, page, total):
    """Until the table has had that many, and the page shows the last. A deal may end one too."""
    while (state := host.do("sync"))["matches"] < total:
        host.do("forfeit" if state["phase"] == "playing" else "start")
        if host.state["phase"] == "finished":
            expect(page.locator(f"#replay[href*='{host.state['match']}']")).to_be_visible()


def test_the_host_is_asked_once_and_switches_with_one_tap(site, new_page):
    host, guest = seat_guests(site, ["Ana", "Ben"])
    page, guests = sit(new_page(site), host), sit(new_page(site), guest)
    finish_matches(host, page, 2)
    expect(page.locator(SUGGESTION)).to_be_hidden()

    finish_matches(host, page, 3)
    visit(page, host.code)
    expect(page.locator(SUGGESTION)).to_be_visible()
    assert_sound(page)
    button(page, "Switch to bluff").click()

    expect(page.locator(SUGGESTION)).to_contain_text("next match is bluff", use_inner_text=True)
    expect(page.get_by_role("radio", name="The real game")).to_be_checked()
    expect(guests.locator("#options-summary")).to_contain_text("bluff play")
    expect(guests.locator(SUGGESTION)).to_be_hidden()

    answer(page, "Luck")
    expect(guests.locator("#options-summary")).to_contain_text("a game of luck")
    finish_matches(host, page, 4)
    expect(page.locator(SUGGESTION)).to_be_hidden()


def test_luck_against_bots_leads_to_it_too_and_nothing_else_is_asked(site, new_page):
    player = site.visitor()
    host = player.connect(player.open_room("/play/", bluff="off"))
    while (state := host.do("sync"))["matches"] < 3:
        host.send("forfeit" if state["phase"] == "playing" else "start")
        host.settle()

    page = sit(new_page(site), host)

    expect(page.locator(SUGGESTION)).to_be_visible()
    expect(page.get_by_role("link", name="Sign up")).to_be_hidden()


def test_someone_who_starts_a_new_table_for_each_match_is_asked_once(site, new_page):
    player, page, asked = site.visitor(), new_page(site), []
    for _ in range(4):
        host = player.connect(player.open_room())
        host.do("add_bot")
        finish_matches(host, sit(page, host), 1)
        asked.append(page.locator(SUGGESTION).is_visible())
    assert asked == [False, False, True, False]


@pytest.mark.parametrize("reason", ["has bluffed", "picture help", "strangers"])
def test_it_is_not_suggested_where_it_makes_no_sense(site, new_page, reason):
    options = {"has bluffed": {"bluff": "on"}, "strangers": {"public": "on"}}.get(reason, {})
    host, guest = seat_guests(site, ["Ana", "Ben"], **options)
    if reason == "picture help":
        guest.do("picture_help", id=guest.state["seats"][1]["id"], on=True)
    page = sit(new_page(site), host)
    finish_matches(host, page, 1)
    host.do("configure", bluff=False)

    finish_matches(host, page, 3)

    expect(page.locator(SUGGESTION)).to_be_hidden()
