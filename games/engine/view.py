"""What one seat may know. A view is built up from what is visible, never cut down from a match."""

from typing import NamedTuple

from games.engine.cards import Card, Cards, in_order
from games.engine.match import MatchState, Result, Step
from games.engine.places import Places
from games.engine.rulesets import RuleSet

LOG_LENGTH = 8


class SeenDraw(NamedTuple):
    move: int
    by: int
    source: int
    position: int
    paired: bool
    auto: bool
    card: Card | None
    """Only for the two seats concerned."""
    hurried: bool


class Turn(NamedTuple):
    step: Step
    mover: int
    source: int
    raised: int | None
    fan: Cards | None
    """Only for the source, and only once it has offered."""


class SeatView(NamedTuple):
    rules: RuleSet
    bluff: bool
    seat: int | None
    """None for a watcher."""
    hand: Cards
    maids: Cards
    """The cards in `hand` that may be the Old Maid, as far as this seat can tell."""
    discards: Cards
    counts: tuple[int, ...]
    pairs: tuple[int, ...]
    move: int
    turn: Turn | None
    """None once the match is over."""
    log: tuple[SeenDraw, ...]
    result: Result | None
    places: Places


class Secrets(NamedTuple):
    """All that a seat's view has beyond a watcher's."""

    hand: Cards = ()
    maids: Cards = ()
    discards: Cards = ()
    fan: Cards | None = None
    drawn: tuple[Card | None, ...] = (None,) * LOG_LENGTH
    """The card of each draw in the log."""


def secrets(match: MatchState, seat: int | None) -> Secrets:
    if seat is None:
        return Secrets()
    hand, suspects = in_order(match.hands[seat]), match.rules.suspects
    offer = None if match.result else match.offer
    recent = match.draws[-LOG_LENGTH:]
    return Secrets(
        hand,
        tuple([card for card in hand if card in suspects]),
        match.discards[seat],
        offer.fan if offer and seat == match.source else None,
        tuple([draw.card if seat in (draw.by, draw.source) else None for draw in recent]),
    )


def offer_seen(match: MatchState, move: int, seat: int) -> tuple[int | None, Cards | None]:
    """The position that was raised for an earlier draw and, only for its source, the fan."""
    draw = match.draws[move]
    if draw.offer is None:
        return None, None
    return draw.offer.raised, draw.offer.fan if seat == draw.source else None


def view(match: MatchState, seat: int | None) -> SeatView:
    own, recent = secrets(match, seat), match.draws[-LOG_LENGTH:]
    numbered = enumerate(zip(recent, own.drawn, strict=False), match.move - len(recent))
    log = [
        SeenDraw(
            move,
            draw.by,
            draw.source,
            draw.position,
            draw.paired,
            draw.auto,
            card,
            move in match.hurried,
        )
        for move, (draw, card) in numbered
    ]
    return SeatView(
        rules=match.rules,
        bluff=match.bluff,
        seat=seat,
        hand=own.hand,
        maids=own.maids,
        discards=own.discards,
        counts=tuple(map(len, match.hands)),
        pairs=tuple([len(pile) // 2 for pile in match.discards]),
        move=match.move,
        turn=None if match.result else _turn(match, own.fan),
        log=tuple(log),
        result=match.result,
        places=match.places,
    )


def _turn(match: MatchState, fan: Cards | None) -> Turn:
    raised = match.offer.raised if match.offer else None
    return Turn(match.step, match.turn, match.source, raised, fan)
