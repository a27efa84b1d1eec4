"""One finished match as one player had it: all that a badge's rule may look at."""

from dataclasses import dataclass, field
from datetime import date

from games.history.facts import MatchFacts, SeatFacts
from ladder.feats import Feats


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """It names no other person, so nobody's badges depend on who keeps their account."""

    match: MatchFacts
    seat: int
    rules: str
    bluff: bool
    day: date
    bots: tuple[str, ...]
    duel: Feats = field(default_factory=Feats)
    crowned: bool = False
    """It was their last in a tournament that they won."""

    @property
    def own(self) -> SeatFacts:
        return self.match.seats[self.seat]

    @property
    def seats(self) -> int:
        return len(self.match.seats)

    @property
    def people(self) -> int:
        return self.seats - len(self.bots)

    @property
    def won(self) -> bool:
        """Won a match that was played to its end. Another's forfeit earns nothing."""
        return not self.match.forfeited and not self.own.lost

    @property
    def left_with_her(self) -> bool:
        return not self.match.forfeited and self.own.lost

    @property
    def visits(self) -> int:
        """How many separate times the Old Maid came to this hand."""
        return self.own.maid_dealt + self.own.maid_drawn

    @property
    def passed_her_at_the_last(self) -> bool:
        """Whether she left this hand in the last two draws."""
        *earlier, last = self.match.journey
        return bool(earlier) and earlier[-1].seat == self.seat and last.move >= self.match.draws - 1
