"""What a tournament's pages draw themselves from. Of cards it has only how many each seat holds."""

from collections import Counter
from functools import cached_property
from typing import Any

from games.engine.view import view
from games.table.state import Table
from games.wording.names import spelled_out
from tournaments.rules import final
from tournaments.services import director, heats
from tournaments.services.snapshots import Entry, HeatSnapshot, TournamentSnapshot
from tournaments.wording import final_outcomes, name_of

Json = dict[str, Any]
# A class fits whole. In a hall, each phone is spared the rest until the end.
STANDINGS_ON_A_PHONE = 40
TABLES_ON_A_PHONE = 10


class States:
    """One tournament's state for each viewer, in the active language."""

    def __init__(
        self,
        snapshot: TournamentSnapshot,
        tables: dict[str, Table],
        present: set[int],
        *,
        organiser_online: bool = False,
    ) -> None:
        self._snapshot, self._tables, self._present = snapshot, tables, present
        self._organiser_online = organiser_online
        self._gained: dict[int, int] = {}
        for each in snapshot.this_stage if snapshot.tournament.phase == "rounds" else ():
            self._gained |= each.points

    def seen_by(self, player: int | None, *, projector: bool) -> Json:
        snapshot = self._snapshot
        entry, organiser = snapshot.entry_of(player), snapshot.tournament.is_organised_by(player)
        whole = projector or organiser or snapshot.tournament.phase == "finished"
        removed = [each for each in snapshot.entries.values() if each.removed] if organiser else []
        return {
            **self._shared,
            "standings": self._listed if whole else self._listed[:STANDINGS_ON_A_PHONE],
            "series": self._series if whole else self._series_for(entry),
            "tables": self._progress if whole else self._busiest_first[:TABLES_ON_A_PHONE],
            "organising": organiser,
            "removed": [
                {"id": each.id, "name": spelled_out(each.name)} for each in removed if each.player
            ],
            "you": self._own(entry) if entry and entry.eligible else None,
            "claims": self._claims if organiser else [],
            "your_claim": self._own_claim(player),
        }

    @cached_property
    def _shared(self) -> Json:
        snapshot, tournament = self._snapshot, self._snapshot.tournament
        champion = snapshot.entries.get(tournament.champion_id or 0)
        return {
            "type": "state",
            "version": tournament.revision,
            "phase": tournament.phase,
            "title": tournament.shown_title,
            "stage": tournament.stage,
            "rounds": tournament.rounds,
            "rules": tournament.rules,
            "bluff": tournament.bluff,
            "made_up_names": tournament.made_up_names,
            "playing": tournament.playing,
            "paused": tournament.paused,
            "waiting": tournament.waiting,
            "door_open": tournament.door_open,
            "called_off": tournament.called_off,
            "next_at": director.break_ends_at(tournament),
            "entrants": len(self._listed),
            "asking": len(snapshot.waiting_claims),
            "online": len(self._present),
            "unfinished": len(snapshot.unfinished),
            "finalists": [self._person(each) for each in self._finalists],
            "champion": champion and self._person(champion.id),
            "walkover": champion is not None
            and not final.won_at_the_table(champion.id, snapshot.results(in_final=True)),
            "sequel": snapshot.sequel,
        }

    @cached_property
    def _finalists(self) -> list[int]:
        """Those who would be in the final if it began now, are left in it, or were in it."""
        snapshot, tournament = self._snapshot, self._snapshot.tournament
        if tournament.phase == "finished":
            return snapshot.finishing_order
        if tournament.phase == "final":
            return snapshot.still_in
        rounds_over = tournament.stage == tournament.rounds and not tournament.playing
        return final.next_in_line(snapshot.in_line, self._present) if rounds_over else []

    @cached_property
    def _standings(self) -> list[Json]:
        begun, over = (
            self._snapshot.tournament.stage > 0,
            self._snapshot.tournament.phase == "finished",
        )
        outcomes, tied = final_outcomes(self._snapshot), self._points_that_losses_split
        rows = [
            {
                **self._person(each.entrant),
                "place": place,
                "points": each.points,
                "gained": self._gained.get(each.entrant),
                "offline": not over and each.entrant not in self._present,
                "in_final": outcomes.get(each.entrant),
                "losses": each.losses if each.points in tied else None,
            }
            for place, each in self._snapshot.placed
        ]
        # Nobody has scored yet, and each is looking for their own name to arrive.
        return rows if begun else sorted(rows, key=lambda row: -row["id"])

    @cached_property
    def _listed(self) -> list[Json]:
        """Without those from the tournament before who have not turned up."""
        snapshot = self._snapshot
        absent = snapshot.stayed_away | (snapshot.yet_to_come - self._present)
        return [row for row in self._standings if row["id"] not in absent]

    @cached_property
    def _series(self) -> list[Json]:
        return [
            {**self._person(entrant), "place": place, **total._asdict()}
            for place, entrant, total in self._snapshot.series_table
        ]

    def _series_for(self, entry: Entry | None) -> list[Json]:
        """The top of the series' table, and their own row."""
        top, rest = self._series[:STANDINGS_ON_A_PHONE], self._series[STANDINGS_ON_A_PHONE:]
        return top + [row for row in rest if entry and row["id"] == entry.id]

    @cached_property
    def _claims(self) -> list[Json]:
        return [
            {**self._person(each.entrant), "id": each.id} for each in self._snapshot.waiting_claims
        ]

    def _own_claim(self, player: int | None) -> Json | None:
        claim = self._snapshot.claim_of(player)
        if claim is None or claim.refused:
            return None
        return {"id": claim.id, "organiser_online": self._organiser_online}

    @cached_property
    def _points_that_losses_split(self) -> set[int]:
        """Once the rounds are over, the scores at which that tie-break has told people apart."""
        snapshot = self._snapshot
        if snapshot.tournament.phase == "rounds" and not self._finalists:
            return set()
        others = [it for it in snapshot.standings if it.entrant not in snapshot.finishing_order]
        kinds = Counter(
            points for points, _ in {(it.points, it.losses) for it in others if it.played}
        )
        return {points for points, count in kinds.items() if count > 1}

    @cached_property
    def _rows(self) -> dict[int, Json]:
        return {row["id"]: row for row in self._standings}

    @cached_property
    def _progress(self) -> list[Json]:
        return [self._table(each) for each in self._snapshot.this_stage if not each.void]

    @cached_property
    def _busiest_first(self) -> list[Json]:
        crowded = len(self._progress) > TABLES_ON_A_PHONE
        return sorted(self._progress, key=lambda table: crowded and table["status"] == "over")

    def _person(self, entrant: int) -> Json:
        entry = self._snapshot.entries[entrant]
        return {"id": entrant, "name": name_of(entry), "avatar": entry.avatar}

    def _table(self, heat: HeatSnapshot) -> Json:
        cards, table, result = self._cards, self._tables.get(heat.room), heat.result

        def seat(entrant: int) -> Json:
            held = table.seat(heats.seat_id(entrant)) if table else None
            awaited = table is not None and cards.get(entrant) != 0
            return {
                **self._person(entrant),
                "cards": cards.get(entrant),
                "offline": awaited and not (held and held.connected),
                "lost": result is not None and result.loser == entrant,
                "gained": self._gained.get(entrant),
            }

        return {
            "number": heat.number,
            "code": heat.room,
            "status": "over" if result else "playing" if heat.match else "arriving",
            "seats": list(map(seat, heat.seated)),
        }

    @cached_property
    def _cards(self) -> dict[int, int]:
        """How many each entrant holds, at the tables that are being played."""
        cards: dict[int, int] = {}
        for heat in self._snapshot.unfinished:
            table = self._tables.get(heat.room)
            if heat.match and table and table.play:
                cards.update(zip(heat.seated, view(table.play.match, None).counts, strict=True))
        return cards

    def _own(self, entry: Entry) -> Json:
        heat = self._snapshot.table_of(entry)
        table = self._tables.get(heat.room) if heat else None
        seat = table.seat_of(entry.player) if table else None
        own = [each for each in self._snapshot.this_stage if entry.id in each.seated]
        return {
            **self._rows[entry.id],
            "seated": bool(own),
            "stranded": any(each.void for each in own),
            "needed_at": heat.room if heat and seat and self._cards.get(entry.id) != 0 else None,
        }
