from random import Random

import pytest

from games.engine.match import MatchState
from games.engine.record import record
from games.engine.rulesets import RULESETS
from games.history.charts import journey_chart
from games.history.facts import facts_of
from games.history.scenes import scenes_of
from tests.games.history.reading import tally


def states_of(rules, number):
    """A match after its deal and after each draw. One move in five runs out of time."""
    chance = Random(f"{rules}{number}")
    seats = chance.randint(2, RULESETS[rules].max_seats)
    match = MatchState.start(RULESETS[rules], seats, chance.randbytes(32), bluff=number % 2 == 0)
    states = [match]
    while not match.result:
        hand = match.hands[match.source]
        place = chance.randrange(len(hand))
        if chance.random() < 0.2:
            match = match.time_out()
        elif match.step == "offer":
            match = match.make_offer(match.source, chance.sample(hand, len(hand)), place)
        else:
            match = match.draw(match.turn, place)
        if match.move == len(states):
            states.append(match)
    return states


@pytest.fixture(scope="module", params=RULESETS)
def matches(request):
    return [states_of(request.param, number) for number in range(10)]


def test_each_seats_counts_equal_an_independent_tally(matches):
    for *_, final in matches:
        played = record(final)
        for seat, facts in enumerate(facts_of(played).seats):
            expected = tally(played, seat)
            assert {name: getattr(facts, name) for name in expected} == expected
            assert facts.lost == (seat == final.result.loser)


def test_the_journey_follows_the_card_that_was_left(matches):
    for states in matches:
        facts = facts_of(record(states[-1]))
        assert facts.maid == states[-1].losing_card
        for state in states:
            *_, latest = (stop for stop in facts.journey if stop.move <= state.move)
            assert facts.maid in state.hands[latest.seat]


def test_seats_are_placed_in_the_order_that_they_were_safe(matches):
    for states in matches:
        for seat, facts in enumerate(facts_of(record(states[-1])).seats):
            safe_at = next((state.move for state in states if not state.hands[seat]), None)
            assert facts.safe_at == safe_at
            if safe_at is None:
                assert facts.place is None
            else:
                earlier = states[safe_at - 1].hands.count(()) if safe_at else 0
                assert facts.place == earlier + 1


def test_a_pair_run_counts_a_seats_own_draws(matches):
    for *_, final in matches:
        for seat, facts in enumerate(facts_of(record(final)).seats):
            luck = "".join("P" if draw.paired else " " for draw in final.draws if draw.by == seat)
            assert facts.longest_pair_run == max(map(len, luck.split()), default=0)


def test_after_a_forfeit_she_is_the_card_that_playing_on_would_leave(matches):
    for states in matches:
        played_out = halfway = states[(len(states) - 1) // 2]
        while not played_out.result:
            played_out = played_out.time_out()
        facts = facts_of(record(halfway.forfeit(halfway.turn)))
        assert facts.maid == played_out.losing_card
        assert [seat.forfeited for seat in facts.seats].index(True) == halfway.turn
        assert [seat.lost for seat in facts.seats] == [seat.forfeited for seat in facts.seats]


def test_a_replay_shows_every_hand_and_the_fan_of_every_draw(matches):
    for states in matches:
        played = record(states[-1])
        deal, *scenes, end = scenes_of(played)
        assert list(map(set, deal.hands)) == list(map(set, played["deal"]))
        for scene, state in zip(scenes, states, strict=True):
            assert list(map(set, scene.hands)) == list(map(set, state.hands))
        for scene, draw in zip(scenes[1:], played["draws"], strict=True):
            assert scene.draw.fan[draw["index"]] == scene.draw.card == draw["card"]
            assert scene.draw.raised == draw.get("raised")
        assert sum(map(len, end.hands)) == 1


def test_the_picture_of_the_journey_ends_in_the_losers_lane(matches):
    for *_, final in matches:
        chart = journey_chart(facts_of(record(final)))
        assert chart.lanes[final.result.loser] == (chart.end, False)
        assert all(start.x <= end.x for start, end in chart.legs)
        assert (chart.progress[0], chart.progress[-1]) == (0, 100)
