"""Chance averages 1000 at any table size and number of matches, with quitters about too."""

from datetime import UTC, datetime, timedelta
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from games.engine.match import MatchState
from games.engine.rulesets import RULESETS
from leaderboard.rating import Outcome, Period, scores

START = datetime(2026, 1, 1, tzinfo=UTC)
TABLES = 40


def finish(seats, chance, quitter):
    """The quitter gives up at the worst moment for a rating: when cornered with the Old Maid."""
    rules = RULESETS["pictures" if seats <= 6 else "babanuki"]
    match = MatchState.start(rules, seats, chance.randbytes(32))
    while match.result is None:
        hand = match.hands[0]
        if quitter and len(hand) <= 2 and rules.loner in hand:
            return match.forfeit(0).result
        match = match.draw(match.turn, chance.randrange(len(match.hands[match.source])))
    return match.result


@cache
def results(seats, quitter):
    chance = Random(seats)
    return [finish(seats, chance, quitter) for _ in range(800 if quitter else 30)]


def ratings(seats, matches, quitter=False):
    """Of the players at many tables, each table playing daily: (those in seat 0, the others)."""
    chance = Random(matches)
    outcomes = []
    for day in range(matches):
        at = START + timedelta(days=day)
        for table in range(TABLES):
            result = chance.choice(results(seats, quitter))
            players = [table * seats + seat for seat in range(seats)]
            # Results are reused, so players change seats; a quitter is always in the first.
            players[quitter:] = chance.sample(players[quitter:], seats - quitter)
            loser, played_out = result.loser, result.played_out_loser
            outcomes.append(
                Outcome(at, len(outcomes), at, False, loser, played_out, tuple(players))
            )
    rated = [score for score in scores(outcomes, set(), at) if score.period is Period.ALL]
    return (
        [score.rating for score in rated if score.player % seats == 0],
        [score.rating for score in rated if score.player % seats],
    )


@pytest.mark.parametrize("matches", [10, 40, 150])
@pytest.mark.parametrize("seats", [2, 3, 4, 8])
def test_chance_averages_1000_with_the_same_spread(seats, matches):
    one_a_table, others = ratings(seats, matches)
    assert fmean(one_a_table) == pytest.approx(1000, abs=3 * 100 / sqrt(TABLES))
    assert fmean(one_a_table + others) == pytest.approx(1000, abs=0.5)
    assert stdev(one_a_table + others) == pytest.approx(100, abs=25)


@pytest.mark.drill
@pytest.mark.parametrize("matches", [10, 100])
@pytest.mark.parametrize("seats", [2, 4])
def test_a_quitter_sinks_alone(seats, matches):
    quitters, others = ratings(seats, matches, quitter=True)
    assert fmean(others) == pytest.approx(1000, abs=3 * 100 / sqrt(TABLES))
    assert fmean(quitters) < 950
