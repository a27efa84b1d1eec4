"""Keeps each account's statistics equal to its records.

A player's matches are only ever added to. So statistics are current exactly when they have counted
as many as the player has, in whatever order those were committed, and anyone may bring them up to
date: a task, beat or the page that is about to show them.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Player
from games.history.facts import facts_of
from games.history.summary import FORMAT, Summary
from games.models import Match, Participant, Rivalry, Statistics

logger = logging.getLogger(__name__)
LONGEST_CATCH_UP_SECONDS = 10
_BATCH = 500


def summary_of(player_id: int) -> Summary:
    """The sum of every match that the account has finished so far."""
    while True:
        stored = Statistics.objects.filter(player=player_id).first()
        if stored and stored.summary["format"] != FORMAT:
            stored.delete()
            continue
        seats = Participant.objects.filter(player=player_id)
        newer = seats.filter(finished_at__gt=stored.counted_until) if stored else seats
        uncounted = list(newer.order_by("finished_at", "match"))
        if stored and stored.played + len(uncounted) != seats.count():
            # An older match has arrived, by a merge or a slow commit, and streaks go by order.
            Statistics.objects.filter(pk=stored.pk, played=stored.played).delete()
            continue
        summary = msgspec.convert(stored.summary, Summary, str_keys=True) if stored else Summary()
        if not uncounted:
            return summary
        # Counted outside any transaction, so that no move waits for it.
        rivalries = _count(player_id, uncounted, summary)
        if _save(player_id, stored, summary, rivalries):
            return summary


def catch_up() -> None:
    """Make good what lost tasks have left undone. A long backlog takes several calls."""
    # A guest who merged while a match with them was being counted leaves a rivalry with nobody.
    stranded = Rivalry.objects.filter(~Exists(Player.objects.filter(pk=OuterRef("opponent"))))
    Statistics.objects.filter(pk__in=stranded.values("statistics")).delete()

    stop_at = time.monotonic() + LONGEST_CATCH_UP_SECONDS
    for player_id in _accounts_behind():
        try:
            summary_of(player_id)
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
    Statistics.objects.only("pk").delete()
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
    return list(behind.values_list("pk", flat=True))


def _count(player_id: int, seats: Sequence[Participant], summary: Summary) -> dict[int, Rivalry]:
    """Add the matches of these seats to `summary`, and return what they add to each rivalry."""
    rivalries: dict[int, Rivalry] = defaultdict(Rivalry)
    for mine, match, table in _with_matches(seats):
        bots = {other.seat: other.bot for other in table if other.bot}
        summary.add(facts_of(match.record), mine.seat, match.rules, match.finished_at, bots)
        for other in table:
            if other.player_id is not None and other.player_id != player_id:
                rivalry = rivalries[other.player_id]
                rivalry.matches += 1
                rivalry.lost += mine.lost
                rivalry.opponent_lost += other.lost
                rivalry.met_by_name |= not match.among_strangers
    return rivalries


def _with_matches(
    seats: Sequence[Participant],
) -> Iterator[tuple[Participant, Match, list[Participant]]]:
    """Each seat with its match and all of that match's seats, a batch in memory at a time."""
    for start in range(0, len(seats), _BATCH):
        batch = seats[start : start + _BATCH]
        matches = Match.objects.in_bulk([seat.match_id for seat in batch])
        tables = defaultdict(list)
        for other in Participant.objects.filter(match__in=list(matches)):
            tables[other.match_id].append(other)
        for seat in batch:
            yield seat, matches[seat.match_id], tables[seat.match_id]


def _save(
    player_id: int, stored: Statistics | None, summary: Summary, rivalries: dict[int, Rivalry]
) -> bool:
    """Store a count, unless someone else has changed the statistics since `stored` was read."""
    fields = {
        "played": summary.all.score.played,
        "counted_until": summary.all.points[-1].at,
        "summary": msgspec.to_builtins(summary, str_keys=True),
    }
    try:
        with transaction.atomic():
            if stored is None:
                stored = Statistics.objects.create(player_id=player_id, **fields)
            elif not Statistics.objects.filter(pk=stored.pk, played=stored.played).update(**fields):
                return False
            _add_rivalries(stored, rivalries)
    except IntegrityError:
        return False
    return True


def _add_rivalries(statistics: Statistics, rivalries: dict[int, Rivalry]) -> None:
    for earlier in statistics.rivalries.filter(opponent__in=list(rivalries)):
        rivalry = rivalries[earlier.opponent_id]
        rivalry.matches += earlier.matches
        rivalry.lost += earlier.lost
        rivalry.opponent_lost += earlier.opponent_lost
        rivalry.met_by_name |= earlier.met_by_name
    for opponent_id, rivalry in rivalries.items():
        rivalry.statistics, rivalry.opponent_id = statistics, opponent_id
    Rivalry.objects.bulk_create(
        rivalries.values(),
        update_conflicts=True,
        unique_fields=["statistics", "opponent"],
        update_fields=["matches", "lost", "opponent_lost", "met_by_name"],
    )
