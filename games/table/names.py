"""What each seat is called."""

import unicodedata
from collections.abc import Sequence

from games.table.state import Person, Seat, Table

NOBODY = Person(None, "Former player", "Former player", "avatar-mouse", account=False)


def plain_name(seat: Seat, *, masked: bool) -> str:
    if seat.bot:
        return seat.bot.character.name
    person = seat.person or NOBODY
    return person.alias if masked else person.name


def avatar(seat: Seat) -> str:
    return seat.bot.character.avatar if seat.bot else (seat.person or NOBODY).avatar


def avatars(table: Table) -> list[str]:
    return [avatar(seat) for seat in table.occupied]


def told_apart(seats: Sequence[Seat], *, masked: bool) -> tuple[Seat, ...]:
    """Give each seat a name of its own. Accounts keep theirs; later namesakes are numbered."""
    named: dict[str, Seat] = {}
    taken: set[str] = set()
    for seat in sorted(seats, key=lambda seat: not (seat.person and seat.person.account)):
        name = plain = plain_name(seat, masked=masked)
        copy = 1
        while _likeness(name) in taken:
            copy += 1
            name = f"{plain} ({copy})"
        taken.add(_likeness(name))
        named[seat.id] = seat.but(name=name)
    return tuple(named[seat.id] for seat in seats)


def relabel(table: Table) -> Table:
    return table.but(seats=told_apart(table.seats, masked=table.masked))


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
