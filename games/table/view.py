"""The `state` frame. Cards reach it only through the engine's view of one seat."""

from collections.abc import Callable, Mapping
from typing import Any

from games.engine.chance import commitment
from games.engine.deal import removed_card
from games.engine.messages import Message
from games.engine.record import recorded_result
from games.engine.view import SeatView, SeenDraw, view
from games.table import clock
from games.table.door import MOST_WAITING
from games.table.duels import Duel
from games.table.reading import reading_of
from games.table.state import Clock, Play, Seat, Table
from games.table.waiting import OFFER_BOTS_AFTER_MS

Json = dict[str, Any]
Names = Mapping[str, str]
"""What one language calls each seat, by its id."""

_NO_MATCH: Json = dict.fromkeys((
    "match", "commitment", "move", "step", "turn", "source", "raised",
    "clock_started", "deadline", "paused", "offer_clock_at", "result", "reveal", "reading",
))  # fmt: skip
_NO_CARDS: Json = {"hand": (), "maids": (), "discards": (), "fan": None, "last": None, "log": ()}


class States:
    """One table's state for each viewer of one language. What they share is worked out once."""

    def __init__(self, table: Table, names: Names, now: int, say: Callable[[Message], str]) -> None:
        self._table, self._say = table, say
        self._unseated = table.resting + table.waiting + table.claims
        public = view(table.play.match, None) if table.play else None
        self._shared = {**_room(table, names, public), "now": now, **_NO_MATCH, **_NO_CARDS}
        if table.play and public:
            self._shared.update(_match(table.play, names, public))

    def seen_by(self, socket: str, looking_at: str | None = None) -> Json:
        table, play = self._table, self._table.play
        number, unseated = table.number_at(socket, looking_at), self._unseated
        state = {
            **self._shared,
            "you": number,
            "yours": table.numbers_at(socket),
            "your_ids": [seat.id for seat in unseated if socket in seat.sockets],
        }
        if play is None:
            return state
        seen = view(play.match, None if number is None else _dealt_as(play, table.seats[number]))
        state.update(hand=seen.hand, maids=seen.maids, discards=seen.discards)
        if seen.turn:
            state["fan"] = seen.turn.fan
            if number is not None:
                state["offer_clock_at"] = clock.offered_at(table, play, number)
        if seen.log and (table.under_way or _numbers_still_fit(table, play)):
            log = [_draw(draw) for draw in seen.log]
            state.update(log=log, last=log[-1])
        if number is not None and (found := reading_of(table, play, table.seats[number])):
            by, it = found
            counts = {"habit": it.habit, "seen": it.seen, "of": it.of}
            state["reading"] = {"by": by, **counts, "text": self._say(it.text)}
        return state


def _room(table: Table, names: Names, public: SeatView | None) -> Json:
    options = table.options
    return {
        "type": "state",
        "version": table.version,
        "phase": table.phase,
        "rules": options.rules,
        "bluff": options.bluff,
        "turn_seconds": options.turn_seconds,
        "public": table.kind.listed,
        "accounts_only": options.accounts_only,
        "max_seats": table.rules.max_seats,
        "title": table.name or None,
        "seats": [_seat(table, seat, names, public) for seat in table.seats],
        "resting": [_seat(table, seat, names, None) for seat in table.resting],
        "waiting": [{"id": seat.id, "name": names[seat.id]} for seat in table.waiting],
        "max_waiting": MOST_WAITING,
        "claims": [{"id": claim.id, "seat": claim.wants} for claim in table.claims],
        "score": None if table.under_way else _score(table, names),
        "host": table.number(table.stand_in or table.owner),
        "owner": table.number(table.owner),
        "matches": table.matches,
        "barred": len(table.barred),
        "starts_at": table.starts_at,
        "offer_bots_at": table.alone_since and table.alone_since + OFFER_BOTS_AFTER_MS,
        "directed": table.kind.directed,
        "duel": table.kind.duel and _duel(table.kind.duel),
    }


def _duel(duel: Duel) -> Json:
    score = duel.score
    return {"kind": duel.kind, "won": score.won, "lost": score.lost, "outcome": score.outcome}


def _score(table: Table, names: Names) -> Json:
    return {
        "evening_matches": table.evening_matches,
        "former": [
            {"name": names[seat.id], "losses": seat.losses, "evening_losses": seat.evening_losses}
            for seat in table.former
            if seat.losses
        ],
        "recent": [
            {"match": each.match, "finished_at": each.finished_at, "loser": names[each.loser.id]}
            for each in table.recent
        ],
    }


def _seat(table: Table, seat: Seat, names: Names, public: SeatView | None) -> Json:
    number = _dealt_as(table.play, seat) if table.play else None
    return {
        "id": seat.id,
        "name": names[seat.id],
        "avatar": seat.avatar,
        "bot": seat.bot is not None,
        "level": seat.bot.character.level if seat.bot else None,
        "account": seat.person is not None and seat.person.account,
        "local": seat.keeper is not None,
        "picture_help": seat.picture_help,
        "connected": seat.connected,
        "away": seat.away and not seat.left,
        "left": seat.left,
        "cards": public.counts[number] if public and number is not None else None,
        "pairs": public.pairs[number] if public and number is not None else None,
        "place": public.places[number] if public and public.places and number is not None else None,
        "voted": seat.voted,
        "losses": seat.losses,
        "evening_losses": seat.evening_losses,
        "bonnet": seat.bonnet,
    }


def _match(play: Play, names: Names, public: SeatView) -> Json:
    fields: Json = {
        "match": play.id,
        "commitment": commitment(play.match.seed),
        "move": public.move,
    }
    if turn := public.turn:
        fields.update(step=turn.step, turn=turn.mover, source=turn.source, raised=turn.raised)
        fields.update(_clock(play.clock))
    if public.result and play.loser:
        fields["result"] = {
            **recorded_result(public.result),
            "name": names[play.loser.id],
            "places": public.places,
        }
        fields["reveal"] = {
            "loser_id": play.loser.id,
            "card": play.match.losing_card,
            "removed": removed_card(public.rules, play.match.seed),
            "seed": play.match.seed.hex(),
            "rules": public.rules.id,
        }
    return fields


def _clock(running: Clock) -> Json:
    deadline = running.deadline
    if running.paused_at is not None:
        left = 0 if deadline is None else max(0, deadline - running.paused_at)
        return {"paused": {"until": clock.due_at(running), "left": left}}
    return {} if deadline is None else {"clock_started": running.started, "deadline": deadline}


def _draw(draw: SeenDraw) -> Json:
    return {
        "move": draw.move,
        "by": draw.by,
        "from": draw.source,
        "index": draw.position,
        "paired": draw.paired,
        "auto": draw.auto,
        "card": draw.card,
    }


def _dealt_as(play: Play, seat: Seat) -> int | None:
    """The number that a seat had in the match. Seats come and go once it is over."""
    return play.seat_ids.index(seat.id) if seat.id in play.seat_ids else None


def _numbers_still_fit(table: Table, play: Play) -> bool:
    return tuple(seat.id for seat in table.seats[: len(play.seat_ids)]) == play.seat_ids
