"""When the boards are recomputed, and how they are swapped in."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from leaderboard import editions, sources
from leaderboard.models import BoardEntry, Edition
from tests.leaderboard.boards import days_ago, entries, names, play, standing
from tests.support.matches import BOT, account, guest


@pytest.fixture
def ranked(club):
    play(club, 10, loser=3)
    assert names() == ["ana", "Ben", "cy", "Dee"]
    return club


def on_show():
    return Client().get("/leaderboard.json").json()["entries"]


def test_what_cannot_matter_causes_no_recompute(ranked):
    visitor = guest()
    play([ranked[0], visitor], 1)
    play([ranked[0], BOT], 1)
    account("newcomer")
    visitor.delete()
    assert not editions.refresh()


def test_a_new_match_does(ranked):
    play(ranked, 1, day=2, loser=0)
    assert names() == ["Ben", "cy", "ana", "Dee"]
    assert not editions.refresh()


@pytest.mark.parametrize(("flag", "left"), [("banned", []), ("private", ["Ben", "cy", "Dee"])])
def test_a_ban_or_a_private_profile_does_and_so_does_its_end(ranked, flag, left):
    ana = Player.objects.filter(pk=ranked[0].pk)
    ana.update(**{flag: True})
    assert "ana" not in [entry["username"] for entry in on_show()]
    assert [(e["rank"], e["username"]) for e in entries()] == list(
        zip((1, 1, 3), left, strict=False)
    )
    ana.update(**{flag: False})
    assert names() == ["ana", "Ben", "cy", "Dee"]


def test_a_match_that_ended_just_as_the_last_one_began_does(ranked):
    Edition.objects.update(computed_at=days_ago(1, minutes=8))
    assert editions.refresh()
    assert not editions.refresh()


def test_a_rename_does(ranked):
    User.objects.filter(username="ana").update(username="Zoe")
    assert names() == ["Ben", "cy", "Zoe", "Dee"]


def test_a_deletion_does(ranked):
    ranked[0].user.delete()
    assert [(e["rank"], e["username"]) for e in entries()] == [(1, "Ben"), (1, "cy"), (3, "Dee")]


def test_a_match_that_turns_thirty_days_old_does(ranked, monkeypatch):
    later = timezone.now() + timedelta(days=27)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert not editions.refresh()
    later += timedelta(days=3)
    assert (len(entries(period="30d")), len(entries(period="all"))) == (0, 4)


def test_a_deletion_moves_nobody_elses_score(club):
    ana, ben, cy, dee = club
    cheat = account("cheat", banned=True)
    play([ana, dee], 12)
    play([ana, ben, dee], 2, minute=20)
    play([ana, cy], 3, day=2)
    play([ana, ben, cheat], 3, day=3)
    play([ana, ben], 1, day=4)

    def scores():
        editions.recompute()
        return [(s.rating, s.matches, s.opponents) for s in map(standing, (ana, ben))]

    before = scores()
    for leaver in (dee, cy, cheat):
        leaver.user.delete()
        assert scores() == before
    assert names() == ["ana"]


def test_a_seat_deleted_in_mid_match_is_no_opponent_but_the_match_counts(club):
    (match,) = play(club[:3], 1)
    match.participants.filter(seat=2).update(player=None)
    assert (standing(club[0]).matches, standing(club[0]).opponents) == (1, 1)


def test_visitors_see_the_old_board_whole_until_the_new_one_is(ranked, monkeypatch):
    before, seen = on_show(), []
    write = BoardEntry.objects.bulk_create
    monkeypatch.setattr(editions, "ROWS_PER_WRITE", 3)
    monkeypatch.setattr(
        BoardEntry.objects, "bulk_create", lambda rows: (write(rows), seen.append(on_show()))
    )
    play(ranked, 1, day=2, loser=0)
    assert entries() != before
    assert seen == [before] * 3
    assert (Edition.objects.count(), BoardEntry.objects.count()) == (1, 8)


def test_a_recompute_that_dies_leaves_the_board_and_is_cleared_away(ranked, monkeypatch):
    before = on_show()
    play(ranked, 1, day=2, loser=0)
    with monkeypatch.context() as patch:
        patch.setattr(sources, "fingerprint", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            editions.recompute()
    assert on_show() == before
    assert entries() != before
    assert (Edition.objects.count(), BoardEntry.objects.count()) == (1, 8)


@pytest.mark.django_db(transaction=True)
def test_a_slow_worker_cannot_replace_a_newer_board(ranked, monkeypatch):
    def overtaken():
        monkeypatch.undo()
        stale = list(sources.outcomes())
        play(ranked, 1, day=2, loser=0)
        editions.recompute()
        return stale

    monkeypatch.setattr(sources, "outcomes", overtaken)
    editions.recompute()
    assert {entry["matches"] for entry in on_show()} == {11}
    assert (Edition.objects.count(), BoardEntry.objects.count()) == (1, 8)
