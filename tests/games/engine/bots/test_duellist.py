"""A duel's opponent, judged by the fans that its challenger is shown afterwards."""

from random import Random
from statistics import mean

import pytest

from benchmarks.bot_opponents import Careless
from benchmarks.bot_table import Bot, play
from games.engine.bots import Memory
from games.engine.bots.duellist import PATIENCE, Habits
from games.engine.bots.patterns import PATTERNS, positions
from games.engine.view import view
from tests.games.engine.bots.pictures import pictures
from tests.games.engine.positions import position

PERSON, BOT = 0, 1


def shown(habits, *, drawer, matches=25):
    players, chance = [Careless(), Bot(habits=habits)], Random(1)
    return [each for _ in range(matches) for each in pictures(play(players, chance), drawer=drawer)]


def after_playing(habits, person, matches=5):
    bot, chance = Bot(habits=habits), Random(1)
    for _ in range(matches):
        play([person, bot], chance)
    return bot


def keeps_her_first_and_takes_the_last():
    return Bot(habits=Habits("far_left", "far_right"))


@pytest.mark.parametrize("tell", PATTERNS)
def test_a_firm_tell_shows_in_every_fan_that_holds_the_old_maid(tell):
    held = [
        picture
        for picture in shown(Habits(tell, "middle", feints=0.5), drawer=PERSON)
        if picture.maid_at is not None and (picture.scene.turn or "last_draw" not in tell)
    ]
    assert len(held) > 20
    assert all(picture.maid_at in positions(tell, picture.scene) for picture in held)


@pytest.mark.parametrize("weakness", PATTERNS)
def test_a_firm_weakness_shows_wherever_it_names_a_card(weakness):
    kept = [
        picture.taken in places
        for picture in shown(Habits("middle", weakness), drawer=BOT)
        if (places := positions(weakness, picture.scene))
    ]
    assert len(kept) > 5
    assert all(kept)


def test_every_fan_has_a_middle_card():
    habits = Habits("middle", "middle")
    fans = shown(habits, drawer=PERSON) + shown(habits, drawer=BOT)
    assert {picture.scene.size % 2 for picture in fans} == {1}


def test_a_loose_habit_holds_most_of_the_time():
    habits = Habits("far_left", "far_left", firmness=0.7)
    hidden = [each.maid_at for each in shown(habits, drawer=PERSON, matches=100)]
    taken = [each.taken for each in shown(habits, drawer=BOT, matches=100) if each.scene.size > 1]
    assert 0.7 < mean(place == 0 for place in hidden if place is not None) < 0.87
    assert 0.7 < mean(place == 0 for place in taken) < 0.87


@pytest.mark.parametrize(("feints", "least", "most"), [(0, 0, 0), (0.5, 0.35, 0.65)])
def test_a_card_that_the_tell_has_no_use_for_is_raised_only_as_a_feint(feints, least, most):
    fans = shown(Habits("far_left", "middle", feints=feints), drawer=PERSON)
    assert least <= mean(picture.scene.raised is not None for picture in fans) <= most


def test_a_match_ends_although_each_side_always_takes_the_others_old_maid():
    bot, chance = Bot(habits=Habits("far_left", "far_left")), Random(1)
    match = position("7H 8H | 7D 8D QS", bluff=True)
    while not match.result and match.move < 3 * PATIENCE:
        if match.step == "offer":
            match = match.make_offer(match.source, *bot.offer(view(match, match.source), chance))
        elif match.turn == BOT:
            match = match.draw(BOT, bot.pick(view(match, BOT), chance))
        else:
            match = match.draw(PERSON, 0)
    assert match.result
    assert match.move > PATIENCE


@pytest.mark.parametrize("learns", [False, True])
def test_only_a_learner_remembers(learns):
    bot = after_playing(Habits("middle", "middle", learns=learns), Careless())
    assert (bot.memory != Memory()) == learns


def test_a_learner_resists_its_weakness_once_it_has_been_stung_there():
    habits, chance = Habits("middle", "far_left", learns=True), Random(1)
    match = position("QS 7H 8H | 7D 8D", turn=BOT, bluff=True)
    seen = view(match.make_offer(PERSON, ["QS", "7H", "8H"], None), BOT)
    fresh, stung = Bot(habits=habits), after_playing(habits, keeps_her_first_and_takes_the_last())
    assert {fresh.pick(seen, chance) for _ in range(20)} == {0}
    assert 0 not in {stung.pick(seen, chance) for _ in range(20)}


def test_a_learner_lays_traps_only_on_the_turns_that_its_tell_leaves_free():
    habits, chance = Habits("middle", "middle", firmness=0.7, learns=True), Random(1)
    bot = after_playing(habits, keeps_her_first_and_takes_the_last(), matches=8)
    seen = view(position("7H 8H 9H KH | 7D 8D 9D KD QS", bluff=True), BOT)
    places = [bot.offer(seen, chance).fan.index("QS") for _ in range(100)]
    assert set(places) == {2, 4}
    assert 55 < places.count(2) < 85
