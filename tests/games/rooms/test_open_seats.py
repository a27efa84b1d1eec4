from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from accounts.locks import changing_players
from games import limits, timing
from games.engine.refusal import Refusal
from games.models import Match, Room
from games.services import avoidance, finder, open_seats, players, rooms, store
from games.services.open_seats import seek
from games.table.state import Options
from tests.support.by_turns import awaited_at, give_up, table_at
from tests.support.matches import account, guest

pytestmark = pytest.mark.django_db
DAY = 86_400


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """So that no match is over at its deal."""
    monkeypatch.setattr(timing, "_CHANCE", Random(1))


def match_for(player, opponent=None):
    code = seek(opponent or guest())
    assert seek(player) == code
    return code


def client_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def seated_at(player):
    return {room.code for room in player.rooms.all() if room.table.seat_of(player.pk)}


def test_the_first_seeker_leaves_a_seat_and_the_next_is_dealt_in(open_room):
    first = Client()
    code = open_room("/find/", first, slow="on")
    assert open_room("/find/", first, slow="on") == code
    assert "Take the seat" not in first.get("/").text
    assert "Take the seat" in Client().get("/").text
    assert open_room("/find/", slow="on", mode="blind") == code
    table = table_at(code)
    assert (table.phase, table.kind.masked) == ("playing", True)
    assert table.options == Options(DAY, "standard", bluff=True, for_two=True)
    assert "Take the seat" not in Client().get("/").text


def test_someone_who_wants_to_play_now_is_neither_seated_at_one_nor_shown_it_as_live(open_room):
    code = seek(guest())
    assert open_room("/find/", mode="bluff") != code
    assert code not in [table.code for table in finder.open_tables(None)]


def test_turning_from_a_live_search_gives_up_that_seat_but_not_one_with_company(open_room):
    ana, ben = Client(), Client()
    live = open_room("/find/", ana)
    open_room("/find/", ben, slow="on", instead_of=live)
    assert len(table_at(live).people) == 1
    open_room("/find/", ana, slow="on", instead_of=live)
    assert table_at(live).people == ()
    busy = open_room("/find/", ana)
    assert open_room("/find/") == busy
    open_room("/find/", ana, slow="on", instead_of=busy)
    assert len(table_at(busy).people) == 2


def test_a_seeker_takes_the_oldest_seat_that_is_not_an_opponents_or_an_avoided_players():
    ana, opponent, reported, reporter, first, second = (guest() for _ in range(6))
    match_for(ana, opponent)
    with changing_players():
        avoidance.begin(ana, reported.pk)
        avoidance.begin(reporter, ana.pk)
    owners = (opponent, reported, reporter, first, second)
    kind = table_at(seek(ana)).kind
    seats = [rooms.open_room(owner, open_seats.OPTIONS, kind).code for owner in owners]
    assert [seek(ana), seek(ana)] == seats[3:]
    assert table_at(seek(ana)).is_open_seat
    for code in seats[:3]:
        with pytest.raises(Refusal):
            finder.join_by_link(store.load(code), ana, from_list=False)
        assert table_at(code).is_open_seat


def test_a_seeker_of_a_ranked_match_meets_only_accounts():
    guests_seat, ana, ben = seek(guest()), account("ana"), account("ben")
    ranked = seek(ana, accounts_only=True)
    assert ranked != guests_seat
    assert seek(guest()) == guests_seat
    assert seek(guest()) != ranked
    assert seek(ben) == ranked
    assert table_at(ranked).play.all_accounts_present


def test_five_matches_are_the_most_by_any_door_and_the_fifth_takes_back_an_open_seat(settings):
    settings.OLDMAID_RATE_LIMITS = False
    ana = account("ana")
    codes = {match_for(ana) for _ in range(4)}
    own_seat = seek(ana)
    spare = [rooms.open_room(guest(), open_seats.OPTIONS, table_at(own_seat).kind) for _ in "ab"]
    codes.add(seek(ana))
    assert seated_at(ana) == codes
    client = client_of(ana)
    reply = client.post("/find/", {"slow": "on"})
    assert (reply.status_code, "five strangers" in reply.text) == (429, True)
    assert "five strangers" in client.post(f"/r/{spare[1].code}/join/", follow=True).text
    assert seated_at(ana) == codes
    assert not open_seats.waits_for(ana)


def test_a_finished_table_makes_way_so_that_no_rematch_is_a_sixth():
    ana = guest()
    codes = [match_for(ana) for _ in range(5)]
    give_up(codes[2])
    give_up(codes[0])
    new = match_for(ana)
    assert seated_at(ana) == {*codes, new} - {codes[2]}


