from playwright.sync_api import expect

from config.club import LONGEST_NAME
from tests.support.browser import DESKTOP, SMALL_PHONE, assert_sound
from tests.support.table_page import deal_two, sit

NAME = "St Mary’s & <Oak> Lane After-School Club"
CONTACT = f"https://club.example/{'contact' * 20}"


def test_the_longest_name_fits_and_stays_in_the_title_on_ones_turn(own_site, site, new_page):
    assert len(NAME) == LONGEST_NAME
    club = own_site(OLDMAID_SITE_NAME=NAME, OLDMAID_CONTACT=CONTACT)
    page, plain = new_page(club), new_page(site)
    for size in (SMALL_PHONE, {"width": 930, "height": 700}, DESKTOP):
        for each in (page, plain):
            each.set_viewport_size(size)
            each.goto("/")
        named, unnamed = (each.get_by_role("banner").bounding_box() for each in (page, plain))
        assert named == unnamed
    for path in ("/privacy/", "/accounts/password/reset/"):
        page.goto(path)
        expect(page.get_by_role("link", name=NAME)).to_be_visible()
        expect(page.get_by_role("link", name=CONTACT)).to_have_attribute("href", CONTACT)
        assert_sound(page)

    mover, _ = deal_two(club)
    expect(sit(page, mover)).to_have_title(f"Your turn! · Table {mover.code} · {NAME}")
