"""Keeps each account's statistics equal to its records.

A player's matches are only ever added to. So statistics are current exactly when they have counted
as many as the player has, in whatever order those were committed, and anyone may bring them up to
date, a batch at a time: a task, beat or the page that is about to show them.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.db import IntegrityError
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.locks import players_fixed
from accounts.models import Player
from core.priority import yield_to_urgent_work
from games.history.facts import facts_of
from games.history.summary import FORMAT, Summary, companies_of
from games.models import Participant, Rivalry, Statistics
from games.services import records

logger = logging.getLogger(__name__)
LONGEST_CATCH_UP_SECONDS = 10
MATCHES_PER_BATCH = 100

Rivalries = dict[tuple[int, str], Rivalry]
"""By opponent and company."""


class Tally(NamedTuple):
    """How far the counting of an account's matches, oldest first, has got."""

    summary: Summary
    finished: int
    """How many there are to count in all."""

    @property
    def counted(self) -> int:
        return self.summary.all.score.played

    @property
    def settled(self) -> bool:
        return self.counted >= self.finished


def count_a_batch(player_id: int) -> Tally:
    """Count the next batch of matches, if any are waiting. This is all that a page may wait for."""
    stored, tally = _read(player_id)
    if not tally.settled and (batch := _next_batch(player_id, stored)):
        # Counted outside any transaction, so that no move waits for it.
        rivalries = _count(player_id, batch, tally.summary)
        if not _save(player_id, stored, tally.summary, rivalries):
            _, tally = _read(player_id)
    return tally


def summary_of(player_id: int) -> Summary:
    """The sum of every match that the account has finished so far, however long that takes."""
    while not (tally := count_a_batch(player_id)).settled:
        yield_to_urgent_work()
    return tally.summary


def catch_up() -> None:
    """Make good what lost tasks have left undone. A long backlog takes several calls."""
    # A guest who merged while a match with them was being counted leaves a rivalry with nobody.
    stranded = Rivalry.objects.filter(~Exists(Player.objects.filter(pk=OuterRef("opponent"))))
    _discard(Statistics.objects.filter(pk__in=stranded.values("statistics")))

    stop_at = time.monotonic() + LONGEST_CATCH_UP_SECONDS
    for player_id in _accounts_behind():
        try:
            while time.monotonic() < stop_at and not count_a_batch(player_id).settled:
                yield_to_urgent_work()
        except (KeyError, TypeError, ValueError):
            logger.exception("Player %s has a match whose record cannot be read.", player_id)
        if time.monotonic() >= stop_at:
            return


def forget_rivals_of(guest: Player) -> list[int]:
    """Drop the statistics that know `guest`, who is becoming someone else. Returns whose."""
    knowing = Statistics.objects.filter(rivalries__opponent=guest)
    players = list(knowing.values_list("player", flat=True))
    knowing.delete()
    return players


def rebuild() -> int:
    """Delete all statistics, count them again and return how many accounts have some."""
    _discard(Statistics.objects.all())
    for player_id in _accounts_behind():
        summary_of(player_id)
    return Statistics.objects.count()


def _accounts_behind() -> list[int]:
    seats = Participant.objects.filter(player=OuterRef("pk")).values("player")
    behind = (
        Player.objects.exclude(user=None)
        .alias(finished=Subquery(seats.annotate(count=Count("*")).values("count")))
        .filter(finished__gt=Coalesce(F("statistics__played"), 0))
    )
    return list(behind.order_by("-last_seen_on", "pk").values_list("pk", flat=True))


def _read(player_id: int) -> tuple[Statistics | None, Tally]:
    """The stored statistics, unless they cannot be added to, in which case they are deleted."""
    stored = Statistics.objects.filter(player=player_id).first()
    seats = Participant.objects.filter(player=player_id)
    if stored and (
        stored.summary["format"] != FORMAT
        # An older match has arrived, by a merge or a slow commit, and streaks go by order.
        or stored.played != seats.filter(finished_at__lte=stored.counted_until).count()
    ):
        _discard(Statistics.objects.filter(pk=stored.pk, played=stored.played))
        stored = None
    summary = msgspec.convert(stored.summary, Summary, str_keys=True) if stored else Summary()
    return stored, Tally(summary, seats.count())


def _discard(statistics: QuerySet[Statistics]) -> None:
    """Locked first, or a count that is being saved could leave a rivalry pointing at nothing."""
    if statistics.exists():
        with players_fixed():
            list(statistics.select_for_update().order_by("pk").values_list("pk"))
            statistics.only("pk").delete()


def _next_batch(player_id: int, stored: Statistics | None) -> list[Participant]:
    seats = Participant.objects.filter(player=player_id).order_by("finished_at", "match")
    if stored:
        seats = seats.filter(finished_at__gt=stored.counted_until)
    # A moment marks how far the count has got, so matches that ended together stay together.
    moments = list(seats.values_list("finished_at", flat=True)[:MATCHES_PER_BATCH])
    return list(seats.filter(finished_at__lte=moments[-1])) if moments else []


def _count(player_id: int, seats: Sequence[Participant], summary: Summary) -> Rivalries:
    """Add the matches of these seats to `summary`, and return what they add to each rivalry."""
    rivalries: Rivalries = defaultdict(Rivalry)
    found = records.with_participants([seat.match_id for seat in seats])
    for mine in seats:
        match, table = found[mine.match_id]
        bots = {other.seat: other.bot for other in table if other.bot}
        summary.add(facts_of(match.record), mine.seat, match.rules, match.finished_at, bots)
        for other in table:
            if other.player_id is not None and other.player_id != player_id:
                for company in companies_of(with_bots=bool(bots)):
                    rivalry = rivalries[other.player_id, company]
                    rivalry.matches += 1
                    rivalry.lost += mine.lost
                    rivalry.opponent_lost += other.lost
                    rivalry.met_by_name |= not match.among_strangers
    return rivalries


def _save(
    player_id: int, stored: Statistics | None, summary: Summary, rivalries: Rivalries
) -> bool:
    """Store a count, unless someone else has changed the statistics since `stored` was read."""
    fields = {
        "played": summary.all.score.played,
        "counted_until": summary.all.points[-1].at,
        "summary": msgspec.to_builtins(summary, str_keys=True),
    }
    try:
        with players_fixed():
            if stored is None:
                stored = Statistics.objects.create(player_id=player_id, **fields)
            elif not Statistics.objects.filter(pk=stored.pk, played=stored.played).update(**fields):
                return False
            _add_rivalries(stored, rivalries)
    except IntegrityError:
        return False
    return True


def _add_rivalries(statistics: Statistics, rivalries: Rivalries) -> None:
    for earlier in statistics.rivalries.filter(opponent__in={each for each, _ in rivalries}):
        if rivalry := rivalries.get((earlier.opponent_id, earlier.company)):
            rivalry.matches += earlier.matches
            rivalry.lost += earlier.lost
            rivalry.opponent_lost += earlier.opponent_lost
            rivalry.met_by_name |= earlier.met_by_name
    for (opponent_id, company), rivalry in rivalries.items():
        rivalry.statistics, rivalry.opponent_id, rivalry.company = statistics, opponent_id, company
    Rivalry.objects.bulk_create(
        rivalries.values(),
        update_conflicts=True,
        unique_fields=["statistics", "opponent", "company"],
        update_fields=["matches", "lost", "opponent_lost", "met_by_name"],
    )
