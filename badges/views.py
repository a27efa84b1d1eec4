from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from badges import album
from badges.awards import BadgeFollower
from badges.models import Award
from games.models import Match


@require_safe
def gallery(request: PlayerRequest) -> HttpResponse:
    player = request.player
    settled = player is None or BadgeFollower.after_one_batch(player.pk).settled
    pages = album.pages_of(player)
    context = {
        "pages": pages,
        "earned": sum(page.earned for page in pages),
        "total": sum(len(page.slots) for page in pages),
        "nearest": album.nearest(pages),
        "settled": settled,
        "matches_as_guest": player.participations.count() if player and player.is_guest else 0,
    }
    return render(request, "badges/gallery.html", context)


@require_safe
@never_cache
def earned_by_match(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = get_object_or_404(Match.objects.only("pk"), public_id=match_id)
    # Asked first, or an answer could call itself settled and lack what came in between.
    settled = request.player is None or BadgeFollower(request.player.pk).settled
    earned = album.badges_among(Award.objects.filter(match=match, player=request.player))
    badges = [
        {
            "slug": badge.slug,
            "name": badge.name,
            "description": badge.description,
            "art": album.art_url(badge),
        }
        for badge in earned
    ]
    return JsonResponse({"settled": settled, "badges": badges})
