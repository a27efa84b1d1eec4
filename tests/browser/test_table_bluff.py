"""Bluff play: arranging a fan, offering it, and watching the mover's finger."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.table_page import (
    OFFERABLE,
    TAKEABLE,
    button,
    card_names,
    deal_two,
    middle_of,
    sit,
    visit,
)

CODES = "(cards) => cards.map((use) => use.href.baseVal.split('#card-')[1])"


def deal(site, **options):
    # In these rules, every card's picture is named by its code.
    return deal_two(site, **{"least": 4, "rules": "classic", "bluff": "on", **options})


def fan(page, selector="#own-fan"):
    return page.locator(f"{selector} use").evaluate_all(CODES)


def slide(page, *cards):
    """One finger, down on the first card and lifted from the last."""
    first, *rest = [middle_of(card) for card in cards]
    # It rests before it lifts, or Chromium sees a fling and spends the next tap on ending it.
    began = time.time() - 1

    def touch(kind, points, at):
        event = {"type": kind, "touchPoints": points, "timestamp": began + at}
        page.devtools.send("Input.dispatchTouchEvent", event)

    touch("touchStart", [first], 0)
    for step, point in enumerate(rest, 1):
        touch("touchMove", [point], step / 10)
    touch("touchEnd", [], 1)


def offered(source):
    state = source.wait(lambda state: state["step"] == "draw")
    return state["fan"], state["raised"]


def test_a_fan_arranged_by_touch_is_the_fan_offered(site, new_page):
    mover, source = deal(site)
    page = sit(new_page(site, has_touch=True, is_mobile=True), source)
    movers = sit(new_page(site), mover)
    cards = page.locator("#own-fan button")
    a, b, c, *rest = fan(page)

    slide(page, cards.nth(0), cards.nth(1), cards.nth(2))
    expect(cards.nth(2)).to_contain_class("is-current")
    assert fan(page) == [b, c, a, *rest]
    expect(page.locator(".is-raised")).to_have_count(0)
    cards.nth(0).tap()
    button(page, "Move the card right").tap()
    assert_accessible(page)
    assert_accessible(movers)
    page.locator(OFFERABLE).tap()

    assert offered(source) == ([c, b, a, *rest], 1)
    expect(movers.get_by_role("button", name="raised")).to_have_accessible_name(
        f"Take card 2 of {len(rest) + 3}, raised"
    )
    assert_accessible(page)


@pytest.mark.walk
def test_a_fan_is_arranged_by_keyboard_and_by_mouse(site, new_page):
    _, source = deal(site)
    page = sit(new_page(site, viewport=DESKTOP), source)
    cards = page.locator("#own-fan button")
    a, b, c, d, *rest = fan(page)

    for key in ("Tab", "ArrowRight", "Shift+ArrowRight", "Enter", "Shift+Home"):
        page.keyboard.press(key)
    assert fan(page) == [b, a, c, d, *rest]
    expect(cards.first).to_be_focused()
    cards.nth(3).drag_to(cards.nth(1))
    page.locator(OFFERABLE).click()

    assert offered(source) == ([b, d, a, c, *rest], 0)


def test_shuffle_reorders_the_same_cards(site, new_page):
    _, source = deal(site, rules="black_peter", least=12)
    page = sit(new_page(site), source)
    before = card_names(page, "#own-fan")

    button(page, "Shuffle").click()

    after = card_names(page, "#own-fan")
    assert after != before
    assert sorted(after) == sorted(before)


def test_the_arrangement_outlasts_a_reload_and_a_turn(site, new_page):
    mover, source = deal(site, least=5)
    page = sit(new_page(site), source)
    page.locator("#own-fan button").last.click()
    arranged = fan(page)

    visit(page, source.code)
    assert fan(page) == arranged
    page.locator(OFFERABLE).click()
    assert offered(source) == (arranged, len(arranged) - 1)
    for move, step in ((0, "draw"), (1, "offer")):
        mover.wait(lambda state, now=(move, step): (state["move"], state["step"]) == now)
        mover.move()
    page.locator(TAKEABLE).first.click()

    expect(page.locator(OFFERABLE)).to_be_visible()
    hand = source.wait(lambda state: state["move"] == 2)["hand"]
    kept = [card for card in arranged[1:] if card in hand]
    assert [card for card in fan(page) if card in kept] == kept


def test_a_card_is_raised_for_one_offer_only(site, new_page):
    """The states are made up, so that the raised card is sure to stay in the hand."""
    _, source = deal(site)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, source)
    raised = page.locator("#own-fan .is-raised")
    page.locator("#own-fan button").last.click()

    wire.deliver({**wire.received[0], "version": 10**6, "rules": "pictures"})
    expect(page.locator("#bar-rules")).to_contain_text("Pictures")
    assert raised.count() == 1
    wire.deliver({**wire.received[0], "version": 10**6, "move": 2})

    expect(raised).to_have_count(0)


def test_the_page_offers_the_fan_as_it_stands_just_before_time_runs_out(site, new_page):
    _, source = deal(site)
    page = new_page(site)
    page.clock.install()
    sit(page, source)
    page.locator("#own-fan button").nth(1).click()
    arranged = fan(page)
    assert source.do("sync")["step"] == "offer"

    page.clock.fast_forward(source.state["deadline"] - source.state["now"] - 1000)

    assert offered(source) == (arranged, 1)


def test_the_source_sees_the_finger_follow_touch_hover_and_focus(site, new_page):
    mover, source = deal(site)
    watching = sit(new_page(site), source)
    page = sit(new_page(site, has_touch=True), mover)
    watching.locator(OFFERABLE).click()
    cards, own = page.locator(TAKEABLE), watching.locator("#own-fan .fan__card")

    expect(cards.first).to_be_visible()
    slide(page, cards.nth(0), cards.nth(1), cards.nth(2))
    expect(own.nth(2)).to_contain_class("is-pointed")
    expect(watching.locator("#finger")).to_be_visible()
    cards.nth(1).hover()
    expect(own.nth(1)).to_contain_class("is-pointed")
    page.mouse.move(0, 0)
    expect(watching.locator("#finger")).to_be_hidden()
    cards.first.press("End")
    expect(own.last).to_contain_class("is-pointed")

    assert mover.do("sync")["move"] == 0


def test_pointing_is_throttled_and_ends_on_the_last_card(site, new_page):
    mover, source = deal(site)
    source.move()
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, mover)
    watching = sit(new_page(site), source)

    page.locator(TAKEABLE).first.evaluate("""(card) => {
        const press = (key) =>
            card.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        for (let round = 0; round < 50; round++) ["Home", "End"].forEach(press);
    }""")

    expect(watching.locator("#own-fan .fan__card").last).to_contain_class("is-pointed")
    assert len([frame for frame in wire.sent if frame["type"] == "point"]) <= 2


def test_the_finger_rests_on_its_card_in_the_smaller_fan_of_an_onlooker(site, new_page):
    mover, source = deal_two(site)
    page = sit(new_page(site), source)

    mover.send("point", index=0)

    finger, card = middle_of(page.locator("#finger")), page.locator("#source-fan .is-pointed")
    box = card.bounding_box()
    assert box["x"] < finger["x"] < box["x"] + box["width"]
