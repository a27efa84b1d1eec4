"""Duels reach the badges through the records."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from badges.awards import BadgeFollower
from badges.models import Award
from games.models import Match
from ladder.feats import Feats, feats_of
from tests.ladder.duelling import LOSS, WIN, play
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


def test_a_whole_climb_earns_its_badges_and_a_rebuild_gives_the_same(climber):
    for _ in range(8):
        climber.name_the_tell(code := climber.duel())
        play(code, WIN)
    climber.sign_up("ana")
    earned = badges()
    assert {"first-rung", "halfway-up", "top-of-the-ladder", "sure-footed"} <= earned.keys()
    assert {"tell-tale", "constellation", "closed-book"} <= earned.keys()
    assert earned["first-rung"] == Match.objects.order_by("pk")[len(WIN) - 1].pk
    Award.objects.all().delete()
    call_command("rebuild")
    assert badges() == earned


def test_only_a_duels_last_match_has_feats(climber):
    climber.name_the_tell(code := climber.play("L"))
    assert latest_feats() == Feats()
    play(code, "LL")
    assert latest_feats() == Feats(tell_of="pip")
    climber.play(WIN)
    assert latest_feats() == Feats(rung=1, lost_on_the_way=4, tell_of="pip")


def test_a_duel_in_which_one_was_read_is_not_won_unread(climber):
    climber.play(*["WWWWW"] * 4)
    play(climber.duel(), "LLWWWWW", always_last)
    assert latest_feats() == Feats(rung=5, lost_on_the_way=2, unread=False)


def test_a_week_of_strangers_earns_a_badge(climber, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    climber.sign_up("ana")
    for _ in range(7):
        assert "familiar-face" not in badges()
        time_machine.shift(timedelta(days=1))
        climber.play(LOSS, kind="daily")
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
