"""The host's choices."""

from games.engine.messages import Message, Plural
from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS
from games.table.kinds import with_listing
from games.table.pace import marked_present
from games.table.state import NO_CLOCK, SLOW_TURNS, Moment, Options, Seat, Table, Title

TURN_SECONDS = (15, 30, 60, 120)
UNKNOWN_TURN = Message("A turn lasts 15, 30, 60 or 120 seconds, 1 or 3 days, or has no clock.")
NEEDS_CLOCK = Message("A public table needs a clock, so that nobody can keep strangers waiting.")
NEEDS_OPEN_SEAT = Message(
    "A listed table is played live. To play a stranger by turns, leave an open seat."
)
UNKNOWN_RULES = Message("The rules must be one of %(ids)s.", ids=", ".join(RULESETS))


def turn_choices(default: float) -> list[float]:
    return [*sorted({*TURN_SECONDS, default, *SLOW_TURNS}), NO_CLOCK]


def reason_not_to_list(turn_seconds: float) -> Message | None:
    if turn_seconds in SLOW_TURNS:
        return NEEDS_OPEN_SEAT
    return NEEDS_CLOCK if turn_seconds == NO_CLOCK else None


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
    if kind.listed and (reason := reason_not_to_list(options.turn_seconds)):
        raise Refusal(Code.BAD_OPTION, reason)
    if kind.masked and not table.kind.masked:
        # A match's id would lead strangers to its record, and the names typed in it.
        table = table.but(play=None, recent=(), journal=())
    table = table.without_votes().but(options=options, kind=kind, starts_at=None)
    if len(table.occupied) > table.max_seats:
        raise Refusal(Code.TOO_MANY_SEATS, Message("More than two are seated. Free a seat first."))
    return table.with_each_seat(marked_present) if table.slow else table


def name(table: Table, text: str, *, by: Seat) -> Table:
    """No text takes the name away."""
    if table.kind.masked:
        raise Refusal(
            Code.NOT_ALLOWED, Message("A table that has been open to strangers cannot be named.")
        )
    title = Title(text, by.holder) if text and by.holder else None
    return table.but(title=title, kind=table.kind.visited())
