"""Keeps the latest draws and reactions of a table played by turns, for whoever was not there."""

from collections.abc import Sequence

from games.engine.view import LOG_LENGTH
from games.table.events import Reacted
from games.table.state import DrawEntry, Play, ReactionEntry, Seat, Table, Trail

MOST_REACTIONS = 8
MOST_REACTIONS_IN_A_ROW = 2
BOT_HOVER_MS = 400

Entry = DrawEntry | ReactionEntry


def with_draw(table: Table, before: Play, trail: Trail) -> Table:
    """Note the draw that follows `before`. Entries go no further back than a seat's log does."""
    if not table.by_turns:
        return table.but(journal=()) if table.journal else table
    match = before.match
    trail = trail or tuple((position, BOT_HOVER_MS) for position in before.bot_path)
    entry = DrawEntry(table.version + 1, match.move, len(match.hands[match.source]), trail)
    draws = [each for each in table.journal if isinstance(each, DrawEntry)]
    return _with(table, entry, without=draws[: 1 - LOG_LENGTH])


def with_reaction(table: Table, reaction: Reacted) -> Table:
    if not (table.by_turns and table.play):
        return table
    entry = ReactionEntry(table.version + 1, table.seats[reaction.seat].id, reaction.emote)
    latest = table.journal[-MOST_REACTIONS_IN_A_ROW:]
    if sum(_is_reaction_of(each, entry.seat_id) for each in latest) == MOST_REACTIONS_IN_A_ROW:
        return _with(table, entry, without=[latest[0]])
    reactions = [each for each in table.journal if isinstance(each, ReactionEntry)]
    return _with(table, entry, without=reactions[: 1 - MOST_REACTIONS])


def for_new_match(table: Table) -> Table:
    """Reactions to the last match still wait for those who played it."""
    if not table.journal:
        return table
    table = table.with_each_seat(lambda seat: caught_up(table, seat) if seat.newcomer else seat)
    return table.but(journal=tuple(it for it in table.journal if isinstance(it, ReactionEntry)))


def caught_up(table: Table, seat: Seat) -> Seat:
    """Going by moves and not by sockets, a tab that was left open makes nobody miss anything."""
    return seat.but(caught_up_to=table.version + 1) if table.by_turns else seat


def missed_by(table: Table, seat: Seat) -> list[Entry]:
    return [
        entry
        for entry in table.journal
        if entry.version > seat.caught_up_to and not _is_reaction_of(entry, seat.id)
    ]


def _is_reaction_of(entry: Entry, seat_id: str) -> bool:
    return isinstance(entry, ReactionEntry) and entry.seat_id == seat_id


def _with(table: Table, entry: Entry, *, without: Sequence[Entry]) -> Table:
    return table.but(journal=(*(each for each in table.journal if each not in without), entry))
