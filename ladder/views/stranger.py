"""Today's stranger."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.addresses import site_url
from core.stale_forms import form_on
from ladder import daily
from ladder.disclosure import habits_in_words
from ladder.scores import Scored
from ladder.sharing import share_text
from ladder.views.seating import go_to_duel


@require_safe
@never_cache
def daily_page(request: PlayerRequest) -> HttpResponse:
    today = daily.today_of(request.player)
    context: dict[str, object] = {"today": today}
    if today.played:
        context["habits"] = habits_in_words(*today.played)
        context["share"] = text_to_share(request, today.played)
    return render(request, "ladder/daily.html", context)


@form_on("ladder:daily")
def todays_duel(request: PlayerRequest) -> HttpResponse:
    return go_to_duel(request, daily.todays_duel, otherwise="ladder:daily")


def text_to_share(request: PlayerRequest, played: Scored) -> str:
    """Empty but for a daily duel that is over."""
    duel, score = played
    if not (duel.day and score.outcome):
        return ""
    streak = daily.streak_on(duel.day, daily.duels_of(duel.player))
    return share_text(played, streak, site_url(request) + reverse("ladder:daily"))
