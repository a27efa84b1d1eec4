import re
import socket
import threading
from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import Client
from django.utils.html import strip_tags

from accounts import players, tasks
from games.table import frames
from notices import mail_server, stop_links, waiting
from notices.models import Kind, Notice, Subscription
from tests.accounts.support import sign_up
from tests.notices.support import Game, after
from tests.support import mail as smtp

SMTP = "django.core.mail.backends.smtp.EmailBackend"


@pytest.fixture
def ana(ana):
    """She has letters, and no pushes."""
    ana.client.post("/notices/push/stop/")
    sign_up(ana.client, "Anastasia", email="ana@mail.example")
    EmailAddress.objects.update(verified=True)
    assert switch_mail(ana.client, on=True).json()["mail"] == "on"
    mail.outbox.clear()
    return ana


def switch_mail(client, *, on):
    return client.post("/notices/mail/", {"on": "on"} if on else {})


def tables_in(letter):
    return re.findall(r"http://testserver/r/(\w+)/", letter.body)


def use_smtp(settings, port):
    settings.EMAIL_BACKEND, settings.EMAIL_HOST, settings.EMAIL_PORT = SMTP, "127.0.0.1", port


def test_mail_is_for_a_confirmed_address_on_a_site_that_can_send_it(ben, settings):
    def state():
        return ben.settings["mail"], switch_mail(ben.client, on=True).status_code

    assert state() == ("unavailable", 400)
    sign_up(ben.client, "Benedict", email="ben@mail.example")
    assert state() == ("unconfirmed", 400)
    EmailAddress.objects.update(verified=True)
    assert state() == ("off", 200)
    assert state() == ("on", 200)
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert state() == ("unavailable", 400)


def test_a_letter_says_whose_turn_it_is_and_leads_to_the_table(game, ana, ben, clock):
    players.rename(ben.player, "<b>Ben</b>")
    after(clock, minutes=1)
    (letter,) = mail.outbox
    assert (letter.to, letter.subject) == (["ana@mail.example"], "It’s your turn")
    assert tables_in(letter) == [game.code]
    assert "Your match with <b>Ben</b> is waiting for you." in letter.body
    assert "&lt;b&gt;Ben" in letter.alternatives[0].content


def test_a_letter_is_in_the_language_that_its_reader_last_used(game, ana, clock):
    ana.client.get("/notices/settings.json", headers={"Accept-Language": "ja"})
    after(clock, minutes=1)
    (letter,) = mail.outbox
    for text in (letter.subject, letter.body, strip_tags(letter.alternatives[0].content)):
        assert not re.search("[a-z]", re.sub(r"http\S+|Anastasia|Ben|<!doctype html>", "", text))


def test_what_falls_due_within_the_hour_is_gathered_into_the_next_letter(game, ana, ben, clock):
    after(clock, minutes=1)
    waiting_still, taken, ended = (Game.between(ana, ben) for _ in range(3))
    ended.send(ben, frames.Forfeit())
    after(clock, minutes=30)
    taken.take_turn(ana)
    after(clock, minutes=29, seconds=59)
    assert len(mail.outbox) == 1
    after(clock, seconds=1)
    assert mail.outbox[1].subject == "News from your games"
    assert tables_in(mail.outbox[1]) == [waiting_still.code, ended.code]


def test_switching_off_and_on_does_not_hurry_the_next_letter(game, ana, clock):
    after(clock, minutes=1)
    switch_mail(ana.client, on=False)
    tasks.clear_out()
    switch_mail(ana.client, on=True)
    after(clock, minutes=59)
    assert len(mail.outbox) == 1
    switch_mail(ana.client, on=False)
    after(clock, minutes=2)
    tasks.clear_out()
    assert (len(mail.outbox), ana.player.subscriptions.count()) == (1, 0)


def test_a_clock_that_is_set_back_holds_letters_for_an_hour_at_most(game, ana, ben, clock):
    after(clock, minutes=1)
    clock.shift(timedelta(days=-30))
    game.send(ben, frames.Forfeit())
    after(clock, minutes=1)
    after(clock, hours=1)
    assert [each.subject for each in mail.outbox] == ["It’s your turn", "Your match is over"]


