"""The service worker, and the page that it shows when there is no signal."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts.club import site_name
from core.caching import kept_if_current, version_of
from server import editions


def _offline_page() -> str:
    """Rendered without the request, so that it cannot hold anything about its reader."""
    return render_to_string("offline.html")


@require_safe
# Private, because any answer may renew the session's cookie.
@cache_control(private=True, no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the release and the language, and a browser then installs it anew."""
    page = _offline_page()
    pattern = rf'"({re.escape(settings.STATIC_URL)}[^"]+\.(?:css|js|svg))"'
    files = sorted(set(re.findall(pattern, page)))
    site = {
        "name": site_name(),
        "home": reverse("games:home"),
        "icon": static("icons/icon-192.png"),
        "news": gettext("There is news from one of your tables."),
        "version": version_of(page),
        "cache": f"offline-{editions.current()}",
        "offlinePage": reverse("offline"),
        "offlineFiles": files,
        "noticeSettings": reverse("notices:settings"),
        "subscribe": reverse("notices:push"),
    }
    scripts = json.dumps([static("worker/offline.js"), static("worker/push.js")])
    text = f"const worker = self, site = {json.dumps(site)};\nimportScripts(...{scripts});\n"
    response = HttpResponse(text, content_type="text/javascript")
    return kept_if_current(request, response, editions.app_version())
