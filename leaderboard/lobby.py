"""Whether a table's next match would be eligible, by the same rule that will judge it later."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording import listed, marked
from games.engine.refusal import Refusal
from games.models import Room
from games.table import door
from games.table.pace import ARRIVING_MS, pace_of
from games.table.state import Seat, Table
from games.table.view import Names
from games.timing import as_datetime, now_ms
from games.wording.names import names_at
from leaderboard import sources
from leaderboard.eligibility import PAIR_CAP, Pair, PairCap, Seats, pairs


class Verdict(NamedTuple):
    counts: bool
    message: str


class DealtMatch(NamedTuple):
    at: datetime
    seats: Seats


def verdict(table: Table) -> Verdict:
    seats, names = _next_dealt(table), names_at(table)
    if not table.kind.run_by_players:
        return Verdict(False, _("Matches at this table are never ranked."))
    if reason := _not_all_present(table, seats, names) or _over_the_cap(seats, names):
        return Verdict(False, reason)
    if len(seats) < table.rules.min_seats:
        return Verdict(
            False, _("The next match will be ranked if everyone who joins is signed in.")
        )
    if table.options.bluff:
        return Verdict(True, _("Ranked: the next match counts for the bluff leaderboard."))
    return Verdict(True, _("Ranked: the next match counts for the luck leaderboard."))


def _next_dealt(table: Table) -> Sequence[Seat]:
    """The page asks only when seats change, so this looks past the grace for loading a page."""
    try:
        return door.seated_for_start(table, now_ms() + ARRIVING_MS).seats
    except Refusal:
        return table.occupied


def _not_all_present(table: Table, seats: Sequence[Seat], names: Names) -> str | None:
    if any(seat.bot for seat in seats):
        return _("The next match will not be ranked: matches with bots are just for fun.")
    if any(seat.keeper for seat in seats):
        return _("The next match will not be ranked or earn badges: some players share a device.")
    if guests := [seat for seat in seats if not (seat.person and seat.person.account)]:
        return ngettext(
            "The next match will not be ranked: %(names)s is not signed in.",
            "The next match will not be ranked: %(names)s are not signed in.",
            len(guests),
        ) % {"names": _listed(guests, names)}
    if offline := [seat for seat in seats if not pace_of(table).is_present(seat)]:
        return ngettext(
            "The next match will not be ranked: %(names)s is offline.",
            "The next match will not be ranked: %(names)s are offline.",
            len(offline),
        ) % {"names": _listed(offline, names)}
    return None


def _over_the_cap(seats: Sequence[Seat], names: Names) -> str | None:
    players = [seat.player for seat in seats if seat.player is not None]
    if not (pair := _spent_pair(players)):
        return None
    return ngettext(
        "The next match will not be ranked: %(names)s have had their %(count)d ranked match "
        "together, until midnight UTC.",
        "The next match will not be ranked: %(names)s have had their %(count)d ranked matches "
        "together, until midnight UTC.",
        PAIR_CAP,
    ) % {
        "names": _listed([seat for seat in seats if seat.player in pair], names),
        "count": PAIR_CAP,
    }


def _listed(seats: Sequence[Seat], names: Names) -> str:
    return listed([marked(names[seat.id]) for seat in seats])


def _spent_pair(players: Collection[int]) -> Pair | None:
    cap = PairCap()
    for deal in sorted(_deals_that_matter(players), key=lambda deal: deal.at):
        cap.admit(deal.seats, deal.at)
    return cap.spent_pair(tuple(players))


def _deals_that_matter(players: Collection[int]) -> list[DealtMatch]:
    """Today's deals of these players, and of whoever's own cap could have voided one of those."""
    midnight = timezone.now().astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    circle = set(players)
    while True:
        deals = _deals_since(midnight, circle)
        shared = Counter(pair for deal in deals for pair in pairs(deal.seats))
        close_calls = (d for d in deals if any(shared[p] >= PAIR_CAP for p in pairs(d.seats)))
        involved = {player for deal in close_calls for player in deal.seats if player is not None}
        if involved <= circle:
            return deals
        circle |= involved


def _deals_since(start: datetime, players: Collection[int]) -> list[DealtMatch]:
    # Rooms are read before records, so that a match which ends between the two is not missed.
    deals = _under_way(players)
    matches = sources.candidates_of(players, finished_since=start)
    rows = list(matches.order_by("pk").values_list("pk", "public_id", "started_at"))
    seats = sources.seats_by_match(matches)
    deals |= {str(public_id): DealtMatch(at, seats[pk]) for pk, public_id, at in rows}
    return [deal for deal in deals.values() if deal.at >= start]


def _under_way(players: Collection[int]) -> dict[str, DealtMatch]:
    tables = (room.table for room in Room.objects.filter(players__in=players, closed_at=None))
    return {
        play.id: DealtMatch(
            as_datetime(play.started_at), tuple(seat.player for seat in table.seats)
        )
        for table in tables
        if (play := table.under_way) and play.all_accounts_present
    }
