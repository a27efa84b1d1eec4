"""What sets a duel's matches apart: the deal, the face that answers, and idle moves."""

import json

import pytest

from games.engine.bots.faces import LOOKS
from games.engine.record import record, replay
from games.history.facts import facts_of
from games.table.duels import Score
from tests.games.table.duelling import Duelling
from tests.games.table.sitting import Sitting


@pytest.mark.parametrize(
    ("score", "holder"),
    [(Score(), 1), (Score(won=1), 0), (Score(won=1, lost=1), 1), (Score(1, 1, missed=1), 0)],
)
@pytest.mark.parametrize("seed", range(4))
def test_she_is_dealt_into_seven_cards_and_to_each_seat_by_turns(score, holder, seed):
    duelling = Duelling(score=score, seed=seed)
    hand = duelling.table.play.match.hands[holder]
    assert (len(hand), "QS" in hand) == (7, True)
    match = duelling.finish().table.play.match
    assert list(replay(record(match)))[-1] == match


def test_the_face_answers_three_cards_a_turn_and_each_always_alike():
    duelling = Duelling(masks=True).to_own_draw()
    first = [duelling.point(index) for index in (0, 1, 1, 2)]
    assert all(first)
    assert duelling.point(3) is None
    duelling.disconnect("Ana")
    duelling.connect("Ana")
    assert [duelling.point(index) for index in (0, 1, 1, 2, 4)] == [*first, None]
    assert [each["index"] for each in duelling.duel["faces"]] == [0, 1, 2]
    assert duelling.duel["answers_left"] == 0


def test_the_next_turn_has_three_more():
    duelling = Duelling().to_own_draw()
    duelling.point(0)
    duelling.move()
    assert duelling.to_own_draw().duel["faces"] == []
    assert duelling.duel["answers_left"] == 3


@pytest.mark.parametrize("seed", range(5))
def test_a_plain_face_smiles_over_her_alone(seed):
    duelling = Duelling(seed=seed).to_own_draw()
    fan = duelling.table.play.match.fan
    her = fan.index("QS")
    assert [duelling.point((her + step) % len(fan)) for step in range(3)] == [
        "smile",
        "calm",
        "calm",
    ]


def test_a_state_holds_no_look_that_was_not_asked_for_and_no_secret():
    duelling = Duelling(masks=True, script=b"the day's").to_own_draw()
    look = duelling.point(0)
    for viewer in ("Ana", None):
        state = duelling.state(viewer)
        assert [it for it in json.dumps(state["duel"]).split('"') if it in LOOKS] == [look]
        assert not {"smiles", "middle", "script", "looks"} & set(json.dumps(state).split('"'))


def test_a_point_that_is_out_of_turn_or_off_the_fan_costs_no_answer():
    duelling = Duelling().to_own_draw()
    assert duelling.refused("Ana", "point", index=7) == "bad_index"
    assert duelling.point(None) is None
    duelling.connect(duelling.person("Ben").name)
    assert duelling.refused("Ben", "point", index=0) == "not_seated"
    assert duelling.duel["answers_left"] == 3
    duelling.move()
    assert duelling.refused("Ana", "point", index=0)


def test_hurry_makes_the_players_draw_only_while_they_hold_her():
    reading = Duelling().to_own_draw()
    move = reading.this_move()
    assert reading.refused("Ana", "hurry", **move)

    idle = Duelling(score=Score(won=1)).to_own_draw()
    while "QS" not in idle.state("Ana")["hand"]:
        idle.move()
        idle.to_own_draw()
    move = idle.this_move()
    idle.send("Ana", "hurry", **move, step="draw")
    assert idle.seat("Ana")["misses"] == 0
    played = record(idle.finish().table.play.match)
    assert played["draws"][move["move"]]["hurried"]
    assert facts_of(played).seats[0].timeouts == 0


def test_duels_of_one_script_have_the_same_deals_fans_and_faces():
    def seen(script, seed):
        duelling = Duelling("glances", script=script, seed=seed, masks=True, firmness=0.8)
        match = duelling.to_own_draw().table.play.match
        looks = [duelling.point(index) for index in range(3)]
        return match.seed, match.fan, looks, duelling.finish().call().fan

    assert seen(b"Monday", 1) == seen(b"Monday", 2)
    assert seen(b"Monday", 1) != seen(b"Tuesday", 1)


def test_no_face_answers_at_any_other_table():
    sitting = Sitting("Ana", "Ben").start().finish()
    assert sitting.refused("Ana", "call") == "not_allowed"
    assert sitting.refused("Ana", "accuse", index=0, found=0) == "not_allowed"
