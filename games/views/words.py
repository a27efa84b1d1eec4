from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from games.wording.browser import script_for

_A_YEAR = 365 * 24 * 60 * 60


@require_safe
def words(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES) or version != script_for(language).version:
        raise Http404("No such words.")
    # Or else it would vary on the cookies, and be fetched again whenever one changes.
    request.session.accessed = False
    source = script_for(language).source
    response = HttpResponse(source, content_type="text/javascript; charset=utf-8")
    # Private, because any response may renew the session's cookie.
    patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    return response
