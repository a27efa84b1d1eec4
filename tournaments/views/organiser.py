"""The organiser's buttons. Each is safe to press twice, and from a page that is out of date."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.identity import PlayerRequest
from core.limits import address_of
from core.stale_forms import View, form_on
from games.codes import read_code
from tournaments import limits
from tournaments.errors import BadValue, Refused
from tournaments.forms import RenameForm, TournamentForm
from tournaments.services import claims, entries, organising, series, snapshots
from tournaments.services.snapshots import Entry, TournamentSnapshot
from tournaments.views.lookup import number_in, with_snapshot
from tournaments.views.pages import refusal_page, tournament_page


def button(act: Callable[[PlayerRequest, TournamentSnapshot], HttpResponse | None]) -> View:
    """Runs `act` for the organiser alone, under the tournament's lock, then shows its page."""

    @form_on("tournaments:page")
    @with_snapshot
    @wraps(act)
    def view(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
        code = snapshot.tournament.code
        try:
            with organising.as_organiser(code, request.player) as locked:
                reply = act(request, locked)
        except Refused as refusal:
            return refusal_page(request, snapshots.current(code), refusal)
        # An organiser who has stepped away from their own table is not sent straight back to it.
        table = read_code(request.POST.get("from", ""))
        query = f"?from={table}" if table else ""
        return reply or redirect(snapshot.tournament.get_absolute_url() + query)

    return view


@button
def configure(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse | None:
    form = TournamentForm(request.POST, tournament=snapshot.tournament)
    if not form.is_valid():
        return tournament_page(request, snapshot, 400, options_form=form)
    organising.configure(snapshot, form.choices)
    return None


@button
def door(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    snapshots.update(snapshot, door_open=request.POST.get("open") == "on")


@button
def start(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.start(snapshot, number_in(request.POST.get("stage")))


@button
def pause(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.pause(snapshot)


@button
def resume(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.resume(snapshot)


@button
def rename(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    form = RenameForm(request.POST)
    if not form.is_valid():
        raise BadValue(form.errors["new_name"][0])
    entries.rename(snapshot, _entry(request, snapshot), form.cleaned_data["new_name"])


@button
def remove(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.require_unfinished(snapshot)
    entries.remove(snapshot, _entry(request, snapshot))


@button
def readmit(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.require_unfinished(snapshot)
    entries.readmit(snapshot, _entry(request, snapshot))


@button
def end_table(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.end_table(snapshot, request.POST.get("table", ""))


@button
def call_off(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    organising.call_off(snapshot)


@button
def again(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    limits.NEW_TOURNAMENTS.spend(address_of(request))
    return redirect(series.again(snapshot))


@button
def approve(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    for reason in claims.approve(snapshot, _claims(request)):
        messages.warning(request, reason)


@button
def refuse(request: PlayerRequest, snapshot: TournamentSnapshot) -> None:
    claims.refuse(snapshot, _claims(request))


def _claims(request: PlayerRequest) -> list[int]:
    if chosen := list(filter(None, map(number_in, request.POST.getlist("claim")))):
        return chosen
    raise BadValue(_("Tick at least one name first."))


def _entry(request: PlayerRequest, snapshot: TournamentSnapshot) -> Entry:
    entry = snapshot.entries.get(number_in(request.POST.get("entrant")) or 0)
    if entry is None or entry.player is None:
        raise BadValue(_("That person is not in this tournament."))
    return entry
