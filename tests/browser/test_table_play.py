"""What the table tells and offers a player during a match."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table_page import (
    TAKEABLE,
    button,
    by_click,
    card_names,
    deal_two,
    expect_view,
    in_seat_order,
    play_match,
    sit,
    visit,
)
from tests.support.visitor import start

RECORD_JOLTS = """() => {
    window.jolts = 0;
    const jolt = document.querySelector("#jolt");
    jolt.animate = (...given) => (jolts++, Element.prototype.animate.apply(jolt, given));
}"""


def name_of(socket):
    return socket.state["seats"][socket.state["you"]]["name"]


def test_the_sentence_and_the_title_say_whose_turn_it_is(site, new_page):
    mover, source = deal_two(site)
    page = sit(new_page(site), mover)

    expect(page.locator("#status")).to_have_text(f"Your turn: take a card from {name_of(source)}")
    expect(page).to_have_title(re.compile("^Your turn"))
    assert_accessible(page)
    by_click(page, "draw")

    expect(page.locator("#status")).to_have_text(f"{name_of(source)} is taking a card from you")
    expect(page).not_to_have_title(re.compile("^Your turn"))
    assert_accessible(page)
    button(page, "Menu").click()
    expect(page.locator("#menu .ledger--log li")).to_contain_text("You took the")
    expect(page.locator("#commitment")).to_have_text(mover.state["commitment"])
    assert_accessible(page)


def test_only_a_first_match_explains_itself(site, new_page):
    mover, source = deal_two(site)
    sockets = in_seat_order(mover, source)
    page = sit(new_page(site), mover)
    expect(page.locator("#tip")).to_contain_text("make a pair")

    play_match(mover, {}, sockets=sockets)
    expect_view(page, "finished")
    start(sockets)

    expect_view(page, "playing")
    expect(page.locator("#tip")).to_be_hidden()


def test_forfeiting_asks_first_and_says_what_it_costs(site, new_page):
    mover, source = deal_two(site)
    page = sit(new_page(site), mover)

    def ask():
        button(page, "Menu").click()
        button(page, "Forfeit the match").click()

    ask()
    expect(page.get_by_role("dialog")).to_contain_text("counts as a loss")
    assert_accessible(page)
    button(page, "Keep playing").click()
    assert source.do("sync")["phase"] == "playing"
    ask()
    button(page, "Forfeit and lose").click()

    expect(page.locator("#result-title")).to_have_text("You gave up")
    assert source.do("sync")["result"]["loser"] == mover.state["you"]
    assert_accessible(page)
    button(page, "Leave the table").click()
    button(page, "Leave").click()
    expect(page).to_have_url("/")
    assert len(source.do("sync")["seats"]) == 1


def test_the_host_pauses_and_any_seat_resumes(site, new_page):
    host, guest = in_seat_order(*deal_two(site))
    hosts, guests = sit(new_page(site), host), sit(new_page(site), guest)
    expect(button(guests, "Pause")).to_be_hidden()

    button(hosts, "Pause").click()
    expect(guests.locator("#tip")).to_contain_text("Paused")
    button(guests, "Resume").click()

    expect(button(hosts, "Pause")).to_be_visible()
    assert host.do("sync")["paused"] is None


def test_a_player_who_is_marked_away_can_say_they_are_back(own_site, new_page):
    site = own_site(OLDMAID_TURN_SECONDS=1)
    mover, source = deal_two(site, rules="black_peter", least=12, turn_seconds="")
    host, _ = in_seat_order(mover, source)
    host.do("pause")
    page = sit(new_page(site), mover)
    host.do("resume")

    host.wait(lambda state: state["seats"][mover.state["you"]]["away"])
    host.do("pause")
    expect(page.locator("#latest")).to_contain_text("Time ran out")
    button(page, "I’m back").click()

    expect(button(page, "I’m back")).to_be_hidden()
    assert not host.do("sync")["seats"][mover.state["you"]]["away"]


def test_a_reaction_shows_by_its_seat_unless_muted(site, new_page):
    mover, source = deal_two(site)
    sender, receiver = sit(new_page(site), mover), sit(new_page(site), source)

    button(sender, "React").click()
    assert_accessible(sender)
    button(sender, "Gasp").click()
    look = receiver.locator("#rivals .bust__look use")
    expect(look).to_have_attribute("href", re.compile("#look-gasp$"))

    button(receiver, "Menu").click()
    receiver.get_by_label("Mute other players’ reactions").check()
    visit(receiver, source.code)
    mover.do("react", emote="laugh")
    source.do("react", emote="clap")
    bubble = receiver.locator("#near-seat .bubble use")
    expect(bubble).to_have_attribute("href", re.compile("#emote-clap$"))
    assert look.get_attribute("href").endswith("#look-rest")


def test_the_screen_is_kept_awake_where_only_a_tap_may_ask(site, new_page):
    mover, _ = deal_two(site)
    page = new_page(site)
    page.add_init_script("""
        window.locks = [];
        WakeLock.prototype.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            locks.push({released: false, release() { this.released = true; }});
            return locks.at(-1);
        };
    """)
    sit(page, mover)

    def held():
        return page.evaluate("locks.filter((lock) => !lock.released).length")

    page.locator("#status").click(click_count=2)
    assert held() == 1
    page.evaluate("locks[0].release()")
    page.locator("#status").click()
    assert held() == 1
    mover.do("forfeit")
    expect_view(page, "finished")
    assert held() == 0


def test_sound_plays_until_muted_and_the_switch_is_remembered(site, new_page):
    mover, source = deal_two(site, least=4)
    page = new_page(site)
    page.add_init_script("""
        window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
    """)
    sit(page, mover)
    page.locator("#status").click()
    by_click(page, "draw")
    expect(page.locator("#latest")).to_contain_text("You took")
    assert page.evaluate("notes") > 0

    button(page, "Sound").click()
    visit(page, mover.code)
    page.locator("#status").click()
    source.do("sync")
    source.move()

    expect(page.locator(TAKEABLE).first).to_be_visible()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("notes") == 0


def test_only_the_player_who_draws_the_old_maid_gets_the_jolt(site, new_page):
    while "QS" not in (pair := deal_two(site, bluff="on"))[1].state["hand"]:
        pass
    _, source = pair
    pages = [sit(new_page(site, reduced_motion="no-preference"), socket) for socket in pair]
    for page in pages:
        page.evaluate(RECORD_JOLTS)
    order = sorted(source.state["hand"], key="QS".__eq__)

    source.do("offer", **source.this_move(), order=order, raised=None)
    by_click(pages[0], "draw")

    for page in pages:
        expect(page.locator("#latest")).to_contain_text("took the Old Maid")
    assert [page.evaluate("jolts") for page in pages] == [1, 0]
    expect(pages[0].locator(".is-maid")).to_have_count(1)


def test_jijinuki_marks_no_card_until_the_secret_is_revealed(site, new_page):
    mover, source = deal_two(site, rules="jijinuki")
    sockets = in_seat_order(mover, source)
    page = sit(new_page(site, reduced_motion="no-preference"), mover)
    page.evaluate(RECORD_JOLTS)

    def check_and_draw(page, step):
        assert page.locator(".is-maid, #reveal *").count() == 0
        assert "Old Maid" not in page.locator("#felt").inner_text() + str(card_names(page, "#hand"))
        by_click(page, step)

    play_match(mover, {mover.state["you"]: page}, check_and_draw, sockets)

    assert page.evaluate("jolts") == 0
    expect(page.locator("#result-detail")).to_contain_text("The secret card was")
    expect(page.locator("#reveal").get_by_role("img")).to_have_count(2)


def test_a_double_click_draws_once_and_shows_no_error(site, new_page):
    mover, _ = deal_two(site)
    page = new_page(site, wired=True)
    wire = page.wire
    sit(page, mover)

    page.locator(TAKEABLE).first.dblclick()

    expect(page.locator("#latest")).to_contain_text("You took")
    assert [frame["type"] for frame in wire.sent].count("draw") == 1
    expect(page.locator("#toast")).to_be_empty()
