from django.http import Http404, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import browsers
from accounts.identity import PlayerRequest, ensure_player
from notices import endpoints, preferences, stop_links, subscriptions

_NO_MAIL = {
    "unavailable": "Mail is for accounts, on a site that can send it.",
    "unconfirmed": "Confirm an email address first.",
}


@require_safe
@never_cache
def settings(request: PlayerRequest) -> JsonResponse:
    """With a token for the POSTs, since a service worker has no page to take one from."""
    return JsonResponse({**preferences.of(request), "token": get_token(request)})


@require_POST
def push(request: PlayerRequest) -> JsonResponse:
    try:
        endpoint = endpoints.parse(request.body)
    except endpoints.BadSubscriptionError as error:
        return JsonResponse({"error": str(error)}, status=400)
    subscriptions.start_push(request, ensure_player(request), endpoint)
    return JsonResponse(preferences.of(request))


@require_POST
def stop_push(request: PlayerRequest) -> JsonResponse:
    if request.player:
        own = subscriptions.pushes_of(request.player)
        subscriptions.end(own.filter(browser=browsers.id_of(request)))
    return JsonResponse(preferences.of(request))


@require_POST
def mail(request: PlayerRequest) -> JsonResponse:
    if request.POST.get("on") == "on":
        if reason := _NO_MAIL.get(preferences.mail_of(request.player)):
            return JsonResponse({"error": reason}, status=400)
        subscriptions.start_mail(request, ensure_player(request))
    elif request.player:
        subscriptions.stop_mail(request.player)
    return JsonResponse(preferences.of(request))


# A mail program posts here with no cookie (RFC 8058). The token is the proof.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_mail(request: PlayerRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because scanners open every link in a letter."""
    if (player := stop_links.owner_of(token)) is None:
        raise Http404
    if request.method == "POST":
        subscriptions.stop_mail(player)
    context = {"stopped": not subscriptions.letters_of(player).exists()}
    return render(request, "notices/stop_mail.html", context)
