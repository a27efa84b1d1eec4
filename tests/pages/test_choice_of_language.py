import pytest
from django.utils import translation

from tests.support.matches import account

pytestmark = pytest.mark.django_db
ARABIC = {"Accept-Language": "ar"}


@pytest.fixture(autouse=True)
def _arabic_on_offer(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("ar", "Arabic")]
    # The test client leaves its last request's language active.
    with translation.override(settings.LANGUAGE_CODE):
        yield


def test_a_page_follows_the_browser_and_tells_caches_so(client):
    reply = client.get("/privacy/", headers=ARABIC)
    assert '<html lang="ar" dir="rtl">' in reply.text
    assert "Accept-Language" in reply["Vary"]
    assert '<html lang="en-gb" dir="ltr">' in client.get("/privacy/").text


def test_a_shared_cache_keeps_a_manifest_for_each_language(client):
    reply = client.get("/manifest.webmanifest", headers=ARABIC)
    assert (reply.json()["lang"], reply.json()["dir"]) == ("ar", "rtl")
    assert {"Accept-Language", "Cookie"} <= set(reply["Vary"].split(", "))


def test_the_admin_stays_in_english(client):
    operator = account("operator").user
    operator.is_staff = True
    operator.save()
    client.force_login(operator)
    reply = client.get("/admin/", headers=ARABIC)
    assert reply["Content-Language"] == "en-gb"
    assert "Log out" in reply.text
