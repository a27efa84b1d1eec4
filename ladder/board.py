"""The ladder's board: each account's best climb, by most rungs and then fewest matches lost."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from games.models import Match, Participant
from games.services.followers import Bookmark, Follower
from ladder import climbs
from ladder.models import BestClimb

MOST_SHOWN = 20


class Place(NamedTuple):
    rank: int
    standing: BestClimb


class BestClimbFollower(Follower):
    name = "ladder standings"

    @classmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        return Subquery(BestClimb.objects.filter(player=player).values("counted"))

    @classmethod
    def delete_all(cls) -> None:
        BestClimb.objects.all().delete()

    def load(self) -> Bookmark | None:
        stored = self._stored = BestClimb.objects.filter(player=self.player_id).first()
        self._best = (stored.cleared, stored.lost) if stored else (0, 0)
        self._recounted = False
        return Bookmark(stored.counted, stored.counted_until) if stored else None

    def start_again(self) -> None:
        """A standing is worked out whole, so there is nothing to forget."""

    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        if match.occasion and not self._recounted:
            best = climbs.best_of(self.player_id)
            self._best, self._recounted = (best.cleared, best.lost), True

    def save(self, last: Participant) -> bool:
        cleared, lost = self._best
        fields = {"counted": self.counted, "counted_until": last.finished_at}
        if (stored := self._stored) is None:
            BestClimb.objects.create(player_id=self.player_id, cleared=cleared, lost=lost, **fields)
            return True
        unchanged = BestClimb.objects.filter(pk=stored.pk, counted=stored.counted)
        return bool(unchanged.update(cleared=cleared, lost=lost, **fields))


def places(viewer: Player | None) -> list[Place]:
    """The top of the board, and then the viewer's own place if it is lower."""
    if viewer and not viewer.is_guest:
        BestClimbFollower.after_one_batch(viewer.pk)
    shown = list(_listed()[:MOST_SHOWN])
    scores = [(each.cleared, each.lost) for each in shown]
    top = [Place(scores.index((each.cleared, each.lost)) + 1, each) for each in shown]
    own = _listed().filter(player=viewer).first() if viewer else None
    if own is None or own in shown:
        return top
    ahead = _listed().filter(Q(cleared__gt=own.cleared) | Q(cleared=own.cleared, lost__lt=own.lost))
    return [*top, Place(ahead.count() + 1, own)]


def _listed() -> QuerySet[BestClimb]:
    public = BestClimb.objects.filter(cleared__gt=0, player__private=False, player__banned=False)
    return public.select_related("player__user").order_by("-cleared", "lost", "player")