def test_the_link_of_a_seat_that_has_lapsed_leads_to_whoever_waits_now(time_machine):
    ana = guest()
    old = seek(ana)
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    store.change(old, lambda table, moment: table)
    new = seek(guest())
    assert new != old
    assert finder.join_by_link(store.load(old), ana, from_list=False) == new


def test_a_closed_seat_is_offered_to_nobody():
    rooms.close(code := seek(guest()))
    assert not open_seats.waits_for(None)
    assert seek(guest()) != code


def test_a_merge_keeps_every_match_and_one_open_seat():
    ana, as_guest = account("ana"), guest()
    playing = {match_for(ana), match_for(as_guest)}
    seat = seek(ana)
    rooms.open_room(as_guest, open_seats.OPTIONS, table_at(seat).kind)
    with changing_players():
        players.merge(as_guest, ana)
    assert seated_at(ana) == {*playing, seat}
    assert Room.objects.filter(open_seat=True).count() == 1


def test_play_by_turns_makes_a_private_slow_bluff_table_for_two(open_room):
    table = table_at(open_room(by_turns="on", public="on", turn_seconds=30, rules="pictures"))
    assert table.options == Options(DAY, "pictures", bluff=True, for_two=True)
    assert table.kind.by_invitation
    assert table_at(open_room(by_turns="on", turn_seconds=3 * DAY)).options.turn_seconds == 3 * DAY


def test_a_form_that_cannot_be_slow_says_so(client):
    reply = client.post("/rooms/", {"turn_seconds": DAY, "public": "on"})
    assert (reply.status_code, "leave an open seat" in reply.text) == (400, True)
    assert client.post("/tournaments/", {"turn_seconds": DAY}).status_code == 400


def test_slow_tables_have_a_limit_of_their_own_which_changing_pace_does_not_evade(settings):
    settings.OLDMAID_RATE_LIMITS = True
    ana, live, slow = guest(), Options(60), Options(DAY)

    def open_all(options):
        codes = []
        with pytest.raises(rooms.TooManyRooms):  # noqa: PT012
            for _ in range(100):
                codes.append(rooms.open_room(ana, options).code)
        return codes

    assert len(open_all(slow)) == limits.SLOW_ROOMS.most
    codes = open_all(live)
    assert len(codes) == limits.OPEN_ROOMS.most
    assert table_at(seek(ana)).is_open_seat
    store.change(codes[0], lambda table, moment: table.but(options=slow))
    assert open_all(live) == []


def test_home_and_turns_lead_with_the_turns_that_run_out_first(time_machine):
    ana, own = account("ana"), []
    while len(own) < 2:
        time_machine.move_to(timezone.now() + timedelta(hours=1), tick=False)
        code = match_for(ana)
        own.append(code) if awaited_at(code) == ana.pk else give_up(code)
    seat = seek(ana)
    time_machine.shift(timedelta(minutes=1))
    client = client_of(ana)
    turns = client.get("/turns.json").json()["turns"]
    assert [(each["code"], each["url"]) for each in turns] == [(it, f"/r/{it}/") for it in own]
    page = client.get("/").text
    places = [page.index(text) for text in ("Your turn in 2 games", *own, "Back to your", seat)]
    assert places == sorted(places)
    assert "23 hours left" in page
    assert Client().get("/turns.json").json() == {"turns": []}


@pytest.mark.parametrize("ranked", [True, False])
def test_a_match_under_way_waits_a_year_and_a_ranked_one_is_then_recorded(time_machine, ranked):
    code = rooms.open_room(account("ana"), open_seats.OPTIONS).code
    rooms.join(code, account("ben") if ranked else guest())
    time_machine.move_to(timezone.now() + timedelta(days=364))
    rooms.expire_idle()
    assert table_at(code).under_way
    time_machine.move_to(timezone.now() + timedelta(days=2))
    rooms.expire_idle()
    assert Room.objects.get(code=code).closed_at
    assert Match.objects.count() == ranked


def test_the_leaderboard_leads_someone_who_is_short_to_a_ranked_match():
    client = client_of(account("ana"))
    assert "Find a ranked match by turns" in client.get("/leaderboard/?mode=bluff").text
    code = seek(account("ben"), accounts_only=True)
    assert client.post("/find/", {"slow": "on", "accounts_only": "on"}).url == f"/r/{code}/"
    give_up(code)
    assert Match.objects.get().all_accounts_present
    assert client.get(f"/leaderboard/rooms/{code}.json").json()["counts"]


def test_live_seekers_still_meet_on_a_site_whose_default_turn_is_a_day(open_room, settings):
    settings.OLDMAID_TURN_SECONDS = DAY
    code = open_room("/find/")
    assert open_room("/find/") == code
    assert not table_at(code).slow
