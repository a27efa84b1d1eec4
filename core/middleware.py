from django.conf import settings
from django.http import HttpRequest
from django.middleware import locale
from django.urls import reverse
from django.utils import translation


class LocaleMiddleware(locale.LocaleMiddleware):
    """Keeps the admin in English. Django would translate its own half of it, and not ours."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith(reverse("admin:index")):
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE
