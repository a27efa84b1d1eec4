import re

import pytest
from django.utils import translation

from games.models import Room
from tests.accounts.support import Tab, open_room, sign_up
from tests.support.languages import TRANSLATED, english_in
from tests.support.matches import account
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
ARABIC = {"Accept-Language": "ar"}


@pytest.fixture(autouse=True)
def _english_afterwards(settings):
    # The test client leaves its last request's language active.
    with translation.override(settings.LANGUAGE_CODE):
        yield


def pick(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "en-gb"),
        ("*", "en-gb"),
        ("it", "en-gb"),
        ("en-US,en;q=0.9,de;q=0.8", "en-gb"),
        ("de-AT", "de"),
        ("gsw,de-CH;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("fr-CA", "fr"),
        ("ja-JP", "ja"),
        ("en;q=0.5,pl", "pl"),
        ("ar-EG", "ar"),
    ],
)
def test_a_page_follows_the_browser_and_tells_caches_so(client, accepted, language):
    reply = client.get("/privacy/", headers={"Accept-Language": accepted})
    assert f'<html lang="{language}" dir="{"rtl" if language == "ar" else "ltr"}"' in reply.text
    assert {"Accept-Language", "Cookie"} <= set(reply["Vary"].split(", "))


def test_the_picker_names_each_language_in_itself_whatever_the_page_is_in(client):
    names = ["English", "Deutsch", "Español", "Français", "Polski", "العربية", "日本語"]
    for path, headers in (("/", {}), ("/", ARABIC), ("/nowhere/", ARABIC)):
        page = client.get(path, headers=headers).text
        assert re.findall(r'name="language"[^>]*>([^<]+)', page) == names


def test_a_pick_beats_the_browser_for_a_year_and_leads_back_to_the_page(client):
    reply = pick(client, "pl", next="/leaderboard/?mode=bluff")
    assert reply.url == "/leaderboard/?mode=bluff"
    assert reply.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    assert client.get("/", headers=ARABIC)["Content-Language"] == "pl"
    pick(client, "en-gb")
    assert client.get("/", headers=ARABIC)["Content-Language"] == "en-gb"


@pytest.mark.parametrize("language", ["", "xx", "it", "../de", "d" * 600])
def test_a_language_that_is_not_offered_changes_nothing(client, language):
    assert pick(client, language).status_code == 302
    assert client.get("/", headers=ARABIC)["Content-Language"] == "ar"


def test_the_picker_leads_to_no_other_site_and_obeys_none(client):
    assert pick(client, "de", next="https://elsewhere.example/").url == "/"
    reply = client.post("/language/", {"language": "ja"}, headers={"Sec-Fetch-Site": "cross-site"})
    assert reply.status_code == 403
    assert client.get("/")["Content-Language"] == "de"


@pytest.mark.parametrize(
    ("language", "rules"),
    [
        *(("de", "black_peter"), ("pl", "black_peter"), ("ja", "babanuki")),
        *((language, "standard") for language in ("en-gb", "es", "fr", "ar")),
    ],
)
def test_the_forms_preselect_the_local_deck_but_a_post_without_one_does_not(
    client, language, rules
):
    pick(client, language)
    codes = [open_room(client, **fields) for fields in (Tab(client, "/start/friends/").fields, {})]
    opened = [Room.objects.get(code=code).table.options.rules for code in codes]
    for fields in (Tab(client, "/tournaments/").fields, {}):
        client.post("/tournaments/", fields)
    held = [each.rules for each in Tournament.objects.order_by("pk")]
    assert opened == held == [rules, "standard"]


def test_a_closed_table_offers_a_new_one_with_the_local_deck(client):
    pick(client, "ja")
    client.post(f"/r/{(code := open_room(client))}/close/")
    assert 'href="/start/friends/"' in client.get(f"/r/{code}/").text
    assert 'value="babanuki" checked' in client.get("/start/friends/").text


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_letter_is_in_its_readers_language(client, mailoutbox, language):
    pick(client, language)
    sign_up(client, "Зоя", email="zoe@mail.example")
    (letter,) = mailoutbox
    assert english_in(f"{letter.from_email} {letter.subject} {letter.body}", language) == []
    assert f'<html lang="{language}">' in letter.alternatives[0].content


def test_a_page_loads_the_words_of_its_own_language_alone(client):
    scripts = {}
    for language in ("de", "ja"):
        pick(client, language)
        (address,) = re.findall(r'src="(/words/[^"]+)"', client.get("/rules/").text)
        scripts[language] = client.get(address).text
    assert ["Schwarzer Peter" in each for each in scripts.values()] == [True, False]
    assert ["ババ抜き" in each for each in scripts.values()] == [False, True]


def test_the_manifest_is_in_its_readers_language(client):
    reply = client.get("/manifest.webmanifest", headers=ARABIC)
    assert (reply.json()["lang"], reply.json()["dir"]) == ("ar", "rtl")
    assert set(reply["Cache-Control"].split(", ")) == {"private", "no-cache"}


def test_the_admin_stays_in_english(client):
    operator = account("operator").user
    operator.is_staff = True
    operator.save()
    client.force_login(operator)
    reply = client.get("/admin/", headers=ARABIC)
    assert reply["Content-Language"] == "en-gb"
    assert "Log out" in reply.text
