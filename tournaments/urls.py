from django.urls import path, re_path

from games import codes
from games.views.room import mangled_link
from tournaments.views import data, door, organiser, pages, reports

app_name = "tournaments"
_CODE = rf"^t/(?P<code>{codes.PATTERN})"

urlpatterns = [
    path("tournaments/", pages.own_tournaments, name="list"),
    re_path(rf"{_CODE}/$", pages.page, name="page"),
    re_path(rf"{_CODE}/join/$", door.join, name="join"),
    re_path(rf"{_CODE}/claim/$", door.claim, name="claim"),
    re_path(rf"{_CODE}/unclaim/$", door.unclaim, name="unclaim"),
    re_path(rf"{_CODE}/withdraw/$", door.withdraw, name="withdraw"),
    re_path(rf"{_CODE}/results/$", pages.results, name="results"),
    re_path(rf"{_CODE}/screen/$", pages.projector, name="projector"),
    re_path(rf"{_CODE}/qr\.svg$", data.qr_code, name="qr"),
    re_path(rf"{_CODE}\.json$", data.summary, name="summary"),
    re_path(rf"{_CODE}/standings\.csv$", data.standings_as_csv, name="csv"),
    re_path(rf"{_CODE}/standings\.xlsx$", data.standings_as_workbook, name="spreadsheet"),
    re_path(rf"{_CODE}/report/$", reports.report, name="report"),
    re_path(rf"{_CODE}/options/$", organiser.configure, name="configure"),
    re_path(rf"{_CODE}/door/$", organiser.door, name="door"),
    re_path(rf"{_CODE}/start/$", organiser.start, name="start"),
    re_path(rf"{_CODE}/pause/$", organiser.pause, name="pause"),
    re_path(rf"{_CODE}/resume/$", organiser.resume, name="resume"),
    re_path(rf"{_CODE}/rename/$", organiser.rename, name="rename"),
    re_path(rf"{_CODE}/remove/$", organiser.remove, name="remove"),
    re_path(rf"{_CODE}/readmit/$", organiser.readmit, name="readmit"),
    re_path(rf"{_CODE}/approve/$", organiser.approve, name="approve"),
    re_path(rf"{_CODE}/refuse/$", organiser.refuse, name="refuse"),
    re_path(rf"{_CODE}/end-table/$", organiser.end_table, name="end_table"),
    re_path(rf"{_CODE}/call-off/$", organiser.call_off, name="call_off"),
    re_path(rf"{_CODE}/again/$", organiser.again, name="again"),
    re_path(
        r"^[tT]/(?P<typed>.+)$", mangled_link, {"route": "tournaments:page"}, name="mangled_link"
    ),
]
