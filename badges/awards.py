"""Awards the badges that each account's matches earn."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, OuterRef, Subquery

from badges import catalogue
from badges.models import Award, Progress
from badges.played import PlayedMatch
from badges.rules import Mark
from games.history.facts import facts_of
from games.models import Match, Participant
from games.services.followers import Bookmark, Follower
from ladder.feats import feats_of
from tournaments.models import Crown


class BadgeFollower(Follower):
    """After a change of catalogue it reads every match again, so a new badge counts the past."""

    name = "badges"

    @classmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        current = Progress.objects.filter(player=player, catalogue=catalogue.fingerprint())
        return Subquery(current.values("matches_read"))

    @classmethod
    def delete_all(cls) -> None:
        """Awards stay: a rule may have been tightened, or a merged loss may split a streak."""
        Progress.objects.all().delete()

    def load(self) -> Bookmark | None:
        self._earned: list[Award] = []
        stored = self._stored = Progress.objects.filter(player=self.player_id).first()
        if not (stored and stored.readable and stored.catalogue == catalogue.fingerprint()):
            return None
        self._marks = stored.marks
        last = Participant.objects.filter(pk=stored.last_read or 0).first()
        return Bookmark(stored.matches_read, last.finished_at) if last else None

    def start_again(self) -> None:
        self._marks = {}

    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        if match.shared_device:
            # One person could have played every hand on that device.
            return
        played = PlayedMatch(
            match=facts_of(match.record),
            seat=own.seat,
            rules=match.rules,
            bluff=match.bluff,
            day=own.local_date,
            bots=tuple(other.bot for other in everyone if other.bot),
            duel=feats_of(match),
            crowned=bool(match.occasion) and Crown.objects.filter(seat=own).exists(),
        )
        self._earned += [
            Award(player_id=self.player_id, slug=slug, match=match, earned_at=match.finished_at)
            for slug in advance(self._marks, played)
        ]

    def save(self, last: Participant) -> bool:
        fields = {
            "catalogue": catalogue.fingerprint(),
            "matches_read": self.counted,
            "last_read": last.pk,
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


def count_again(player_id: int) -> None:
    """A row is made if there is none, so that a first count which is under way cannot be saved."""
    stored, _ = Progress.objects.get_or_create(player_id=player_id)
    Progress.objects.filter(pk=stored.pk).update(catalogue="", revision=F("revision") + 1)


def advance(marks: dict[str, Mark], played: PlayedMatch) -> list[str]:
    """Take `marks` one match further, and return the slugs of the badges that it earns."""
    earned = []
    for slug, badge in catalogue.BADGES.items():
        if (mark := marks.get(slug, Mark())).value < badge.goal:
            marks[slug] = badge.rule(mark, played)
            if marks[slug].value >= badge.goal:
                earned.append(slug)
    return earned
