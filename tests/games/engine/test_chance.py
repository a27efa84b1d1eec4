"""Anyone may check a deal with their own tools, so these values can never change."""

import hashlib
import hmac
from collections import Counter

import pytest

from games.engine.chance import commitment, order
from games.engine.deal import deal
from games.engine.rulesets import RULESETS
from tests.games.engine.positions import position, seed_of

SEED = bytes(range(32))


def digest(message, seed=SEED):
    return hmac.new(seed, message.encode(), hashlib.sha256).hexdigest()


def shuffled(label, items, seed=SEED):
    return tuple(sorted(items, key=lambda item: digest(f"{label}:{item}", seed)))


def test_the_reference_digest_is_the_one_openssl_gives():
    assert digest("deal:QS") == "2822ffcd16cad0e01fd06d95b2441c94a46e122559f1cac5c08bdeb1cc4cf2f9"


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_order_is_pinned():
    cards = ("AS", "7H", "TD", "QS", "KC", "JK")
    assert order(SEED, "deal", cards) == ("QS", "AS", "7H", "KC", "JK", "TD")
    assert order(SEED, "deal", reversed(cards)) == order(SEED, "deal", cards)


def test_a_deal_is_pinned():
    dealt = deal(RULESETS["classic"], 4, SEED)
    assert (dealt.removed, dealt.opener) == ("QH", 0)
    assert " ".join(dealt.hands[0]) == "JD JH 7D AD 6C AS 8H 2H 9H 9D 5S 9C AC"


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seed", [seed_of(number) for number in range(3)], ids=range(3))
def test_cards_are_dealt_one_at_a_time_from_the_opener(rules, seed):
    removed = next(iter(shuffled("remove", rules.removable, seed)), None)
    opener = int(shuffled("opener", "0123", seed)[0])
    hands = [[], [], [], []]
    for number, card in enumerate(shuffled("deal", set(rules.pack) - {removed}, seed)):
        hands[(opener + number) % 4].append(card)

    dealt = deal(rules, 4, seed)
    assert (dealt.removed, dealt.opener, list(map(list, dealt.hands))) == (removed, opener, hands)


def test_each_move_has_its_own_fan_and_its_own_automatic_draw():
    match = position("2H 3H 4H 5H 6H | 2D 3D 4D 5D 6D QS", seed=SEED)
    for move in range(4):
        cards = match.hands[match.source]
        assert match.fan == shuffled(f"fan:{move}", cards)
        match = match.time_out()
        assert match.draws[-1].card == shuffled(f"auto:{move}", cards)[0]


def test_every_seat_opens_about_as_often():
    openers = Counter(deal(RULESETS["pictures"], 4, seed_of(n)).opener for n in range(800))
    assert all(160 < openers[seat] < 240 for seat in range(4))
