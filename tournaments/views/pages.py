"""Making a tournament, its own page, entering it, and its projector."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity import PlayerRequest, ensure_player
from core.addresses import site_to_type, site_url
from core.limits import LimitReached, address_of
from core.stale_forms import form_on
from games.wording.rulesets import GUIDES
from tournaments import limits
from tournaments.errors import NameTaken, Refused
from tournaments.forms import EntryForm, TournamentForm
from tournaments.models import Tournament
from tournaments.services import attendance, entries, naming, organising, snapshots
from tournaments.services.snapshots import TournamentSnapshot
from tournaments.views.lookup import player_id, with_snapshot
from tournaments.wording import name_of

MOST_LISTED = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_tournaments(request: PlayerRequest) -> HttpResponse:
    """A POST makes one."""
    if request.method != "POST":
        return _list(request, TournamentForm())
    form = TournamentForm(request.POST)
    if not form.is_valid():
        return _list(request, form, status=400)
    try:
        limits.NEW_TOURNAMENTS.spend(address_of(request))
        return redirect(organising.create(ensure_player(request), form.choices))
    except LimitReached as limit:
        messages.warning(request, str(limit))
        return _list(request, form, status=429)


@require_safe
@never_cache
@ensure_csrf_cookie
@with_snapshot
def page(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    attendance.note(snapshot, [player_id(request)])
    return tournament_page(request, snapshot)


@form_on("tournaments:page")
@with_snapshot
def join(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    code = snapshot.tournament.code
    form = EntryForm({} if snapshot.tournament.made_up_names else request.POST)
    if entries.reason_not_to_enter(snapshot, player_id(request)):
        return tournament_page(request, snapshot, status=Refused.status)
    if not form.is_valid():
        return tournament_page(request, snapshot, status=400, entry_form=form)
    name = form.cleaned_data["name"]
    # A guest's name is for every table, so one that is refused here must not change it.
    player = ensure_player(request, "" if request.player else name, limit=limits.NEW_GUESTS)
    try:
        if entries.enter(code, player, name):
            ensure_player(request, name)
    except Refused as refusal:
        if isinstance(refusal, NameTaken):
            form.add_error("name", str(refusal))
        return tournament_page(request, snapshots.current(code), refusal.status, entry_form=form)
    attendance.note(snapshots.current(code), [player.pk])
    return redirect(snapshot.tournament)


@require_safe
@never_cache
@with_snapshot
def projector(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    return render(request, "tournaments/projector.html", _about(request, snapshot.tournament))


def tournament_page(
    request: PlayerRequest, snapshot: TournamentSnapshot, status: int = 200, **forms: Any
) -> HttpResponse:
    tournament, player = snapshot.tournament, request.player
    entry = snapshot.entry_of(player_id(request))
    context = {
        **_about(request, tournament),
        "entry": entry if entry and entry.eligible else None,
        "entry_name": entry and name_of(entry),
        "organiser": tournament.is_organised_by(player_id(request)),
        "banned": player is not None and player.banned,
        "shut_out": entries.reason_not_to_enter(snapshot, player_id(request)),
        "entry_form": EntryForm(initial={"name": player and naming.own_name(player)}),
        "options_form": TournamentForm(tournament=tournament),
        **forms,
    }
    return render(request, "tournaments/page.html", context, status=status)


def _about(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "code": tournament.code,
        "guide": GUIDES[tournament.rules],
        "site": site_to_type(request),
        "invite_url": site_url(request) + tournament.get_absolute_url(),
    }


def _list(request: PlayerRequest, form: TournamentForm, status: int = 200) -> HttpResponse:
    own = Tournament.objects.of(request.player) if request.player else Tournament.objects.none()
    context = {
        "form": form,
        "tournaments": own.order_by("-created_at")[:MOST_LISTED],
        "days": limits.LIFETIME.days,
    }
    return render(request, "tournaments/list.html", context, status=status)
