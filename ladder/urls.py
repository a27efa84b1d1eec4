from django.urls import path, re_path

from games import codes
from ladder.views import climb, duel, gauntlet, stranger

app_name = "ladder"

urlpatterns = [
    path("ladder/", climb.ladder_page, name="ladder"),
    path("ladder.json", climb.ladder_json, name="ladder_json"),
    path("ladder/duel/", climb.next_duel, name="next_duel"),
    path("ladder/new/", climb.new_climb, name="new_climb"),
    path("daily/", stranger.daily_page, name="daily"),
    path("daily/duel/", stranger.todays_duel, name="todays_duel"),
    path("gauntlet/", gauntlet.gauntlet_page, name="gauntlet"),
    path("gauntlet/duel/", gauntlet.next_duel, name="gauntlet_duel"),
    re_path(rf"^duels/(?P<code>{codes.PATTERN})\.json$", duel.duel_json, name="duel_json"),
]
