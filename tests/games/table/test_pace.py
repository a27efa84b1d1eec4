"""What time and being offline mean at a table is all its pace's to say."""

import pytest

from games.table import flow, pace
from tests.games.table.sitting import Sitting

DAY = 24 * 3600


class Patient(pace.Pace):
    """Every step has a day, and nobody is ever missing."""

    def step_ms(self, turn_seconds, step, seat):
        return DAY * 1000

    def is_present(self, who):
        return True

    def missing_for(self, who, ms):
        return None


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(pace, "LIVE", Patient())


def test_it_says_how_long_a_step_has_and_what_missing_one_costs():
    sitting = Sitting("Ana", "Ben", bluff=True).start()
    late = sitting.name_of("source")
    sitting.disconnect(late)
    assert (sitting.state()["step"], sitting.seconds_left) == ("offer", DAY)
    sitting.wait(DAY)
    assert (sitting.state()["step"], sitting.seat(late)["away"]) == ("draw", False)


@pytest.mark.parametrize("public", [False, True])
def test_it_says_whether_an_offline_host_keeps_the_role_and_the_seat(public):
    sitting = Sitting("Ana", "Ben", public=public)
    sitting.disconnect("Ana")
    sitting.wait(DAY)
    sitting.apply(flow.no_change)
    assert (len(sitting.names), sitting.state()["host"]) == (2, 0)


def test_it_says_whose_vote_is_waited_for_and_who_is_dealt_in():
    sitting = Sitting("Ana", "Ben", "Cy").lose("Ana")
    sitting.disconnect("Cy")
    sitting.rematch("Ana", "Ben").disconnect("Ben")
    sitting.wait(3600)
    assert sitting.state()["phase"] == "finished"
    sitting.connect("Cy")
    assert sitting.rematch("Cy").state()["phase"] == "playing"
    assert sitting.names == ["Ana", "Ben", "Cy"]


def test_it_says_when_a_place_in_the_queue_and_a_claim_lapse():
    sitting = Sitting("Ana", "Ben", "Cy", "Di")
    sitting.disconnect("Ben")
    sitting.ask("Ed")
    sitting.claim("laptop", sitting.seat("Ben")["id"])
    sitting.disconnect("Ed")
    sitting.disconnect("laptop")
    sitting.wait(DAY)
    sitting.apply(flow.no_change)
    assert (sitting.queue, len(sitting.state()["claims"])) == (["Ed"], 1)
