"""The `state` frame. Cards reach it only through the engine's view of one seat."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.cards import Card, Cards
from games.engine.chance import commitment
from games.engine.deal import removed_card
from games.engine.messages import Message
from games.engine.record import recorded_result
from games.engine.view import SeatView, offer_seen, secrets, view
from games.table import clock, duel_view, journal
from games.table.between_matches import OFFER_BOTS_AFTER_MS, OPEN_SEAT_MS
from games.table.door import MOST_WAITING
from games.table.reading import reading_of
from games.table.state import Clock, DrawEntry, Play, ReactionEntry, Seat, Table

Json = dict[str, Any]
Names = Mapping[str, str]
"""What one language calls each seat, by its id."""

_NO_MATCH: Json = dict.fromkeys((
    "match", "commitment", "move", "step", "turn", "source", "raised",
    "clock_started", "deadline", "paused", "result", "reveal",
))  # fmt: skip


class _Draw(msgspec.Struct, rename={"source": "from", "position": "index"}):
    """The engine's `SeenDraw`, under the protocol's names."""

    move: int
    by: int
    source: int
    position: int
    paired: bool
    auto: bool
    card: Card | None
    hurried: bool


class _Own(msgspec.Struct):
    """The fields that differ from one viewer to the next."""

    you: int | None
    yours: list[int]
    your_ids: list[str]
    hand: Cards = ()
    maids: Cards = ()
    discards: Cards = ()
    fan: Cards | None = None
    log: Sequence[_Draw] = ()
    last: _Draw | None = None
    offer_clock_at: int | None = None
    reading: Json | None = None
    recap: Sequence[Json] = ()


class States:
    """One table's state for each viewer of one language. What they share is encoded once."""

    def __init__(self, table: Table, names: Names, now: int, say: Callable[[Message], str]) -> None:
        self._table, self._say = table, say
        self._unseated = table.resting + table.waiting + table.claims
        self._log: list[_Draw] = []
        play = table.play
        public = view(play.match, None) if play else None
        shared = _room(table, names, public) | _NO_MATCH
        shared["now"] = now
        if play and public:
            shared.update(_match(play, names, public))
            if public.turn or _numbers_still_fit(table, play):
                self._log = [_Draw(*draw) for draw in public.log]
        self._opening = msgspec.json.encode(shared).removesuffix(b"}") + b","

    def seen_by(self, socket: str, looking_at: str | None = None) -> msgspec.Raw:
        table = self._table
        number = table.number_at(socket, looking_at)
        your_ids = [seat.id for seat in self._unseated if socket in seat.sockets]
        own = _Own(number, table.numbers_at(socket), your_ids, log=self._log)
        if table.play and number is not None:
            self._add_secrets(own, table.play, number)
        if own.log:
            own.last = own.log[-1]
        return msgspec.Raw(self._opening + msgspec.json.encode(own).removeprefix(b"{"))

    def _add_secrets(self, own: _Own, play: Play, number: int) -> None:
        table, seat = self._table, self._table.seats[number]
        own.hand, own.maids, own.discards, own.fan, drawn = secrets(
            play.match, _dealt_as(play, seat)
        )
        own.log = [
            replace(draw, card=card) if card else draw
            for draw, card in zip(self._log, drawn, strict=False)
        ]
        if table.journal and seat.id in play.seat_ids and _numbers_still_fit(table, play):
            own.recap = _recap(table, play, number, own.log)
        if not play.match.result:
            own.offer_clock_at = clock.offered_at(table, play, number)
        elif found := reading_of(table, play, seat):
            by, it = found
            counts = {"habit": it.habit, "seen": it.seen, "of": it.of}
            own.reading = {"by": by, **counts, "text": self._say(it.text)}


