"""All that a tournament does to its tables. Call these in `snapshots.changing`."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter

from django.utils import timezone

from accounts.models import Player
from games.engine.refusal import Refusal
from games.models import Room
from games.services import managed, rooms
from games.services.records import person_of
from games.table import clock, flow, play, seating
from games.table.events import ActionResult
from games.table.kinds import Directed, Hold
from games.table.state import Moment, Seat, Table
from games.timing import now_ms
from tournaments.models import Entrant, Heat, HeatSeat
from tournaments.rules import final
from tournaments.services import snapshots
from tournaments.services.snapshots import HeatSnapshot, TournamentSnapshot


def seat_id(entrant: int) -> str:
    return f"entrant-{entrant}"


def tables_at(heats: Iterable[HeatSnapshot]) -> dict[str, Table]:
    """By code, without those that have been closed. This one needs no transaction."""
    found = Room.objects.filter(code__in=[each.room for each in heats], closed_at=None)
    return {room.code: room.table for room in found.only("state")}


def lay(snapshot: TournamentSnapshot, stage: int, tables: Sequence[Sequence[int]]) -> None:
    tournament = snapshot.tournament
    seats = _seats_for(snapshot, [entrant for table in tables for entrant in table])
    empty = Table(tournament.options, Directed(tournament.occasion))
    codes = managed.lay([empty.but(seats=tuple(map(seats.__getitem__, it))) for it in tables])
    heats = Heat.objects.bulk_create(
        Heat(tournament=tournament, stage=stage, number=number, room=code)
        for number, code in enumerate(codes, start=1)
    )
    HeatSeat.objects.bulk_create(
        HeatSeat(heat=heat, entrant_id=entrant)
        for heat, table in zip(heats, tables, strict=True)
        for entrant in table
    )


def deal(snapshot: TournamentSnapshot, heat: HeatSnapshot, table: Table, present: set[int]) -> None:
    """Whoever is neither at the table nor `present` sits it out, or in the final gives way."""

    def is_there(entrant: int) -> bool:
        seat = table.seat(seat_id(entrant))
        return bool(
            seat and snapshot.entries[entrant].eligible and (seat.sockets or entrant in present)
        )

    there = list(filter(is_there, heat.seated))
    HeatSeat.objects.filter(heat=heat.id).exclude(entrant__in=there).update(sat_out=True)
    Entrant.objects.filter(pk__in=there, given_up=True).update(given_up=False)
    staying = set(map(seat_id, there))
    if substitutes := _substitutes(snapshot, heat, present, len(there)):
        HeatSeat.objects.bulk_create(HeatSeat(heat_id=heat.id, entrant_id=it) for it in substitutes)
        coming = tuple(map(_seats_for(snapshot, substitutes).__getitem__, substitutes))
        managed.change(heat.room, lambda it, _: it.but(seats=_kept(it, staying) + coming))
        snapshots.update(snapshot, since=timezone.now())
    elif len(there) < table.rules.min_seats:
        abandon([heat])
        if there and snapshot.tournament.phase == "rounds":
            Heat.objects.filter(pk=heat.id).update(bye=True)
    else:
        dealt = managed.change(heat.room, lambda it, moment: _deal(it, staying, moment)).table
        Heat.objects.filter(pk=heat.id).update(match=dealt.play and dealt.play.id)


def abandon(heats: Sequence[HeatSnapshot]) -> None:
    Heat.objects.filter(pk__in=[each.id for each in heats]).update(void=True)
    for each in in_lock_order(heats):
        rooms.close(each.room)


def play_out(heats: Iterable[HeatSnapshot]) -> None:
    change_each(heats, play.play_out)


def hold(snapshot: TournamentSnapshot, reason: Hold | None) -> None:
    """Stop the clocks, or with no reason start them. A stopped one is stopped afresh."""

    def held(table: Table, moment: Moment) -> Table:
        table = table.but(kind=Directed(table.kind.occasion, hold=reason))
        if (play := table.under_way) and play.clock.paused_at is not None:
            table = clock.resume(table, play, moment.now)
        play = table.under_way
        return clock.pause(table, play, moment.now) if play and reason else table

    change_each(snapshot.unfinished, held)


def clock_will_restart(table: Table) -> bool:
    """A table ends its own pause after ten minutes, so a longer wait has to renew it."""
    if (play := table.under_way) is None:
        return False
    return now_ms() - (play.clock.paused_at or 0) > clock.LONGEST_PAUSE_MS / 2


def unseat(room: str, entrant: int) -> None:
    """The clock plays any cards that they hold."""

    def vacated(table: Table, moment: Moment) -> Table:
        seat = table.seat(seat_id(entrant))
        return seating.vacate(table, seat) if seat and table.phase != "finished" else table

    with suppress(Refusal):
        managed.change(room, vacated)


def hand_over_seat(heat: HeatSnapshot, entrant: int, player: Player) -> None:
    """With its cards. A match that has ended stays with whoever played it."""

    def handed_over(table: Table, moment: Moment) -> Table:
        seat = table.seat(seat_id(entrant))
        if not (seat and seat.person) or seat.left or table.phase == "finished":
            return table
        person = person_of(player).but(entered_as=seat.person.entered_as)
        return table.with_seat(seat.but(person=person))

    change_each([heat], handed_over)


def change_each(heats: Iterable[HeatSnapshot], action: flow.Action) -> None:
    """A table that has closed, or is already as it should be, refuses and is passed over."""
    for each in in_lock_order(heats):
        with suppress(Refusal):
            managed.change(each.room, action)


def in_lock_order(heats: Iterable[HeatSnapshot]) -> list[HeatSnapshot]:
    """Everyone locks rooms by their codes, so that no two can deadlock."""
    return sorted(heats, key=attrgetter("room"))


def _seats_for(snapshot: TournamentSnapshot, entrants: Sequence[int]) -> dict[int, Seat]:
    losers = {each.result.loser for each in snapshot.this_stage if each.result}
    return {
        each.pk: Seat(
            seat_id(each.pk),
            person=person_of(each.player).but(entered_as=snapshot.entries[each.pk].name),
            offline_since=now_ms(),
            bonnet=each.pk in losers,
        )
        for each in Entrant.objects.filter(pk__in=entrants).select_related("player__user")
        if each.player
    }


def _substitutes(
    snapshot: TournamentSnapshot, heat: HeatSnapshot, present: set[int], there: int
) -> list[int]:
    """Nobody joins a final once it has been played in, and nobody is called to it twice."""
    if heat.stage != snapshot.tournament.rounds + 1:
        return []
    able = present.difference(heat.seated, heat.sat_out)
    return final.next_in_line(snapshot.in_line, able, final.FINALISTS - there)


def _kept(table: Table, staying: Container[str]) -> tuple[Seat, ...]:
    return tuple(seat for seat in table.seats if seat.id in staying)


def _deal(table: Table, staying: Container[str], moment: Moment) -> ActionResult:
    # The table has already waited for anyone who is still on their way.
    seats = tuple(seat.but(away=not seat.connected) for seat in _kept(table, staying))
    return play.deal(table.but(seats=seats), moment)
