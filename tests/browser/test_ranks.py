"""Badges and the leaderboard on a real site, where the worker and beat do the work."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.engine.bots.duellist import FULL_FAN, SHOWDOWN_FANS
from tests.support import usernames
from tests.support.browser import assert_sound
from tests.support.table_page import button, expect_view, play_match, seat_guests, sit
from tests.support.visitor import PASSWORD, play_out
from tests.support.waiting import eventually


def seat_accounts(site, names, **options):
    visitors = [site.visitor().sign_up(name) for name in names]
    code = visitors[0].open_room(**options)
    for visitor in visitors[1:]:
        visitor.join(code)
    sockets = [visitor.connect(code) for visitor in visitors]
    sockets[0].wait(lambda state: all(seat["connected"] for seat in state["seats"]))
    return sockets


def test_a_guest_plays_signs_up_and_finds_the_match_its_replay_and_a_badge(site, new_page):
    sockets = seat_guests(site, ["Ana", "Ben"], rules="pictures")
    page = sit(new_page(site), sockets[0])
    onlooker = site.visitor().connect(sockets[0].code)
    button(page, "Start the match").click()
    end = play_match(onlooker, {0: page}, sockets=sockets)
    expect(page.locator("#badges")).to_be_hidden()

    page.locator("#result").get_by_role("link", name="Sign up").click()
    page.locator("[name=username]").fill(usernames.unused("ana"))
    for field in page.locator("[name^=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect_view(page, "finished")
    expect(page.locator("#badges")).to_contain_text("New badge: Deal me in")

    page.goto("/matches/")
    page.get_by_role("link", name="watch the replay").click()
    expect(page).to_have_url(f"/matches/{end['match']}/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Old Maid")

    page.get_by_role("link", name="Your profile").first.click()
    page.get_by_role("link", name="Deal me in").click()
    earned = page.locator("#first-match").get_by_role("link", name="Earned")
    expect(earned).to_have_attribute("href", f"/matches/{end['match']}/")
    assert_sound(page)


def test_a_badge_for_a_showdown_joins_those_of_the_match_before_it(site, new_page):
    visitor = site.visitor().sign_up(usernames.unused("ana"))
    socket = visitor.connect(visitor.open_room("/ladder/duel/"))
    play_out([socket])
    page = sit(new_page(site), socket)
    badges = page.locator("#badges li")
    expect(badges.filter(has_text="Deal me in")).to_be_visible()

    socket.do("call")
    for found in range(SHOWDOWN_FANS):
        looks = []
        for index in range(FULL_FAN):
            socket.send("point", index=index)
            looks.append(socket.next("face")["look"])
        # On the first rung, the odd look out is the tell.
        socket.do("accuse", index=looks.index(min(looks, key=looks.count)), found=found)
    expect(badges.filter(has_text="Best foot forward")).to_be_visible()
    expect(badges.filter(has_text="Deal me in")).to_have_count(1)


def test_a_worn_badge_shows_at_an_open_table_which_fetched_no_badge_before(site, new_page):
    sockets = seat_accounts(site, [usernames.unused(stem) for stem in ("ana", "ben")])
    ana, ben = sockets
    page = new_page(site)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    ana.do("start")
    play_out(sockets)
    (cy := site.visitor()).join(ana.code)
    sit(page, cy.connect(ana.code))
    expect(page.locator("#roster li")).to_have_count(3)
    assert not [url for url in fetched if "art/badges" in url or "label.json" in url]

    ben.visitor.get("/badges/")
    ben.visitor.post("/badges/wear/", slug="first-match")
    badge = {"role": "img", "name": "Badge: Deal me in"}
    expect(page.locator("#roster li").nth(1).get_by_role(**badge)).to_be_visible()
    ana.do("start")
    expect(page.locator("#rivals").get_by_role(**badge)).to_be_visible()
    assert_sound(page)
    ben.visitor.post("/badges/wear/", slug="")
    expect(page.get_by_role(**badge)).to_have_count(0)


@pytest.mark.drill
def test_ten_ranked_matches_earn_a_badge_on_the_result_screen_and_a_place(site, new_page):
    names = [usernames.unused(stem) for stem in ("Wolfgang_the_Great", "bea", "cy", "dee")]
    sockets = seat_accounts(site, names, rules="pictures")
    host, day = sockets[0], datetime.now(UTC).date()

    def play_one():
        host.do("start")
        play_out(sockets)

    for _ in range(9):
        play_one()
    page = sit(new_page(site), host)
    expect(page.locator("#ranking")).to_contain_text("Ranked: the next match counts")
    play_one()
    expect(page.locator("#badges")).to_contain_text("New badge: One more cup")
    if datetime.now(UTC).date() == day:
        expect(page.locator("#ranking")).to_contain_text("have had their 10 ranked matches")
        expect(page.locator("#ranking")).to_contain_text("The next match will not be ranked")

    def listed():
        entries = host.visitor.get("/leaderboard.json").json()["entries"]
        return {entry["username"] for entry in entries} >= set(names)

    eventually(listed, what="beat to recompute the boards")
    page.goto("/leaderboard/")
    page.get_by_role("link", name="Luck", exact=True).click()
    expect(page.locator(".own-place")).to_contain_text("in 10 counted matches")
    assert_sound(page)
    page.get_by_role("link", name="Bluff", exact=True).click()
    expect(page.locator(".own-place")).to_contain_text("10 more ranked bluff matches")
    assert_sound(page)


@pytest.mark.walk
def test_a_visitor_without_an_account_is_invited_by_both_pages(site, new_page):
    page = new_page(site)
    for path in ("/badges/", "/leaderboard/"):
        page.goto(path)
        expect(page.locator("main").get_by_role("link", name="Sign up")).to_be_visible()
        assert_sound(page)
