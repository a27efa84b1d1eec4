"""The ladder's board, and what becomes of a climber's data."""

import json

import pytest
from django.core.management import call_command

from accounts.models import Player, User
from games.models import Match, Room
from ladder import board
from ladder.models import BestClimb, Climb, Duel
from tests.ladder.duelling import LOSS, WIN, Climber
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.usefixtures("climber")
CLEAN_WIN = "WWWWW"


def enter(name, *duels):
    climber = Climber().sign_up(name)
    climber.play(*duels)
    return climber


def listed(viewer=None):
    board.BestClimbFollower.sweep()
    return [
        (rank, each.player.display_name, each.cleared, each.lost)
        for rank, each in board.places(viewer)
    ]


def test_most_rungs_come_first_and_then_fewest_losses():
    enter("ana", LOSS, WIN, WIN)
    enter("ben", CLEAN_WIN)
    enter("cy", WIN, WIN)
    enter("di", CLEAN_WIN)
    enter("ed", "WWWW")
    Climber().play(WIN, WIN, WIN)
    assert listed() == [(1, "cy", 2, 2), (2, "ana", 2, 5), (3, "ben", 1, 0), (3, "di", 1, 0)]


@pytest.mark.parametrize("hidden", ["private", "banned"])
def test_it_obeys_privacy_and_bans_at_once(hidden):
    enter("ana", WIN)
    assert listed()
    Player.objects.update(**{hidden: True})
    assert "/players/ana/" not in Climber().get("/ladder/").text
    assert listed() == []


def test_a_new_climb_keeps_the_place_of_the_best():
    ana = enter("ana", WIN, WIN)
    ana.post("/ladder/new/")
    ana.play(CLEAN_WIN)
    assert listed() == [(1, "ana", 2, 2)]


def test_a_guests_climb_is_listed_once_they_sign_in(climber):
    enter("ana", "L")
    assert listed() == []
    climber.play(WIN)
    assert "/players/ana/" in climber.sign_in("ana").get("/ladder/").text
    assert listed() == [(1, "ana", 1, 1)]


def test_a_place_below_the_top_is_shown_to_its_owner(monkeypatch):
    monkeypatch.setattr(board, "MOST_SHOWN", 1)
    enter("ana", CLEAN_WIN)
    enter("ben", WIN)
    assert listed() == [(1, "ana", 1, 0)]
    assert listed(User.objects.get(username="ben").player) == [(1, "ana", 1, 0), (2, "ben", 1, 1)]


def test_a_rebuild_mends_the_board():
    enter("ana", WIN)
    before = listed()
    BestClimb.objects.update(cleared=8)
    call_command("rebuild")
    assert listed() == before


def test_the_download_has_climbs_and_duels():
    ana = enter("ana", WIN, "L").live_in("Asia/Tokyo")
    ana.name_the_tell(ana.play("W", kind="daily"))
    data = json.loads(ana.download())
    fields = ("kind", "rung", "won", "lost", "outcome", "star")
    assert [tuple(duel[field] for field in fields) for duel in data["duels"]] == [
        ("ladder", 1, 5, 1, "won", False),
        ("ladder", 2, 0, 1, None, False),
        ("daily", None, 1, 0, None, True),
    ]
    assert sum(len(duel["matches"]) for duel in data["duels"]) == Match.objects.count()
    assert [climb["current"] for climb in data["climbs"]] == [True]
    assert data["player"]["time_zone"] == "Asia/Tokyo"


def test_deleting_the_account_leaves_nothing_of_it():
    ana = enter("ana", WIN, "L")
    ana.duel("daily")
    assert listed()
    ana.post("/accounts/delete/", {"password": PASSWORD})
    assert not any(model.objects.exists() for model in (Player, Climb, Duel, BestClimb))
    assert not any(room.table.players for room in Room.objects.filter(closed_at=None))
