"""A guest whose phone has died asks for their seat from another browser.

A place in the queue, and the score of someone who has left, are asked for in the same way.
"""

from more_itertools import unique_everseen

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import door, score, seating
from games.table.devices import with_keeper_changed
from games.table.pace import marked_present, pace_of
from games.table.state import (
    AnySomeone,
    Claim,
    FormerMember,
    Moment,
    Person,
    QueuePlace,
    Seat,
    Someone,
    Table,
)

MOST_CLAIMS = 8


def members(table: Table) -> tuple[Someone, ...]:
    """Everyone who has a seat, a place in the queue or a score here. Some have two of them."""
    scored = (each for each in table.former if not each.moved and each.player not in table.barred)
    return (*table.people, *table.waiting, *scored)


def person_at(table: Table, seat_id: str) -> Person:
    """Whose seat, place or score has that id. Raises Refusal."""
    for member in members(table):
        if member.id == seat_id and member.person and member.holder is not None:
            return member.person
    raise Refusal(Code.NO_SUCH_SEAT, Message("Nobody is sitting in that seat."))


def claimable(table: Table, seat_id: str) -> Person:
    """Whose seat it is. Raises Refusal unless it may be asked for."""
    if not table.kind.by_invitation:
        raise Refusal(Code.NOT_ALLOWED, Message("A seat can only be moved at a private table."))
    person = person_at(table, seat_id)
    if person.account:
        raise Refusal(
            Code.NOT_ALLOWED, Message("That seat belongs to an account. Sign in, and it is yours.")
        )
    if person.keeper:
        raise Refusal(
            Code.NOT_ALLOWED,
            Message("That seat shares a device. Ask for the seat of whoever added it."),
        )
    if (place := table.place_of(person.player)) and place.connected:
        raise Refusal(Code.NOT_ALLOWED, Message("That player is online, so keeps their seat."))
    return person


def require_askable(table: Table, seat_id: str, asker: int | None, now: int) -> None:
    """Raises the Refusal that `ask` would. `asker` is None for a browser with no player yet."""
    _require_valid(table, seat_id, asker)
    if sum(claim.player != asker for claim in drop_lapsed(table, now).claims) >= MOST_CLAIMS:
        raise Refusal(
            Code.FULL, Message("Too many people are asking for seats. Wait for their answers.")
        )


def ask(
    seat_id: str, table: Table, person: Person, moment: Moment, *, instead_of: int | None = None
) -> Table:
    """A browser asks for one thing, so this replaces its other claim and its place in the queue.

    `instead_of` is the player that the browser was until it asked.
    """
    table = drop_lapsed(table, moment.now)
    if person_at(table, seat_id).player == person.player or any(
        (claim.player, claim.seat_id) == (person.player, seat_id) for claim in table.claims
    ):
        return table
    for each in table.waiting + table.claims:
        waits_on_another_device = each.connected and each in table.waiting
        if each.player == person.player or (
            each.player == instead_of and not waits_on_another_device
        ):
            table = seating.vacate(table, each)
    require_askable(table, seat_id, person.player, moment.now)
    claim = Claim(moment.new_id(), person, offline_since=moment.now, seat_id=seat_id)
    return table.but(claims=(*table.claims, claim))


def answer(table: Table, claim_id: str, moment: Moment, *, by: Seat, approved: bool) -> Table:
    claim = next((each for each in table.claims if each.id == claim_id), None)
    if claim is None:
        raise Refusal(Code.STALE, Message("That request has been answered, or has lapsed."))
    host_is_missing = claim.seat_id in (table.owner, table.stand_in)
    if not (host_is_missing or table.host in table.device_of(by)):
        raise Refusal(Code.NOT_HOST, Message("Only the host can do that."))
    table = seating.vacate(table, claim)
    return _handed_over(table, claim, moment) if approved else table


def drop_lapsed(table: Table, now: int) -> Table:
    """A claim lapses once it could not be made, as when the seat's own browser is back."""
    if not table.claims:
        return table
    claims = unique_everseen(table.claims, key=lambda claim: claim.player)
    return table.but(claims=tuple(claim for claim in claims if _is_still_valid(table, claim, now)))


def _is_still_valid(table: Table, claim: Claim, now: int) -> bool:
    try:
        _require_valid(table, claim.seat_id, claim.player)
    except Refusal:
        return False
    return not pace_of(table).has_given_up(claim, now)


def _require_valid(table: Table, seat_id: str, asker: int | None) -> None:
    wanted = claimable(table, seat_id)
    if refusal := seating.reason_unwelcome(table, asker, account=False):
        raise refusal
    # One who has left the match under way is still numbered in it.
    dealt_in = [seat.player for seat in table.seats if table.under_way]
    if asker is not None and (asker in (wanted.player, *dealt_in) or table.seat_of(asker)):
        raise Refusal(Code.NOT_ALLOWED, Message("You have a seat at this table already."))


def _handed_over(table: Table, claim: Claim, moment: Moment) -> Table:
    """All that the old player has here goes to the claimant. Their finished matches do not."""
    old = claimable(table, claim.seat_id)
    rivals = [it for it in table.claims if person_at(table, it.seat_id).player == old.player]
    if own_place := table.place_in_queue(claim.player):
        table = seating.vacate(table, own_place)
    if not table.place_of(old.player):
        if crowded := door.reason_not_to_queue(table):
            raise crowded
        table = table.but(waiting=(*table.waiting, QueuePlace(moment.new_id(), old)))
    presence = {
        "sockets": claim.sockets,
        "offline_since": claim.offline_since,
        "connected_at": claim.connected_at,
    }

    def renamed(who: AnySomeone) -> AnySomeone:
        if who.player == old.player:
            return who.but(person=claim.person)
        return with_keeper_changed(who, old.player, claim.player)

    def seat_moved(seat: Seat) -> Seat:
        if seat.holder != old.player or seat.left:
            return seat
        return marked_present(renamed(seat)).but(tally=None, **presence)

    def place_moved(place: QueuePlace) -> QueuePlace:
        return renamed(place).but(**presence) if place.player == old.player else place

    former = [each if each.moved else renamed(each) for each in table.former]
    former.append(FormerMember(claim.id, old, on_own_list=True, moved=True))
    return table.with_each_seat(seat_moved).but(
        waiting=tuple(map(place_moved, table.waiting)),
        former=tuple(former[-score.MOST_FORMER :]),
        claims=tuple(each for each in table.claims if each not in rivals),
    )
