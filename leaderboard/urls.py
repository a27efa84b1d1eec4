from django.urls import path, re_path

from games import codes
from leaderboard import views

app_name = "leaderboard"

urlpatterns = [
    path("leaderboard/", views.board_page, name="board"),
    path("leaderboard/report/", views.report, name="report"),
    path("leaderboard.json", views.board_json, name="board_json"),
    path("leaderboard/gauntlet.json", views.gauntlet_json, name="gauntlet_json"),
    re_path(
        rf"^leaderboard/rooms/(?P<code>{codes.PATTERN})\.json$", views.room_verdict, name="room"
    ),
]
