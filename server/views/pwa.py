"""The files that browsers and crawlers ask for by name: manifest, robots.txt and icons."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import get_language, get_language_bidi, gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.club import site_name
from core.caching import kept_if_current
from server.editions import app_version
from server.views.worker import offline, service_worker

FELT_DEEP = "#0c3829"
# Not tables or tournaments: chat apps obey this list when they preview an invitation.
UNCRAWLED = ("/accounts/", "/admin/", "/join/", "/matches/", "/tournaments/")

# Private, because any answer may renew the session's cookie.
cache_for_a_day = cache_control(private=True, max_age=24 * 60 * 60)


def _icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
    source = static(f"icons/{name}-{size}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    name, home = site_name(), reverse("games:home")
    app = {
        "id": home,
        "name": name,
        "short_name": name,
        "description": gettext("The family card game, with friends or bots."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "categories": ["games"],
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": FELT_DEEP,
        "background_color": FELT_DEEP,
        "icons": [_icon("icon", 192), _icon("icon", 512), _icon("icon-maskable", 512, "maskable")],
    }
    response = JsonResponse(app, content_type="application/manifest+json")
    return kept_if_current(request, response, app_version())


@require_safe
@cache_for_a_day
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {prefix}\n" for prefix in UNCRAWLED)
    return HttpResponse(f"User-agent: *\n{rules}", content_type="text/plain")


@require_safe
@cache_for_a_day
def icon(request: HttpRequest, name: str) -> HttpResponse:
    """Redirect, but not permanently: a static file's address changes with its contents."""
    return HttpResponseRedirect(static(f"icons/{name}.png"))


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("offline/", offline, name="offline"),
    path("robots.txt", robots),
    path("favicon.ico", icon, {"name": "icon-192"}),
    path("apple-touch-icon.png", icon, {"name": "apple-touch-icon"}),
]