def _recap(table: Table, play: Play, number: int, log: Sequence[_Draw]) -> list[Json]:
    """What has happened since this seat last moved. A draw is its entry in that seat's own log."""
    draws = {draw.move: draw for draw in log}

    def shown(entry: DrawEntry | ReactionEntry) -> Json | None:
        if isinstance(entry, ReactionEntry):
            by = table.number(entry.seat_id)
            return None if by is None else {"type": "react", "seat": by, "emote": entry.emote}
        if entry.move not in draws:
            return None
        raised, fan = offer_seen(play.match, entry.move, number)
        details: Json = {"size": entry.fan_size, "raised": raised, "fan": fan, "trail": entry.trail}
        known = fan or (draws[entry.move].card,)
        details["maids"] = tuple(card for card in known if card in play.match.rules.suspects)
        return {"type": "draw", **msgspec.to_builtins(draws[entry.move]), **details}

    missed = journal.missed_by(table, table.seats[number])
    return [{**it, "version": entry.version} for entry in missed if (it := shown(entry))]


def _room(table: Table, names: Names, public: SeatView | None) -> Json:
    options = table.options
    alone_since = None if table.slow else table.alone_since
    open_since = table.alone_since if table.is_open_seat else None
    return {
        "type": "state",
        "version": table.version,
        "phase": table.phase,
        "rules": options.rules,
        "bluff": options.bluff,
        "turn_seconds": options.turn_seconds,
        "public": table.kind.listed,
        "by_invitation": table.kind.by_invitation,
        "reserved": table.kind.reserved,
        "run_by_players": table.kind.run_by_players,
        "lasting": table.kind.lasting,
        "accounts_only": options.accounts_only,
        "max_seats": table.max_seats,
        "slow": table.slow,
        "by_turns": table.by_turns,
        "for_two": table.for_two,
        "title": table.name or None,
        "seats": [_seat(table, seat, names, public) for seat in table.seats],
        "resting": [_seat(table, seat, names, None) for seat in table.resting],
        "waiting": [
            {"id": seat.id, "name": names[seat.id], "connected": seat.connected}
            for seat in table.waiting
        ],
        "max_waiting": MOST_WAITING,
        "claims": [
            {"id": claim.id, "seat": claim.seat_id, "name": names[claim.id]}
            for claim in table.claims
        ],
        "score": None if table.under_way else _score(table, names),
        "host": table.number(table.stand_in or table.owner),
        "owner": table.number(table.owner),
        "matches": table.matches,
        "barred": len(table.barred),
        "starts_at": table.starts_at,
        "offer_bots_at": alone_since + OFFER_BOTS_AFTER_MS if alone_since else None,
        "open_until": open_since + OPEN_SEAT_MS if open_since else None,
        "directed": not table.kind.run_by_players,
        "hold": table.kind.hold,
        "duel": table.kind.duel and duel_view.shown(table, table.kind.duel),
    }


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
        "badge": seat.person and seat.person.badge_on_show(masked=table.kind.masked),
        "local": seat.keeper is not None,
        "picture_help": seat.picture_help,
        "connected": seat.connected,
        "away": seat.away and not seat.left,
        "left": seat.left,
        "misses": seat.timeouts_in_a_row,
        "dormant": seat.dormant,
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
            "timed_out": play.loser.dormant,
        }
    return fields


def _clock(running: Clock) -> Json:
    deadline = running.deadline
    if running.paused_at is not None:
        left = 0 if deadline is None else max(0, deadline - running.paused_at)
        return {"paused": {"until": clock.due_at(running), "left": left}}
    return {} if deadline is None else {"clock_started": running.started, "deadline": deadline}


def _dealt_as(play: Play, seat: Seat) -> int | None:
    """The number that a seat had in the match. Seats come and go once it is over."""
    return play.seat_ids.index(seat.id) if seat.id in play.seat_ids else None


def _numbers_still_fit(table: Table, play: Play) -> bool:
    return tuple(seat.id for seat in table.seats[: len(play.seat_ids)]) == play.seat_ids
