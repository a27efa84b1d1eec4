from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language


@csrf_exempt
def choose_language(request: HttpRequest) -> HttpResponse:
    """Takes no token: an error page has none, and an open table's goes stale at a sign-in."""
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise PermissionDenied
    return set_language(request)
