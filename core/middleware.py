import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import locale
from django.urls import reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

# What `core.wording.marked` makes, where an element may stand: not in a tag, a title or a field.
_MARKED = re.compile(
    "\N{FIRST STRONG ISOLATE}([^<>\N{FIRST STRONG ISOLATE}]*?)\N{POP DIRECTIONAL ISOLATE}"
    "(?=[^<>]*<(?!/(?:title|option|textarea|script)))"
)
_MARKED_TITLE = re.compile("<title(?=>[^<]*\N{FIRST STRONG ISOLATE})")


class LocaleMiddleware(locale.LocaleMiddleware):
    """Keeps the admin in English. Django would translate its own half of it, and not ours."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith(reverse("admin:index")):
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE


class NamesMiddleware(MiddlewareMixin):
    """Keeps a browser's translator off every name. Many a `<bdi>` is inside a translation."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and "text/html" in response.get("Content-Type", ""):
            page = _MARKED.sub(r"<bdi>\1</bdi>", response.text)
            page = _MARKED_TITLE.sub('<title translate="no"', page)
            response.content = page.replace("<bdi", '<bdi translate="no"')
        return response
