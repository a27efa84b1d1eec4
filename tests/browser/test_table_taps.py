"""A tap does one thing: double taps, held keys, taps that close something, and Leave."""

import pytest
from playwright.sync_api import expect

from tests.support.table_page import (
    OFFERABLE,
    TAKEABLE,
    button,
    deal_two,
    expect_view,
    middle_of,
    seat_guests,
    sit,
    tap,
)
from tests.support.waiting import eventually


def click(page, point, second=False):
    page.mouse.move(**point)
    page.mouse.down(click_count=1 + second)
    page.mouse.up(click_count=1 + second)


def touch(page, point, second=False):
    """A finger never comes down in quite the same place twice."""
    tap(page, {**point, "y": point["y"] + 3 * second}, after=0.3 if second else 1)


@pytest.fixture(params=[click, touch])
def press(request):
    return request.param


@pytest.fixture
def page(site, new_page):
    return new_page(site, has_touch=True, wired=True)


def sent(page, kind):
    """The frames of this kind so far. The page is made to send a `sync` after them."""
    page.wire.deliver({"type": "pong", "version": 10**9, "now": page.wire.received[0]["now"]})
    # Playwright relays frames only while it is being called.
    eventually(lambda: page.evaluate("true") and {"type": "sync"} in page.wire.sent)
    page.wire.sent.remove({"type": "sync"})
    return [frame for frame in page.wire.sent if frame["type"] == kind]


def is_at(page, point, selector):
    return page.evaluate(
        "([{x, y}, selector]) => Boolean(document.elementFromPoint(x, y).closest(selector))",
        [point, selector],
    )


def test_a_double_tap_on_a_card_raises_none_of_your_own(site, page, press):
    """The states are made up, so that one fan of three cards takes the place of another."""
    mover, source = deal_two(site, bluff="on")
    source.move()
    state = mover.wait(lambda state: state["step"] == "draw")
    state["seats"] = [{**seat, "cards": 3} for seat in state["seats"]]
    page.wire.alter = lambda frame: state if frame["type"] == "state" else frame
    sit(page, mover)
    point = middle_of(page.locator(TAKEABLE).nth(1))

    press(page, point)
    turned = {"turn": state["source"], "source": state["turn"], "hand": state["hand"][:3]}
    page.wire.deliver(state | turned | {"version": 10**6, "move": 1, "step": "offer"})
    expect(page.locator(OFFERABLE)).to_be_visible()
    assert is_at(page, point, "#own-fan button")
    press(page, point, second=True)

    assert len(sent(page, "draw")) == 1
    assert page.locator("#own-fan .is-raised").count() == 0
    press(page, point)
    expect(page.locator("#own-fan .is-raised")).to_have_count(1)


def test_a_double_tap_removes_one_bot(site, page, press):
    (host,) = seat_guests(site, ["Ana"])
    for _ in range(3):
        host.do("add_bot")
    sit(page, host)
    remove = page.get_by_role("button", name="Remove")
    point = middle_of(remove.first)

    press(page, point)
    expect(remove).to_have_count(2)
    assert is_at(page, point, ".roster__row button")
    press(page, point, second=True)

    assert len(sent(page, "remove")) == 1


def test_a_double_tap_leaves_open_the_menu_that_it_opened(site, page, press):
    mover, _ = deal_two(site)
    sit(page, mover)
    point = middle_of(button(page, "Menu"))

    press(page, point)
    expect(page.locator("#menu")).to_be_visible()
    press(page, point, second=True)

    assert sent(page, "draw") == []
    assert page.locator("#menu").is_visible()


def test_a_double_tap_leaves_the_rules_pages_card_face_up(page, press):
    page.goto("/rules/")
    card = page.locator(".demo__card").nth(1)
    card.scroll_into_view_if_needed()
    point = middle_of(card)

    press(page, point)
    expect(page.locator(".is-revealed")).to_have_count(1)
    press(page, point, second=True)

    assert page.locator(".is-revealed").count() == 1


