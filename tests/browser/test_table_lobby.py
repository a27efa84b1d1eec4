"""The lobby and the door: inviting, joining, watching, and the host's controls."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_sound
from tests.support.home_page import answer
from tests.support.table_page import (
    button,
    deal_two,
    expect_view,
    play_match,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import PASSWORD, start

HOSTILE = "<img src=x onerror=a()>"


def row(page, name):
    return page.locator(".roster__row", has_text=name)


def tags(page, name):
    return row(page, name).locator(".tag:visible")


def test_the_invitation_is_copied_even_without_a_clipboard_or_a_share_sheet(site, new_page):
    (host,) = seat_guests(site, ["Ana"])
    page = sit(new_page(site, permissions=["clipboard-read", "clipboard-write"]), host)
    link = f"{site.url}/r/{host.code}/"
    expect(page.locator(".invitation__code")).to_have_text(host.code)
    expect(page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    assert_sound(page)

    button(page, "Copy link").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link

    page.evaluate("""async () => {
        window.board = navigator.clipboard;
        await board.writeText("");
        for (const withheld of ["clipboard", "share"]) delete Navigator.prototype[withheld];
    }""")
    button(page, "Share").click()
    assert page.evaluate("board.readText()") == link


def test_the_host_seats_bots_and_changes_the_options(site, new_page):
    host, guest = seat_guests(site, ["Ana", "Ben"])
    page, guests = sit(new_page(site), host), sit(new_page(site), guest)

    button(page, "Add a bot").click()
    expect(guests.locator(".roster__row").last.locator(".tag:visible")).to_have_text(["Bot"])
    expect(button(page, "Add a sharp bot")).to_be_hidden()
    page.get_by_text("Options").click()
    page.get_by_label("Rules", exact=True).select_option("pictures")
    page.get_by_label("Time for a turn").select_option("15")
    answer(page, "Bluff")
    button(page, "Add a sharp bot").click()

    expect(guests.locator("#options-summary")).to_have_text("Pictures · bluff play · 15 s a turn")
    expect(guests.locator(".roster__row").last.locator(".tag:visible")).to_have_text(
        ["Bot", "Sharp"]
    )
    expect(guests.get_by_role("button", name=re.compile("Remove|Add|Start"))).to_have_count(0)
    expect(guests.locator("#option-rules")).to_be_disabled()
    expect(guests.get_by_role("radio")).to_have_count(0)
    assert_sound(page)


def test_the_host_chooses_a_bot_by_name_and_no_clock(site, new_page):
    host, guest = seat_guests(site, ["Ana", "Ben"])
    page, guests = sit(new_page(site), host), sit(new_page(site), guest)
    expect(button(page, "Quill")).to_be_hidden()
    expect(guests.get_by_text("Choose a bot")).to_be_hidden()

    page.get_by_text("Choose a bot").press("Enter")
    button(page, "Quill").press("Enter")
    expect(guests.locator(".roster__row bdi").last).to_have_text("Quill")
    page.get_by_text("Options").click()
    page.get_by_label("Time for a turn").select_option(label="No clock")
    expect(guests.locator("#options-summary")).to_contain_text("no clock")
    assert_sound(page)

    button(page, "Dot").press("Enter")
    expect(page.get_by_text("Choose a bot")).to_be_hidden()
    expect(page.locator("#seats-title")).to_be_focused()


def test_a_refused_option_is_explained_and_put_back(site, new_page):
    host, *_ = seat_guests(site, list("ABCDE"), rules="classic")
    page = sit(new_page(site), host)
    page.get_by_text("Options").click()

    page.locator("#option-rules").select_option("standard")

    expect(page.get_by_role("alert")).to_contain_text("4")
    expect(page.locator("#option-rules")).to_have_value("classic")


def test_a_fifth_friend_leads_to_an_offer_to_switch_to_classic(site, new_page):
    host, *_ = seat_guests(site, ["Ana", "Ben", "Cy", "Dee"])
    page = sit(new_page(site), host)
    expect(page.locator("#room-for-more")).to_contain_text("More friends coming?")
    fifth = visit(new_page(site), host.code)
    expect(fifth.locator("#door-message")).to_contain_text("full")
    assert_sound(fifth)

    fifth.get_by_label("Your name").fill("Eve")
    button(fifth, "Ask for a seat").click()
    expect(fifth.locator("#door-message")).to_contain_text("number 1 in the queue")
    expect(fifth.locator("#toast")).to_be_empty()
    expect(page.locator("#room-for-more")).to_contain_text("Eve would like to join")
    page.get_by_role("button", name="Switch to Classic").click()

    expect(page.locator("#seat-count")).to_have_text("5 of 8")
    expect(tags(fifth, "Eve")).to_have_text(["You"])


def test_a_watcher_sees_no_card_and_is_offered_a_seat_when_the_match_ends(site, new_page):
    mover, _ = deal_two(site)
    page = visit(new_page(site), mover.code)

    expect_view(page, "playing")
    expect(page.locator("#door-message")).to_contain_text("under way")
    expect(page.locator("#felt svg.card[aria-label], #felt button:visible")).to_have_count(0)
    assert_sound(page)
    mover.do("forfeit")
    expect(page.locator("#result-detail")).to_have_text("Everyone else wins.")
    button(page, "Join the table").click()

    expect_view(page, "lobby")
    button(page, "Deal me in").click()
    expect(page.locator("#waiting")).to_contain_text("You are in")
    mover.wait(lambda state: state["seats"][-1]["voted"])


def test_a_removed_player_is_told_and_can_be_let_back_in(site, new_page):
    host, guest = seat_guests(site, ["Ana", "Ben"])
    page, guests = sit(new_page(site), host), sit(new_page(site), guest)

    button(page, "Remove Ben").click()
    button(page, "Let them stay").click()
    button(page, "Remove Ben").dblclick()
    expect(page.get_by_role("dialog", name="Remove Ben?")).to_be_visible()
    assert host.do("add_bot")["barred"] == 0
    button(page, "Remove them").click()
    expect(guests.locator("#door-message")).to_contain_text("removed you")
    expect(button(guests, "Join the table")).to_be_hidden()
    button(page, "Let removed players back in").click()
    button(guests, "Join the table").click()

    expect(row(page, "Ben")).to_be_visible()


def test_a_stand_in_has_the_controls_but_cannot_remove_the_host(site, new_page):
    """Who stands in is the server's business, after 30 seconds; here the state just says so."""
    _, guest, _ = seat_guests(site, ["Ana", "Ben", "Cy"])
    page = new_page(site, wired=True)
    page.wire.alter = lambda frame: {**frame, "host": 1}
    sit(page, guest)

    expect(tags(page, "Ben")).to_have_text(["You", "Standing in as host"])
    expect(page.get_by_role("button", name="Remove")).to_have_accessible_name("Remove Cy")
    expect(button(page, "Start the match")).to_be_visible()


