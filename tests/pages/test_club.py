"""A club's own name and contact: read from the environment, and shown as text everywhere."""

import re
from html import unescape

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string

from accounts import players
from config import club
from tests.accounts.support import link_in, open_room, player_of
from tests.support.mail import mail_server

NAME = """Zoë's <b>"Ace" & 花札"""


@pytest.fixture
def named(settings, db):
    settings.OLDMAID_SITE_NAME = NAME


def found(pattern, html):
    assert '<b>"Ace' not in html
    return unescape(re.search(pattern, html)[1])


def title(html):
    return found(r"<title>(.*)</title>", html)


def preview(html, field):
    return found(rf'property="og:{field}" content="([^"]*)"', html)


def header(html):
    return found(r'class="site-logo.*<bdi[^>]*>(.*)</bdi>', html)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("", ""), ("  Elm Street ", "Elm Street"), ("می\u200cریم",) * 2, ("e\u0301" * 40, "é" * 40)],
)
def test_a_name_is_read(monkeypatch, typed, name):
    monkeypatch.setenv("OLDMAID_SITE_NAME", typed)
    assert club.site_name() == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("x" * 41, "shorten OLDMAID_SITE_NAME to 40 characters. It has 41"),
        ("Elm\nBcc: ana@mail.example", "OLDMAID_SITE_NAME in UTF-8 and on one line"),
        ("Elm\u2028Street", "on one line"),
        ("Caf\udce9", "UTF-8"),
        ("\u200b", "a letter or a number in OLDMAID_SITE_NAME"),
    ],
    ids=ascii,
)
def test_an_unfit_name_says_what_to_change(monkeypatch, typed, advice):
    monkeypatch.setenv("OLDMAID_SITE_NAME", typed)
    with pytest.raises(ImproperlyConfigured, match=advice):
        club.site_name()


@pytest.mark.parametrize(
    "typed",
    [
        "Ask Ana",
        "club.example/contact",
        "ana@club.example, ben@club.example",
        "Ana <ana@club.example>",
        "javascript://club.example/%0Aalert(1)",
        "https://",
        "https://club.example/two words",
        "https://club.example:port/",
        "https://ana:hunter2@club.example/",
        f"https://club.example/{'x' * 200}",
    ],
    ids=lambda typed: typed[:40],
)
def test_an_unfit_contact_says_what_to_change(monkeypatch, typed):
    monkeypatch.setenv("OLDMAID_CONTACT", typed)
    with pytest.raises(ImproperlyConfigured, match="OLDMAID_CONTACT") as complaint:
        club.contact()
    assert "hunter2" not in str(complaint.value)


def test_without_a_name_the_site_is_old_maid(client, db):
    home = client.get("/").text
    assert title(home) == "Old Maid: play the card game online, free"
    assert (header(home), preview(home, "site_name")) == ("Old Maid", "Old Maid")
    assert title(client.get("/privacy/").text) == "Privacy · Old Maid"


def test_the_home_page_names_the_club_and_the_game(client, named):
    home = client.get("/").text
    assert title(home) == preview(home, "title") == f"{NAME}: play Old Maid online"
    assert header(home) == preview(home, "site_name") == NAME
    assert "Don’t be left holding the <em>Old&nbsp;Maid</em>" in home


@pytest.mark.parametrize("path", ["/rules/", "/leaderboard/", "/accounts/login/", "/nowhere/"])
def test_a_page_has_the_name_in_its_title_and_header(client, named, path):
    page = client.get(path).text
    assert title(page).endswith(f" · {NAME}")
    assert header(page) == NAME


@pytest.mark.parametrize("template", ["400.html", "500.html", "503.html"])
def test_so_has_one_that_is_given_no_context(named, template):
    page = render_to_string(template)
    assert title(page).endswith(f" · {NAME}")
    assert header(page) == NAME


def test_an_invitation_is_from_the_club_and_to_the_game(client, named):
    code = open_room(client, name="Ana")
    page = client.get(f"/r/{code}/").text
    assert title(page) == f"Table {code} · {NAME}"
    assert preview(page, "site_name") == NAME
    assert "Ana invites you to play Old Maid" in preview(page, "title")
    assert found(r'class="bar__home".*aria-label="([^"]*)"', page) == f"{NAME}: home"
    assert found(r'"untitled">(.*?)<', client.get(f"/r/{code}/screen/").text) == NAME


def test_the_admin_has_the_name(admin_client, named):
    page = admin_client.get("/admin/").text
    assert title(page).endswith(NAME)
    assert found(r'id="site-name"><a href="/admin/">(.*?)</a>', page) == NAME


def test_the_installed_app_and_real_mail_have_the_name(own_site):
    with mail_server() as mailbox:
        site = own_site(OLDMAID_SITE_NAME=NAME, EMAIL_URL=mailbox.url)
        manifest = site.visitor().get("/manifest.webmanifest").json()
        ana = site.visitor().sign_up("ana", email="ana@mail.example")
        letters = [mailbox.next_letter()]
        ana.post(link_in(letters[0].get_body("plain").get_content()))
        site.visitor().post("/accounts/password/reset/", email="ana@mail.example")
        letters.append(mailbox.next_letter())

    assert manifest["name"] == manifest["short_name"] == NAME
    # A long header is folded, and Python's parser keeps the space at the fold.
    assert [letter["Subject"].strip() for letter in letters] == [
        f"Confirm your email for {NAME}",
        f"Reset your password for {NAME}",
    ]
    for letter in letters:
        assert letter.get_body("plain").get_content().strip().endswith(NAME)
        assert found(r"Georgia[^>]*>(.*)</div>", letter.get_body("html").get_content()) == NAME


def pages_that_send_one_to_the_operator(client, settings):
    pages = [client.get(path) for path in ("/privacy/", "/accounts/password/reset/")]
    pages.append(client.get("/accounts/password/reset/done/"))
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    pages.append(client.get("/accounts/password/reset/"))
    open_room(client)
    players.ban(player_of(client))
    return [page.text for page in (*pages, client.post("/rooms/"))]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("ana+cards@club.example", "mailto:ana+cards@club.example"),
        ("mailto:q&a?@club.example", "mailto:q%26a%3F@club.example"),
        ("http://intranet/help", "http://intranet/help"),
        ('https://club.example/@ana?a=1&b="<i>"', 'https://club.example/@ana?a=1&b="<i>"'),
    ],
)
def test_the_contact_is_a_link_wherever_one_is_told_to_ask(
    client, db, settings, monkeypatch, typed, url
):
    monkeypatch.setenv("OLDMAID_CONTACT", typed)
    settings.OLDMAID_CONTACT = club.contact()
    for page in pages_that_send_one_to_the_operator(client, settings):
        assert found(r'reach the operator at <a href="([^"]*)"', page) == url
        assert found(r'class="contact".*?<bdi[^>]*>([^<]*)', page) == typed.removeprefix("mailto:")


def test_without_a_contact_none_is_promised(client, db, settings):
    pages = pages_that_send_one_to_the_operator(client, settings)
    assert ["reach the operator" in page for page in pages] == [False] * 5
