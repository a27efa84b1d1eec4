"""The gauntlet's page, and the way to its next duel."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.stale_forms import form_on
from ladder import gauntlet
from ladder.disclosure import habits_in_words
from ladder.views.seating import go_to_duel


@require_safe
@never_cache
def gauntlet_page(request: PlayerRequest) -> HttpResponse:
    result, duels = gauntlet.latest_of(request.player)
    context = {
        "result": result,
        "strangers": [(each, habits_in_words(each)) for each in duels if each.score.outcome],
        "under_way": next((each for each in duels if not each.score.outcome), None),
        "best": gauntlet.best_of(request.player),
    }
    return render(request, "ladder/gauntlet.html", context)


@form_on("ladder:gauntlet")
def next_duel(request: PlayerRequest) -> HttpResponse:
    return go_to_duel(request, gauntlet.next_duel, otherwise="ladder:gauntlet")
