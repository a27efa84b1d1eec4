"""A table's pace: how long a step has, what being offline means and what a missed turn costs."""

from games.engine.match import Step
from games.table.state import NO_CLOCK, Attendee, Seat, Table

AWAY_MS = {"draw": 5_000, "offer": 2_000}
ABSENT_AFTER_MS = 30_000
# Someone who has only just sat down is still loading the page.
ARRIVING_MS = 10_000
RELOAD_MS = 3_000
GIVEN_UP_AFTER_MS = 3_600_000
MISSES_IN_A_ROW = 2


class Pace:
    """The answers for people who are online together. Another pace overrides them."""

    votes_lapse = True
    """Whether a vote for a rematch is forgotten when the evening ends."""

    def step_ms(self, turn_seconds: float, step: Step, seat: Seat) -> int | None:
        """How long a person has for a step. None is as long as they like."""
        if turn_seconds == NO_CLOCK:
            # Nobody will ever move for a seat that has been vacated.
            return AWAY_MS[step] if seat.left else None
        allowed = round(turn_seconds * 1000 / (3 if step == "offer" else 1))
        return min(allowed, AWAY_MS[step]) if seat.away else allowed

    def after_missed_turn(self, seat: Seat) -> Seat:
        timeouts = seat.timeouts_in_a_row + 1
        away = seat.away or not self.is_present(seat) or timeouts >= MISSES_IN_A_ROW
        return seat.but(away=away, timeouts_in_a_row=timeouts)

    def after_return(self, seat: Seat) -> Seat:
        """They have opened the page, or said that they are back."""
        return marked_present(seat)

    def may_be_hurried(self, seat: Seat) -> bool:
        """Whether someone else may have this seat's move made without waiting for the clock."""
        return not seat.connected

    def is_present(self, who: Attendee) -> bool:
        """Whether their vote is waited for, and their match can be ranked."""
        return who.connected

    def missing_for(self, who: Attendee, ms: int) -> int | None:
        """When they will have been missing that long, or None if they are not missing.

        Every answer below comes from this one.
        """
        return None if who.offline_since is None else who.offline_since + ms

    def absent_at(self, who: Attendee) -> int | None:
        """When someone else may stand in as host, or have their seat."""
        return self.missing_for(who, ABSENT_AFTER_MS)

    def is_absent(self, who: Attendee, now: int) -> bool:
        return _has_come(self.absent_at(who), now)

    def vote_awaited_until(self, who: Attendee) -> int | None:
        """Someone who is offline and has not voted may only be loading the page."""
        return self.missing_for(who, ARRIVING_MS)

    def is_expected(self, who: Attendee, now: int, *, voted: bool = False) -> bool:
        """Whether to deal them in: they are online, or have just voted, or are loading the page."""
        loading_ms = RELOAD_MS if who.connected_at else ARRIVING_MS
        return not _has_come(self.missing_for(who, ABSENT_AFTER_MS if voted else loading_ms), now)

    def has_given_up(self, who: Attendee, now: int) -> bool:
        """Whether they have been offline for too long to be still waiting to play."""
        return _has_come(self.missing_for(who, GIVEN_UP_AFTER_MS), now)


class UntimedPair(Pace):
    """Two people with no clock. Neither can play without the other, so a vote stands."""

    votes_lapse = False

    def is_expected(self, who: Attendee, now: int, *, voted: bool = False) -> bool:
        return voted or super().is_expected(who, now)


class Slow(Pace):
    """For people who are not online together. Being offline means nothing."""

    votes_lapse = False

    def step_ms(self, turn_seconds: float, step: Step, seat: Seat) -> int | None:
        if seat.left:
            return AWAY_MS[step]
        return None if seat.dormant else round(turn_seconds * 1000)

    def after_missed_turn(self, seat: Seat) -> Seat:
        timeouts = seat.timeouts_in_a_row + 1
        dormant = timeouts >= MISSES_IN_A_ROW and not seat.left
        return seat.but(timeouts_in_a_row=timeouts, dormant=dormant)

    def after_return(self, seat: Seat) -> Seat:
        """Only a move forgives a miss, because a tab that was left open reconnects by itself."""
        return seat.but(dormant=False)

    def may_be_hurried(self, seat: Seat) -> bool:
        return seat.timeouts_in_a_row >= MISSES_IN_A_ROW

    def is_present(self, who: Attendee) -> bool:
        return True

    def missing_for(self, who: Attendee, ms: int) -> int | None:
        return None


LIVE, UNTIMED_PAIR, SLOW = Pace(), UntimedPair(), Slow()


def pace_of(table: Table) -> Pace:
    if not table.by_turns:
        return LIVE
    if table.slow:
        return SLOW
    return UNTIMED_PAIR if len(table.occupied) == 2 else LIVE


def marked_present(seat: Seat) -> Seat:
    return seat.but(away=False, dormant=False, timeouts_in_a_row=0)


def _has_come(time: int | None, now: int) -> bool:
    return time is not None and now >= time
