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
from tournaments.services import entries, organising, sheets
from tournaments.services.sheets import Entry, Sheet
from tournaments.views.lookup import with_sheet
from tournaments.views.pages import tournament_page


def button(act: Callable[[PlayerRequest, Sheet], HttpResponse | None]) -> View:
    """Runs `act` for the organiser alone, under the tournament's lock, then shows its page."""

    @form_on("tournaments:page")
    @with_sheet
    @wraps(act)
    def view(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
        code = sheet.tournament.code
        try:
            with organising.as_organiser(code, request.player) as locked:
                reply = act(request, locked)
        except Refused as refusal:
            return refusal_page(request, sheets.current(code), refusal)
        # An organiser who has stepped away from their own table is not sent straight back to it.
        table = read_code(request.POST.get("from", ""))
        query = f"?from={table}" if table else ""
        return reply or redirect(sheet.tournament.get_absolute_url() + query)

    return view


def refusal_page(request: PlayerRequest, sheet: Sheet, refusal: Refused) -> HttpResponse:
    messages.error(request, str(refusal))
    return tournament_page(request, sheet, refusal.status)


@button
def configure(request: PlayerRequest, sheet: Sheet) -> HttpResponse | None:
    form = TournamentForm(request.POST, tournament=sheet.tournament)
    if not form.is_valid():
        return tournament_page(request, sheet, 400, options_form=form)
    organising.configure(sheet, form.choices)
    return None


@button
def door(request: PlayerRequest, sheet: Sheet) -> None:
    sheets.update(sheet, door_open=request.POST.get("open") == "on")


@button
def start(request: PlayerRequest, sheet: Sheet) -> None:
    organising.start(sheet, _number(request, "stage"))


@button
def pause(request: PlayerRequest, sheet: Sheet) -> None:
    organising.pause(sheet)


@button
def resume(request: PlayerRequest, sheet: Sheet) -> None:
    organising.resume(sheet)


@button
def rename(request: PlayerRequest, sheet: Sheet) -> None:
    form = RenameForm(request.POST)
    if not form.is_valid():
        raise BadValue(form.errors["new_name"][0])
    entries.rename(sheet, _entry(request, sheet), form.cleaned_data["new_name"])


@button
def remove(request: PlayerRequest, sheet: Sheet) -> None:
    organising.require_unfinished(sheet)
    entries.remove(sheet, _entry(request, sheet))


@button
def readmit(request: PlayerRequest, sheet: Sheet) -> None:
    organising.require_unfinished(sheet)
    entries.readmit(sheet, _entry(request, sheet))


@button
def end_table(request: PlayerRequest, sheet: Sheet) -> None:
    organising.end_table(sheet, request.POST.get("table", ""))


@button
def call_off(request: PlayerRequest, sheet: Sheet) -> None:
    organising.call_off(sheet)


@button
def again(request: PlayerRequest, sheet: Sheet) -> HttpResponse:
    limits.NEW_TOURNAMENTS.spend(address_of(request))
    return redirect(organising.again(sheet))


def _number(request: PlayerRequest, field: str) -> int | None:
    try:
        return int(request.POST.get(field, ""))
    except ValueError:
        return None


def _entry(request: PlayerRequest, sheet: Sheet) -> Entry:
    entry = sheet.entries.get(_number(request, "entrant") or 0)
    if entry is None or entry.player is None:
        raise BadValue(_("That person is not in this tournament."))
    return entry
