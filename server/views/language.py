from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from accounts.identity import PlayerRequest
from notices import subscriptions


@csrf_exempt
def choose_language(request: PlayerRequest) -> HttpResponse:
    """Takes no token: an error page has none, and an open table's goes stale at a sign-in."""
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise PermissionDenied
    response = set_language(request)
    chosen = response.cookies.get(settings.LANGUAGE_COOKIE_NAME)
    if chosen and chosen.value in dict(settings.LANGUAGES):
        subscriptions.follow_language(request, chosen.value)
    return response
