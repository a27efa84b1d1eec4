"""Every page but the table, the replay and the rules, in each language, on a small phone.

A new route must join one of the walks, or one of the two lists below.
"""

from pprint import pformat

import pytest
from django.template.loader import render_to_string
from django.test import override_settings
from django.urls import URLResolver, get_resolver
from django.utils import translation

from accounts import limits
from tests.accounts.support import NEW_PASSWORD
from tests.support.browser import SMALL_PHONE, new_page
from tests.support.contestants import Contest
from tests.support.languages import club, pseudo
from tests.support.languages.tour import Tour
from tests.support.mail import mail_server
from tests.support.site import Site, oldmaid
from tests.support.visitor import PASSWORD

WALKED_WITH_THE_TABLE = {
    *("games:room", "games:replay", "games:rules", "games:ruleset", "games:screen"),
    *("ladder:duel_json", "ladder:gauntlet_duel", "ladder:next_duel", "ladder:todays_duel"),
    "games:report_at_table",
    "tournaments:projector",
}
WITHOUT_WORDS = {
    # Data for programs, and pictures.
    "games:export_data",
    "games:profile_json",
    "games:record",
    "games:room_qr",
    "games:turns",
    "healthz",
    "ladder:ladder_json",
    *("leaderboard:board_json", "leaderboard:gauntlet_json"),
    "metrics",
    *("notices:settings", "notices:push", "notices:stop_push", "notices:mail"),
    "server.views.pwa.robots",
    "service_worker",
    *("tournaments:qr", "tournaments:csv", "tournaments:spreadsheet", "tournaments:summary"),
    # A GET only redirects.
    "accounts:django.views.generic.base.RedirectView",
    "django.views.generic.base.RedirectView",
    "choose_language",
    "games:claim_seat",
    "games:join_room",
    "games:rename",
    "games:unlist_room",
    "games:play_bots",
    "games:games.views.room.mangled_link",
    "server.views.pwa.icon",
    *("tournaments:again", "tournaments:call_off", "tournaments:configure", "tournaments:door"),
    *("tournaments:end_table", "tournaments:mangled_link", "tournaments:pause"),
    *("tournaments:approve", "tournaments:refuse", "tournaments:withdraw"),
    *("tournaments:readmit", "tournaments:remove", "tournaments:rename", "tournaments:resume"),
}

BOARDS = ("/leaderboard/", "/leaderboard/?mode=blind")
_WITH_THE_OFFER = """async () => {
  document.querySelector("#notice-choices").outerHTML = await (await fetch("offer/")).text();
  for (const part of document.querySelectorAll("main [hidden]")) part.hidden = false;
  // The offer has one row for before and one for after, which never show together.
  const after = document.querySelector(".notice-offer").cloneNode(false);
  after.append(...document.querySelectorAll(".notice-offer > :not([data-turn])"));
  document.querySelector(".notice-offer").after(after);
}"""


def as_a_stranger(tour):
    for path in ("/", "/matches/", "/badges/", "/privacy/", "/ladder/", "/daily/", "/gauntlet/"):
        tour.visit(path)
    for query in ("", "?period=all", "?mode=bluff", "?mode=blind", "?mode=none"):
        tour.visit(f"/leaderboard/{query}")
    tour.visit(f"/players/{club.REGULAR}/")
    tour.visit("/notices/")
    tour.visit("/offline/")
    manifest = tour.fetch("/manifest.webmanifest").json()
    tour.read("manifest", manifest["name"], manifest["short_name"], manifest["description"])


def reporting(tour):
    for query in ("?mode=bluff", ""):
        tour.visit(f"/leaderboard/report/{query}")
    tour.visit(f"/players/{club.REGULAR}/report/")
    tour.page.locator("[name=reason]").first.check()
    tour.send()
    tour.page.goto(f"/players/{club.REGULAR}/report/")
    tour.page.locator("#report").evaluate("form => form.noValidate = true")
    tour.send(status=400)
    tour.page.context.clear_cookies()


def losing_the_way(tour):
    tour.visit("/nowhere/", 404)
    tour.send(code="BCDFGH", status=404)
    tour.send(code="?", status=400)
    tour.send("#start [name=by_turns]", name="Я" * 25, status=400)
    for company in ("friends", "bots"):
        tour.visit(f"/start/{company}/")
        tour.send(name="Я" * 25, status=400)
    tour.visit("/start/anyone/")
    tour.page.locator("[name=mode]:checked").evaluate("choice => choice.value = 'neither'")
    tour.send("#find button", status=400)
    tour.page.goto("/accounts/login/")
    tour.page.context.clear_cookies()
    tour.send(login=club.REGULAR, password=PASSWORD, status=403)


