"""Who has been the Old Maid at this table, and how often. A score is a person's, not a seat's."""

from games.table.state import Bot, Play, Recent, Seat, Table

EVENING_GAP_MS = 6 * 3_600_000
MOST_FORMER = 100
MOST_RECENT = 10

Identity = tuple[int | None, str | None]


def identity(seat: Seat) -> Identity:
    """A local has no player, so is known by their keeper and their name."""
    return seat.holder, seat.person.name.casefold() if seat.person and seat.keeper else None


def after_match(table: Table, play: Play, loser: Seat, now: int) -> Table:
    table = table.with_everyone(lambda seat: seat.but(bonnet=False))
    losses = {"losses": loser.losses + 1, "evening_losses": loser.evening_losses + 1}
    who = Seat(loser.id, person=loser.person, bot=loser.bot and Bot(loser.bot.slug))
    return table.with_seat(loser.but(bonnet=True, **losses)).but(
        play=play.but(finished_at=now, loser=who),
        matches=table.matches + 1,
        evening_matches=table.evening_matches + 1,
        evening_ends_at=now + EVENING_GAP_MS,
        recent=(Recent(play.id, now, who), *table.recent)[:MOST_RECENT],
    )


def end_evening(table: Table, now: int) -> Table:
    """Noticed at the next change, so that an idle table is never woken for it."""
    if table.evening_ends_at is None or now < table.evening_ends_at:
        return table
    table = table.with_everyone(
        lambda seat: seat.but(evening_losses=0, voted=False, asked_in=False)
    )
    return table.but(evening_matches=0, evening_ends_at=None)


def put_by(table: Table, seat: Seat) -> Table:
    """Keep the score of someone who is leaving. At a private table, no losses is a score too."""
    played_privately = table.kind.hosted and not (table.kind.listed or seat.passing)
    if seat.holder is None or not (played_privately or seat.losses or seat.picture_help):
        return table
    kept = _joined(Seat(seat.id, person=seat.person, passing=True), seat)
    return table.but(former=(*table.former, kept)[-MOST_FORMER:])


def unlist(table: Table, player: int) -> Table:
    """Take the table off the list of someone who has left it. Their score stays."""
    former = (seat.but(passing=True) if seat.player == player else seat for seat in table.former)
    return table.but(former=tuple(former))


def give_back(table: Table) -> Table:
    """Whoever is at the table again has what was put by for them. Nobody is listed twice."""
    if not table.former:
        return table
    kept: dict[Identity, Seat] = {}
    for seat in table.former:
        earlier = kept.pop(identity(seat), None)
        kept[identity(seat)] = _joined(seat, earlier) if earlier else seat
    for seat in table.people:
        if earlier := kept.pop(identity(seat), None):
            table = table.with_seat(_joined(seat, earlier).but(passing=False))
    return table.but(former=tuple(kept.values()))


def _joined(seat: Seat, other: Seat) -> Seat:
    return seat.but(
        losses=seat.losses + other.losses,
        evening_losses=seat.evening_losses + other.evening_losses,
        bonnet=seat.bonnet or other.bonnet,
        picture_help=seat.picture_help or other.picture_help,
        passing=seat.passing and other.passing,
    )
