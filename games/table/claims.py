"""A guest whose phone has died asks for their seat from another browser."""

from more_itertools import unique_everseen

from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import seating
from games.table.devices import with_keeper_changed
from games.table.pace import pace_of
from games.table.presence import marked_present
from games.table.state import Claim, Moment, Person, Seat, Table

MOST_CLAIMS = 8


def claimable(table: Table, seat_id: str | None) -> Person:
    """Whose seat it is. Raises Refusal unless it may be asked for."""
    seat = table.seat(seat_id)
    if not table.kind.by_invitation:
        raise Refusal(Code.NOT_ALLOWED, Message("A seat can only be moved at a private table."))
    if seat is None or seat.left or seat.person is None:
        raise Refusal(Code.NO_SUCH_SEAT, Message("Nobody is sitting in that seat."))
    if seat.person.account:
        raise Refusal(
            Code.NOT_ALLOWED, Message("That seat belongs to an account. Sign in, and it is yours.")
        )
    if seat.keeper:
        raise Refusal(
            Code.NOT_ALLOWED,
            Message("That seat shares a device. Ask for the seat of whoever added it."),
        )
    if seat.connected:
        raise Refusal(Code.NOT_ALLOWED, Message("That player is online, so keeps their seat."))
    if len(table.device_of(seat)) == len(table.people):
        raise Refusal(
            Code.NOT_ALLOWED, Message("Nobody else sits here, so nobody could say that it is you.")
        )
    return seat.person


def ask(seat_id: str, table: Table, person: Person, moment: Moment) -> Table:
    """A person has one claim at most, so another replaces it."""
    table = drop_lapsed(table, moment.now)
    own_seat = table.seat_of(person.player)
    if (own_seat and own_seat.id == seat_id) or any(
        (claim.player, claim.seat_id) == (person.player, seat_id) for claim in table.claims
    ):
        return table
    claim = Claim(moment.new_id(), person, offline_since=moment.now, seat_id=seat_id)
    _require_valid(table, claim)
    others = tuple(each for each in table.claims if each.player != person.player)
    if len(others) >= MOST_CLAIMS:
        raise Refusal(
            Code.FULL, Message("Too many people are asking for seats. Wait for their answers.")
        )
    return table.but(claims=(*others, claim))


def answer(table: Table, claim_id: str, *, by: Seat, approved: bool) -> Table:
    claim = next((each for each in table.claims if each.id == claim_id), None)
    if claim is None:
        raise Refusal(Code.STALE, Message("That request has been answered, or has lapsed."))
    host_is_missing = claim.seat_id in (table.owner, table.stand_in)
    if not (host_is_missing or table.host in table.device_of(by)):
        raise Refusal(Code.NOT_HOST, Message("Only the host can do that."))
    table = table.but(claims=tuple(each for each in table.claims if each is not claim))
    return _handed_over(table, claim) if approved else table


def drop_lapsed(table: Table, now: int) -> Table:
    """A claim lapses once it could not be made, as when the seat's own browser is back."""
    if not table.claims:
        return table
    claims = unique_everseen(table.claims, key=lambda claim: claim.player)
    return table.but(claims=tuple(claim for claim in claims if _is_still_valid(table, claim, now)))


def _is_still_valid(table: Table, claim: Claim, now: int) -> bool:
    try:
        _require_valid(table, claim)
    except Refusal:
        return False
    return not pace_of(table).has_given_up(claim, now)


def _require_valid(table: Table, claim: Claim) -> None:
    claimable(table, claim.seat_id)
    if refusal := seating.reason_to_shut_out(table, claim):
        raise refusal
    # One who has left the match under way is still numbered in it.
    dealt_in = table.under_way and any(seat.player == claim.player for seat in table.seats)
    if dealt_in or table.seat_of(claim.player):
        raise Refusal(Code.NOT_ALLOWED, Message("You have a seat at this table already."))


def _handed_over(table: Table, claim: Claim) -> Table:
    """The seat and its locals go to the claimant. The old player's finished matches do not."""
    old = claimable(table, claim.seat_id).player

    def moved(seat: Seat) -> Seat:
        if seat.holder != old or seat.left:
            return seat
        if seat.keeper:
            seat = with_keeper_changed(seat, old, claim.player)
        else:
            seat = seat.but(person=claim.person)
        presence = {"sockets": claim.sockets, "offline_since": claim.offline_since}
        return marked_present(seat).but(tally=None, **presence)

    return table.with_each_seat(moved).but(
        former=tuple(with_keeper_changed(each, old, claim.player) for each in table.former),
        claims=tuple(each for each in table.claims if each.seat_id != claim.seat_id),
    )
