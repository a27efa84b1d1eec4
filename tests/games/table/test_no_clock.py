import pytest

from games.table import flow, people
from tests.games.table.sitting import Sitting

A_DAY = 86_400


def without_clock(*names, **choices):
    sitting = Sitting(*names, **choices)
    sitting.send(names[0], "configure", turn_seconds=0)
    return sitting


@pytest.mark.parametrize("bluff", [False, True])
def test_a_person_is_waited_for_even_while_offline(bluff):
    sitting = without_clock("Ana", "Ben", bluff=bluff).start()
    before = sitting.table.play.match
    assert flow.due_at(sitting.table) is None
    sitting.disconnect(sitting.awaited)
    sitting.wait(A_DAY)
    state = sitting.state()
    assert (state["turn_seconds"], state["deadline"], state["clock_started"]) == (0, None, None)
    assert sitting.table.play.match == before
    assert flow.due_at(sitting.table) is None


def test_bots_still_move_and_nothing_is_drawn_for_the_person():
    sitting = without_clock("Ana")
    sitting.send("Ana", "start", fill=True)
    sitting.wait(A_DAY)
    assert sitting.name_of("turn") == "Ana"
    sitting.finish()
    assert not any(draw.auto for draw in sitting.table.play.match.draws)


def test_being_away_in_an_earlier_match_does_not_carry_over():
    sitting = Sitting("Ana", "Ben", "Cy").start()
    sitting.wait(A_DAY)
    assert sitting.seat("Ben")["away"]
    sitting.send("Ana", "configure", turn_seconds=0)
    sitting.start().wait(A_DAY)
    assert (sitting.state()["move"], sitting.seat("Ben")["away"]) == (0, False)


@pytest.mark.parametrize("bluff", [False, True])
def test_a_seat_vacated_long_into_its_turn_is_played_out(bluff):
    sitting = without_clock("Ana", "Ben", bluff=bluff).start()
    sitting.wait(A_DAY)
    gone = sitting.person(sitting.awaited).player
    sitting.apply(lambda table, moment: people.expel(table, gone))
    sitting.wait(5)
    assert sitting.state()["deadline"] is None
    assert sitting.finish().state()["result"]["reason"] == "old_maid"


def test_a_public_table_needs_a_clock():
    assert Sitting("Ana", public=True).refused("Ana", "configure", turn_seconds=0) == "bad_option"
    sitting = without_clock("Ana")
    assert sitting.refused("Ana", "configure", public=True) == "bad_option"
    sitting.send("Ana", "configure", public=True, turn_seconds=30)
    sitting.send("Ana", "configure", public=False, turn_seconds=0)
    assert sitting.state()["turn_seconds"] == 0


def test_there_is_nothing_to_pause():
    assert without_clock("Ana", "Ben").start().refused("Ana", "pause") == "not_allowed"


def waiting_for(name):
    sitting = without_clock("Ana", "Ben", "Cy").start()
    return sitting.play_until(lambda state: state["seats"][state["turn"]]["name"] == name)


def test_the_host_may_start_a_clock_on_someone_who_has_walked_away():
    sitting = waiting_for("Ben")
    offers = [sitting.state(name)["offer_clock_at"] for name in ("Ana", "Ben", "Cy", None)]
    assert offers == [sitting.now + 60_000, None, None, None]
    sitting.wait(59.9)
    assert sitting.refused("Ana", "start_clock") == "not_allowed"
    sitting.wait(0.1)
    assert sitting.refused("Cy", "start_clock") == "not_allowed"
    sitting.send("Ana", "start_clock")
    assert (sitting.seconds_left, sitting.state("Ana")["offer_clock_at"]) == (60, None)
    assert sitting.refused("Ana", "start_clock") == "stale"
    sitting.wait(A_DAY)
    assert sitting.state()["phase"] == "finished"


def test_anyone_may_start_a_clock_on_the_host():
    sitting = waiting_for("Ana")
    sitting.wait(60)
    assert sitting.refused("Ana", "start_clock") == "not_allowed"
    sitting.send("Cy", "start_clock")
    assert sitting.seconds_left == 60


def test_two_who_are_never_online_together_get_their_rematch():
    sitting = without_clock("Ana", "Ben").lose("Ana")
    sitting.disconnect("Ben")
    sitting.rematch("Ana").disconnect("Ana")
    sitting.wait(A_DAY)
    sitting.connect("Ben")
    assert sitting.rematch("Ben").names == ["Ana", "Ben"]
    assert (sitting.state()["phase"], sitting.seat("Ana")["losses"]) == ("playing", 1)


def test_a_larger_table_does_not_deal_in_someone_who_voted_and_went_to_bed():
    sitting = without_clock("Ana", "Ben", "Cy").lose("Ana")
    sitting.rematch("Cy").disconnect("Cy")
    sitting.wait(60)
    assert sitting.rematch("Ana", "Ben").names == ["Ana", "Ben"]
