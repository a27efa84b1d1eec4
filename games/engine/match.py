"""One match, from the deal to the loser. A move returns a new `MatchState` or raises `Refusal`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, TypeVar

from games.engine.cards import Card, Cards
from games.engine.chance import order
from games.engine.deal import deal
from games.engine.messages import Message
from games.engine.places import Places, places
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS, Direction, RuleSet

Step = Literal["offer", "draw"]
Reason = Literal["old_maid", "forfeit"]
Piles = tuple[Cards, ...]
"""By seat."""
_T = TypeVar("_T")


class Offer(NamedTuple):
    fan: Cards
    raised: int | None = None


class Draw(NamedTuple):
    by: int
    source: int
    position: int
    card: Card
    paired: bool
    auto: bool
    offer: Offer | None
    """What the card was drawn from, in bluff play."""


@dataclass(frozen=True, slots=True)
class Result:
    loser: int
    reason: Reason
    played_out_loser: int | None = None
    """After a forfeit, who would have lost had every remaining draw been automatic."""


@dataclass(frozen=True, slots=True)
class MatchState:
    """The whole truth, secrets included. Players and bots are given a `view` of it instead."""

    rules_id: str
    bluff: bool
    seed: bytes
    hands: Piles
    discards: Piles
    turn: int
    """Who draws next. It means nothing once there is a result."""
    offer: Offer | None = None
    draws: tuple[Draw, ...] = ()
    result: Result | None = None
    hurried: tuple[int, ...] = ()
    """The moves whose automatic draw was asked for, before any time had run out."""

    @classmethod
    def start(cls, rules: RuleSet, seats: int, seed: bytes, *, bluff: bool = False) -> Self:
        """Deal and discard the first pairs. The match may be over already."""
        dealt = deal(rules, seats, seed)
        hands, discards = zip(*(_split_off_pairs(rules, hand) for hand in dealt.hands), strict=True)
        match = cls(rules.id, bluff, seed, hands, discards, dealt.opener)
        return match._passed_on(dealt.opener - 1, hands, discards)

    @property
    def rules(self) -> RuleSet:
        return RULESETS[self.rules_id]

    @property
    def move(self) -> int:
        return len(self.draws)

    @property
    def source(self) -> int:
        return _neighbour(self.hands, self.turn, self.rules.draw_from)

    @property
    def step(self) -> Step:
        return "offer" if self.bluff and self.offer is None else "draw"

    @property
    def actor(self) -> int:
        """The seat that everyone is waiting for."""
        return self.source if self.step == "offer" else self.turn

    @property
    def fan(self) -> Cards:
        """The source's cards by position: as offered, or else as the seed has them."""
        if self.offer:
            return self.offer.fan
        return order(self.seed, f"fan:{self.move}", self.hands[self.source])

    @property
    def losing_card(self) -> Card | None:
        """Known for certain only once a match has been played to its end."""
        if self.result and self.result.reason == "old_maid":
            return self.hands[self.result.loser][0]
        return None

    @property
    def places(self) -> Places:
        """Empty until the match is over."""
        if self.result is None:
            return ()
        # A safe seat is passed over, so the last draw that concerned it is the one that emptied it.
        last_concerned = {
            seat: move for move, draw in enumerate(self.draws, 1) for seat in (draw.by, draw.source)
        }
        safe_at = [
            None if hand else last_concerned.get(seat, 0) for seat, hand in enumerate(self.hands)
        ]
        return places(safe_at, self.result.loser)

    def make_offer(self, seat: int, fan: Sequence[Card], raised: int | None) -> Self:
        self._require_under_way()
        if not self.bluff:
            raise Refusal(Code.WRONG_STEP, Message("Cards are only offered in bluff play."))
        if seat != self.source:
            raise Refusal(Code.NOT_YOUR_TURN, Message("It is not your turn to offer your cards."))
        if self.offer:
            raise Refusal(Code.STALE, Message("Your cards have already been offered."))
        if sorted(fan) != sorted(self.hands[seat]):
            raise Refusal(Code.BAD_OFFER, Message("Offer each of your own cards, once."))
        if raised is not None and not 0 <= raised < len(fan):
            raise Refusal(Code.BAD_OFFER, Message("There is no card to raise at that position."))
        return replace(self, offer=Offer(tuple(fan), raised))

    def require_drawable(self, seat: int, position: int | None) -> None:
        """Refuse unless `seat` may now reach for the fan, and `position`, if given, is in it."""
        self._require_under_way()
        if seat != self.turn:
            raise Refusal(Code.NOT_YOUR_TURN, Message("It is not your turn."))
        if self.step == "offer":
            raise Refusal(Code.WRONG_STEP, Message("Wait until the cards are offered."))
        if position is not None and not 0 <= position < len(self.hands[self.source]):
            raise Refusal(Code.BAD_INDEX, Message("There is no card at that position."))

    def draw(self, seat: int, position: int) -> Self:
        self.require_drawable(seat, position)
        return self._take(position, auto=False)

    def time_out(self) -> Self:
        """Let the seed do what the actor did not: offer the fan, or draw from it."""
        self._require_under_way()
        if self.step == "offer":
            return replace(self, offer=Offer(self.fan))
        card = order(self.seed, f"auto:{self.move}", self.hands[self.source])[0]
        return self._take(self.fan.index(card), auto=True)

    def hurry(self) -> Self:
        """As `time_out`, but because someone would not wait."""
        match = self.time_out()
        return match if self.step == "offer" else replace(match, hurried=(*self.hurried, self.move))

    def forfeit(self, seat: int) -> Self:
        self._require_under_way()
        if not self.hands[seat]:
            raise Refusal(Code.NO_CARDS, Message("You are safe, so there is nothing to give up."))
        played_out_loser, _ = self.played_out()
        return replace(self, offer=None, result=Result(seat, "forfeit", played_out_loser))

    def played_out(self) -> tuple[int, Card]:
        """The loser and their card, if nobody forfeits and every remaining draw is automatic."""
        match = self if self.losing_card else replace(self, result=None)
        while match.result is None:
            match = match.time_out()
        return match.result.loser, match.hands[match.result.loser][0]

    def _require_under_way(self) -> None:
        if self.result:
            raise Refusal(Code.NOT_PLAYING, Message("The match is over."))

    def _take(self, position: int, *, auto: bool) -> Self:
        mover, source, card = self.turn, self.source, self.fan[position]
        hand, pair = _receive(self.rules, self.hands[mover], card)
        hands = _put(self.hands, source, _without(self.hands[source], card))
        hands = _put(hands, mover, hand)
        discards = _put(self.discards, mover, self.discards[mover] + pair)
        draws = (*self.draws, Draw(mover, source, position, card, bool(pair), auto, self.offer))
        return self._passed_on(mover, hands, discards, draws)

    def _passed_on(
        self, seat: int, hands: Piles, discards: Piles, draws: tuple[Draw, ...] = ()
    ) -> Self:
        """With these cards, and the turn given to the next seat after `seat` that holds any."""
        turn, offer, result = self.turn, None, None
        holders = [holder for holder, hand in enumerate(hands) if hand]
        if len(holders) == 1:
            result = Result(holders[0], "old_maid")
        else:
            turn = _neighbour(hands, seat, Direction.NEXT)
            if self.bluff and len(fan := hands[_neighbour(hands, turn, self.rules.draw_from)]) == 1:
                offer = Offer(fan)
        # Not `replace`, which would be the slowest part of a move.
        rules = self.rules_id, self.bluff, self.seed
        return type(self)(*rules, hands, discards, turn, offer, draws, result, self.hurried)


def _neighbour(hands: Piles, seat: int, direction: Direction) -> int:
    """The nearest seat that way which has cards. An odd deck means there always is one."""
    seat = (seat + direction) % len(hands)
    while not hands[seat]:
        seat = (seat + direction) % len(hands)
    return seat


def _receive(rules: RuleSet, hand: Cards, card: Card) -> tuple[Cards, Cards]:
    """The hand once `card` has arrived, and the pair that left it, if any."""
    for held in hand:
        if rules.pairs(held, card):
            return _without(hand, held), (held, card)
    return (*hand, card), ()


def _split_off_pairs(rules: RuleSet, dealt: Cards) -> tuple[Cards, Cards]:
    """Split dealt cards into those kept and those discarded."""
    hand: Cards = ()
    discards: Cards = ()
    for card in dealt:
        hand, pair = _receive(rules, hand, card)
        discards += pair
    return hand, discards


def _without(hand: Cards, card: Card) -> Cards:
    return tuple([held for held in hand if held != card])


def _put(items: tuple[_T, ...], place: int, item: _T) -> tuple[_T, ...]:
    return (*items[:place], item, *items[place + 1 :])
