"""Ways out of a wait: for bots to finish, or for someone who has walked away."""

from playwright.sync_api import expect

from tests.support.browser import assert_sound
from tests.support.table_page import (
    actor,
    button,
    deal_two,
    expect_view,
    layout_faults,
    seat_guests,
    sit,
)


def play_until_safe_among_bots(socket):
    """Each move is made in a pause, so that the bots are still waiting after the last."""
    while True:
        state = socket.wait(lambda each: each["phase"] != "playing" or actor(each) == each["you"])
        if state["phase"] != "playing":
            socket.do("start", fill=True)
            continue
        socket.do("pause")
        socket.move()
        socket.settle()
        if socket.state["phase"] == "playing":
            if not socket.state["hand"]:
                return
            socket.do("resume")


def test_a_safe_player_skips_to_the_result_and_sees_the_places(site, new_page):
    (ana,) = seat_guests(site, ["Ana"])
    play_until_safe_among_bots(ana)
    page = sit(new_page(site), ana)
    expect(button(page, "Skip to the result")).to_be_visible()
    assert layout_faults(page) == []
    assert_sound(page)

    button(page, "Skip to the result").press("Enter")
    expect_view(page, "finished")
    expect(page.locator("#result-title")).to_be_focused()
    places = ana.wait(lambda state: state["result"])["result"]["places"]
    ordinals = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
    expect(page.locator(".roster__place")).to_have_text([ordinals[each] for each in places])
    assert_sound(page)


def test_a_table_with_no_clock_is_offered_one_after_a_long_wait(site, new_page):
    _, waiting = deal_two(site, turn_seconds=0)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, waiting)
    expect_view(page, "playing")
    expect(page.locator(".timer")).to_be_hidden()
    expect(button(page, "Start a clock")).to_be_hidden()
    expect(button(page, "Skip to the result")).to_be_hidden()

    state = waiting.do("sync")
    wire.deliver(state | {"version": state["version"] + 1, "offer_clock_at": state["now"] - 1})
    button(page, "Start a clock").click()
    # Only the page was told that the minute is up.
    expect(page.locator("#toast")).to_contain_text("kept the table waiting a minute")
