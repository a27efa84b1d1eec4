from django.urls import path, re_path

from core.codes import ALPHABET
from games import codes
from games.views import (
    export,
    history,
    home,
    profile,
    record,
    replay,
    reports,
    room,
    rules,
    screen,
    seat,
    start,
    tables,
    words,
)

app_name = "games"
_ROOM = rf"^r/(?P<code>{codes.PATTERN})/"

urlpatterns = [
    path("", home.home, name="home"),
    path("start/friends/", start.with_friends, name="start_with_friends"),
    path("start/bots/", start.with_bots, name="start_with_bots"),
    path("start/anyone/", start.with_anyone, name="start_with_anyone"),
    path("rooms/", start.create_room, name="create_room"),
    path("tables/", tables.own_tables, name="tables"),
    path("turns.json", tables.turns, name="turns"),
    path("play/", start.play_bots, name="play_bots"),
    path("find/", start.find_table, name="find_table"),
    path("join/", home.join_by_code, name="join_by_code"),
    re_path(rf"{_ROOM}$", room.table, name="room"),
    re_path(rf"{_ROOM}join/$", room.join, name="join_room"),
    re_path(rf"{_ROOM}claim/$", seat.claim, name="claim_seat"),
    re_path(rf"{_ROOM}name/$", seat.rename, name="rename"),
    re_path(rf"{_ROOM}close/$", tables.close, name="close_room"),
    re_path(rf"{_ROOM}unlist/$", tables.unlist, name="unlist_room"),
    re_path(rf"{_ROOM}report/$", reports.at_table, name="report_at_table"),
    re_path(rf"{_ROOM}screen/$", screen.screen, name="screen"),
    re_path(rf"{_ROOM}qr\.svg$", room.qr_code, name="room_qr"),
    re_path(r"^[rR]/(?P<typed>.+)$", room.mangled_link),
    # With the /r/ left out. No other route looks like a code, which has no vowels.
    re_path(rf"^(?P<typed>(?i:screen|tv|[{ALPHABET}]{{6}})(?:/.*)?)$", room.mangled_link),
    path("accounts/data.json", export.everything, name="export_data"),
    path("accounts/matches.csv", export.matches_as_csv),
    path("accounts/matches.xlsx", export.matches_as_workbook, name="export_matches"),
    path("rules/", rules.overview, name="rules"),
    path("rules/<slug:rules_id>/", rules.ruleset, name="ruleset"),
    path("matches/", history.history, name="history"),
    path("matches/<uuid:match_id>/", replay.replay, name="replay"),
    path("matches/<uuid:match_id>.json", record.record, name="record"),
    path("players/<str:username>/", profile.profile, name="profile"),
    path("players/<str:username>.json", profile.profile_json, name="profile_json"),
    path("players/<str:username>/report/", reports.on_profile, name="report_profile"),
    path("reports/", reports.send, name="send_report"),
    path("words/<slug:language>.<slug:version>.js", words.words, name="words"),
]