def as_a_guest(tour, site):
    """With a table of one's own, and others to join."""
    site.visitor().sign_in(club.NEWCOMER).post("/find/", accounts_only="on")
    host = site.visitor()
    host.connect(host.open_room(public="on", bluff="on"))
    tour.page.goto("/")
    token = {"csrfmiddlewaretoken": tour.page.locator("#start [name^=csrf]").input_value()}
    code = tour.page.request.post("/rooms/", form=token).url.split("/")[-2]
    for path in ("/", "/accounts/signup/", "/accounts/login/", "/accounts/downloads/", "/privacy/"):
        tour.visit(path)
    tour.visit("/start/anyone/")
    tour.read("ranking", tour.fetch(f"/leaderboard/rooms/{code}.json").json()["message"])
    tour.visit("/tables/")
    tour.send()


def choosing_notices(tour):
    """With every piece of advice on show at once."""
    tour.page.goto("/notices/", wait_until="networkidle")
    tour.page.locator("#notice-choices [hidden]").evaluate_all(
        "parts => parts.forEach((part) => (part.hidden = false))"
    )
    tour.look()
    tour.page.evaluate(_WITH_THE_OFFER)
    tour.look()


def sharing_a_device(tour, site):
    """It ends as the guest that it began as."""
    tour.visit("/accounts/devices/")
    tour.send("details button")
    tour.send()
    own = tour.page.locator("[data-device-code]").get_attribute("data-device-code")
    tour.visit(f"/accounts/devices/link/?code={own}", 400)
    tour.send(code="BCDFGHJKM", status=400)
    granny = site.visitor()
    granny.open_room(name="Баба")
    tour.visit(f"/accounts/devices/link/?code={granny.device_code()}")
    tour.send()
    tour.visit("/accounts/name/")
    tour.send(new_name="Я" * 25, status=400)
    tour.visit("/accounts/switch/")
    for which in (0, 1):
        tour.page.goto("/accounts/switch/")
        tour.visit(tour.page.locator(".people a").nth(which).get_attribute("href"))
    tour.send()
    tour.visit("/accounts/switch/off/", 400)
    tour.send(".faces [name=player]")


def holding_a_tournament(tour):
    tour.visit("/t/BCDFGH/", 404)
    tour.visit("/tournaments/")
    tour.send(title="Я" * 41, status=400)
    tour.send(title="Кубок")
    tour.send("#controls .button--large", status=409)
    tour.send("#entering button", name="Я" * 25, status=400)
    tour.send("#entering button", name="Яна")
    tour.visit(f"/t/{tour.page.url.split('/')[4]}/report/")
    for path in ("/", "/tournaments/"):
        tour.visit(path)


def coming_back_to_a_series(tour, site):
    with Contest(site, title="Кубок") as contest:
        first = contest.code
        site.visitor().post(f"/t/{first}/join/", name="Оля")
        contest.press("call-off")
        contest.again()
    tour.page.context.clear_cookies()
    for path in ("results/", "claim/", ""):
        tour.visit(f"/t/{first}/{path}")
    tour.send("#entering button", name="Оля", status=400)
    tour.send()
    tour.send("#asking button")


