"""The one way to keep something that is derived from an account's matches up to date.

An account's matches are only ever added to. So what is derived is current exactly when it has
counted as many as the account has, in whatever order those were committed. Anyone may count the
next batch, at any time and twice over: a task, beat, or the page that is about to show the result.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from math import inf
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from django.db import IntegrityError, InterfaceError, OperationalError
from django.db.models import Count, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from more_itertools import only

from accounts.locks import players_fixed
from accounts.models import Player
from core.prepared import prepared
from games.models import Match, Participant
from games.services import records

logger = logging.getLogger(__name__)
MATCHES_PER_BATCH = 100
LONGEST_SWEEP_SECONDS = 5
# Losing a race moves the count on. One that stands still for this many tries has a fault.
MOST_TRIES = 5

_Row = TypeVar("_Row", bound=Model)


class Bookmark(NamedTuple):
    """How many of an account's matches have been counted, and when the latest of them finished."""

    counted: int
    until: datetime


class Follower(ABC):
    """What one account's matches add up to, oldest first. Register it in `FOLLOWERS`."""

    name: ClassVar[str]
    """What is derived, for logs and commands."""

    @classmethod
    @abstractmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        """The `counted` that `load` would find for `player`, if any."""

    @classmethod
    @abstractmethod
    def delete_all(cls) -> None: ...

    @abstractmethod
    def load(self) -> Bookmark | None:
        """Read what is stored. None if nothing is, or it cannot be added to."""

    @abstractmethod
    def start_again(self) -> None:
        """Forget what `load` read."""

    @abstractmethod
    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        """Count one match, in memory."""

    @abstractmethod
    def save(self, last: Participant) -> bool:
        """Store the count up to `last`, unless someone else has stored one since `load`."""

    def __init__(self, player_id: int) -> None:
        self.player_id = player_id
        bookmark = self.load()
        counts = _count_seats(player_id, bookmark.until if bookmark else None)
        finished, by_then = counts[0] if counts else (0, 0)
        # An older match may have arrived, by a merge or a slow commit, and streaks go by order.
        if bookmark is None or bookmark.counted != by_then:
            bookmark = None
            self.start_again()
        self._until = bookmark.until if bookmark else None
        self.counted = bookmark.counted if bookmark else 0
        self.finished: int = finished
        """How many there are to count in all."""

    @property
    def settled(self) -> bool:
        return self.counted >= self.finished

    @classmethod
    def after_one_batch(cls, player_id: int) -> Self:
        """Count the next batch, if any is waiting. This is all that a page may wait for."""
        follower = cls(player_id)
        return follower if follower.settled or follower._count_batch() else cls(player_id)

    @classmethod
    def caught_up(cls, player_id: int, *, stop_at: float = inf) -> Self:
        """Count every match that the account has finished, or until the monotonic `stop_at`."""
        latest = deque[int](maxlen=MOST_TRIES)
        while not (follower := cls.after_one_batch(player_id)).settled:
            latest.append(follower.counted)
            if latest.count(follower.counted) == MOST_TRIES:
                raise RuntimeError(f"The count cannot be saved past {follower.counted}.")
            if time.monotonic() >= stop_at:
                break
        return follower

    @classmethod
    def behind(cls) -> QuerySet[Player]:
        """The accounts with a match to count, recent visitors first."""
        seats = Participant.objects.filter(player=OuterRef("pk")).values("player")
        return (
            Player.objects.exclude(user=None)
            .alias(finished=Subquery(seats.annotate(count=Count("*")).values("count")))
            .filter(finished__gt=Coalesce(cls.stored_count(OuterRef("pk")), 0))
            .order_by("-last_seen_on", "pk")
        )

    @classmethod
    def follow(cls, player_ids: Iterable[int], *, stop_at: float = inf) -> list[int]:
        """Catch these accounts up. Returns those that failed, which hold up no other."""
        failed = []
        for player_id in takewhile(lambda _: time.monotonic() < stop_at, player_ids):
            try:
                cls.caught_up(player_id, stop_at=stop_at)
            except (InterfaceError, OperationalError):
                raise
            except Exception:
                logger.exception("The %s of player %s could not be counted.", cls.name, player_id)
                failed.append(player_id)
        return failed

    @classmethod
    def sweep(cls) -> None:
        """Make good what lost tasks have left undone. A long backlog takes several sweeps."""
        stop_at = time.monotonic() + LONGEST_SWEEP_SECONDS
        cls.follow(list(cls.behind().values_list("pk", flat=True)), stop_at=stop_at)

    @classmethod
    def rebuild(cls) -> tuple[int, int]:
        """Delete everything and count it again. Returns how many accounts succeeded and failed."""
        cls.delete_all()
        player_ids = list(cls.behind().values_list("pk", flat=True))
        failed = len(cls.follow(player_ids))
        return len(player_ids) - failed, failed

    def _count_batch(self) -> bool:
        """False if what is stored has changed meanwhile, so that this count is of no use."""
        batch = self._next_batch()
        found = records.with_participants([own.match_id for own in batch])
        # Counted outside any transaction, so that no move waits for it.
        for own in batch:
            match, everyone = found[own.match_id]
            self.add(match, own, everyone)
        self.counted += len(batch)
        return bool(batch) and self._store(batch[-1])

    def _store(self, last: Participant) -> bool:
        try:
            with players_fixed():
                return self.save(last)
        except IntegrityError:
            # Someone else stored the first count, or the account has been deleted.
            return False

    def _next_batch(self) -> list[Participant]:
        seats = seats_of(self.player_id).order_by("finished_at", "match")
        if self._until:
            seats = seats.filter(finished_at__gt=self._until)
        # A moment marks how far the count has got, so matches that ended together stay together.
        moments = list(seats.values_list("finished_at", flat=True)[:MATCHES_PER_BATCH])
        return list(seats.filter(finished_at__lte=moments[-1])) if moments else []


def stored_row(model: type[_Row], player_id: int) -> _Row | None:
    """Where a follower keeps its count for one player."""
    return only(_rows_of(player_id, model=model))


@prepared
def _rows_of(player_id: int, *, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(player=player_id)
    return rows


def seats_of(player_id: int) -> QuerySet[Participant]:
    """A guest has none to follow."""
    return Participant.objects.filter(player=player_id, player__user__isnull=False)


@prepared
def _count_seats(player_id: int, until: datetime | None) -> QuerySet[Participant, Any]:
    """All of them, and those that had finished by then. No row if there are none."""
    by_then = Count("pk", filter=Q(finished_at__lte=until) if until else None)
    counts = seats_of(player_id).values("player").annotate(all=Count("*"), by_then=by_then)
    return counts.values_list("all", "by_then")
