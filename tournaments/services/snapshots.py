"""A tournament as it stands: its rows, and what the records say of its matches."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from more_itertools import one

from accounts.locks import players_fixed
from accounts.made_up_names import symbol_of
from accounts.name_filter import is_fit
from core.prepared import prepared
from games.history.facts import places_of
from games.models import Match
from games.services import news
from tournaments.models import Claim, Entrant, Heat, HeatSeat, Tournament
from tournaments.rules import final, scoring, series
from tournaments.rules.scoring import EntrantStanding, Result
from tournaments.rules.series import SeriesRow, Total

SNAPSHOTS_REMEMBERED = 64
# When a round begins everyone asks at once, and only the first should have to read it all.
_reading = threading.Lock()
_ENTRY_COLUMNS = (
    *("pk", "player", "name", "alias", "lot", "removed", "given_up", "superseded", "withdrawn"),
    *("former_player", "carried", "player__banned", "player__avatar", "player__user"),
    *("earlier_points", "earlier_titles", "earlier_tournaments"),
)


class Entry(NamedTuple):
    id: int
    player: int | None
    name: str
    """What they go by: what they typed if it may be shown, or else their made-up name's key."""
    typed: str
    alias: str
    lot: int
    removed: bool
    given_up: bool
    superseded: bool
    withdrawn: bool
    former_player: int | None
    carried: bool
    banned: bool | None
    animal: str | None
    user: int | None
    earlier: Total
    """What they bring from the series' earlier tournaments."""

    @property
    def put_out(self) -> bool:
        return self.removed or bool(self.banned)

    @property
    def held(self) -> bool:
        """It is someone's entry, though they may have withdrawn."""
        return self.player is not None and not (self.put_out or self.superseded)

    @property
    def eligible(self) -> bool:
        return self.held and not self.withdrawn

    @property
    def avatar(self) -> str:
        return symbol_of(self.animal or "mouse")


class EntryClaim(NamedTuple):
    id: int
    entrant: int
    player: int
    refused: bool


class HeatSnapshot(NamedTuple):
    """A heat, with who is in it and how it ended."""

    id: int
    stage: int
    number: int
    room: str
    match: UUID | None
    void: bool
    seated: tuple[int, ...]
    sat_out: tuple[int, ...]
    result: Result | None
    bye: bool

    @property
    def points(self) -> dict[int, int]:
        """By entrant, once it is over. Those of the final are never counted."""
        if self.result:
            return self.result.points
        return dict.fromkeys(self.seated, scoring.BYE_POINTS) if self.bye else {}

    @property
    def over(self) -> bool:
        return self.void or self.result is not None