def test_a_double_tap_does_nothing_on_the_page_that_it_opens(site, page):
    mover, _ = deal_two(site)
    sit(page, mover)
    page.goto(page.url, referer=f"{site.url}/")
    point = middle_of(page.locator(TAKEABLE).first)
    opened = page.evaluate("performance.timeOrigin") / 1000

    tap(page, point, at=opened + 0.3)
    assert sent(page, "draw") == []
    tap(page, point)
    assert len(sent(page, "draw")) == 1


def test_quick_taps_that_are_meant_all_count(site, page):
    _, source = deal_two(site, least=4, bluff="on")
    sit(page, source)
    right = middle_of(button(page, "Move the card right"))

    tap(page, middle_of(page.locator("#own-fan button").first))
    for point in (right, right, right, middle_of(page.locator(OFFERABLE))):
        tap(page, point, after=0.15)

    assert len(sent(page, "offer")) == 1
    assert source.wait(lambda state: state["step"] == "draw")["raised"] == 3


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_does_not_go_on_to_the_next_step(site, page, key):
    mover, source = deal_two(site, bluff="on")
    source.move()
    sit(page, mover)
    page.locator(TAKEABLE).first.focus()

    page.keyboard.down(key)
    if key == "Space":
        # Space acts when it is let go, so here the turn ends without it.
        mover.wait(lambda state: state["step"] == "draw")
        mover.move()
    expect(page.locator(OFFERABLE)).to_be_focused()
    page.keyboard.down(key)
    page.keyboard.up(key)

    assert sent(page, "offer") == []
    page.keyboard.press(key)
    assert len(sent(page, "offer")) == 1


def test_a_tap_that_closes_the_reactions_draws_no_card(site, page, press):
    mover, _ = deal_two(site)
    sit(page, mover)
    point = middle_of(page.locator(TAKEABLE).first)
    press(page, middle_of(button(page, "React")))
    expect(button(page, "Gasp")).to_be_visible()

    press(page, point)
    expect(button(page, "Gasp")).to_be_hidden()
    press(page, point, second=True)

    assert sent(page, "draw") == []
    press(page, point)
    assert len(sent(page, "draw")) == 1


def test_a_tap_that_closes_the_sites_menu_presses_nothing(page, press):
    page.goto("/start/friends/")
    point = middle_of(page.locator(".new-table__options summary"))
    press(page, middle_of(button(page, "Menu")))
    expect(page.locator("#site-nav")).to_be_visible()

    press(page, point)

    expect(page.locator("#site-nav")).to_be_hidden()
    assert page.locator(".new-table__options[open]").count() == 0
    press(page, point)
    expect(page.locator(".new-table__options[open]")).to_have_count(1)


def test_the_keyboard_is_back_in_play_after_a_reaction(site, page):
    mover, source = deal_two(site)
    sit(page, source)

    def react():
        button(page, "React").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")

    react()
    mover.move()
    expect(page.locator(TAKEABLE).first).to_be_focused()
    react()
    expect(page.locator(TAKEABLE).first).to_be_focused()


@pytest.mark.parametrize("fate", ["lost", "refused"])
def test_a_leave_that_did_not_go_through_sends_nobody_home_later(site, page, fate):
    host, guest = seat_guests(site, ["Ana", "Ben"])
    sit(page, guest)
    page.wire.withheld = "leave"
    page.evaluate("navigation.addEventListener('navigate', () => (window.left = true))")

    button(page, "Leave the table").click()
    button(page, "Leave").click()
    assert len(sent(page, "leave")) == 1
    if fate == "lost":
        page.wire.close(4012)
        expect(page.locator("#link")).to_have_text("Reconnected")
    else:
        page.wire.deliver({"type": "error", "code": "unavailable", "message": "Try again."})
        expect(page.locator("#toast")).to_have_text("Try again.")
    host.do("remove", id=guest.state["seats"][1]["id"])

    expect(page.locator("#door-message")).to_contain_text("removed you")
    assert not page.evaluate("window.left")
    expect_view(page, "lobby")
