"""Seating, scoring and the final, with no database."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.support.simulated_tournament import champion_of, matches_to_draw_on
from tournaments.rules import final, scoring, seating
from tournaments.rules.scoring import Result


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(1, []), (2, [2]), (4, [4]), (5, [3, 2]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3])],
)
def test_small_fields(people, sizes):
    assert seating.table_sizes(people) == sizes


def test_any_larger_field_sits_at_fours_and_as_few_threes_as_will_do():
    for people in range(6, 201):
        sizes = Counter(seating.table_sizes(people))
        assert sizes[3] == -people % 4
        assert 3 * sizes[3] + 4 * sizes[4] == people == sum(sizes.elements())


def meetings(people, rounds, seed):
    earlier, chance = [], Random(seed)
    for _ in range(rounds):
        tables = seating.seat(range(people), earlier, chance)
        assert sorted(each for table in tables for each in table) == list(range(people))
        earlier += tables
    return Counter(pair for table in earlier for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(("people", "rounds"), [(9, 3), (16, 2), (23, 3), (24, 3), (200, 9)])
def test_nobody_meets_twice_where_that_can_be_avoided(people, rounds):
    for seed in range(5):
        assert max(meetings(people, rounds, seed).values()) == 1


def test_meetings_that_cannot_be_avoided_are_spread():
    met = meetings(8, 7, seed=0)
    assert len(met) == 28
    assert set(met.values()) <= {2, 3, 4}


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3, 4), [12, 8, 4, 0]),
        ((3, 1, 2), [0, 12, 6]),
        ((2, 1), [0, 12]),
        ((1, 1, 3, 4), [10, 10, 4, 0]),
        ((1, 2, 2, 4), [12, 6, 6, 0]),
        ((1, 4, 1, 1), [8, 0, 8, 8]),
        ((1, 1, 3), [9, 9, 0]),
    ],
)
def test_points(places, points):
    assert scoring.points_for(places) == points


def test_a_tie_goes_to_fewer_losses_and_then_to_the_lot():
    results = [
        Result((1, 2, 3), (1, 2, 3)),
        Result((1, 2, 3), (3, 2, 1)),
    ]
    in_order = scoring.standings({1: 30, 2: 99, 3: 20}, results)
    assert [tuple(each) for each in in_order] == [(2, 12, 0, 2), (3, 12, 1, 2), (1, 12, 1, 2)]
    assert [place for place, _ in scoring.with_places(in_order)] == [1, 2, 2]


def test_finalists_finish_by_how_long_they_lasted():
    results = [Result((1, 2, 3, 4), (4, 1, 2, 3)), Result((2, 3, 4), (1, 3, 2))]
    assert final.finishing_order(4, results, [1, 2, 3, 4, 5]) == [4, 2, 3, 1]


@pytest.mark.drill
@pytest.mark.parametrize(("people", "limit"), [(5, 18.5), (7, 22.5)])
def test_order_of_entry_gives_no_advantage(people, limit):
    """`limit` is the chi-squared that chance passes once in a thousand times."""
    chance, each = Random(people), 60
    matches = matches_to_draw_on(100, chance)
    wins = Counter(champion_of(people, 2, matches, chance) for _ in range(each * people))
    assert sum((wins[entrant] - each) ** 2 / each for entrant in range(people)) < limit
