"""The host's choices."""

from games.engine.refusal import Code, Refusal
from games.engine.rulesets import RULESETS
from games.table.names import relabel
from games.table.state import Moment, Options, Table

TURN_SECONDS = (15, 30, 60, 120)


def turn_choices(default: float) -> list[float]:
    return sorted({*TURN_SECONDS, default})


def configure(table: Table, options: Options, moment: Moment) -> Table:
    rules = RULESETS.get(options.rules)
    if rules is None:
        raise Refusal(Code.BAD_OPTION, f"The rules must be one of {', '.join(RULESETS)}.")
    allowed = (table.options.turn_seconds, *turn_choices(moment.default_turn_seconds))
    if options.turn_seconds not in allowed:
        raise Refusal(Code.BAD_OPTION, "A turn lasts 15, 30, 60 or 120 seconds.")
    if len(table.occupied) > rules.max_seats:
        raise Refusal(
            Code.TOO_MANY_SEATS, f"{rules.name.key} seats {rules.max_seats}. Free a seat first."
        )
    if options.accounts_only and any(s.person and not s.person.account for s in table.people):
        raise Refusal(Code.BAD_OPTION, "A guest is seated, so this cannot be for accounts only.")
    if options.public and not table.masked:
        # The last match's id would lead strangers to its record, and the names typed in it.
        table = table.but(play=None)
    table = table.without_votes().but(options=options, starts_at=None, was_listed=table.masked)
    return relabel(table)
