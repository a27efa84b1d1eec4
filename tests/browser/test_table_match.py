"""Whole matches, played through the page by mouse, touch and keyboard."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_PHONE
from tests.support.home_page import answer, choose_company
from tests.support.table_page import (
    LANDSCAPE,
    SHORT_PHONE,
    SMALL_LANDSCAPE,
    TAKEABLE,
    button,
    by_keyboard,
    by_touch,
    control,
    deal_two,
    expect_view,
    layout_faults,
    listen,
    play_match,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import start

LONG_NAMES = [*(f"Wilhelmina Featherston {letter}" for letter in "ABCDEFG"), "W" * 24]
SIZES = [SHORT_PHONE, SMALL_PHONE, PHONE, SMALL_LANDSCAPE, LANDSCAPE, DESKTOP]
drill = partial(pytest.param, marks=pytest.mark.drill)


@pytest.mark.walk
def test_two_guests_play_a_match_by_clicking_and_have_a_rematch(site, new_page):
    ana, ben = new_page(site), new_page(site, viewport=DESKTOP)
    ana.goto("/")
    ana.get_by_label("Your name").fill("Ana")
    start_table = choose_company(ana, "friends")
    answer(ana, "Luck")
    start_table.click()
    ben.goto(ana.get_by_label("Link to this table", exact=True).input_value())
    ben.get_by_label("Your name").fill("Ben")
    button(ben, "Join the table").click()
    expect(ben.locator("#waiting")).to_have_text("Waiting for Ana to start")
    onlooker = site.visitor().connect(ana.url.split("/")[-2])
    heard = listen(ben)

    button(ana, "Start the match").click()
    end = play_match(onlooker, {0: ana, 1: ben})

    loser, winner = (ana, ben) if end["result"]["loser"] == 0 else (ben, ana)
    expect(loser.locator("#result-title")).to_have_text("You are the Old Maid!")
    expect(winner.locator("#result-title")).to_have_text(
        f"{end['result']['name']} is the Old Maid!"
    )
    expect(winner.locator("#reveal").get_by_role("img", name="Old Maid")).to_be_visible()
    expect(winner.get_by_role("img", name="Old Maid 1 time")).to_have_count(1)
    replay = winner.get_by_role("link", name="Watch the replay (opens in a new tab)")
    expect(replay).to_have_attribute("target", "_blank")
    expect(replay).to_have_attribute("href", f"/matches/{end['match']}/")
    sign_up = winner.get_by_role("link", name="Sign up")
    expect(sign_up).to_have_attribute("href", f"/accounts/signup/?next=/r/{onlooker.code}/")
    assert len([line for line in heard() if " took " in line]) == end["move"]

    button(ana, "Rematch").click()
    expect(ana.locator("#votes")).to_have_text("Waiting for Ben")
    expect(ben.locator("#votes")).to_have_text("Ana wants a rematch")
    button(ben, "Rematch").click()
    onlooker.wait(lambda state: state["match"] != end["match"])
    expect(ana.locator(".seat:has(.portrait--bonnet) bdi")).to_have_text(end["result"]["name"])
    assert play_match(onlooker, {0: ana, 1: ben})["matches"] == 2


@pytest.mark.parametrize(
    ("size", "seats", "options"),
    [
        (SHORT_PHONE, 4, {"rules": "standard", "bluff": "on"}),
        drill(SMALL_PHONE, 8, {"rules": "classic"}),
        drill(SMALL_PHONE, 2, {"rules": "black_peter"}),
        drill(PHONE, 3, {"rules": "pictures", "bluff": "on"}),
        drill(SMALL_LANDSCAPE, 8, {"rules": "babanuki"}),
        drill(LANDSCAPE, 2, {"rules": "jijinuki", "bluff": "on"}),
    ],
    ids=["short", "small-eight", "small-two", "phone-bluff", "landscape-eight", "landscape-bluff"],
)
def test_a_whole_match_by_touch_always_fits_the_screen(site, new_page, size, seats, options):
    sockets = seat_guests(site, LONG_NAMES[-seats:], **options)
    page = sit(new_page(site, viewport=size, has_touch=True, is_mobile=True), sockets[0])

    def check_and_tap(page, step):
        expect(control(page, step)).to_be_visible()
        assert layout_faults(page) == []
        by_touch(page, step)

    start(sockets)
    play_match(sockets[0], {0: page}, check_and_tap, sockets)

    assert layout_faults(page) == []
    expect(button(page, "Rematch")).to_be_in_viewport()


def test_a_whole_match_by_keyboard_alone(site, new_page):
    sockets = seat_guests(site, ["Ana", "Ben"], bluff="on")
    page = sit(new_page(site, viewport=DESKTOP), sockets[0])

    def tab_to_and_press(name):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.innerText") == name:
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    tab_to_and_press("Start the match")
    play_match(sockets[0], {0: page}, by_keyboard, sockets)

    expect(page.locator("#result-title")).to_be_focused()
    tab_to_and_press("Rematch")
    sockets[0].wait(lambda state: state["seats"][0]["voted"])


def test_eight_long_names_fit_every_screen(site, new_page):
    sockets = seat_guests(site, LONG_NAMES, rules="classic")
    page = sit(new_page(site), sockets[start(sockets)["turn"]])

    for size in SIZES:
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size


def test_any_number_of_short_names_fit_a_short_phone(site, new_page):
    sockets = seat_guests(
        site, ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"], rules="classic"
    )
    state = start(sockets) | {"version": 10**6, "turn": 0, "source": 1}
    page = new_page(site, viewport=SHORT_PHONE, wired=True)
    wire = page.wire
    sit(page, sockets[0])

    for seats in range(2, 9):
        wire.deliver(state | {"seats": state["seats"][:seats]})
        expect(page.locator("#rivals .seat")).to_have_count(seats - 1)
        assert layout_faults(page) == [], seats


@pytest.mark.parametrize(("seats", "cards"), [(2, 13), (4, 13), (8, 7)])
def test_a_first_match_says_that_time_ran_out_on_every_screen(site, new_page, seats, cards):
    """The state is made up, with the longest sentences and the most cards of a classic deal."""
    late = {"move": 0, "by": 1, "from": 0, "index": 0, "paired": True, "auto": True, "card": "TD"}
    hand = [f"{rank}S" for rank in "A23456789TJQK"[:cards]]

    def timed_out(frame):
        full = [{**seat, "cards": cards} for seat in frame.get("seats", ())]
        return {**frame, "turn": 0, "source": seats - 1, "last": late, "hand": hand, "seats": full}

    sockets = seat_guests(site, LONG_NAMES[-seats:], rules="classic")
    start(sockets)
    page = new_page(site, wired=True)
    page.wire.alter = timed_out
    sit(page, sockets[0])

    for size in SIZES:
        page.set_viewport_size(size)
        expect(page.get_by_text("Time ran out")).to_be_in_viewport(ratio=1)
        assert layout_faults(page) == [], size


def test_forfeit_is_above_the_menus_fold_however_long_the_log(site, new_page):
    mover, _ = deal_two(site)
    draw = {"by": 0, "from": 1, "index": 0, "paired": False, "auto": False, "card": None}
    page = new_page(site, wired=True)
    page.wire.alter = lambda frame: {**frame, "log": [{**draw, "move": move} for move in range(10)]}
    sit(page, mover)
    button(page, "Menu").click()

    for size in SIZES:
        page.set_viewport_size(size)
        expect(button(page, "Forfeit the match")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("bluff", [{}, {"bluff": "on"}], ids=["drawing", "arranging"])
def test_the_largest_hand_fits_every_screen(site, new_page, bluff):
    """Black Peter can deal 26 unpaired cards, but too seldom to wait for: the state is padded."""
    hand = [rank + suit for rank in "A23456789TJQK" for suit in "SH"]

    def padded(frame):
        seats = [{**seat, "cards": len(hand)} for seat in frame.get("seats", ())]
        return {**frame, "hand": hand, "seats": seats}

    mover, source = deal_two(site, rules="black_peter", **bluff)
    page = new_page(site, wired=True)
    page.wire.alter = padded
    sit(page, source if bluff else mover)

    expect(page.locator("#stage button")).to_have_count(len(hand))
    for size in SIZES:
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size
    page.set_viewport_size(SMALL_PHONE)
    expect(page.locator("#stage .fan--wrapped button")).to_have_count(len(hand))


@pytest.mark.parametrize("cards", [7, 13, 26])
def test_a_raised_card_leaves_the_row_above_within_reach(site, new_page, cards):
    def padded(frame):
        seats = [{**seat, "cards": cards} for seat in frame.get("seats", ())]
        return {**frame, "seats": seats, "raised": cards - 1}

    mover, _ = deal_two(site)
    page = new_page(site, wired=True)
    page.wire.alter = padded
    sit(page, mover)

    expect(page.locator(TAKEABLE).last).to_contain_class("is-raised")
    for size in SIZES:
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size


def test_states_that_arrive_during_motion_are_all_shown_in_order(site, new_page):
    sockets = seat_guests(site, ["Ana", "Ben", "Cy", "Dee"])
    page = visit(new_page(site, reduced_motion="no-preference"), sockets[0].code)
    page.locator("#sound").focus()
    heard = listen(page)

    start(sockets)
    end = play_match(sockets[0], {}, sockets=sockets)
    expect_view(page, "finished")

    record = site.visitor().get(f"/matches/{end['match']}.json").json()
    names = [seat["name"] for seat in record["seats"]]
    spoken = [re.match(r"(\w+) took a card from (\w+)", line) for line in heard()]
    assert [line.groups() for line in spoken if line] == [
        (names[draw["by"]], names[draw["from"]]) for draw in record["draws"]
    ]
    expect(page.locator("#sound")).to_be_focused()
    expect(page.locator(".flier")).to_have_count(0)


def test_motion_never_holds_up_the_players_turn(site, new_page):
    mover, source = deal_two(site, least=4)
    page = sit(new_page(site, reduced_motion="no-preference"), source)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})

    mover.move()
    page.locator(TAKEABLE).first.press("Enter")

    assert mover.wait(lambda state: state["move"] == 2)["last"]["by"] == source.state["you"]
    assert page.locator(".flier").count() > 0


def test_a_state_waits_for_motion_but_not_in_a_hidden_tab(site, new_page):
    mover, source = deal_two(site, least=4)
    page = new_page(site, reduced_motion="no-preference", wired=True)
    wire = page.wire
    visit(page, mover.code)
    expect(page.locator(".flier")).to_have_count(0)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    log = page.locator("#menu .ledger--log li")

    wire.alter = lambda frame: None if frame["type"] == "state" else frame
    onlooker = site.visitor().connect(mover.code)
    for move, socket in enumerate((mover, source)):
        socket.wait(lambda state, move=move: state["move"] == move)
        socket.move()
        wire.deliver(onlooker.wait(lambda state, move=move: state["move"] > move))
    wire.deliver({"type": "error", "code": "marker", "message": "All delivered."})
    expect(page.locator("#toast")).to_have_text("All delivered.")
    assert log.count() == 1

    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert log.count() == 2


@pytest.mark.drill
def test_play_bots_now_leads_to_a_match_that_can_be_played_out(site, new_page):
    page = new_page(site, viewport=DESKTOP)
    page.goto("/")
    deal = choose_company(page, "bots")
    answer(page, "Luck")
    deal.click()
    next_thing = page.locator(f"{TAKEABLE}, #rematch").filter(visible=True).first

    while next_thing.get_attribute("id") != "rematch":
        next_thing.click()

    expect(page.locator("#roster li")).to_have_count(4)
    expect(page.locator("#result-title")).to_contain_text("the Old Maid!")
