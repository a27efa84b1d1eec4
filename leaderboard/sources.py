"""What the boards are computed from.

A player is a number here: an account's id, or the negated id of a deleted account's stand-in.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, F, Max, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Player
from games.models import Match, Participant
from leaderboard.eligibility import Seats
from leaderboard.models import FormerPlayer, FormerSeat
from leaderboard.rating import RECENT, Outcome

# Each fetch lets other threads run, and in the one-process site those serve moves and deadlines.
ROWS_PER_FETCH = 200


class Account(NamedTuple):
    player: int
    username: str
    private: bool


def candidates() -> QuerySet[Match]:
    """Matches that are eligible unless the pair cap says otherwise. They have their own index."""
    return Match.objects.filter(all_accounts_present=True)


def candidates_of(players: Collection[int], *, finished_since: datetime) -> QuerySet[Match]:
    present = Participant.objects.filter(player__in=players, finished_at__gte=finished_since)
    former = Participant.objects.filter(
        former_seat__holder__in=[-player for player in players], finished_at__gte=finished_since
    )
    return candidates().filter(pk__in=present.values("match").union(former.values("match")))


def seats_by_match(matches: QuerySet[Match]) -> dict[int, Seats]:
    who = Coalesce("player", -F("former_seat__holder"), output_field=BigIntegerField())
    rows = (
        Participant.objects.filter(match__in=matches)
        .order_by("match", "seat")
        .values_list("match", who)
    )
    seats: dict[int, Seats] = defaultdict(tuple)
    for match, player in rows.iterator(ROWS_PER_FETCH):
        seats[match] += (player,)
    return seats


def outcomes() -> Iterator[Outcome]:
    """Every candidate, in the order of their deals."""
    seats = seats_by_match(candidates())
    rows = (
        candidates()
        .order_by("started_at", "pk")
        .values_list("finished_at", "pk", "started_at", "bluff", "loser", "played_out_loser")
    )
    for row in rows.iterator(ROWS_PER_FETCH):
        # One that finished after the seats were read is left for the next recompute.
        if its_seats := seats.pop(row[1], None):
            yield Outcome(*row, its_seats)


def banned() -> frozenset[int]:
    present = Player.objects.filter(user__isnull=False, banned=True).values_list("pk", flat=True)
    former = FormerPlayer.objects.filter(banned=True).values_list("pk", flat=True)
    return frozenset([*present, *(-number for number in former)])


def accounts(*conditions: Q) -> list[Account]:
    players = Player.objects.filter(*conditions, user__isnull=False)
    rows = players.values_list("pk", "user__username", "private")
    return [Account(pk, str(name), private) for pk, name, private in rows.iterator(ROWS_PER_FETCH)]


def match_counts(now: datetime) -> tuple[int | None, ...]:
    """Figures that change when a candidate is added, or ages out of the recent boards."""
    figures = candidates().aggregate(
        total=Count("pk"),
        newest=Max("pk"),
        recent=Count("pk", filter=Q(finished_at__gte=now - RECENT)),
    )
    return tuple(figures.values())


def fingerprint(
    counts: tuple[int | None, ...], barred: Iterable[int], scored: Iterable[Account]
) -> str:
    return sha256(repr((counts, sorted(barred), sorted(scored))).encode()).hexdigest()


def keep_former_player(player: Player) -> None:
    """Before an account is deleted, note which seats of candidates were one and the same player."""
    seats = player.participations.filter(match__all_accounts_present=True)
    if held := list(seats.values_list("pk", flat=True)):
        holder = FormerPlayer.objects.create(banned=player.banned)
        FormerSeat.objects.bulk_create(FormerSeat(participant_id=pk, holder=holder) for pk in held)
