"""Seats the engine's bots at a table: each is shown its own seat's view, and nothing more."""

from collections.abc import Iterator
from random import Random

from games.engine import bots
from games.engine.match import MatchState
from games.engine.view import view
from games.table import bot_timing
from games.table.events import Pointed, Reacted
from games.table.state import Bot, Moment, Play, Table

REACTION_DELAY_MS = 600
SHORTEST_HOVER_MS = 200


def observe_move(table: Table, play: Play) -> Table:
    if not play.match.bluff:
        return table
    for number, seat in enumerate(table.seats):
        if bot := seat.bot:
            seen = view(play.match, number)
            memory = bots.observe(bot.character, bot.memory, seen, play.seat_ids, bot.habits)
            table = table.with_seat(seat.but(bot=bot.but(memory=memory)))
    return table


def plan_path(table: Table, play: Play, moment: Moment) -> tuple[int, ...]:
    """Decided as its turn begins, so that the others can watch a bot's finger while it thinks."""
    match = play.match
    bot = table.seats[match.turn].bot
    if bot is None or match.step != "draw":
        return ()
    seen, chance = view(match, match.turn), _chance(table, match, moment)
    return bots.choose_path(bot.character, bot.memory, seen, play.seat_ids, chance, bot.habits)


def act(table: Table, bot: Bot, play: Play, moment: Moment) -> MatchState:
    match = play.match
    if match.step == "draw":
        return match.draw(match.turn, play.bot_path[-1])
    seen, chance = view(match, match.source), _chance(table, match, moment)
    offer = bots.choose_offer(bot.character, bot.memory, seen, play.seat_ids, chance, bot.habits)
    return match.make_offer(match.source, offer.fan, offer.raised)


def reactions(table: Table, match: MatchState, moment: Moment) -> Iterator[Reacted]:
    """To the draw that has just been made."""
    for number, seat in enumerate(table.seats):
        if seat.bot and (
            emote := bots.choose_reaction(seat.bot.character, view(match, number), moment.chance)
        ):
            yield Reacted(number, emote, after=REACTION_DELAY_MS)


def pointing(table: Table, play: Play, moment: Moment) -> Iterator[Pointed]:
    """As much of the planned path's end as an eye can follow in the time that the bot has left."""
    if not (play.match.bluff and play.bot_path):
        return
    left = max(0, play.clock.started + bot_timing.thinking_ms(table, play, moment) - moment.now)
    path = play.bot_path[-max(1, left // SHORTEST_HOVER_MS) :]
    for stop, position in enumerate(path):
        yield Pointed(play.match.turn, position, play.match.move, after=left * stop // len(path))


def _chance(table: Table, match: MatchState, moment: Moment) -> Random:
    if duel := table.kind.duel:
        return duel.chance_in_match(f"{match.step}:{match.move}", moment.chance)
    return moment.chance
