"""A draw that someone would not wait for is automatic, but no time ran out."""

import pytest

from games.engine.record import UnsoundRecordError, record, replay
from games.history.facts import facts_of
from games.table import people, play
from tests.games.table.sitting import Sitting


def timeouts(sitting):
    match = sitting.table.play.match
    assert list(replay(record(match)))[-1] == match
    return sum(seat.timeouts for seat in facts_of(record(match)).seats)


@pytest.fixture
def sitting():
    sitting = Sitting("Ana", "Ben", "Cy").start()
    sitting.play_until(lambda state: state["turn"] == 1).disconnect("Ben")
    return sitting


@pytest.mark.parametrize("hurried", [True, False])
def test_the_table_and_the_record_tell_the_hosts_draw_from_the_clocks(sitting, hurried):
    if hurried:
        sitting.send("Ana", "hurry")
    else:
        sitting.wait(60)
    last = sitting.state()["last"]
    assert (last["auto"], last["hurried"]) == (True, hurried)
    sitting.connect("Ben")
    assert timeouts(sitting.finish()) == (not hurried)


@pytest.mark.parametrize("bluff", [True, False])
def test_a_match_that_is_played_out_has_no_timeouts(bluff):
    sitting = Sitting("Ana", "Ben", bluff=bluff).start()
    sitting.apply(play.play_out)
    assert {draw["hurried"] for draw in sitting.state()["log"]} == {True}
    assert timeouts(sitting) == 0


def test_nor_has_one_that_is_skipped_past_a_vacated_seat():
    sitting = Sitting("Ana", "Ben", "Cy", "Di").start()
    sitting.play_until(lambda state: any(seat["cards"] == 0 for seat in state["seats"]))
    safe = next(seat["name"] for seat in sitting.state()["seats"] if seat["cards"] == 0)
    for name in set(sitting.names) - {safe}:
        sitting.apply(lambda table, _, name=name: people.expel(table, sitting.person(name).player))
    sitting.send(safe, "skip")
    assert sitting.state()["last"]["auto"]
    assert timeouts(sitting) == 0


def test_a_record_cannot_call_a_chosen_card_hurried():
    claimed = record(Sitting("Ana", "Ben").start().finish().table.play.match)
    claimed["draws"][0]["hurried"] = True
    with pytest.raises(UnsoundRecordError, match="Draw 0: `hurried`"):
        list(replay(claimed))
