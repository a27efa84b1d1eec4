from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe

from games.wording.browser import script_for

_A_YEAR = 365 * 24 * 60 * 60


@require_safe
def words(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404("No such language.")
    # Or else it would vary on the cookies, and be fetched again whenever one changes.
    request.session.accessed = False
    script = script_for(language)
    response = HttpResponse(script.source, content_type="text/javascript; charset=utf-8")
    if version == script.version:
        # Private, because any response may renew the session's cookie.
        patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    else:
        # In mid-upgrade the page may have come from another release's process.
        add_never_cache_headers(response)
    return response
