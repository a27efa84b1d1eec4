import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_sound
from tests.support.table_page import NEXT_FRAME, TAKEABLE, button, deal_two, seat_guests, sit


def open_sheet(page):
    button(page, "Menu").click()
    button(page, "Report a player").click()
    sheet = page.get_by_role("dialog", name="Report a player")
    expect(sheet).to_be_visible()
    return sheet


def reasons_sent(page):
    return [each["reason"] for each in page.request.get("/accounts/data.json").json()["reports"]]


def test_a_turn_that_comes_meanwhile_is_told_and_moves_nothing(site, new_page):
    mover, source = deal_two(site)
    page, fetched = new_page(site), []
    page.on("request", lambda request: fetched.append(request.url))
    sit(page, source)
    assert [url for url in fetched if "report" in url] == []
    sheet = open_sheet(page)
    reason, turn = sheet.get_by_label("Cheating"), sheet.get_by_text("Your turn!")
    expect(turn).to_be_hidden()
    page.evaluate(NEXT_FRAME)
    before = reason.bounding_box()

    mover.move()

    expect(turn).to_be_visible()
    assert reason.bounding_box() == before
    assert_sound(page)
    reason.check()
    button(page, "Send the report").click()
    expect(sheet).to_contain_text("Thank you for telling us")
    button(page, "Back to the table").click()
    page.locator(TAKEABLE).first.click()
    assert mover.wait(lambda state: state["move"] == 2)["last"]["auto"] is False
    assert reasons_sent(page) == ["cheating"]


def test_nothing_is_sent_until_both_are_chosen_and_it_can_be_called_off(site, new_page):
    ana, *_ = seat_guests(site, ["Ana", "<b>Ben", "Cy"])
    page = sit(new_page(site), ana)
    sheet = open_sheet(page)
    sheet.get_by_label("<b>Ben").check()
    button(page, "Send the report").click()
    sheet.get_by_role("link", name="Never mind").click()

    expect(sheet).to_be_hidden()
    expect(open_sheet(page).locator(":checked")).to_have_count(0)
    assert reasons_sent(page) == []


def test_a_lost_network_keeps_the_form_and_a_refusal_is_explained(site, new_page):
    ana, _ = seat_guests(site, ["Ana", "Ben"])
    page = sit(new_page(site), ana)
    sheet = open_sheet(page)
    sheet.get_by_label("Cheating").check()
    page.route("**/reports/", lambda route: route.abort(), times=1)
    button(page, "Send the report").click()
    expect(sheet.get_by_role("alert")).to_contain_text("You are not connected")

    sheet.get_by_label("Ben").evaluate("choice => choice.value = 'stale'")
    button(page, "Send the report").click()

    expect(sheet).to_contain_text("That form is out of date")
    assert [each for each in page.problems if "Failed to load resource" not in each] == []
    page.problems.clear()


@pytest.mark.walk
def test_from_a_profile_and_back(site, new_page):
    site.visitor().sign_up("Reportee")
    page = new_page(site)
    page.goto("/players/Reportee/")
    page.get_by_role("link", name="Report this player").click()
    page.get_by_label("A rude or hurtful name").check()
    assert_sound(page)
    button(page, "Send the report").click()
    page.get_by_role("link", name="Back to the page").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Reportee")
    assert reasons_sent(page) == ["rude_name"]


def test_a_reporter_leaves_a_public_table_and_is_offered_no_seat_at_it(site, new_page):
    host, reporter = site.table(2, public="on")
    # Nobody deals while one of the two is offline.
    host.close()
    page = sit(new_page(site), reporter)
    sheet = open_sheet(page)
    sheet.get_by_label("Cheating").check()
    button(page, "Send the report").click()
    expect(sheet).to_contain_text("keep the two of you apart")
    button(page, "Back to the table").click()

    expect(page.locator("#door-message")).to_have_text("There is no seat for you here.")
    expect(button(page, "Join the table")).to_be_hidden()
