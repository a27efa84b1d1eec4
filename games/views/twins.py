"""Who, at a table, someone at its door might already be."""

from typing import NamedTuple

from more_itertools import unique_everseen

from accounts.identity import PlayerRequest
from accounts.names import key_of
from accounts.switching import kept_guests
from games.engine.refusal import Refusal
from games.table import claims
from games.table.pace import ARRIVING_MS
from games.table.state import Person, Someone, Table
from games.timing import now_ms
from games.wording.names import name_of, names_at


class Twin(NamedTuple):
    seat_id: str
    name: str
    avatar: str
    has_left: bool
    kept: bool
    """This browser remembers them, so it needs nobody's approval to be them."""


def twins_of(request: PlayerRequest, table: Table, name: str) -> list[Twin]:
    """The guests who go by `name` here, and whose seat or score the visitor could have."""
    player, members = request.player, claims.members(table)
    own = player.pk if player else None
    # Where names are masked, an answer would tell a stranger who is behind them.
    if table.kind.masked or (player and not player.is_guest):
        return []
    if player and any(member.player == own for member in members):
        return []
    namesakes = [
        (member, person)
        for member in unique_everseen(members, key=lambda member: member.player)
        if (person := member.person)
        and person.player not in (None, own)
        and key_of(plain_name(person, table)) == key_of(name)
    ]
    kept = {guest.pk for guest in kept_guests(request)} if namesakes else set()
    return [
        Twin(
            seat_id=member.id,
            name=names_at(table).get(member.id) or plain_name(person, table),
            avatar=person.avatar,
            has_left=not table.place_of(person.player),
            kept=person.player in kept,
        )
        for member, person in namesakes
        if person.player in kept or _is_missing(table, member)
    ]


def plain_name(person: Person, table: Table) -> str:
    """As anyone at the table sees it, but for a number or the mark of a guest."""
    return name_of(person.but(namesake=False), masked=table.kind.masked)


def _is_missing(table: Table, member: Someone) -> bool:
    try:
        claims.claimable(table, member.id)
    except Refusal:
        return False
    place = table.place_of(member.player)
    if place is None or place.connected_at or place.offline_since is None:
        return True
    # Their page is still loading. This may even be the second tap of their own first form.
    return now_ms() >= place.offline_since + ARRIVING_MS
