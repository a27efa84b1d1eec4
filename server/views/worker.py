"""The service worker, and the page that it shows when there is no signal."""

import json
import re
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts.club import site_name

# Private, because any answer may renew the session's cookie.
ask_each_time = cache_control(private=True, no_cache=True)


def _offline_page() -> str:
    """Rendered without the request, so that it cannot hold anything about its reader."""
    return render_to_string("offline.html")


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


@require_safe
@ask_each_time
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@ask_each_time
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
        "edition": _digest(page),
        "cache": f"offline-{_digest(' '.join(files))}",
        "offlinePage": reverse("offline"),
        "offlineFiles": files,
        "noticeSettings": reverse("notices:settings"),
        "subscribe": reverse("notices:push"),
    }
    scripts = json.dumps([static("worker/offline.js"), static("worker/push.js")])
    text = f"const worker = self, site = {json.dumps(site)};\nimportScripts(...{scripts});\n"
    return HttpResponse(text, content_type="text/javascript")
