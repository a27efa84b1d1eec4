"""The room, the replay and the rules in each language: no English, and all of it fits."""

from itertools import count

import pytest
from playwright.sync_api import expect

from games.engine.rulesets import RULESETS
from tests.support.browser import (
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.support.contestants import Contest
from tests.support.duel_page import CARDS, STAGE_CARDS, fix_results, take_any, wanted
from tests.support.languages import (
    TRANSLATED,
    assert_declared,
    broken_words,
    english_in,
    english_on,
    pseudo,
    translatable_names,
)
from tests.support.site import Site
from tests.support.table_page import (
    LANDSCAPE,
    NEXT_FRAME,
    TAKEABLE,
    actor,
    by_click,
    expect_view,
    layout_faults,
    listen,
    play_to_the_end,
    seat_guests,
    sit,
    visit,
)
from tests.support.tournament_page import as_visitor, crowd, made_up_contests, phases_of
from tests.support.visitor import start
from tests.support.waiting import eventually

NAMES = ["Аня", "مريم", "花子", "Ζωή"]
SIZES = [SMALL_PHONE, LANDSCAPE, DESKTOP, PHONE]
SERIALS = count()


@pytest.fixture(scope="module")
def site(site_settings):
    with Site(**site_settings(**pseudo.site_settings())) as site:
        yield site
        assert "Traceback" not in site.output


@pytest.fixture
def page(site, new_page, language):
    return new_page(site, locale=language)


@pytest.fixture
def wired_page(site, new_page, language):
    return new_page(site, locale=language, wired=True)


def language_asked_by(page):
    return page.evaluate("navigator.language").lower()


def assert_translated(page):
    language = language_asked_by(page)
    assert_declared(page, language)
    assert english_on(page, language) == []
    assert translatable_names(page) == []
    assert broken_words(page, language) == []


def assert_accessible_if_real(page):
    if language_asked_by(page) in TRANSLATED:
        # Tall enough for no button that sticks to the bottom to cover another, by chance.
        size, height = page.viewport_size, page.evaluate("document.documentElement.scrollHeight")
        page.set_viewport_size(size | {"height": height})
        assert_accessible(page)
        page.set_viewport_size(size)


def assert_translated_and_fits(page):
    assert_translated(page)
    for size in SIZES:
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size
        if size == SMALL_PHONE:
            assert_accessible_if_real(page)


def assert_page_is_sound(page, address):
    page.set_viewport_size(SMALL_PHONE)
    assert page.goto(address).ok
    assert_translated(page)
    assert_no_sideways_scroll(page)
    assert_accessible_if_real(page)


def deal(site, seats=2, **options):
    """Sockets at a match in which everyone holds at least two cards."""
    sockets = seat_guests(site, NAMES[:seats], turn_seconds=120, **options)
    while min(seat["cards"] for seat in start(sockets)["seats"]) < 2:
        sockets[0].do("forfeit")
    return sockets


def stamped(frame):
    """The page shows the commitment, so this says which state it has drawn."""
    return frame | {"commitment": str(frame.get("version"))}


def expect_shown(page, state):
    expect(page.locator("#commitment")).to_have_text(str(state["version"]))


def made_up_states(page, socket):
    """Seats the page. Returns a function that shows the real state with changes, and reads it."""
    wire, versions = page.wire, count(socket.state["version"] + 1)
    sit(page, socket)

    def show(**changes):
        state = socket.state | changes | {"version": next(versions)}
        wire.deliver(stamped(state))
        expect_shown(page, state)
        assert_translated(page)

    return show


def lefts(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect().x)")


def runs_left_to_right(page, selector):
    edges = lefts(page, selector)
    return len(edges) > 1 and edges == sorted(set(edges))


def test_the_hosts_lobby(site, page):
    host, _ = seat_guests(site, NAMES[:2], bluff="on")
    host.visitor.sign_up(f"Хозяйка{next(SERIALS)}").get("/")
    sit(page, host)
    page.click("#copy")
    expect(page.locator("#invite-outcome")).not_to_be_empty()
    expect(page.locator("#ranking")).to_be_visible()
    page.click(".options summary")
    page.click("#family summary")
    assert_translated_and_fits(page)

    page.click("[data-add-bot=novice]")
    page.click("[data-add-bot=sharp]")
    expect(page.locator("#room-for-more")).to_be_visible()
    assert_translated(page)
    site.visitor().join(host.code, name=NAMES[2])
    expect(page.locator("#queue")).to_contain_text(NAMES[2])
    page.click("#option-accounts_only")
    expect(page.locator("#toast")).not_to_be_empty()
    page.locator("#roster button:visible").first.click()
    expect(page.locator("#removal")).to_be_visible()
    assert_translated_and_fits(page)


def test_a_public_table_and_its_made_up_names(site, page):
    (host,) = seat_guests(site, NAMES[:1], public="on")
    sit(page, host)
    expect(page.locator("#search")).to_be_visible()
    assert_translated_and_fits(page)

    guest = site.visitor()
    guest.join(host.code)
    guest.connect(host.code)
    host.wait(lambda state: state["starts_at"])
    expect(page.locator("#announcements p").nth(1)).to_be_attached()
    assert_translated(page)


def test_the_door_and_a_watcher(site, page):
    sockets = seat_guests(site, NAMES)
    visit(page, sockets[0].code)
    page.fill("[name=name]", "Ева")
    page.click("#door button")
    expect(page.locator("#door")).to_have_attribute("data-code", "queued")
    assert_translated_and_fits(page)

    start(sockets)
    expect_view(page, "playing")
    sockets[actor(sockets[0].state)].move()
    expect(page.locator("#latest")).not_to_be_empty()
    assert_translated_and_fits(page)

    state = sockets[0].wait(lambda state: state["move"] == 1)
    next(each for each in sockets if state["seats"][each.state["you"]]["cards"]).do("forfeit")
    expect_view(page, "finished")
    page.click("#door [data-send=leave]")
    expect(page.locator("#door")).to_have_attribute("data-code", "full")
    sockets[1].do("leave")
    expect(page.locator("#door")).to_have_attribute("data-code", "open")
    assert_translated(page)
    assert_page_is_sound(page, f"/matches/{state['match']}/")


@pytest.mark.parametrize(
    "options", [{"rules": "jijinuki"}, {"rules": "pictures", "bluff": "on"}], ids=["blind", "bluff"]
)
def test_every_step_of_a_match_then_its_result_and_replay(site, wired_page, options):
    page = wired_page
    mine, theirs = deal(site, **options)
    page.wire.alter = stamped
    page.set_viewport_size(SMALL_PHONE)
    sit(page, mine)

    def play_step(state):
        expect_shown(page, state)
        assert_translated(page)
        assert layout_faults(page) == []
        if state["move"] < 2:
            assert_accessible_if_real(page)
        if actor(state) == mine.state["you"]:
            by_click(page, state["step"])
        else:
            theirs.move()

    match = play_to_the_end(theirs, play_step)["match"]
    expect_view(page, "finished")
    page.click("#rematch")
    expect(page.locator("#votes")).to_contain_text(NAMES[1])
    assert_translated_and_fits(page)

    assert_page_is_sound(page, f"/matches/{match}/")
    for control in ("#next", "#next", "#last"):
        page.click(control)
        assert_translated(page)


def test_the_words_of_each_rule_set(site, wired_page):
    """The states are made up, since no one match has every tip and ending."""
    page = wired_page
    mine, _ = deal(site)
    show = made_up_states(page, mine)
    for rules in RULESETS.values():
        card, table = rules.loner or rules.pack[0], {"rules": rules.id, "hand": rules.pack[-3:]}
        show(**table, turn=0, source=1)
        show(**table, turn=1, source=0, maids=[])
        show(**table, turn=1, source=0, maids=[card], move=2)
        reveal = {"loser_id": mine.state["seats"][0]["id"], "card": card, "removed": card}
        show(
            **table,
            phase="finished",
            step=None,
            match=rules.id,
            result={"loser": 0, "reason": "old_maid", "name": NAMES[0]},
            reveal=reveal | {"rules": rules.id, "seed": "00"},
        )


def test_the_mishaps_of_a_match(site, wired_page):
    page = wired_page
    mine, *_ = deal(site, seats=4)
    show = made_up_states(page, mine)
    me, *others = mine.state["seats"]
    late = {"move": 0, "by": 1, "from": 0, "index": 0, "paired": True, "auto": True, "card": "TD"}
    for mishap in (
        {"turn": 0, "source": 1, "move": 1, "last": late, "log": [late]},
        {"paused": {"until": 0, "left": 3000}},
        {"seats": [me | {"away": True}, others[0] | {"left": True}, *others[1:]]},
        {"seats": [me | {"cards": 0}, others[0] | {"cards": 0}, *others[1:]], "turn": 2},
    ):
        show(**{"turn": 1, "source": 3} | mishap)
        assert_translated_and_fits(page)


def test_playing_by_turns(site, wired_page):
    page = wired_page
    mine, _ = deal(site, bluff="on")
    show = made_up_states(page, mine)
    me, other = mine.state["seats"]
    slow = {"slow": True, "by_turns": True, "for_two": True, "turn_seconds": 86_400}
    theirs = slow | {"turn": 1, "source": 0, "step": "draw"}
    show(**theirs, seats=[me, other | {"misses": 2, "dormant": True}])
    show(**slow, turn=0, source=1, step="draw", seats=[me | {"misses": 1}, other])
    assert_translated_and_fits(page)
    draw = {"move": 0, "by": 1, "from": 0, "index": 0, "paired": False, "auto": False, "card": "QS"}
    fan = {"size": 2, "raised": 0, "fan": ["QS", "TD"], "maids": ["QS"], "trail": [[1, 300]]}
    show(**theirs, recap=[{"type": "draw", "version": 1, **draw, **fan}])
    page.set_viewport_size(DESKTOP)
    assert layout_faults(page) == []
    page.set_viewport_size(SMALL_PHONE)
    page.click("#felt [data-rewatch]")
    expect(page.locator(".recap__remark")).to_be_visible()
    assert_translated(page)
    assert page.locator("#recap").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.click("#recap-done")
    alone = slow | {"phase": "lobby", "step": None, "match": None, "seats": [me]}
    for changes in ({}, {"public": True, "open_until": mine.state["now"]}):
        show(**alone, **changes)
        assert_no_sideways_scroll(page)


def test_reporting_a_player(site, page):
    page.set_viewport_size(SMALL_PHONE)
    sit(page, deal(site)[0])
    for control in ("#open-menu", "#ask-report", "#report [name=reason] >> nth=0"):
        page.click(control)
    assert_translated(page)
    assert page.locator("dialog[open]").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.click("#report button")
    expect(page.locator("#report-answer")).to_be_visible()
    assert_translated(page)


def test_arranging_a_fan_reactions_dialogs_and_reconnecting(site, wired_page, language):
    page = wired_page
    sockets = deal(site, bluff="on")
    source, mover = (sockets[sockets[0].state[role]] for role in ("source", "turn"))
    wire = page.wire
    sit(page, source)
    for control in ("#shuffle", "[data-nudge='1']", "#open-menu", "#ask-forfeit"):
        page.click(control)
    assert_no_sideways_scroll(page)
    page.keyboard.press("Escape")
    heard = listen(page)
    emotes = page.locator("#felt [data-emote]").evaluate_all("all => all.map(e => e.dataset.emote)")
    for emote in emotes:
        wire.deliver({"type": "react", "seat": mover.state["you"], "emote": emote})
    eventually(lambda: len(heard()) == len(emotes), what="every reaction")
    assert_translated_and_fits(page)

    notices = listen(page, "#link")
    wire.close(1006)
    eventually(lambda: len(notices()) == 2, what="the loss and the return to be told")
    assert english_in(" ".join(notices()), language) == []


def test_the_page_mirrors_but_the_order_of_cards_and_seats_does_not(site, new_page):
    page = new_page(site, locale="ar")
    sockets = deal(site, seats=4)
    mover = sockets[sockets[0].state["turn"]]
    sit(page, mover)
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate(NEXT_FRAME)
        (near,), (actions,) = lefts(page, "#near-seat"), lefts(page, ".table__actions")
        assert actions < near
        assert runs_left_to_right(page, "#rivals .seat")
    assert runs_left_to_right(page, f"{TAKEABLE}:nth-child(-n + 2)")

    mover.move()
    state = mover.wait(lambda state: state["move"] == 1)
    next(each for each in sockets if state["seats"][each.state["you"]]["cards"]).do("forfeit")
    page.goto(f"/matches/{state['match']}/")
    for row in (".place:first-child .slot", ".transport__buttons > *", ".journey__axis span"):
        assert runs_left_to_right(page, row)


def test_a_record_that_does_not_check_out(site, page):
    match = deal(site)[0].do("forfeit")["match"]
    spoil = f"m = Match.objects.get(public_id='{match}'); m.record['seed'] = '00' * 32; m.save()"
    assert site.run("shell", "-c", spoil).returncode == 0
    assert_page_is_sound(page, f"/matches/{match}/")
    expect(page.locator("samp")).to_be_visible()


def test_a_duels_first_lesson(site, page):
    page.goto("/ladder/")
    page.click(".rung button")
    wanted(page)
    expect(page.locator("#coach")).not_to_be_empty()
    assert_translated_and_fits(page)
    for card in page.locator(CARDS).all()[:4]:
        card.click()
        expect(page.locator("#rivals [data-look]")).to_be_visible()
        assert_translated(page)
    assert_translated_and_fits(page)
    take_any(page, "draw")
    wanted(page)
    assert_translated(page)


def test_a_showdown_on_the_last_life(site, page):
    page.goto("/ladder/")
    page.click(".rung button")
    fix_results(page, site, "WML")
    assert_translated_and_fits(page)
    page.click("#call")
    assert_translated(page)
    page.click("#confirm-call")
    page.locator(STAGE_CARDS).first.click()
    expect(page.locator(".look-mark")).to_be_visible()
    assert_translated_and_fits(page)
    heard = listen(page)
    page.click("#accuse")
    eventually(heard, what="the verdict")
    assert_translated(page)


@pytest.mark.parametrize(
    ("kind", "results"), [("ladder", "WS"), ("daily", "WF"), ("gauntlet", "LLM")]
)
def test_the_end_of_a_duel(site, page, kind, results):
    page.goto(f"/{kind}/")
    page.click("main form button")
    fix_results(page, site, results)
    assert_translated_and_fits(page)


def test_the_rules_pages(page):
    for address in ("/rules/", *(f"/rules/{rules}/" for rules in RULESETS)):
        assert_page_is_sound(page, address)


def test_the_rules_pages_taste_of_bluffing(page):
    page.goto("/rules/")
    for _ in range(4):
        page.click(".demo__card.is-raised")
        assert_translated(page)


def test_a_familys_screens(site, page, new_page, language):
    host, guest = seat_guests(site, NAMES[:2], turn_seconds=0)
    tv = new_page(site, locale=language, viewport=DESKTOP)
    tv.goto(f"/r/{host.code}/screen/")
    expect_view(tv, "lobby")
    assert_translated(tv)
    host.do("add_local", name=NAMES[2])
    for seat in (0, 2):
        host.do("picture_help", id=host.state["seats"][seat]["id"], on=True)
    sit(page, host).click("#family summary")
    expect(page.locator("#suggestion")).to_be_visible()
    assert_translated_and_fits(page)

    while start([host, guest])["turn"] == 1:
        guest.do("forfeit")
    expect(page.locator("#curtain")).to_be_visible()
    assert_translated(page)
    page.click("#lift")
    expect(page.locator("#hunt")).to_be_visible()
    assert_translated(page)
    page.click("#skip-hunt")
    expect(page.locator(TAKEABLE).first).to_be_visible()
    assert_translated_and_fits(page)

    guest.close()
    laptop = visit(new_page(site, locale=language), host.code)
    expect(laptop.locator("#claimable button")).to_be_visible()
    assert_translated_and_fits(laptop)
    laptop.fill("#join [name=name]", NAMES[1])
    laptop.click("#join button")
    expect(laptop.locator("#twin")).to_be_visible()
    assert_translated(laptop)
    laptop.click("[name=seat]")
    expect(laptop.locator("#door")).to_have_attribute("data-code", "claiming")
    expect(page.locator("#claim")).to_be_visible()
    for each in (laptop, page, tv):
        assert_translated(each)
    host.do("forfeit")
    for each in (page, tv):
        expect_view(each, "finished")
        assert_translated(each)


@pytest.mark.parametrize("suffix", ["", "screen/"], ids=["page", "projector"])
def test_every_phase_of_a_tournament(site, new_page, language, suffix):
    with Contest(site, bluff="on") as contest:
        contest.organiser.post(f"/t/{contest.code}/join/", name=NAMES[0])
        page = new_page(site, locale=language, wired=True, viewport=SMALL_PHONE)
        as_visitor(page, contest.organiser, f"/t/{contest.code}/{suffix}")
        show, real = made_up_contests(page)
        for changes in [{}, *phases_of(crowd(12, "Имя {}"), real["now"])]:
            show(**changes)
            assert_translated(page)
            assert_no_sideways_scroll(page)
            assert_accessible_if_real(page)


def test_a_tournaments_table(site, page, new_page, language):
    with Contest(site) as contest:
        guests = [site.visitor() for _ in NAMES]
        for guest, name in zip(guests, NAMES, strict=True):
            guest.post(f"/t/{contest.code}/join/", name=name)
        contest.press("start")
        expect_view(as_visitor(page, guests[0], f"/t/{contest.code}/"), "lobby")
        table = page.url.split("/")[4]
        tv = new_page(site, locale=language, viewport=DESKTOP)
        tv.goto(f"/r/{table}/screen/")
        expect_view(tv, "lobby")
        assert_translated(tv)
        assert_translated(page)
        for guest in guests:
            guest.connect(table)
        expect_view(page, "playing")
        assert_translated_and_fits(page)
        contest.press("end-table", table=table)
        expect_view(page, "finished")
        assert_translated(page)
