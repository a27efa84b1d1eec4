"""Choosing a language, sharing a table with readers of others, and typing in one."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE, assert_accessible
from tests.support.languages import assert_declared
from tests.support.table_page import (
    deal_two,
    expect_view,
    play_match,
    seat_guests,
    sit,
)
from tests.support.visitor import start


def pick(page, name):
    page.locator(".language-button:visible").click()
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_the_picker_keeps_the_page_and_is_remembered(site, new_page, size, scripts):
    page = new_page(site, viewport=size, java_script_enabled=scripts)
    page.goto("/leaderboard/?mode=bluff")
    if size == SMALL_PHONE:
        page.click(".site-menu")
    pick(page, "日本語")
    assert page.url.endswith("/leaderboard/?mode=bluff")
    page.goto("/rules/")
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def test_the_open_picker_is_accessible_and_a_tap_outside_only_closes_it(site, new_page):
    page = new_page(site, viewport=DESKTOP, locale="ar")
    page.goto("/rules/")
    page.click(".language-button")
    expect(page.locator("#languages [aria-current]")).to_have_text("العربية")
    assert_accessible(page)
    page.click(".site-logo", force=True)
    expect(page.locator("#languages")).to_be_hidden()
    assert page.url.endswith("/rules/")


def test_a_change_in_mid_match_keeps_the_seat_and_reaches_the_socket(site, new_page):
    mover, other = deal_two(site)
    seat = mover.state["you"]
    page = sit(new_page(site), mover)
    mover.close()
    page.click("#open-menu")
    with page.expect_websocket():
        pick(page, "Deutsch")
    expect_view(page, "playing")
    assert_declared(page, "de")
    ended = play_match(other, {seat: page}, sockets={other.state["you"]: other})
    assert ended["result"]["reason"] == "old_maid"


@pytest.mark.walk
def test_the_big_screen_has_a_picker(site, new_page):
    (host,) = seat_guests(site, ["Ana"])
    tv = new_page(site, viewport=DESKTOP)
    tv.goto(f"/r/{host.code}/screen/")
    pick(tv, "Polski")
    expect_view(tv, "lobby")
    assert_declared(tv, "pl")


def test_three_people_at_one_table_read_three_languages(site, new_page):
    sockets = seat_guests(site, ["", "", ""], turn_seconds=120, rules="pictures")
    start(sockets)
    readers = dict(zip(("pl", "ja", "ar"), sockets, strict=True))
    pages = {
        socket.state["you"]: sit(new_page(site, locale=language), socket)
        for language, socket in readers.items()
    }
    play_match(sockets[0], pages)
    seen = [page.locator("#roster bdi").all_inner_texts() for page in pages.values()]
    assert len({name for names in seen for name in names}) == 9


@pytest.mark.parametrize(
    "key",
    [{"isComposing": True}, {"keyCode": 229}],
    ids=["while composing", "just after, as Safari sends it"],
)
def test_the_enter_that_confirms_a_word_is_kept_from_the_form(site, new_page, key):
    page = new_page(site, locale="ja")
    page.goto("/")
    reaches_the_form = """(field, key) => field.dispatchEvent(
        new KeyboardEvent("keydown", {key: "Enter", bubbles: true, cancelable: true, ...key}))"""
    field = page.locator("#start [name=name]")
    assert [field.evaluate(reaches_the_form, each) for each in (key, {})] == [False, True]


def test_a_composed_name_is_sent_by_the_second_enter(site, new_page):
    page = new_page(site, locale="ja")
    page.goto("/")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.fill("#start [name=name]", "")
    composition = {"text": "はなこ", "selectionStart": 3, "selectionEnd": 3}
    page.devtools.send("Input.imeSetComposition", composition)
    page.keyboard.press("Enter")
    page.keyboard.insert_text("花子")
    expect(page.locator("#start [name=name]")).to_have_value("花子")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert [post.post_data_json["name"] for post in posts] == ["花子"]
