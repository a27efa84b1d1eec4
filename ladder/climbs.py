"""A climb of the ladder: where it stands, and its next duel."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom
from typing import ClassVar

from django.db.models import QuerySet

from accounts.models import Player
from core.prepared import prepared
from ladder import tables
from ladder.models import Climb, Duel
from ladder.rungs import RUNGS, Rung
from ladder.scores import Scored, scored


@dataclass(frozen=True)
class Position:
    """Where a climb stands. Its last two duels say, however many it has had."""

    duels: Sequence[Scored] = ()
    """Of one climb, oldest first."""
    rungs: ClassVar[int] = len(RUNGS)

    @property
    def cleared(self) -> int:
        if not self.duels:
            return 0
        duel, score, _ = self.duels[-1]
        return duel.rung.number - (score.outcome != "won")

    @property
    def played(self) -> int:
        """Matches in `duels`."""
        return sum(each.score.played for each in self.duels)

    @property
    def next_rung(self) -> Rung | None:
        return RUNGS[self.cleared] if self.cleared < len(RUNGS) else None

    @property
    def under_way(self) -> Scored | None:
        return next((each for each in self.duels if not each.score.outcome), None)


class Progress(Position):
    """With all of the climb's duels."""

    @property
    def climb_id(self) -> int | None:
        return self.duels[0].duel.climb_id if self.duels else None

    @property
    def stars(self) -> int:
        return len({each.duel.rung_number for each in self.duels if each.starred})

    @property
    def lost(self) -> int:
        return sum(each.score.lost for each in self.duels)

    def on(self, rung: Rung) -> list[Scored]:
        return [each for each in self.duels if each.duel.rung_number == rung.number]


def position_of(player: Player | None) -> Position:
    return Position(scored(_latest(player.pk, most=2))[::-1]) if player else Position()


def progress_of(player: Player | None) -> Progress:
    return Progress(scored(_latest(player.pk))[::-1]) if player else Progress()


def next_duel(player: Player) -> str | None:
    """The code of the table to go to. None at the top of the ladder."""
    with tables.one_request_at_a_time(player):
        progress = progress_of(player)
        if under_way := progress.under_way:
            return tables.resume(under_way)
        if (rung := progress.next_rung) is None:
            return None
        climb, _ = Climb.objects.get_or_create(player=player, current=True)
        duel = Duel(player=player, climb=climb, rung_number=rung.number)
        kept = [each.duel.habits for each in progress.on(rung)][-1:]
        # A climb from 1.0.0 may have a tell that is too vague for a showdown.
        if kept and kept[0].can_be_pointed_at:
            return tables.begin(duel, kept[0])
        return tables.begin(duel, rung.draw_habits(SystemRandom()))


def start_again(player: Player, climb_id: str) -> bool:
    """Leave the current climb, if it has had a match and is the one that the page showed."""
    with tables.one_request_at_a_time(player):
        progress = progress_of(player)
        if not progress.played or climb_id not in ("", str(progress.climb_id)):
            return False
        player.climbs.update(current=False)
        if under_way := progress.under_way:
            tables.close(under_way.duel)
        return True


def hand_over(guest: Player, player: Player) -> None:
    """The account keeps both climbs, and goes on with the one that has come further."""

    def distance(climber: Player) -> tuple[int, ...]:
        it = progress_of(climber)
        wins = it.under_way.score.won if it.under_way else 0
        return it.cleared, wins, bool(it.played), -it.lost, len(it.duels)

    behind = player if distance(guest) > distance(player) else guest
    if under_way := progress_of(behind).under_way:
        tables.close(under_way.duel)
    behind.climbs.update(current=False)
    guest.climbs.update(player=player)


@prepared
def _latest(player: int, *, most: int | None = None) -> QuerySet[Duel]:
    return Duel.objects.filter(player=player, climb__current=True).order_by("-pk")[:most]
