"""Where a duel's matches differ from others: the deal, the opponent's face, and idle draws."""

from random import Random

from games.engine.bots import duellist
from games.engine.bots.duellist import FULL_FAN, Habits
from games.engine.chance import SEED_BYTES
from games.engine.match import MatchState
from games.engine.rulesets import RuleSet
from games.engine.view import secrets, view
from games.table import guards
from games.table.duels import ANSWERS_A_TURN, CHALLENGER, OPPONENT, Duel, TurnFaces
from games.table.events import Faced, Pointed, Transition
from games.table.state import Moment, Table


def habits_at(table: Table) -> Habits:
    bot = table.seats[OPPONENT].bot
    assert bot
    assert bot.habits
    return bot.habits


def suitable_deal(rules: RuleSet, duel: Duel, chance: Random) -> MatchState:
    """The Old Maid is in a full fan: the opponent's first, and then each seat's by turns."""
    holder = CHALLENGER if duel.score.played % 2 else OPPONENT
    chance = duel.chance_in_match("deal", chance)
    while True:
        match = MatchState.start(rules, 2, chance.randbytes(SEED_BYTES), bluff=True)
        if len(match.hands[holder]) == FULL_FAN and secrets(match, holder).maids:
            return match


def answer(table: Table, duel: Duel, number: int, index: int | None, moment: Moment) -> Transition:
    """Each answer is stored before it is sent, so no reload or second tab gets a fourth."""
    match = guards.under_way(table).match
    match.require_drawable(number, index)
    pointed = Pointed(number, index, match.move)
    if index is None:
        return Transition(table, (pointed,))
    faces = duel.faces_at(match.move) or _new_faces(table, duel, match, moment)
    faces = faces.pointed_at(index)
    if len(faces.pointed) > ANSWERS_A_TURN:
        return Transition(table, (pointed,))
    earlier = tuple(each for each in duel.faces if each.move != match.move)
    table = table.with_duel(duel.but(faces=(*earlier, faces)))
    return Transition(table, (pointed, Faced(OPPONENT, index, faces.looks[index])))


def is_idle_draw(match: MatchState, number: int) -> bool:
    """With two seats, every card is safe to take for the one who holds the Old Maid."""
    return match.step == "draw" and match.turn == number and bool(secrets(match, number).maids)


def _new_faces(table: Table, duel: Duel, match: MatchState, moment: Moment) -> TurnFaces:
    chance = duel.chance_in_match(f"faces:{match.move}", moment.chance)
    looks = duellist.looks(habits_at(table), view(match, OPPONENT), chance)
    return TurnFaces(move=match.move, looks=looks)
