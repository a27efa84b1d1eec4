"""The room page at a table played by turns."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE, assert_sound
from tests.support.table_page import (
    TAKEABLE,
    actor,
    button,
    by_click,
    card_names,
    deal_two,
    expect_view,
    layout_faults,
    middle_of,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import start

DAY = 86_400
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def offered(site, **options):
    """A bluff match by turns in which the first card is raised, as (mover, source)."""
    mover, source = deal_two(site, **{"turn_seconds": DAY, "bluff": "on", **options})
    source.do("offer", **source.this_move(), order=source.state["hand"], raised=0)
    mover.settle()
    return mover, source


def take(socket, index=0):
    return socket.do("draw", **socket.this_move(), index=index)


def glide(page, places):
    points = [middle_of(page.locator(TAKEABLE).nth(place)) for place in places]
    for kind, point in zip(["touchStart"] + ["touchMove"] * len(places), points, strict=False):
        page.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        yield
    page.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def with_seat(state, number, **changes):
    seats = [seat | changes if at == number else seat for at, seat in enumerate(state["seats"])]
    return state | {"seats": seats, "version": state["version"] + 1}


def drop_in(page, code, screen):
    """One visit, which plays whatever there is to play. Returns what the recap said."""
    visit(page, code)
    expect(page.locator("#recap[open], #room:not([data-view=loading])").first).to_be_visible()
    said = page.locator("#recap-lines").text_content()
    if said:
        page.click("#recap-done")
    state = screen.do("sync")
    seat = actor(state)
    while state["phase"] == "playing" and actor(state) == seat:
        by_click(page, state["step"])
        now = state["move"], state["step"]
        state = screen.wait(lambda each, now=now: (each["move"], each["step"]) != now)
    return said


@pytest.mark.drill
def test_a_match_and_a_rematch_between_two_phones_that_are_never_open_together(site, new_page):
    host = site.visitor()
    code = host.open_room(name="Ana", by_turns="on")
    ana, ben = pages = [new_page(site), new_page(site)]
    socket = host.connect(code)
    sit(ana, socket)
    socket.close()
    expect(ana.locator("#meanwhile")).to_contain_text("dealt as soon as they sit down")
    expect(ana.locator("#start button:visible, [data-add-bot]:visible")).to_have_count(0)
    ana.goto("about:blank")
    visit(ben, code)
    expect(ben.locator("#door")).to_contain_text("It is played by turns")
    ben.fill("#join [name=name]", "Ben")
    ben.click("#join button")
    expect(ben.locator("#door")).to_be_hidden()
    ben.goto("about:blank")
    watcher = site.visitor().connect(code)

    for matches in (1, 2):
        while (state := watcher.do("sync"))["phase"] == "playing":
            page, other = pages[actor(state)], state["seats"][1 - actor(state)]["name"]
            said = drop_in(page, code, watcher)
            assert (f"{other} took" in said) == (state["move"] > 0)
            if watcher.state["phase"] == "playing":
                expect(page.locator("#meanwhile")).to_contain_text(f"{other} has until")
                page.click("#meanwhile [data-emote=smirk]")
                expect(page.locator("#reaction-kept [data-if=kept]")).to_be_visible()
            page.goto("about:blank")
        wins = [str(matches - seat["losses"]) for seat in state["seats"]]
        for page in pages:
            visit(page, code)
            expect(page.locator("#recap[open], #result:visible")).to_be_visible()
            page.keyboard.press("Escape")
            expect(page.locator("#running-score b")).to_have_text(wins)
            expect(page.locator(".score__table")).to_be_hidden()
            if matches == 1:
                page.click("#rematch")
                expect(page.locator("#meanwhile:visible, #felt:visible").first).to_be_visible()
            page.goto("about:blank")


@pytest.mark.walk
def test_a_finger_on_one_phone_is_played_out_on_the_other_and_only_once(site, new_page):
    mover, source = offered(site)
    phone = sit(new_page(site, has_touch=True), mover)
    expect(phone.locator("#tip")).to_contain_text("They will see your finger")
    expect(phone.locator("#due")).to_contain_text(re.compile("You have until to(morrow|day) at"))
    expect(phone.locator("#timer")).to_be_hidden()
    for _ in glide(phone, [1, 2]):
        source.next("point")
    phone.locator(TAKEABLE).first.click()
    source.wait(lambda state: state["move"] == 1)
    mover.do("react", emote="laugh")

    page = sit(new_page(site), source)
    lines = page.locator("#recap-lines")
    expect(lines).to_contain_text(re.compile(r"took .* from you.*laughs\."))
    for place, mark in enumerate(["is-gone", "is-touched", "is-touched"]):
        expect(page.locator("#recap-fan > *").nth(place)).to_have_class(re.compile(mark))
    assert_sound(page)
    page.click("#recap-done")
    expect(page.locator("#meanwhile")).to_contain_text("You can close this page")
    expect(page.locator("#status")).to_contain_text("turn to offer")
    page.set_viewport_size(SMALL_PHONE)
    assert_sound(page)

    page.reload()
    expect_view(page, "playing")
    expect(page.locator("#recap")).to_be_hidden()
    button(page, "Watch again").click()
    expect(lines).to_contain_text("laughs.")


def test_a_recap_that_a_reload_cuts_short_is_played_again(site, new_page):
    mover, source = deal_two(site, turn_seconds=DAY, least=4)
    take(mover)
    page = sit(new_page(site), source)
    expect(page.locator("#recap")).to_be_visible()

    page.reload()
    expect(page.locator("#recap-lines")).to_contain_text("from you")


def test_the_last_draw_comes_before_the_result_and_can_be_skipped(site, new_page):
    sockets = deal_two(site, turn_seconds=DAY)
    while (state := sockets[0].do("sync"))["phase"] == "playing":
        for socket in sockets:
            if socket.do("sync")["turn"] == socket.state["you"]:
                take(socket)
    absent = next(each for each in sockets if each.state["you"] == state["last"]["from"])
    page = sit(new_page(site, reduced_motion="no-preference"), absent)

    expect(page.locator("#recap")).to_be_visible()
    expect_view(page, "loading")
    expect(page.locator("#recap .portrait--bonnet")).to_have_count(0)
    page.keyboard.press("Enter")
    expect_view(page, "finished")
    expect(page.locator("#score")).not_to_contain_text("This evening", use_inner_text=True)


def test_what_was_seen_live_is_not_played_but_what_a_hidden_tab_missed_is(site, new_page):
    mover, source = deal_two(site, turn_seconds=DAY, least=4)
    page = sit(new_page(site), source)
    expect(page.locator("#meanwhile")).to_be_visible()
    take(mover)
    expect(page.locator(TAKEABLE).first).to_be_visible()
    page.reload()
    by_click(page, "draw")
    mover.wait(lambda state: state["move"] == 2)

    page.evaluate(HIDE, True)
    take(mover)
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator("#recap")).to_be_hidden()
    page.evaluate(HIDE, False)
    expect(page.locator("#recap-lines")).to_contain_text("from you")
    page.evaluate("delete document.hidden")


def test_a_shared_devices_recap_shows_no_card(site, new_page):
    ana, ben = sockets = seat_guests(site, ["Ana", "Ben"], turn_seconds=DAY, bluff="on")
    ana.do("add_local", name="Cy")
    start(sockets)
    while not any(each.get("card") for each in ana.do("look", seat=0)["recap"]):
        if ana.state["phase"] != "playing":
            start(sockets)
        acting = ben if actor(ana.state) == 1 else ana
        acting.do("sync")
        acting.move()
        acting.settle()

    page = sit(new_page(site), ana)
    expect(page.locator("#recap-lines")).to_contain_text("took a card from")
    assert set(card_names(page, "#recap")) == {None}


def test_a_finished_turn_leads_on_to_the_next_game_and_can_be_told(site, new_page):
    _, source = offered(site)
    other = site.visitor()
    code = other.open_room(name="Cy", turn_seconds=DAY)
    source.visitor.join(code)
    sockets = [other.connect(code), source.visitor.connect(code)]
    while start(sockets)["turn"] != 1:
        sockets[0].do("forfeit")

    page = sit(new_page(site), source)
    button(page, "Tell them it’s their turn").click()
    expect(page.locator("#telling input")).to_have_value(f"{site.url}/r/{source.code}/")
    expect(page.locator("#telling p")).to_contain_text("Link copied")
    page.get_by_role("link", name="Next: your turn with Cy").click()
    page.wait_for_url(f"**/r/{code}/")


def test_a_slow_page_never_offers_by_itself_and_explains_missed_turns(site, new_page):
    _, source = deal_two(site, turn_seconds=DAY, bluff="on")
    page = new_page(site, wired=True)
    page.clock.install()
    sit(page, source)
    expect(page.locator("#due")).to_contain_text("Press Offer to finish your turn")
    expect(button(page, "Pause")).to_be_hidden()
    state = source.do("sync")
    late = with_seat(state, state["you"], misses=1) | {"deadline": state["now"]}
    page.wire.deliver(late | {"clock_started": state["now"] - DAY * 1000})
    expect(page.locator("#due")).to_contain_text("Miss this one too")

    stopped = with_seat(late, state["turn"], misses=2, dormant=True)
    page.clock.run_for(1000)
    page.wire.deliver(stopped | {"step": "draw", "deadline": None})
    expect(page.locator("#meanwhile")).to_contain_text("the clock has stopped")
    expect(button(page, "Draw for them now")).to_have_class(re.compile("button--quiet"))
    assert "offer" not in [frame["type"] for frame in page.wire.sent]


def test_with_no_clock_the_page_feels_live_until_the_other_goes(site, new_page):
    ana, ben = sockets = seat_guests(site, ["Ana", "Ben"], turn_seconds=0)
    while (state := start(sockets))["turn"] != 1:
        ana.do("forfeit")
    page = sit(new_page(site), ana)
    expect_view(page, "playing")
    expect(page.locator("#meanwhile")).to_be_hidden()
    ben.send("point", index=0)
    expect(page.locator("#status")).to_have_text("Ben is taking a card from you")

    ben.close()
    expect(page.locator("#status")).to_have_text("It’s Ben’s turn to take a card")
    expect(page.locator("#meanwhile")).to_contain_text("Ben can take their time")
    expect(page.locator("#felt [data-if=offline]:visible")).to_have_count(0)
    expect(button(page, "Tell me when it’s my turn")).to_be_visible()
    assert layout_faults(page) == []
    page.locator("#meanwhile .button--quiet", has_text="Draw for them now").click()
    assert ana.wait(lambda each: each["move"] != state["move"])["last"]["hurried"]


def test_a_search_becomes_an_open_seat_and_a_stranger_comes_and_goes(own_site, new_page):
    site = own_site()
    seeker = site.visitor()
    page = sit(new_page(site), seeker.connect(seeker.open_room("/find/")))
    button(page, "Play by turns instead").click()
    expect(page.locator("#meanwhile")).to_contain_text("The seat waits until")
    refused = page.locator(":is(.options, .family, #start, [data-add-bot], .invitation):visible")
    expect(refused).to_have_count(0)
    assert_sound(page)
    button(page, "Take my seat back").click()
    page.wait_for_url(f"{site.url}/")

    stranger = site.visitor()
    socket = stranger.connect(stranger.open_room("/find/", slow="on"))
    sit(page, seeker.connect(seeker.open_room("/find/")))
    expect(page.locator("#search")).to_contain_text("You would be dealt in at once")
    button(page, "Play by turns instead").click()
    page.wait_for_url(f"**/r/{socket.code}/")
    if socket.wait(lambda state: state["match"])["phase"] == "playing":
        socket.do("forfeit")
    socket.send("leave")
    expect(page.locator("#result")).to_contain_text("has left this table", use_inner_text=True)
    button(page, "Find an opponent").click()
    expect(page.locator("#meanwhile")).to_contain_text("The seat waits until")


def test_a_slow_tables_options_and_big_screen(site, new_page):
    ana, ben = sockets = seat_guests(site, ["Ana", "Ben"])
    page = sit(new_page(site), ana)
    page.click(".options summary")
    page.get_by_label("Time for a turn").select_option(label="3 days")
    expect(page.locator("#options-summary")).to_contain_text("3 days a turn")
    expect(page.locator("#option-public")).to_be_hidden()
    expect(button(page, "Play a stranger by turns")).to_be_visible()
    page.get_by_label("Just the two of us").click()
    if ana.wait(lambda state: state["match"])["phase"] != "playing":
        start(sockets)
    ben.close()

    tv = new_page(site, viewport=DESKTOP)
    tv.goto(f"/r/{ana.code}/screen/")
    expect(tv.locator("#status")).to_contain_text("turn to take a card")
    expect(tv.locator("#timer:visible, [data-if=offline]:visible")).to_have_count(0)
