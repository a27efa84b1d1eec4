from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games import tasks
from games.models import Match, Room
from games.services import store
from games.table.kinds import Public
from games.table.play import moved


def test_beat_closes_rooms_idle_for_seven_days_and_keeps_no_names(open_room, client):
    assert tasks.expire_rooms.name in settings.CELERY_BEAT_SCHEDULE
    idle, recent = open_room(host=client), open_room(host=client)
    for code, hours in ((idle, 7 * 24 + 1), (recent, 7 * 24 - 1)):
        Room.objects.filter(code=code).update(active_at=timezone.now() - timedelta(hours=hours))
    tasks.expire_rooms()
    assert [client.get(f"/r/{code}/").status_code for code in (idle, recent)] == [410, 200]
    assert Room.objects.get(code=idle).state == ""
    assert idle not in client.get("/").text


def test_a_room_lives_for_as_long_as_its_kind_says(open_room, monkeypatch):
    monkeypatch.setattr(Public, "idle_days", 30)
    ordinary, lasting = open_room(), open_room(public="on")
    for days, still_open in ((29, {lasting}), (31, set())):
        Room.objects.update(active_at=timezone.now() - timedelta(days=days))
        tasks.expire_rooms()
        assert {room.code for room in Room.objects.filter(closed_at=None)} == still_open
    assert Room.objects.get(code=ordinary).state == ""


def test_a_finished_table_of_bots_makes_way_for_the_next_and_keeps_its_record(open_room, client):
    def give_up(table, moment):
        match = table.play.match
        return moved(table, table.play, match.forfeit(match.turn), moment)

    finished = open_room("/play/", client)
    unfinished = open_room("/play/", client)
    store.change(finished, give_up)
    latest = open_room("/play/", client)
    assert {room.code for room in Room.objects.filter(closed_at=None)} == {unfinished, latest}
    assert Match.objects.count() == 1
