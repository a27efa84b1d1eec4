"""Finished-match records, each written with its match's last move."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from accounts import made_up_names
from accounts.models import Player
from core.prepared import prepared
from games.engine.record import record
from games.history.facts import places_of
from games.models import Match, Participant
from games.table.state import NOBODY, Bot, Person, Seat, Table
from games.timing import as_datetime
from games.wording.names import names_of


def person_of(player: Player) -> Person:
    return Person(
        player=player.pk,
        name=player.user.username if player.user else player.name,
        alias=player.alias,
        avatar=player.avatar_symbol,
        account=not player.is_guest,
        namesake=player.shares_username,
        badge=player.worn_badge,
    )


def write(table: Table) -> Match:
    """Store the match that `table` has just finished."""
    match, participants = rows(table)
    match.save()
    seated = [each.player_id for each in participants if each.player_id]
    calendars = {player.pk: player for player in _with_calendars(seated)}
    for each in participants:
        if each.player_id and (player := calendars.get(each.player_id)):
            each.local_date = player.date_at(match.finished_at)
    Participant.objects.bulk_create(participants)
    return match


@prepared
def _with_calendars(players: list[int]) -> QuerySet[Player]:
    return Player.objects.only("time_zone").filter(pk__in=players)


def rows(table: Table) -> tuple[Match, list[Participant]]:
    play = table.play
    if play is None or play.match.result is None or play.finished_at is None:
        raise ValueError("This table has no finished match.")
    result = play.match.result
    match = Match(
        public_id=play.id,
        record=record(play.match),
        rules=play.match.rules_id,
        bluff=play.match.bluff,
        seat_count=len(table.seats),
        with_bots=any(seat.bot for seat in table.seats),
        among_strangers=table.kind.masked,
        all_accounts_present=play.all_accounts_present,
        shared_device=play.shared_device,
        occasion=table.kind.occasion,
        loser=result.loser,
        played_out_loser=result.played_out_loser,
        started_at=as_datetime(play.started_at),
        finished_at=as_datetime(play.finished_at),
    )
    return match, [
        Participant(
            match=match,
            seat=number,
            player_id=seat.player,
            bot=seat.bot.slug if seat.bot else "",
            keeper_id=seat.keeper,
            local_name=seat.person.name if seat.person and seat.keeper else "",
            local_alias=seat.person.alias if seat.person and seat.keeper else "",
            entered_as=seat.person.entered_as if seat.person else "",
            lost=number == result.loser,
            finished_at=match.finished_at,
            local_date=match.finished_at.date(),
        )
        for number, seat in enumerate(table.seats)
    ]


def with_participants(
    match_ids: list[int], *, named: bool = False
) -> dict[int, tuple[Match, list[Participant]]]:
    """Each of these matches by its id, with all who sat in it. `named` loads their players too."""
    # Not prefetched onto the matches. That makes cycles, which would keep every record in memory
    # until a collection, and the collection would hold up every table.
    tables = defaultdict(list)
    for each in _participants(match_ids, named=named):
        tables[each.match_id].append(each)
    return {match.pk: (match, tables[match.pk]) for match in _matches(match_ids)}


@prepared
def _matches(match_ids: list[int]) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=match_ids)


@prepared
def _participants(match_ids: list[int], *, named: bool) -> QuerySet[Participant]:
    seated = Participant.objects.filter(match__in=match_ids)
    return seated.select_related("player__user") if named else seated


def seats_of(participants: Iterable[Participant]) -> list[Seat]:
    """A match's seats in order, with the people as they are today. Prefetch `player__user`."""
    return [_seat(each) for each in sorted(participants, key=lambda each: each.seat)]


def names_in(match: Match, participants: Iterable[Participant]) -> tuple[str, ...]:
    """What a table would call each of the match's seats today."""
    return names_of(seats_of(participants), masked=match.among_strangers)


def public_record(
    match: Match, participants: Iterable[Participant] | None = None
) -> dict[str, Any]:
    """For many matches, pass each its own `participants`."""
    if participants is None:
        participants = match.participants.select_related("player__user")
    in_order = sorted(participants, key=lambda each: each.seat)
    seats = zip(names_in(match, in_order), in_order, strict=True)
    public = {
        "format": match.record["format"],
        "id": str(match.public_id),
        "started_at": match.started_at.isoformat(),
        "finished_at": match.finished_at.isoformat(),
        "seats": [{"name": name, "bot": bool(each.bot)} for name, each in seats],
        **match.record,
    }
    if places := places_of(match.record):
        public["result"] = {**public["result"], "places": list(places)}
    return public


def hand_over(guest: Player, player: Player) -> None:
    """Move a guest's matches to an account. One that both sat in stays the account's, once."""
    shared = player.participations.values("match")
    guest.participations.exclude(match__in=shared).update(player=player)
    guest.locals.update(keeper=player)


def forget_names_typed_by(player: Player) -> None:
    player.participations.exclude(entered_as="").update(entered_as="")
    player.locals.update(keeper=None, local_name="", local_alias="")


def _seat(participant: Participant) -> Seat:
    if participant.bot:
        return Seat(str(participant.seat), bot=Bot(participant.bot))
    return Seat(str(participant.seat), person=_person(participant))


def _person(participant: Participant) -> Person:
    if participant.keeper_id is None:
        player = participant.player
        return person_of(player).but(entered_as=participant.entered_as) if player else NOBODY
    name, alias = participant.local_name, participant.local_alias
    avatar = made_up_names.avatar_of(alias)
    return Person(None, name, alias, avatar, account=False, keeper=participant.keeper_id)
