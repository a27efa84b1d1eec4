"""The fans of finished matches and showdowns, face up, for finding an opponent's habits in."""

from typing import NotRequired, TypedDict

from games.engine.bots.faces import Look
from games.engine.cards import Card
from games.engine.record import RecordedDraw
from games.history.facts import facts_of
from games.models import Match
from games.table.duels import CHALLENGER
from ladder.models import Duel, Showdown

MOST_EARLIER_TRIES = 10
Seen = list[Look | None]


class Fan(TypedDict):
    size: int
    maid: int | None
    raised: int | None
    taken: int
    faces: Seen
    cards: NotRequired[list[Card]]


class MatchPage(TypedDict):
    won: bool
    theirs: list[Fan]
    yours: list[Fan]


class ShowdownPage(TypedDict):
    after: int
    passed: bool
    fans: list[Fan]


class Pages(TypedDict):
    matches: list[MatchPage]
    showdowns: list[ShowdownPage]


def pages_of(duel: Duel) -> Pages:
    matches = list(duel.matches)
    seen = {each.match_id: each.by_move for each in duel.faces_seen.all()}
    return {
        "matches": [_match_page(match, seen.get(match.pk, {})) for match in matches],
        "showdowns": [_showdown_page(each) for each in duel.showdowns.all()],
    }


def earlier_tries(duel: Duel) -> list[Pages]:
    """On the same rung of its climb, against the same habits. Oldest first."""
    if duel.climb_id is None:
        return []
    tries = Duel.objects.filter(climb=duel.climb_id, rung_number=duel.rung_number, pk__lt=duel.pk)
    latest = list(tries.reverse()[:MOST_EARLIER_TRIES])
    return [pages_of(each) for each in reversed(latest) if each.habits == duel.habits]


def _match_page(match: Match, seen: dict[int, Seen]) -> MatchPage:
    """A lone card left nobody a choice, so it says nothing."""
    maid = facts_of(match.record).maid
    fans = [
        (draw["by"], _fan(draw, maid, seen.get(move)))
        for move, draw in enumerate(match.record["draws"])
        if len(draw["fan"]) > 1
    ]
    return {
        "won": match.loser != CHALLENGER,
        "theirs": [fan for by, fan in fans if by == CHALLENGER],
        "yours": [fan for by, fan in fans if by != CHALLENGER],
    }


def _fan(draw: RecordedDraw, maid: Card, faces: Seen | None) -> Fan:
    cards = draw["fan"]
    return {
        "size": len(cards),
        "maid": cards.index(maid) if maid in cards else None,
        "raised": draw["raised"],
        "taken": draw["index"],
        "faces": faces or [None] * len(cards),
        "cards": cards,
    }


def _showdown_page(showdown: Showdown) -> ShowdownPage:
    fans = [
        Fan(size=len(it.faces), maid=it.maid, raised=it.raised, taken=it.accused, faces=it.faces)
        for it in showdown.fans
    ]
    return {"after": showdown.after, "passed": showdown.passed, "fans": fans}
