"""Making a tournament, its own page, and its projector."""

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
from games.wording.rulesets import GUIDES
from tournaments import limits
from tournaments.errors import Refused
from tournaments.forms import EntryForm, TournamentForm
from tournaments.models import Tournament
from tournaments.services import attendance, entries, naming, organising, snapshots
from tournaments.services.snapshots import TournamentSnapshot
from tournaments.views.lookup import player_id, with_snapshot
from tournaments.wording import face_of, faces_in, name_of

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
    if snapshot.sequel:
        return redirect(snapshots.latest_in_series(snapshot).tournament)
    attendance.note(snapshot, [player_id(request)])
    return tournament_page(request, snapshot)


@require_safe
@never_cache
@with_snapshot
def results(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    """The page of one tournament of a series, whichever is the latest."""
    return tournament_page(request, snapshot)


@require_safe
@never_cache
@with_snapshot
def projector(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    if snapshot.sequel:
        latest = snapshots.latest_in_series(snapshot).tournament
        return redirect("tournaments:projector", latest.code)
    return render(request, "tournaments/projector.html", _about(request, snapshot.tournament))


def tournament_page(
    request: PlayerRequest, snapshot: TournamentSnapshot, status: int = 200, **forms: Any
) -> HttpResponse:
    tournament, player = snapshot.tournament, player_id(request)
    entry = snapshot.entry_of(player)
    organiser = tournament.is_organised_by(player)
    in_series = tournament.number > 1 or tournament.sequel_id
    context = {
        **_about(request, tournament),
        **({} if entry and entry.eligible else _door(request, snapshot)),
        "entry": entry if entry and entry.eligible else None,
        "entry_name": entry and name_of(entry),
        "organiser": organiser,
        "options_form": organiser and TournamentForm(tournament=tournament),
        "series": in_series
        and Tournament.objects.filter(series=tournament.series).order_by("-number"),
        **forms,
    }
    return render(request, "tournaments/page.html", context, status=status)


def refusal_page(
    request: PlayerRequest, snapshot: TournamentSnapshot, refusal: Refused
) -> HttpResponse:
    messages.error(request, str(refusal))
    return tournament_page(request, snapshot, refusal.status)


def _door(request: PlayerRequest, snapshot: TournamentSnapshot) -> dict[str, Any]:
    """For someone who is not in."""
    tournament, player = snapshot.tournament, player_id(request)
    entry, claim = snapshot.entry_of(player), snapshot.claim_of(player)
    moved, shut_out = (
        snapshot.entry_taken_from(player),
        entries.reason_not_to_enter(snapshot, player),
    )
    may_claim = tournament.phase != "finished" and not tournament.is_organised_by(player)
    return {
        "banned": request.player is not None and request.player.banned,
        "shut_out": shut_out,
        "entry_form": EntryForm(
            initial={"name": request.player and naming.own_name(request.player)}
        ),
        "withdrawn": entry and entry.held and face_of(entry),
        "moved": moved and moved.held and face_of(moved),
        "claim": claim,
        "claimed": claim and face_of(snapshot.entries[claim.entrant]),
        "may_claim": may_claim and any(each.held for each in snapshot.entries.values()),
        # Elsewhere nearly everyone at the door is new, so the names are a page away.
        "faces": may_claim and tournament.number > 1 and faces_in(snapshot),
    }


def _about(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "code": tournament.code,
        "guide": GUIDES[tournament.rules],
        "site": site_to_type(request),
        "invite_url": site_url(request) + tournament.joining_url,
    }


def _list(request: PlayerRequest, form: TournamentForm, status: int = 200) -> HttpResponse:
    own = Tournament.objects.of(request.player) if request.player else Tournament.objects.none()
    context = {
        "form": form,
        "tournaments": own.exclude(sequel__in=own).order_by("-created_at")[:MOST_LISTED],
        "days": limits.LIFETIME.days,
    }
    return render(request, "tournaments/list.html", context, status=status)
