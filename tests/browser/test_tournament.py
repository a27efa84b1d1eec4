"""A tournament in real browsers: the organiser's laptop, the projector and the phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_sound
from tests.support.contestants import Contest
from tests.support.table_page import button, expect_view, layout_faults
from tests.support.tournament_page import (
    PROJECTOR,
    as_visitor,
    crowd,
    enter,
    expect_phase,
    made_up_contests,
    phases_of,
    play_at_table,
    table_shown,
)

OTHERS = ("Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SPILLING = """() => [...document.querySelectorAll("#tournament :is(li, p, img):not(.is-cut-off)")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const holder = each.closest("#floor, .projector__board") ?? document.body;
        const frame = holder.getBoundingClientRect();
        return box.width && (box.bottom > frame.bottom + 1 || box.right > frame.right + 1);
    }).map((each) => each.textContent)"""


def headline(page):
    return page.locator("#headline")


def hold_still(people):
    for each in people:
        each.willing.clear()


@pytest.mark.walk
def test_it_is_made_in_two_taps_from_home(site, new_page):
    page = new_page(site)
    page.goto("/")
    page.get_by_role("link", name="Hold a tournament").click()
    expect(page.get_by_role("group", name="Luck or bluff?")).to_be_in_viewport()
    button(page, "Make a tournament").click()
    expect(page.locator(".invitation__code")).to_have_text(page.url.split("/")[4])
    button(page, "Start the tournament").click()
    expect(page.get_by_role("alert")).to_have_text("A tournament needs at least 4 people.")
    expect_phase(page, "entry")
    page.get_by_text("title, rounds, rules, clock, names").click()
    page.get_by_label("Title").fill("<b>4B</b>")
    button(page, "Save the options").click()
    expect(page.locator("h1")).to_have_text("<b>4B</b>")
    page.goto("/tournaments/")
    assert_sound(page)


def test_an_entrant_types_a_code_and_a_name_and_then_only_plays(site, new_page):
    with Contest(site, rounds=2) as contest:
        phone = enter(new_page(site), contest.code, "Ana")
        expect(headline(phone)).to_have_text("You are in!")
        contest.press("options", title="Cup", rounds=2, rules="classic")
        expect(phone.locator("h1")).to_have_text("Cup")
        expect(phone.locator(".contest__how a")).to_contain_text("Classic")
        others = contest.enter(*OTHERS[:3])
        hold_still(others)
        contest.press("start")
        table = table_shown(phone)
        assert layout_faults(phone) == []
        phone.goto(f"/t/{contest.code}/")
        assert table_shown(phone) == table
        for each in others:
            each.willing.set()
        play_at_table(phone, site, "Ana")
        expect(button(phone, "Rematch")).to_be_hidden()
        contest.until(lambda summary: summary["matches"])
        contest.press("pause")

        points = {it["name"]: it["points"] for it in contest.summary()["standings"]}["Ana"]
        expect(phone.locator("#your-standing")).to_contain_text(f"You scored {points} points.")
        contest.press("start")
        assert table_shown(phone) != table
        contest.press("call-off")
        expect(headline(phone)).to_have_text("This tournament was called off")
        expect(phone.get_by_role("link", name="Go to the home page")).to_be_visible()
        sequel = contest.press("again").headers["location"]
        expect(phone).to_have_url(sequel)
        expect(headline(phone)).to_have_text("You are in!")


def test_a_pupil_comes_back_on_a_borrowed_laptop_by_last_weeks_code(site, new_page):
    with Contest(site) as contest:
        first, phone = contest.code, site.visitor()
        phone.post(f"/t/{first}/join/", name="Ana")
        contest.press("call-off")
        contest.again()
        laptop = enter(new_page(site), first, "Zoe")
        zoes_tab = laptop.context.new_page()
        zoes_tab.goto(laptop.url)
        expect_phase(zoes_tab, "entry")
        laptop.goto(f"/t/{first}/claim/")
        laptop.get_by_role("link", name="Ana").press("Enter")
        expect(laptop.locator("#set-aside")).to_contain_text("Zoe")
        assert_sound(laptop)
        button(laptop, "Yes, that’s me").press("Enter")
        expect(laptop.get_by_text("The organiser isn’t online")).to_be_visible()
        expect(zoes_tab.locator("#asking")).to_be_visible()
        zoes_tab.close()

        desk = as_visitor(new_page(site), contest.organiser, f"/t/{first}/")
        expect(laptop.get_by_text("Waiting for the organiser to say yes")).to_be_visible()
        desk.get_by_role("checkbox", name="Ana").press("Space")
        button(desk, "Let them in").press("Enter")
        expect(laptop.locator("#your-name")).to_have_text("Ana")
        assert "now plays on another device" in phone.get(f"/t/{contest.code}/").text


def test_the_projector_follows_it_to_the_podium_and_shows_no_hand(site, new_page):
    with Contest(site, rounds=1, rules="pictures") as contest:
        people = contest.enter(*OTHERS[:4])
        screen = new_page(site, viewport=PROJECTOR)
        as_visitor(screen, people[0].visitor, f"/t/{contest.code}/screen/")
        expect(screen.locator(".screen__code")).to_have_text(contest.code)
        expect(screen.locator("#crowd bdi")).to_have_text(list(reversed(OTHERS[:4])))
        contest.press("start")
        expect(headline(screen)).to_have_text("Meet the finalists")
        hold_still(people)
        contest.press("start")
        expect_view(screen, "playing")
        expect(screen.locator(".screen__side")).to_contain_text("The final")
        expect(screen.locator("#hand .card")).to_have_count(0)
        for each in people:
            each.willing.set()
        champion = contest.finish()["champion"]
        expect(headline(screen)).to_have_text(f"{champion} is the champion!")
        expect(screen.locator("#podium bdi").first).to_have_text(champion)


def test_a_latecomer_watches_a_table_and_is_brought_back(site, new_page):
    with Contest(site) as contest:
        hold_still(contest.enter(*OTHERS[:4]))
        contest.press("start")
        phone = enter(new_page(site), contest.code, "Ana")
        expect(phone.locator("#next")).to_contain_text("You were not here when this round began")
        phone.get_by_role("link", name="Watch").click()
        table = table_shown(phone)
        expect(phone.get_by_role("link", name="All tables")).to_be_visible()
        assert_sound(phone)
        contest.press("end-table", table=table)
        contest.press("pause")
        expect(headline(phone)).to_have_text("The tournament is paused")


def test_the_first_news_does_not_move_the_join_button(site, new_page):
    with Contest(site) as contest:
        page = new_page(site, wired=True)
        page.wire.alter = lambda frame: None
        page.goto(f"/t/{contest.code}/")
        join = button(page, "Join the tournament")
        expect_phase(page, "loading")
        before = join.bounding_box()["y"]
        show, _ = made_up_contests(page)
        show()
        assert join.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_a_phone_that_only_waits_is_kept_awake(site, new_page):
    with Contest(site) as contest:
        page = new_page(site)
        page.add_init_script("""navigator.wakeLock.request = async () =>
            (window.lock = {released: false, release() { this.released = true; }})""")
        enter(page, contest.code, "Ana")
        hold_still(contest.enter(*OTHERS[:3]))
        contest.press("start")
        table_shown(page)
        contest.press("pause")
        expect(page.locator("#tip")).to_contain_text("paused")
        assert page.evaluate("lock.released") is False


def test_the_organisers_buttons(site, new_page):
    with Contest(site) as contest:
        hold_still(contest.enter(*OTHERS))
        phone = enter(new_page(site), contest.code, "Rude")
        desk = as_visitor(
            new_page(site, viewport=DESKTOP), contest.organiser, f"/t/{contest.code}/"
        )
        button(desk, "Rename or remove Rude").click()
        assert_sound(desk)
        desk.get_by_label("Name", exact=True).fill("Ana")
        button(desk, "Rename").click()
        expect(phone.locator("#your-name")).to_have_text("Ana")
        button(desk, "Start the tournament").click()
        table = table_shown(phone)

        button(desk, "Pause").click()
        expect(phone.locator("#tip")).to_have_text("The organiser has paused the clock.")
        expect(button(phone, "Resume")).to_be_hidden()
        button(desk, "Resume").click()
        button(desk, "Rename or remove Ana").click()
        button(desk, "Remove").click()
        expect(phone.locator("#entering")).to_contain_text("has removed you")
        desk.locator("#removed").get_by_label("Rename or remove Ana").click()
        desk.get_by_label("Name", exact=True).fill("Anna")
        button(desk, "Rename").click()
        seats = site.visitor().connect(table).state["seats"]
        assert [seat["name"] for seat in seats if seat["left"]] == ["Anna"]
        expect(desk.locator("#removed bdi")).to_have_text("Anna")
        assert_sound(desk)
        button(desk, "Let back in: Anna").click()
        expect(phone.locator("#your-name")).to_have_text("Anna")

        expect(button(desk, "End it")).to_have_count(2)
        button(desk, "End it").first.click()
        button(desk, "End the match").click()
        expect(desk.locator(".heat--over")).to_have_count(1)
        with desk.expect_download() as download:
            desk.get_by_role("link", name="Standings (spreadsheet)").click()
        assert download.value.suggested_filename == f"old-maid-tournament-{contest.code}.xlsx"


def test_made_up_names_and_a_report_from_the_page(site, new_page):
    with Contest(site, made_up_names="on") as contest:
        contest.enter("Ben")
        (other,) = [each["name"] for each in contest.summary()["standings"]]
        phone = new_page(site)
        phone.goto(f"/t/{contest.code}/")
        expect(phone.get_by_label("Your name")).to_have_count(0)
        button(phone, "Join the tournament").click()
        expect(phone.locator("#standings bdi").last).to_have_text(other)
        phone.get_by_role("link", name="Report a player").click()
        expect(phone.get_by_label(other)).to_be_checked()
        phone.get_by_label("Cheating").check()
        button(phone, "Send the report").click()
        expect(phone.locator(f'main a[href="/t/{contest.code}/"]')).to_be_visible()


def test_a_pause_before_the_deal_says_so(site, new_page):
    with Contest(site) as contest:
        phone = enter(new_page(site), contest.code, "Ana")
        for name in OTHERS[:3]:
            site.visitor().post(f"/t/{contest.code}/join/", name=name)
        contest.press("start")
        contest.press("pause")
        expect(phone.locator("#arrivals-news")).to_have_text("The tournament is paused")


def test_an_organiser_who_plays_can_step_away_to_the_buttons(site, new_page):
    with Contest(site) as contest:
        hold_still(contest.enter(*OTHERS[:3]))
        page = as_visitor(new_page(site), contest.organiser, f"/t/{contest.code}/")
        page.get_by_label("Your name").fill("Miss Lee")
        button(page, "Play as well").click()
        button(page, "Start the tournament").click()
        table = table_shown(page)
        page.locator("#to-controls:visible, #to-tournament:visible").click()
        button(page, "Pause").click()
        expect(button(page, "Resume")).to_be_visible()
        expect(page).to_have_url(re.compile(f"/t/{contest.code}/"))
        assert contest.summary()["your_table"] == table


def test_every_phase_is_sound_on_a_phone(site, new_page):
    with Contest(site) as contest:
        contest.organiser.post(f"/t/{contest.code}/join/", name="Ana")
        page = as_visitor(new_page(site, wired=True), contest.organiser, f"/t/{contest.code}/")
        show, real = made_up_contests(page)
        for changes in phases_of(crowd(12, "W" * 22 + "{}"), real["now"])[1::2]:
            show(**changes)
            assert_sound(page)


@pytest.mark.parametrize("count", [4, 24, 200])
def test_every_phase_fits_the_projector(site, new_page, count):
    with Contest(site) as contest:
        page = new_page(site, wired=True, viewport=PROJECTOR)
        page.goto(f"/t/{contest.code}/screen/")
        show, real = made_up_contests(page)
        for changes in phases_of(crowd(count, "Wilhelmina-Marguerite{}"), real["now"]):
            show(**changes)
            assert page.evaluate(SPILLING) == []
