"""What a duel's table shows beside the match. Only the player of that duel is answered."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from games.wording.sentences import say
from ladder import climbs, notebook, onward
from ladder.disclosure import habits_in_words
from ladder.models import Duel
from ladder.opponents import OPPONENTS
from ladder.scores import standing_of
from ladder.views.stranger import text_to_share


@require_safe
@never_cache
def duel_json(request: PlayerRequest, code: str) -> HttpResponse:
    duel = get_object_or_404(Duel, room=code, player=request.player)
    played, pages = standing_of(duel), notebook.pages_of(duel)
    opponent = OPPONENTS[duel.rung.bot.slug]
    above = climbs.position_of(duel.player).next_rung if duel.climb_id else None
    report = {
        **pages,
        "earlier": notebook.earlier_tries(duel),
        "look_for": duel.habits.tell_of if duel.rung.says_kind else None,
        "line": opponent.line(played.score, won_last=_took_a_life_last(pages)),
        "star": played.starred,
        "habits": habits_in_words(played),
        "onward": onward.after(duel) if played.score.outcome else None,
        "next": above and say(above.bot.name),
        "share": text_to_share(request, played),
    }
    return JsonResponse(report)


def _took_a_life_last(pages: notebook.Pages) -> bool:
    matches = pages["matches"]
    missed_since = any(each["after"] == len(matches) for each in pages["showdowns"])
    return missed_since or (bool(matches) and not matches[-1]["won"])