def signing_up(tour, mailbox):
    email = "zoe@mail.example"
    tour.visit("/accounts/signup/")
    tour.send(username="я я", password1="123", password2="456", email=email)
    tour.send(username=club.REGULAR, password1="password", password2="password")
    tour.send(username="Зоя", password1="8675309142", password2="8675309142")
    tour.send(password1=email, password2=email)
    tour.send(password1=PASSWORD, password2=PASSWORD)
    for path in ("/players/Зоя/", "/badges/", *BOARDS, "/accounts/settings/"):
        tour.visit(path)
    tour.visit("/accounts/email/")
    tour.visit(link := tour.open_letter(mailbox.next_letter()))
    tour.send()
    tour.visit(link)
    tour.visit("/accounts/confirm-email/broken/")
    session = [each for each in tour.page.context.cookies() if each["name"] == "sessionid"]
    tour.page.context.clear_cookies(name="sessionid")
    tour.visit("/")
    tour.page.context.add_cookies(session)
    tour.visit("/accounts/logout/")
    tour.send()

    tour.visit("/accounts/password/reset/")
    tour.send(email=email)
    tour.visit(link := tour.open_letter(mailbox.next_letter()))
    tour.send(password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    tour.visit(link)
    tour.visit("/accounts/login/")
    tour.send(login=email, password=PASSWORD)
    tour.send(login=email, password=NEW_PASSWORD)


def looking_after_an_account(tour):
    tour.visit("/accounts/reauthenticate/")
    tour.visit("/accounts/email/")
    tour.send("[name=action_add]", email="new@mail.example")
    tour.visit("/accounts/settings/")
    tour.send("form.panel button")
    tour.visit("/accounts/password/change/")
    tour.send(oldpassword=PASSWORD, password1=PASSWORD, password2=PASSWORD)
    tour.visit("/accounts/delete/")
    tour.send(password=PASSWORD)
    tour.send(password=NEW_PASSWORD)


def sign_in(tour, name, status=200):
    tour.page.context.clear_cookies()
    tour.page.goto("/accounts/login/")
    tour.send(login=name, password=PASSWORD, status=status)


def as_a_regular(tour):
    sign_in(tour, club.REGULAR)
    for query in ("?rules=babanuki", "?result=won&rules=none", "", "?page=2"):
        tour.visit(f"/matches/{query}")
    first_match = tour.page.locator(".entry h2 a").last.get_attribute("href").split("/")[2]
    badges = tour.fetch(f"/badges/matches/{first_match}.json").json()["badges"]
    assert badges
    tour.read("badges", *(badge[key] for badge in badges for key in ("name", "description")))
    tour.read("badges", tour.fetch("/badges/label.json?slug=first-match").json()["label"])
    tour.visit("/badges/")
    tour.send("#first-match button")
    for path in (*BOARDS, f"/players/{club.REGULAR}/?company=bots"):
        tour.visit(path)
    tour.visit(f"/players/{club.REGULAR}/")
    for path in ("/", "/daily/", "/gauntlet/", "/ladder/"):
        tour.visit(path)
    tour.send(".climb__again button")
    for _ in range(limits.DOWNLOADS.most):
        tour.fetch("/accounts/matches.csv")
    tour.visit("/accounts/matches.xlsx", 429)


def off_the_boards(tour):
    sign_in(tour, club.PRIVATE)
    for path in BOARDS:
        tour.visit(path)
    tour.visit(f"/players/{club.PRIVATE}/?company=bots")
    sign_in(tour, club.BANNED, status=403)


def stopping_letters(tour, site):
    subscribing = f"from {club.__name__} import subscribe_to_letters; subscribe_to_letters()"
    tour.visit(site.run("shell", "-v", 0, "-c", subscribing).stdout.strip())
    tour.send()


def meeting_faults(tour, site):
    """These are hard to provoke, so each stands in for a real reply."""
    catalogues = override_settings(
        LOCALE_PATHS=[site.settings["OLDMAID_DATA_DIR"] / "locale", pseudo.LOCALE]
    )
    context = {"code": "BCDFGH", "csrf_token": "token"}
    with catalogues, translation.override(tour.language):
        bodies = {
            f"{site.url}/try/{name}": render_to_string(f"{name}.html", context)
            for name in ("403", "500", "503", "games/expired_room")
        }
    tour.page.route(
        "**/try/**",
        lambda route: route.fulfill(response=route.fetch(), body=bodies[route.request.url]),
    )
    for url in bodies:
        tour.visit(url, 404)


@pytest.fixture(scope="module")
def mailbox(language):
    """It and the site are new for each language, since the walks use up names and limits."""
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def club_site(site_settings, mailbox):
    settings = site_settings(
        EMAIL_URL=mailbox.url,
        OLDMAID_CONTACT="ana@club.example",
        OLDMAID_LEADERBOARD_SECONDS=60,
        OLDMAID_RATE_LIMITS="on",
        **pseudo.site_settings(),
    )
    founding = oldmaid("shell", "-c", f"from {club.__name__} import found; found()", **settings)
    assert founding.returncode == 0, founding.stderr
    with Site(**settings) as site:
        yield site
        assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def tour(club_site, mailbox, browser, language):
    """One tab makes every walk: a new tab for each would take much longer."""
    tour = Tour(new_page(browser, club_site.url, locale=language, viewport=SMALL_PHONE), language)
    as_a_stranger(tour)
    reporting(tour)
    losing_the_way(tour)
    as_a_guest(tour, club_site)
    choosing_notices(tour)
    sharing_a_device(tour, club_site)
    holding_a_tournament(tour)
    signing_up(tour, mailbox)
    looking_after_an_account(tour)
    as_a_regular(tour)
    off_the_boards(tour)
    coming_back_to_a_series(tour, club_site)
    stopping_letters(tour, club_site)
    meeting_faults(tour, club_site)
    yield tour
    tour.page.context.close()


def test_no_text_escapes_the_catalogue(tour):
    assert list(tour.escaped) == [], pformat(tour.escaped)


def test_a_browsers_translator_leaves_typed_text_alone(tour):
    assert list(tour.translatable) == [], pformat(tour.translatable)


def test_the_words_fit(tour):
    assert list(tour.overflowing) == [], pformat(tour.overflowing)


def test_no_page_has_an_error(tour):
    assert tour.page.problems == []


def test_every_route_is_walked(tour):
    routes = {name for name in view_names(get_resolver()) if not name.startswith("admin:")}
    excused = WALKED_WITH_THE_TABLE | WITHOUT_WORDS
    assert routes - tour.routes - excused == set()
    assert excused - routes == set()


def view_names(resolver, prefix=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from view_names(each, f"{prefix}{each.namespace}:" if each.namespace else prefix)
        else:
            yield prefix + (each.name or each.lookup_str)
