from django.urls import path, re_path

from games import codes
from ladder.views import climb, duel, stranger

app_name = "ladder"

_DUEL = rf"^duels/(?P<code>{codes.PATTERN})"

urlpatterns = [
    path("ladder/", climb.ladder_page, name="ladder"),
    path("ladder.json", climb.ladder_json, name="ladder_json"),
    path("ladder/duel/", climb.next_duel, name="next_duel"),
    path("ladder/new/", climb.new_climb, name="new_climb"),
    path("daily/", stranger.daily_page, name="daily"),
    path("daily/duel/", stranger.todays_duel, name="todays_duel"),
    re_path(rf"{_DUEL}\.json$", duel.duel_json, name="duel_json"),
    re_path(rf"{_DUEL}/tell/$", duel.name_the_tell, name="name_the_tell"),
]
