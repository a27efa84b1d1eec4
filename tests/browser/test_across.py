"""The other seat of a table for two, which is drawn large."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE
from tests.support.table_page import (
    LANDSCAPE,
    SHORT_PHONE,
    SMALL_LANDSCAPE,
    TAKEABLE,
    deal_two,
    layout_faults,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import start
from tests.support.waiting import eventually

FACE = "#rivals .bust"
PUPILS_OFF_CENTRE = """(face) => face.querySelector(".bust__pupils").getBoundingClientRect().x
    - face.getBoundingClientRect().x"""


def gaze(page):
    """-1 for left, 1 for right, and 0 for straight ahead."""
    offset = page.locator(FACE).evaluate(PUPILS_OFF_CENTRE)
    return (offset > 1) - (offset < -1)


@pytest.mark.parametrize("step", ["offer", "draw"])
def test_the_face_is_large_and_the_table_fits_every_screen(site, new_page, step):
    sockets = seat_guests(site, ["Wilhelmina Woodward", "Maximiliana Mumford"], bluff="on")
    while min(seat["cards"] for seat in start(sockets)["seats"]) < 8:
        sockets[0].do("forfeit")
    mover, source = (sockets[sockets[0].state[role]] for role in ("turn", "source"))
    if step == "draw":
        source.move()
        mover.wait(lambda state: state["step"] == "draw")
    page = sit(new_page(site), mover if step == "draw" else source)
    expect(page.locator("#stage button").first).to_be_visible()

    for size in (SHORT_PHONE, SMALL_PHONE, PHONE, SMALL_LANDSCAPE, LANDSCAPE, DESKTOP):
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size
        face, stage = (page.locator(each).bounding_box() for each in (FACE, "#stage"))
        assert face["height"] >= size["height"] / (8 if size == SHORT_PHONE else 5), size
        if size not in (SMALL_LANDSCAPE, LANDSCAPE):
            assert face["y"] + face["height"] <= stage["y"], size


def test_the_face_watches_the_finger_and_wears_reactions(site, new_page):
    mover, source = deal_two(site)
    page = sit(new_page(site), mover)
    cards = page.locator(TAKEABLE)

    cards.first.hover()
    eventually(lambda: gaze(page) == -1)
    cards.first.press("End")
    eventually(lambda: gaze(page) == 1)
    page.hover("#status")
    eventually(lambda: gaze(page) == 0)

    source.send("react", emote="laugh")
    look = page.locator(f"{FACE} .bust__look use")
    expect(look).to_have_attribute("href", re.compile("#look-laugh$"))
    expect(look).to_have_attribute("href", re.compile("#look-rest$"))


def test_nobody_is_drawn_large_for_a_watcher(site, new_page):
    mover, _ = deal_two(site)
    page = visit(new_page(site), mover.code)

    expect(page.locator("#rivals .avatar")).to_be_visible()
    expect(page.locator(FACE)).to_have_count(0)
