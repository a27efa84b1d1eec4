"""What happened to each seat of a finished match, and where the Old Maid went.

Stored records are trusted, so this follows their cards without the hashing that `replay` does.
"""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.places import Places, places
from games.engine.record import Record, RecordedDraw, replay
from games.engine.rulesets import RULESETS, RuleSet


class Stop(NamedTuple):
    """The Old Maid arrives at `seat` once `move` draws have been made: 0 is the deal."""

    move: int
    seat: int


@dataclass(slots=True)
class SeatFacts:
    lost: bool = False
    forfeited: bool = False
    safe_at: int | None = None
    """How many draws had been made when the hand emptied: 0 is the deal, None is never."""
    place: int | None = None
    """Only for a seat that was safe, so that another's forfeit earns no first place."""
    dealt_pairs: int = 0
    drawn_pairs: int = 0
    longest_pair_run: int = 0
    """The most draws in a row by this seat that each made a pair."""
    draws: int = 0
    timeouts: int = 0
    """Draws that were made for this seat when its time ran out."""
    maid_dealt: bool = False
    maid_drawn: int = 0
    maid_passed: int = 0
    raised: int = 0
    """Offers in which this seat raised a card."""
    baits_set: int = 0
    """Those in which the raised card was the Old Maid."""
    baits_landed: int = 0
    """Those in which the mover then chose her."""
    raised_faced: int = 0
    """Fans with a raised card that this seat chose from. A timeout is not a choice."""
    raised_taken: int = 0
    baits_faced: int = 0
    baits_taken: int = 0

    @property
    def pairs(self) -> int:
        return self.dealt_pairs + self.drawn_pairs


@dataclass(frozen=True, slots=True)
class MatchFacts:
    maid: Card
    """The card left over. After a forfeit, the one that playing the match out would have left."""
    journey: tuple[Stop, ...]
    seats: tuple[SeatFacts, ...]
    draws: int
    forfeited: bool


def facts_of(record: Record) -> MatchFacts:
    seats = tuple(SeatFacts() for _ in record["deal"])
    unpaired = _follow_hands(record, seats)
    maid = _maid(record, unpaired)

    journey = [Stop(0, next(seat for seat, hand in enumerate(record["deal"]) if maid in hand))]
    seats[journey[0].seat].maid_dealt = True
    for move, draw in enumerate(record["draws"], start=1):
        mover, source = seats[draw["by"]], seats[draw["from"]]
        if draw["card"] == maid:
            journey.append(Stop(move, draw["by"]))
            mover.maid_drawn += 1
            source.maid_passed += 1
        _count_bluff(draw, maid, mover, source)

    for seat, place in zip(seats, _places(record, seats), strict=True):
        if seat.safe_at is not None:
            seat.place = place
    loser = seats[record["result"]["loser"]]
    loser.lost = True
    loser.forfeited = record["result"]["reason"] == "forfeit"
    return MatchFacts(maid, tuple(journey), seats, len(record["draws"]), loser.forfeited)


def places_of(record: Record) -> Places:
    """Empty for a damaged record, which must still be listed and downloaded."""
    try:
        seats = tuple(SeatFacts() for _ in record["deal"])
        _follow_hands(record, seats)
        return _places(record, seats)
    except (LookupError, TypeError):
        return ()


def _places(record: Record, seats: tuple[SeatFacts, ...]) -> Places:
    return places([seat.safe_at for seat in seats], record["result"]["loser"])


class _Hand(dict[str, Card]):
    """Cards by what they pair on. No hand holds a pair, so no two share a key."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    def receive(self, card: Card) -> bool:
        """Take `card` in, and say whether it made a pair."""
        key = self._key(card)
        if self.pop(key, None):
            return True
        self[key] = card
        return False

    def give(self, card: Card) -> None:
        del self[self._key(card)]

    def _key(self, card: Card) -> str:
        return "" if card == self.rules.loner else self.rules.pairing.key(card)


def _follow_hands(record: Record, seats: tuple[SeatFacts, ...]) -> list[Card]:
    """Count each seat's draws and pairs, and return the cards still held at the end."""
    hands = [_Hand(RULESETS[record["rules"]]) for _ in seats]
    for seat, hand, dealt in zip(seats, hands, record["deal"], strict=True):
        seat.dealt_pairs = sum(map(hand.receive, dealt))
        seat.safe_at = None if hand else 0

    runs = [0] * len(seats)
    for move, draw in enumerate(record["draws"], start=1):
        by, mover = draw["by"], seats[draw["by"]]
        hands[draw["from"]].give(draw["card"])
        paired = hands[by].receive(draw["card"])
        runs[by] = runs[by] + 1 if paired else 0
        mover.draws += 1
        mover.timeouts += draw["auto"] and not draw.get("hurried")
        mover.drawn_pairs += paired
        mover.longest_pair_run = max(mover.longest_pair_run, runs[by])
        for concerned in (by, draw["from"]):
            if not hands[concerned]:
                seats[concerned].safe_at = move
    return [card for hand in hands for card in hand.values()]


def _maid(record: Record, unpaired: list[Card]) -> Card:
    if len(unpaired) == 1:
        return unpaired[0]
    # A forfeit may come before it is settled which of several cards is the odd one.
    *_, at_forfeit = replay(record)
    _, maid = at_forfeit.played_out()
    return maid


def _count_bluff(draw: RecordedDraw, maid: Card, mover: SeatFacts, source: SeatFacts) -> None:
    raised = draw.get("raised")
    if raised is None:
        return
    bait = draw["fan"][raised] == maid
    # A fan without her has no bait, and in a duel it is the page that raises in one.
    source.raised += maid in draw["fan"]
    source.baits_set += bait
    if not draw["auto"]:
        taken = draw["index"] == raised
        source.baits_landed += bait and taken
        mover.raised_faced += 1
        mover.raised_taken += taken
        mover.baits_faced += bait
        mover.baits_taken += bait and taken
