"""A family's evenings, each from start to end in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE, assert_accessible, assert_sound
from tests.support.family_page import (
    CURTAIN,
    RESULT,
    UNFOUND,
    find_a_pair,
    lift_curtain,
    listen_to_voice,
    next_to_tap,
)
from tests.support.home_page import answer, choose_company
from tests.support.site import Site
from tests.support.table_page import (
    LANDSCAPE,
    OFFERABLE,
    SHORT_PHONE,
    TAKEABLE,
    button,
    by_click,
    card_names,
    deal_two,
    expect_view,
    layout_faults,
    play_match,
    seat_guests,
    sit,
    visit,
)
from tests.support.visitor import play_out, start
from tests.support.wrong_clock import oldmaid_on_wrong_clock

TV = {"width": 1920, "height": 1080}
SMALL_TVS = [{"width": 960, "height": 540}, {"width": 800, "height": 600}]
WEEK = 7 * 24 * 3600
FACES = "#room svg.card[aria-label]"
HAND_OVER = "(each) => getComputedStyle(each, '::after').backgroundImage.includes('hand')"


def score_rows(page):
    return [row.split("\t") for row in page.locator("#score-rows tr").all_inner_texts()]


def add_local(page, name):
    if not page.locator("#local-name").is_visible():
        page.click("#family summary")
    page.get_by_label("Someone else on this device").fill(name)
    button(page, "Add").click()
    expect(page.locator("#roster")).to_contain_text(name)


def give_up(loser, sockets):
    start(sockets)
    loser.do("forfeit")


@pytest.mark.drill
def test_coming_back_next_week(site_settings, new_page, tmp_path):
    clock = tmp_path / "offset"
    with Site(program=oldmaid_on_wrong_clock(clock, 0), **site_settings()) as site:
        _, ben, cy = sockets = seat_guests(site, ["Ana", "Ben", "Cy"])
        page = sit(new_page(site), sockets[0])
        page.click("#family summary")
        page.get_by_label("Name this table").fill("Sundays")
        button(page, "Save").click()
        expect(page.locator("h1")).to_contain_text("Sundays")
        give_up(ben, sockets)
        expect_view(page, "finished")
        page.goto("/")
        for socket in sockets:
            socket.close()
        onlooker = site.visitor().connect(ben.code)
        onlooker.wait(lambda state: not any(seat["connected"] for seat in state["seats"]))
        site.kill()
        clock.write_text(str(WEEK + 3600))
        site.start()

        ben = ben.visitor.connect(ben.code)
        page.reload()
        page.get_by_role("link", name="Sundays Here now: Ben").click()
        expect_view(page, "lobby")
        assert score_rows(page)[0] == ["Ben", "0", "1"]
        page.get_by_text("Recent matches", exact=True).click()
        expect(page.get_by_role("link", name="Ben lost")).to_be_visible()
        assert_sound(page)
        button(page, "Deal me in").click()
        ben.do("rematch")
        state = ben.wait(lambda state: state["matches"] > 1 or state["phase"] == "playing")
        assert "Cy" not in [seat["name"] for seat in state["seats"] if seat["cards"] is not None]

        late = sit(new_page(site), cy)
        if state["phase"] == "playing":
            expect(late.locator("#door-message")).to_contain_text("You are in the next one")
            ben.do("forfeit")
        expect(late.locator("#roster")).to_contain_text("Cy")
        for each in (page, late):
            each.goto("about:blank")


def test_someone_who_comes_in_mid_match_is_in_the_rematch(site, new_page):
    mover, source = deal_two(site)
    seated, late = sit(new_page(site), mover), visit(new_page(site), mover.code)
    late.set_viewport_size(SHORT_PHONE)
    assert layout_faults(late) == []
    late.get_by_label("Your name").fill("Cy")
    button(late, "Join the next match").click()
    expect(seated.locator("#bar-waiting")).to_have_text("Cy is waiting to play")
    late.reload()
    expect(late.locator("#door-message")).to_have_text("You are in the next match.")
    assert_sound(late)

    source.do("forfeit")
    expect(late.locator("#result-detail")).to_have_text("Everyone else wins.")
    source.do("rematch")
    button(seated, "Rematch").click()
    expect(late.locator("#near-seat")).to_contain_text("Cy")
    expect(late.locator("#door")).to_be_hidden()


def test_a_seeker_whose_seat_went_while_they_were_cut_off_asks_for_one_again(site, new_page):
    (seeker,) = site.table(1, public="on", bluff="on")
    page = sit(new_page(site, wired=True), seeker)
    page.wire.go_dead()
    seeker.do("leave")
    with page.expect_navigation():
        page.wire.close(4012)
    expect(page.locator("#roster")).to_contain_text("You")


def test_a_guest_renames_themselves_and_the_host_rearranges_the_seats(site, new_page):
    ana, ben, _ = seat_guests(site, ["Ana", "Ben", "Cy"])
    host, guest = sit(new_page(site), ana), sit(new_page(site), ben)
    for page in (host, guest):
        page.click("#family summary")
    expect(button(guest, "Shuffle the seats")).to_be_hidden()
    guest.get_by_label("Change my name").fill("Benny")
    button(guest, "Change").click()
    button(host, "Move Benny up").click()
    expect(guest.locator("#roster bdi")).to_have_text(["Benny", "Ana", "Cy"])
    assert_sound(host)
    button(host, "Shuffle the seats").click()
    expect(guest.locator("#roster bdi")).not_to_have_text(["Benny", "Ana", "Cy"])


def test_a_lasting_table_offers_a_new_public_one_and_asks_before_a_seat_goes(site, new_page):
    ana, ben = sockets = seat_guests(site, ["Ana", "Ben"], rules="pictures", turn_seconds=0)
    give_up(ben, sockets)
    page = sit(new_page(site), ana)
    page.locator("summary", has_text="Options").click()
    page.get_by_label("List this table publicly").click()
    expect(page.locator("#listing-cost")).to_contain_text("stays private", use_inner_text=True)
    expect(button(page, "List this one")).to_be_hidden()
    assert_sound(page)
    with page.expect_navigation():
        button(page, "Start a new public table").click()
    new = site.visitor().connect(page.url.split("/")[-2]).state
    assert (new["public"], new["rules"], ana.do("sync")["public"]) == (True, "pictures", False)

    visit(page, ana.code)
    button(page, "Leave the table").click()
    expect(page.locator("#leaving-cost")).to_contain_text("becomes the host", use_inner_text=True)
    assert_sound(page)
    button(page, "Stay").click()
    assert ana.do("sync")["you"] == 0
    button(page, "Leave the table").click()
    button(page, "Leave").click()
    row = page.locator(f".table-row[href='/r/{ana.code}/']")
    expect(row).to_contain_text("You left")
    page.goto("/tables/")
    page.get_by_text("Remove from my list").click()
    assert_sound(page)
    with page.expect_navigation():
        button(page, f"Remove table {ana.code}").click()
    expect(row).to_have_count(0)


def test_a_new_table_asks_before_it_hides_its_names_or_loses_a_child(site, new_page):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    ben.do("add_local", name="Mia")
    tablet, host = sit(new_page(site), ben), sit(new_page(site), ana)
    button(tablet, "Remove Mia").click()
    expect(tablet.locator("#removal-cost")).to_contain_text("same name", use_inner_text=True)
    button(tablet, "Remove them").click()
    expect(host.locator("#roster bdi")).to_have_text(["Ana", "Ben"])

    host.locator("summary", has_text="Options").click()
    for reply in ("Never mind", "List this one"):
        assert not ana.do("sync")["public"]
        host.get_by_label("List this table publicly").click()
        button(host.locator("#listing"), reply).click()
    expect(host.get_by_label("List this table publicly")).to_be_checked()
    ana.wait(lambda state: state["public"])


@pytest.mark.walk
def test_a_tv_finds_a_table_by_its_code_and_shows_the_score_of_eight(site, new_page):
    sockets = seat_guests(site, [letter * 12 for letter in "ABCDEFGH"], rules="classic")
    host = sockets[0]
    host.do("name_table", name="The Sunday evening game at Grandmother’s")
    start(sockets)
    latecomer = site.visitor()
    latecomer.join(host.code, name="W" * 24)
    sockets.append(latecomer.connect(host.code))
    tv = new_page(site, viewport=SMALL_TVS[0])
    tv.goto("/")
    tv.get_by_label("Got a code?").fill(host.code.lower())
    tv.keyboard.press("Enter")
    expect_view(tv, "playing")
    tv.get_by_role("link", name="Use this as the big screen").click()
    host.do("forfeit")
    expect(tv.locator("#score-rows tr:visible")).to_have_count(8)
    expect(tv.locator("#screen-waiting")).to_contain_text("is waiting")
    for size in (*SMALL_TVS, TV):
        tv.set_viewport_size(size)
        for part in tv.locator(".screen__side > *").all():
            expect(part).to_be_in_viewport(ratio=0.99)


def claim(page, name):
    """Ask for a seat in mid-match, and wait until the page is there to hear the answer."""
    with page.expect_navigation():
        button(page, f"I am {name}").click()
    expect_view(page, "playing")


def test_a_phone_dies_and_its_player_goes_on_from_a_laptop(site, new_page):
    ana, ben = sockets = seat_guests(site, ["Ana", "Ben"], turn_seconds=0)
    while min(seat["cards"] for seat in start(sockets)["seats"]) < 5 or ana.state["turn"] != 1:
        ana.do("forfeit")
    host = sit(new_page(site), ana)
    expect(button(host, "Draw for them now")).to_be_hidden()
    ben.close()
    button(host, "Draw for them now").click()
    state = ana.wait(lambda state: state["move"] == 1)
    expect(host.locator("#latest")).to_contain_text("An automatic draw. Ben took")

    laptop = visit(new_page(site, viewport=DESKTOP), ana.code)
    claim(laptop, "Ben")
    expect(laptop.locator("#door-message")).to_contain_text("your number")
    expect(host.locator("#claim")).to_contain_text(laptop.inner_text("#door-message")[-3:])
    expect(laptop.locator(FACES)).to_have_count(0)
    assert_sound(host)
    button(host, "No").click()
    expect(laptop.locator("#toast")).to_have_text("The seat was not moved to you.")
    claim(laptop, "Ben")
    button(host, "Give them the seat").click()
    expect(laptop.locator("#recap-lines")).to_contain_text("An automatic draw. You took")
    laptop.click("#recap-done")
    expect(laptop.locator("#hand li")).to_have_count(state["seats"][1]["cards"])

    play_match(ana, {0: host, 1: laptop})
    assert sit(new_page(site), ben).locator("#door").is_visible()


def test_the_door_asks_before_it_makes_a_twin_and_the_old_phone_is_told(site, new_page):
    ana, ben = seat_guests(site, ["Ana", "Ben"])
    phone = sit(new_page(site), ben)
    phone.goto("/rules/")
    ben.close()
    ana.wait(lambda state: not state["seats"][1]["connected"])
    laptop = visit(new_page(site), ana.code)
    laptop.get_by_label("Your name").fill("ben")
    laptop.keyboard.press("Enter")
    expect(button(laptop, "No, join as someone else")).to_be_visible()
    assert_sound(laptop)
    button(laptop, "Yes, I am Ben").click()
    ana.do("approve", id=ana.wait(lambda state: state["claims"])["claims"][0]["id"])
    expect(laptop.locator("#door")).to_be_hidden()
    assert [seat["name"] for seat in ana.state["seats"]] == ["Ana", "Ben"]
    expect(visit(phone, ana.code).locator("#moved")).to_be_visible()


@pytest.mark.parametrize("options", [{}, {"bluff": "on"}], ids=["blind", "bluff"])
def test_two_share_a_tablet_and_a_curtain_comes_between_their_hands(site, new_page, options):
    (ana,) = seat_guests(site, ["Ana"], rules="pictures", turn_seconds=0, **options)
    page = sit(new_page(site), ana)
    page.clock.install()
    add_local(page, "Mia")
    while min(seat["cards"] for seat in start([ana])["seats"]) < 3:
        ana.do("forfeit")
    page.reload()
    holders = []
    while (state := ana.do("sync"))["phase"] == "playing":
        actor = state["source"] if state["step"] == "offer" else state["turn"]
        name = state["seats"][actor]["name"]
        if holders[-1:] != [name]:
            expect(page.locator("#commitment")).to_have_text(state["commitment"])
            while not page.locator(CURTAIN).count():
                page.clock.fast_forward(1000)
            expect(page.locator(FACES)).to_have_count(0)
            assert "You took" not in page.locator("#room").text_content()
            if not holders:
                assert_sound(page)
            holders.append(lift_curtain(page))
        expect(
            page.locator(OFFERABLE if state["step"] == "offer" else TAKEABLE).first
        ).to_be_visible()
        assert holders[-1] == name == page.inner_text("#near-seat bdi")
        hand = ana.do("look", seat=actor)["hand"]
        assert len(card_names(page, "#hand") + card_names(page, "#own-fan")) == len(hand)
        by_click(page, state["step"])
        ana.wait(lambda each, state=state: each["version"] > state["version"])

    assert len(holders) >= 2
    expect(page.locator("#result-title")).to_have_text(
        f"{state['result']['name']} is the Old Maid!"
    )
    button(page, "Rematch").click()
    ana.wait(lambda each: each["match"] != state["match"])


def test_a_reconnection_keeps_the_hand_of_whoever_holds_the_tablet(site, new_page):
    (ana,) = seat_guests(site, ["Ana"], turn_seconds=0)
    ana.do("add_local", name="Mia")
    while start([ana])["turn"] != 1:
        ana.do("forfeit")
    page = sit(new_page(site, wired=True), ana)
    expect(page.locator(CURTAIN)).to_contain_text("Pass to Mia")
    for _ in range(2):
        page.keyboard.press("Escape")
    lift_curtain(page)
    hand = card_names(page, "#hand")
    page.wire.close(4012)
    expect(page.locator("#link")).to_have_text("Reconnected")
    assert card_names(page, "#hand") == hand
    by_click(page, "draw")
    assert ana.wait(lambda state: state["move"] == 1)["last"]["by"] == 1


def test_the_curtain_shows_the_clock_and_a_claim_can_be_answered_in_front_of_it(site, new_page):
    ana, ben = seat_guests(site, ["Ana", "Ben"], turn_seconds=120)
    ana.do("add_local", name="Mia")
    while start([ana, ben])["turn"] == 1:
        ana.do("forfeit")
    page = sit(new_page(site), ana)
    expect(page.locator("#curtain-clock")).to_contain_text("seconds left")
    ben.close()
    seat = ana.wait(lambda state: not state["seats"][1]["connected"])["seats"][1]
    laptop = site.visitor()
    laptop.post(f"/r/{ana.code}/claim/", seat=seat["id"])
    expect(page.locator("#claim")).to_be_visible()
    assert_sound(page)
    button(page, "Give them the seat").click()
    laptop.connect(ana.code).wait(lambda state: state["you"] == 1)
    expect(page.locator(CURTAIN)).to_be_visible()


def test_a_parent_and_a_child_who_cannot_read_play_on_one_tablet(site, new_page):
    page = new_page(site)
    listen_to_voice(page)
    page.goto("/")
    page.get_by_label("Your name").fill("Dad")
    start_table = choose_company(page, "friends")
    answer(page, "Luck")
    start_table.click()
    add_local(page, "Mia")
    page.locator("#family").get_by_label("Picture help for Mia").check()
    button(page, "Use picture cards").click()
    expect(page.locator("#suggestion")).to_be_hidden()
    onlooker = site.visitor().connect(page.url.split("/")[-2])
    button(page, "Start the match").click()

    found, holders = 0, []
    while (wanted := next_to_tap(page)) != RESULT:
        if wanted == CURTAIN:
            pointed_at = page.locator("#lift").evaluate(HAND_OVER)
            holders.append(lift_curtain(page))
            assert pointed_at == (holders[-1] == "Mia")
        elif wanted == UNFOUND:
            assert holders[-1] == "Mia"
            find_a_pair(page)
            found += 1
        else:
            assert page.locator("#source-fan").evaluate(HAND_OVER) == (holders[-1] == "Mia")
            expect(page.locator("#whose-turn svg")).to_be_visible()
            expect(page.locator("#timer")).to_be_hidden()
            by_click(page, "draw")

    state, spoken = onlooker.do("sync"), page.evaluate("spoken")
    assert found == (state["seats"][1]["pairs"] if "Mia" in holders else 0)
    expect(page.locator("#result-title")).to_contain_text("gets the silly bonnet!")
    assert page.locator("#rematch").evaluate(HAND_OVER)
    assert ("Pass to Mia" in spoken) == ("Mia" in holders)
    assert spoken[-1] == f"Hee hee! {state['result']['name']} gets the silly bonnet!"
    assert not [line for line in spoken if "Old Maid" in line]


def test_with_the_sound_off_a_hand_shows_a_child_the_pairs(site, new_page):
    child, _ = sockets = seat_guests(site, ["Mia", "Ben"], turn_seconds=120)
    page = new_page(site, viewport=SHORT_PHONE)
    listen_to_voice(page)
    page.clock.install()
    sit(page, child).click("#sound")
    child.do("picture_help", on=True)
    state = start(sockets)
    pairs = state["seats"][0]["pairs"]
    expect(page.locator("#hunt-title")).to_have_text(f"Find {pairs} pairs")
    for size in (LANDSCAPE, SMALL_PHONE, SHORT_PHONE):
        page.set_viewport_size(size)
        for card in (page.locator(UNFOUND).first, page.locator(UNFOUND).last):
            expect(card).to_be_in_viewport(ratio=0.99)
            assert card.bounding_box()["width"] >= 44
    page.clock.resume()
    assert_accessible(page)

    for left in range(pairs, 0, -1):
        expect(page.locator("#hunt-pairs i")).to_have_count(left)
        page.clock.fast_forward(8000)
        for _ in range(2):
            page.locator("#hunt .is-to-be-tapped").click()
    expect(page.locator("#hand li")).to_have_count(len(state["hand"]))
    assert (page.evaluate("spoken"), layout_faults(page)) == ([], [])
    page.reload()
    expect(page.locator("#hand li")).to_have_count(len(state["hand"]))
    assert child.do("sync")["version"] == state["version"]


def test_a_child_in_a_new_browser_does_not_find_the_old_pairs_again(site, new_page):
    child, _ = sockets = deal_two(site, least=5)
    for move in (1, 2):
        for socket in sockets:
            socket.move()
        for socket in sockets:
            socket.wait(lambda state, move=move: state["move"] == move)
    child.do("picture_help", on=True)
    page = sit(new_page(site), child)
    expect(page.locator(TAKEABLE).first).to_be_visible()
    expect(page.locator("#hunt")).to_be_hidden()


def test_a_tv_with_phones_round_it(site, new_page):
    tv = new_page(site, viewport=TV, wired=True)
    tv.add_init_script("window.locks = 0; navigator.wakeLock.request = async () => (locks++, {})")
    tv.goto("/")
    choose_company(tv, "friends")
    answer(tv, "Luck")
    tv.click(".new-table__options summary")
    button(tv, "Use this as the big screen").click()
    expect_view(tv, "lobby")
    code = tv.inner_text(".screen__code")

    def assert_fit_for_a_sofa():
        expect(tv.locator("main :is(a, button, input):visible")).to_have_accessible_name("Language")
        for size in (*SMALL_TVS, TV):
            tv.set_viewport_size(size)
            for always in (".screen__qr", ".screen__code"):
                expect(tv.locator(always)).to_be_in_viewport(ratio=0.99)
            assert layout_faults(tv) == []

    assert_fit_for_a_sofa()
    phones = [site.visitor() for _ in range(3)]
    for phone, name in zip(phones, ["Ana", "Ben", "W" * 24], strict=True):
        phone.join(code, name=name)
    sockets = [phone.connect(code) for phone in phones]
    expect(tv.locator("#next")).to_have_text("Waiting for Ana to start")
    # The TV's browser is now the host's own.
    cookies = phones[0].http.cookies
    tv.context.add_cookies([{"name": k, "value": cookies[k], "url": site.url} for k in cookies])
    tv.reload()

    start(sockets)
    expect_view(tv, "playing")
    assert_fit_for_a_sofa()
    tv.wire.close(4012)
    loser = play_out(sockets)["result"]["name"]
    expect(tv.locator("#headline")).to_have_text(f"{loser} is the Old Maid!")
    assert score_rows(tv)[0] == [loser, "1", "1"]
    assert_fit_for_a_sofa()
    assert_accessible(tv)
    for socket in sockets:
        socket.do("rematch")
    expect_view(tv, "playing")
    states = [frame for frame in tv.wire.received if frame["type"] == "state"]
    assert {(state["you"], len(state["hand"])) for state in states} == {(None, 0)}
    assert tv.evaluate("locks") > 0
