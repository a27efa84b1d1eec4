"""Reads the matches that an account's progress has yet to see, and awards what they earn.

Any of this may be run twice, or by two workers at once: a batch is stored only if the progress
is still at the revision that it was read at.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.locks import players_fixed
from accounts.models import Player
from badges import catalogue
from badges.models import Award, Progress
from badges.played import PlayedMatch
from badges.rules import Mark
from games.history.facts import facts_of
from games.models import Match, Participant

logger = logging.getLogger(__name__)
MATCHES_PER_BATCH = 100
LONGEST_SWEEP_SECONDS = 5


def behind() -> QuerySet[Player]:
    """Accounts with a match that has not been read against today's catalogue."""
    played = Participant.objects.filter(player=OuterRef("pk")).values("player")
    progress = Progress.objects.filter(player=OuterRef("pk"), catalogue=catalogue.fingerprint())
    return Player.objects.alias(
        played=Subquery(played.annotate(count=Count("pk")).values("count")),
        read=Coalesce(Subquery(progress.values("matches_read")), 0),
    ).filter(user__isnull=False, played__gt=F("read"))


def is_settled(player: Player) -> bool:
    return not behind().filter(pk=player.pk).exists()


def sweep() -> None:
    """Catch up whoever is behind, recent visitors first. A long backlog takes several sweeps."""
    give_way_at = time.monotonic() + LONGEST_SWEEP_SECONDS
    for player in behind().order_by("-last_seen_on").values_list("pk", flat=True):
        try:
            catch_up(player)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("The badges of player %s could not be worked out.", player)
        if time.monotonic() >= give_way_at:
            return


def rebuild() -> None:
    with transaction.atomic():
        Progress.objects.all().delete()
        Award.objects.all().delete()
    for player in behind().values_list("pk", flat=True):
        catch_up(player)


def glance(player: Player) -> bool:
    """For a page that cannot wait for the task: read one batch at most. True if that was all."""
    if is_settled(player):
        return True
    # One try: a worker that wrote first is reading them all, and a page must not race it.
    with suppress(IntegrityError):
        _read_what_is_new(player.pk, most=MATCHES_PER_BATCH)
    return is_settled(player)


def catch_up(player: int) -> None:
    # The account may be deleted meanwhile.
    with suppress(IntegrityError):
        while Player.objects.filter(pk=player, user__isnull=False).exists():
            if _read_what_is_new(player):
                return


def _read_what_is_new(player: int, most: int | None = None) -> bool:
    """False if another worker wrote first."""
    progress, _ = Progress.objects.get_or_create(player_id=player)
    seats = Participant.objects.filter(player=player).order_by("finished_at", "pk")
    history = list(seats.values_list("pk", flat=True))
    read, marks = (progress.matches_read, progress.marks) if _holds(progress, history) else (0, {})
    unread = history[read:][:most]
    for start in range(0, len(unread), MATCHES_PER_BATCH):
        batch = unread[start : start + MATCHES_PER_BATCH]
        read += len(batch)
        awards = [
            Award(player_id=player, slug=slug, match=match, earned_at=match.finished_at)
            for match, played in _outings(batch)
            for slug in advance(marks, played)
        ]
        if not _store(progress, read, batch[-1], marks, awards):
            return False
    return True


def advance(marks: dict[str, Mark], played: PlayedMatch) -> list[str]:
    """Take `marks` one match further, and return the slugs of the badges that it earns."""
    earned = []
    for slug, badge in catalogue.BADGES.items():
        if (mark := marks.get(slug, Mark())).value < badge.goal:
            marks[slug] = badge.rule(mark, played)
            if marks[slug].value >= badge.goal:
                earned.append(slug)
    return earned


def _holds(progress: Progress, history: Sequence[int]) -> bool:
    """Not after a change of catalogue, nor once an older match, such as a guest's, has come in."""
    read = history[: progress.matches_read]
    return (
        progress.readable
        and progress.catalogue == catalogue.fingerprint()
        and progress.last_read in read[-1:]
    )


def _outings(batch: Sequence[int]) -> Iterator[tuple[Match, PlayedMatch]]:
    seats = Participant.objects.filter(pk__in=batch)
    bots = defaultdict(list)
    bot_seats = Participant.objects.filter(match__in=seats.values("match")).exclude(bot="")
    for match_id, slug in bot_seats.values_list("match", "bot"):
        bots[match_id].append(slug)
    for seat in seats.select_related("match").order_by("finished_at", "pk"):
        match = seat.match
        played = PlayedMatch(
            match=facts_of(match.record),
            seat=seat.seat,
            rules=match.rules,
            bluff=match.bluff,
            day=match.finished_at.date(),
            bots=tuple(bots[match.pk]),
        )
        yield match, played


@players_fixed()
def _store(
    progress: Progress, read: int, last: int, marks: dict[str, Mark], awards: list[Award]
) -> bool:
    unchanged = Progress.objects.filter(pk=progress.pk, revision=progress.revision)
    progress.revision += 1
    if not unchanged.update(
        revision=progress.revision,
        catalogue=catalogue.fingerprint(),
        matches_read=read,
        last_read=last,
        stored_marks=Progress.encode(marks),
    ):
        return False
    # Reading from the start again may find that an older match earned a badge already held.
    Award.objects.bulk_create(
        awards,
        update_conflicts=True,
        unique_fields=["player", "slug"],
        update_fields=["match", "earned_at"],
    )
    return True
