import json

import pytest

from games.table.duels import Score
from tests.games.table.duelling import Duelling


@pytest.fixture
def called():
    return Duelling(masks=True).win_a_match().call()


def test_three_in_a_row_win_the_duel_and_its_star(called):
    for found in range(3):
        assert called.duel["showdown"] == {"cards": 7, "raised": None, "found": found}
        called.accuse()
    duel = called.duel
    assert (duel["outcome"], duel["star"], duel["won"], duel["showdown"]) == ("won", True, 1, None)
    assert called.refused("Ana", "call") == called.refused("Ana", "rematch") == "not_allowed"


def test_a_miss_ends_it_turns_the_fan_up_and_costs_a_life(called):
    her = called.accuse().fan.maid
    duel = called.accuse(rightly=False).duel
    assert (duel["lost"], duel["showdown"], duel["outcome"]) == (1, None, None)
    assert duel["accused"]["maid"] == her != duel["accused"]["index"]
    assert called.call().duel["showdown"]["found"] == 0


def test_three_misses_lose_the_duel(called):
    called.accuse(rightly=False).call().accuse(rightly=False).call().accuse(rightly=False)
    assert (called.duel["outcome"], called.duel["can_call"]) == ("lost", False)


def test_the_face_answers_every_card_without_a_slip():
    duelling = Duelling(masks=True, firmness=0).win_a_match().call()
    for _ in range(3):
        looks = [duelling.point(index) for index in range(7)]
        assert all(looks)
        assert [at for at, look in enumerate(looks) if look == "smile"] == [duelling.fan.maid]
        duelling.accuse()


@pytest.mark.parametrize("index", [0, 6])
def test_where_the_tell_allows_two_places_either_is_right(index):
    duelling = Duelling("either_end").win_a_match().call()
    for found in range(3):
        duelling.send("Ana", "accuse", index=index, found=found)
        assert duelling.duel["accused"]["maid"] == index
    assert duelling.duel["star"]


def test_a_face_down_fan_gives_nothing_away(called):
    for viewer in ("Ana", None):
        words = set(json.dumps(called.state(viewer)["duel"]).split('"'))
        assert not words & {"maid", "right_answers", "looks", "smile"}


def test_neither_asking_again_nor_a_reload_lays_a_fresh_fan(called):
    fan = called.fan
    assert called.refused("Ana", "call") == called.refused("Ana", "rematch") == "under_way"
    called.disconnect("Ana")
    called.wait(24 * 3600)
    called.connect("Ana")
    assert called.fan == fan


def test_a_second_tap_or_a_stale_page_costs_no_life(called):
    stale_call = {"match": called.state()["match"], "lost": 0}
    called.accuse()
    assert called.refused("Ana", "accuse", index=0, found=0) == "stale"
    assert called.refused("Ana", "accuse", index=7, found=1) == "bad_index"
    called.accuse(rightly=False)
    assert called.refused("Ana", "accuse", index=0, found=1) == "stale"
    assert called.refused("Ana", "call", **stale_call) == "stale"
    assert called.duel["lost"] == 1


def test_only_the_player_takes_part(called):
    called.connect(called.person("Ben").name)
    for kind, fields in [("accuse", {"index": 0, "found": 0}), ("point", {"index": 0})]:
        assert called.refused("Ben", kind, **fields) == "not_seated"


def test_it_is_called_only_between_matches():
    duelling = Duelling()
    assert not duelling.duel["can_call"]
    assert duelling.refused("Ana", "call") == "under_way"


def test_a_vague_tell_of_an_older_duel_has_no_showdown_and_is_won_by_matches():
    duelling = Duelling("left_side", score=Score(won=2)).win_a_match()
    assert not duelling.duel["can_call"]
    assert duelling.refused("Ana", "call") == "not_allowed"
    assert duelling.rematch("Ana").state()["phase"] == "playing"
