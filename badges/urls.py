from django.urls import path

from badges import views

app_name = "badges"

urlpatterns = [
    path("", views.gallery, name="gallery"),
    path("wear/", views.wear, name="wear"),
    path("label.json", views.label, name="label"),
    path("matches/<uuid:match_id>.json", views.earned_by_match, name="match"),
]
