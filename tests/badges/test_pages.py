from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity import GUEST_KEY, guest_mark
from badges.awards import BadgeFollower
from badges.catalogue import BADGES
from games.services import followers
from tests.support.matches import BOT, account, guest, record_match


@pytest.fixture
def ana(db, client):
    player = account("ana")
    client.force_login(player.user)
    return player


def earned_by(client, match):
    answer = client.get(f"/badges/matches/{match.public_id}.json").json()
    return answer["settled"], {badge["slug"]: badge for badge in answer["badges"]}


def test_a_guest_sees_every_badge_and_is_invited(db, client):
    visitor, session = guest(), client.session
    session[GUEST_KEY] = guest_mark(visitor)
    session.save()
    match = record_match([visitor, BOT])
    page = client.get("/badges/")
    for badge in BADGES.values():
        assertContains(page, badge.description)
    assertContains(page, "Sign up to collect")
    assertContains(page, "The match that you have already played will count.")
    assert earned_by(client, match) == (True, {})


def test_an_account_sees_its_progress(ana, client, monkeypatch):
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 4)
    first, *_ = [record_match([ana, BOT]) for _ in range(7)]
    assertContains(client.get("/badges/"), "still being counted")
    page = client.get("/badges/")
    assertNotContains(page, "still being counted")
    assertContains(page, '<progress value="7" max="10" aria-label="One more cup">')
    assertContains(page, f"{ana.awards.count()} of {len(BADGES)}")
    assertContains(page, first.get_absolute_url())


def test_a_match_is_settled_once_read_and_names_only_what_it_earned(ana, client):
    first = record_match([ana, BOT], loser=0)
    assert earned_by(client, first) == (False, {})
    second = record_match([ana, BOT], loser=1)
    BadgeFollower.caught_up(ana.pk)
    settled, badges = earned_by(client, second)
    assert settled
    assert "first-match" not in badges
    assert badges["first-win"] == {
        "slug": "first-win",
        "name": "Safe and sound",
        "description": "Win a match.",
        "art": "/static/art/badges.svg#badge-first-win",
    }
    client.logout()
    assert earned_by(client, second) == (True, {})


@pytest.mark.parametrize("match_id", [uuid4(), "7", "nonsense"], ids=["unknown", "number", "word"])
def test_an_unknown_match_is_not_found(ana, client, match_id):
    assert client.get(f"/badges/matches/{match_id}.json").status_code == 404


def test_a_profile_shows_its_badges_without_waiting_for_the_task(ana, client):
    assertContains(client.get("/players/ana/"), "Your very first match earns one.")
    record_match([ana, BOT])
    client.logout()
    assertContains(client.get("/players/ana/"), "#badge-first-match")
    assert "first-match" in client.get("/players/ana.json").json()["badges"]
