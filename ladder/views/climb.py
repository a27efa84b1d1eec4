"""The ladder: its map, and the way to the next duel."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.stale_forms import form_on
from ladder import climbs
from ladder.disclosure import habits_in_words
from ladder.opponents import OPPONENTS, Opponent
from ladder.rungs import RUNGS, Rung
from ladder.scores import Scored
from ladder.views.seating import go_to_duel


class Step(NamedTuple):
    rung: Rung
    opponent: Opponent
    latest: Scored | None
    habits: list[str]
    """Only of an opponent who has been beaten."""
    starred: bool


@require_safe
@never_cache
def ladder_page(request: PlayerRequest) -> HttpResponse:
    progress = climbs.progress_of(request.player)
    context = {"progress": progress, "steps": [_step(rung, progress) for rung in RUNGS]}
    return render(request, "ladder/ladder.html", context)


@require_safe
@never_cache
def ladder_json(request: PlayerRequest) -> HttpResponse:
    progress = climbs.progress_of(request.player)
    return JsonResponse({"cleared": progress.cleared, "lost": progress.lost})


@form_on("ladder:ladder")
def next_duel(request: PlayerRequest) -> HttpResponse:
    return go_to_duel(request, climbs.next_duel, otherwise="ladder:ladder")


@form_on("ladder:ladder")
def new_climb(request: PlayerRequest) -> HttpResponse:
    if request.player and climbs.start_again(request.player, request.POST.get("climb", "")):
        messages.success(request, _("A new climb: everyone on the ladder has new habits."))
    else:
        messages.warning(request, _("Nothing has changed. This is your climb as it stands now."))
    return redirect("ladder:ladder")


def _step(rung: Rung, progress: climbs.Progress) -> Step:
    tries = progress.on(rung)
    latest = tries[-1] if tries else None
    habits = habits_in_words(latest) if latest else []
    return Step(rung, OPPONENTS[rung.bot.slug], latest, habits, any(it.starred for it in tries))
