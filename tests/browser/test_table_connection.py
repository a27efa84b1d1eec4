"""Coming back: every way of losing the table gives the same seat and the true state."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import close
from tests.support.table_page import (
    TAKEABLE,
    by_click,
    card_names,
    deal_two,
    expect_view,
    listen,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import start


def forgive_failed_connections(page):
    """The browser itself logs each one. The page is closed, so that there are no more."""
    close(page)
    expected = ("console: WebSocket connection", "console: Failed to load resource")
    page.problems[:] = [each for each in page.problems if not each.startswith(expected)]


def test_a_reload_in_any_phase_gives_the_same_seat(site, new_page):
    sockets = seat_guests(site, ["Ana", "Ben"])
    page = sit(new_page(site), sockets[1])
    page.reload()
    expect(page.locator(".roster__row", has=page.locator("[data-if=you]:visible"))).to_contain_text(
        "Ben"
    )

    start(sockets)
    expect_view(page, "playing")
    hand = card_names(page, "#hand")
    page.reload()
    expect(page.locator("#near-seat bdi")).to_have_text("Ben")
    assert card_names(page, "#hand") == hand

    sockets[0].do("forfeit")
    page.reload()
    expect(page.locator("#result-title")).to_have_text("Ana gave up")
    expect(page.locator("#result-detail")).to_have_text("You win!")


def test_a_second_tab_shows_the_move_made_in_the_first(site, new_page):
    mover, _ = deal_two(site)
    first = sit(new_page(site), mover)
    second = visit(first.context.new_page(), mover.code)

    by_click(second, "draw")

    for tab in (first, second):
        expect(tab.locator("#latest")).to_contain_text("You took")
    assert card_names(first, "#hand") == card_names(second, "#hand")


@pytest.mark.drill
def test_the_page_outlives_a_killed_server_and_says_so(own_site, new_page):
    site = own_site()
    mover, _ = deal_two(site)
    page = sit(new_page(site), mover)
    hand = card_names(page, "#hand")

    site.kill()
    expect(page.locator("#link")).to_contain_text("Reconnecting")
    site.start()

    expect(page.locator("#link")).to_have_text("Reconnected")
    assert card_names(page, "#hand") == hand
    by_click(page, "draw")
    expect(page.locator("#latest")).to_contain_text("You took")
    forgive_failed_connections(page)


def block_sockets(page):
    """As a filter that refuses the upgrade. Returns a function that lifts the block."""
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) {
            window.attempts = (window.attempts ?? 0) + 1;
            super(window.unblocked ? url : url.replace("/ws/", "/ws/nowhere/"));
        }
    }""")
    return lambda: page.evaluate("window.unblocked = true")


def test_a_network_that_blocks_sockets_is_named_and_the_page_keeps_trying(site, new_page):
    mover, _ = deal_two(site)
    page = new_page(site)
    unblock = block_sockets(page)

    page.goto(f"/r/{mover.code}/")

    expect(page.locator("#link")).to_contain_text("may be blocking WebSockets")
    unblock()
    expect(page.locator("#link")).to_have_text("Reconnected")
    expect_view(page, "playing")
    forgive_failed_connections(page)


def test_a_dead_socket_that_is_still_open_is_replaced_and_no_move_is_missed(site, new_page):
    mover, source = deal_two(site, least=4)
    page = new_page(site, wired=True)
    page.clock.install()
    wire = page.wire
    visit(page, mover.code)
    heard = listen(page)

    wire.go_dead()
    mover.move()
    source.wait(lambda state: state["move"] == 1)
    source.move()
    source.wait(lambda state: state["move"] == 2)
    page.clock.run_for(10_000)

    expect(page.locator(".ledger--log").first.locator("li")).to_have_count(2)
    assert len([line for line in heard() if " took " in line]) == 2


def test_a_card_tapped_on_a_phone_that_slept_is_still_drawn(site, new_page):
    mover, source = deal_two(site)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, mover)

    wire.go_dead()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator(TAKEABLE).nth(1).click()

    expect(page.locator("#latest")).to_contain_text("You took")
    assert source.wait(lambda state: state["move"] == 1)["last"]["index"] == 1


def test_the_heartbeat_reveals_a_lost_state_and_an_old_one_is_ignored(site, new_page):
    mover, source = deal_two(site)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, source)
    old = wire.received[0]

    def lose_the_draw(frame):
        if frame.get("move") != 1:
            return frame
        wire.alter = lambda frame: frame
        page.evaluate("dispatchEvent(new Event('online'))")
        return None

    wire.alter = lose_the_draw
    mover.move()
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert {"type": "sync"} in wire.sent

    wire.deliver(old)
    wire.deliver({"type": "error", "code": "new_code", "message": "A refusal."})
    expect(page.get_by_role("alert")).to_have_text("A refusal.")
    expect(page.locator("#status")).to_contain_text("Your turn")


def test_the_page_reloads_when_the_server_says_that_its_seat_or_room_has_ended(site, new_page):
    mover, _ = deal_two(site)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, mover)

    page.context.clear_cookies()
    page.clock.install(time=0)
    page.clock.pause_at(datetime.fromtimestamp(3600, UTC))
    wire.close(4001)

    expect(page.locator(".ended")).to_be_visible()
    expect(page.locator("#hand")).to_be_hidden()
    page.clock.resume()
    expect(page.locator("#door-message")).to_be_visible()
    expect(page.locator("#hand li")).to_have_count(0)


@pytest.mark.parametrize("hours", [-30, 7])
def test_the_countdown_is_right_on_a_device_whose_clock_is_wrong(site, new_page, hours):
    mover, _ = deal_two(site)
    page = new_page(site)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=hours))
    sit(page, mover)

    def seconds_left():
        state = mover.do("sync")
        return (state["deadline"] - state["now"]) / 1000

    page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=hours))
    seconds = page.locator("#seconds")
    expect(seconds).not_to_have_text(seconds.inner_text())

    # It may lag by however long a busy machine takes to deliver a frame.
    assert int(seconds.inner_text()) - seconds_left() == pytest.approx(5, abs=6)
