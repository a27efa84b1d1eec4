from django.contrib import admin
from django.urls import include, path

from config.health import healthz
from config.metrics import metrics

handler500 = "config.outages.server_error"

urlpatterns = [
    path("", include("games.urls")),
    path("", include("config.pwa")),
    path("", include("leaderboard.urls")),
    path("badges/", include("badges.urls")),
    path("", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
]
