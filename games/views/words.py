from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from core.caching import kept_for_good
from games.wording.browser import script_for


@require_safe
def words(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES) or version != script_for(language).version:
        raise Http404("No such words.")
    source = script_for(language).source
    response = HttpResponse(source, content_type="text/javascript; charset=utf-8")
    return kept_for_good(request, response)
