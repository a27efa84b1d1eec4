"""A showdown: between a duel's matches, the player points out the Old Maid in three fans."""

from games.engine.bots.duellist import FULL_FAN, SHOWDOWN_FANS, lay_for_showdown
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.table import frames, guards
from games.table.duel_play import habits_at
from games.table.duels import OPPONENT, Duel, ShowdownFan
from games.table.events import Faced, ShowdownFinished, Transition
from games.table.state import Moment, Table


def can_be_called(table: Table, duel: Duel) -> bool:
    waits = not (table.under_way or duel.score.outcome or duel.fan_to_accuse)
    return waits and habits_at(table).can_be_pointed_at


def require_next_step(duel: Duel) -> None:
    """Refuse unless the player is free to choose between a match and a showdown."""
    if duel.score.outcome:
        raise Refusal(Code.NOT_ALLOWED, Message("This duel is over."))
    if duel.fan_to_accuse:
        raise Refusal(Code.UNDER_WAY, Message("Finish the showdown first."))


def call(table: Table, number: int, command: frames.Call, moment: Moment) -> Table:
    duel = _duel_at(table)
    latest = table.play.id if table.play else None
    if command.match not in (None, latest) or command.lost not in (None, duel.score.lost):
        raise guards.stale()
    guards.require_between_matches(table)
    require_next_step(duel)
    if not can_be_called(table, duel):
        raise Refusal(Code.NOT_ALLOWED, Message("This duel has no showdown. Win five matches."))
    return _with_next_fan(table, duel.but(showdown=()), moment)


def answer(table: Table, duel: Duel, fan: ShowdownFan, index: int | None) -> Transition:
    if index is None:
        return Transition(table)
    _require_card(index)
    table = table.with_duel(_with_last_fan(duel, fan.pointed_at(index)))
    return Transition(table, (Faced(OPPONENT, index, fan.looks[index]),))


def accuse(table: Table, number: int, command: frames.Accuse, moment: Moment) -> Transition:
    duel = _duel_at(table)
    if (fan := duel.fan_to_accuse) is None or command.found != duel.found:
        raise guards.stale()
    _require_card(command.index)
    hit = command.index in fan.right_answers
    # Where the tell allows two places, she turns up at the one that was picked.
    maid = command.index if hit else fan.maid
    duel = _with_last_fan(duel, fan.but(accused=command.index, maid=maid))
    if hit and duel.found < SHOWDOWN_FANS:
        return Transition(_with_next_fan(table, duel, moment))
    table = table.with_duel(duel.but(score=duel.score.after_showdown(passed=hit)))
    return Transition(table, (ShowdownFinished(table),))


def _duel_at(table: Table) -> Duel:
    if table.kind.duel is None:
        raise Refusal(Code.NOT_ALLOWED, Message("Only a duel has a showdown."))
    return table.kind.duel


def _require_card(index: int) -> None:
    if not 0 <= index < FULL_FAN:
        raise Refusal(Code.BAD_INDEX, Message("There is no card at that position."))


def _with_next_fan(table: Table, duel: Duel, moment: Moment) -> Table:
    chance = duel.chance_for(f"showdown:{duel.score.missed}:{duel.found}", moment.chance)
    raised, maid, right_answers, looks = lay_for_showdown(habits_at(table), duel.found, chance)
    fan = ShowdownFan(looks=looks, raised=raised, maid=maid, right_answers=right_answers)
    return table.with_duel(duel.but(showdown=(*duel.showdown, fan)))


def _with_last_fan(duel: Duel, fan: ShowdownFan) -> Duel:
    return duel.but(showdown=(*duel.showdown[:-1], fan))
