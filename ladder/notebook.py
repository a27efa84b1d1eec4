"""The fans of a finished match, face up, for finding an opponent's habits in."""

from typing import TypedDict

from games.engine.cards import Card
from games.engine.record import RecordedDraw
from games.history.facts import facts_of
from games.models import Match
from games.table.duels import CHALLENGER


class Fan(TypedDict):
    cards: list[Card]
    maid: int | None
    raised: int | None
    taken: int


class Page(TypedDict):
    won: bool
    theirs: list[Fan]
    yours: list[Fan]


def page_of(match: Match) -> Page:
    """A lone card left nobody a choice, so it says nothing."""
    maid = facts_of(match.record).maid
    draws = [draw for draw in match.record["draws"] if len(draw["fan"]) > 1]
    return {
        "won": match.loser != CHALLENGER,
        "theirs": [_fan(draw, maid) for draw in draws if draw["by"] == CHALLENGER],
        "yours": [_fan(draw, maid) for draw in draws if draw["from"] == CHALLENGER],
    }


def _fan(draw: RecordedDraw, maid: Card) -> Fan:
    cards = draw["fan"]
    return {
        "cards": cards,
        "maid": cards.index(maid) if maid in cards else None,
        "raised": draw["raised"],
        "taken": draw["index"],
    }
