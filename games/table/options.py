"""The host's choices."""

from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS
from games.table.kinds import with_listing
from games.table.state import NO_CLOCK, Moment, Options, Seat, Table, Title

TURN_SECONDS = (15, 30, 60, 120)
UNKNOWN_TURN = Message("A turn lasts 15, 30, 60 or 120 seconds, or has no clock.")
NEEDS_CLOCK = Message("A public table needs a clock, so that nobody can keep strangers waiting.")
UNKNOWN_RULES = Message("The rules must be one of %(ids)s.", ids=", ".join(RULESETS))


def turn_choices(default: float) -> list[float]:
    return [*sorted({*TURN_SECONDS, default}), NO_CLOCK]


def configure(table: Table, options: Options, *, listed: bool, moment: Moment) -> Table:
    rules = RULESETS.get(options.rules)
    if rules is None:
        raise Refusal(Code.BAD_OPTION, UNKNOWN_RULES)
    allowed = (table.options.turn_seconds, *turn_choices(moment.default_turn_seconds))
    if options.turn_seconds not in allowed:
        raise Refusal(Code.BAD_OPTION, UNKNOWN_TURN)
    if len(table.occupied) > rules.max_seats:
        too_many = Plural(
            "%(rules)s seats %(count)d. Free a seat first.",
            "%(rules)s seats %(count)d. Free a seat first.",
            rules=rules.name,
            count=rules.max_seats,
        )
        raise Refusal(Code.TOO_MANY_SEATS, too_many)
    if options.accounts_only and any(s.person and not s.person.account for s in table.people):
        raise Refusal(
            Code.BAD_OPTION, Message("A guest is seated, so this cannot be for accounts only.")
        )
    kind = with_listing(table.kind, listed=listed)
    if kind.listed and options.turn_seconds == NO_CLOCK:
        raise Refusal(Code.BAD_OPTION, NEEDS_CLOCK)
    if kind.masked and not table.kind.masked:
        # A match's id would lead strangers to its record, and the names typed in it.
        table = table.but(play=None, recent=())
    return table.without_votes().but(options=options, kind=kind, starts_at=None)


def name(table: Table, text: str, *, by: Seat) -> Table:
    """No text takes the name away."""
    if table.kind.masked:
        raise Refusal(
            Code.NOT_ALLOWED, Message("A table that has been open to strangers cannot be named.")
        )
    title = Title(text, by.holder) if text and by.holder else None
    return table.but(title=title, kind=table.kind.visited())
