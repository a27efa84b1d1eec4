"""What a person is shown after each match of a duel, worked out from its draws alone."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.bots.patterns import Scene
from games.engine.match import MatchState


class Picture(NamedTuple):
    move: int
    scene: Scene
    maid_at: int | None
    taken: int


def pictures(match: MatchState, *, drawer: int) -> Iterator[Picture]:
    """Each fan that `drawer` took a card from, face up."""
    (maid,) = match.rules.suspects
    last_side = None
    draws = ((move, draw) for move, draw in enumerate(match.draws) if draw.by == drawer)
    for turn, (move, draw) in enumerate(draws):
        assert draw.offer
        fan, raised = draw.offer
        maid_at = fan.index(maid) if maid in fan else None
        yield Picture(move, Scene(len(fan), raised, last_side, turn), maid_at, draw.position)
        middle = (len(fan) - 1) / 2
        last_side = (draw.position > middle) - (draw.position < middle)
