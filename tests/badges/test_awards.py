"""Badges are awarded once, from the records, whatever happens to the tasks."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.export import data_about
from accounts.signals import guest_merged
from badges import awards, catalogue
from badges.awards import BadgeFollower
from badges.catalogue import Badge
from badges.models import Award, Progress
from badges.rules import total
from core import background
from games import tasks
from games.engine.rulesets import RULESETS
from games.models import Match
from games.services import followers
from tests.support.matches import BOT, account, finish_in_a_room, guest, record_match
from tests.support.migrations import as_of

LONG_AGO = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def ana(db):
    return account("ana")


@pytest.fixture
def queued(monkeypatch):
    """The arguments of each awarding task that is queued. None is run."""
    calls = defaultdict(list)
    monkeypatch.setattr(background, "enqueue", lambda task, *args: calls[task.name].append(args))
    return calls[tasks.follow_records.name]


@pytest.fixture
def records_read(monkeypatch):
    read, facts_of = [], awards.facts_of
    monkeypatch.setattr(awards, "facts_of", lambda record: read.append(record) or facts_of(record))
    return read


def held(player):
    return dict(player.awards.values_list("slug", "match"))


def test_a_task_is_queued_only_for_accounts(ana, queued, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        finish_in_a_room([guest(), BOT])
        finish_in_a_room([guest(), ana])
    assert queued == [([ana.pk],)]


def test_a_lost_task_is_made_good_by_the_sweep_and_guests_get_nothing(ana):
    match = record_match([ana, guest()], loser=1)
    tasks.sweep_followers()
    assert held(ana).items() >= {("first-match", match.pk), ("first-win", match.pk)}
    assert not Award.objects.exclude(player=ana).exists()
    assert not BadgeFollower.behind().exists()


def test_a_forfeit_earns_a_first_match_but_no_win(ana):
    for _ in range(3):
        record_match([ana, BOT], forfeit=1)
    tasks.follow_records([ana.pk])
    assert "first-match" in held(ana)
    assert not held(ana).keys() & {"first-win", "hat-trick"}


def test_each_match_is_read_once_and_the_first_keeps_its_badge(ana, records_read):
    matches = []
    for _ in range(4):
        matches.append(record_match([ana, BOT], loser=1))
        tasks.follow_records([ana.pk, ana.pk])
    tasks.sweep_followers()
    assert len(records_read) == 4
    assert (held(ana)["first-match"], held(ana)["hat-trick"]) == (matches[0].pk, matches[2].pk)


@pytest.mark.parametrize("counted_before", [0, 1])
def test_two_workers_at_once_count_a_match_once(ana, monkeypatch, counted_before):
    for _ in range(counted_before):
        record_match([ana, BOT])
        BadgeFollower.caught_up(ana.pk)
    record_match([ana, BOT])

    def overtaken(*arguments):
        monkeypatch.undo()
        record_match([ana, BOT])
        BadgeFollower.caught_up(ana.pk)
        BadgeFollower.add(*arguments)

    monkeypatch.setattr(BadgeFollower, "add", overtaken)
    BadgeFollower.caught_up(ana.pk)
    assert Progress.objects.get().marks["one-more-cup"].value == counted_before + 2
    assert ana.awards.filter(slug="first-match").count() == 1


def test_a_guests_older_matches_count_once_merged(ana, queued):
    visitor = guest()
    as_guest = [record_match([visitor, BOT], loser=1, at=LONG_AGO) for _ in range(2)]
    third = record_match([ana, BOT], loser=1)
    BadgeFollower.caught_up(ana.pk)
    guest_merged.send(None, guest=visitor, player=ana)
    tasks.follow_records(*queued.pop())
    assert (held(ana)["first-match"], held(ana)["hat-trick"]) == (as_guest[0].pk, third.pk)
    assert Progress.objects.get().marks["one-more-cup"].value == 3


def test_a_new_badge_is_granted_for_past_matches(ana, monkeypatch):
    matches = [record_match([ana, BOT]) for _ in range(3)]
    tasks.sweep_followers()
    before = held(ana)
    encore = Badge("encore", "Encore", "Play twice.", total(lambda it: 1), 2)
    monkeypatch.setitem(catalogue.BADGES, "encore", encore)
    tasks.sweep_followers()
    assert held(ana) == before | {"encore": matches[1].pk}


def test_matches_are_read_again_for_a_changed_rule_and_not_for_new_words(ana, monkeypatch):
    record_match([ana, BOT])
    tasks.sweep_followers()
    badge = catalogue.BADGES["first-match"]
    for change, behind in (({"description": "Spiele einmal."}, False), ({"edition": 2}, True)):
        monkeypatch.setitem(catalogue.BADGES, badge.slug, replace(badge, **change))
        assert BadgeFollower.behind().exists() is behind


def test_an_unreadable_record_holds_up_nobody_else(ana, caplog):
    ben = account("ben")
    Match.objects.filter(pk=record_match([ana, BOT]).pk).update(record={})
    record_match([ben, BOT])
    tasks.sweep_followers()
    assert "first-match" in held(ben)
    assert f"badges of player {ana.pk} " in caplog.text


def test_a_rebuild_goes_on_past_an_unreadable_record_and_then_fails(ana):
    ben = account("ben")
    Match.objects.filter(pk=record_match([ana, BOT]).pk).update(record={})
    record_match([ben, BOT])
    with pytest.raises(CommandError, match="could not be counted"):
        call_command("rebuild", stdout=(said := StringIO()))
    assert ("first-match" in held(ben), ben.statistics.played) == (True, 1)
    assert "badges of 1 account" in said.getvalue()


def test_a_count_that_can_never_be_saved_is_given_up_and_logged(ana, monkeypatch, caplog):
    def clash(*arguments):
        raise IntegrityError

    record_match([ana, BOT])
    monkeypatch.setattr(BadgeFollower, "save", clash)
    tasks.follow_records([ana.pk])
    assert f"badges of player {ana.pk} " in caplog.text


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_the_first_releases_progress_is_not_read_again_for_its_new_fingerprint(monkeypatch):
    first_thirty = "a92654e987de1781"
    monkeypatch.setattr(catalogue, "fingerprint", lambda: first_thirty)
    record_match([account("ana"), BOT])
    tasks.sweep_followers()
    with as_of("badges", "0001_initial"):
        Progress.objects.update(catalogue="6e90ac9647a6587f")
    assert not BadgeFollower.behind().exists()


def test_a_task_for_a_deleted_account_does_nothing(ana):
    record_match([ana, BOT])
    player = ana.pk
    ana.user.delete()
    tasks.follow_records([player])
    assert not Progress.objects.exists()


@pytest.mark.drill
def test_a_rebuild_gives_what_play_did(ana, monkeypatch):
    chance, ben = Random(7), account("ben")
    for number in range(40):
        record_match(
            [ana, ben, *[BOT] * chance.randrange(3)],
            rules=chance.choice(list(RULESETS)),
            bluff=chance.random() < 0.5,
            forfeit=chance.choice([None] * 8 + [0, 1]),
            at=LONG_AGO + timedelta(hours=5 * number + chance.randrange(8)),
            chance=chance,
        )
        tasks.follow_records([ana.pk, ben.pk])

    def everything():
        marks = {progress.player_id: progress.marks for progress in Progress.objects.all()}
        return marks, set(Award.objects.values_list("player", "slug", "match", "earned_at"))

    before = everything()
    Award.objects.all().delete()
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 7)
    call_command("rebuild", stdout=StringIO())
    assert everything() == before
    assert len(held(ana)) >= 15


def test_a_rebuild_restores_a_missing_badge_and_takes_none_away(ana, monkeypatch):
    record_match([ana, BOT], loser=1)
    tasks.follow_records([ana.pk])
    earned = held(ana)
    ana.awards.filter(slug="first-match").delete()
    tightened = replace(catalogue.BADGES["first-win"], goal=2)
    monkeypatch.setitem(catalogue.BADGES, "first-win", tightened)

    call_command("rebuild", stdout=StringIO())

    assert held(ana) == earned
    assert {"first-match", "first-win"} <= set(earned)


def test_they_are_in_a_players_data_download(ana):
    match = record_match([ana, BOT])
    assert {"slug": "first-match", "earned_at": match.finished_at} in data_about(ana)["badges"]
