"""What one seat may know. A view is built up from what is visible, never cut down from a match."""

from typing import NamedTuple

from games.engine.cards import Card, Cards, in_order
from games.engine.match import Draw, MatchState, Result, Step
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


def view(match: MatchState, seat: int | None) -> SeatView:
    rules = match.rules
    hand = () if seat is None else in_order(match.hands[seat])
    recent = match.draws[-LOG_LENGTH:]
    return SeatView(
        rules=rules,
        bluff=match.bluff,
        seat=seat,
        hand=hand,
        maids=tuple([card for card in hand if card in rules.suspects]),
        discards=() if seat is None else match.discards[seat],
        counts=tuple(map(len, match.hands)),
        pairs=tuple([len(pile) // 2 for pile in match.discards]),
        move=match.move,
        turn=None if match.result else _turn(match, seat),
        log=tuple(
            [_seen(move, draw, seat) for move, draw in enumerate(recent, match.move - len(recent))]
        ),
        result=match.result,
        places=match.places,
    )


def _turn(match: MatchState, seat: int | None) -> Turn:
    source, offer = match.source, match.offer
    raised = offer.raised if offer else None
    fan = offer.fan if offer and seat == source else None
    return Turn(match.step, match.turn, source, raised, fan)


def _seen(move: int, draw: Draw, seat: int | None) -> SeenDraw:
    card = draw.card if seat in (draw.by, draw.source) else None
    return SeenDraw(move, draw.by, draw.source, draw.position, draw.paired, draw.auto, card)
