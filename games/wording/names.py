"""What a reader calls each seat."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from django.utils import translation
from django.utils.translation import gettext

from accounts import made_up_names
from accounts.name_filter import is_fit
from accounts.names import marked_as_guest
from games.engine.bots.characters import CHARACTERS
from games.table.state import NOBODY, Person, Someone, Table
from games.wording.sentences import say

TABLES_REMEMBERED = 2048

_Sitter = tuple[Person | None, str | None]
"""All of a seat that its name depends on: its person, or else its bot."""


def name_of(person: Person, *, masked: bool) -> str:
    if person.player is None and person.keeper is None:
        return gettext("Former player")
    if person.entered_as in made_up_names.KEYS:
        return made_up_names.in_words(person.entered_as)
    typed = person.entered_as or person.name
    # Only a guest's own name is left unchecked, since it shows at private tables alone.
    checked = person.account or person.entered_as
    if masked or not typed or (checked and not is_fit(typed)):
        return made_up_names.in_words(person.alias)
    return marked_as_guest(typed) if person.namesake and not person.entered_as else typed


def spelled_out(entered_as: str) -> str:
    """A name at a managed table is either as it was typed, or the key of a made-up one."""
    return made_up_names.in_words(entered_as) if entered_as in made_up_names.KEYS else entered_as


def names_of(
    seats: Sequence[Someone], *, masked: bool, language: str | None = None
) -> tuple[str, ...]:
    """A different name for each seat. Usernames are kept; later namesakes are numbered."""
    sitters = tuple([(seat.person, seat.bot_slug) for seat in seats])
    return _told_apart(sitters, masked, language or translation.get_language())


def names_at(table: Table, language: str | None = None) -> dict[str, str]:
    """By seat id, in `language` or else the active one."""
    masked = table.kind.masked
    known: tuple[Someone, ...] = table.seats + table.resting + table.waiting
    between = table.under_way is None
    if between:
        known += tuple(each for each in table.former if not each.moved)
    names = names_of(known, masked=masked, language=language)
    # A seat that was left in mid-match is still on show, and so keeps its name.
    by_id = {seat.id: name for seat, name in reversed([*zip(known, names, strict=True)])}
    by_id |= {claim.id: by_id[claim.seat_id] for claim in table.claims if claim.seat_id in by_id}
    for other in table.everyone if between else table.claims:
        if other.id not in by_id:
            (by_id[other.id],) = names_of([other], masked=masked, language=language)
    return by_id


# Every move's state holds the names, and they seldom change.
@lru_cache(TABLES_REMEMBERED)
def _told_apart(sitters: tuple[_Sitter, ...], masked: bool, language: str) -> tuple[str, ...]:
    with translation.override(language):
        names = [_plain_name(person, bot, masked) for person, bot in sitters]
    accounts = [bool(not masked and person and person.account) for person, _ in sitters]
    taken: set[str] = set()
    for number in sorted(range(len(names)), key=lambda number: not accounts[number]):
        plain, copy = names[number], 1
        while _likeness(names[number]) in taken:
            copy += 1
            names[number] = f"{plain} ({copy})"
        taken.add(_likeness(names[number]))
    return tuple(names)


def _plain_name(person: Person | None, bot: str | None, masked: bool) -> str:
    return say(CHARACTERS[bot].name) if bot else name_of(person or NOBODY, masked=masked)


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
