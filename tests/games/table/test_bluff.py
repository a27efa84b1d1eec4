import pytest

from games.table.events import Pointed
from tests.games.table.sitting import Sitting


@pytest.fixture
def sitting():
    return Sitting("Ana", "Ben", "Cy", bluff=True).start()


def offer(sitting, **fields):
    source = sitting.name_of("source")
    order = sitting.state(source)["hand"][::-1]
    sitting.send(source, "offer", **sitting.this_move(), **{"order": order, "raised": 1} | fields)
    return order


def test_the_movers_clock_starts_with_the_offer(sitting):
    assert (sitting.state()["step"], sitting.seconds_left) == ("offer", 20)
    sitting.wait(15)
    offer(sitting)
    assert (sitting.state()["step"], sitting.seconds_left) == ("draw", 60)


def test_all_see_what_is_raised_and_only_the_source_sees_the_fan(sitting):
    order = offer(sitting)
    mover, source = sitting.name_of("turn"), sitting.name_of("source")
    assert (sitting.state(source)["fan"], sitting.state(mover)["fan"]) == (order, None)
    assert sitting.state()["raised"] == 1
    sitting.send(mover, "draw", **sitting.this_move(), index=1)
    assert sitting.state(mover)["last"]["card"] == order[1]


def test_the_seeded_fan_is_offered_when_time_runs_out(sitting):
    sitting.wait(20)
    state = sitting.state()
    assert (state["step"], state["raised"], state["move"]) == ("draw", None, 0)


def test_an_away_seat_has_two_seconds_to_offer(sitting):
    mover = sitting.name_of("turn")
    sitting.disconnect(mover)
    sitting.play_until(
        lambda state: state["step"] == "offer" and state["seats"][state["source"]]["away"]
    )
    assert sitting.seconds_left == 2


@pytest.mark.parametrize(("auto", "away"), [(True, True), (False, False)])
def test_an_offer_that_the_page_made_is_no_sign_of_life(sitting, auto, away):
    source = sitting.table.seats[sitting.state()["source"]]
    sitting.table = sitting.table.with_seat(source.but(away=True))
    offer(sitting, auto=auto)
    assert sitting.seat(source.person.name)["away"] is away


def test_what_is_out_of_step_is_refused(sitting):
    mover, source = sitting.name_of("turn"), sitting.name_of("source")
    move, hand = sitting.this_move(), sitting.state(source)["hand"]
    assert sitting.refused(mover, "draw", **move, index=0) == "wrong_step"
    assert sitting.refused(mover, "offer", **move, order=hand) == "not_your_turn"
    assert sitting.refused(source, "offer", **move, order=hand[1:]) == "bad_offer"
    assert sitting.refused(source, "offer", **move, order=hand, raised=len(hand)) == "bad_offer"
    offer(sitting)
    assert sitting.refused(source, "offer", **move, order=hand) == "stale"


def test_nothing_is_offered_in_blind_play():
    sitting = Sitting("Ana", "Ben").start()
    source = sitting.name_of("source")
    hand = sitting.state(source)["hand"]
    assert sitting.refused(source, "offer", **sitting.this_move(), order=hand) == "wrong_step"


def test_a_bots_finger_ends_on_the_card_that_it_takes():
    sitting = Sitting("Ana", bluff=True)
    sitting.send("Ana", "start", fill=True)
    sitting.play_until(lambda state: state["step"] == "offer" and state["source"] == 0)
    offer(sitting)
    finger = [event.index for event in sitting.events if isinstance(event, Pointed)]
    sitting.wait(1)
    assert sitting.state()["last"]["index"] == finger[-1]
