"""Use another device: one browser shows a code, and the other takes it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from more_itertools import sliced

from accounts import browsers, device_codes, devices, stakes
from accounts.identity import PlayerRequest
from accounts.models import DeviceCode
from accounts.views.account import onward_path, require_form_methods
from core.addresses import site_to_type, site_url
from core.forms import Switch
from core.qr import qr_response
from core.stale_forms import form_on
from core.wording import marked


@require_safe
@never_cache
def own_devices(request: PlayerRequest) -> HttpResponse:
    return _page(request) if request.player else _ask_for_code(request)


@form_on("accounts:devices")
def sign_others_out(request: PlayerRequest) -> HttpResponse:
    if request.player is None:
        return _nobody_here(request)
    devices.sign_others_out(request.player, browsers.id_of(request))
    messages.success(request, _("Your other devices are signed out."))
    return redirect("accounts:devices")


@require_form_methods
@never_cache
def code(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _code_page(request)
    if request.player is None:
        return _nobody_here(request)
    if not device_codes.is_open_to(request.player):
        return _page(request, status=403)
    device_codes.make(request, request.player)
    return redirect("accounts:device_code")


@require_safe
@never_cache
def qr_code(request: PlayerRequest) -> HttpResponse:
    if not (shown := device_codes.shown_in(request)):
        raise Http404
    link = reverse("accounts:link_device", query={"code": shown.code})
    return qr_response(site_url(request) + link)


@require_form_methods
@sensitive_post_parameters()
@never_cache
def link(request: PlayerRequest) -> HttpResponse:
    sent = request.method == "POST"
    typed = (request.POST if sent else request.GET).get("code", "")
    if not (sent or typed):
        return _ask_for_code(request)
    if not (found := device_codes.look_up(request, typed)):
        return _wrong_code(request, typed)
    if found.player == request.player:
        notice = _("You are %(name)s here already. Type the code on your other device.")
        return _ask_for_code(request, notice % {"name": marked(found.player.own_name)})
    if not sent:
        return _ask_whether(request, found)
    merge = Switch().value_from_datadict(request.POST, None, "merge")
    if not device_codes.use(request, found.code, merge=merge):
        return _wrong_code(request, typed)
    notice = _("Hello, %(name)s! Everything is here.")
    messages.success(request, notice % {"name": marked(found.player.own_name)})
    return redirect(onward_path(request))


def _page(request: PlayerRequest, status: int = 200) -> HttpResponse:
    assert request.player
    own = browsers.id_of(request)
    context = {
        "devices": sorted(devices.of(request.player), key=lambda device: device.browser != own),
        "own_browser": own,
        "may_have_code": device_codes.is_open_to(request.player),
    }
    return render(request, "accounts/devices.html", context, status=status)


def _code_page(request: PlayerRequest) -> HttpResponse:
    if not (shown := device_codes.shown_in(request)):
        return redirect("accounts:devices")
    context = {"code": shown.code, "groups": sliced(shown.code, 3), "site": site_to_type(request)}
    return render(request, "accounts/device_code.html", context)


def _ask_whether(request: PlayerRequest, found: DeviceCode) -> HttpResponse:
    # If the answer to the form is lost, the browser is still known to have come in.
    browsers.ensure_id(request)
    here = request.player
    may_merge = here and here.is_guest and not here.banned
    history = stakes.of(here) if here and may_merge else []
    context = {
        "code": found.code,
        "player": found.player,
        "stakes": history,
        "next": onward_path(request),
    }
    return render(request, "accounts/link.html", context)


def _ask_for_code(request: PlayerRequest, error: str = "", typed: str = "") -> HttpResponse:
    context = {"code_error": error, "typed_code": typed, "next": onward_path(request)}
    return render(request, "accounts/type_code.html", context, status=400 if error else 200)


def _wrong_code(request: PlayerRequest, typed: str) -> HttpResponse:
    error = _("That code is wrong, used or too old. Check it, or get a new one.")
    return _ask_for_code(request, error, typed)


def _nobody_here(request: PlayerRequest) -> HttpResponse:
    return _ask_for_code(request, _("Nobody is playing on this device just now."))
