"""Duels reach the badges through the records."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from badges import awards
from badges.awards import BadgeFollower
from badges.models import Award, Progress
from core import background
from games.models import Match
from games.services import followers
from ladder.feats import Feats, feats_of
from ladder.models import Duel
from tests.ladder.duelling import LOSS, WIN, Climber, habits_at, play
from tests.support.matches import any_move
from tests.support.migrations import as_of


def badges():
    BadgeFollower.sweep()
    return dict(Award.objects.values_list("slug", "match"))


def latest_feats():
    return feats_of(Match.objects.latest("pk"))


def always_last(match, forfeit, chance):
    if match.step == "draw" and match.turn == 0:
        return match.draw(0, len(match.fan) - 1)
    return any_move(match, forfeit, chance)


def assert_a_rebuild_gives_the_same():
    def everything():
        held = set(Award.objects.values_list("slug", "match", "earned_at"))
        return held, Progress.objects.get().marks

    BadgeFollower.sweep()
    before = everything()
    Award.objects.all().delete()
    call_command("rebuild")
    assert everything() == before


@pytest.mark.parametrize("signs_up", ["first", "last"])
def test_a_climb_by_showdowns_earns_its_badges(climber, monkeypatch, signs_up):
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 3)
    if signs_up == "first":
        climber.sign_up("ana")
    for step in ["WM", "W", "S"] * 8:
        climber.play(step)
        badges()
    if signs_up == "last":
        climber.sign_up("ana")
    earned = badges()
    assert {"first-rung", "halfway-up", "top-of-the-ladder", "sure-footed"} <= earned.keys()
    assert {"tell-tale", "constellation", "closed-book"} <= earned.keys()
    matches = list(Match.objects.order_by("pk").values_list("pk", flat=True))
    assert (earned["first-rung"], earned["tell-tale"]) == (matches[1], matches[5])
    assert Progress.objects.get().marks["furniture"].value == len(matches)
    assert_a_rebuild_gives_the_same()


def test_a_showdown_queues_a_task_that_reads_no_other_match_again(
    climber, monkeypatch, django_capture_on_commit_callbacks
):
    code = climber.sign_up("ana").play("WLW")
    assert "first-rung" not in badges()
    queued, read, facts_of = [], [], awards.facts_of
    monkeypatch.setattr(background, "enqueue", lambda *call: queued.append(call))
    monkeypatch.setattr(awards, "facts_of", lambda record: read.append(record) or facts_of(record))
    with django_capture_on_commit_callbacks(execute=True):
        play(code, "S")
    last = Match.objects.latest("pk")
    result = f"/badges/matches/{last.public_id}.json"
    assert not climber.get(result).json()["settled"]
    for task, *arguments in queued:
        task(*arguments)
    answer = climber.get(result).json()
    assert answer["settled"]
    assert "first-rung" in [badge["slug"] for badge in answer["badges"]]
    assert read == [last.record]
    assert not BadgeFollower.behind().exists()


def test_duels_count_in_the_order_in_which_they_ended(climber):
    climber.sign_up("ana").play("WS")
    waiting = climber.play("W")
    its_match = Match.objects.latest("pk")
    climber.play("WS", kind="gauntlet")
    assert "tell-tale" not in badges()
    play(waiting, "S")
    assert badges()["tell-tale"] == its_match.pk
    assert_a_rebuild_gives_the_same()


def test_a_guests_showdowns_count_in_their_place_once_merged(climber):
    waiting = climber.sign_up("ana").play("WS", "W")
    (guest := Climber()).play("WS", kind="daily")
    play(waiting, "S")
    assert "tell-tale" not in badges()
    guest.sign_in("ana")
    assert "tell-tale" in badges()
    assert_a_rebuild_gives_the_same()


def test_a_tell_that_was_named_before_there_were_showdowns_still_counts(climber):
    for results in (WIN, WIN, LOSS):
        code = climber.duel()
        Duel.objects.filter(room=code).update(guess=habits_at(code).tell)
        play(code, results)
    climber.sign_up("ana")
    assert {"first-rung", "tell-tale"} <= badges().keys()
    assert_a_rebuild_gives_the_same()


def test_only_a_duels_end_has_feats(climber):
    code = climber.play("L")
    assert latest_feats() == Feats()
    play(code, "MM")
    climber.play(WIN)
    assert latest_feats() == Feats(rung=1, lost_on_the_way=4)
    climber.play(WIN, kind="gauntlet")
    assert latest_feats() == Feats()


def test_a_duel_in_which_one_was_read_is_not_won_unread(climber):
    climber.play(*["WWWWW"] * 4)
    play(climber.duel(), "LLWWWWW", always_last)
    assert latest_feats() == Feats(rung=5, lost_on_the_way=2, unread=False)


@pytest.mark.parametrize("results", [LOSS, "WS", "LMM"])
def test_a_week_of_strangers_earns_a_badge(climber, time_machine, results):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    climber.sign_up("ana")
    for _ in range(7):
        assert "familiar-face" not in badges()
        time_machine.shift(timedelta(days=1))
        climber.play(results, kind="daily")
    assert "familiar-face" in badges()


@pytest.mark.parametrize(("zone", "earned"), [("UTC", False), ("Asia/Tokyo", True)])
def test_days_are_counted_by_the_players_calendar(climber, time_machine, zone, earned):
    for day, hour in [(1, 9), (2, 9), (3, 9), (4, 9), (5, 9), (6, 9), (6, 16)]:
        time_machine.move_to(datetime(2027, 3, day, hour, tzinfo=UTC))
        climber.live_in(zone).play("F")
    climber.sign_up("ana")
    assert ("old-habits" in badges()) == earned


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_days_counted_before_there_were_time_zones_stay_as_they_were(climber, time_machine):
    for day, hour in [(1, 9), (2, 9), (3, 9), (4, 9), (5, 9), (6, 23), (7, 1)]:
        time_machine.move_to(datetime(2027, 3, day, hour, tzinfo=UTC))
        climber.play("F")
    with as_of("games", "0012_avoidance") as released:
        released.get_model("games", "Participant").objects.update(local_date=None)
    climber.live_in("Asia/Tokyo").sign_up("ana")
    Award.objects.all().delete()
    call_command("rebuild")
    assert "old-habits" in badges()
