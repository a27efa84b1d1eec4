"""Who is playing: being someone else, which is not the same as changing one's name."""

from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import browsers, devices, limits, stakes, switching
from accounts.forms import GuestNameForm
from accounts.identity import PlayerRequest, ensure_player
from accounts.models import Device
from accounts.views.account import onward_path, require_form_methods
from core.wording import marked


@require_form_methods
@never_cache
def switch(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    if not request.POST.get("player"):
        switching.go_on_as_nobody(request)
    elif device := _chosen(request):
        switching.go_back_to(request, device.player)
    else:
        return _page(request, missing=True)
    return redirect(onward_path(request))


@require_form_methods
@never_cache
def take_off(request: PlayerRequest) -> HttpResponse:
    """It asks first. A guest's only device needs `sure`, which only the warning's form sends."""
    if not (device := _chosen(request)):
        return _page(request, missing=True)
    player = device.player
    only = not devices.of(player).exclude(pk=device.pk).exists()
    if request.method != "POST" or (only and "sure" not in request.POST):
        at_stake = stakes.of(player) if only else []
        context = {"device": device, "only": only, "stakes": at_stake, "next": onward_path(request)}
        return render(request, "accounts/take_off.html", context)
    switching.take_off(request, device)
    notice = _("%(name)s is no longer on this device.")
    messages.success(request, notice % {"name": marked(player.own_name)})
    return redirect(reverse("accounts:switch", query={REDIRECT_FIELD_NAME: onward_path(request)}))


@require_form_methods
@never_cache
def rename(request: PlayerRequest) -> HttpResponse:
    if not (request.player and request.player.is_guest):
        return redirect("accounts:switch")
    form = GuestNameForm(request.POST if request.method == "POST" else None, guest=request.player)
    if form.is_valid():
        ensure_player(request, form.cleaned_data["new_name"])
        return redirect(onward_path(request))
    context = {"form": form, "next": onward_path(request)}
    return render(request, "accounts/rename.html", context, status=400 if form.errors else 200)


def _page(request: PlayerRequest, *, missing: bool = False) -> HttpResponse:
    guests = list(devices.guests_on(browsers.id_of(request)))
    onward = onward_path(request)
    context = {
        "guests": guests,
        "full": limits.GUESTS_PER_BROWSER.is_reached(lambda: len(guests)),
        "limit": limits.GUESTS_PER_BROWSER,
        "missing": missing,
        "next": onward,
        "sign_in_url": reverse("account_login", query={REDIRECT_FIELD_NAME: onward}),
    }
    return render(request, "accounts/switch.html", context, status=400 if missing else 200)


def _chosen(request: HttpRequest) -> Device | None:
    value = request.POST.get("player") or request.GET.get("player")
    guests = devices.guests_on(browsers.id_of(request))
    return next((device for device in guests if str(device.pk) == value), None)
