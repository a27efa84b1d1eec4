"""A bot's habits are stored with its room. A `Sitting` stores and reopens it at every step."""

import json

from games.engine.bots.duellist import Habits
from games.table.duels import CHALLENGER
from games.table.stored import decode
from tests.games.table.sitting import Sitting
from tests.games.table.test_stored import STORED, holds_all_of, written_in


def reopened(sample):
    return decode((STORED / f"{sample}.json").read_text())


def test_a_stored_duel_opens_whole():
    stored = (STORED / "duel-2-under-way.json").read_text()
    assert holds_all_of(written_in(2, decode(stored)), json.loads(stored))


def test_a_stored_duel_goes_on_with_the_same_habits_and_what_was_learnt():
    sitting = Sitting("Ana")
    sitting.table = reopened("duel-2-under-way")
    before = sitting.table.seats[1].bot
    assert before.habits == Habits("far_right", "middle", firmness=1, feints=0.5, learns=True)
    sitting.connect("Ana")
    sitting.finish()

    after = sitting.table.seats[1].bot
    assert after.habits == before.habits
    assert after.memory.opponents[0].picks.startswith(before.memory.opponents[0].picks)
    assert sitting.table.kind.duel.score.played == 3
    fans = [draw.offer.fan for draw in sitting.table.play.match.draws if draw.by == CHALLENGER]
    assert {fan[-1] for fan in fans if "QS" in fan} == {"QS"}


def test_bots_in_rooms_from_before_duels_keep_their_usual_ways():
    samples = ("room-1-finished", "room-1-under-way", "room-2-under-way")
    bots = [seat.bot for sample in samples for seat in reopened(sample).seats if seat.bot]
    assert {bot.habits for bot in bots} == {None}
