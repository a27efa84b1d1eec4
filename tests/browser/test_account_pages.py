"""Every page of the accounts app in Chromium, on a site that has a mail server."""

import pytest
from playwright.sync_api import expect

from tests.accounts.support import NEW_PASSWORD
from tests.support.browser import DESKTOP, assert_sound
from tests.support.mail import mail_server
from tests.support.site import Site, oldmaid
from tests.support.visitor import PASSWORD

COUNT_SENT_ON_TWO_TAPS = """(button) => {
    let sent = 0;
    addEventListener("submit", (event) => (sent += !event.defaultPrevented));
    button.click();
    button.click();
    return sent;
}"""


@pytest.fixture(scope="module")
def mailbox():
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def mailing_site(site_settings, mailbox):
    with Site(**site_settings(EMAIL_URL=mailbox.url)) as site:
        yield site
        assert "Traceback" not in site.output


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"#id_{name}").fill(value)


def submit(page, button, **fields):
    fill(page, **fields)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def check(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert_sound(page)


def test_sign_up_confirm_an_email_and_reset_the_password(mailing_site, mailbox, new_page):
    page, email = new_page(mailing_site), "wilhelmina.with.a.long.address@mail.example"
    page.goto("/accounts/signup/")
    submit(page, "Sign up", username="a b", password1="short", password2="other", email=email)
    check(page, "Sign up")
    submit(page, "Sign up", username="W" * 24, password1=PASSWORD, password2=PASSWORD)
    page.goto("/accounts/email/")
    check(page, "Your email")
    page.goto(mailbox.next_link())
    check(page, "Is this you?")
    submit(page, "Confirm my email")
    check(page, "Settings")
    page.goto("/accounts/logout/")
    check(page, "Off so soon?")
    submit(page, "Sign out")

    page.get_by_role("link", name="Sign in").click()
    submit(page, "Sign in", login=email, password="forgotten")
    check(page, "Sign in")
    page.get_by_role("link", name="Forgot your password?").click()
    check(page, "Forgotten it?")
    submit(page, "Send me the link", email=email)
    check(page, "Check your email")
    page.goto(mailbox.next_link())
    check(page, "A new password")
    submit(page, "Save my password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    check(page, "All set")
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    submit(page, "Sign in", login=email, password=NEW_PASSWORD)
    expect(page.get_by_role("status").first).to_contain_text("You’re signed in")


def test_choose_an_avatar_download_and_delete(site, new_page):
    page = new_page(site)
    page.goto("/accounts/signup/?next=/accounts/settings/")
    fill(page, username="leaving", password1=PASSWORD, password2=PASSWORD)
    with page.expect_navigation():
        assert page.get_by_role("button", name="Sign up").evaluate(COUNT_SENT_ON_TWO_TAPS) == 1
    page.get_by_role("radio", name="Frog").check()
    page.get_by_label("Keep my profile private").check()
    submit(page, "Save")
    expect(page.get_by_role("radio", name="Frog")).to_be_checked()
    with page.expect_download() as download:
        page.get_by_role("link", name="Everything").click()
    assert '"private": true' in download.value.path().read_text()

    for path, heading in {
        "/privacy/": "Privacy",
        "/accounts/password/change/": "A new password",
        "/accounts/password/reset/": "Forgotten it?",
        "/accounts/reauthenticate/": "Is it you?",
        "/accounts/confirm-email/stale/": "That link won’t work",
        "/accounts/delete/": "Delete your account?",
    }.items():
        page.goto(path)
        check(page, heading)
    submit(page, "Delete my account", password=PASSWORD)
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


@pytest.mark.walk
def test_sign_in_from_a_download_link(site, new_page):
    site.visitor().sign_up("collector")
    page = new_page(site)
    page.goto("/accounts/matches.csv")
    submit(page, "Sign in", login="collector", password=PASSWORD)
    check(page, "Your data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Matches (spreadsheet)").click()
    assert download.value.suggested_filename == "old-maid-matches.xlsx"


@pytest.mark.drill
def test_the_operator_bans_a_player_under_the_strict_policy(site, new_page):
    command = ("createsuperuser", "--noinput", "--username=operator", "--email=op@mail.example")
    assert oldmaid(*command, **site.settings, DJANGO_SUPERUSER_PASSWORD=PASSWORD).returncode == 0
    rude, operator = new_page(site), new_page(site, viewport=DESKTOP)
    rude.goto("/")
    fields = {"name": "Rude Rita", "csrfmiddlewaretoken": rude.context.cookies()[0]["value"]}
    rude.goto(rude.request.post("/rooms/", form=fields).url)
    expect(rude.get_by_role("listitem").filter(has_text="Rude Rita")).to_be_visible()

    operator.goto("/admin/")
    submit(operator, "Sign in", login="operator", password=PASSWORD)
    for path in ("games/room/", "accounts/user/?q=operator", "accounts/player/?q=rita"):
        operator.goto(f"/admin/{path}")
        operator.locator("#result_list tbody th a").first.click()
        operator.wait_for_url("**/change/**")
    operator.get_by_label("Banned").check()
    submit(operator, "Save")

    expect(rude.get_by_role("alert").filter(has_text="banned you")).to_be_visible()
    rude.goto("/accounts/signup/")
    check(rude, "You’ve been banned")
