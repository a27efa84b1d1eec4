"""The rows of a board, as plain values. A page has a hundred, and draws each as a fragment."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, Value

from accounts.models import Player, User

PLACES_PER_PAGE = 100
_WHO = ("shared_rank", "player", "player__user__username", "player__alias", "player__avatar")


class Row(NamedTuple):
    shared_rank: int
    player_id: int
    username: str
    alias: str
    avatar: str
    rating: int
    matches: int
    beaten: int
    lost: int

    @property
    def player(self) -> Player:
        """With only what it takes to name and draw them."""
        user = User(username=self.username)
        return Player(pk=self.player_id, user=user, alias=self.alias, avatar=self.avatar)


def as_rows(ranked: QuerySet[Any], *scores: str) -> QuerySet[Any, Any]:
    """`ranked` has a `shared_rank`, and `scores` are its other fields that a Row has."""
    every = Row._fields[len(_WHO) :]
    blank = {each: Value(0) for each in every if each not in scores}
    ranked = ranked.annotate(**blank)
    return ranked.values_list(*_WHO, *every)


def page_of(players: int, number: str | None, read: Callable[..., list[Any]]) -> "Page[Row]":
    """The nearest page that there is to `number`. `read` takes a `start` and a `stop`."""
    page: Any = Paginator(range(players), PLACES_PER_PAGE).get_page(number)
    start = (page.number - 1) * PLACES_PER_PAGE
    page.object_list = list(map(Row._make, read(start=start, stop=start + PLACES_PER_PAGE)))
    return cast("Page[Row]", page)
