"""What a table's sharp bots have noticed about its people. Each person is told only their own."""

from games.engine.reading import Reading, Tally
from games.table.state import Play, Seat, Table


def tallied(table: Table, play: Play) -> Table:
    """Count a finished match. One that no sharp saw ends the count, which thus has no gaps."""
    if not play.match.bluff:
        return table
    watched = _reader(table, play) is not None

    def counted(seat: Seat) -> Seat:
        if seat.id not in play.seat_ids:
            return seat
        if not (watched and seat.person):
            return seat.but(tally=None)
        number = play.seat_ids.index(seat.id)
        return seat.but(tally=(seat.tally or Tally()).after(play.match, number))

    return table.with_each_seat(counted)


def reading_of(table: Table, play: Play, seat: Seat) -> tuple[int, Reading] | None:
    """The seat of the bot that says it, and what it says, while a bluff match's result shows."""
    if not (seat.tally and play.match.result and play.match.bluff):
        return None
    reader, reading = _reader(table, play), seat.tally.reading
    return None if reader is None or reading is None else (reader, reading)


def _reader(table: Table, play: Play) -> int | None:
    for number, seat in enumerate(table.seats):
        if seat.bot and seat.bot.character.level == "sharp" and seat.id in play.seat_ids:
            return number
    return None
