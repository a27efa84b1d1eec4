from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from accounts.tasks import clear_out
from tests.accounts.support import open_room, player_of
from tests.support.matches import account, guest, record_match

pytestmark = pytest.mark.django_db
YEAR = timedelta(days=365)


def test_looking_makes_no_player_and_no_session(client):
    for path in ("/", "/privacy/", "/accounts/login/", "/accounts/signup/"):
        assert client.get(path).status_code == 200
    assert (Player.objects.count(), Session.objects.count()) == (0, 0)


def test_a_visit_starts_the_cookies_year_again_once_a_day(client, monkeypatch):
    open_room(client)
    assert "sessionid" not in client.get("/").cookies

    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert client.get("/").cookies["sessionid"]["max-age"] == YEAR.total_seconds()
    assert "sessionid" not in client.get("/").cookies
    assert Session.objects.get().expire_date == later + YEAR
    assert player_of(client).last_seen_on == later.date()


def test_beat_clears_out_guests_a_year_after_their_last_visit(client):
    open_room(client)
    gone, kept, ana = player_of(client), guest(), account("ana")
    match = record_match([gone, ana])
    Player.objects.update(last_seen_on=timezone.localdate() - YEAR - timedelta(days=1))
    Player.objects.filter(pk=kept.pk).update(last_seen_on=timezone.localdate() - YEAR / 2)
    Session.objects.update(expire_date=timezone.now() - timedelta(days=1))

    clear_out()

    assert set(Player.objects.all()) == {kept, ana}
    assert ana.participations.get().match == match
    assert not Session.objects.exists()


def test_an_old_cookie_is_not_whoever_has_its_guests_id_now(client):
    """Loading a dump into a new database starts the ids again after the highest in use."""
    open_room(client)
    reused = player_of(client).pk
    player_of(client).delete()
    Player.objects.create(pk=reused, name="Newcomer", created_at=timezone.now() + timedelta(days=1))
    assert player_of(client) is None


def test_a_short_run_of_the_site_is_enough(settings):
    assert settings.CELERY_BEAT_SCHEDULE[clear_out.name]["schedule"].seconds <= 60
