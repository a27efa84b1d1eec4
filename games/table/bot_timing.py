"""How long a bot seems to think. Times are multiples of `OLDMAID_BOT_SECONDS`.

The bots share one round between them, so a person waits no longer at a large table than a small.
"""

from games.table.state import Moment, Play, Table

ROUND = 1.5
LONGEST_DRAW = 0.8
OFFER = 0.02
# Time to look at the cards that were dealt, and at the card that a person has just drawn.
AFTER_DEAL = 0.5
AFTER_PERSON = 0.25
AWAITING_PAGE = 10
# Beat finds a deadline up to one sweep late. The next bot makes that up, or the delays would add.
MOST_MADE_UP = 0.3


def thinking_ms(table: Table, play: Play, moment: Moment) -> int:
    return _in_ms(_thinking(table, play), moment)


def made_up_ms(due_at: int, moment: Moment) -> int:
    return min(moment.now - due_at, _in_ms(MOST_MADE_UP, moment))


def _thinking(table: Table, play: Play) -> float:
    match = play.match
    if play.awaited:
        return AWAITING_PAGE
    if match.step == "offer":
        return OFFER
    share = ROUND / sum(seat.bot is not None for seat in table.seats)
    if not match.draws:
        offered_by_person = match.bluff and table.seats[match.source].bot is None
        return min(share, LONGEST_DRAW) + AFTER_DEAL * (not offered_by_person)
    after_person = table.seats[match.draws[-1].by].bot is None
    return min(share + AFTER_PERSON * after_person, LONGEST_DRAW)


def _in_ms(multiple: float, moment: Moment) -> int:
    return round(multiple * moment.bot_seconds * 1000)
