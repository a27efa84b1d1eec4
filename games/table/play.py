"""Dealing and moving. A person's move, a bot's and a timeout all end in `moved`."""

from collections.abc import Sequence
from uuid import UUID

from games.engine.chance import SEED_BYTES
from games.engine.match import MatchState
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import bot_timing, bots, clock, duel_play, journal, reading, score
from games.table.events import ActionResult, MatchFinished, Transition
from games.table.pace import marked_present, pace_of
from games.table.state import NO_CLOCK, Clock, Moment, Play, Seat, Table, Trail

# Steps in one skip, which holds up other tables' moves. Any that remain go at the usual pace.
MOST_SKIPPED = 1000


def all_accounts_present(table: Table) -> bool:
    """Only such a match can be ranked. With reserved seats nobody has chosen their opponents."""
    pace = pace_of(table)
    return not table.kind.reserved and all(
        seat.person and seat.person.account and pace.is_present(seat) for seat in table.seats
    )


def deal(table: Table, moment: Moment) -> Transition:
    table = journal.for_new_match(table)
    seats = tuple(_dealt_in(seat, table) for seat in table.seats if not seat.left)
    table = table.but(seats=seats, starts_at=None, alone_since=None)
    if duel := table.kind.duel:
        table = table.with_duel(duel.but(faces=(), showdown=()))
        match = duel_play.suitable_deal(table.rules, duel, moment.chance)
    else:
        seed = moment.chance.randbytes(SEED_BYTES)
        match = MatchState.start(table.rules, len(seats), seed, bluff=table.options.bluff)
    play = Play(
        id=str(UUID(bytes=moment.chance.randbytes(16), version=4)),
        match=match,
        seat_ids=tuple(seat.id for seat in seats),
        started_at=moment.now,
        all_accounts_present=all_accounts_present(table),
        shared_device=any(seat.keeper for seat in seats),
        clock=Clock(moment.now, moment.now),
    )
    return moved(table, play, match, moment)


def deal_in_advance(table: Table, moment: Moment) -> Transition:
    """Deal for someone who is still on their way, so that the bots do not begin without them."""
    table, events = deal(table, moment)
    if play := table.under_way:
        table = table.but(play=play.but(awaited=True))
    return Transition(table, events)


def moved(
    table: Table,
    play: Play,
    match: MatchState,
    moment: Moment,
    *,
    late_ms: int = 0,
    trail: Trail = (),
) -> Transition:
    """If a bot is next, it makes up `late_ms`. A person always has a whole turn."""
    drew = match.move > play.match.move
    if drew:
        table = journal.with_draw(table, play, trail)
    bot_is_next = match.result is None and table.seats[match.actor].bot is not None
    restarted = clock.restarted(play.clock, moment.now - (late_ms if bot_is_next else 0))
    play = play.but(match=match, clock=restarted, awaited=False, bot_path=())
    table = bots.observe_move(table, play)
    reactions = tuple(bots.reactions(table, match, moment)) if drew else ()
    for each in reactions:
        table = journal.with_reaction(table, each)
    if match.result:
        people = sum(seat.person is not None for seat in table.seats)
        kind = table.kind.after_match(match.result, people=people)
        table = reading.tallied(table, play).but(kind=kind)
        table = score.after_match(table, play, table.seats[match.result.loser], moment.now)
        return Transition(table, (*reactions, MatchFinished(table)))
    play = play.but(bot_path=bots.plan_path(table, play, moment))
    return Transition(table.but(play=play), (*reactions, *bots.pointing(table, play, moment)))


def enforce_deadline(
    table: Table, moment: Moment, *, up_since: int = 0, outages: Sequence[clock.Outage] = ()
) -> ActionResult:
    """`up_since` is when the site last came back. A slow turn is also spared the `outages`."""
    play = table.under_way
    due_at = clock.due_at(play.clock) if play else None
    if play is None or due_at is None or moment.now < due_at:
        return table
    if play.clock.paused_at is not None:
        return clock.resume(table, play, moment.now)
    seat = table.seats[play.match.actor]
    if clock.fell_in_outage(play.clock.started, due_at, seat, moment.now, up_since):
        return clock.with_clock(table, play, clock.restarted(play.clock, moment.now))
    made_up = clock.with_outages_made_up(play.clock, outages, moment.now)
    if made_up != play.clock:
        return clock.with_clock(table, play, made_up)
    return _move_automatically(table, play, moment, late_ms=bot_timing.made_up_ms(due_at, moment))


def skip(table: Table, play: Play, moment: Moment) -> Transition:
    """Play the rest at once. Nobody sees those moves, so their gestures are dropped."""
    hands = zip(table.seats, play.match.hands, strict=True)
    if any(hand and seat.person and not seat.left for seat, hand in hands):
        raise Refusal(
            Code.HOLDING_CARDS, Message("You can skip to the result once only bots hold cards.")
        )
    for _ in range(MOST_SKIPPED):
        bot = table.seats[play.match.actor].bot
        match = bots.act(table, bot, play, moment) if bot else play.match.hurry()
        table = moved(table, play, match, moment).table
        if table.under_way is None:
            return Transition(table, (MatchFinished(table),))
        play = table.under_way
    return Transition(table)


def play_out(table: Table, moment: Moment) -> ActionResult:
    """End any match under way with automatic moves. Nobody is marked as away."""
    if (play := table.under_way) is None:
        return table
    match = play.match
    while match.result is None:
        match = match.hurry()
    return moved(table, play, match, moment)


def hurry(table: Table, play: Play, moment: Moment) -> Transition:
    """No time has run out, so the seat is not marked as away."""
    if not pace_of(table).may_be_hurried(table.seats[play.match.actor]):
        reason = (
            Message("They still have time, so the move is theirs to make.")
            if table.slow
            else Message("They are online, so the move is theirs to make.")
        )
        raise Refusal(Code.NOT_ALLOWED, reason)
    return moved(table, play, play.match.hurry(), moment)


def _move_automatically(table: Table, play: Play, moment: Moment, late_ms: int) -> ActionResult:
    seat = table.seats[play.match.actor]
    if seat.bot:
        return moved(table, play, bots.act(table, seat.bot, play, moment), moment, late_ms=late_ms)
    seat = pace_of(table).after_missed_turn(seat)
    table = table.with_seat(seat)
    if not seat.dormant:
        return moved(table, play, play.match.time_out(), moment)
    # Friends wait for them, with the clock stopped. A stranger is not kept waiting.
    if table.kind.by_invitation:
        return table
    return moved(table, play, play.match.forfeit(play.match.actor), moment)


def _dealt_in(seat: Seat, table: Table) -> Seat:
    present = seat.voted or table.slow or table.options.turn_seconds == NO_CLOCK
    return (marked_present(seat) if present else seat).but(
        voted=False, asked_in=False, newcomer=False
    )
