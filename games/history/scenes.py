"""A finished match as the steps of its replay, with every hand face up."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from games.engine.cards import Card, Cards, in_order
from games.engine.match import MatchState
from games.engine.record import Record, replay


@dataclass(frozen=True, slots=True)
class ShownDraw:
    by: int
    source: int
    fan: Cards
    """The source's cards, as the mover had them to choose from."""
    raised: int | None
    card: Card
    partner: Card | None
    timed_out: bool
    hurried: bool

    @property
    def raised_card(self) -> Card | None:
        return None if self.raised is None else self.fan[self.raised]


@dataclass(frozen=True, slots=True)
class Scene:
    """The table just after something has happened."""

    kind: Literal["deal", "discard", "draw", "end"]
    move: int
    hands: tuple[Cards, ...]
    pairs: tuple[int, ...]
    newly_safe: tuple[int, ...] = ()
    draw: ShownDraw | None = None


def scenes_of(record: Record) -> list[Scene]:
    """Raises UnsoundRecordError unless the record replays exactly."""
    states = list(replay(record))
    dealt = tuple(map(in_order, record["deal"]))
    safe_at_once = tuple(seat for seat, hand in enumerate(states[0].hands) if not hand)
    return [
        Scene("deal", 0, dealt, (0,) * len(dealt)),
        Scene("discard", 0, *_table(states[0]), safe_at_once),
        *(_draw(before, after) for before, after in pairwise(states) if after.move > before.move),
        Scene("end", states[-1].move, *_table(states[-1])),
    ]


def _draw(before: MatchState, after: MatchState) -> Scene:
    draw = after.draws[-1]
    fan, raised = draw.offer or (before.fan, None)
    partner = after.discards[draw.by][-2] if draw.paired else None
    hurried = before.move in after.hurried
    timed_out = draw.auto and not hurried
    return Scene(
        "draw",
        after.move,
        *_table(after),
        tuple(seat for seat in (draw.by, draw.source) if not after.hands[seat]),
        ShownDraw(draw.by, draw.source, fan, raised, draw.card, partner, timed_out, hurried),
    )


def _table(match: MatchState) -> tuple[tuple[Cards, ...], tuple[int, ...]]:
    return tuple(map(in_order, match.hands)), tuple(len(pile) // 2 for pile in match.discards)