def test_no_letter_goes_at_night(game, ana, clock):
    ana.lives_in("Asia/Tokyo")
    after(clock, minutes=1)
    assert mail.outbox == []
    after(clock, hours=11)
    assert len(mail.outbox) == 1


def test_an_address_that_is_no_longer_confirmed_gets_nothing(game, clock):
    EmailAddress.objects.update(verified=False)
    after(clock, minutes=1)
    assert (mail.outbox, Notice.objects.filter(kind=Kind.TURN).count()) == ([], 0)


def test_signing_out_leaves_letters_on_and_a_ban_ends_them(game, ana, clock):
    player = ana.player
    ana.client.post("/accounts/logout/")
    after(clock, minutes=1)
    assert len(mail.outbox) == 1
    players.ban(player)
    assert not player.subscriptions.exists()


def test_two_workers_cannot_write_to_one_reader_at_once(game, ana, ben, clock):
    other = Game.between(ana, ben)
    clock.shift(60)
    assert waiting.lease_letter()
    other.send(ben, frames.Forfeit())
    assert waiting.lease_letter() == []
    after(clock, seconds=25)
    (letter,) = mail.outbox
    assert tables_in(letter) == [game.code, other.code]


def test_one_click_stops_them_and_opening_the_link_does_not(game, ana, clock, settings):
    settings.OLDMAID_PUBLIC_URL = "https://a-club-with-a-long-name.cards.oldmaid.example"
    with smtp.mail_server() as mailbox:
        use_smtp(settings, mailbox.port)
        after(clock, minutes=1)
        letter = mailbox.next_letter()
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = dict(letter.raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert link in letter.get_body("plain").get_content()
    path = link.removeprefix(settings.OLDMAID_PUBLIC_URL)
    program = Client(enforce_csrf_checks=True)
    assert "Stop these emails" in program.get(path).text
    assert ana.settings["mail"] == "on"
    for _ in range(2):
        assert "have stopped" in program.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert (ana.settings["mail"], Notice.objects.count()) == ("off", 0)


def test_a_link_stops_only_its_own_readers_letters(ana, ben, client):
    signature = stop_links.path_for(ben.player).strip("/").rpartition(".")[2]
    for token in (f"{ana.player.pk}.{signature}", str(ana.player.pk), "9" * 30, "²", "x.y"):
        assert client.post(f"/notices/mail/stop/{token}/").status_code == 404
    assert not Subscription.objects.filter(stopped=True).exists()


def test_a_letter_is_tried_again_once_the_server_is_back(game, clock, settings, caplog):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        use_smtp(settings, refusing.getsockname()[1])
        after(clock, minutes=1)
    assert "was not mailed" in caplog.text
    with smtp.mail_server() as mailbox:
        use_smtp(settings, mailbox.port)
        after(clock, seconds=5)
        assert mailbox.next_letter()["To"] == "ana@mail.example"


def test_a_server_that_drips_its_greeting_is_given_up_on(game, clock, settings, monkeypatch):
    monkeypatch.setattr(mail_server, "LONGEST_SECONDS", 0.2)
    over = threading.Event()

    def drip(listener):
        with suppress(OSError), listener.accept()[0] as caller:
            while not over.wait(0.02):
                caller.sendall(b"220-One moment\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=[listener], daemon=True).start()
        use_smtp(settings, listener.getsockname()[1])
        after(clock, minutes=1)
        over.set()
    assert Notice.objects.get(kind=Kind.TURN).tries == 1


@pytest.mark.parametrize(("answer", "within_the_hour"), [("451 Later", 2), (None, 1)])
def test_a_letter_that_may_have_gone_is_not_repeated_within_the_hour(
    game, clock, settings, answer, within_the_hour
):
    async def take_and_fail(mailbox, server, session, envelope):
        mailbox.put(envelope)
        if answer is None:
            server.transport.close()
        return answer

    with patch.object(smtp.Mailbox, "handle_DATA", take_and_fail), smtp.mail_server() as mailbox:
        use_smtp(settings, mailbox.port)
        after(clock, minutes=1)
        after(clock, minutes=59)
        assert mailbox.qsize() == within_the_hour
        after(clock, minutes=2)
        assert mailbox.qsize() == within_the_hour + 1
