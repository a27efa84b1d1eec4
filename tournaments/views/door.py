"""Entering a tournament, claiming one's entry from another device, and withdrawing."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import switching
from accounts.errors import Banned
from accounts.identity import PlayerRequest, ensure_player
from accounts.locks import changing_players
from accounts.models import Player
from core.limits import address_of
from core.stale_forms import form_on
from tournaments import limits
from tournaments.errors import BadValue, NameTaken, Refused
from tournaments.forms import EntryForm
from tournaments.services import attendance, claims, entries, naming, snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot
from tournaments.views.lookup import number_in, player_id, with_latest
from tournaments.views.pages import refusal_page, tournament_page
from tournaments.wording import face_of, faces_in, name_of


@form_on("tournaments:page")
@with_latest
def join(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    code = snapshot.tournament.code
    form = EntryForm({} if snapshot.tournament.made_up_names else request.POST)
    shut_out = entries.reason_not_to_enter(snapshot, player_id(request))
    if form.is_valid() and (namesake := _namesake(request, snapshot, form.cleaned_data["name"])):
        if shut_out:
            return _question(request, snapshot, namesake, Refused.status)
        return _question(request, snapshot, namesake, NameTaken.status, entry_form=form)
    if shut_out:
        return tournament_page(request, snapshot, status=Refused.status)
    if not form.is_valid():
        return tournament_page(request, snapshot, status=400, entry_form=form)
    name = form.cleaned_data["name"]
    # Someone who has been here before is renamed only for this tournament.
    player = ensure_player(request, "" if request.player else name, limit=limits.NEW_GUESTS)
    try:
        entries.enter(code, player, name)
    except Refused as refusal:
        if isinstance(refusal, NameTaken):
            form.add_error("name", str(refusal))
        return tournament_page(request, snapshots.current(code), refusal.status, entry_form=form)
    attendance.note(snapshots.current(code), [player.pk])
    return redirect(snapshot.tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_latest
def claim(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    """A GET lists the names, or with `entrant` asks "Are you Ana?". A POST says yes."""
    fields = request.POST if request.method == "POST" else request.GET
    entry = snapshot.entries.get(number_in(fields.get("entrant")) or 0)
    if request.method != "POST" and "entrant" not in fields:
        context = {"tournament": snapshot.tournament, "faces": faces_in(snapshot)}
        return render(request, "tournaments/names.html", context)
    if not (entry and entry.held):
        return refusal_page(
            request, snapshot, BadValue(_("That person is not in this tournament."))
        )
    if entry.player == player_id(request):
        return redirect(snapshot.tournament)
    if request.method != "POST":
        return _question(request, snapshot, entry)
    if request.player and request.player.banned:
        raise Banned
    if _reason_not_to_claim(request, snapshot, entry):
        return _question(request, snapshot, entry, Refused.status)
    limits.CLAIMS.spend(address_of(request))
    try:
        _go_on_as(request, snapshot.tournament.code, entry.id)
    except Refused as refusal:
        return refusal_page(request, snapshots.current(snapshot.tournament.code), refusal)
    return redirect(snapshot.tournament)


@form_on("tournaments:page")
@with_latest
def unclaim(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    try:
        claims.take_back(snapshot.tournament.code, request.player)
    except Refused as refusal:
        return refusal_page(request, snapshots.current(snapshot.tournament.code), refusal)
    return redirect(snapshot.tournament)


@form_on("tournaments:page")
@with_latest
def withdraw(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    code = snapshot.tournament.code
    try:
        entries.withdraw(code, player_id(request), number_in(request.POST.get("entrant")))
    except Refused as refusal:
        return refusal_page(request, snapshots.current(code), refusal)
    messages.success(request, _("You have left the tournament."))
    return redirect(snapshot.tournament)


def _namesake(request: PlayerRequest, snapshot: TournamentSnapshot, typed: str) -> Entry | None:
    """The entrant whom someone who gives this name may well be."""
    tournament, player = snapshot.tournament, player_id(request)
    if tournament.made_up_names or tournament.phase == "finished":
        return None
    if not typed and request.player and not snapshot.entry_of(player):
        typed = naming.own_name(request.player)
    entry = naming.entry_called(snapshot, typed) if typed else None
    if not (entry and entry.held) or entry.player == player or tournament.is_organised_by(player):
        return None
    elsewhere = attendance.is_online(snapshot, entry.id) and not _holder_here(request, entry)
    return None if elsewhere else entry


def _question(
    request: PlayerRequest,
    snapshot: TournamentSnapshot,
    entry: Entry,
    status: int = 200,
    **forms: Any,
) -> HttpResponse:
    context = {
        "tournament": snapshot.tournament,
        "face": face_of(entry),
        "has_account": entry.user is not None,
        "remembered": _holder_here(request, entry) is not None,
        "reason": _reason_not_to_claim(request, snapshot, entry),
        "set_aside": request.player and request.player != _asker_here(request, snapshot, entry),
        **forms,
    }
    return render(request, "tournaments/claim.html", context, status=status)


def _reason_not_to_claim(
    request: PlayerRequest, snapshot: TournamentSnapshot, entry: Entry
) -> str | None:
    if _holder_here(request, entry):
        return None
    if snapshot.tournament.is_organised_by(player_id(request)):
        return _("The organiser needs this browser to let people in. Use another one.")
    asker = _asker_here(request, snapshot, entry)
    return claims.reason_not_to_ask(snapshot, entry, asker.pk if asker else None)


@changing_players()
def _go_on_as(request: PlayerRequest, code: str, entrant: int) -> None:
    """Nothing can change between its checks and the claim, so a refusal switches nobody."""
    snapshot = snapshots.current(code)
    entry = snapshot.entries.get(entrant)
    if not (entry and entry.held):
        raise BadValue(_("That person is not in this tournament."))
    if reason := _reason_not_to_claim(request, snapshot, entry):
        raise Refused(reason)
    player = _holder_here(request, entry) or _asker_here(request, snapshot, entry)
    if player is None:
        player = switching.go_on_as_double(request, _original(entry), limit=limits.NEW_GUESTS)
    else:
        switching.go_back_to(request, player)
    if player.pk != entry.player:
        claims.ask(code, entrant, player)


def _holder_here(request: PlayerRequest, entry: Entry) -> Player | None:
    """The entry's own player, if this browser remembers them."""
    return next((it for it in _guests_here(request) if it.pk == entry.player), None)


def _asker_here(
    request: PlayerRequest, snapshot: TournamentSnapshot, entry: Entry
) -> Player | None:
    """A guest of this browser who has asked for the entry, had it before, or is its double."""
    guests = _guests_here(request)
    known = [it.player for it in snapshot.claims if it.entrant == entry.id] + [entry.former_player]
    found = [it for pk in known for it in guests if it.pk == pk and not snapshot.entry_of(pk)]
    if found:
        return found[0]
    return switching.double_on(request, _original(entry))


def _original(entry: Entry) -> switching.Original:
    return switching.Original(entry.player, name_of(entry), entry.avatar)


def _guests_here(request: PlayerRequest) -> list[Player]:
    everyone = [request.player, *switching.kept_guests(request)]
    return [each for each in everyone if each and each.is_guest and not each.banned]
