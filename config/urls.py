from django.contrib import admin
from django.urls import include, path

from server.views.health import healthz
from server.views.language import choose_language
from server.views.metrics import metrics

handler500 = "server.outages.server_error"

urlpatterns = [
    path("", include("games.urls")),
    path("", include("server.views.pwa")),
    path("", include("ladder.urls")),
    path("", include("tournaments.urls")),
    path("", include("leaderboard.urls")),
    path("badges/", include("badges.urls")),
    path("notices/", include("notices.urls")),
    path("", include("accounts.urls")),
    path("language/", choose_language, name="choose_language"),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
]
