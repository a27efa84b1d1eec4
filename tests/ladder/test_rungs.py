from math import prod
from random import Random
from statistics import mean, median

import pytest

from benchmarks.duels import LOW_RUNGS, OPPONENTS, TOP_RUNGS, bouts, runs, share
from games.engine.bots.characters import CAST
from games.engine.bots.duellist import SHOWDOWN_FANS, Habits, lay_for_showdown
from games.engine.bots.faces import FACE_TELLS
from games.engine.bots.patterns import PATTERNS
from games.services import store
from ladder.descriptions import notes_on, tell_in_words, weakness_in_words
from ladder.rungs import RUNGS, gauntlet_rung
from tests.ladder.duelling import LOSS, WIN

STRANGERS = [gauntlet_rung(number) for number in range(1, 30)]
TELLS = {tell for rung in (*OPPONENTS, *STRANGERS) for pool in rung.tells for tell in pool}


def rungs(some):
    return pytest.mark.parametrize("rung", some, ids=lambda rung: rung.bot.slug)


def test_each_bot_has_a_rung_and_only_the_top_two_learn():
    assert [(rung.number, rung.bot) for rung in RUNGS] == list(enumerate(CAST, 1))
    assert [rung.number for rung in OPPONENTS if rung.draw_habits(Random(1)).learns] == [7, 8]


def test_a_learner_begins_each_duel_knowing_nothing(climber):
    lost = climber.play(*[WIN] * 6, LOSS)
    assert store.load(lost).table.seats[1].bot.memory.opponents
    assert not store.load(climber.duel()).table.seats[1].bot.memory.opponents


@rungs(OPPONENTS)
def test_habits_vary_from_climb_to_climb_and_follow_from_the_seed(rung):
    drawn = [rung.draw_habits(Random(seed)) for seed in range(100)]
    assert len(set(drawn)) >= 8
    assert drawn == [rung.draw_habits(Random(seed)) for seed in range(100)]


def test_every_habit_in_a_pool_is_a_pattern_with_words_of_its_own():
    weaknesses = {weakness for rung in OPPONENTS for weakness in rung.weaknesses}
    assert (TELLS - set(FACE_TELLS)) | weaknesses <= set(PATTERNS)
    assert len({str(tell_in_words(tell)) for tell in TELLS}) == len(TELLS)
    assert len({str(weakness_in_words(weakness)) for weakness in weaknesses}) == len(weaknesses)


def test_notes_say_when_habits_are_loose_and_when_the_opponent_learns():
    assert notes_on(Habits("middle", "middle")) == []
    assert list(map(str, notes_on(Habits("middle", "middle", firmness=0.8, learns=True)))) == [
        "But not every time.",
        "Learns your habits as you play.",
    ]


@pytest.mark.parametrize("tell", sorted(TELLS))
def test_a_guesser_passes_at_most_three_showdowns_in_a_hundred(tell):
    habits, chance = Habits(tell, "middle", feints=0.5), Random(1)
    assert habits.can_be_pointed_at
    for _ in range(50):
        laid = [lay_for_showdown(habits, found, chance) for found in range(SHOWDOWN_FANS)]
        assert prod(len(fan.right_answers) / len(fan.looks) for fan in laid) <= 0.03


def test_the_first_rung_has_a_plain_face_and_the_first_four_say_what_to_look_for():
    first = {RUNGS[0].draw_habits(Random(seed)) for seed in range(20)}
    assert {(each.tell_of, each.masks, each.firmness) for each in first} == {("face", False, 1)}
    assert all(rung.masks for rung in RUNGS[2:])
    assert [rung.number for rung in OPPONENTS if rung.says_kind] == [1, 2, 3, 4]


def test_each_stranger_of_the_gauntlet_slips_more_than_the_last():
    firmness = [each.firmness for each in STRANGERS]
    assert firmness == sorted(set(firmness), reverse=True)


# Small samples of `python -m benchmarks.duels`, with room for their error.


@rungs(LOW_RUNGS)
def test_a_learner_soon_beats_a_low_rung(rung):
    played = bouts("Learner", rung, 15)
    assert mean(each.score.outcome == "won" for each in played) >= 0.9
    assert median(each.score.played for each in played) <= 3
    assert median(each.decisions for each in played) <= 25


@pytest.mark.drill
@rungs(TOP_RUNGS)
def test_a_top_rung_tests_a_learner_and_punishes_a_habit(rung):
    assert 0.35 < share("Learner", rung, 60) < 0.75
    assert share("Lazy, takes the raised", rung, 25) < 0.3


@pytest.mark.drill
def test_the_gauntlet_ranks_memory_above_luck():
    assert mean(runs("Random", 60)) < 0.5
    assert median(runs("Learner", 15)) > median(runs("Forgetful learner", 15)) > 1