@dataclass(frozen=True, eq=False)
class TournamentSnapshot:
    """Threads share it, so nothing in it may be changed."""

    tournament: Tournament
    entries: dict[int, Entry]
    """By id, in order of arrival."""
    heats: tuple[HeatSnapshot, ...]
    stored_claims: tuple[EntryClaim, ...]

    @property
    def sequel(self) -> str | None:
        return self.tournament.sequel.code if self.tournament.sequel else None

    @cached_property
    def eligible(self) -> list[int]:
        return [each.id for each in self.entries.values() if each.eligible]

    @cached_property
    def this_stage(self) -> list[HeatSnapshot]:
        return [each for each in self.heats if each.stage == self.tournament.stage]

    @cached_property
    def unfinished(self) -> list[HeatSnapshot]:
        return [each for each in self.this_stage if not each.over]

    @cached_property
    def standings(self) -> list[EntrantStanding]:
        """Without anyone who was put out, or who went before they had played."""
        lots = {each.id: each.lot for each in self.entries.values()}
        byes = [entrant for each in self.heats if each.bye for entrant in each.seated]
        return [
            each
            for each in scoring.standings(lots, self.results(in_final=False), byes)
            if (entry := self.entries[each.entrant]).eligible or (each.played and not entry.put_out)
        ]

    @cached_property
    def in_line(self) -> list[int]:
        """Those who could reach the final, best first."""
        played = [each.entrant for each in self.standings if each.played]
        return [each for each in played if self.entries[each].eligible]

    @cached_property
    def still_in(self) -> list[int]:
        """Once the final has begun, those who are left in it. Best first."""
        (latest,) = self.this_stage
        survivors = set(final.survivors(latest.seated, latest.result)).intersection(self.eligible)
        left = [each.entrant for each in self.standings if each.entrant in survivors]
        return left or final.unbeaten_by(self.eligible, self.results(in_final=True))

    @cached_property
    def finishing_order(self) -> list[int]:
        """Once there is a champion, the finalists by how long they lasted."""
        champion, results = self.tournament.champion_id, self.results(in_final=True)
        listed = [each.entrant for each in self.standings]
        order = final.finishing_order(champion, results, listed) if champion else []
        return [each for each in order if each in listed]

    @cached_property
    def placed(self) -> list[tuple[int, EntrantStanding]]:
        """The standings, each with its place. Once there is a champion, the finalists lead."""
        by_entrant = {each.entrant: each for each in self.standings}
        finalists = [by_entrant.pop(each) for each in self.finishing_order]
        rest = scoring.with_places(by_entrant.values(), first=len(finalists) + 1)
        return [*enumerate(finalists, start=1), *rest]

    @cached_property
    def ever_seated(self) -> set[int]:
        return {entrant for each in self.heats for entrant in each.seated + each.sat_out}

    @cached_property
    def yet_to_come(self) -> set[int]:
        """Those carried over from the tournament before who have not been given a table."""
        return {each.id for each in self.entries.values() if each.carried} - self.ever_seated

    @cached_property
    def stayed_away(self) -> set[int]:
        return self.yet_to_come if self.tournament.phase == "finished" else set()

    @cached_property
    def totals(self) -> dict[int, Total]:
        """The series up to now, by each player's entry. Any that it superseded is added to it."""
        totals: defaultdict[int, Total] = defaultdict(Total)
        standings = {each.entrant: each for each in self.standings if each.played}
        for entry in self.entries.values():
            if own := self.entry_of(entry.player):
                totals[own.id] = totals[own.id].plus(entry.earlier)
                if standing := standings.get(entry.id):
                    champion = entry.id == self.tournament.champion_id
                    totals[own.id] = totals[own.id].plus(Total(standing.points, champion, 1))
        most = self.tournament.number
        return {k: it._replace(tournaments=min(it.tournaments, most)) for k, it in totals.items()}

    @cached_property
    def series_table(self) -> list[SeriesRow]:
        """Empty for a series' first tournament, whose standings say the same."""
        if self.tournament.number == 1:
            return []
        return series.table({k: it for k, it in self.totals.items() if self.entries[k].held})

    @cached_property
    def claims(self) -> list[EntryClaim]:
        """Oldest first, without any that a sign-in, a removal or the end has overtaken."""
        if self.tournament.phase == "finished":
            return []
        return [
            each
            for each in self.stored_claims
            if (entry := self.entries[each.entrant]).held
            and entry.user is None
            and not self.entry_of(each.player)
        ]

    @cached_property
    def waiting_claims(self) -> list[EntryClaim]:
        return [each for each in self.claims if not each.refused]

    @cached_property
    def _by_player(self) -> dict[int | None, Entry]:
        return {it.player: it for it in self.entries.values() if it.player and not it.superseded}

    @cached_property
    def _scored(self) -> dict[tuple[int, int], int]:
        return {(who, it.stage): n for it in self.heats for who, n in it.points.items()}

    def results(self, *, in_final: bool) -> list[Result]:
        rounds = self.tournament.rounds
        return [it.result for it in self.heats if it.result and (it.stage > rounds) == in_final]

    def points_by_round(self, entrant: int) -> list[int | None]:
        """None for a round in which they scored nothing, not even 0."""
        return [self._scored.get((entrant, number + 1)) for number in range(self.tournament.rounds)]

    def entry_of(self, player: int | None) -> Entry | None:
        return self._by_player.get(player)

    def claim_of(self, player: int | None) -> EntryClaim | None:
        return next((each for each in self.claims if each.player == player), None)

    def entry_taken_from(self, player: int | None) -> Entry | None:
        """The one that they had, until someone else's claim to it was approved."""
        if player is None or self.entry_of(player):
            return None
        return next((it for it in self.entries.values() if it.former_player == player), None)

    def table_of(self, entry: Entry | None) -> HeatSnapshot | None:
        """Where they should now be."""
        if not (entry and entry.eligible):
            return None
        return next((each for each in self.unfinished if entry.id in each.seated), None)


def current(code: str) -> TournamentSnapshot:
    """One query, unless it has changed. Raises Tournament.DoesNotExist."""
    version = one(_version(code), Tournament.DoesNotExist)
    with _reading:
        return _read(*version)


