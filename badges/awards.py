"""Awards the badges that each account's matches and showdowns earn."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from more_itertools import only

from badges import catalogue
from badges.catalogue import Badge
from badges.models import Award, Progress
from badges.played import PlayedMatch
from badges.rules import Mark
from core.prepared import prepared
from games.history.facts import facts_of
from games.models import Match, Participant
from games.services import records
from games.services.followers import Bookmark, Follower, seats_of, stored_row
from ladder.feats import Feats, feats_at, feats_of
from ladder.models import Duel, Showdown
from tournaments.models import Crown


class BadgeFollower(Follower):
    """After a change of catalogue it reads every match again, so a new badge counts the past.

    A showdown can end a duel, so showdowns are read too, each in its place among the matches.
    """

    name = "badges"

    @classmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        """Nothing while a showdown is unread, so that the sweep finds that account too."""
        showdowns = Showdown.objects.filter(duel__player=OuterRef("player")).values("duel__player")
        finished = Coalesce(Subquery(showdowns.annotate(count=Count("*")).values("count")), 0)
        current = Progress.objects.filter(
            player=player, catalogue=catalogue.fingerprint(), showdowns_read=finished
        )
        return Subquery(current.values("matches_read"))

    @classmethod
    def delete_all(cls) -> None:
        """Awards stay: a rule may have been tightened, or a merged loss may split a streak."""
        Progress.objects.all().delete()

    @property
    def settled(self) -> bool:
        return super().settled and not self._unread

    def load(self) -> Bookmark | None:
        self._earned: list[Award] = []
        stored = self._stored = stored_row(Progress, self.player_id)
        if not (stored and stored.readable and stored.catalogue == catalogue.fingerprint()):
            return None
        if (last := only(_seat(stored.last_read or 0))) is None:
            return None
        until = max(last.finished_at, stored.last_showdown_at or last.finished_at)
        showdowns = _showdowns_of(self.player_id)
        unread = deque(each for each in showdowns if each[0] > until)
        if len(showdowns) - len(unread) != stored.showdowns_read:
            return None
        self._marks, self._last = stored.marks, last
        self._showdowns_read = stored.showdowns_read
        self._last_showdown_at = stored.last_showdown_at
        self._unread = unread
        return Bookmark(stored.matches_read, until)

    def start_again(self) -> None:
        self._marks, self._showdowns_read, self._last_showdown_at = {}, 0, None
        self._unread = deque(_showdowns_of(self.player_id))

    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        while self._unread and self._unread[0][0] <= match.finished_at:
            self._add_next_showdown()
        # One person could have played every hand on a shared device.
        if not match.shared_device:
            played = _as_played(match, own, everyone, feats_of(match))
            self._award(advance(self._marks, played), match, match.finished_at)

    def save(self, last: Participant) -> bool:
        fields = {
            "catalogue": catalogue.fingerprint(),
            "matches_read": self.counted,
            "last_read": last.pk,
            "showdowns_read": self._showdowns_read,
            "last_showdown_at": self._last_showdown_at,
            "stored_marks": Progress.encode(self._marks),
        }
        if (stored := self._stored) is None:
            Progress.objects.create(player_id=self.player_id, **fields)
        else:
            unchanged = Progress.objects.filter(pk=stored.pk, revision=stored.revision)
            if not unchanged.update(revision=stored.revision + 1, **fields):
                return False
        # Reading from the start again may find that an older match earned a badge already held.
        Award.objects.bulk_create(
            self._earned,
            update_conflicts=True,
            unique_fields=["player", "slug"],
            update_fields=["match", "earned_at"],
        )
        return True

    def _count_batch(self) -> bool:
        only_showdowns_wait = 0 < self.finished <= self.counted
        return self._store(self._last) if only_showdowns_wait else super()._count_batch()

    def _store(self, last: Participant) -> bool:
        while self._unread and self.counted >= self.finished:
            self._add_next_showdown()
        return super()._store(last)

    def _add_next_showdown(self) -> None:
        """What it earns is credited to the duel's last match, whose result the table shows."""
        finished_at, duel_id = self._unread.popleft()
        self._showdowns_read += 1
        self._last_showdown_at = finished_at
        duel = Duel.objects.filter(pk=duel_id).first()
        if duel is None or (feats := feats_at(duel, finished_at)) == Feats():
            return
        seats = seats_of(self.player_id).filter(match__occasion=duel.occasion)
        if own := seats.order_by("finished_at").last():
            match, everyone = records.with_participants([own.match_id])[own.match_id]
            played = _as_played(match, own, everyone, feats)
            self._award(advance(self._marks, played, catalogue.DUELS), match, finished_at)

    def _award(self, slugs: list[str], match: Match, moment: datetime) -> None:
        self._earned += [
            Award(player_id=self.player_id, slug=slug, match=match, earned_at=moment)
            for slug in slugs
        ]


def count_again(player_id: int) -> None:
    """A row is made if there is none, so that a first count which is under way cannot be saved."""
    stored, _ = Progress.objects.get_or_create(player_id=player_id)
    Progress.objects.filter(pk=stored.pk).update(catalogue="", revision=F("revision") + 1)


def advance(marks: dict[str, Mark], played: PlayedMatch, only: Iterable[Badge] = ()) -> list[str]:
    """Take `marks` one match further, and return the slugs of the badges that it earns."""
    earned = []
    for badge in only or catalogue.BADGES.values():
        slug = badge.slug
        if badge.rule and (mark := marks.get(slug, Mark())).value < badge.goal:
            marks[slug] = badge.rule(mark, played)
            if marks[slug].value >= badge.goal:
                earned.append(slug)
    return earned


def _as_played(
    match: Match, own: Participant, everyone: Sequence[Participant], feats: Feats
) -> PlayedMatch:
    return PlayedMatch(
        match=facts_of(match.record),
        seat=own.seat,
        rules=match.rules,
        bluff=match.bluff,
        day=own.local_date,
        bots=tuple(other.bot for other in everyone if other.bot),
        duel=feats,
        crowned=bool(match.occasion) and Crown.objects.filter(seat=own).exists(),
    )


@prepared
def _seat(pk: int) -> QuerySet[Participant]:
    return Participant.objects.filter(pk=pk)


@prepared
def _showdowns_of(player_id: int) -> QuerySet[Showdown, tuple[datetime, int]]:
    """When each ended, and its duel."""
    own = Showdown.objects.filter(duel__player=player_id, duel__player__user__isnull=False)
    return own.order_by("finished_at", "pk").values_list("finished_at", "duel")
