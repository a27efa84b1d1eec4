from random import Random

import pytest

from benchmarks.bot_table import Bot
from games.engine.view import view
from tests.games.engine.positions import position

HOLDING = view(position("7H 8H QS KH AH | 7D 8D KD AD", turn=1, bluff=True), 0)
TELLS = {
    "pip": lambda fan, raised: fan[raised] == "QS",
    "dot": lambda fan, raised: fan[0] == "QS",
    "biscuit": lambda fan, raised: fan[raised] != "QS",
    "wobble": lambda fan, raised: fan[-1] == "QS",
}


@pytest.mark.parametrize("slug", TELLS)
def test_each_novice_shows_its_tell_every_time(slug):
    offers = [Bot(slug).offer(HOLDING, Random(number)) for number in range(40)]
    assert all(TELLS[slug](*offer) for offer in offers)
    assert len(set(offers)) > 10


def test_a_novice_is_tempted_by_a_raised_card():
    match = position("7H 8H 9H TH | 7D 8D 9D TD QS", bluff=True)
    seen = view(match.make_offer(1, match.hands[1], 3), 0)
    picks = [Bot("pip").pick(seen, Random(number)) for number in range(200)]
    assert set(picks) == set(range(5))
    assert 100 < picks.count(3) < 140
