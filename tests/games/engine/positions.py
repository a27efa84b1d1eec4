"""Matches to test with: positions drawn as text, and whole matches played at random."""

from collections.abc import Iterator
from random import Random

from games.engine.chance import SEED_BYTES
from games.engine.match import MatchState, Offer
from games.engine.rulesets import RULESETS


def seed_of(number):
    return number.to_bytes(SEED_BYTES, "big")


OVER_AT_THE_DEAL = seed_of(1446)
"""At two seats under `standard`, this leaves seat 0 the Old Maid and seat 1 nothing."""


def position(text, *, turn=0, rules="standard", bluff=False, seed=None):
    """A match from hands such as "QS 7H | 7D". In bluff play, nothing has been offered yet."""
    hands = tuple(tuple(hand.split()) for hand in text.split("|"))
    return MatchState(rules, bluff, seed or seed_of(0), hands, ((),) * len(hands), turn)


def drawing(match):
    """The reverse of `position`, with "-" for an empty hand."""
    return " | ".join(" ".join(hand) or "-" for hand in match.hands)


def take(match, card):
    return match.draw(match.turn, match.fan.index(card))


def random_play(rules, seats, seed, *, bluff=False, timeouts=0.15) -> Iterator[MatchState]:
    """Every state of a match, from the deal to the result."""
    chance = Random(seed)
    match = MatchState.start(RULESETS[rules], seats, seed, bluff=bluff)
    yield match
    while match.result is None:
        cards = match.hands[match.source]
        if chance.random() < timeouts:
            match = match.time_out()
        elif match.step == "offer":
            raised = chance.choice([None, *range(len(cards))])
            offer = Offer(tuple(chance.sample(cards, len(cards))), raised)
            match = match.make_offer(match.source, *offer)
        else:
            match = match.draw(match.turn, chance.randrange(len(cards)))
        yield match
