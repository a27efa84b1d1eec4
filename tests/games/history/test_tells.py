import json
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from accounts.players import join_account
from games import tasks
from games.models import Match, Tells
from games.services import followers
from games.services.tells import TellsFollower
from tests.accounts.support import body
from tests.games.history.reading import words
from tests.support.matches import BOT, account, any_move, guest


@pytest.fixture
def ana(db):
    return account("ana")


@pytest.fixture
def bluff(play):
    """Records a player's bluff matches from seat 1, at random or always taking the last card."""
    chance = Random(0)

    def taking_last(match, forfeit, chance):
        if match.step == "draw" and match.turn == 1:
            return match.draw(1, len(match.fan) - 1)
        return any_move(match, forfeit, chance)

    def bluff(player, matches, *, habit=False):
        for _ in range(matches):
            play(BOT, player, bluff=True, chance=chance, move=taking_last if habit else any_move)

    return bluff


def told(visit, player):
    return words(visit(player, "/players/ana/")).partition("Your tells")[2]


def downloaded(visit, player):
    return json.loads(body(visit(player, "/accounts/data.json")))["tells"]


def stored():
    return list(Tells.objects.values("player", "counted", "counted_until", "tally"))


def test_a_habit_is_told_with_the_count_that_the_records_show(ana, bluff, visit):
    bluff(ana, 4, habit=True)
    draws = [draw for match in Match.objects.all() for draw in match.record["draws"]]
    chosen = sum(draw["by"] == 1 and len(draw["fan"]) > 1 for draw in draws)
    assert f"You took the last card {chosen} times out of {chosen}." in told(visit, ana)
    assert downloaded(visit, ana) == {
        "bluff_matches": 4,
        "found": [{"habit": "takes-last", "seen": chosen, "of": chosen, "lately": None}],
    }


def test_nobody_else_is_told(ana, bluff, visit):
    bluff(ana, 4, habit=True)
    tasks.sweep_followers()
    for viewer in (None, guest(), account("ben")):
        page = words(visit(viewer, "/players/ana/"))
        assert "Head to head" in page
        assert "Your tells" not in page
        assert "the last card" not in page
    assert "takes-last" not in visit(None, "/players/ana.json").text


def test_it_takes_enough_bluff_matches_to_give_away_nothing(ana, play, bluff, visit):
    assert "too soon to say" in told(visit, ana)
    for _ in range(8):
        play(ana, BOT)
    bluff(ana, 2)
    assert "too soon to say" in told(visit, ana)
    bluff(ana, 6)
    assert "You give away nothing" in told(visit, ana)
    assert "From all 8 of your bluff matches" in told(visit, ana)


def test_no_verdict_comes_of_part_of_a_history(ana, bluff, visit, monkeypatch):
    bluff(ana, 4, habit=True)
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 3)
    assert told(visit, ana).strip().startswith("Your matches are still being counted")
    assert "You took the last card" in told(visit, ana)


def test_beat_reads_matches_that_were_never_read_or_in_another_format(ana, bluff):
    bluff(ana, 3)
    bluff(guest(), 1)
    tasks.sweep_followers()
    (expected,) = stored()
    Tells.objects.update(format=0, tally="unreadable")
    tasks.sweep_followers()
    assert stored() == [expected]
    assert expected["tally"]["matches"] == 3


def test_a_guests_older_matches_are_read_in_their_place_and_a_rebuild_agrees(ana, bluff, visit):
    as_guest = guest()
    bluff(as_guest, 4, habit=True)
    assert downloaded(visit, as_guest) == {"bluff_matches": 0, "found": []}
    bluff(ana, 5)
    tasks.sweep_followers()
    join_account(ana.user, as_guest, browser="")
    # The habit came first, and has been mended since.
    assert downloaded(visit, ana) == {"bluff_matches": 9, "found": []}

    merged, said = stored(), StringIO()
    Tells.objects.update(tally={})
    call_command("rebuild", stdout=said)
    assert stored() == merged
    assert "tells of 1 account" in said.getvalue()


def test_a_slow_worker_does_not_undo_a_later_count(ana, bluff, monkeypatch):
    bluff(ana, 1)
    TellsFollower.caught_up(ana.pk)
    bluff(ana, 1)

    def overtaken(*arguments):
        monkeypatch.undo()
        bluff(ana, 1)
        TellsFollower.caught_up(ana.pk)
        TellsFollower.add(*arguments)

    monkeypatch.setattr(TellsFollower, "add", overtaken)
    assert TellsFollower.after_one_batch(ana.pk).tally.matches == 3


def test_they_are_deleted_with_the_account(ana, bluff):
    bluff(ana, 1)
    TellsFollower.caught_up(ana.pk)
    assert stored()
    ana.user.delete()
    assert not stored()
