"""Who is told what, and when."""

from datetime import timedelta

import pytest
from django.db import transaction

from accounts import made_up_names
from games.services import rooms, store
from games.table import frames
from games.table.clock import with_clock
from notices.models import Notice
from tests.accounts.support import second_device_of
from tests.notices.support import DAY, Friend, Game, after, deliver, subscribe

TURN, REMINDER = "It’s your turn", "Your turn is running out"
ENDED, SEATED = "Your match is over", "Someone has come to play"


def test_a_turn_is_told_once_after_a_minute_even_with_a_tab_open(game, ana, ben, clock):
    game.connect(ana)
    after(clock, seconds=59)
    assert ana.told() == []
    after(clock, seconds=1)
    (push,) = ana.device.pushes
    assert (push.url, push.tag) == (f"/r/{game.code}/", game.code)
    assert (push.lang, push.dir, push.key) == ("en-gb", "ltr", ana.settings["key"])
    assert ana.told() == [
        (TURN, "Your match with Ben is waiting for you. Time runs out on Tuesday at 12:00.")
    ]
    game.connect()
    game.step(ana)
    assert game.awaits(ana)
    after(clock, hours=2)
    assert ana.told() == ben.told() == []


def test_a_turn_that_is_taken_in_time_is_not_told(game, ana, ben, clock):
    clock.shift(30)
    game.take_turn(ana)
    after(clock, seconds=59)
    assert ana.told() == ben.told() == []
    after(clock, seconds=1)
    assert (ana.titles(), ben.titles()) == ([], [TURN])


def test_a_notice_is_stored_with_its_move_or_not_at_all(game, ana, ben):
    with transaction.atomic():
        game.take_turn(ana)
        assert {each.subscription.player for each in Notice.objects.all()} == {ben.player}
        transaction.set_rollback(True)
    assert {each.subscription.player for each in Notice.objects.all()} == {ana.player}


def test_a_live_table_tells_nobody(ana, ben):
    game = Game(ana, turn_seconds=60)
    game.join(ben)
    game.send(ana, frames.Start())
    assert not Notice.objects.exists()


def test_a_closed_table_tells_nobody(game, ana, clock):
    rooms.close(game.code)
    after(clock, hours=22)
    assert ana.told() == []
    assert not Notice.objects.exists()


def test_one_reminder_comes_before_time_runs_out(game, ana, clock):
    after(clock, minutes=1)
    after(clock, hours=19, minutes=58)
    assert ana.titles() == [TURN]
    after(clock, minutes=1)
    assert int(ana.device.pushes[0].headers["TTL"]) == 4 * 3600
    assert ana.titles() == [REMINDER]
    assert not Notice.objects.exists()


def test_time_given_back_after_an_outage_brings_no_second_reminder(game, ana, clock):
    after(clock, hours=23)
    assert ana.titles() == [REMINDER]

    def add_an_hour(table, moment):
        play = table.play
        return with_clock(table, play, play.clock.but(started=play.clock.started + 3_600_000))

    store.change(game.code, add_an_hour)
    assert not Notice.objects.exists()


def test_the_deadline_that_would_forfeit_has_a_warning_of_its_own(ana, ben, clock):
    game = Game.between(ana, ben, "/find/", slow="on")
    after(clock, hours=21)
    assert "you lose" not in ana.told()[0][1]
    game.run_out(clock)
    after(clock, hours=21)
    ((title, body),) = ana.told()
    assert title == REMINDER
    assert body.endswith("Wednesday at 12:00. If it runs out again, you lose the match.")
    game.run_out(clock)
    deliver()
    assert ana.titles() == ben.titles() == [ENDED]


def test_a_notice_waits_for_its_readers_morning(ana, ben, clock):
    ana.lives_in("Asia/Tokyo")
    Game.between(ana, ben)
    after(clock, minutes=1)
    after(clock, hours=10, minutes=58)
    assert ana.told() == []
    after(clock, minutes=1)
    ((title, body),) = ana.told()
    assert (title, body.endswith("Tuesday at 21:00.")) == (TURN, True)


def test_a_turn_that_was_taken_in_the_night_is_not_told_in_the_morning(game, ana, clock):
    ana.lives_in("Asia/Tokyo")
    after(clock, minutes=1)
    game.take_turn(ana)
    after(clock, hours=12)
    assert ana.told() == []


def test_a_device_that_subscribes_in_mid_turn_is_told_too(game, ana, service, clock):
    after(clock, hours=1)
    laptop = Friend("Ana", service, second_device_of(ana.client))
    subscribe(ana.client, ana.device.subscription)
    after(clock, minutes=1)
    assert ana.titles() == laptop.titles() == [TURN]
    after(clock, hours=20)
    assert ana.titles() == laptop.titles() == [REMINDER]


