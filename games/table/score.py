"""Who has been the Old Maid at this table, and how often. A score is a person's, not a seat's."""

from typing import TypeVar

from games.table.pace import pace_of
from games.table.state import Bot, FormerMember, Play, Recent, Seat, Someone, Table

EVENING_GAP_MS = 6 * 3_600_000
MOST_FORMER = 100
MOST_RECENT = 10

Identity = tuple[int | None, str | None]
_Scored = TypeVar("_Scored", Seat, FormerMember)


def identity(who: Someone) -> Identity:
    """A local has no player, so is known by their keeper and their name."""
    return who.holder, who.person.name.casefold() if who.person and who.keeper else None


def after_match(table: Table, play: Play, loser: Seat, now: int) -> Table:
    table = table.with_each_seat(lambda seat: seat.but(bonnet=False))
    losses = {"losses": loser.losses + 1, "evening_losses": loser.evening_losses + 1}
    who = Seat(loser.id, person=loser.person, bot=loser.bot and Bot(loser.bot.slug))
    who = who.but(dormant=loser.dormant and table.slow_with_strangers)
    return table.with_seat(loser.but(bonnet=True, **losses)).but(
        play=play.but(finished_at=now, loser=who),
        former=tuple(member.but(bonnet=False) for member in table.former),
        matches=table.matches + 1,
        evening_matches=table.evening_matches + 1,
        evening_ends_at=now + EVENING_GAP_MS,
        recent=(Recent(play.id, now, who), *table.recent)[:MOST_RECENT],
    )


def end_evening(table: Table, now: int) -> Table:
    """Noticed at the next change, so that an idle table is never woken for it."""
    if table.evening_ends_at is None or now < table.evening_ends_at:
        return table
    table = table.with_each_seat(lambda seat: seat.but(evening_losses=0, asked_in=False))
    if pace_of(table).votes_lapse:
        table = table.without_votes()
    former = tuple(member.but(evening_losses=0) for member in table.former)
    return table.but(former=former, evening_matches=0, evening_ends_at=None)


def keep_for_leaver(table: Table, seat: Seat) -> Table:
    """Keep the score of someone who is leaving. Among friends, no losses is a score too."""
    played_with_friends = table.kind.by_invitation and not seat.newcomer
    if seat.holder is None or not (played_with_friends or seat.losses or seat.picture_help):
        return table
    member = _plus(FormerMember(seat.id, seat.person, on_own_list=not seat.newcomer), seat)
    return table.but(former=(*table.former, member)[-MOST_FORMER:])


def unlist(table: Table, player: int) -> Table:
    """Take the table off the list of someone who has left it. Their score stays."""
    former = (it.but(on_own_list=False) if it.player == player else it for it in table.former)
    return table.but(former=tuple(former))


def restore_to_returners(table: Table) -> Table:
    """Give former members who sit here again their scores. Nobody is a former member twice."""
    if not table.former:
        return table
    kept: dict[Identity, FormerMember] = {}
    for member in table.former:
        if earlier := kept.pop(identity(member), None):
            on_own_list = member.on_own_list or earlier.on_own_list
            moved = member.moved and earlier.moved
            member = _plus(member, earlier).but(on_own_list=on_own_list, moved=moved)
        kept[identity(member)] = member
    for seat in table.people:
        if earlier := kept.pop(identity(seat), None):
            table = table.with_seat(_plus(seat, earlier).but(newcomer=False))
    return table.but(former=tuple(kept.values()))


def _plus(own: _Scored, other: Seat | FormerMember) -> _Scored:
    return own.but(
        losses=own.losses + other.losses,
        evening_losses=own.evening_losses + other.evening_losses,
        bonnet=own.bonnet or other.bonnet,
        picture_help=own.picture_help or other.picture_help,
    )
