"""A new phone, and a laptop that is passed on, by keyboard."""

from playwright.sync_api import expect

from tests.support.browser import assert_sound
from tests.support.home_page import choose_company


def press(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.press("Enter")
    assert_sound(page)


def start_a_table(page, name):
    page.goto("/")
    page.get_by_label("Your name").fill(name)
    start = choose_company(page, "friends")
    with page.expect_navigation():
        start.press("Enter")
    return page.url


def test_granny_moves_to_a_laptop_that_ben_has_used_and_ben_comes_back(site, new_page):
    phone, laptop = new_page(site), new_page(site)
    table = start_a_table(phone, "Granny")
    start_a_table(laptop, "Ben")
    phone.goto("/")
    press(phone, "link", "Use another device")
    press(phone, "button", "Show a code")

    laptop.goto("/")
    laptop.get_by_label("Got a code?").fill(phone.locator("[data-device-code]").inner_text())
    press(laptop, "button", "Join")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Go on as Granny?")
    press(laptop, "button", "No, two people")
    expect(laptop.locator(f"a[href$='{table.removeprefix(site.url)}']").first).to_be_visible()

    press(laptop, "link", "Not you?")
    press(laptop, "button", "Ben")
    expect(laptop.locator(".playing-as")).to_contain_text("Ben")


def test_the_next_pupil_is_not_offered_the_name_that_the_last_one_typed(site, new_page):
    laptop = new_page(site)
    start_a_table(laptop, "Ana")
    laptop.goto("/")
    laptop.get_by_role("link", name="Not you?").click()
    laptop.get_by_role("button", name="Someone new").click()
    expect(laptop.get_by_label("Your name")).not_to_be_empty()
    laptop.wait_for_load_state()
    expect(laptop.get_by_label("Your name")).not_to_have_value("Ana")
