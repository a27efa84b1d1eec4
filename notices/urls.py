from django.urls import path

from notices import pages, views

app_name = "notices"

urlpatterns = [
    path("", pages.page, name="page"),
    path("offer/", pages.offer, name="offer"),
    path("settings.json", views.settings, name="settings"),
    path("push/", views.push, name="push"),
    path("push/stop/", views.stop_push, name="stop_push"),
    path("mail/", views.mail, name="mail"),
    path("mail/stop/<token>/", views.stop_mail, name="stop_mail"),
]
