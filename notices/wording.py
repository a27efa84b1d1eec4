"""Puts what is to be told about a table into words, in the active language.

It names no card and no loser, so the visit has something to show. Strangers go by made-up names.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import tzinfo
from typing import NamedTuple

from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _

from core.wording import isolated, listed
from games.table.state import Seat, Table
from games.timing import as_datetime
from games.wording.names import names_at
from notices import occasions
from notices.models import Kind

# A push holds 4 KB, and a phone shows two lines of it.
MOST_NAMES = 3


class Words(NamedTuple):
    title: str
    """Holds nothing that anyone typed, so it can be a letter's subject."""
    body: str


def words_for(kinds: Collection[str], table: Table, player: int, zone: tzinfo) -> Words:
    others = [seat for seat in table.people if seat.holder != player]
    sentences = list(_news(kinds, table, others))
    if any(kind in kinds for kind in occasions.OF_A_TURN):
        if names := _names(table, others):
            waiting = _("Your match with %(names)s is waiting for you.") % {"names": names}
        else:
            waiting = _("Your match is waiting for you.")
        sentences += [waiting, *_time_left(table, zone)]
    return Words(_title(kinds), " ".join(sentences))


def _title(kinds: Collection[str]) -> str:
    titles = {
        Kind.REMINDER: _("Your turn is running out"),
        Kind.TURN: _("It’s your turn"),
        Kind.DEALT: _("A new match has begun"),
        Kind.ENDED: _("Your match is over"),
        Kind.REMATCH: _("Another match?"),
        Kind.SEATED: _("Someone has come to play"),
    }
    return next(title for kind, title in titles.items() if kind in kinds)


def _news(kinds: Collection[str], table: Table, others: Sequence[Seat]) -> Iterator[str]:
    names = _names(table, others)
    if Kind.SEATED in kinds:
        yield _("%(name)s has sat down at your table.") % {"name": _names(table, others[-1:])}
    if Kind.ENDED in kinds and names:
        yield _("See how your match with %(names)s ended.") % {"names": names}
    elif Kind.ENDED in kinds:
        yield _("See how it ended.")
    if Kind.REMATCH in kinds:
        asker = _names(table, [seat for seat in others if seat.voted][:1])
        yield _("%(name)s would like to play again.") % {"name": asker}
    if Kind.DEALT in kinds and Kind.TURN not in kinds:
        yield _("We’ll tell you when it’s your turn.")


def _time_left(table: Table, zone: tzinfo) -> Iterator[str]:
    """As a day and an hour, which stay true however long the notice lies unread."""
    if (deadline := occasions.deadline_at(table)) is None:
        return
    local = as_datetime(deadline).astimezone(zone)
    when = {"day": date_format(local, "l"), "time": time_format(local.time(), "H:i")}
    # Translators: As in "Time runs out on Monday at 18:30."
    yield _("Time runs out on %(day)s at %(time)s.") % when
    seat = occasions.awaited(table)
    if seat and seat.timeouts_in_a_row and not table.kind.by_invitation:
        yield _("If it runs out again, you lose the match.")


def _names(table: Table, seats: Sequence[Seat]) -> str:
    names = names_at(table)
    return listed([isolated(names[seat.id]) for seat in seats[:MOST_NAMES]])
