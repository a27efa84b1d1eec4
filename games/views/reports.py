"""Reporting a player. Each page with names leads to the same form, which is sent to one route."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest, ensure_player
from core.limits import address_of
from core.sealing import seal
from core.stale_forms import form_on
from games.forms import ReportForm
from games.models import Report
from games.services import reportable, reports
from games.services.news import Snapshot
from games.services.reportable import Reportable
from games.views.profile import visible_account
from games.views.room import with_room


def report_page(request: PlayerRequest, people: Iterable[Reportable], back: str) -> HttpResponse:
    """The form, about any of these but the caller. `back` is the page that names them."""
    own = request.player.pk if request.player else None
    others = [(each, seal(each.sighting)) for each in people if each.sighting.player_id != own]
    context = {"people": others, "reasons": Report.Reason.choices, "back": back}
    return render(request, "games/reports/form.html", context)


@require_safe
@never_cache
@with_room
def at_table(request: PlayerRequest, room: Snapshot) -> HttpResponse:
    return report_page(request, reportable.at_table(room), reverse("games:room", args=[room.code]))


@require_safe
@never_cache
def on_profile(request: PlayerRequest, username: str) -> HttpResponse:
    account = reportable.account(visible_account(request, username), Report.Place.PROFILE)
    return report_page(request, [account], reverse("games:profile", args=[username]))


@form_on("games:home")
def send(request: PlayerRequest) -> HttpResponse:
    form = ReportForm(request.POST)
    if not form.is_valid():
        return _answer(request, str(next(iter(form.errors.values()))[0]), status=400)
    sighting, reason = form.cleaned_data["who"], form.cleaned_data["reason"]
    if not reports.send(ensure_player(request), sighting, reason, address_of(request)):
        problem = _("That player can’t be reported under that name now. Go back and look again.")
        return _answer(request, problem, status=409)
    return _answer(request)


def _answer(request: PlayerRequest, problem: str = "", status: int = 200) -> HttpResponse:
    back = request.POST.get("page", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("games:home")
    context = {"problem": problem, "back": back}
    return render(request, "games/reports/answer.html", context, status=status)
