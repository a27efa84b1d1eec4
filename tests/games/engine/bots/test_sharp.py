"""A quick, seeded version of `benchmarks.bots`."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from benchmarks.bot_opponents import LISTED, TARGETS, UNLISTED, WILY, Careless
from benchmarks.bot_table import Bot, losses, play
from games.engine.view import view
from tests.games.engine.positions import position

OPPONENTS = TARGETS | LISTED | UNLISTED | WILY
HOLDING = position("7H 8H 9H TH QS | 7D 8D 9D TD", turn=1, bluff=True)
DRAWING = position("7H 8H 9H TH | 7D 8D 9D TD QS", bluff=True)


def taught(*opponents, matches=10):
    bot, chance = Bot(), Random(1)
    for opponent in opponents:
        for _ in range(matches):
            play([bot, opponent], chance)
    return bot


def stung(bot, opponent, trials=30):
    """How often the bot draws the Old Maid from five cards. Chance gives 0.2."""
    chance = Random(2)
    offers = (opponent.offer(view(DRAWING, 1), chance) for _ in range(trials))
    matches = (DRAWING.make_offer(1, *offer) for offer in offers)
    return mean(match.fan[bot.pick(view(match, 0), chance)] == "QS" for match in matches)


def stings(bot, opponent, trials=30):
    """How often the opponent draws the Old Maid from five cards."""
    chance = Random(3)
    matches = (HOLDING.make_offer(0, *bot.offer(view(HOLDING, 0), chance)) for _ in range(trials))
    return mean(match.fan[opponent.pick(view(match, 1), chance)] == "QS" for match in matches)


@pytest.mark.drill
@pytest.mark.parametrize("habit", TARGETS)
def test_it_loses_at_most_three_in_ten_to_a_habit(habit):
    assert mean(losses([Bot(), TARGETS[habit]()], 150, Random(habit))) <= 0.30


@pytest.mark.parametrize(
    "habit", [name for name in OPPONENTS if name.startswith(("raises", "keeps", "sorts"))]
)
def test_it_learns_where_the_old_maid_is_hidden(habit):
    opponent = OPPONENTS[habit]()
    assert stung(taught(opponent, matches=15), opponent) <= 0.1


@pytest.mark.parametrize("habit", [name for name in TARGETS | LISTED if name.startswith("takes")])
def test_it_learns_where_a_drawer_reaches(habit):
    opponent = OPPONENTS[habit]()
    assert stings(taught(opponent, matches=12), opponent) >= 0.35


def test_it_profits_from_habits_that_it_has_no_name_for():
    runs = (losses([Bot(), opponent()], 25, Random(name)) for name, opponent in UNLISTED.items())
    assert mean(lost for run in runs for lost in run) < 0.3


@pytest.mark.parametrize(
    ("before", "after"),
    [("raises the Old Maid", "raises a safe card"), ("keeps her first", "keeps her last")],
)
def test_it_follows_a_source_who_changes_habit(before, after):
    bot = taught(OPPONENTS[before](), OPPONENTS[after](), matches=15)
    assert stung(bot, OPPONENTS[after]()) == 0


def test_it_drops_a_trick_that_has_stopped_working():
    gullible, wary = OPPONENTS["takes the raised card"](), OPPONENTS["shuns the raised card"]()
    assert stings(taught(gullible), gullible) == 1
    assert stings(taught(gullible, wary), gullible) < 0.3


def test_it_is_not_led_on_by_draws_that_risk_nothing():
    lurer = OPPONENTS["takes the raised card only when safe"]()
    assert stings(taught(lurer, matches=20), OPPONENTS["takes the raised card"]()) == 0


@pytest.mark.drill
def test_its_fans_show_no_pattern_to_someone_with_no_habit():
    bot, chance = Bot(), Random(4)
    places, raised_her = Counter(), []
    for _ in range(200):
        play([bot, Careless()], chance)
        for _ in range(3):
            fan, raised = bot.offer(view(HOLDING, 0), chance)
            places[fan.index("QS")] += 1
            if raised is not None:
                raised_her.append(fan[raised] == "QS")
    assert all(0.13 < places[place] / 600 < 0.27 for place in range(5))
    assert 0.13 < mean(raised_her) < 0.27


def test_it_keeps_each_opponents_habits_apart_when_seats_change():
    bot, chance = Bot(), Random(5)
    people = {"ana": OPPONENTS["keeps her first"](), "ben": OPPONENTS["keeps her last"]()}
    for _ in range(12):
        for name, person in people.items():
            bot.who = (name, "bot")
            play([person, bot], chance)
    for name, person in people.items():
        bot.who = ("bot", name)
        assert stung(bot, person) == 0


def test_it_beats_novices_at_a_bigger_table():
    players = [Bot(), Bot("pip"), Bot("dot"), Bot("wobble")]
    assert mean(losses(players, 50, Random(6), "classic")) < 0.12
