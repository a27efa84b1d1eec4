from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from benchmarks.duels import LOW_RUNGS, OPPONENTS, TOP_RUNGS, share
from games.engine.bots.characters import CAST
from games.engine.bots.duellist import Habits
from games.engine.bots.patterns import PATTERNS, Scene, positions
from games.services import store
from ladder.descriptions import notes_on, tell_in_words, weakness_in_words
from ladder.rungs import LINE_UPS, RUNGS
from tests.ladder.duelling import LOSS, WIN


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
    assert len(set(drawn)) >= 16
    assert drawn == [rung.draw_habits(Random(seed)) for seed in range(100)]


def test_every_habit_in_a_pool_is_a_pattern_with_words_of_its_own():
    tells = {tell for rung in OPPONENTS for tell in rung.tells}
    weaknesses = {weakness for rung in OPPONENTS for weakness in rung.weaknesses}
    assert tells | weaknesses <= set(PATTERNS)
    assert len({str(tell_in_words(tell)) for tell in tells}) == len(tells)
    assert len({str(weakness_in_words(weakness)) for weakness in weaknesses}) == len(weaknesses)


def test_notes_say_when_habits_are_loose_and_when_the_opponent_learns():
    assert notes_on(Habits("middle", "middle")) == []
    assert list(map(str, notes_on(Habits("middle", "middle", firmness=0.8, learns=True)))) == [
        "Only most of the time.",
        "Learns your habits as you play.",
    ]


@rungs(OPPONENTS)
def test_neither_the_choices_nor_their_order_give_the_tell_away(rung):
    chance, answers, places = Random(1), Counter(), Counter()
    for _ in range(1000 * len(rung.line_ups)):
        habits = rung.draw_habits(chance)
        choices = rung.choices(habits, chance)
        answers[frozenset(choices), habits.tell] += 1
        places[choices.index(habits.tell)] += 1
    for choices, _ in answers:
        assert len(choices) == 4
        assert all(190 < answers[choices, tell] < 310 for tell in choices)
    assert all(0.2 < places[place] / places.total() < 0.3 for place in range(4))


def test_a_tell_from_another_pool_is_still_among_its_choices():
    assert "ends_in_turn" in RUNGS[0].choices(Habits("ends_in_turn", "middle"), Random(1))


@pytest.mark.parametrize("line_up", LINE_UPS, ids=lambda line_up: line_up[0])
def test_no_decoy_is_true_of_the_tell(line_up):
    scenes = [
        Scene(size, raised, last_side, turn)
        for size, last_side, turn in product((3, 5, 7), (-1, 0, 1), (1, 2))
        for raised in (None, *range(size))
    ]
    for tell, decoy in permutations(line_up, 2):
        fits = [place in positions(decoy, s) for s in scenes for place in positions(tell, s)]
        assert sum(fits) / len(fits) < 0.7, (tell, decoy)


# Small samples of `python -m benchmarks.duels`, with room for their error.


@rungs(LOW_RUNGS)
def test_a_learner_beats_a_low_rung(rung):
    assert share("Learner", rung, 15) >= 0.85


@pytest.mark.drill
@rungs(TOP_RUNGS)
def test_a_top_rung_tests_a_learner_and_punishes_a_habit(rung):
    assert 0.3 < share("Learner", rung, 40) < 0.8
    assert share("Learner that keeps her first", rung, 25) < 0.45
    assert share("Lazy, takes the raised", rung, 25) < 0.4


@pytest.mark.drill
@rungs(OPPONENTS)
def test_the_fans_of_four_matches_mostly_name_the_tell(rung):
    assert share("Names the tell", rung, 25) > 0.6
