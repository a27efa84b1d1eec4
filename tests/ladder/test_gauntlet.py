"""A run of the gauntlet: which duel comes next, and all that it survives."""

import json

import pytest

from accounts.models import Player
from ladder import gauntlet
from ladder.models import Duel, FacesSeen, Run, Showdown
from tests.ladder.duelling import LOSS, WIN, Climber, habits_at, play, play_on_pointing


def run(climber, *duels):
    return climber.play(*duels, kind="gauntlet")


def results():
    return [(it.beaten, it.lost, it.over) for it in gauntlet.results(Run.objects.order_by("pk"))]


def test_looking_makes_no_player(climber):
    assert "Run the gauntlet" in climber.get("/gauntlet/").text
    assert climber.get("/gauntlet/duel/").url == "/gauntlet/"
    assert not Player.objects.exists()


def test_asking_again_never_gives_a_fresh_stranger(climber):
    code = climber.duel("gauntlet")
    assert climber.duel("gauntlet") == code
    play(code, "LM")
    assert climber.duel("gauntlet") == code
    assert "Go on from 0–2" in climber.get("/gauntlet/").text


@pytest.mark.parametrize("ending", [LOSS, "F", "WMMM"])
def test_a_run_goes_on_until_a_duel_is_lost(climber, ending):
    codes = [run(climber, each) for each in ("WMS", WIN)]
    assert climber.report(codes[0])["onward"]["label"] == "Next: stranger 3"
    assert "Next: stranger 3" in climber.get("/").text
    assert habits_at(codes[0]).firmness > habits_at(codes[1]).firmness
    assert climber.report(run(climber, ending))["onward"]["url"] == "/gauntlet/"
    assert results() == [(2, 2, True)]
    assert "2 strangers beaten" in climber.get("/gauntlet/").text
    assert Duel.objects.get(room=climber.duel("gauntlet")).rung_number == 1
    assert results() == [(2, 2, True), (0, 0, False)]


def test_giving_up_is_no_lost_match(climber):
    run(climber, "WWWF")
    assert "Gave up at 3–0" in climber.get("/gauntlet/").text


def test_it_is_no_part_of_the_climb(climber):
    run(climber, WIN)
    assert climber.climb() == {"cleared": 0, "lost": 0}


@pytest.mark.parametrize("account_leads", [False, True])
def test_signing_in_keeps_both_runs_and_goes_on_with_the_further(climber, account_leads):
    at_home = Climber().sign_up("ana")
    leader, other = (at_home, climber) if account_leads else (climber, at_home)
    ahead, behind = run(leader, "WS", "WS", "W"), run(other, "WS", "W")
    climber.sign_in("ana")
    assert climber.duel("gauntlet") == at_home.duel("gauntlet") == ahead
    assert climber.get(f"/r/{behind}/").url == "/gauntlet/"
    assert results() == [(2, 0, False), (1, 0, True)]


def test_the_download_has_each_run_and_its_duels(climber):
    run(climber, "WMS", "F")
    download = json.loads(climber.download())
    (stored,) = download["runs"]
    assert (stored["beaten"], stored["lost"], stored["over"]) == (1, 1, True)
    duels = [(it["kind"], it["run"], it["rung"], it["outcome"]) for it in download["duels"]]
    assert duels == [("gauntlet", stored["id"], 1, "won"), ("gauntlet", stored["id"], 2, "lost")]


def test_all_of_it_is_deleted_with_its_player(climber):
    code = climber.duel("gauntlet")
    play_on_pointing(code, at=0)
    play(code, "S")
    kept = (Run, Duel, FacesSeen, Showdown)
    assert all(model.objects.exists() for model in kept)
    Player.objects.get().delete()
    assert not any(model.objects.exists() for model in kept)