def test_a_public_table_offers_bots_after_a_wait_and_counts_down_once_joined(site, new_page):
    (host,) = seat_guests(site, ["Ana"], public="on")
    page = new_page(site)
    page.clock.install()
    sit(page, host)
    expect(page.locator("#search-status")).to_contain_text("Waiting for someone")
    expect(page.locator("#search")).to_contain_text("made-up name")
    expect(button(page, "Start with bots")).to_be_hidden()

    page.clock.fast_forward(20_000)
    expect(button(page, "Start with bots")).to_be_visible()
    stranger = site.visitor()
    stranger.join(host.code)
    stranger.connect(host.code)

    expect(page.locator("#search-status")).to_contain_text(re.compile(r"Dealing in \d+ second"))


def test_a_hostile_name_stays_text_everywhere(site, new_page):
    sockets = seat_guests(site, [HOSTILE, "שרה"])
    page = visit(new_page(site), sockets[0].code)
    expect(page.locator("#door-title bdi")).to_have_text(HOSTILE)
    expect(page.locator("#roster bdi")).to_have_text([HOSTILE, "שרה"])
    expect(page.locator("meta[property='og:title']")).to_have_attribute(
        "content", re.compile("^<img")
    )

    start(sockets)
    expect(page.locator("#status bdi", has_text=HOSTILE)).to_be_visible()
    sockets[0].do("forfeit")

    expect(page.locator("#result-title")).to_have_text(f"{HOSTILE} gave up")
    assert page.locator("img[src=x]").count() == 0


def test_accounts_are_marked_told_whether_a_match_counts_and_shown_their_badges(site, new_page):
    people = [site.visitor().sign_up(name) for name in ("lobby_ana", "lobby_ben")]
    code = people[0].open_room()
    people[1].join(code)
    sockets = [person.connect(code) for person in people]
    page = sit(new_page(site), sockets[0])
    expect(page.locator("#ranking")).to_contain_class("is-ranked")

    guest = site.visitor()
    guest.join(code, name="Cy ✓")
    sockets.append(guest.connect(code))
    expect(page.locator("#ranking")).not_to_contain_class("is-ranked")
    expect(row(page, "lobby_ben").get_by_role("img", name="Signed in")).to_be_visible()
    expect(row(page, "Cy").get_by_role("img", name="Signed in")).to_be_hidden()

    start(sockets)
    play_match(sockets[0], {}, sockets=sockets)
    expect(page.locator("#badges li").first).to_contain_text("New badge")
    expect(page.get_by_role("link", name="Sign up")).to_be_hidden()
    assert_accessible(page)


@pytest.mark.parametrize("place", ["door", "seats"])
def test_signing_in_from_the_table_leads_back_to_it(site, new_page, place):
    site.visitor().sign_up(f"{place}_ben")
    (host,) = seat_guests(site, ["Ana"])
    page = visit(new_page(site), host.code)
    if place == "seats":
        button(page, "Join the table").click()

    page.locator(f"#{place}").get_by_role("link", name="Sign in").click()
    page.get_by_label("Username or email").fill(f"{place}_ben")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    if place == "door":
        button(page, "Join the table").click()

    expect(tags(page, f"{place}_ben")).to_have_text(["You"])
    expect(page.locator("#seat-count")).to_have_text("2 of 4")
    expect(page.get_by_role("link", name="Sign in")).to_have_count(0)


@pytest.mark.parametrize("label", ["Start a table for friends", "Join the table"])
def test_a_double_tap_sends_a_form_once(site, new_page, label):
    (host,) = seat_guests(site, ["Ana"])
    page = new_page(site)
    page.goto(f"/r/{host.code}/" if label == "Join the table" else "/start/friends/")

    sent = button(page, label).evaluate("""(button) => {
        let sent = 0;
        addEventListener("submit", (event) => {
            if (!event.defaultPrevented) sent += 1;
            event.preventDefault();
        });
        button.click();
        button.click();
        return sent;
    }""")

    assert sent == 1