def latest_in_series(snapshot: TournamentSnapshot) -> TournamentSnapshot:
    if not snapshot.sequel:
        return snapshot
    held = Tournament.objects.filter(series=snapshot.tournament.series)
    return current(held.values_list("code", flat=True).latest("number"))


@contextmanager
def changing(code: str) -> Iterator[TournamentSnapshot]:
    """A transaction that has the tournament to itself. The snapshot does not follow its changes."""
    with players_fixed():
        stored = Tournament.objects.filter(code=code)
        list(stored.select_for_update(no_key=True).values("pk"))
        yield (snapshot := current(code))
        stored.update(revision=F("revision") + 1)
        announce(snapshot.tournament.occasion)


def announce(*occasions: str) -> None:
    """Tell these tournaments' sockets, in every process, once the change has committed."""
    news.announce(*[news.News(each, (news.EVERY_NODE,)) for each in occasions])


def update(snapshot: TournamentSnapshot, **fields: object) -> None:
    """Call it in `changing`."""
    Tournament.objects.filter(pk=snapshot.tournament.pk).update(**fields)


@lru_cache(SNAPSHOTS_REMEMBERED)
def _read(occasion: str, revision: int, matches: int | None) -> TournamentSnapshot:
    """Each query finds all that those before it refer to, whatever is committed meanwhile."""
    tournament = one(_tournament(occasion), Tournament.DoesNotExist)
    records = dict(_records(occasion))
    heats = _heats(tournament.pk)
    claims = [EntryClaim(*row) for row in _claims(tournament.pk)]
    heat_seats = defaultdict(list)
    for heat_id, sat_out, entrant in _heat_seats(tournament.pk):
        heat_seats[heat_id, sat_out].append(entrant)

    def snapshot_of(heat: Heat) -> HeatSnapshot:
        seated, sat_out = tuple(heat_seats[heat.pk, False]), tuple(heat_seats[heat.pk, True])
        record = records.get(heat.match) if heat.match else None
        places = places_of(record) if record else ()
        result = Result(seated, places) if places else None
        # A damaged record has no places, and must hold nobody up.
        void = result is None and (heat.void or record is not None)
        where = heat.pk, heat.stage, heat.number, heat.room
        return HeatSnapshot(*where, heat.match, void, seated, sat_out, result, heat.bye)

    def entry(pk: int, player: int | None, typed: str, alias: str, *rest: Any) -> Entry:
        shown = typed and not tournament.made_up_names and is_fit(typed)
        *facts, points, titles, tournaments = rest
        earlier = Total(points, titles, tournaments)
        return Entry._make((pk, player, typed if shown else alias, typed, alias, *facts, earlier))

    entries = {row[0]: entry(*row) for row in _entries(tournament.pk)}
    # An entry that was withdrawn meanwhile may have been deleted, with its claim.
    claims = [each for each in claims if each.entrant in entries]
    return TournamentSnapshot(tournament, entries, tuple(map(snapshot_of, heats)), tuple(claims))


@prepared
def _version(code: str) -> QuerySet[Tournament, Any]:
    matches = Match.objects.filter(occasion=OuterRef("occasion")).values("occasion")
    played = Subquery(matches.annotate(count=Count("*")).values("count"))
    return Tournament.objects.filter(code=code).values_list("occasion", "revision", played)


@prepared
def _tournament(occasion: str) -> QuerySet[Tournament]:
    return Tournament.objects.select_related("sequel").filter(occasion=occasion)


@prepared
def _records(occasion: str) -> QuerySet[Match, tuple[UUID, Any]]:
    return Match.objects.filter(occasion=occasion).values_list("public_id", "record")


@prepared
def _heats(tournament: int) -> QuerySet[Heat]:
    return Heat.objects.filter(tournament=tournament).order_by("stage", "number")


@prepared
def _claims(tournament: int) -> QuerySet[Claim, Any]:
    asked = Claim.objects.filter(entrant__tournament=tournament).order_by("pk")
    return asked.values_list(*EntryClaim._fields)


@prepared
def _heat_seats(tournament: int) -> QuerySet[HeatSeat, Any]:
    in_order = HeatSeat.objects.filter(heat__tournament=tournament).order_by("pk")
    return in_order.values_list("heat", "sat_out", "entrant")


@prepared
def _entries(tournament: int) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(tournament=tournament).order_by("pk").values_list(*_ENTRY_COLUMNS)
