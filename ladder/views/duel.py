"""What a duel's table shows beside the match. Only the player of that duel is answered."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.stale_forms import form_on
from games.engine.refusal import Refusal
from games.wording.sentences import say
from ladder import climbs, notebook, tells
from ladder.descriptions import tell_in_words
from ladder.disclosure import habits_in_words
from ladder.forms import GuessForm
from ladder.models import Duel
from ladder.opponents import OPPONENTS
from ladder.scores import Scored, score_of
from ladder.views.stranger import text_to_share


@require_safe
@never_cache
def duel_json(request: PlayerRequest, code: str) -> HttpResponse:
    return JsonResponse(_report(request, _own_duel(request, code)))


@form_on("games:room")
def name_the_tell(request: PlayerRequest, code: str) -> HttpResponse:
    duel = _own_duel(request, code)
    form = GuessForm(request.POST, choices=duel.secret.choices)
    if not form.is_valid():
        return JsonResponse({"error": form.errors["choice"][0]}, status=400)
    try:
        tells.name(duel, form.tell)
    except Refusal as refusal:
        return JsonResponse({"error": say(refusal.message)}, status=409)
    return JsonResponse(_report(request, duel))


def _own_duel(request: PlayerRequest, code: str) -> Duel:
    return get_object_or_404(Duel, room=code, player=request.player)


def _report(request: PlayerRequest, duel: Duel) -> dict[str, Any]:
    score = score_of(duel)
    pages = [notebook.page_of(match) for match in duel.matches[: score.played]]
    choices = duel.secret.choices
    won_last_match = bool(pages) and not pages[-1]["won"]
    above = climbs.progress_of(duel.player).next_rung if duel.climb_id else None
    return {
        "matches": pages,
        "line": OPPONENTS[duel.rung.bot.slug].line(score, won_last_match=won_last_match),
        "choices": [say(tell_in_words(tell)) for tell in choices],
        "guess": choices.index(duel.guess) if duel.guess else None,
        "star": duel.starred,
        "habits": habits_in_words(duel, score),
        "next": above and say(above.bot.name),
        "share": text_to_share(request, Scored(duel, score)),
    }
