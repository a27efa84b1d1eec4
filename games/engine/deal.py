"""What the seed decides before anyone moves."""

from dataclasses import dataclass

from games.engine.cards import Card, Cards
from games.engine.chance import order
from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RuleSet


@dataclass(frozen=True, slots=True)
class Deal:
    removed: Card | None
    opener: int
    hands: tuple[Cards, ...]
    """Each seat's cards in the order they arrived, before any pair is discarded."""


def removed_card(rules: RuleSet, seed: bytes) -> Card | None:
    return order(seed, "remove", rules.removable)[0] if rules.removable else None


def require_seats(rules: RuleSet, seats: int) -> None:
    if seats < rules.min_seats:
        raise Refusal(
            Code.TOO_FEW_SEATS, Message("It takes two to play. Invite a friend or add a bot.")
        )
    if seats > rules.max_seats:
        too_many = Plural(
            "%(rules)s seats %(count)d at most.",
            "%(rules)s seats %(count)d at most.",
            rules=rules.name,
            count=rules.max_seats,
        )
        raise Refusal(Code.TOO_MANY_SEATS, too_many)


def deal(rules: RuleSet, seats: int, seed: bytes) -> Deal:
    require_seats(rules, seats)
    removed = removed_card(rules, seed)
    opener = int(order(seed, "opener", map(str, range(seats)))[0])
    deck = order(seed, "deal", (card for card in rules.pack if card != removed))
    hands = tuple(deck[(seat - opener) % seats :: seats] for seat in range(seats))
    return Deal(removed, opener, hands)