@pytest.mark.parametrize("own_turn", [True, False])
def test_a_taken_seat_is_told_at_once_and_by_a_made_up_name(ana, ben, clock, own_turn):
    while True:
        game = Game(ana, "/find/", slow="on")
        assert Game(ben, "/find/", slow="on").code == game.code
        if game.awaits(ana if own_turn else ben):
            break
        game.close()
    deliver()
    ((title, body),) = ana.told()
    assert title == (TURN if own_turn else SEATED)
    assert body.startswith(f"{made_up_names.in_words(ben.player.alias)} has sat down")
    assert ben.told() == []
    after(clock, minutes=1)
    assert (ana.titles(), ben.titles()) == ([], [] if own_turn else [TURN])


def test_the_host_of_a_larger_table_hears_of_a_friend_and_they_of_the_deal(ana, ben, clock):
    game = Game(ana, turn_seconds=DAY)
    game.join(ben)
    deliver()
    assert ana.told() == [(SEATED, "Ben has sat down at your table.")]
    game.send(ana, frames.Start())
    after(clock, minutes=1)
    told = ([TURN], ["A new match has begun"]) if game.awaits(ana) else ([], [TURN])
    assert (ana.titles(), ben.titles()) == told


def test_the_end_is_told_to_whoever_did_not_bring_it_about(game, ana, ben):
    while game.table.under_way:
        last, other = (ana, ben) if game.awaits(ana) else (ben, ana)
        game.take_turn(last)
    deliver()
    assert last.told() == []
    assert other.told() == [(ENDED, f"See how your match with {last.name} ended.")]
    assert not Notice.objects.exists()


def test_a_rematch_is_asked_for_and_then_announced(game, ana, ben, clock):
    game.send(ana, frames.Forfeit())
    deliver()
    assert (ana.titles(), ben.titles()) == ([], [ENDED])
    for _ in range(2):
        game.send(ana, frames.Rematch())
        after(clock, minutes=1)
    assert (ana.told(), ben.told()) == ([], [("Another match?", "Ana would like to play again.")])
    game.send(ben, frames.Rematch())
    after(clock, minutes=1)
    assert len(ana.told()) == 1


def test_a_request_that_is_answered_at_once_is_not_told(game, ana, ben, clock):
    game.send(ana, frames.Forfeit())
    game.send(ana, frames.Rematch())
    game.send(ben, frames.Rematch())
    after(clock, minutes=1)
    assert not any("Ana would like" in body for _, body in ben.told())


def test_a_nights_news_of_one_table_comes_as_one(game, ana, ben, clock):
    ben.lives_in("Asia/Tokyo")
    game.send(ana, frames.Forfeit())
    game.send(ana, frames.Rematch())
    after(clock, minutes=1)
    after(clock, hours=11)
    assert ben.told() == [
        (ENDED, "See how your match with Ana ended. Ana would like to play again.")
    ]


def test_someone_who_is_left_alone_is_told_of_the_end(ana, ben):
    game = Game.between(ana, ben, turn_seconds=0)
    game.send(ben, frames.Forfeit())
    game.send(ben, frames.Leave())
    deliver()
    assert (ana.told(), ben.told()) == ([(ENDED, "See how it ended.")], [])


def test_with_no_clock_a_turn_is_told_and_never_runs_out(ana, ben, clock):
    Game.between(ana, ben, turn_seconds=0)
    after(clock, minutes=1)
    assert ana.told() == [(TURN, "Your match with Ben is waiting for you.")]
    assert not Notice.objects.exists()


@pytest.mark.parametrize(("minutes", "told"), [(0, []), (30, [ENDED])])
def test_people_playing_together_are_not_told_what_they_see(ana, ben, clock, minutes, told):
    game = Game.between(ana, ben, turn_seconds=0)
    game.connect(ana, ben)
    clock.shift(timedelta(minutes=minutes))
    game.send(ana, frames.Forfeit())
    after(clock, minutes=1)
    assert ben.titles() == told


def test_a_push_is_in_the_language_that_its_browser_last_chose(game, ana, clock):
    ana.client.post("/language/", {"language": "ar"})
    after(clock, minutes=1)
    (push,) = ana.device.pushes
    assert (push.lang, push.dir) == ("ar", "rtl")
    assert "الثلاثاء" in push.body
    assert "\N{FIRST STRONG ISOLATE}Ben\N{POP DIRECTIONAL ISOLATE}" in push.body
