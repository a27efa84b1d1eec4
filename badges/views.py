from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from badges import album, wearing
from badges.awards import BadgeFollower
from badges.catalogue import BADGES
from badges.models import Award
from core.stale_forms import form_on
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
        "worn": BADGES.get(player.worn_badge) if player else None,
        "matches_as_guest": player.participations.count() if player and player.is_guest else 0,
    }
    return render(request, "badges/gallery.html", context)


@form_on("badges:gallery")
def wear(request: PlayerRequest) -> HttpResponse:
    slug = request.POST.get("slug", "")
    if request.player and wearing.wear(request.player, slug):
        return redirect(reverse("badges:gallery", fragment=slug or None))
    messages.error(request, _("You can wear only a badge that you have earned."))
    return redirect("badges:gallery")


@require_safe
def label(request: HttpRequest) -> HttpResponse:
    """What a table needs in order to show a badge that someone wears."""
    if (badge := BADGES.get(request.GET.get("slug", ""))) is None:
        raise Http404
    words = _("Badge: %(name)s") % {"name": badge.name}
    return JsonResponse({"label": words, "art": album.art_url(badge)})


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
