from dataclasses import replace

import pytest

from games.engine.match import Result
from tests.games.engine.positions import position, random_play, seed_of


def test_whoever_forfeits_loses_whatever_the_cards_say():
    match = position("7H | 7D | QS")
    assert match.forfeit(1).result == Result(1, "forfeit", played_out_loser=2)


def test_a_forfeit_leaves_the_cards_where_they_are():
    match = position("7H 8H | 7D 8D QS", bluff=True).make_offer(1, ["QS", "7D", "8D"], 0)
    ended = match.forfeit(0)
    assert (ended.hands, ended.draws, ended.offer) == (match.hands, (), None)
    assert ended.losing_card is None


@pytest.mark.parametrize("bluff", [False, True])
@pytest.mark.parametrize("number", range(4))
def test_the_played_out_loser_is_who_automatic_draws_would_leave(bluff, number):
    *under_way, end = random_play("standard", 4, seed_of(number), bluff=bluff, timeouts=1)
    for match in under_way[::15]:
        for seat in (match.turn, match.source):
            assert match.forfeit(seat).result.played_out_loser == end.result.loser


def test_no_offer_can_steer_the_played_out_loser():
    for seed in map(seed_of, range(10)):
        match = position("7H 8H | 7D 8D QS", bluff=True, seed=seed)
        ways = (
            match,
            match.make_offer(1, ["QS", "7D", "8D"], 0),
            match.make_offer(1, ["8D", "QS", "7D"], None),
            replace(match, bluff=False),
        )
        assert len({way.forfeit(1).result for way in ways}) == 1
