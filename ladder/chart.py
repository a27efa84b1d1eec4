"""How everyone did against one day's stranger. It names nobody."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from games.table.duels import LIVES, WINS_NEEDED, Score
from ladder.models import Duel
from ladder.scores import scored
from ladder.streaks import by_day

_LONGEST_WIN = WINS_NEEDED + LIVES - 1


class Bar(NamedTuple):
    took: int | None
    """None for those who lost or gave up."""
    players: int
    own: bool


class Chart(NamedTuple):
    bars: list[Bar]

    @property
    def players(self) -> int:
        return sum(bar.players for bar in self.bars)

    @property
    def tallest(self) -> int:
        return max(bar.players for bar in self.bars)

    @property
    def place(self) -> int:
        """Those with the same score share it."""
        own = next(number for number, bar in enumerate(self.bars) if bar.own)
        return 1 + sum(bar.players for bar in self.bars[:own])


def chart_for(day: date, player_id: int, own: Score) -> Chart:
    """The viewer, and the others who began on the day and have finished."""
    duels = Duel.objects.filter(day=day, late=False, player__banned=False).exclude(player=player_id)
    by_player = defaultdict(list)
    for each in scored(duels.defer("stored_secret")):
        by_player[each.duel.player_id].append(each)
    scores = [by_day(theirs)[day].score for theirs in by_player.values()]
    counts = Counter(_column(score) for score in (own, *scores) if score.outcome)
    columns = (*range(1, _LONGEST_WIN + 1), None)
    return Chart([Bar(took, counts[took], took == _column(own)) for took in columns])


def _column(score: Score) -> int | None:
    return score.took if score.outcome == "won" else None
